// A guarantee that both CPUs keep, and that one feature set between them breaks.
include "tdgen/Target.td"

def Fp   : Feature<"fp", "Floating-point registers">;
def Simd : Feature<"simd", "Vectors", [Fp]>;
def : Cpu<"small", []>;
def : Cpu<"big", [Simd]>;

def GPR : RegisterClass<32>;
def VR  : RegisterClass<128>;
def : Legal<GPR, [i32]>;
let When = (all_of Fp) in def : Legal<VR, [f32]>;
let When = (all_of Simd) in def : Legal<VR, [v4f32]>;

let When = (not Fp) in def : LibCall<(fadd f32:$a, f32:$b), "__addsf3">;
let When = (all_of Simd) in def VFADD : Instruction<"vfadd $dst, $a, $b", v4f32, (ins v4f32:$a, v4f32:$b), (fadd $a, $b)>;

def : Guarantee<[fadd], [v4f32]>;
