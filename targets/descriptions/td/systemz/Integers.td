// Arithmetic in the general registers.

defvar SystemZLeast32 = !shl(-1, 31);
defvar SystemZGreatest32 = 0x7fffffff;

// ---- Addition and logic

multiclass SystemZArithmetic<Operation op> {
  def R : SystemZInPlace<i32, (op $a, $b)>;
  def GR : SystemZInPlace<i64, (op $a, $b)>;
  let When = (all_of FeatureDistinctOps) in {
    def RK : SystemZBinary<i32, (op $a, $b)>;
    def GRK : SystemZBinary<i64, (op $a, $b)>;
  }
}

let Clobbers = SystemZFlags in {
  defm A : SystemZArithmetic<add>;
  defm S : SystemZArithmetic<sub>;
  defm N : SystemZArithmetic<and>;
  defm O : SystemZArithmetic<or>;
  defm X : SystemZArithmetic<xor>;

  def AFI : SystemZImmediateInPlace<i32, SystemZLeast32, SystemZGreatest32, (add $a, $b)>;
  def AGFI : SystemZImmediateInPlace<i64, SystemZLeast32, SystemZGreatest32, (add $a, $b)>;
  def SLFI : SystemZImmediateInPlace<i32, 0, 0xffffffff, (sub $a, $b)>;
  def SLGFI : SystemZImmediateInPlace<i64, 0, 0xffffffff, (sub $a, $b)>;
  def NILF : SystemZImmediateInPlace<i32, 0, 0xffffffff, (and $a, $b)>;
  def OILF : SystemZImmediateInPlace<i32, 0, 0xffffffff, (or $a, $b)>;
  def XILF : SystemZImmediateInPlace<i32, 0, 0xffffffff, (xor $a, $b)>;
  def OILF_i64 : SystemZImmediateInPlace<i64, 0, 0xffffffff, (or $a, $b)>;
  def XILF_i64 : SystemZImmediateInPlace<i64, 0, 0xffffffff, (xor $a, $b)>;

  let When = (all_of FeatureMiscellaneousExtensions3) in {
    def NCRK : SystemZBinary<i32, (andnot $a, $b)>;
    def NCGRK : SystemZBinary<i64, (andnot $a, $b)>;
  }

  def LCR : SystemZUnary<i32, i32, (sub (i32 0), $a)>;
  def LCGR : SystemZUnary<i64, i64, (sub (i64 0), $a)>;
  def LPR : SystemZUnary<i32, i32, (abs $a)>;
  def LPGR : SystemZUnary<i64, i64, (abs $a)>;
}

// ---- Multiplication and division

def MSR : SystemZInPlace<i32, (mul $a, $b)>;
def MSGR : SystemZInPlace<i64, (mul $a, $b)>;
def MSFI : SystemZImmediateInPlace<i32, SystemZLeast32, SystemZGreatest32, (mul $a, $b)>;
def MSGFI : SystemZImmediateInPlace<i64, SystemZLeast32, SystemZGreatest32, (mul $a, $b)>;

let Sets = (ins (Odd (mul $a, $b))) in {
  let Regs = (ins R0:$dst, R1:$Odd, R1:$a) in def MLGR : SystemZBinary<i64, (umulh $a, $b), "$dst, $b">;
  let Regs = (ins R0:$dst, R1:$Odd), When = (all_of FeatureMiscellaneousExtensions2) in
  def MGRK : SystemZBinary<i64, (smulh $a, $b)>;
}

let Regs = (ins R1:$dst, R1:$a, R0:$Even), Sets = (ins (Even (srem $a, $b))), Cost = SlowCosts<i64>.Division in
def DSGR : SystemZInPlace<i64, (sdiv $a, $b), "$Even, $b">;
def : Lowering<(srem i64:$a, i64:$b), (Even (DSGR $a, $b))>;

// A quotient that overflows traps. Only a dividend whose high half is zero is described.
defvar SystemZDivisor = (select (icmp_eq $high, (i64 0)), $b, (i64 0));
let Regs = (ins R1:$dst, R0:$high, R1:$a, R0:$Even), Tied = "a", Sets = (ins (Even (urem $a, SystemZDivisor))),
    Cost = SlowCosts<i64>.Division in
def DLGR : SystemZ<"$Even, $b", i64, (ins i64:$high, i64:$a, i64:$b), (udiv $a, SystemZDivisor)>;
def : Lowering<(udiv i64:$a, i64:$b), (DLGR 0, $a, $b)>;
def : Lowering<(urem i64:$a, i64:$b), (Even (DLGR 0, $a, $b))>;

