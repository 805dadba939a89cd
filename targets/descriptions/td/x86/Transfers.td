// Moves, constants, loads and stores. None changes a flag.

let Cost = 2 in
class X86Load<string mnemonic, RegisterClass to, Type type, Type stored = type, dag semantics = (type $m)>
    : Load<mnemonic # " $dst, $m", to, type, stored, semantics>;
class X86Store<string mnemonic, RegisterClass from, Type type> : Store<mnemonic # " $dst, $a", from, type>;

defvar X86Is64Bit = (all_of Feature64bitMode);

// ---- General registers

foreach T = [i8, i16, i32, i64] in let When = !if(!eq(T, i64), X86Is64Bit, (all_of)) in {
  if !ge(T.ElementBits, 32) then {
    def MOV_copy_#T : MoveBits<"mov $dst, $a", GPR, GPR, T>, FreeCopy;
    def MOV_load_#T : X86Load<"mov", GPR, T>;
  } else {
    def MOVZX_load_#T : X86Load<"movzx", GPR, i32, T, (zext $m)>;
    let Tied = "a" in def MOV_low_#T : MoveToLane<"mov $dst:" # !if(!eq(T, i8), "b", "w") # ", $b", GPR, GPR,
                                                  Vec<!div(32, T.ElementBits), T>, 0, 0>;
  }
  def MOV_store_#T : X86Store<"mov", GPR, T>;
}
def MOV_number_i32 : MoveNumber<"mov $dst, $i", GPR, i32, 0, 0xffffffff>;
let When = X86Is64Bit in {
  // Of equal costs the first is taken, so the shortest comes first.
  def MOV_unsigned_i64 : MoveNumber<"mov $dst:d, $i", GPR, i64, 0, 0xffffffff>;
  def MOV_signed_i64 : MoveNumber<"mov $dst, $i", GPR, i64, -2147483648, 0x7fffffff>;
  def MOVABS : MoveNumber<"movabs $dst, $i", GPR, i64, 0x8000000000000000, 0x7fffffffffffffff>;
}

// ---- 128 bits, before AVX and with it

