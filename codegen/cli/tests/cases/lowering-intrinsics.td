include "tdgen/Target.td"
def R : RegisterClass<32>;
def : Legal<R, [i32, f32]>;

// An opaque intrinsic lowers by its instruction and by rules, and nothing can compute it.
def guess : Intrinsic<"guess", i32, (ins i32:$a), ?>;
def GUESS : Instruction<"guess $dst, $a", i32, (ins i32:$a), (guess $a)>;
def twice : Intrinsic<"twice", i32, (ins i32:$a), (guess (guess $a))>;
def : Lowering<(twice i32:$a), (GUESS (GUESS $a))>;
def unknown : Intrinsic<"unknown", i32, (ins i32:$a), ?>;

// $ lower {} twice i32 --json
// = steps ["guess %1, %0", "guess %2, %1"]
// $ eval {} twice i32 1
// ~ `guess` is opaque
// exit 1
// $ lower {} unknown i32
// exit 1

// One name, on two types.
def float_guess : Intrinsic<"guess", f32, (ins f32:$a), ?>;
def FGUESS : Instruction<"fguess $dst, $a", f32, (ins f32:$a), (float_guess $a)>;

// $ lower {} guess f32 --json
// = steps ["fguess %1, %0"]
// $ lower {} guess i8
// ~ it works on i32, f32
// exit 1

// Two results of one instruction.
def divide : Intrinsic<"divide", i32, (ins i32:$a, i32:$b), (udiv $a, $b)>;
def divide_rest : FurtherResult<divide, "rest", i32, (urem $a, $b)>;
def Rest : Output<i32>;
let Sets = (ins (Rest (divide_rest $a, $b))) in
def DIVIDE : Instruction<"divide $dst, $Rest, $a, $b", i32, (ins i32:$a, i32:$b), (divide $a, $b)>;

// $ lower {} divide i32 --json
// = steps ["divide %2, %3, %0, %1"]
// $ eval {} divide i32 11 5
// > 00000003
// > 00000002
// $ eval {} divide.rest i32 11 5
// > 00000002

// Any integer operation can compute an immediate, and one that is out of range is named.
def SHLI : Instruction<"shli $dst, $a, $n", i32, (ins i32:$a, Imm<i32, 0, 31>:$n), (shl $a, $n)>;
def scale : Intrinsic<"scale", i32, (ins i32:$a, Imm<i32, 1, 16>:$n), (shl $a, (uabd (cttz $n), (ctpop $n)))>;

// $ lower {} scale i32 --const 1=10 --json
// = steps ["shli %1, %0, 3"]
// $ lower {} scale i32 --const 1=11
// ~ `$n` must be from 1 to 16, not 17
// exit 1
// $ lower {} scale i32
// ~ `$n` must be a constant from 1 to 16
// exit 1

// Written out, this would have 2^40 steps.
def double_often : Intrinsic<"double_often", i32, (ins i32:$a), !foldl((i32 $a), !range(40), x, step, (add x, x))>;

// $ verify {}
// ~ 1 proved