// ---- Shifts and rotates. A count is written as an address, of which six bits are used at either width.

multiclass SystemZShift<Operation op, Operation extend> {
  defvar on_word = (trunc (op (i64 (extend $a)), (i64 (zext (and $b, (i32 63))))));

  def NAME : SystemZInPlace<i32, on_word, "$dst, 0($b)">;
  def _imm : SystemZImmediateInPlace<i32, 0, 31, (op $a, $b)>;
  let When = (all_of FeatureDistinctOps) in {
    def K : SystemZBinary<i32, on_word, "$dst, $a, 0($b)">;
    def K_imm : SystemZImmediate<i32, 0, 31, (op $a, $b)>;
  }
  def G : SystemZBinary<i64, (op $a, (and $b, (i64 63))), "$dst, $a, 0($b)">;
  def G_imm : SystemZImmediate<i64, 0, 63, (op $a, $b)>;
}
defm SLL : SystemZShift<shl, zext>;
defm SRL : SystemZShift<lshr, zext>;
let Clobbers = SystemZFlags in defm SRA : SystemZShift<ashr, sext>;

foreach op = [shl, lshr, ashr] in {
  defvar name = !cond(!eq(op, shl): "SLL", !eq(op, lshr): "SRL", true: "SRA");
  foreach suffix = ["", "K", "G"] in {
    defvar T = !if(!eq(suffix, "G"), i64, i32);
    def : Lowering<(op T:$a, T:$b), (!cast<Instruction>(name # suffix) $a, $b)>;
  }
}

def RLL : SystemZBinary<i32, (rotl $a, $b), "$dst, $a, 0($b)">;
def RLLG : SystemZBinary<i64, (rotl $a, $b), "$dst, $a, 0($b)">;
def RLL_imm : SystemZImmediate<i32, 0, 31, (rotl $a, $b)>;
def RLLG_imm : SystemZImmediate<i64, 0, 63, (rotl $a, $b)>;
def : Lowering<(rotr i32:$a, Imm<i32, 1, 31>:$b), (RLL_imm $a, (sub (i32 32), $b))>;
def : Lowering<(rotr i64:$a, Imm<i64, 1, 63>:$b), (RLLG_imm $a, (sub (i64 64), $b))>;

// ---- Bit counts and byte reversal

let Clobbers = !listconcat(SystemZFlags, [Odd]), Regs = (ins R0:$dst, R1:$Odd) in
def FLOGR : SystemZUnary<i64, i64, (ctlz $a)>;

let When = (all_of FeatureMiscellaneousExtensions4) in {
  def CLZG : SystemZUnary<i64, i64, (ctlz $a)>;
  def CTZG : SystemZUnary<i64, i64, (cttz $a)>;
}

let Clobbers = SystemZFlags in {
  let When = (all_of FeaturePopulationCount) in def POPCNT : SystemZUnary<i64, i64, (ctpop (v8i8 (bitcast $a)))>;
  let When = (all_of FeatureMiscellaneousExtensions3) in
  def POPCNT_whole : SystemZUnary<i64, i64, (ctpop $a), "$dst, $a, 8">;
}
def : Lowering<(ctpop i64:$a), (lshr (mul (POPCNT $a), (i64 0x0101010101010101)), (i64 56))>;
def : Lowering<(ctpop i8:$a), (i8 (trunc (POPCNT (i64 (zext $a)))))>;

def LRVR : SystemZUnary<i32, i32, (bswap $a)>;
def LRVGR : SystemZUnary<i64, i64, (bswap $a)>;

// ---- Extension

let Regs = (ins GPR:$a) in {
  def LBR : SystemZUnary<i32, i8, (sext $a)>;
  def LHR : SystemZUnary<i32, i16, (sext $a)>;
  def LGBR : SystemZUnary<i64, i8, (sext $a)>;
  def LGHR : SystemZUnary<i64, i16, (sext $a)>;
  def LGFR : SystemZUnary<i64, i32, (sext $a)>;
  def LLCR : SystemZUnary<i32, i8, (zext $a)>;
  def LLHR : SystemZUnary<i32, i16, (zext $a)>;
  def LLGCR : SystemZUnary<i64, i8, (zext $a)>;
  def LLGHR : SystemZUnary<i64, i16, (zext $a)>;
  def LLGFR : SystemZUnary<i64, i32, (zext $a)>;
}
def : Lowering<(i16 (sext i8:$a)), (i16 (trunc (LBR $a)))>;
