// A later version of Toy.td.
include "tdgen/Target.td"
def Fp   : Feature<"fp">;
def Simd : Feature<"simd", "", [Fp]>;
def Half : Feature<"half", "", [Simd]>;
def Min  : Feature<"min", "", [Simd, Fp]>;
def Fuse : Feature<"fuse">;
def : Cpu<"base", [Simd], [Fuse]>;
def : Cpu<"big", [Half]>;
def : Cpu<"huge", [Half, Min]>;

// $ diff codegen/cli/tests/cases/Toy.td {}
// > - feature tiny
// > + feature fuse
// > - cpu micro
// > + cpu huge
// > - constraint not (tiny and simd)
// > ~ feature half implies: +simd
// > ~ cpu big features: -min
// > ~ cpu base tuning: +fuse
// $ diff {} {} --json
// = implications {}
