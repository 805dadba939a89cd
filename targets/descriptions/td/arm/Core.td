// Integers in the core registers.

defvar ArmThumb1 = (all_of FeatureThumbMode, (not FeatureThumb2));
// A32 or Thumb-2, which share their assembly. An `it` is no instruction in A32.
defvar ArmWide = (any_of FeatureThumb2, (not FeatureThumbMode));

def : Booleans<[i32], zext>;

class CoreUnary<string mnemonic, dag semantics> : Instruction<mnemonic # " $dst, $a", i32, (ins i32:$a), semantics>;
class CoreBinary<string mnemonic, dag semantics>
    : Instruction<mnemonic # " $dst, $a, $b", i32, (ins i32:$a, i32:$b), semantics>;
class CoreImmediate<string mnemonic, int lo, int hi, dag semantics>
    : Instruction<mnemonic # " $dst, $a, #$b", i32, (ins i32:$a, Imm<i32, lo, hi>:$b), semantics>;
class CoreWithCarry<string mnemonic, dag semantics>
    : Instruction<mnemonic # " $dst, $a, $b", i32, (ins CondHS:$c, i32:$a, i32:$b), semantics>;

// A shift by a register takes the count from its low byte, and can shift every bit out.
defvar CoreCount = (and $b, (i32 255));
defvar CoreShiftLeft = (select (icmp_ult CoreCount, (i32 32)), (shl $a, CoreCount), (i32 0));
defvar CoreShiftRight = (select (icmp_ult CoreCount, (i32 32)), (lshr $a, CoreCount), (i32 0));
defvar CoreShiftSigned = (ashr $a, (umin CoreCount, (i32 31)));
defvar CoreSumWithCarry = (add (add $a, $b), (i32 (zext $c)));
defvar CoreDifferenceWithCarry = (add (add $a, (xor $b, (i32 -1))), (i32 (zext $c)));

// Before Armv6, a multiply's results must differ from its first operand.
class CoreMultiply : EarlyClobber<(not FeatureV6)>;

// The halves of two i64 operands.
defvar CoreLowA = (i32 (trunc $a));
defvar CoreLowB = (i32 (trunc $b));
defvar CoreHighA = (i32 (trunc (lshr $a, (i64 32))));
defvar CoreHighB = (i32 (trunc (lshr $b, (i64 32))));

// ---- Every instruction set

def CMP : ArmCompare<"cmp $a, $b", (ins i32:$a, i32:$b), ArmIntTests>;
def CMP_imm : ArmCompare<"cmp $a, #$b", (ins i32:$a, Imm<i32, 0, 255>:$b), ArmIntTests>;

let Clobbers = ArmFlags in {
  let Sets = (ins (CondHS (uadd_overflow $a, $b)), (CondVS (sadd_overflow $a, $b))) in
  def ADDS : CoreBinary<"adds", (add $a, $b)>;
  let Sets = (ins (CondHS (icmp_uge $a, $b)), (CondVS (ssub_overflow $a, $b))) in
  def SUBS : CoreBinary<"subs", (sub $a, $b)>;
}

let When = (all_of FeatureV6) in {
  def REV : CoreUnary<"rev", (bswap $a)>;
  let Regs = (ins GPR:$dst, GPR:$a) in {
    def REV16 : Instruction<"rev16 $dst, $a", i16, (ins i16:$a), (bswap $a)>;
    def SXTB : Instruction<"sxtb $dst, $a", i32, (ins i8:$a), (sext $a)>;
    def SXTH : Instruction<"sxth $dst, $a", i32, (ins i16:$a), (sext $a)>;
    def UXTB : Instruction<"uxtb $dst, $a", i32, (ins i8:$a), (zext $a)>;
    def UXTH : Instruction<"uxth $dst, $a", i32, (ins i16:$a), (zext $a)>;
  }
}

let When = (any_of (all_of FeatureThumbMode, FeatureHwdiv, FeatureV8m),
                   (all_of (not FeatureThumbMode), FeatureHwdivArm)),
    Cost = SlowCosts<i32>.Division in {
  def SDIV : CoreBinary<"sdiv", (sdiv $a, $b)>;
  def UDIV : CoreBinary<"udiv", (udiv $a, $b)>;
}

