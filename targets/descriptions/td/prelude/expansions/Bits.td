// Rotates, funnel shifts, bit counts, and byte and bit reversal.

foreach T = [i8, i16, i32, i64] in {
  defvar width = T.ElementBits;
  defvar spare = !sub(64, width);
  defvar levels = !logtwo(width);
  // At each level, a mask of the lower of each two neighbouring groups of 2^level bits.
  defvar lower = !foreach(mask, [0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                 0x00ff00ff00ff00ff, 0x0000ffff0000ffff], (T !srl(mask, spare)));

  defvar forward = (and $n, (T !sub(width, 1)));
  defvar backward = (and (sub (T 0), $n), (T !sub(width, 1)));
  def : Expansion<(rotl T:$a, T:$n), (or (shl $a, forward), (lshr $a, backward))>;
  def : Expansion<(rotr T:$a, T:$n), (or (lshr $a, forward), (shl $a, backward))>;
  def : Expansion<(rotl T:$a, T:$n), (rotr $a, (sub (T 0), $n))>;
  def : Expansion<(rotr T:$a, T:$n), (rotl $a, (sub (T 0), $n))>;

  // Two shifts move the other operand, since one by the whole width would be poison.
  defvar short_of_width = (xor forward, (T !sub(width, 1)));
  def : Expansion<(fshl T:$a, T:$b, T:$n), (or (shl $a, forward), (lshr (lshr $b, 1), short_of_width))>;
  def : Expansion<(fshr T:$a, T:$b, T:$n), (or (lshr $b, forward), (shl (add $a, $a), short_of_width))>;

  defvar in_pairs = (sub $a, (and (lshr $a, (T 1)), lower[0]));
  defvar in_nibbles = (add (and in_pairs, lower[1]), (and (lshr in_pairs, (T 2)), lower[1]));
  defvar in_bytes = (and (add in_nibbles, (lshr in_nibbles, (T 4))), lower[2]);
  if !eq(width, 8) then {
    def : Expansion<(ctpop T:$a), in_bytes>;
    def : Expansion<(bswap T:$a), (T $a)>;
  } else {
    defvar top_byte = (T !sub(width, 8));
    defvar running_sums = !foldl(in_bytes, !range(3, levels), sums, level, (add sums, (shl sums, (T !shl(1, level)))));
    def : Expansion<(ctpop T:$a), (lshr running_sums, top_byte)>;
    def : Expansion<(ctpop T:$a), (lshr (mul in_bytes, (T !srl(0x0101010101010101, spare))), top_byte)>;

    def : Expansion<(bswap T:$a),
                    !foldl((rotl $a, (T !div(width, 2))), !range(3, !sub(levels, 1)), x, level,
                           (or (shl (and x, lower[level]), (T !shl(1, level))),
                               (and (lshr x, (T !shl(1, level))), lower[level])))>;
  }
  def : Expansion<(bitreverse T:$a),
                  !foldl((bswap $a), !range(3), x, level,
                         (or (shl (and x, lower[level]), (T !shl(1, level))),
                             (and (lshr x, (T !shl(1, level))), lower[level])))>;

  defvar smeared = !foldl((or $a, (lshr $a, (T 1))), !range(1, levels), x, level, (or x, (lshr x, (T !shl(1, level)))));
  def : Expansion<(ctlz T:$a), (ctpop (xor smeared, (T -1)))>;

  defvar trailing_zeros = (and (xor $a, (T -1)), (add $a, (T -1)));
  def : Expansion<(cttz T:$a), (sub (T width), (ctlz trailing_zeros))>;
  def : Expansion<(cttz T:$a), (ctpop trailing_zeros)>;
  def : Expansion<(cttz T:$a), (ctlz (bitreverse $a))>;
}
