// Scalar comparisons, and the moves that depend on them.

def : Booleans<[i32, i64, f16, f32, f64], zext>;

// ---- Setting the condition code

class SystemZCompare<dag operands, Operation less, Operation greater> : SystemZ<"$a, $b", ?, operands, ?> {
  let Sets = (ins (CC0 (icmp_eq $a, $b)), (CC1 (less $a, $b)), (CC2 (greater $a, $b)));
  let Clobbers = [CC3, CC01];
}
foreach T = [i32, i64] in {
  defvar G = !if(!eq(T, i64), "G", "");
  def C # G # R : SystemZCompare<(ins T:$a, T:$b), icmp_slt, icmp_sgt>;
  def CL # G # R : SystemZCompare<(ins T:$a, T:$b), icmp_ult, icmp_ugt>;
  def C # G # FI : SystemZCompare<(ins T:$a, Imm<T, SystemZLeast32, SystemZGreatest32>:$b), icmp_slt, icmp_sgt>;
  def CL # G # FI : SystemZCompare<(ins T:$a, Imm<T, 0, 0xffffffff>:$b), icmp_ult, icmp_ugt>;
}

class SystemZCompareFloats<Type F, string text = "$a, $b"> : SystemZ<text, ?, (ins F:$a, F:$b), ?> {
  let When = SystemZHasFloats;
  let Sets = (ins (CC0 (fcmp_oeq $a, $b)), (CC1 (fcmp_olt $a, $b)), (CC2 (fcmp_ogt $a, $b)), (CC3 (fcmp_uno $a, $b)),
                  (CC01 (fcmp_ole $a, $b)));
}
def CEBR : SystemZCompareFloats<f32>;
def CDBR : SystemZCompareFloats<f64>;
let When = SystemZInPairs, Regs = (ins FPRPair:$a, FPRPair:$b) in def CXBR : SystemZCompareFloats<f128, "$a:hi, $b:hi">;
let When = SystemZHasVectors1 in def WFCXB : SystemZCompareFloats<f128>;

// ---- Reading it. Each of these gives $a if its flag is set, and else $b.

class SystemZConditional<string asm, Flag flag, Type T, dag first = (ins T:$a)>
    : Instruction<asm, T, !con((ins flag:$c), first, (ins T:$b)), (select $c, $a, $b)> {
  let Tied = "b";
}

// `suffix` is the condition in a mnemonic, and `opposite` its negation.
multiclass SystemZMoves<Flag flag, string suffix, string opposite, list<Type> types> {
  foreach T = types in {
    defvar G = !if(!eq(T, i64), "g", "");
    // Machines before the z196 can only branch around a move.
    let Cost = 3 in
    def SKIP_L # !toupper(G) # R # NAME : SystemZConditional<"j" # opposite # " 1f; l" # G # "r $dst, $a; 1:", flag, T>;
    let When = (all_of FeatureLoadStoreOnCond) in
    def LOC # !toupper(G) # R # NAME : SystemZConditional<"loc" # G # "r" # suffix # " $dst, $a", flag, T>;
  }
  let When = (all_of FeatureLoadStoreOnCond2) in
  def LOCGHI # NAME : SystemZConditional<"locghi" # suffix # " $dst, $a", flag, i64, (ins Imm<i64, -32768, 32767>:$a)>;
}
defm E : SystemZMoves<CC0, "e", "ne", [i32, i64]>;
defm L : SystemZMoves<CC1, "l", "nl", [i32, i64]>;
defm H : SystemZMoves<CC2, "h", "nh", [i64]>;
defm O : SystemZMoves<CC3, "o", "no", [i64]>;
defm LE : SystemZMoves<CC01, "le", "nle", [i64]>;

// ---- Comparisons. `holds` is true where `compare` sets `flag`, and `fails` where it does not.

multiclass SystemZTest<Instruction compare, Flag flag, Operation holds, list<Operation> fails = []> {
  defvar operands = compare.Operands;
  defvar suffix = !cond(!eq(flag, CC0): "E", !eq(flag, CC1): "L", !eq(flag, CC2): "H", !eq(flag, CC3): "O", true: "LE");
  foreach move = !foreach(stem, ["SKIP_LGR", "LOCGR", "LOCGHI"], !cast<Instruction>(stem # suffix)) in {
    def : Lowering<(i64 (zext !setdagop(operands, holds))), (move (flag (compare $a, $b)), 1, 0)>;
    foreach op = fails in def : Lowering<(i64 (zext !setdagop(operands, op))), (move (flag (compare $a, $b)), 0, 1)>;
  }
}

foreach T = [i32, i64] in foreach form = ["R", "FI"] in {
  defvar G = !if(!eq(T, i64), "G", "");
  defvar signed = !cast<Instruction>("C" # G # form);
  defvar unsigned = !cast<Instruction>("CL" # G # form);
  defm : SystemZTest<signed, CC0, icmp_eq, [icmp_ne]>;
  defm : SystemZTest<signed, CC1, icmp_slt, [icmp_sge]>;
  defm : SystemZTest<signed, CC2, icmp_sgt, [icmp_sle]>;
  defm : SystemZTest<unsigned, CC1, icmp_ult, [icmp_uge]>;
  defm : SystemZTest<unsigned, CC2, icmp_ugt, [icmp_ule]>;
}

foreach compare = [CEBR, CDBR, CXBR, WFCXB] in {
  defm : SystemZTest<compare, CC0, fcmp_oeq, [fcmp_une]>;
  defm : SystemZTest<compare, CC1, fcmp_olt>;
  defm : SystemZTest<compare, CC01, fcmp_ole>;
  defm : SystemZTest<compare, CC3, fcmp_uno, [fcmp_ord]>;
}

// ---- Select, minimum and maximum

foreach T = [i32, i64] in foreach stem = ["SKIP_L", "LOC"] in {
  defvar G = !if(!eq(T, i64), "G", "");
  defvar if_equal = !cast<Instruction>(stem # G # "RE");
  defvar if_less = !cast<Instruction>(stem # G # "RL");
  def : Lowering<(select i1:$c, T:$a, T:$b), (if_equal (CC0 (CFI (i32 (zext $c)), 0)), $b, $a)>;

  defvar signed = (CC1 (!cast<Instruction>("C" # G # "R") $a, $b));
  defvar unsigned = (CC1 (!cast<Instruction>("CL" # G # "R") $a, $b));
  def : Lowering<(smin T:$a, T:$b), (if_less signed, $a, $b)>;
  def : Lowering<(smax T:$a, T:$b), (if_less signed, $b, $a)>;
  def : Lowering<(umin T:$a, T:$b), (if_less unsigned, $a, $b)>;
  def : Lowering<(umax T:$a, T:$b), (if_less unsigned, $b, $a)>;
  def : Lowering<(usub_sat T:$a, T:$b), (if_less unsigned, 0, (sub $a, $b))>;
}
