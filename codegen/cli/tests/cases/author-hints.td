// Errors point at the faulty part of a dag, and say what to write.
include "tdgen/Target.td"
def X : Feature<"x">;
def GPR : RegisterClass<32>;
def : Legal<GPR, [i32, f32]>;

#ifdef LLVM
let When = X in def A : Instruction<"a $dst, $a", i32, (ins i32:$a), (abs $a)>;
def : Pat<(abs $a), (A $a)>;
let Predicates = [X] in def B : Instruction<"b $dst, $a", i32, (ins i32:$a), (abs $a)>;
def : Guarantee<[X], [i32]>;
defvar unknown = !frobnicate(1: 2);
defvar parted = !add(1: 2);
#else
def C : Instruction<"c $dst, $a", i32, (ins GPR:$a), (abs $a)>;
def D : Instruction<"d $dst, $a, $b", i32, (ins i32:$a, i32:$b), (icmp_slt $a, $b)>;
def E : Instruction<"e $dst, $a, $b", f32, (ins f32:$a, f32:$b), (add $a, $b)>;
def F : Instruction<"f $dst, $a", i32, (ins i32:$a), (and $a, (not $a))>;
def G : Instruction<"g $dst, $a", i32, (ins i32:$a), (abs $a, $a)>;
def H : Instruction<"h $dst, $a, $b", i32, (ins i32:$a, f32:$b),
                    (add $a, /* a comment, (with a comma */ (mul (abs $a),
                                                                 $b))>;
#endif

// $ check {} -D LLVM
// exit 1
// ~ `let When = (all_of X)`
// ~ a pattern is a `Lowering`
// ~ a condition on features goes in `When`
// ~ expected `Operation` in this list
// ~ there is no operator `!frobnicate`
// ~ the operands of `!add` are parted by `,`
// $ check {}
// exit 1
// ~ `GPR` is a register class
// ~ :15:45
// ~ write `(sext (icmp_slt ...))` for 0 or -1
// ~ for these types, write `fadd`
// ~ as in `(xor $a, -1)`
// ~ :18:63
// ~ `abs` takes 1 operand, not 2
// ~ :22:66
