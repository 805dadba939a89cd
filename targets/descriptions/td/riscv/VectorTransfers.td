// The moves, constants, loads and stores of vector registers.

// ---- Whole registers. A copy works under any state but an invalid one.

let When = (all_of FeatureZve32x) in foreach To = RiscvVectorClasses in {
  foreach From = RiscvVectorClasses in {
    defvar size = !div(!if(!lt(To.Bits, From.Bits), To.Bits, From.Bits), 64);
    def VMVR_#To#_#From : MoveBits<"vmv" # size # "r.v $dst, $a", To, From, ScalableOf<!mul(size, 8), i8>.Of>, FreeCopy,
                          OnVectors<nxv8i8, false, false>;
  }
  defvar count = !div(To.Bits, 64);
  defvar Bytes = ScalableOf<!mul(count, 8), i8>.Of;
  let Cost = 3 in def VLR_#To : Load<"vl" # count # "re8.v $dst, ($m:base)", To, Bytes>;
  def VSR_#To : Store<"vs" # count # "r.v $a, ($dst:base)", To, Bytes>;
}

// ---- As many lanes as the machine is set up for

class RiscvLaneTransfer<Type on, bit heedsElement = true> : AnyLength, OnVectors<RiscvLane<on>.Vector, heedsElement>;

foreach T = RiscvLanes in let When = RiscvLane<T>.Exists, Regs = (ins) in {
  defvar V = RiscvLane<T>.Vector;
  def VMV_V_I_#T : MoveNumber<"vmv.v.i $dst, $i", VR, V, -16, 15>, RiscvLaneTransfer<T>;
  // The width is in the instruction.
  let Cost = 3 in def VLE_#T : Load<"vle" # T.ElementBits # ".v $dst, ($m:base)", VR, V>, RiscvLaneTransfer<T, false>;
  def VSE_#T : Store<"vse" # T.ElementBits # ".v $a, ($dst:base)", VR, V>, RiscvLaneTransfer<T, false>;
}

let When = (all_of FeatureZve32x) in {
  def VMCLR_M : MoveNumber<"vmclr.m $dst", VR, nxv1i1, 0, 0>, RiscvLaneTransfer<i8, false>;
  def VMSET_M : MoveNumber<"vmset.m $dst", VR, nxv1i1, 1, 1>, RiscvLaneTransfer<i8, false>;
}

// ---- The first lane

class RiscvOnFirstLane<Type on> : OnVectors<!cast<Type>("v1" # on), heedsLanes = false>;

foreach T = RiscvLanes in {
  foreach form = !filter(form, RiscvWholeForms, !le(T.ElementBits, form.Of.ElementBits)) in
    let When = (all_of RiscvLane<T>.Exists, form.Base) in {
      def VMV_X_S_#T#form.Suffix : MoveBits<"vmv.x.s $dst, $a", form.Registers, VR, T>, RiscvOnFirstLane<T>;
      def VMV_S_X_#T#form.Suffix : MoveBits<"vmv.s.x $dst, $a", VR, form.Registers, T>, RiscvOnFirstLane<T>;
    }
}

foreach F = [f16, f32, f64] in let When = RiscvFloatLane<F>.Computes in {
  defvar T = RiscvLane<F>.Integer;
  def VFMV_F_S_#F : MoveBits<"vfmv.f.s $dst, $a", FPR, VR, T>, RiscvOnFirstLane<T>;
  def VFMV_S_F_#F : MoveBits<"vfmv.s.f $dst, $a", VR, FPR, T>, RiscvOnFirstLane<T>;
}
