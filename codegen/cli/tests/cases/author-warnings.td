// Mistakes that compile. Each gets a warning that says what to write.
include "tdgen/Target.td"
def Simd : Feature<"simd">;
def R : RegisterClass<32>;
def V : RegisterClass<128>;
def Low : RegisterClass<32>;
def Words : RegisterBank<32>;
def R0 : Register<"r0", Words, 0>;
def R1 : Register<"r1", Words, 1>;
def : Members<Low, [R0, R1]>;
def : Legal<R, [i32]>;
def : Legal<V, [v4f32]>;

def doubled : Intrinsic<"doubled", v4f32, (ins v4f32:$a), (fmul $a, 2)>;
def negated : Intrinsic<"negated", v4f32, (ins v4f32:$a), (fmul $a, -1)>;
def SUB : Instruction<"sub $dst, $a", i32, (ins i32:$a, i32:$b), (sub $a, $b)>;
def MUL : Instruction<"mul $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>;
let Regs = (ins Low:$b) in def SHL : Instruction<"shl $dst, $a", i32, (ins i32:$a, i32:$b), (shl $a, $b)>;
def FADD_D : Instruction<"fadd.d $dst, $a, $b", f64, (ins f64:$a, f64:$b), (fadd $a, $b)>;
let Cost = 2 in def SLOW_AND : Instruction<"and.slow $dst, $a, $b", i32, (ins i32:$a, i32:$b), (and $a, $b)>;
def AND : Instruction<"and $dst, $a, $b", i32, (ins i32:$a, i32:$b), (and $a, $b)>;
def SAME : Instruction<"mov $dst, $a", i32, (ins i32:$a), (i32 $a)>;
def : TypeAction<Split, [v4f32]>;
def : TypeAction<Widen, [i8]>;
let When = (all_of Simd) in def : TypeAction<Widen, [v2f32]>;
def : TypeAction<Split, [v2f32]>;

// $ check {}
// ~ so 2 is a denormal in f32
// ~ write "2.0" for the float
// ~ so -1 is a NaN in f32
// ~ the `Asm` of `SUB` leaves out `$b`
// ~ the `Asm` of `MUL` leaves out `$dst`
// ~ the `Asm` of `SHL` leaves out `$b`
// ~ `$a` of `FADD_D` is f64, which no `Legal` puts in a register class
// ~ nothing can ever select `SLOW_AND`
// ~ nothing can ever select `SAME`
// ~ v4f32 is legal wherever its `When` holds
// ~ `Widen` does nothing to i8
// ~ a later `TypeAction` names v2f32 too, and wins
