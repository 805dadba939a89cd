include "tdgen/Target.td"
def R : RegisterClass<32>;
def : Legal<R, [i32]>;

// Nothing checks the range of an immediate within semantics, so out of its range the result is poison.
def scale : Intrinsic<"scale", i32, (ins i32:$a, Imm<i32, 0, 7>:$n), (shl $a, (and $n, 7))>;
def SCALE : Instruction<"scale $dst, $a, $n", i32, (ins i32:$a, i32:$n), (xor (scale $a, $n), 0)>;
def : Lowering<(shl i32:$a, i32:$n), (SCALE $a, $n)>;

// $ check {}
// ~ wrong lowering of `(shl i32:$a, i32:$n)`
// exit 1
