// From the lanes of a vector to a general register: their signs, whether any or all are set, and one lane.

// A reduction clears the rest of its register, so that it can be read as a word.
class NeonReduceToWord<string mnemonic, Vec T, Operation reduction>
    : Instruction<mnemonic # " $dst:" # NeonSpelling<T>.Lane # ", $a" # NeonSpelling<T>.Suffix, i32, (ins T:$a),
                  (zext (reduction $a))> {
  let Regs = (ins FPR:$dst);
}

let When = A64Neon in foreach T = [v8i8, v4i16, v16i8, v8i16] in {
  defvar lane = NeonSpelling<T>.Lane;
  defvar operands = (ins T:$a, Imm<i32, 0, !sub(T.Lanes, 1)>:$n);
  def SMOV_#T : Instruction<"smov $dst, $a." # lane # "[$n]", i32, operands, (sext_lane $a, $n)>;
  def UMOV_#T : Instruction<"umov $dst, $a." # lane # "[$n]", i32, operands, (zext_lane $a, $n)>;

  def ADDV_word_#T : NeonReduceToWord<"addv", T, reduce_add>;
  def UMINV_word_#T : NeonReduceToWord<"uminv", T, reduce_umin>;
  def UMAXV_word_#T : NeonReduceToWord<"umaxv", T, reduce_umax>;
  def : Lowering<(all_true T:$a), (ArmMember<"UMINV_word", T>.Of (umin $a, 1))>;
}

// Each negative lane gets the weight of its place.
foreach T = [v8i8, v4i16, v8i16] in {
  defvar weights = !dag(T, !foreach(at, !range(T.Lanes), !shl(1, at)), ?);
  def : Lowering<(bitmask T:$a), (ArmMember<"ADDV_word", T>.Of (and (ashr $a, !sub(T.ElementBits, 1)), weights))>;
}
def : Lowering<(bitmask v16i8:$a), (ADDV_word_v8i16 ExpansionWordWeights)>;

def : Lowering<(all_true v4i32:$a), (UMINV_v4i32 (umin $a, 1))>;
def : Lowering<(all_true v2i64:$a), (add (UMAXV_v4i32 (CMEQ_v2i64 $a, 0)), 1)>;

foreach T = NeonInts in {
  defvar Bytes = ArmShape<T>.Bytes;
  def : Lowering<(any_true T:$a), (ArmMember<"UMAXV_word", Bytes>.Of (umin (Bytes (bitcast $a)), 1))>;
}
