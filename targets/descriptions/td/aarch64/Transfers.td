// Moves, constants, loads and stores. None changes a flag.

// ---- General registers

foreach T = [i32, i64] in {
  def MOV_copy_#T : MoveBits<"mov $dst, $a", GPR, GPR, T>, FreeCopy;
  // Four moves of 16 bits win the tie with a load.
  let Cost = 4 in def LDR_#T : Load<"ldr $dst, $m", GPR, T>;
  def STR_#T : Store<"str $a, $dst", GPR, T>;

  foreach shift = !range(0, T.ElementBits, 16) in {
    defvar text = " $dst, #$i, lsl #" # shift;
    defvar shifted = (shl $i, (T shift));
    def MOVZ_#T#_#shift : MoveNumber<"movz" # text, GPR, T, 0, 0xffff, shifted>;
    def MOVN_#T#_#shift : MoveNumber<"movn" # text, GPR, T, 0, 0xffff, (xor shifted, (T -1))>;
    let Tied = "a" in
    def MOVK_#T#_#shift : Transfer<"movk" # text, T, (ins T:$a, Imm<T, 0, 0xffff>:$i),
                                   (or (and $a, (xor (T !shl(0xffff, shift)), (T -1))), shifted),
                                   (ins GPR:$dst, GPR:$a)>;
  }
}
// These lose every tie, so a constant is never loaded by one.
foreach T = [i8, i16, i32] in let Cost = 5 in {
  defvar size = !substr("bhw", !sub(!logtwo(T.ElementBits), 3), 1);
  foreach Wide = !filter(wide, [i32, i64], !gt(wide.ElementBits, T.ElementBits)) in {
    def LDR_#Wide#_#T : Load<"ldr" # !subst("w", "", size) # " $dst:w, $m", GPR, Wide, T, (zext $m)>;
    def LDRS_#Wide#_#T : Load<"ldrs" # size # " $dst, $m", GPR, Wide, T, (sext $m)>;
  }
  if !ne(T, i32) then def STR_#T : Store<"str" # size # " $a, $dst", GPR, T>;
}
foreach T = [v8i8, v4i16, v2i32] in let Tied = "a" in
def BFI_#T : MoveToLane<"bfi $dst, $b:x, #" # T.ElementBits # "*$n, #" # T.ElementBits, GPR, GPR, T>;

// ---- Floats and vectors

let When = (all_of FeatureNeon) in {
  def MOV_copy_vector : MoveBits<"mov $dst.16b, $a.16b", FPR, FPR, v2i64>, FreeCopy;
  def MOVI_zeros : MoveConstant<"movi $dst.2d, #0", FPR, v2i64, 0>;
  def MOVI_bytes : MoveNumber<"movi $dst.16b, #$i", FPR, v16i8, 0, 255>;
  foreach T = [v8i16, v4i32] in foreach shift = !range(0, T.ElementBits, 8) in {
    defvar text = " $dst." # T.Lanes # !if(!eq(T, v8i16), "h", "s") # ", #$i, lsl #" # shift;
    defvar shifted = (shl $i, (T shift));
    def MOVI_#T#_#shift : MoveNumber<"movi" # text, FPR, T, 0, 255, shifted>;
    def MVNI_#T#_#shift : MoveNumber<"mvni" # text, FPR, T, 0, 255, (xor shifted, (T -1))>;
  }

  foreach size = !range(4) in {
    defvar T = [v16i8, v8i16, v4i32, v2i64][size];
    defvar lane = "." # !substr("bhsd", size, 1);
    defvar all = "." # T.Lanes # !substr("bhsd", size, 1);
    def UMOV_lane_#T : MoveFromLane<"umov $dst, $a" # lane # "[$n]", GPR, FPR, T>;
    def DUP_from_lane_#T : Transfer<"dup $dst" # all # ", $a" # lane # "[$n]", T,
                                    (ins T:$a, Imm<i32, 0, !sub(T.Lanes, 1)>:$n),
                               (splat (T.Element (extract_lane $a, $n))), (ins FPR:$dst, FPR:$a)>;
    def DUP_general_#T : MoveToAllLanes<"dup $dst" # all # ", $a", FPR, GPR, T>;
    let Tied = "a" in {
      def INS_general_#T : MoveToLane<"ins $dst" # lane # "[$n], $b", FPR, GPR, T>;
      def INS_lane_#T : MoveToLane<"ins $dst" # lane # "[$n], $b" # lane # "[0]", FPR, FPR, T>;
    }
  }
}

let When = (all_of FeatureFpArmv8) in foreach T = [i16, i32, i64, i128] in {
  let Cost = 3 in def LDR_vector_#T : Load<"ldr $dst, $m", FPR, T>;
  def STR_vector_#T : Store<"str $a, $dst", FPR, T>;
}

let When = (all_of FeatureFpArmv8) in foreach T = [i32, i64] in {
  def FMOV_to_vector_#T : MoveBits<"fmov $dst, $a", FPR, GPR, T>;
  def FMOV_from_vector_#T : MoveBits<"fmov $dst, $a", GPR, FPR, T>;
}

// Without NEON, only memory can copy an f128.
let When = (all_of FeatureFpArmv8, (not FeatureNeon)) in {
  def FMOV_copy : MoveBits<"fmov $dst, $a", FPR, FPR, i64>, FreeCopy;
  def STR_LDR_copy : MoveBits<"str $a, [sp, #-16]!; ldr $dst, [sp], #16", FPR, FPR, i128>, FreeCopy;
  def FMOV_from_high : MoveFromLane<"fmov $dst, $a.d[1]", GPR, FPR, v2i64, 1, 1>;
  let Tied = "a" in def FMOV_to_high : MoveToLane<"fmov $dst.d[1], $b", FPR, GPR, v2i64, 1, 1>;
}

def : MachineGuarantee;
