// Scalar floats, with FPSCR as the procedure call standard leaves it: no flushing, and no default NaN.

defvar ArmVfp = (all_of ArmUsesFloatRegisters, FeatureVfp2sp);
defvar ArmVfpDouble = (all_of ArmVfp, FeatureFp64);
defvar ArmVfpHalf = (all_of ArmVfp, FeatureFullfp16);

let When = ArmUsesFloatRegisters in def : Booleans<[f32, f64], zext>;
let When = (all_of FeatureFullfp16) in def : Booleans<[f16], zext>;
let When = (all_of FeatureBf16) in def : Booleans<[bf16], zext>;

// The forms that VFP and NEON share. `mnemonic` ends in the data type, as in "vadd.f32".
class VUnary<string mnemonic, Type T, dag semantics> : Instruction<mnemonic # " $dst, $a", T, (ins T:$a), semantics>;
class VBinary<string mnemonic, Type T, dag semantics>
    : Instruction<mnemonic # " $dst, $a, $b", T, (ins T:$a, T:$b), semantics>;
class VConvert<string mnemonic, Type To, Type From, Operation conversion>
    : Instruction<mnemonic # " $dst, $a", To, (ins From:$a), (conversion $a)>;
class VFusedMultiplyAdd<Type T>
    : Instruction<"vfma.f" # T.ElementBits # " $dst, $a, $b", T, (ins T:$a, T:$b, T:$c), (fma $a, $b, $c)> {
  let Tied = "c";
}