foreach is_vex = [0, 1] in {
  defvar V = !if(is_vex, "V", "");
  defvar v = !tolower(V);
  defvar needs = !if(is_vex, (all_of FeatureAvx), (all_of FeatureSse2, (not FeatureAvx)));
  defvar recent = !if(is_vex, needs, !con(needs, (all_of FeatureSse4_1)));
  // SSE overwrites its first source.
  defvar tied = !if(is_vex, "", "a");
  defvar first = !if(is_vex, " $dst, $a", " $dst");
  defvar alone = !if(is_vex, " $dst, $dst, $dst", " $dst, $dst");

  let When = needs in {
    // Before AVX, a copy takes a port, and that of integers may take any of three.
    def ""#!if(is_vex, "VMOVAPS", "MOVDQA")#_copy_128
        : MoveBits<!if(is_vex, "vmovaps", "movdqa") # " $dst, $a", XMM, XMM, v2i64>, FreeCopy;
    def V#XORPS_zeros : MoveConstant<v # "xorps" # alone, XMM, v2i64, 0>;
    def V#PCMPEQD_ones : MoveConstant<v # "pcmpeqd" # alone, XMM, v2i64, -1>;
    foreach T = [i32, i64, v2i64] in {
      defvar mnemonic = !cond(!eq(T, i32): "MOVSS", !eq(T, i64): "MOVSD", true: "MOVUPS");
      def V#mnemonic#_load : X86Load<v # !tolower(mnemonic), XMM, T>;
      def V#mnemonic#_store : X86Store<v # !tolower(mnemonic), XMM, T>;
    }

    def V#MOVD_to_vector : MoveBits<v # "movd $dst, $a", XMM, GPR, i32>;
    def V#MOVD_from_vector : MoveBits<v # "movd $dst, $a", GPR, XMM, i32>;
    def V#PEXTRW_lane : MoveFromLane<v # "pextrw $dst:d, $a, $n", GPR, XMM, v8i16>;
    def V#PSHUFD_lane : Transfer<v # "pshufd $dst, $a, 85*$n", v4i32, (ins v4i32:$a, Imm<i32, 0, 3>:$n),
                                 (splat (i32 (extract_lane $a, $n))), (ins XMM:$dst, XMM:$a)>;
    def V#PSHUFD_high : MoveFromLane<v # "pshufd $dst, $a, 238", XMM, XMM, v2i64, 1, 1>;
    let Tied = tied in {
      def V#PSRLDQ_bytes : Transfer<v # "psrldq" # first # ", $n", i128, (ins i128:$a, Imm<i128, 1, 15>:$n),
                                    (lshr $a, (shl $n, (i128 3))), (ins XMM:$dst, XMM:$a)>;
      def V#PINSRW_lane : MoveToLane<v # "pinsrw" # first # ", $b:d, $n", XMM, GPR, v8i16>;
      def V#MOVSS_low : MoveToLane<v # "movss" # first # ", $b", XMM, XMM, v4i32, 0, 0>;
      def V#MOVSD_low : MoveToLane<v # "movsd" # first # ", $b", XMM, XMM, v2i64, 0, 0>;
      def V#MOVLHPS_halves : MoveHalves<v # "movlhps" # first # ", $b", XMM, XMM, i64>;
      def V#UNPCKLPS_halves : MoveHalves<v # "unpcklps" # first # ", $b", XMM, XMM, i32>;
      def V#PUNPCKLWD_halves : MoveHalves<v # "punpcklwd" # first # ", $b", XMM, XMM, i16>;
    }
  }
  let When = !con(needs, X86Is64Bit) in {
    def V#MOVQ_to_vector : MoveBits<v # "movq $dst, $a", XMM, GPR, i64>;
    def V#MOVQ_from_vector : MoveBits<v # "movq $dst, $a", GPR, XMM, i64>;
  }

  let When = recent, Tied = tied in
  def V#INSERTPS_lane : MoveToLane<v # "insertps" # first # ", $b, 16*$n", XMM, XMM, v4i32>;
  foreach T = [v16i8, v4i32, v2i64] in let When = !if(!eq(T, v2i64), !con(recent, X86Is64Bit), recent) in {
    defvar size = !cond(!eq(T, v16i8): "B", !eq(T, v4i32): "D", true: "Q");
    defvar view = !if(!eq(T, v16i8), ":d", "");
    def V#PEXTR#size#_lane : MoveFromLane<v # "pextr" # !tolower(size) # " $dst" # view # ", $a, $n", GPR, XMM, T>;
    let Tied = tied in
    def V#PINSR#size#_lane : MoveToLane<v # "pinsr" # !tolower(size) # first # ", $b" # view # ", $n", XMM, GPR, T>;
  }
}

// ---- 256 and 512 bits

