include "tdgen/Target.td"
def R : RegisterClass<32>;
def : Legal<R, [i32]>;
def SHL : Instruction<"shl $dst, $a, $n", i32, (ins i32:$a, Imm<i32, 0, 31>:$n), (shl $a, $n)>;

// The machine gets one value in 2^32 wrong, and no sample finds it.
def DOUBLE : Instruction<"double $dst, $a", i32, (ins i32:$a),
                         (select (icmp_eq (mul $a, 3), 0x7e57ab1e), 1, (add $a, $a))>;
def twice : Intrinsic<"twice", i32, (ins i32:$a), (shl $a, 1)>;
def : Lowering<(twice i32:$a), (DOUBLE $a)>;

// $ check {}
// ~ wrong lowering of `(twice i32:$a)`
// exit 1
// $ check {} --no-verify
// $ verify {} --sequences --only twice
// ~ wrong sequence for `twice i32`: on 2a1d390a it gives 00000001, not 543a7214
// ~ 0 proved, 0 tested, 1 refuted
// exit 1
// $ verify {} --sequences --only 'extract_lane' --only twice --json
// ~ no sequence's name holds `extract_lane`
// exit 1
// $ verify {} --sequences --only twice --json
// = programs.refuted 1
// = unproved.0.name "twice i32"
// exit 1
// $ verify {} --cpu fast
// ~ go with `--sequences`
// exit 1
