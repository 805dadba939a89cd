// NEON on floats. Whatever FPSCR says, it flushes f32 denormals to zero, and every NaN that it gives is the default
// one. So a caller who promises nothing gets VFP or integer instructions.

defvar ArmNeonHalf = (all_of ArmNeon, FeatureFullfp16);

foreach T = [v4f16, v8f16, v2f32, v4f32] in {
  defvar width = T.ElementBits;
  defvar suffix = ".f" # width;
  defvar I = ArmShape<T>.Int;
  defvar available = !if(!eq(width, 16), ArmNeonHalf, ArmNeon);
  defvar flushes = !if(!eq(width, 16), []<Assumption>, [NoDenormals]);

  let When = available in {
    def VNEG_#T : VUnary<"vneg" # suffix, T, (fneg $a)>;
    def VABS_#T : VUnary<"vabs" # suffix, T, (fabs $a)>;
    def VCVTS_#T : VConvert<"vcvt" # suffix # ".s" # width, T, I, sitofp>;
    def VCVTU_#T : VConvert<"vcvt" # suffix # ".u" # width, T, I, uitofp>;
    def VCVTS_#I : VConvert<"vcvt.s" # width # suffix, I, T, fptosi_sat>;
    def VCVTU_#I : VConvert<"vcvt.u" # width # suffix, I, T, fptoui_sat>;
    defm : ArmUncheckedConversions<I, T, ArmMember<"VCVTS", I>.Of, ArmMember<"VCVTU", I>.Of>;
    def : Lowering<(fcopysign T:$a, T:$b),
                   (ArmMember<"VBSL", ArmShape<T>.Bytes>.Of (I !shl(1, !sub(width, 1))), $b, $a)>;
  }
  let Assumes = flushes in {
    let When = available in {
      def VADD_#T : VBinary<"vadd" # suffix, T, (fadd $a, $b)>;
      def VSUB_#T : VBinary<"vsub" # suffix, T, (fsub $a, $b)>;
      def VMUL_#T : VBinary<"vmul" # suffix, T, (fmul $a, $b)>;
      def VCEQ_#T : NeonCompare<"vceq" # suffix, T, fcmp_oeq>;
      def VCGT_#T : NeonCompare<"vcgt" # suffix, T, fcmp_ogt>;
      def VCGE_#T : NeonCompare<"vcge" # suffix, T, fcmp_oge>;
    }
    let When = (all_of available, FeatureVfp4d16sp) in def VFMA_#T : VFusedMultiplyAdd<T>;
    let When = (all_of available, FeatureV8) in foreach mode = ArmRoundings in
    def VRINT#!toupper(mode.Letter)#_#T : VUnary<"vrint" # mode.Letter # suffix, T, (mode.Op $a)>;
  }
  let Assumes = !listconcat(flushes, [AnyNaN]) in {
    let When = available in {
      def VMIN_#T : VBinary<"vmin" # suffix, T, (fminimum $a, $b)>;
      def VMAX_#T : VBinary<"vmax" # suffix, T, (fmaximum $a, $b)>;

      // VFP has neither, so a scalar borrows a D register.
      defvar Lane = T.Element;
      if !eq(ArmShape<T>.Bits, 64) then let Regs = (ins DPR:$dst, DPR:$a, DPR:$b) in {
        def VMIN_#Lane : Instruction<"vmin" # suffix # " $dst:d, $a:d, $b:d", Lane, (ins Lane:$a, Lane:$b),
                                     (fminimum $a, $b)>;
        def VMAX_#Lane : Instruction<"vmax" # suffix # " $dst:d, $a:d, $b:d", Lane, (ins Lane:$a, Lane:$b),
                                     (fmaximum $a, $b)>;
      }
    }
    let When = (all_of available, FeatureV8, FeatureFpArmv8d16sp) in {
      def VMINNM_#T : VBinary<"vminnm" # suffix, T, (fminnum $a, $b)>;
      def VMAXNM_#T : VBinary<"vmaxnm" # suffix, T, (fmaxnum $a, $b)>;
    }
  }
}

// Armv8 does as well without leaving VFP.
let When = (all_of ArmNeon, (not FeatureFpArmv8d16sp)) in defm : ArmExtremesInLane<f32>;

// Conversions keep f16 denormals, and an f32 denormal would round to zero anyway. They need no legal v4f16.
let When = (all_of ArmNeon, FeatureFp16) in {
  let Regs = (ins DPR:$a) in def VCVT_v4f32_v4f16 : VConvert<"vcvt.f32.f16", v4f32, v4f16, fpext>;
  let Regs = (ins DPR:$dst) in def VCVT_v4f16_v4f32 : VConvert<"vcvt.f16.f32", v4f16, v4f32, fptrunc>;
}
