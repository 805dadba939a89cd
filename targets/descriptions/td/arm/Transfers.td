// Moves, constants, loads and stores.

// ---- Core registers

let When = (any_of FeatureV6, ArmWide) in def MOV_copy : MoveBits<"mov $dst, $a", GPR, GPR, i32>, FreeCopy;
let When = ArmThumb1, Clobbers = ArmFlags in {
  // Before Armv6, Thumb has no `mov` between two of r0 to r7.
  let When = (all_of ArmThumb1, (not FeatureV6)) in def MOVS_copy : MoveBits<"movs $dst, $a", GPR, GPR, i32>, FreeCopy;
  def MOVS_number : MoveNumber<"movs $dst, #$i", GPR, i32, 0, 255>;
}
let When = ArmWide in {
  def MOV_number : MoveNumber<"mov $dst, #$i", GPR, i32, 0, 255>;
  def MVN_number : MoveNumber<"mvn $dst, #$i", GPR, i32, 0, 255, (xor $i, (i32 -1))>;
}
let When = (all_of ArmWide, FeatureV6t2) in {
  def MOVW : MoveNumber<"movw $dst, #$i", GPR, i32, 0, 0xffff>;
  let Tied = "a" in {
    def MOVT : Transfer<"movt $dst, #$i", i32, (ins i32:$a, Imm<i32, 0, 0xffff>:$i),
                        (or (and $a, (i32 0xffff)), (shl $i, (i32 16))), (ins GPR:$dst, GPR:$a)>;
    foreach T = [v4i8, v2i16] in
    def BFI_#T : MoveToLane<"bfi $dst, $b, #" # T.ElementBits # "*$n, #" # T.ElementBits, GPR, GPR, T>;
  }
}
let Cost = 2 in def LDR : Load<"ldr $dst, $m", GPR, i32>;
def STR : Store<"str $a, $dst", GPR, i32>;

// ---- S and D registers

let When = ArmUsesFloatRegisters in {
  def VMOV_copy_s : MoveBits<"vmov.f32 $dst, $a", SPR, SPR, i32>, FreeCopy;
  def VMOV_to_s : MoveBits<"vmov $dst, $a", SPR, GPR, i32>;
  def VMOV_from_s : MoveBits<"vmov $dst, $a", GPR, SPR, i32>;
  def VMOV_halves : MoveHalves<"vmov $dst, $a, $b", DPR, GPR, i32>;
  def VMOV_from_lane_i32 : MoveFromLane<"vmov.32 $dst, $a[$n]", GPR, DPR, v2i32>;
  let Tied = "a", When = (all_of ArmUsesFloatRegisters, FeatureVfp2sp) in
  def VMOV_to_lane_i32 : MoveToLane<"vmov.32 $dst[$n], $b", DPR, GPR, v2i32>;

  // These reach d0 to d15, which are made of S registers.
  def VMOV_s_to_d : MoveBits<"vmov.f32 $dst:s, $a", DPR, SPR, i32>, FreeCopy;
  foreach n = [0, 1] in {
    defvar half = !if(n, ":hi", ":lo");
    def VMOV_d_to_s_#n : MoveFromLane<"vmov.f32 $dst, $a" # half, SPR, DPR, v2i32, n, n>, FreeCopy;
    let Tied = "a" in
    def VMOV_s_into_d_#n : MoveToLane<"vmov.f32 $dst" # half # ", $b", DPR, SPR, v2i32, n, n>, FreeCopy;
  }

  foreach R = [SPR, DPR] in {
    let Cost = 2 in def VLDR_#R.Bits : Load<"vldr $dst, $m", R, Int<R.Bits>>;
    def VSTR_#R.Bits : Store<"vstr $a, $dst", R, Int<R.Bits>>;
  }
}
let When = (all_of ArmUsesFloatRegisters, FeatureFpregs64) in
def VMOV_copy_d : MoveBits<"vmov.f64 $dst, $a", DPR, DPR, i64>, FreeCopy;
let When = (all_of ArmUsesFloatRegisters, (not FeatureFpregs64)) in
def VMOV_copy_d_by_halves : MoveBits<"vmov.f32 $dst:lo, $a:lo; vmov.f32 $dst:hi, $a:hi", DPR, DPR, i64>, FreeCopy;

// ---- NEON

let When = ArmNeon in {
  def VMOV_copy_q : MoveBits<"vmov $dst, $a", QPR, QPR, v2i64>, FreeCopy;
  def VMOV_d_to_q : MoveBits<"vmov $dst:d, $a", QPR, DPR, i64>, FreeCopy;
  foreach n = [0, 1] in {
    defvar half = !if(n, ":hi", ":lo");
    def VMOV_q_to_d_#n : MoveFromLane<"vmov $dst, $a" # half, DPR, QPR, v2i64, n, n>, FreeCopy;
    let Tied = "a" in def VMOV_d_into_q_#n : MoveToLane<"vmov $dst" # half # ", $b", QPR, DPR, v2i64, n, n>, FreeCopy;
  }
  foreach T = [v8i8, v4i16] in {
    def VMOV_from_lane_#T.Element : MoveFromLane<"vmov.u" # T.ElementBits # " $dst, $a[$n]", GPR, DPR, T>;
    let Tied = "a" in
    def VMOV_to_lane_#T.Element : MoveToLane<"vmov." # T.ElementBits # " $dst[$n], $b", DPR, GPR, T>;
  }

  foreach R = [DPR, QPR] in foreach lane = [i8, i16, i32] in {
    defvar T = Vec<!div(R.Bits, lane.ElementBits), lane>;
    defvar name = "v" # T.Lanes # lane;
    def VDUP_core_#name : MoveToAllLanes<"vdup." # lane.ElementBits # " $dst, $a", R, GPR, T>;
    foreach shift = !range(0, lane.ElementBits, 8) in {
      defvar text = "." # lane # " $dst, #" # !shl(1, shift) # "*$i";
      defvar shifted = (shl $i, (T shift));
      def VMOV_number_#name#_#shift : MoveNumber<"vmov" # text, R, T, 0, 255, shifted>;
      if !ne(lane, i8) then
      def VMVN_number_#name#_#shift : MoveNumber<"vmvn" # text, R, T, 0, 255, (xor shifted, (T -1))>;
    }
  }

  // Unlike `vld1`, these take an offset.
  let Cost = 2 in def VLDR_128 : Load<"vldr $dst:lo, $m; vldr $dst:hi, $m+8", QPR, v2i64>;
  def VSTR_128 : Store<"vstr $a:lo, $dst; vstr $a:hi, $dst+8", QPR, v2i64>;
}

// MVE has no instructions yet. Thumb-1 reaches no float register, though some features make a type legal in one.
let When = (all_of (not FeatureMve),
                   (any_of ArmUsesFloatRegisters, (not (any_of FeatureNeon, FeatureFullfp16, FeatureBf16)))) in
def : MachineGuarantee;
