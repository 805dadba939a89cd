// Scalar floats, with FPCR as the procedure call standard leaves it: no flushing, and no default NaN.

defvar A64Fp = (all_of FeatureFpArmv8);
let When = A64Fp in def : Booleans<AArch64Floats, zext>;

foreach T = [f16, f32, f64] in {
  let When = !if(!eq(T, f16), (all_of FeatureFullfp16), A64Fp) in {
    def FADD_#T : A64Binary<"fadd", T, (fadd $a, $b)>;
    def FSUB_#T : A64Binary<"fsub", T, (fsub $a, $b)>;
    def FMUL_#T : A64Binary<"fmul", T, (fmul $a, $b)>;
    let Cost = SlowCosts<T>.Division in def FDIV_#T : A64Binary<"fdiv", T, (fdiv $a, $b)>;
    def FMADD_#T : Instruction<"fmadd $dst, $a, $b, $c", T, (ins T:$a, T:$b, T:$c), (fma $a, $b, $c)>;
    let Cost = SlowCosts<T>.SquareRoot in def FSQRT_#T : A64Unary<"fsqrt", T, (fsqrt $a)>;
    foreach mode = ArmRoundings in
    def FRINT#!toupper(mode.Letter)#_#T : A64Unary<"frint" # mode.Letter, T, (mode.Op $a)>;
    def FNEG_#T : A64Unary<"fneg", T, (fneg $a)>;
    def FABS_#T : A64Unary<"fabs", T, (fabs $a)>;
    def FMIN_#T : A64Binary<"fmin", T, (fminimum $a, $b)>;
    def FMAX_#T : A64Binary<"fmax", T, (fmaximum $a, $b)>;
    def FMINNM_#T : A64Binary<"fminnm", T, ArmNumberExtremum<T, fminimumnum>.Result>;
    def FMAXNM_#T : A64Binary<"fmaxnm", T, ArmNumberExtremum<T, fmaximumnum>.Result>;
    def FCMP_#T : ArmCompare<"fcmp $a, $b", (ins T:$a, T:$b), ArmFloatTests>;
    foreach I = [i32, i64] in {
      def SCVTF_#T#_#I : A64Convert<"scvtf", T, I, sitofp>;
      def UCVTF_#T#_#I : A64Convert<"ucvtf", T, I, uitofp>;
      def FCVTZS_#I#_#T : A64Convert<"fcvtzs", I, T, fptosi_sat>;
      def FCVTZU_#I#_#T : A64Convert<"fcvtzu", I, T, fptoui_sat>;
      defm : ArmUncheckedConversions<I, T, ArmMember<"FCVTZS_" # I, T>.Of, ArmMember<"FCVTZU_" # I, T>.Of>;
    }
  }
  defm : ArmNumberExtremumRules<T, ArmMember<"FMINNM", T>.Of, fminimumnum, fminnum>;
  defm : ArmNumberExtremumRules<T, ArmMember<"FMAXNM", T>.Of, fmaximumnum, fmaxnum>;

  defvar Truth = !if(!eq(T, f64), i64, i32);
  foreach test = ArmFloatTests in
  def : Lowering<(Truth (zext (test.Comparison T:$a, T:$b))),
                 (ArmMember<"CSET_" # test.Code, Truth>.Of (test.Holds (ArmMember<"FCMP", T>.Of $a, $b)))>;
}

let When = A64Fp in foreach pair = [[f16, f32], [f16, f64], [f32, f64]] in {
  defvar Narrow = pair[0];
  defvar Wide = pair[1];
  def FCVT_#Wide#_#Narrow : A64Convert<"fcvt", Wide, Narrow, fpext>;
  def FCVT_#Narrow#_#Wide : A64Convert<"fcvt", Narrow, Wide, fptrunc>;
}
let When = (all_of FeatureBf16) in def BFCVT : A64Convert<"bfcvt", bf16, f32, fptrunc>;

// A select only moves bits, so that of f32 serves the 16-bit floats.
let When = A64Fp in {
  foreach T = [f16, bf16] in let Asm = "fcsel $dst:s, $a:s, $b:s, ne" in def FCSEL_NE_#T : A64Select<"fcsel", T, "NE">;
  foreach T = [f32, f64] in def FCSEL_NE_#T : A64Select<"fcsel", T, "NE">;
}
foreach T = [f16, bf16, f32, f64] in {
  defvar I = !cast<Type>("i" # T.ElementBits);
  def : Lowering<(select i1:$c, T:$a, T:$b),
                 (ArmMember<"FCSEL_NE", T>.Of (CondNE (CMP_imm_i32 (i32 (zext $c)), 0)), $a, $b)>;

  defvar mask = (I (bitcast $m));
  let When = (all_of FeatureNeon), Tied = "m" in
  def BSL_#T : Instruction<"bsl $dst.8b, $a.8b, $b.8b", T, (ins T:$m, T:$a, T:$b),
                           (bitcast (or (and mask, (I (bitcast $a))), (and (xor mask, (I -1)), (I (bitcast $b)))))>;
  def : Lowering<(fcopysign T:$a, T:$b), (ArmMember<"BSL", T>.Of (T !shl(-1, !sub(T.ElementBits, 1))), $b, $a)>;
}
