// NEON on floats, which follows FPCR as the scalar instructions do.

foreach T = [v4f16, v8f16, v2f32, v4f32, v2f64] in {
  defvar I = ArmShape<T>.Int;
  let When = !if(!eq(T.ElementBits, 16), (all_of FeatureNeon, FeatureFullfp16), A64Neon) in {
    def FADD_#T : NeonBinary<"fadd", T, (fadd $a, $b)>;
    def FSUB_#T : NeonBinary<"fsub", T, (fsub $a, $b)>;
    def FMUL_#T : NeonBinary<"fmul", T, (fmul $a, $b)>;
    let Cost = SlowCosts<T>.Division in def FDIV_#T : NeonBinary<"fdiv", T, (fdiv $a, $b)>;
    let Tied = "c", Operands = (ins T:$a, T:$b, T:$c) in def FMLA_#T : NeonBinary<"fmla", T, (fma $a, $b, $c)>;
    let Cost = SlowCosts<T>.SquareRoot in def FSQRT_#T : NeonUnary<"fsqrt", T, T, (fsqrt $a)>;
    foreach mode = ArmRoundings in
    def FRINT#!toupper(mode.Letter)#_#T : NeonUnary<"frint" # mode.Letter, T, T, (mode.Op $a)>;
    def FNEG_#T : NeonUnary<"fneg", T, T, (fneg $a)>;
    def FABS_#T : NeonUnary<"fabs", T, T, (fabs $a)>;
    def FMIN_#T : NeonBinary<"fmin", T, (fminimum $a, $b)>;
    def FMAX_#T : NeonBinary<"fmax", T, (fmaximum $a, $b)>;
    def FMINNM_#T : NeonBinary<"fminnm", T, ArmNumberExtremum<T, fminimumnum>.Result>;
    def FMAXNM_#T : NeonBinary<"fmaxnm", T, ArmNumberExtremum<T, fmaximumnum>.Result>;
    def FCMEQ_#T : NeonCompare<"fcmeq", T, fcmp_oeq>;
    def FCMGT_#T : NeonCompare<"fcmgt", T, fcmp_ogt>;
    def FCMGE_#T : NeonCompare<"fcmge", T, fcmp_oge>;
    def SCVTF_#T : NeonUnary<"scvtf", T, I, (sitofp $a)>;
    def UCVTF_#T : NeonUnary<"ucvtf", T, I, (uitofp $a)>;
    def FCVTZS_#T : NeonUnary<"fcvtzs", I, T, (fptosi_sat $a)>;
    def FCVTZU_#T : NeonUnary<"fcvtzu", I, T, (fptoui_sat $a)>;
    defvar across = !if(!eq(T.Lanes, 2), "p", "v");
    def FMIN#!toupper(across)#_#T : NeonReduce<"fmin" # across, T, reduce_fminimum>;
    def FMAX#!toupper(across)#_#T : NeonReduce<"fmax" # across, T, reduce_fmaximum>;
    if !eq(T.Lanes, 2) then def FADDP_#T : NeonReduce<"faddp", T, reduce_fadd>;
  }
  defm : ArmUncheckedConversions<I, T, ArmMember<"FCVTZS", T>.Of, ArmMember<"FCVTZU", T>.Of>;
  defm : ArmNumberExtremumRules<T, ArmMember<"FMINNM", T>.Of, fminimumnum, fminnum>;
  defm : ArmNumberExtremumRules<T, ArmMember<"FMAXNM", T>.Of, fmaximumnum, fmaxnum>;
}

foreach T = [v4f16, v8f16, v4bf16, v8bf16, v2f32, v4f32, v2f64] in {
  defvar sign = (ArmShape<T>.Int !shl(-1, !sub(T.ElementBits, 1)));
  def : Lowering<(fcopysign T:$a, T:$b), (ArmMember<"BSL", ArmShape<T>.Bytes>.Of sign, $b, $a)>;
}

// ---- 16-bit scalars with no instruction of their own, which need not leave the float registers

let When = A64Neon in {
  foreach T = [f16, bf16] in {
    defm : ArmExtremesInLane<T>;
    foreach sign = [fneg, fabs] in def : Lowering<(sign T:$a), (extract_lane (sign ArmFirstLanes<T>.A), 0)>;
  }
  def : Lowering<(f32 (fpext bf16:$a)), (extract_lane (v4f32 (fpext ArmFirstLanes<bf16>.A)), 0)>;
}

// ---- Between lanes and those twice as wide

foreach types = [[v4f16, v8f16, v4f32, v8f32], [v2f32, v4f32, v2f64, v4f64]] in {
  defvar Half = types[0];
  defvar Full = types[1];
  defvar Wide = types[2];
  defvar Both = types[3];
  defvar a = NeonHalves<(Full $a), Full.Lanes>;
  let When = A64Neon in {
    def FCVTL_#Half : NeonUnary<"fcvtl", Wide, Half, (fpext $a)>;
    def FCVTL2_#Full : NeonUnary<"fcvtl2", Wide, Full, (fpext a.High)>;
    def FCVTN_#Half : NeonUnary<"fcvtn", Half, Wide, (fptrunc $a)>;
    def FCVTN_zero_#Full : NeonUnary<"fcvtn", Half, Wide, (fptrunc_zero $a)> { let Result = Full; }
    let Tied = "low", Operands = (ins Half:$low, Wide:$a) in
    def FCVTN2_#Full : NeonUnary<"fcvtn2", Full, Wide, (concat $low, (Half (fptrunc $a)))>;
  }
  def : Lowering<(Both (fpext Full:$a)),
                 (concat (ArmMember<"FCVTL", Half>.Of a.Low), (ArmMember<"FCVTL2", Full>.Of $a))>;

  defvar wide = NeonHalves<(Both $a), Both.Lanes>;
  def : Lowering<(Full (fptrunc Both:$a)),
                 (ArmMember<"FCVTN2", Full>.Of (ArmMember<"FCVTN", Half>.Of wide.Low), wide.High)>;
}

let When = A64Neon in
def SHLL_v4i16 : Instruction<"shll $dst.4s, $a.4h, #16", v4i32, (ins v4i16:$a), (shl (v4i32 (zext $a)), (v4i32 16))>;
def : Lowering<(v4f32 (fpext v4bf16:$a)), (SHLL_v4i16 $a)>;
let When = (all_of FeatureBf16) in def BFCVTN : NeonUnary<"bfcvtn", v4bf16, v4f32, (fptrunc $a)>;

def : Lowering<(fptosi_sat_zero v2f64:$a), (SQXTN_zero_v4i32 (FCVTZS_v2f64 $a))>;
def : Lowering<(fptoui_sat_zero v2f64:$a), (UQXTN_zero_v4i32 (FCVTZU_v2f64 $a))>;