// The rules that differ between instruction sets only in the names of the instructions.
multiclass CoreRules<Instruction lsl, Instruction lsr, Instruction asr, Instruction adc, Instruction sbc> {
  def : Lowering<(shl i32:$a, i32:$b), (lsl $a, $b)>;
  def : Lowering<(lshr i32:$a, i32:$b), (lsr $a, $b)>;
  def : Lowering<(ashr i32:$a, i32:$b), (asr $a, $b)>;

  defvar sum = (ADDS CoreLowA, CoreLowB);
  defvar difference = (SUBS CoreLowA, CoreLowB);
  def : Lowering<(add i64:$a, i64:$b), (concat sum, (adc (CondHS sum), CoreHighA, CoreHighB))>;
  def : Lowering<(sub i64:$a, i64:$b), (concat difference, (sbc (CondHS difference), CoreHighA, CoreHighB))>;

  // Of these two counts, one that is negative shifts everything out.
  defvar rest = (sub (i32 32), CoreLowB);
  defvar excess = (sub CoreLowB, (i32 32));
  def : Lowering<(shl i64:$a, i64:$b),
                 (concat (lsl CoreLowA, CoreLowB),
                         (or (or (lsl CoreHighA, CoreLowB), (lsr CoreLowA, rest)), (lsl CoreLowA, excess)))>;
  def : Lowering<(lshr i64:$a, i64:$b),
                 (concat (or (or (lsr CoreLowA, CoreLowB), (lsl CoreHighA, rest)), (lsr CoreHighA, excess)),
                         (lsr CoreHighA, CoreLowB))>;
}

// ---- Thumb-1, where arithmetic always sets the flags, and mostly overwrites its first operand

let When = ArmThumb1, Clobbers = ArmFlags in {
  let Tied = "a" in {
    def ADDS_imm : CoreImmediate<"adds", 0, 255, (add $a, $b)>;
    def SUBS_imm : CoreImmediate<"subs", 0, 255, (sub $a, $b)>;
    def ADCS_narrow : CoreWithCarry<"adcs", CoreSumWithCarry>;
    let Sets = (ins (CondHS (select $c, (icmp_uge $a, $b), (icmp_ugt $a, $b)))) in
    def SBCS_narrow : CoreWithCarry<"sbcs", CoreDifferenceWithCarry>;
    def ANDS : CoreBinary<"ands", (and $a, $b)>;
    def ORRS : CoreBinary<"orrs", (or $a, $b)>;
    def EORS : CoreBinary<"eors", (xor $a, $b)>;
    def LSLS : CoreBinary<"lsls", CoreShiftLeft>;
    def LSRS : CoreBinary<"lsrs", CoreShiftRight>;
    def ASRS : CoreBinary<"asrs", CoreShiftSigned>;
    def RORS : CoreBinary<"rors", (rotr $a, $b)>;
  }
  let Tied = "b" in def MULS : CoreBinary<"muls", (mul $a, $b)>, CoreMultiply;
  def MVNS : CoreUnary<"mvns", (xor $a, (i32 -1))>;
  def LSLS_imm : CoreImmediate<"lsls", 1, 31, (shl $a, $b)>;
  def LSRS_imm : CoreImmediate<"lsrs", 1, 31, (lshr $a, $b)>;
  def ASRS_imm : CoreImmediate<"asrs", 1, 31, (ashr $a, $b)>;
  let Sets = (ins (CondHS (icmp_eq $a, (i32 0)))) in
  def NEGS : Instruction<"rsbs $dst, $a, #0", i32, (ins i32:$a), (sub (i32 0), $a)>;
}
defm : CoreRules<LSLS, LSRS, ASRS, ADCS_narrow, SBCS_narrow>;

// Nothing but a branch is conditional, so a comparison goes through the carry.
defvar CoreGap = (sub $a, $b);
defvar CoreNoBorrow = (CondHS (CMP $a, $b));
def : Lowering<(i32 (zext (icmp_eq i32:$a, i32:$b))), (ADCS_narrow (CondHS (NEGS CoreGap)), (NEGS CoreGap), CoreGap)>;
def : Lowering<(i32 (zext (icmp_ne i32:$a, i32:$b))),
               (SBCS_narrow (CondHS (SUBS CoreGap, 1)), CoreGap, (SUBS CoreGap, 1))>;
def : Lowering<(i32 (zext (icmp_uge i32:$a, i32:$b))), (ADCS_narrow CoreNoBorrow, 0, 0)>;
def : Lowering<(i32 (zext (icmp_sge i32:$a, i32:$b))), (ADCS_narrow CoreNoBorrow, (ashr $a, 31), (lshr $b, 31))>;

