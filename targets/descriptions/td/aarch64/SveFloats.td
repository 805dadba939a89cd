// SVE on floats, which follows FPCR as the scalar instructions do.

defvar SveFloats = [nxv8f16, nxv4f16, nxv2f16, nxv4f32, nxv2f32, nxv2f64];

// ---- What only moves bits

foreach T = !listconcat(SveFloats, [nxv8bf16, nxv4bf16, nxv2bf16]) in let When = A64Sve in {
  defvar it = SveShape<T>;
  def SEL_#T : Instruction<"sel $dst" # it.Container # ", $c, $a" # it.Container # ", $b" # it.Container, T,
                           (ins it.Mask:$c, T:$a, T:$b), (select $c, $a, $b)>;
  def DUP_#T : Instruction<"dup $dst" # it.Lane # ", $a:z" # it.Lane # "[0]", T, (ins T.Element:$a), (splat $a)>;

  defvar sign = (it.Int !shl(-1, !sub(T.ElementBits, 1)));
  let When = A64Sve2 in
  def : Lowering<(fcopysign T:$a, T:$b), (T (bitcast (bitselect sign, (it.Int (bitcast $b)), (it.Int (bitcast $a)))))>;
}

foreach T = SveFloats in {
  defvar lane = SveShape<T>.Lane;
  defvar governed = SveGoverned<T.Lanes>.Operand;

  let When = A64Sve in {
    // ---- Arithmetic

    foreach it = SveRows<(ins fadd:$fadd, fsub:$fsub, fmul:$fmul)>.All in
      def it.Record#_#T : SveBinary<it.Mnemonic, T, (it.Op $a, $b)>;
    let Cost = SlowCosts<T>.Division in def FDIV_#T : SveInPlace<"fdiv", T, (fdiv $a, $b)>;
    let Cost = SlowCosts<T>.SquareRoot in def FSQRT_#T : SveUnary<"fsqrt", T, (fsqrt $a)>;
    let Tied = "a" in
    def FMAD_#T : Instruction<"fmad $dst" # lane # ", $g/m, $b" # lane # ", $c" # lane, T,
                              !con((ins T:$a, T:$b, T:$c), governed), (fma $a, $b, $c)>;
    def FNEG_#T : SveUnary<"fneg", T, (fneg $a)>;
    def FABS_#T : SveUnary<"fabs", T, (fabs $a)>;
    foreach mode = ArmRoundings in
      def FRINT#!toupper(mode.Letter)#_#T : SveUnary<"frint" # mode.Letter, T, (mode.Op $a)>;
    def FMIN_#T : SveInPlace<"fmin", T, (fminimum $a, $b)>;
    def FMAX_#T : SveInPlace<"fmax", T, (fmaximum $a, $b)>;
    def FMINNM_#T : SveInPlace<"fminnm", T, ArmNumberExtremum<T, fminimumnum>.Result>;
    def FMAXNM_#T : SveInPlace<"fmaxnm", T, ArmNumberExtremum<T, fmaximumnum>.Result>;

    foreach it = SveRows<(ins fcmp_oeq:$fcmeq, fcmp_une:$fcmne, fcmp_ogt:$fcmgt, fcmp_oge:$fcmge,
                              fcmp_uno:$fcmuo)>.All in
      def it.Record#_#T : SveCompare<it.Mnemonic, T, it.Op>;

    // ---- Reductions. `fadda` adds the lanes to `$b`, and its semantics covers only the start that changes no sum.

    def FMINV_#T : SveReduce<"fminv", T, reduce_fminimum>;
    def FMAXV_#T : SveReduce<"fmaxv", T, reduce_fmaximum>;
    defvar I = SveShape<T>.Int.Element;
    defvar sign = (I !shl(-1, !sub(T.ElementBits, 1)));
    let Tied = "b" in
    def FADDA_#T : Instruction<"fadda $dst, $g, $b, $a" # lane, T.Element, !con((ins T:$a, T.Element:$b), governed),
                               (select (icmp_eq (I (bitcast $b)), sign), (reduce_fadd $a),
                                       (T.Element (bitcast (shl (I 0), T.ElementBits))))>;
    def : Lowering<(reduce_fadd T:$a), (ArmMember<"FADDA", T>.Of $a, (T.Element (bitcast sign)))>;
  }
  defm : ArmNumberExtremumRules<T, ArmMember<"FMINNM", T>.Of, fminimumnum, fminnum>;
  defm : ArmNumberExtremumRules<T, ArmMember<"FMAXNM", T>.Of, fmaximumnum, fmaxnum>;

  // ---- Conversions, between vectors of as many lanes

  foreach I = !if(!eq(T, nxv2f64), [nxv2i64, nxv2i32], [SveShape<T>.Containers]) in {
    let When = A64Sve in {
      def SCVTF_#T#_#I : SveUnary<"scvtf", I, (sitofp $a), T>;
      def UCVTF_#T#_#I : SveUnary<"ucvtf", I, (uitofp $a), T>;
      def FCVTZS_#T#_#I : SveUnary<"fcvtzs", T, (fptosi_sat $a), I>;
      def FCVTZU_#T#_#I : SveUnary<"fcvtzu", T, (fptoui_sat $a), I>;
    }
    defm : ArmUncheckedConversions<I, T, ArmMember<"FCVTZS_" # T, I>.Of, ArmMember<"FCVTZU_" # T, I>.Of>;
  }
  foreach To = !filter(other, SveFloats, !and(!eq(other.Lanes, T.Lanes), !ne(other, T))) in let When = A64Sve in
    def FCVT_#To#_#T : SveUnary<"fcvt", T, !if(!gt(To.ElementBits, T.ElementBits), (fpext $a), (fptrunc $a)), To>;
}
