// An author's own scalable instructions, with a governing predicate and a rounding mode.
include "tdgen/Scalable.td"
def R : RegisterClass<32>;
def Z : RegisterClass<128>;
def P : RegisterClass<16>;
def : Legal<R, [i32]>;
def : Legal<Z, [nxv4i32]>;
def : Legal<P, [nxv4i1]>;

def PTRUE : Instruction<"ptrue $dst", nxv4i1, (ins), (nxv4i1 1)>;
def ADD : Instruction<"add $dst, $g, $a, $b", nxv4i32, (ins nxv4i32:$a, nxv4i32:$b, Governing<PTRUE>:$g), (add $a, $b)>;

def Rounding : State;
def Up : Setting<Rounding>;
def ROUND_UP : SetState<"round up", Up>;
def AVG : Instruction<"avg $dst, $a, $b", nxv4i32, (ins nxv4i32:$a, nxv4i32:$b), (uavg_ceil $a, $b)>, Needs<[Up]>;

def triple : Intrinsic<"triple", nxv4i32, (ins nxv4i32:$a), (mul $a, 3)>;
#ifdef WRONG
def : Lowering<(triple nxv4i32:$a), (ADD $a, $a)>;
#else
def : Lowering<(triple nxv4i32:$a), (ADD (ADD $a, $a), $a)>;
#endif
def : Guarantee<[add, uavg_ceil, triple], [nxv4i32, nxv8i32]>;

// $ verify {}
// ~ 1 proved, 0 tested, 0 refuted
// $ check {}
// $ check {} -D WRONG
// exit 1
// ~ wrong lowering
// $ lower {} uavg_ceil nxv8i32
// > ; operand 0: %0:Z %1:Z
// > ; operand 1: %2:Z %3:Z
// > round up
// > avg %4, %0, %2
// > avg %5, %1, %3
// > ; result: %4:Z %5:Z
// > ; cost 2
// $ lower {} triple nxv8i32
// ~ cost 5
// $ eval {} triple nxv4i32 1,2,3,4,5,6,7,8
// ~ 00000015,00000018
// $ lower {} sub nxv4i32
// exit 1
// ~ a scalable vector cannot be done lane by lane
