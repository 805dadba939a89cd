include "tdgen/Target.td"
def R : RegisterClass<32>;
def : Legal<R, [i32]>;

// Nothing says that an unknown function commutes.
def mix : Intrinsic<"mix", i32, (ins i32:$a, i32:$b), ?>;
def MIX : Instruction<"mix $dst, $a, $b", i32, (ins i32:$a, i32:$b), (mix $a, $b)>;
def : Lowering<(mix i32:$a, i32:$b), (MIX $b, $a)>;

// $ check {}
// ~ wrong lowering of `(mix i32:$a, i32:$b)`
// exit 1
