// Advice on floats, on LLVM's names, and on operations that do not suit their types.
include "tdgen/Target.td"
def R : RegisterClass<64>;
def : Legal<R, [i32, f32, f64]>;
class Unary<Type result, Type operand, dag semantics> : Instruction<"op $dst, $a", result, (ins operand:$a), semantics>;

#ifdef UNKNOWN
def A : Unary<f32, f32, (fmul $a, -2.5e-3)>;
def B : Unary<f32, f32, (fmul $a, 1e3)>;
def C : Unary<i32, i32, (srl $a, 1)>;
def D : Unary<i32, i32, (neg $a)>;
def E : Unary<i32, i32, [(abs $a)]>;
def F : Unary<R, i32, (abs $a)>;
let When = true in def G : Unary<i32, i32, (abs $a)>;
#endif
// $ check {} -D UNKNOWN
// exit 1
// ~ write a float in quotes: "-2.5e-3"
// ~ write a float in quotes: "1e3"
// ~ that operation is called `lshr`
// ~ write `(sub 0, $a)`
// ~ with no `[ ]` around it
// ~ the type's `Legal` gives its class
// ~ `let When = (all_of FeatureX, (not FeatureY))`

#ifdef TYPES
def A : Unary<f32, f32, (smax $a, $a)>;
def B : Unary<f32, f64, (trunc $a)>;
def C : Unary<f32, f32, (and $a, $a)>;
def D : Unary<i32, i32, (select $a, $a, 0)>;
def E : Unary<i32, i32, (and (icmp_eq $a, 0), $a)>;
def F : Unary<v2f32, v2f32, (fmul $a, (v2f32 0, "1.0"))>;
def G : Unary<v2i32, v2i32, (shuffle $a, $a, [0, 9])>;
def H : Instruction<"op $dst, $a", i32, (ins i32:$a, i32:$a), (abs $a)>;
def Carry : Flag;
let Sets = (ins (Carry (add $a, $a))) in def I : Unary<i32, i32, (abs $a)>;
#endif
// $ check {} -D TYPES
// exit 1
// ~ write `fmaximum`
// ~ write `fptrunc`
// ~ put `bitcast` around it
// ~ its condition has `i1` lanes
// ~ a comparison gives `i1`, unless `sext` or `zext` is around it
// ~ all floats in quotes, or all bit patterns
// ~ :33:46
// ~ :34:46
// ~ :36:24

#ifdef NUMBERS
def A : Unary<f64, f64, (fadd (fmul $a, 1000000), 3)>;
def B : Instruction<"op $dst", i32, (ins i32:$a), (abs $a)>;
#endif
// $ check {} -D NUMBERS
// ~ 1000000 is a denormal in f64
// ~ :51:41
// ~ 3 is a denormal in f64
// ~ :51:51
// ~ :52:21

def ABS : Unary<i32, i32, (abs $a)>;
// $ eval {} abs i32 1 2
// exit 1
// ~ takes 1 operand here
