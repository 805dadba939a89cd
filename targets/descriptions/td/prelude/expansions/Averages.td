// Averages, distances and overflow, with no wider lanes.

foreach T = [i8, i16, i32, i64] in {
  defvar least = (T !shl(-1, !sub(T.ElementBits, 1)));
  defvar differing = (xor $a, $b);

  // A sum is twice the bits that both have, plus those that only one has.
  def : Expansion<(savg_floor T:$a, T:$b), (add (and $a, $b), (ashr differing, 1))>;
  def : Expansion<(uavg_floor T:$a, T:$b), (add (and $a, $b), (lshr differing, 1))>;
  def : Expansion<(savg_ceil T:$a, T:$b), (sub (or $a, $b), (ashr differing, 1))>;
  def : Expansion<(uavg_ceil T:$a, T:$b), (sub (or $a, $b), (lshr differing, 1))>;

  // Some machines have only the unsigned average of bytes that rounds up, and no shift of bytes.
  if !eq(T, i8) then {
    def : Expansion<(savg_ceil T:$a, T:$b), (xor (uavg_ceil (xor $a, least), (xor $b, least)), least)>;
    def : Expansion<(uavg_floor T:$a, T:$b), (sub (uavg_ceil $a, $b), (and differing, 1))>;
    def : Expansion<(savg_floor T:$a, T:$b), (xor (uavg_floor (xor $a, least), (xor $b, least)), least)>;
  }

  def : Expansion<(uabd T:$a, T:$b), (or (usub_sat $a, $b), (usub_sat $b, $a))>;
  foreach pair = [[sabd, icmp_slt], [uabd, icmp_ult]] in {
    defvar is_less = (T (sext (pair[1] $a, $b)));
    def : Expansion<(pair[0] T:$a, T:$b), (sub (xor (sub $a, $b), is_less), is_less)>;
  }

  defvar sum = (add $a, $b);
  def : Expansion<(sadd_overflow T:$a, T:$b), (icmp_slt (and (xor sum, $a), (xor sum, $b)), 0)>;
  def : Expansion<(ssub_overflow T:$a, T:$b), (icmp_slt (and (xor (sub $a, $b), $a), differing), 0)>;
}