defvar CoreWideNoBorrow = (CondHS (SBCS_narrow (CondHS (CMP CoreLowA, CoreLowB)), CoreHighA, CoreHighB));
def : Lowering<(i32 (zext (icmp_uge i64:$a, i64:$b))), (ADCS_narrow CoreWideNoBorrow, 0, 0)>;
def : Lowering<(i32 (zext (icmp_sge i64:$a, i64:$b))),
               (ADCS_narrow CoreWideNoBorrow, (ashr CoreHighA, 31), (lshr CoreHighB, 31))>;

// `isLess` is all ones where `$a` is the lesser, and else zero.
multiclass CoreExtremesByMask<Operation least, Operation greatest, dag isLess> {
  defvar shortfall = (and (SUBS $a, $b), isLess);
  def : Lowering<(least i32:$a, i32:$b), (add $b, shortfall)>;
  def : Lowering<(greatest i32:$a, i32:$b), (sub $a, shortfall)>;
}
defm : CoreExtremesByMask<umin, umax, (SBCS_narrow (CondHS (SUBS $a, $b)), $a, $a)>;
defm : CoreExtremesByMask<smin, smax, (SBCS_narrow (CondHS (SUBS $a, $b)), (lshr $b, 31), (lshr $a, 31))>;

// ---- A32 and Thumb-2

// The high half of a long product.
def ProductHigh : Output<i32>;

let When = ArmWide in {
  foreach op = [["ADD", "add"], ["SUB", "sub"], ["AND", "and"], ["ORR", "or"], ["EOR", "xor"]] in {
    defvar operation = !cast<Operation>(op[1]);
    def op[0] : CoreBinary<!tolower(op[0]), (operation $a, $b)>;
    def op[0]#_imm : CoreImmediate<!tolower(op[0]), 0, 255, (operation $a, $b)>;
  }
  def RSB_imm : CoreImmediate<"rsb", 0, 255, (sub $b, $a)>;
  def BIC : CoreBinary<"bic", (andnot $a, $b)>;
  def MVN : CoreUnary<"mvn", (xor $a, (i32 -1))>;
  def ADC : CoreWithCarry<"adc", CoreSumWithCarry>;
  def SBC : CoreWithCarry<"sbc", CoreDifferenceWithCarry>;
  let Clobbers = ArmFlags,
      Sets = (ins (CondLO (select $c, (icmp_ult $a, $b), (icmp_ule $a, $b))),
                  (CondLT (select $c, (icmp_slt $a, $b), (icmp_sle $a, $b)))) in
  def SBCS : CoreWithCarry<"sbcs", CoreDifferenceWithCarry>;

  def LSL : CoreBinary<"lsl", CoreShiftLeft>;
  def LSR : CoreBinary<"lsr", CoreShiftRight>;
  def ASR : CoreBinary<"asr", CoreShiftSigned>;
  def ROR : CoreBinary<"ror", (rotr $a, $b)>;
  def LSL_imm : CoreImmediate<"lsl", 1, 31, (shl $a, $b)>;
  def LSR_imm : CoreImmediate<"lsr", 1, 31, (lshr $a, $b)>;
  def ASR_imm : CoreImmediate<"asr", 1, 31, (ashr $a, $b)>;
  def ROR_imm : CoreImmediate<"ror", 1, 31, (rotr $a, $b)>;

  let Sets = (ins (ProductHigh (umulh $a, $b))) in
  def UMULL : Instruction<"umull $dst, $ProductHigh, $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>, CoreMultiply;
  let Sets = (ins (ProductHigh (smulh $a, $b))) in
  def SMULL : Instruction<"smull $dst, $ProductHigh, $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>, CoreMultiply;
  def MUL : CoreBinary<"mul", (mul $a, $b)>, CoreMultiply;
  def MLA : Instruction<"mla $dst, $a, $b, $c", i32, (ins i32:$a, i32:$b, i32:$c), (add (mul $a, $b), $c)>,
            CoreMultiply;

  let Tied = "b" in foreach flag = ArmFlags in {
    defvar cc = !substr(!cast<string>(flag), 4);
    def MOV#cc : Instruction<!tolower("it " # cc # "; mov" # cc) # " $dst, $a", i32,
                               (ins flag:$c, i32:$a, i32:$b), (select $c, $a, $b)>;
  }
}
let When = (all_of ArmWide, FeatureV5t) in def CLZ : CoreUnary<"clz", (ctlz $a)>;
let When = (all_of ArmWide, FeatureV6t2) in {
  def RBIT : CoreUnary<"rbit", (bitreverse $a)>;
  def MLS : Instruction<"mls $dst, $a, $b, $c", i32, (ins i32:$a, i32:$b, i32:$c), (sub $c, (mul $a, $b))>;
}
let When = (any_of (all_of (not FeatureThumbMode), FeatureV5te),
                   (all_of FeatureThumbMode, FeatureThumb2, FeatureDsp)) in {
  def QADD : CoreBinary<"qadd", (sadd_sat $a, $b)>;
  def QSUB : CoreBinary<"qsub", (ssub_sat $a, $b)>;
}

