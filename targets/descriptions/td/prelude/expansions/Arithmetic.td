// Absolute values, saturating arithmetic, remainders and the high halves of products.

foreach T = [i8, i16, i32, i64] in {
  defvar width = T.ElementBits;
  defvar top = (T !sub(width, 1));
  defvar greatest = (T !srl(-1, !sub(65, width)));

  def : Expansion<(abs T:$a), (sub (xor $a, (ashr $a, top)), (ashr $a, top))>;
  def : Expansion<(abs T:$a), (umin $a, (sub (T 0), $a))>;
  def : Expansion<(abs T:$a), (smax $a, (sub (T 0), $a))>;

  defvar sum = (add $a, $b);
  defvar difference = (sub $a, $b);
  def : Expansion<(uadd_sat T:$a, T:$b), (or sum, (T (sext (icmp_ult sum, $a))))>;
  def : Expansion<(uadd_sat T:$a, T:$b), (add (umin $a, (xor $b, (T -1))), $b)>;
  def : Expansion<(usub_sat T:$a, T:$b), (and difference, (T (sext (icmp_ugt $a, $b))))>;
  def : Expansion<(usub_sat T:$a, T:$b), (sub (umax $a, $b), $b)>;

  // A result has wrapped if it is not on the side of `a` to which `b` should move it.
  defvar sum_falls = (icmp_slt $b, (T 0));
  defvar difference_falls = (icmp_sgt $b, (T 0));
  def : Expansion<(sadd_sat T:$a, T:$b),
                  (select (xor sum_falls, (icmp_slt sum, $a)), (xor (T (sext sum_falls)), greatest), sum)>;
  def : Expansion<(ssub_sat T:$a, T:$b),
                  (select (xor difference_falls, (icmp_slt difference, $a)),
                          (xor (T (sext difference_falls)), greatest), difference)>;

  def : Expansion<(srem T:$a, T:$b), (sub $a, (mul (sdiv $a, $b), $b))>;
  def : Expansion<(urem T:$a, T:$b), (sub $a, (mul (udiv $a, $b), $b))>;

  // Long multiplication on two digits of half the width.
  defvar digit = (T !div(width, 2));
  defvar digit_mask = (T !srl(-1, !sub(64, !div(width, 2))));
  defvar a0 = (and $a, digit_mask);
  defvar b0 = (and $b, digit_mask);
  defvar a1 = (lshr $a, digit);
  defvar b1 = (lshr $b, digit);
  defvar first_row = (add (mul a1, b0), (lshr (mul a0, b0), digit));
  defvar second_row = (add (mul a0, b1), (and first_row, digit_mask));
  def : Expansion<(umulh T:$a, T:$b), (add (add (mul a1, b1), (lshr first_row, digit)), (lshr second_row, digit))>;

  // Read as unsigned, a negative factor adds the other factor to the high half.
  defvar excess = (add (and (ashr $a, top), $b), (and (ashr $b, top), $a));
  def : Expansion<(smulh T:$a, T:$b), (sub (umulh $a, $b), excess)>;
  def : Expansion<(umulh T:$a, T:$b), (add (smulh $a, $b), excess)>;
}

foreach pair = [[i8, i16], [i16, i32], [i32, i64]] in {
  defvar T = pair[0];
  defvar Wide = pair[1];
  defvar width = (Wide T.ElementBits);
  def : Expansion<(smulh T:$a, T:$b), (T (trunc (lshr (mul (Wide (sext $a)), (Wide (sext $b))), width)))>;
  def : Expansion<(umulh T:$a, T:$b), (T (trunc (lshr (mul (Wide (zext $a)), (Wide (zext $b))), width)))>;
}
