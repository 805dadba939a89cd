include "tdgen/Target.td"
def R : RegisterClass<8>;
def : Legal<R, [i8]>;
def XOR : Instruction<"xor $dst, $a, $b", i8, (ins i8:$a, i8:$b), (xor $a, $b)>;

// Each scalar lowers, and the longer vector still takes too many steps.
def : Guarantee<[xor], [Int<2048>, Vec<2, Int<2048>>, Vec<2048, Int<2048>>]>;

// $ check {}
// ~ xor on v2048i2048 is guaranteed, but has no lowering
// ~ passes the limit of 1048576 steps
// exit 1
// $ lower {} xor v8192i8192
// ~ it passes the limit of 1048576 steps
// exit 1