foreach T = [f16, f32, f64] in {
  defvar available = !cond(!eq(T, f16): ArmVfpHalf, !eq(T, f32): ArmVfp, true: ArmVfpDouble);
  let When = available in {
    def VADD_#T : VBinary<"vadd." # T, T, (fadd $a, $b)>;
    def VSUB_#T : VBinary<"vsub." # T, T, (fsub $a, $b)>;
    def VMUL_#T : VBinary<"vmul." # T, T, (fmul $a, $b)>;
    let Cost = SlowCosts<T>.Division in def VDIV_#T : VBinary<"vdiv." # T, T, (fdiv $a, $b)>;
    let Cost = SlowCosts<T>.SquareRoot in def VSQRT_#T : VUnary<"vsqrt." # T, T, (fsqrt $a)>;
    def VNEG_#T : VUnary<"vneg." # T, T, (fneg $a)>;
    def VABS_#T : VUnary<"vabs." # T, T, (fabs $a)>;
    let Cost = 2 in
    def VCMP_#T : ArmCompare<"vcmp." # T # " $a, $b; vmrs APSR_nzcv, fpscr", (ins T:$a, T:$b), ArmFloatTests>;

    let Regs = (ins SPR:$a) in {
      def VCVT_#T#_s32 : VConvert<"vcvt." # T # ".s32", T, i32, sitofp>;
      def VCVT_#T#_u32 : VConvert<"vcvt." # T # ".u32", T, i32, uitofp>;
    }
    let Regs = (ins SPR:$dst) in {
      def VCVT_s32_#T : VConvert<"vcvt.s32." # T, i32, T, fptosi_sat>;
      def VCVT_u32_#T : VConvert<"vcvt.u32." # T, i32, T, fptoui_sat>;
    }
  }
  defm : ArmUncheckedConversions<i32, T, ArmMember<"VCVT_s32", T>.Of, ArmMember<"VCVT_u32", T>.Of>;
  let When = (all_of available, FeatureVfp4d16sp) in def VFMA_#T : VFusedMultiplyAdd<T>;

  defvar compare = ArmMember<"VCMP", T>.Of;
  foreach test = ArmFloatTests in {
    defvar move = !cast<Instruction>("MOV" # test.Code);
    def : Lowering<(i32 (zext (test.Comparison T:$a, T:$b))), (move (test.Holds (compare $a, $b)), 1, 0)>;
  }

  // Half-precision instructions cannot be conditional, but they come with `vsel`.
  defvar condition = (CMP_imm (i32 (zext $c)), 0);
  if !eq(T, f16) then {
    let When = available in
    def VSELEQ_f16 : Instruction<"vseleq.f16 $dst, $a, $b", T, (ins CondEQ:$c, T:$a, T:$b), (select $c, $a, $b)>;
    def : Lowering<(select i1:$c, T:$a, T:$b), (ArmMember<"VSELEQ", T>.Of (CondEQ condition), $b, $a)>;
  } else {
    let When = available, Tied = "b" in
    def VMOVNE_#T : Instruction<"it ne; vmovne." # T # " $dst, $a", T, (ins CondNE:$c, T:$a, T:$b),
                                 (select $c, $a, $b)>;
    def : Lowering<(select i1:$c, T:$a, T:$b), (ArmMember<"VMOVNE", T>.Of (CondNE condition), $a, $b)>;
  }

  let When = (all_of available, FeatureFpArmv8d16sp) in {
    def VSELVS_#T : Instruction<"vselvs." # T # " $dst, $a, $b", T, (ins CondVS:$c, T:$a, T:$b), (select $c, $a, $b)>;
    foreach mode = ArmRoundings in
    def VRINT#!toupper(mode.Letter)#_#T : VUnary<"vrint" # mode.Letter # "." # T, T, (mode.Op $a)>;
    def VMINNM_#T : VBinary<"vminnm." # T, T, ArmNumberExtremum<T, fminimumnum>.Result>;
    def VMAXNM_#T : VBinary<"vmaxnm." # T, T, ArmNumberExtremum<T, fmaximumnum>.Result>;
  }
  defvar if_unordered = ArmMember<"VSELVS", T>.Of;
  foreach is_minimum = [true, false] in {
    defvar inst = ArmMember<!if(is_minimum, "VMINNM", "VMAXNM"), T>.Of;
    defvar propagating = !if(is_minimum, fminimum, fmaximum);
    defvar ignoring = !if(is_minimum, fminimumnum, fmaximumnum);
    defm : ArmNumberExtremumRules<T, inst, ignoring, !if(is_minimum, fminnum, fmaxnum)>;

    // A NaN takes the other operand's place too, so that it cannot be ignored.
    def : Lowering<(propagating T:$a, T:$b), (inst (if_unordered (CondVS (compare $b, $b)), $b, $a),
                                                   (if_unordered (CondVS (compare $a, $a)), $a, $b))>;
    let Assumes = [AnyNaN] in
    def : Lowering<(propagating T:$a, T:$b),
                   (if_unordered (CondVS (compare $a, $b)), (T (bitcast (ExpansionFloatBits<T>.Int -1))),
                                 (inst $a, $b))>;
  }
}

let When = ArmVfpDouble in {
  def VCVT_f64_f32 : VConvert<"vcvt.f64.f32", f64, f32, fpext>;
  def VCVT_f32_f64 : VConvert<"vcvt.f32.f64", f32, f64, fptrunc>;
}

// These take and give f16 in a float register, even where it is otherwise kept as an integer.
foreach T = [f32, f64] in
let When = !if(!eq(T, f32), (all_of ArmVfp, FeatureFp16), (all_of ArmVfpDouble, FeatureFpArmv8d16sp)) in {
  let Regs = (ins SPR:$a) in def VCVTB_#T#_f16 : VConvert<"vcvtb." # T # ".f16", T, f16, fpext>;
  // It writes half of a register, and so has to merge in the other half.
  let Regs = (ins SPR:$dst), Cost = 2 in def VCVTB_f16_#T : VConvert<"vcvtb.f16." # T, f16, T, fptrunc>;
}
let When = (all_of ArmVfp, FeatureBf16) in def VCVTB_bf16_f32 : VConvert<"vcvtb.bf16.f32", bf16, f32, fptrunc>;
