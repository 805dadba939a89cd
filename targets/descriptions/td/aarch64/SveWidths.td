// SVE's changes to the width of integer lanes. A short vector lies in the low bits of wider containers, so it is
// extended in place, and a truncation to it is free.

foreach T = [nxv8i16, nxv4i32, nxv2i64] in {
  defvar lane = SveShape<T>.Lane;

  // ---- In place

  foreach width = !filter(narrow, [8, 16, 32], !lt(narrow, T.ElementBits)) in let When = A64Sve in {
    defvar Short = !cast<Type>("nxv" # T.Lanes # "i" # width);
    defvar size = !substr("bhw", !sub(!logtwo(width), 3), 1);
    def SXT#!toupper(size)#_#T : SveUnary<"sxt" # size, Short, (sext $a), T, lane>;
    let Tied = "a" in
    def AND_low_#Short : Instruction<"and $dst" # lane # ", $a" # lane # ", #" # !sub(!shl(1, width), 1), T,
                                     (ins Short:$a), (zext $a)>;
  }

  defvar narrow = !div(T.ElementBits, 2);
  defvar Half = !cast<Vec>("nxv" # T.Lanes # "i" # narrow);
  defvar narrow_lane = SveSuffix<narrow>.Text;
  let When = A64Sve2 in {
    def SMULLB_#T : SveBinary<"smullb", Half, (smul_wide $a, $b), T>;
    def UMULLB_#T : SveBinary<"umullb", Half, (umul_wide $a, $b), T>;
    foreach it = SveRows<(ins trunc_ssat:$sqxtnb, trunc_usat:$uqxtnb, trunc_ssat_u:$sqxtunb)>.All in
      def it.Record#_#T : Instruction<it.Mnemonic # " $dst" # narrow_lane # ", $a" # lane, Half, (ins T:$a),
                                      (it.Op $a)>;
  }

  // ---- Between one register and two

  defvar Whole = ScalableOf<!mul(T.Lanes, 2), Half.Element>.Of;
  defvar Long = ScalableOf<Whole.Lanes, T.Element>.Of;
  let When = A64Sve in {
    def UZP1_#Whole : SveBinary<"uzp1", Half, (concat $a, $b), Whole>;
    foreach half = ["LO", "HI"] in {
      defvar mask = !if(!eq(half, "LO"), !range(T.Lanes), !range(T.Lanes, Whole.Lanes));
      defvar text = "unpk" # !tolower(half) # " $dst" # lane # ", $a" # narrow_lane;
      def SUNPK#half#_#T : Instruction<"s" # text, T, (ins Whole:$a), (sext (shuffle $a, $a, mask))>;
      def UUNPK#half#_#T : Instruction<"u" # text, T, (ins Whole:$a), (zext (shuffle $a, $a, mask))>;
      def : Lowering<(shuffle Whole:$a, Whole:$a, mask), (Half (trunc (ArmMember<"UUNPK" # half, T>.Of $a)))>;
    }
  }
  foreach it = SveRows<(ins sext:$sunpk, zext:$uunpk)>.All in
    def : Lowering<(Long (it.Op Whole:$a)),
                   (concat (T (ArmMember<it.Record # "LO", T>.Of $a)), (T (ArmMember<it.Record # "HI", T>.Of $a)))>;
}
