// Vector instructions that change the width of integer lanes. Their results may overlap their operands only in ways
// that an allocator is not asked to know.

foreach T = RiscvLanes in foreach Wide = !filter(wide, RiscvLanes, !gt(wide.ElementBits, T.ElementBits)) in {
  defvar factor = !div(Wide.ElementBits, T.ElementBits);
  defvar V = RiscvLane<T>.Vector;
  defvar W = RiscvLane<Wide>.Vector;

  let When = RiscvLane<Wide>.Exists in {
    def VSEXT_VF#factor#_#Wide : RiscvV1<"vsext.vf" # factor, T, (sext $a), Wide, Wide>, EarlyClobber;
    def VZEXT_VF#factor#_#Wide : RiscvV1<"vzext.vf" # factor, T, (zext $a), Wide, Wide>, EarlyClobber;

    if !eq(factor, 2) then {
      def VWMUL_VV_#T : RiscvVV<"vwmul", T, (smul_wide $a, $b), Wide>, EarlyClobber;
      def VWMULU_VV_#T : RiscvVV<"vwmulu", T, (umul_wide $a, $b), Wide>, EarlyClobber;

      defvar Count = Imm<W, 0, !if(!eq(T, i8), 15, 31)>;
      def VNSRL_WI_#T : RiscvVector<"vnsrl.wi $dst, $a, $b", V, (ins W:$a, Count:$b), (trunc (lshr $a, $b)), T>,
                        EarlyClobber;
      def : RiscvVectorRule<(V (trunc W:$a)), (RiscvFind<"VNSRL_WI", T>.Inst $a, 0)>;

      // With no shift there is nothing to round, so these do not read vxrm.
      def VNCLIP_WI_#T : RiscvVector<"vnclip.wi $dst, $a, 0", V, (ins W:$a), (trunc_ssat $a), T>, EarlyClobber;
      def VNCLIPU_WI_#T : RiscvVector<"vnclipu.wi $dst, $a, 0", V, (ins W:$a), (trunc_usat $a), T>, EarlyClobber;
      def VMAX_zero_#Wide : RiscvVector<"vmax.vx $dst, $a, zero", W, (ins W:$a), (smax $a, 0), Wide>;
      def : RiscvVectorRule<(V (trunc_ssat_u W:$a)), (V (trunc_usat (W (RiscvFind<"VMAX_zero", Wide>.Inst $a))))>;
    } else {
      defvar Middle = RiscvLane<!cast<Type>("i" # !div(Wide.ElementBits, 2))>.Vector;
      def : RiscvVectorRule<(V (trunc W:$a)), (V (trunc (Middle (trunc $a))))>;
    }
  }
}

// The product of halves is one instruction on each half.
foreach V = [v16i8, v8i16, v4i32] in foreach sign = ["s", "u"] in foreach is_high = [false, true] in {
  defvar mask = !if(is_high, !range(!div(V.Lanes, 2), V.Lanes), !range(!div(V.Lanes, 2)));
  let When = (all_of FeatureZve32x, FeatureZvl64b) in
  def : Lowering<(!cast<Operation>(sign # "mul_" # !if(is_high, "high", "low")) V:$a, V:$b),
                 (!cast<Operation>(sign # "mul_wide") (shuffle $a, $a, mask), (shuffle $b, $b, mask))>;
}

// Joining the halves first leaves one vector to narrow.
foreach row = [[v8i16, v16i8], [v4i32, v8i16]] in let When = (all_of FeatureZve32x, FeatureZvl64b) in {
  def : Lowering<(narrow_ssat row[0]:$a, row[0]:$b), (row[1] (trunc_ssat (concat $a, $b)))>;
  def : Lowering<(narrow_ssat_u row[0]:$a, row[0]:$b), (row[1] (trunc_ssat_u (concat $a, $b)))>;
}
