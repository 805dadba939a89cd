// Vector instructions that fill lanes or move them.

// The semantics of a slide counts in lanes of 64 bits, which can number every lane.
multiclass RiscvSlides<Type T, string form, dag operand, dag count> {
  defvar V = RiscvLane<T>.Vector;
  defvar text = "." # form # " $dst, $a, $n";
  defvar widened = !if(!eq(T, i64), (V $a), (nxv1i64 (zext $a)));
  defvar moved = !foreach(lanes,
                          [(swizzle widened, (add count, lane_numbers)), (swizzle widened, (sub lane_numbers, count))],
                          !if(!eq(T, i64), lanes, (V (trunc lanes))));
  def VSLIDEDOWN_#NAME#_#T
      : RiscvVector<"vslidedown" # text, V, !con((ins V:$a), operand),
                    (select (icmp_ule count, (sub (nxv1i64 last_lane), lane_numbers)), moved[0], RiscvLane<T>.Poison),
                    T>,
        SlideDown;
  let Tied = "old" in
  def VSLIDEUP_#NAME#_#T : RiscvVector<"vslideup" # text, V, !con((ins V:$old, V:$a), operand),
                                       (select (icmp_ugt count, lane_numbers), $old, moved[1]), T>, SlideUp,
                                       EarlyClobber;
}

foreach T = RiscvLanes in {
  defvar it = RiscvLane<T>;
  defvar V = it.Vector;

  let When = it.FitsWord in def VMV_V_X_#T : RiscvVector<"vmv.v.x $dst, $a", V, (ins T:$a), (splat $a), T>;

  // ---- Lanes by their indices. One past the last lane may give anything.

  let When = it.Exists in
  def VRGATHER_VV_#T : RiscvVV<"vrgather", T, (select (icmp_ule $b, last_lane), (swizzle $a, $b), it.Poison)>,
                       EarlyClobber;
  defvar gather = RiscvFind<"VRGATHER_VV", T>.Inst;
  def : RiscvVectorRule<(swizzle V:$a, V:$m), (select (icmp_ugt $m, last_lane), (V 0), (gather $a, $m))>;
  def : RiscvVectorRule<(shuffle V:$a, V:$a, V:$m), (gather $a, (and $m, last_lane))>;
  def : RiscvVectorRule<(shuffle V:$a, V:$b, V:$m),
                        (select (icmp_ule $m, last_lane), (V (gather $a, (and $m, last_lane))),
                                (gather $b, (and $m, last_lane)))>;

  let When = it.Exists in defm VI : RiscvSlides<T, "vi", (ins Imm<nxv1i64, 0, 31>:$n), (nxv1i64 $n)>;
  let When = (all_of it.Exists, Rv32.Base) in
  defm VX_RV32 : RiscvSlides<T, "vx", (ins i32:$n), (nxv1i64 (splat (i64 (zext $n))))>;
  let When = (all_of it.Exists, Rv64.Base) in defm VX_RV64 : RiscvSlides<T, "vx", (ins i64:$n), (nxv1i64 (splat $n))>;

  // ---- The halves of a scalable vector in a group are whole registers

  foreach size = [1, 2, 4] in let When = it.Exists in {
    defvar lanes = !div(!mul(size, 64), T.ElementBits);
    defvar Half = ScalableOf<lanes, T>.Of;
    defvar Whole = ScalableOf<!mul(lanes, 2), T>.Of;
    defvar move = "vmv" # size # "r.v ";
    def VMVR_low_#Whole : Instruction<move # "$dst, $a:lo", Half, (ins Whole:$a), (shuffle $a, $a, !range(lanes))>,
                          OnVectors<nxv8i8, false, false>;
    def VMVR_high_#Whole
        : Instruction<move # "$dst, $a:hi", Half, (ins Whole:$a), (shuffle $a, $a, !range(lanes, Whole.Lanes))>,
          OnVectors<nxv8i8, false, false>;
    let Cost = 2 in
    def VMVR_join_#Whole
        : Instruction<move # "$dst:lo, $a; " # move # "$dst:hi, $b", Whole, (ins Half:$a, Half:$b), (concat $a, $b)>,
          OnVectors<nxv8i8, false, false>, EarlyClobber;
  }
}

// On RV32, a lane of 64 bits is made of two words.
let When = (all_of FeatureZve64x, (not Feature64bit)) in
def : RiscvVectorRule<(nxv1i64 (splat i64:$a)),
                      (or (nxv1i64 (zext (nxv1i32 (splat (i32 (trunc $a)))))),
                          (shl (nxv1i64 (zext (nxv1i32 (splat (i32 (trunc (lshr $a, 32))))))), 32))>;

// The halves of a scalable mask are not at a fixed place in its register, so they go by way of bytes.
foreach lanes = [8, 16, 32] in let When = (all_of FeatureZve32x) in {
  defvar Half = ScalableOf<lanes, i1>.Of;
  defvar Whole = ScalableOf<!mul(lanes, 2), i1>.Of;
  defvar Bytes = ScalableOf<lanes, i8>.Of;
  defvar bytes = (ScalableOf<Whole.Lanes, i8>.Of (zext $a));
  foreach mask = [!range(lanes), !range(lanes, Whole.Lanes)] in
    def : Lowering<(shuffle Whole:$a, Whole:$a, mask), (icmp_ne (shuffle bytes, bytes, mask), 0)>;
  def : Lowering<(concat Half:$a, Half:$b), (icmp_ne (concat (Bytes (zext $a)), (Bytes (zext $b))), 0)>;
}
