include "tdgen/Target.td"
def V : RegisterClass<128>;
def : Legal<V, [v4i32]>;

// From 32 on the shift is poison, so those immediates do no shuffle. The others only swap the halves.
def SWAP : Instruction<"swap $dst, $a, $n", v4i32, (ins v4i32:$a, Imm<v4i32, 0, 40>:$n),
                       (swizzle $a, (xor (v4i32 0, 1, 2, 3), (add (and (lshr (v4i32 -1), $n), 1), 1)))>;

// $ lower {} shuffle v4i32 --mask 2,3,0,1 --json
// = steps ["swap %2, %0, 0"]
// $ lower {} shuffle v4i32 --mask 1,0,3,2
// ! swap
