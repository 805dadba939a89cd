// A string in a dag is a float, rounded to the nearest of its type.
include "tdgen/Target.td"
def R : RegisterClass<64>;
def : Legal<R, [i64, f32, f64, v2f32]>;
def FMUL : Instruction<"fmul $dst, $a, $b", f32, (ins f32:$a, f32:$b), (fmul $a, $b)>;

def tenth : Intrinsic<"tenth", f32, (ins f32:$a), (fmul $a, "0.1")>;
def scaled : Intrinsic<"scaled", v2f32, (ins v2f32:$a), (fmul $a, (v2f32 "-0x1p-1", "inf"))>;
#ifdef WRONG
def a : Intrinsic<"a", f32, (ins f32:$a), (fmul $a, "two")>;
def b : Intrinsic<"b", f16, (ins f16:$a), (fmul $a, "1e10")>;
def c : Intrinsic<"c", i64, (ins i64:$a), (mul $a, "2.0")>;
#endif

// $ eval {} tenth f32 3f800000
// ~ 3dcccccd
// $ eval {} scaled v2f32 3f800000,3f800000
// ~ bf000000,7f800000
// $ check {} -D WRONG
// exit 1
// ~ "two" is not a float
// ~ 1e10 does not fit in f16
// ~ "2.0" is a float, but this value is i64
