// Integer comparisons from one another, and what is built on them.

foreach T = [i8, i16, i32, i64] in {
  defvar least = (T !shl(-1, !sub(T.ElementBits, 1)));

  foreach pair = [[icmp_slt, icmp_sgt], [icmp_sle, icmp_sge], [icmp_ult, icmp_ugt], [icmp_ule, icmp_uge]] in {
    defvar less = pair[0];
    defvar greater = pair[1];
    def : Expansion<(less T:$a, T:$b), (greater $b, $a)>;
    def : Expansion<(greater T:$a, T:$b), (less $b, $a)>;
  }
  foreach pair = [[icmp_eq, icmp_ne], [icmp_sle, icmp_sgt], [icmp_ule, icmp_ugt]] in {
    defvar yes = pair[0];
    defvar no = pair[1];
    def : Expansion<(yes T:$a, T:$b), (xor (no $a, $b), (i1 1))>;
    def : Expansion<(no T:$a, T:$b), (xor (yes $a, $b), (i1 1))>;
  }
  def : Expansion<(icmp_slt T:$a, T:$b), (icmp_ult (xor $a, least), (xor $b, least))>;
  def : Expansion<(icmp_ult T:$a, T:$b), (icmp_slt (xor $a, least), (xor $b, least))>;
  def : Expansion<(icmp_ule T:$a, T:$b), (icmp_eq (usub_sat $a, $b), (T 0))>;
  def : Expansion<(icmp_ule T:$a, T:$b), (icmp_eq (umin $a, $b), $a)>;

  // `select` hides the poison of the arm that it does not take, which a mask would spread.
  def : Expansion<(select i1:$c, T:$a, T:$b), (xor (freeze $b), (and (T (sext $c)), (xor (freeze $a), (freeze $b))))>;

  def : Expansion<(smin T:$a, T:$b), (select (icmp_slt $a, $b), $a, $b)>;
  def : Expansion<(smax T:$a, T:$b), (select (icmp_slt $a, $b), $b, $a)>;
  def : Expansion<(umin T:$a, T:$b), (select (icmp_ult $a, $b), $a, $b)>;
  def : Expansion<(umax T:$a, T:$b), (select (icmp_ult $a, $b), $b, $a)>;
  def : Expansion<(umin T:$a, T:$b), (sub $a, (usub_sat $a, $b))>;
  def : Expansion<(umax T:$a, T:$b), (add $b, (usub_sat $a, $b))>;
}
