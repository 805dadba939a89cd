// Integers of two registers, by carries and double shifts: i64 in 32-bit mode, and i128 in 64-bit mode.

foreach T = [i32, i64] in {
  defvar width = T.ElementBits;
  defvar top = X86Limits<T>.Top;

  defvar carry = (T (zext $carry));
  defvar sum = (add (add $a, $b), carry);
  def ADC_ # T : X86Alu<"adc $dst, $b", T, (ins T:$a, T:$b, CondB:$carry), sum,
                        (ins (CondB (select $carry, (icmp_ule sum, $a), (icmp_ult sum, $a))))>;
  def SBB_ # T : X86Alu<"sbb $dst, $b", T, (ins T:$a, T:$b, CondB:$carry), (sub (sub $a, $b), carry),
                        (ins (CondB (select $carry, (icmp_ule $a, $b), (icmp_ult $a, $b))),
                             (CondL (select $carry, (icmp_sle $a, $b), (icmp_slt $a, $b))))>;

  defvar count = (and $n, top);
  defvar Count = Imm<T, 1, !sub(width, 1)>;
  foreach ops = [[shl, lshr], [lshr, shl]] in {
    defvar forward = ops[0];
    defvar backward = ops[1];
    defvar mnemonic = !if(!eq(forward, shl), "SHLD", "SHRD");
    defvar funnel = (or (forward $a, count), (backward (backward $b, 1), (xor count, top)));
    let Regs = (ins RCX:$n) in
    def ""#mnemonic # "_" # T : X86Alu<!tolower(mnemonic) # " $dst, $b, $n:b", T, (ins T:$a, T:$b, T:$n), funnel>;
    def ""#mnemonic # "_" # T # "_imm"
        : X86Alu<!tolower(mnemonic) # " $dst, $b, $n", T, (ins T:$a, T:$b, Count:$n), funnel>;

    defvar source = !if(!eq(forward, shl), (fshl T:$a, T:$b), (fshr T:$b, T:$a));
    defvar op = !getdagop(source);
    def : Lowering<!con(source, (op T:$n)), (!cast<Instruction>(mnemonic # "_" # T) $a, $b, $n)>;
    def : Lowering<!con(source, (op Count:$n)), (!cast<Instruction>(mnemonic # "_" # T # "_imm") $a, $b, $n)>;
  }
  def TEST_ # T # "_imm" : X86Test<"test $a, $b", (ins T:$a, X86Immediate<T>.Any:$b),
                                   (ins (CondNE (icmp_ne (and $a, $b), 0))),
                                   !if(!eq(T, i64), (all_of Feature64bitMode), (all_of))>;
}

foreach pair = [[i32, i64], [i64, i128]] in
let When = !if(!eq(pair[0], i32), (not Feature64bitMode), (all_of Feature64bitMode)) in {
  defvar T = pair[0];
  defvar Pair = pair[1];
  defvar width = T.ElementBits;
  defvar a_low = (T (trunc $a));
  defvar b_low = (T (trunc $b));
  defvar a_high = (T (trunc (lshr $a, width)));
  defvar b_high = (T (trunc (lshr $b, width)));
  defvar SBB = !cast<Instruction>("SBB_" # T);

  defvar sum = (!cast<Instruction>("ADD_" # T) a_low, b_low);
  defvar difference = (!cast<Instruction>("SUB_" # T) a_low, b_low);
  def : Lowering<(add Pair:$a, Pair:$b), (concat sum, (!cast<Instruction>("ADC_" # T) a_high, b_high, (CondB sum)))>;
  def : Lowering<(sub Pair:$a, Pair:$b), (concat difference, (SBB a_high, b_high, (CondB difference)))>;

  defvar compare = (SBB a_high, b_high, (CondB (!cast<Instruction>("CMP_" # T) a_low, b_low)));
  def : Lowering<(i8 (zext (icmp_ult Pair:$a, Pair:$b))), (SETB (CondB compare))>;
  def : Lowering<(i8 (zext (icmp_slt Pair:$a, Pair:$b))), (SETL (CondL compare))>;

  defvar CMOVNE = !cast<Instruction>("CMOVNE_" # T);
  defvar Count = Imm<Pair, 1, !sub(width, 1)>;
  defvar count = (T (trunc $n));
  defvar crosses = (CondNE (!cast<Instruction>("TEST_" # T # "_imm") count, width));

  defvar low_left = (!cast<Instruction>("SHL_" # T) a_low, count);
  def : Lowering<(shl Pair:$a, Pair:$n),
                 (concat (CMOVNE low_left, 0, crosses),
                         (CMOVNE (!cast<Instruction>("SHLD_" # T) a_high, a_low, count), low_left, crosses))>;
  def : Lowering<(shl Pair:$a, Count:$n),
                 (concat (shl a_low, count), (!cast<Instruction>("SHLD_" # T # "_imm") a_high, a_low, count))>;

  foreach op = [lshr, ashr] in {
    defvar high_right = (!cast<Instruction>(!if(!eq(op, lshr), "SHR_", "SAR_") # T) a_high, count);
    defvar fill = !if(!eq(op, lshr), (T 0), (ashr a_high, X86Limits<T>.Top));
    def : Lowering<(op Pair:$a, Pair:$n),
                   (concat (CMOVNE (!cast<Instruction>("SHRD_" # T) a_low, a_high, count), high_right, crosses),
                           (CMOVNE high_right, fill, crosses))>;
    def : Lowering<(op Pair:$a, Count:$n),
                   (concat (!cast<Instruction>("SHRD_" # T # "_imm") a_low, a_high, count), (op a_high, count))>;
  }
}

// The prelude turns comparisons round only up to 64 bits.
foreach ops = [[icmp_ult, icmp_ugt, icmp_ule, icmp_uge], [icmp_slt, icmp_sgt, icmp_sle, icmp_sge]] in {
  def : Lowering<(ops[1] i128:$a, i128:$b), (ops[0] $b, $a)>;
  def : Lowering<(ops[2] i128:$a, i128:$b), (xor (ops[0] $b, $a), 1)>;
  def : Lowering<(ops[3] i128:$a, i128:$b), (xor (ops[0] $a, $b), 1)>;
}
