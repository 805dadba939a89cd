// GFNI's product of each byte with a matrix of bits, which moves bits within bytes in any way.

foreach form = X86Forms in {
  defvar v = X86Shape<form, i8>;
  defvar B = v.Of;

  // Each eight bytes of `$m` are the rows of a matrix, that of the highest bit first.
  defvar rows = !foreach(place, !range(8),
                         (shuffle $m, $m, !foreach(at, !range(B.Lanes), !sub(!or(at, 7), place))));
  defvar parities = !foreach(place, !range(8), (shl (and (ctpop (and $a, rows[place])), 1), place));
  defvar vectors = !cond(!not(form.IsVex): v.Needs, !eq(form, X86Zmm): (all_of FeatureAvx512f),
                         true: (all_of FeatureAvx));
  defm "" : X86Simd<v, "GF2P8AFFINEQB", (ins B:$a, B:$m, Imm<B, 0, 255>:$flips),
                    !foldl((B $flips), parities, sum, parity, (xor sum, parity)),
                    when = !con((all_of FeatureGfni), vectors)>;

  defvar transform = X86Find<v, "GF2P8AFFINEQB">.Inst;
  defvar identity = X86Repeat<B, X86FallingPowers>.Value;
  defvar Count = Imm<B, 1, 7>;
  def : Lowering<(bitreverse B:$a), (transform $a, X86Repeat<B, X86Powers>.Value, 0)>;
  def : Lowering<(shl B:$a, Count:$n), (transform $a, (lshr identity, $n), 0)>;
  def : Lowering<(lshr B:$a, Count:$n), (transform $a, (shl identity, $n), 0)>;
  def : Lowering<(ashr B:$a, Count:$n), (transform $a, (lshr 128, (usub_sat X86Repeat<B, !range(8)>.Value, $n)), 0)>;
  def : Lowering<(rotl B:$a, Count:$n), (transform $a, (rotr identity, $n), 0)>;
  def : Lowering<(rotr B:$a, Count:$n), (transform $a, (rotl identity, $n), 0)>;
}
