// Moves, constants, loads and stores. None changes the condition code.
//
// Bits and lanes count from the low end here, and from the high end in assembly.

// ---- General registers

def LGR_copy : MoveBits<"lgr $dst, $a", GPR, GPR, i64>, FreeCopy;
def LGHI : MoveNumber<"lghi $dst, $i", GPR, i64, -32768, 0x7fff>;
def LGFI : MoveNumber<"lgfi $dst, $i", GPR, i64, -2147483648, 0x7fffffff>;
def LLILF : MoveNumber<"llilf $dst, $i", GPR, i64, 0, 0xffffffff>;
def LLIHF : MoveNumber<"llihf $dst, $i", GPR, i64, 0, 0xffffffff, (shl $i, (i64 32))>;
let Tied = "a" in {
  def IILF : Transfer<"iilf $dst, $i", i64, (ins i64:$a, Imm<i64, 0, 0xffffffff>:$i),
                      (or (and $a, (i64 0xffffffff00000000)), $i), (ins GPR:$dst, GPR:$a)>;
  def LR_low : MoveToLane<"lr $dst, $b", GPR, GPR, v2i32, 0, 0>;
}
foreach T = [i32, i64] in {
  defvar letter = !if(!eq(T, i32), "y", "g");
  let Cost = 2 in def LOAD_#T : Load<"l" # letter # " $dst, $m", GPR, T>;
  def STORE_#T : Store<"st" # letter # " $a, $dst", GPR, T>;
}

// ---- Float registers, in which a narrow value is at the high end

let When = SystemZHasFloats in {
  foreach T = [i16, i32, i64] in {
    def LDR_copy_#T : MoveBits<"ldr $dst, $a", FPR, FPR, T>, FreeCopy;
    def LZDR_#T : MoveConstant<"lzdr $dst", FPR, T, 0>;
  }
  def LDGR_i64 : MoveBits<"ldgr $dst, $a", FPR, GPR, i64>;
  def LGDR_i64 : MoveBits<"lgdr $dst, $a", GPR, FPR, i64>;
  foreach T = [v4i16, v2i32] in {
    defvar top = !sub(T.Lanes, 1);
    def LDGR_#T.Element : MoveFromLane<"ldgr $dst, $a", FPR, GPR, T, top, top>;
    let Cost = 2 in
    def LGDR_#T.Element : MoveBits<"lgdr $dst, $a; srlg $dst, $dst, " # !sub(64, T.ElementBits), GPR, FPR, T.Element>;
  }

  foreach T = [i32, i64] in {
    defvar letter = !if(!eq(T, i32), "e", "d");
    let Cost = 2 in def LOAD_float_#T : Load<"l" # letter # "y $dst, $m", FPR, T>;
    def STORE_float_#T : Store<"st" # letter # "y $a, $dst", FPR, T>;
  }
  // No instruction takes just two bytes, so a half goes with the two after it.
  let Cost = 2 in def LOAD_float_i16 : Load<"ley $dst, $m", FPR, i16, v2i16, (extract_lane $m, 1)>;
  def STORE_float_i16 : Store<"stey $a, $dst", FPR, i16, v2i16, (shuffle (v2i16 (splat $a)), (v2i16 0), [?, 0])>;

  def LXR_copy : MoveBits<"ldr $dst:lo, $a:lo; ldr $dst:hi, $a:hi", FPRPair, FPRPair, i128>, FreeCopy;
  def LDR_to_pair : MoveBits<"ldr $dst:lo, $a", FPRPair, FPR, i64>, FreeCopy;
  foreach n = [0, 1] in {
    defvar half = !if(n, ":hi", ":lo");
    def LDR_from_pair_#n : MoveFromLane<"ldr $dst, $a" # half, FPR, FPRPair, v2i64, n, n>, FreeCopy;
    let Tied = "a" in
    def LDR_into_pair_#n : MoveToLane<"ldr $dst" # half # ", $b", FPRPair, FPR, v2i64, n, n>, FreeCopy;
  }
  let Cost = 3 in def LOAD_pair : Load<"ldy $dst:hi, $m; ldy $dst:lo, $m+8", FPRPair, i128>;
  def STORE_pair : Store<"stdy $a:hi, $dst; stdy $a:lo, $dst+8", FPRPair, i128>;
}

// ---- Vector registers

let When = SystemZHasVectors in {
  def VLR_copy : MoveBits<"vlr $dst, $a", VR, VR, v2i64>, FreeCopy;
  def VLVGP_halves : MoveHalves<"vlvgp $dst, $b, $a", VR, GPR, i64>;
  def VMRLG_halves : Transfer<"vmrlg $dst, $b, $a", v2i64, (ins v2i64:$a, v2i64:$b), (shuffle $a, $b, [0, 2]),
                              (ins VR:$dst, VR:$a, VR:$b)>;
  foreach size = !range(4) in {
    defvar T = [v16i8, v8i16, v4i32, v2i64][size];
    defvar letter = !substr("bhfg", size, 1);
    defvar lane = !sub(T.Lanes, 1) # "-$n";
    defvar greatest = !if(size, 0x7fff, 0x7f);
    def VREPI_#T : MoveNumber<"vrepi" # letter # " $dst, $i", VR, T, !xor(greatest, -1), greatest>;
    def VLGV_lane_#T : MoveFromLane<"vlgv" # letter # " $dst, $a, " # lane, GPR, VR, T>;
    let Tied = "a" in def VLVG_lane_#T : MoveToLane<"vlvg" # letter # " $dst, $b, " # lane, VR, GPR, T>;
    def VREP_lane_#T : Transfer<"vrep" # letter # " $dst, $a, " # lane, T, (ins T:$a, Imm<i32, 0, !sub(T.Lanes, 1)>:$n),
                                (splat (T.Element (extract_lane $a, $n))), (ins VR:$dst, VR:$a)>;
    if size then {
      def VREP_to_float_#T : MoveFromLane<"vrep" # letter # " $dst:v, $a, " # lane, FPR, VR, T>;
      def VREP_from_float_#T : MoveToAllLanes<"vrep" # letter # " $dst, $a:v, 0", VR, FPR, T>;
    }
    let Cost = 2 in def VLREP_#T : Load<"vlrep" # letter # " $dst, $m", VR, T, T.Element, (splat $m)>;
  }
  let Cost = 2 in def VL : Load<"vl $dst, $m", VR, v2i64>;
  def VST : Store<"vst $a, $dst", VR, v2i64>;
}

def : MachineGuarantee;
