// A machine with a carry flag, a fixed register and a few vector instructions.
include "tdgen/Target.td"
def Simd : Feature<"simd">;
def Zip  : Feature<"zip", "", [Simd]>;
def : Cpu<"small", []>;
def : Cpu<"big", [Simd]>;
def R  : RegisterClass<32>;
def V  : RegisterClass<128>;
def CL : RegisterClass<32>;
def : Legal<R, [i32]>;
let When = (all_of Simd) in def : Legal<V, [v4i32]>;
def Soft : CallingConv<"soft", []>;

def Carry : Flag;
let Tied = "a", Encoding = [1, -2], Sets = (ins (Carry (icmp_ult (add $a, $b), $a))) in
def ADD : Instruction<"add $a, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;
def ADC : Instruction<"adc $dst, $a, $b", i32, (ins i32:$a, i32:$b, Carry:$c), (add (add $a, $b), (zext $c))>;
def SETC : Instruction<"setc $dst", i32, (ins Carry:$c), (zext $c)>;
let Regs = (ins CL:$n), Clobbers = [Carry] in
def SHL : Instruction<"shl $dst, $a, $n", i32, (ins i32:$a, i32:$n), (shl $a, $n)>;
def SHLI : Instruction<"shl $dst, $a, #${n}", i32, (ins i32:$a, Imm<i32, 0, 31>:$n), (shl $a, $n)>;
let When = (all_of Simd) in
def VADD : Instruction<"vadd \"$dst\", $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (add $a, $b)>;
let When = (all_of Zip) in
def VZIP : Instruction<"vzip $dst, $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (shuffle $a, $b, [0, 4, 1, 5])>;

defvar low = (ADD (trunc $a), (trunc $b));
def : Lowering<(add i64:$a, i64:$b), (concat low, (ADC (trunc (lshr $a, 32)), (trunc (lshr $b, 32)), (Carry low)))>;
def : Lowering<(i32 (zext (uadd_overflow i32:$a, i32:$b))), (SETC (Carry (ADD $a, $b)))>;
let Conv = Soft in def : LibCall<(fadd f64:$a, f64:$b), "__adddf3">;
def twice : Intrinsic<"machine.twice", i32, (ins i32:$x), (add $x, $x)>;
def scale : Intrinsic<"machine.scale", i32, (ins i32:$x), (shl $x, 1)>;
def scale_more : FurtherResult<scale, "more", i32, (shl $x, 2)>;
