// Integers in the general registers.

def : Booleans<[i32, i64], zext>;

class A64Unary<string mnemonic, Type T, dag semantics> : Instruction<mnemonic # " $dst, $a", T, (ins T:$a), semantics>;
class A64Binary<string mnemonic, Type T, dag semantics>
    : Instruction<mnemonic # " $dst, $a, $b", T, (ins T:$a, T:$b), semantics>;
class A64Immediate<string mnemonic, Type T, int lo, int hi, Operation operation>
    : Instruction<mnemonic # " $dst, $a, #$b", T, (ins T:$a, Imm<T, lo, hi>:$b), (operation $a, $b)>;
class A64Convert<string mnemonic, Type To, Type From, Operation conversion>
    : Instruction<mnemonic # " $dst, $a", To, (ins From:$a), (conversion $a)>;
class A64Select<string mnemonic, Type T, string cc, Flag flag = !cast<Flag>("Cond" # cc)>
    : Instruction<mnemonic # " $dst, $a, $b, " # !tolower(cc), T, (ins flag:$c, T:$a, T:$b), (select $c, $a, $b)>;

foreach T = [i32, i64] in {
  defvar top = !sub(T.ElementBits, 1);

  def ADD_#T : A64Binary<"add", T, (add $a, $b)>;
  def SUB_#T : A64Binary<"sub", T, (sub $a, $b)>;
  def ADD_imm_#T : A64Immediate<"add", T, 0, 4095, add>;
  def SUB_imm_#T : A64Immediate<"sub", T, 0, 4095, sub>;
  def NEG_#T : A64Unary<"neg", T, (sub (T 0), $a)>;
  def MUL_#T : A64Binary<"mul", T, (mul $a, $b)>;
  def MSUB_#T : Instruction<"msub $dst, $a, $b, $c", T, (ins T:$a, T:$b, T:$c), (sub $c, (mul $a, $b))>;
  let Cost = SlowCosts<T>.Division in {
    def SDIV_#T : A64Binary<"sdiv", T, (sdiv $a, $b)>;
    def UDIV_#T : A64Binary<"udiv", T, (udiv $a, $b)>;
  }
  def : Lowering<(srem T:$a, T:$b), (ArmMember<"MSUB", T>.Of (sdiv $a, $b), $b, $a)>;
  def : Lowering<(urem T:$a, T:$b), (ArmMember<"MSUB", T>.Of (udiv $a, $b), $b, $a)>;

  def AND_#T : A64Binary<"and", T, (and $a, $b)>;
  def ORR_#T : A64Binary<"orr", T, (or $a, $b)>;
  def EOR_#T : A64Binary<"eor", T, (xor $a, $b)>;
  def BIC_#T : A64Binary<"bic", T, (andnot $a, $b)>;
  def MVN_#T : A64Unary<"mvn", T, (xor $a, (T -1))>;
  def CLZ_#T : A64Unary<"clz", T, (ctlz $a)>;
  def RBIT_#T : A64Unary<"rbit", T, (bitreverse $a)>;
  def REV_#T : A64Unary<"rev", T, (bswap $a)>;

  def ROR_#T : A64Binary<"ror", T, (rotr $a, $b)>;
  def ROR_imm_#T : A64Immediate<"ror", T, 1, top, rotr>;
  def : Lowering<(rotl T:$a, Imm<T, 1, top>:$b), (ArmMember<"ROR_imm", T>.Of $a, (sub (T T.ElementBits), $b))>;
  def EXTR_#T : Instruction<"extr $dst, $a, $b, #$n", T, (ins T:$a, T:$b, Imm<T, 1, top>:$n), (fshr $a, $b, $n)>;
  def : Lowering<(fshl T:$a, T:$b, Imm<T, 1, top>:$n), (ArmMember<"EXTR", T>.Of $a, $b, (sub (T T.ElementBits), $n))>;
  foreach name = ["LSL", "LSR", "ASR"] in {
    defvar shift = !cond(!eq(name, "LSL"): shl, !eq(name, "LSR"): lshr, true: ashr);
    def name#_#T : A64Binary<!tolower(name), T, (shift $a, (and $b, (T top)))>;
    def : Lowering<(shift T:$a, T:$b), (ArmMember<name, T>.Of $a, $b)>;
    def name#_imm_#T : A64Immediate<!tolower(name), T, 1, top, shift>;
  }

  // Bits above a narrow operand are ignored, and a write to a W register clears the rest of its X register.
  let Regs = (ins GPR:$a) in {
    def SXTB_#T : A64Convert<"sxtb", T, i8, sext>;
    def SXTH_#T : A64Convert<"sxth", T, i16, sext>;
    def UXTB_#T : Instruction<"uxtb $dst:w, $a", T, (ins i8:$a), (zext $a)>;
    def UXTH_#T : Instruction<"uxth $dst:w, $a", T, (ins i16:$a), (zext $a)>;
  }
}

def SXTW : A64Convert<"sxtw", i64, i32, sext>;
def UXTW : Instruction<"mov $dst:w, $a", i64, (ins i32:$a), (zext $a)>;
let Regs = (ins GPR:$dst, GPR:$a) in def REV16 : A64Unary<"rev16", i16, (bswap $a)>;

def SMULH : A64Binary<"smulh", i64, (smulh $a, $b)>;
def UMULH : A64Binary<"umulh", i64, (umulh $a, $b)>;
def SMULL : Instruction<"smull $dst, $a, $b", i64, (ins i32:$a, i32:$b), (mul (i64 (sext $a)), (i64 (sext $b)))>;
def UMULL : Instruction<"umull $dst, $a, $b", i64, (ins i32:$a, i32:$b), (mul (i64 (zext $a)), (i64 (zext $b)))>;
def : Lowering<(smul_wide i32:$a, i32:$b), (SMULL $a, $b)>;
def : Lowering<(umul_wide i32:$a, i32:$b), (UMULL $a, $b)>;
def : Lowering<(smulh i32:$a, i32:$b), (i32 (trunc (lshr (SMULL $a, $b), (i64 32))))>;
def : Lowering<(umulh i32:$a, i32:$b), (i32 (trunc (lshr (UMULL $a, $b), (i64 32))))>;

// ---- Flags

foreach T = [i32, i64] in {
  defvar sum = (add $a, $b);
  defvar difference = (sub $a, $b);
  def CMP_#T : ArmCompare<"cmp $a, $b", (ins T:$a, T:$b), ArmIntTests>;
  def CMP_imm_#T : ArmCompare<"cmp $a, #$b", (ins T:$a, Imm<T, 0, 4095>:$b), ArmIntTests>;
  let Clobbers = ArmFlags in {
    let Sets = (ins (CondHS (icmp_ult sum, $a)), (CondVS (icmp_ne sum, (sadd_sat $a, $b)))) in
    def ADDS_#T : A64Binary<"adds", T, sum>;
    let Sets = (ins (CondHS (icmp_uge $a, $b)), (CondVS (icmp_ne difference, (ssub_sat $a, $b)))) in
    def SUBS_#T : A64Binary<"subs", T, difference>;
  }
  foreach flag = ArmFlags in {
    defvar cc = !substr(!cast<string>(flag), 4);
    def CSET_#cc#_#T : Instruction<"cset $dst, " # !tolower(cc), T, (ins flag:$c), (zext $c)>;
  }
  foreach cc = ["NE", "LT", "HS", "VS"] in def CSEL_#cc#_#T : A64Select<"csel", T, cc>;
  def CNEG_LT_#T : Instruction<"cneg $dst, $a, lt", T, (ins CondLT:$c, T:$a), (select $c, (sub (T 0), $a), $a)>;

  defvar compare = (ArmMember<"CMP", T>.Of $a, $b);
  defvar compare_immediate = ArmMember<"CMP_imm", T>.Of;
  foreach test = ArmIntTests in {
    defvar set = ArmMember<"CSET_" # test.Code, T>.Of;
    def : Lowering<(T (zext (test.Comparison T:$a, T:$b))), (set (test.Holds compare))>;
    def : Lowering<(T (zext (test.Comparison T:$a, Imm<T, 0, 4095>:$b))),
                   (set (test.Holds (compare_immediate $a, $b)))>;
  }
  def : Lowering<(select i1:$c, T:$a, T:$b),
                 (ArmMember<"CSEL_NE", T>.Of (CondNE (compare_immediate (T (zext $c)), 0)), $a, $b)>;
  def : Lowering<(abs T:$a), (ArmMember<"CNEG_LT", T>.Of (CondLT (compare_immediate $a, 0)), $a)>;

  defvar if_less = ArmMember<"CSEL_LT", T>.Of;
  defvar if_carry = ArmMember<"CSEL_HS", T>.Of;
  def : Lowering<(smin T:$a, T:$b), (if_less (CondLT compare), $a, $b)>;
  def : Lowering<(smax T:$a, T:$b), (if_less (CondLT compare), $b, $a)>;
  def : Lowering<(umin T:$a, T:$b), (if_carry (CondHS compare), $b, $a)>;
  def : Lowering<(umax T:$a, T:$b), (if_carry (CondHS compare), $a, $b)>;

  defvar adds = (ArmMember<"ADDS", T>.Of $a, $b);
  defvar subs = (ArmMember<"SUBS", T>.Of $a, $b);
  def : Lowering<(uadd_sat T:$a, T:$b), (if_carry (CondHS adds), -1, adds)>;
  def : Lowering<(usub_sat T:$a, T:$b), (if_carry (CondHS subs), subs, 0)>;

  defvar set_if_overflow = ArmMember<"CSET_VS", T>.Of;
  def : Lowering<(T (zext (uadd_overflow T:$a, T:$b))), (ArmMember<"CSET_HS", T>.Of (CondHS adds))>;
  def : Lowering<(T (zext (sadd_overflow T:$a, T:$b))), (set_if_overflow (CondVS adds))>;
  def : Lowering<(T (zext (ssub_overflow T:$a, T:$b))), (set_if_overflow (CondVS subs))>;

  // A result that has overflowed has the opposite sign to the bound that it passed.
  defvar top = (T !sub(T.ElementBits, 1));
  defvar least = (T !shl(-1, !sub(T.ElementBits, 1)));
  defvar if_overflow = ArmMember<"CSEL_VS", T>.Of;
  def : Lowering<(sadd_sat T:$a, T:$b), (if_overflow (CondVS adds), (xor (ashr adds, top), least), adds)>;
  def : Lowering<(ssub_sat T:$a, T:$b), (if_overflow (CondVS subs), (xor (ashr subs, top), least), subs)>;
}

def ADC_i64 : Instruction<"adc $dst, $a, $b", i64, (ins CondHS:$c, i64:$a, i64:$b),
                          (add (add $a, $b), (i64 (zext $c)))>;
def SBC_i64 : Instruction<"sbc $dst, $a, $b", i64, (ins CondHS:$c, i64:$a, i64:$b),
                          (add (add $a, (xor $b, (i64 -1))), (i64 (zext $c)))>;
multiclass A64CarryChain<Operation operation, Instruction first, Instruction second> {
  defvar low = (first (i64 (trunc $a)), (i64 (trunc $b)));
  defvar high = (second (CondHS low), (i64 (trunc (lshr $a, (i128 64)))), (i64 (trunc (lshr $b, (i128 64)))));
  def : Lowering<(operation i128:$a, i128:$b), (concat low, high)>;
}
defm : A64CarryChain<add, ADDS_i64, ADC_i64>;
defm : A64CarryChain<sub, SUBS_i64, SBC_i64>;

// ---- Common short sequences

let When = (all_of FeatureCssc) in foreach T = [i32, i64] in {
  def ABS_#T : A64Unary<"abs", T, (abs $a)>;
  def CNT_#T : A64Unary<"cnt", T, (ctpop $a)>;
  def CTZ_#T : A64Unary<"ctz", T, (cttz $a)>;
  foreach operation = [smin, smax, umin, umax] in
  def !toupper(!cast<string>(operation))#_#T : A64Binary<!cast<string>(operation), T, (operation $a, $b)>;
}
