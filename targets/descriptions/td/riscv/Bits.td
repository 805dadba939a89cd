// Zbb: bit counts, rotates, minimum and maximum, and extension. Zbkb shares the rotates, `andn` and `rev8`.

defvar RiscvHasZbb = (all_of FeatureZbb);
defvar RiscvHasRotates = (any_of FeatureZbb, FeatureZbkb);

foreach form = RiscvAllForms in {
  defvar T = form.Of;
  defvar top = !sub(T.ElementBits, 1);

  def CLZ # form.Suffix : RiscvUnary<"clz", form, (ctlz $a), RiscvHasZbb>;
  def CPOP # form.Suffix : RiscvUnary<"cpop", form, (ctpop $a), RiscvHasZbb>;

  def ROL # form.Suffix : RiscvR<"rol", form, (rotl $a, $b), RiscvHasRotates>;
  def ROR # form.Suffix : RiscvR<"ror", form, (rotr $a, $b), RiscvHasRotates>;
  def RORI # form.Suffix : RiscvI<"rori", form, (rotr $a, $b), 0, top, RiscvHasRotates>;
  def : Lowering<(rotl T:$a, Imm<T, 1, top>:$b),
                 (!cast<Instruction>("RORI" # form.Suffix) $a, (sub (T T.ElementBits), $b))>;
}

foreach form = RiscvWholeForms in {
  // There is no CTZW: qemu 7.2 counts on into the upper half of its operand, so its semantics could not be checked.
  def CTZ # form.Suffix : RiscvUnary<"ctz", form, (cttz $a), RiscvHasZbb>;
  def MIN # form.Suffix : RiscvR<"min", form, (smin $a, $b), RiscvHasZbb>;
  def MAX # form.Suffix : RiscvR<"max", form, (smax $a, $b), RiscvHasZbb>;
  def MINU # form.Suffix : RiscvR<"minu", form, (umin $a, $b), RiscvHasZbb>;
  def MAXU # form.Suffix : RiscvR<"maxu", form, (umax $a, $b), RiscvHasZbb>;
  def ANDN # form.Suffix : RiscvR<"andn", form, (andnot $a, $b), RiscvHasRotates>;
  def REV8 # form.Suffix : RiscvUnary<"rev8", form, (bswap $a), RiscvHasRotates>;

  def SEXT_B # form.Suffix : RiscvUnary<"sext.b", form, (sext $a), RiscvHasZbb, i8>;
  def SEXT_H # form.Suffix : RiscvUnary<"sext.h", form, (sext $a), RiscvHasZbb, i16>;
  def ZEXT_H # form.Suffix : RiscvUnary<"zext.h", form, (zext $a), RiscvHasZbb, i16>;
  def : Lowering<(i16 (sext i8:$a)), (i16 (trunc (!cast<Instruction>("SEXT_B" # form.Suffix) $a)))>;
}
def : Lowering<(i32 (zext i16:$a)), (i32 (trunc (ZEXT_H_i64 $a)))>;
def : Lowering<(i32 (sext i8:$a)), (i32 (trunc (SEXT_B_i64 $a)))>;
def : Lowering<(i32 (sext i16:$a)), (i32 (trunc (SEXT_H_i64 $a)))>;

// Saturation, by clamping `b` to what `a` has room for.
foreach form = RiscvWholeForms in let When = (all_of form.Base, FeatureZbb) in {
  defvar T = form.Of;
  defvar least = (T !shl(-1, !sub(T.ElementBits, 1)));
  defvar greatest = (T !srl(-1, !sub(65, T.ElementBits)));
  def : Lowering<(sadd_sat T:$a, T:$b),
                 (add $a, (smin (smax $b, (sub least, (smin $a, (T 0)))), (sub greatest, (smax $a, (T 0)))))>;
  def : Lowering<(ssub_sat T:$a, T:$b),
                 (sub $a, (smin (smax $b, (sub (smax $a, (T -1)), greatest)), (sub (smin $a, (T -1)), least)))>;
}
