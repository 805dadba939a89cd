// Independent mistakes in instructions and rules all come in one run.
include "Toy.td"

def Carry : Flag;
let Sets = (ins (Carry (icmp_ult $a, $b))) in def CMP : Instruction<"cmp $a, $b", ?, (ins i32:$a, i32:$b), ?>;
def SETC : Instruction<"setc $dst", i32, (ins Carry:$c), (zext $c)>;
def SHL  : Instruction<"shl $dst, $a, $n", i32, (ins i32:$a, Imm<i32, 0, 31>:$n), (shl $a, $n)>;

def Asm   : Instruction<"neg $dst, $x", i32, (ins i32:$a), (sub 0, $a)>;
def Mixed : Instruction<"add $dst, $a, $b", i32, (ins i32:$a, f32:$b), (add $a, $b)>;
def Float : Instruction<"and $dst, $a, $b", f32, (ins f32:$a, f32:$b), (and $a, $b)>;
let Cost = 0 in def Free : Binary<"free", i32, (add $a, $b)>;
let Tied = "c" in def Tie : Binary<"tie", i32, (add $a, $b)>;
let Regs = (ins GPR:$a) in def Small : Binary<"small", v4i32, (add $a, $b)>;
def Range : Instruction<"range $dst", i8, (ins Imm<i8, 0, 256>:$n), (i8 $n)>;

def : Lowering<(add v4i32:$left, v4i32:$right), (VADD $left, $rihgt)>;
def : Lowering<(add v4i32:$a, v4i32:$b), (VADD $a)>;
def : Lowering<(add v4i16:$a, v4i16:$b), (VADD $a, $b)>;
def : Lowering<(fneg f32:$a), (SHL $a, 1)>;
def : Lowering<(abs i32:$a), (SHL $a, 32)>;
def : Lowering<(abs i8:$a), (add $a, 256)>;
def : Lowering<(abs i32:$a), (trunc (zext $a))>;
def : Lowering<(umin i32:$a, i32:$b), (CMP $a, $b)>;
def : Lowering<(umin i32:$a, i32:$b), (zext (Carry (CMP $a, $b)))>;
def : Lowering<(umin i32:$a, i32:$b), (SETC (Carry (SHL $a, 1)))>;
def : Lowering<(shuffle v4i32:$a, v4i32:$b, [0, 1, 2, 8]), (VZIP $a, $b)>;
def : Expansion<(add v4i32:$a, v4i32:$b), (add $b, $a)>;
def again : Intrinsic<"toy.triple", i32, (ins i32:$x), (add $x, $x)>;

// $ check {}
// ~ in `Asm`: the instruction has no operand or result `$x`
// ~ operand 2 of `add` must be i32, but `$b` is f32
// ~ `and` cannot take f32, f32 and give f32
// ~ a cost is from 1 to 1000000, not 0
// ~ no register operand `$c`
// ~ `$a` is v4i32, which does not fit in the 32 bits of `GPR`
// ~ 0 to 256 is not a range of i8
// ~ did you mean `$right`?
// ~ `VADD` takes 2 operands, not 1
// ~ operand `$a` of `VADD` must be v4i32, but `$a` is v4i16
// ~ write a `bitcast` to move it
// ~ operand `$n` of `SHL` must be from 0 to 31, not 32
// ~ 256 does not fit in i8
// ~ nothing gives the result of `zext` a type
// ~ `CMP` has no result
// ~ the flag `Carry` can only go to an instruction
// ~ `SHL` does not set `Carry`
// ~ is `?`, or from 0 to 7
// ~ an `Expansion` is written with lane-wise operations on scalars
// ~ `toy.triple` on i32 is already the intrinsic `triple`
// exit 1
