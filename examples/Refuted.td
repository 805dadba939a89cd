// The README's description, with one addition left out of its rule.
include "tdgen/Target.td"

def V : RegisterClass<128>;
def : Legal<V, [v4i32]>;
def VADD : Instruction<"vadd $dst, $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (add $a, $b)>;

def triple : Intrinsic<"triple", v4i32, (ins v4i32:$x), (mul $x, 3)>;
def : Lowering<(triple v4i32:$x), (VADD $x, $x)>;
