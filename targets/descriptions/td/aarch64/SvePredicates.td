// SVE's comparisons of integers, its choices by a predicate, and its instructions on predicates alone.

foreach T = SveInts in let When = A64Sve in {
  defvar M = SveShape<T>.Mask;
  defvar lane = SveShape<T>.Lane;
  defvar governed = SveGoverned<T.Lanes>.Operand;

  let Clobbers = ArmFlags in {
    foreach it = SveRows<(ins icmp_eq:$cmpeq, icmp_ne:$cmpne, icmp_sgt:$cmpgt, icmp_sge:$cmpge, icmp_ugt:$cmphi,
                              icmp_uge:$cmphs)>.All in
      def it.Record#_#T : SveCompare<it.Mnemonic, T, it.Op>;
    foreach it = SveRows<(ins icmp_eq:$cmpeq, icmp_ne:$cmpne, icmp_sgt:$cmpgt, icmp_sge:$cmpge, icmp_slt:$cmplt,
                              icmp_sle:$cmple)>.All in
      def it.Record#_imm_#T : SveCompare<it.Mnemonic, T, it.Op, (ins Imm<T, -16, 15>:$b), "#$b">;
  }
  def : Lowering<(M (trunc T:$a)), (icmp_slt (shl $a, !sub(T.ElementBits, 1)), 0)>;

  def SEL_#T : Instruction<"sel $dst" # lane # ", $c, $a" # lane # ", $b" # lane, T, (ins M:$c, T:$a, T:$b),
                           (select $c, $a, $b)>;
  def CPY_one_#T : Instruction<"cpy $dst" # lane # ", $c/z, #1", T, (ins M:$c), (zext $c)>;
  def CPY_ones_#T : Instruction<"cpy $dst" # lane # ", $c/z, #-1", T, (ins M:$c), (sext $c)>;

  // ---- Predicates alone. An operand may itself govern, which saves a `ptrue`.

  defvar two = (ins M:$a, M:$b);
  def AND_#M : Instruction<"and $dst.b, $a/z, $a.b, $b.b", M, two, (and $a, $b)>;
  def BIC_#M : Instruction<"bic $dst.b, $a/z, $a.b, $b.b", M, two, (andnot $a, $b)>;
  def SEL_or_#M : Instruction<"sel $dst.b, $a, $a.b, $b.b", M, two, (or $a, $b)>;
  def EOR_#M : Instruction<"eor $dst.b, $g/z, $a.b, $b.b", M, !con(two, governed), (xor $a, $b)>;
  def EOR_not_#M : Instruction<"eor $dst.b, $g/z, $a.b, $g.b", M, !con((ins M:$a), governed), (xor $a, 1)>;
  def SEL_#M : Instruction<"sel $dst.b, $c, $a.b, $b.b", M, !con((ins M:$c), two), (select $c, $a, $b)>;
  def : Lowering<(xor M:$a, (M 1)), (ArmMember<"EOR_not", M>.Of $a)>;
  foreach op = [add, sub, icmp_ne] in def : Lowering<(op M:$a, M:$b), (ArmMember<"EOR", M>.Of $a, $b)>;
  def : Lowering<(mul M:$a, M:$b), (ArmMember<"AND", M>.Of $a, $b)>;
  def : Lowering<(M (splat i1:$a)), (icmp_ne (T (splat (T.Element (zext $a)))), 0)>;

  def CNTP_#M : Instruction<"cntp $dst:x, $g, $a" # lane, i32, !con((ins M:$a), governed),
                            (reduce_add (ScalableOf<T.Lanes, i32>.Of (zext $a)))>;
  defvar count = ArmMember<"CNTP", M>.Of;
  def : Lowering<(reduce_or M:$a), (icmp_ne (count $a), 0)>;
  def : Lowering<(reduce_and M:$a), (icmp_eq (count (xor $a, 1)), 0)>;
  def : Lowering<(reduce_xor M:$a), (i1 (trunc (count $a)))>;
  def : Lowering<(any_true T:$a), (i32 (zext (icmp_ne (count (icmp_ne $a, 0)), 0)))>;
  def : Lowering<(all_true T:$a), (i32 (zext (icmp_eq (count (icmp_eq $a, 0)), 0)))>;

  // ---- Halves

  if !gt(T.Lanes, 2) then {
    defvar half = !div(T.Lanes, 2);
    defvar Half = ScalableOf<half, i1>.Of;
    def PUNPKLO_#M : Instruction<"punpklo $dst.h, $a.b", Half, (ins M:$a), (shuffle $a, $a, !range(half))>;
    def PUNPKHI_#M : Instruction<"punpkhi $dst.h, $a.b", Half, (ins M:$a), (shuffle $a, $a, !range(half, T.Lanes))>;
    def UZP1_#M : SveBinary<"uzp1", Half, (concat $a, $b), M, lane>;
  }
}