foreach R = [YMM, ZMM] in let When = !if(!eq(R, YMM), (all_of FeatureAvx), (all_of FeatureAvx512f)) in {
  defvar T = Vec<!div(R.Bits, 64), i64>;
  def VMOVAPS_copy_#R.Bits : MoveBits<"vmovaps $dst, $a", R, R, T>, FreeCopy;
  def VMOVAPS_from_xmm_#R.Bits : MoveBits<"vmovaps $dst:x, $a", R, XMM, v2i64>, FreeCopy;
  def VMOVAPS_to_xmm_#R.Bits : MoveBits<"vmovaps $dst, $a:x", XMM, R, v2i64>, FreeCopy;
  def VXORPS_zeros_#R.Bits : MoveConstant<"vxorps $dst:x, $dst:x, $dst:x", R, T, 0>;
  foreach lane = [i32, i64] in
  def VBROADCAST_load_#lane#_#R.Bits : X86Load<!if(!eq(lane, i32), "vbroadcastss", "vbroadcastsd"), R,
                                               Vec<!div(R.Bits, lane.ElementBits), lane>, lane, (splat $m)>;
  def VMOVUPS_load_#R.Bits : X86Load<"vmovups", R, T>;
  def VMOVUPS_store_#R.Bits : X86Store<"vmovups", R, T>;
}
let When = (all_of FeatureAvx) in {
  def VEXTRACTF128_lane : MoveFromLane<"vextractf128 $dst, $a, $n", XMM, YMM, Vec<2, i128>, 1, 1>;
  def VINSERTF128_lane : MoveToLane<"vinsertf128 $dst, $a, $b, $n", YMM, XMM, Vec<2, i128>>;
}
let When = (all_of FeatureAvx2) in def VPCMPEQD_ones_256 : MoveConstant<"vpcmpeqd $dst, $dst, $dst", YMM, v4i64, -1>;
let When = (all_of FeatureAvx512f) in {
  def VMOVAPS_from_ymm : MoveBits<"vmovaps $dst:y, $a", ZMM, YMM, v4i64>, FreeCopy;
  def VMOVAPS_to_ymm : MoveBits<"vmovaps $dst, $a:y", YMM, ZMM, v4i64>, FreeCopy;
  def VPTERNLOGD_ones : MoveConstant<"vpternlogd $dst, $dst, $dst, 255", ZMM, v8i64, -1>;
  def VEXTRACTF32X4_lane : MoveFromLane<"vextractf32x4 $dst, $a, $n", XMM, ZMM, Vec<4, i128>, 1, 3>;
  def VINSERTF32X4_lane : MoveToLane<"vinsertf32x4 $dst, $a, $b, $n", ZMM, XMM, Vec<4, i128>>;
  def VEXTRACTF64X4_lane : MoveFromLane<"vextractf64x4 $dst, $a, $n", YMM, ZMM, Vec<2, Int<256>>, 1, 1>;
  def VINSERTF64X4_lane : MoveToLane<"vinsertf64x4 $dst, $a, $b, $n", ZMM, YMM, Vec<2, Int<256>>>;
}

// ---- Masks

foreach T = [i16, i32, i64] in {
  defvar S = !cond(!eq(T, i16): "W", !eq(T, i32): "D", true: "Q");
  defvar s = !tolower(S);
  defvar view = !if(!eq(T, i16), ":d", "");
  defvar needs = !if(!eq(T, i16), (all_of FeatureAvx512f), (all_of FeatureAvx512bw));
  let When = needs in {
    def KMOV#S#_copy : MoveBits<"kmov" # s # " $dst, $a", KMask, KMask, T>, FreeCopy;
    def KXOR#S#_zeros : MoveConstant<"kxor" # s # " $dst, $dst, $dst", KMask, T, 0>;
    def KXNOR#S#_ones : MoveConstant<"kxnor" # s # " $dst, $dst, $dst", KMask, T, -1>;
    def KMOV#S#_load : X86Load<"kmov" # s, KMask, T>;
    def KMOV#S#_store : X86Store<"kmov" # s, KMask, T>;

    defvar half = Int<!div(T.ElementBits, 2)>;
    defvar unpack = !cond(!eq(T, i16): "BW", !eq(T, i32): "WD", true: "DQ");
    def KSHIFTR#S#_high : MoveFromLane<"kshiftr" # s # " $dst, $a, " # half.ElementBits, KMask, KMask, Vec<2, half>, 1,
                                       1>;
    def KUNPCK#unpack#_halves : MoveHalves<"kunpck" # !tolower(unpack) # " $dst, $b, $a", KMask, KMask, half>;
  }
  let When = !if(!eq(T, i64), !con(needs, X86Is64Bit), needs) in {
    def KMOV#S#_to_mask : MoveBits<"kmov" # s # " $dst, $a" # view, KMask, GPR, T>;
    def KMOV#S#_from_mask : MoveBits<"kmov" # s # " $dst" # view # ", $a", GPR, KMask, T>;
  }
}

let When = (all_of FeatureSse2) in def : MachineGuarantee;