defm : CoreRules<LSL, LSR, ASR, ADC, SBC>;

foreach test = ArmIntTests in {
  defvar move = !cast<Instruction>("MOV" # test.Code);
  def : Lowering<(i32 (zext (test.Comparison i32:$a, i32:$b))), (move (test.Holds (CMP $a, $b)), 1, 0)>;
}
def : Lowering<(select i1:$c, i32:$a, i32:$b), (MOVNE (CondNE (CMP_imm (i32 (zext $c)), 0)), $a, $b)>;
def : Lowering<(smin i32:$a, i32:$b), (MOVLT (CondLT (CMP $a, $b)), $a, $b)>;
def : Lowering<(smax i32:$a, i32:$b), (MOVGT (CondGT (CMP $a, $b)), $a, $b)>;
def : Lowering<(umin i32:$a, i32:$b), (MOVLO (CondLO (CMP $a, $b)), $a, $b)>;
def : Lowering<(umax i32:$a, i32:$b), (MOVHI (CondHI (CMP $a, $b)), $a, $b)>;
def : Lowering<(i32 (zext (uadd_overflow i32:$a, i32:$b))), (MOVHS (CondHS (ADDS $a, $b)), 1, 0)>;
def : Lowering<(i32 (zext (sadd_overflow i32:$a, i32:$b))), (MOVVS (CondVS (ADDS $a, $b)), 1, 0)>;
def : Lowering<(i32 (zext (ssub_overflow i32:$a, i32:$b))), (MOVVS (CondVS (SUBS $a, $b)), 1, 0)>;
def : Lowering<(uadd_sat i32:$a, i32:$b), (MOVHS (CondHS (ADDS $a, $b)), -1, (ADDS $a, $b))>;
def : Lowering<(usub_sat i32:$a, i32:$b), (MOVHS (CondHS (SUBS $a, $b)), (SUBS $a, $b), 0)>;

def : Lowering<(umulh i32:$a, i32:$b), (ProductHigh (UMULL $a, $b))>;
def : Lowering<(smulh i32:$a, i32:$b), (ProductHigh (SMULL $a, $b))>;
def : Lowering<(umul_wide i32:$a, i32:$b), (concat (UMULL $a, $b), (ProductHigh (UMULL $a, $b)))>;
def : Lowering<(smul_wide i32:$a, i32:$b), (concat (SMULL $a, $b), (ProductHigh (SMULL $a, $b)))>;
def : Lowering<(srem i32:$a, i32:$b), (MLS (SDIV $a, $b), $b, $a)>;
def : Lowering<(urem i32:$a, i32:$b), (MLS (UDIV $a, $b), $b, $a)>;

foreach low = [(UMULL CoreLowA, CoreLowB)] in
def : Lowering<(mul i64:$a, i64:$b),
               (concat low, (MLA CoreHighA, CoreLowB, (MLA CoreLowA, CoreHighB, (ProductHigh low))))>;

foreach excess = [(SUBS CoreLowB, 32)] in
def : Lowering<(ashr i64:$a, i64:$b),
               (concat (MOVHS (CondHS excess), (ASR CoreHighA, excess),
                              (or (LSR CoreLowA, CoreLowB), (LSL CoreHighA, (sub (i32 32), CoreLowB)))),
                       (ASR CoreHighA, CoreLowB))>;

// A subtraction of both halves leaves the flags of a wide comparison.
multiclass CoreWideOrder<Operation less, Operation least, Operation greatest, Flag holds, Instruction move> {
  defvar is_less = (holds (SBCS (CondHS (CMP CoreLowA, CoreLowB)), CoreHighA, CoreHighB));
  def : Lowering<(i32 (zext (less i64:$a, i64:$b))), (move is_less, 1, 0)>;
  def : Lowering<(least i64:$a, i64:$b),
                 (concat (move is_less, CoreLowA, CoreLowB), (move is_less, CoreHighA, CoreHighB))>;
  def : Lowering<(greatest i64:$a, i64:$b),
                 (concat (move is_less, CoreLowB, CoreLowA), (move is_less, CoreHighB, CoreHighA))>;
}
defm : CoreWideOrder<icmp_slt, smin, smax, CondLT, MOVLT>;
defm : CoreWideOrder<icmp_ult, umin, umax, CondLO, MOVLO>;
