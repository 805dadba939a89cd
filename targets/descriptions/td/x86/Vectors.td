// Integer vectors: logic, sums, products, minimums and saturation.

foreach form = X86Forms in {
  defvar v = X86Shape<form, i32>;
  defvar T = v.Of;
  // On 512 bits, logic has a size of lane, for the sake of masks.
  defvar size = !if(!eq(form, X86Zmm), "D", "");
  defm "" : X86Binary<v, "PAND" # size, (and $a, $b)>;
  defm "" : X86Binary<v, "PANDN" # size, (and (xor $a, -1), $b)>;
  defm "" : X86Binary<v, "POR" # size, (or $a, $b)>;
  defm "" : X86Binary<v, "PXOR" # size, (xor $a, $b)>;

  // The three operands' bits, `a` highest, number the bit of the table that is the result.
  if form.IsVex then {
    defvar entries = !foreach(at, !range(8), (ashr (shl $table, !sub(31, at)), 31));
    defvar by_c = !foreach(at, [0, 2, 4, 6], (xor entries[at], (and $c, (xor entries[at], entries[!add(at, 1)]))));
    defvar by_b = !foreach(at, [0, 2], (xor by_c[at], (and $b, (xor by_c[at], by_c[!add(at, 1)]))));
    let When = v.Evex, Tied = "a", Asm = "vpternlogd $dst, $b, $c, $table" in
    defm "" : X86Simd<v, "PTERNLOGD", (ins T:$a, T:$b, T:$c, Imm<T, 0, 255>:$table),
                      (xor by_b[0], (and $a, (xor by_b[0], by_b[1])))>;
  }
}

// `(Inst a, b)` is `b` without the bits of `a`.
class X86AndNot<X86Shape v> : X86Find<v, !if(!eq(v.Bits, 512), "PANDND", "PANDN")>;

// The table of `vpternlog` that takes the second operand where the first has ones, and else the third.
defvar X86TableOfSelect = 0xca;

foreach form = X86Forms in foreach v = [X86Shape<form, i32>] in {
  defvar T = v.Of;
  def : Lowering<(andnot T:$a, T:$b), (X86AndNot<v>.Inst $b, $a)>;
  if form.IsVex then
  def : Lowering<(bitselect T:$m, T:$a, T:$b), (X86Find<v, "PTERNLOGD">.Inst $m, $a, $b, X86TableOfSelect)>;
}

foreach form = X86Forms in foreach lane = [i8, i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  defm "" : X86Binary<v, "PADD" # v.Size, (add $a, $b)>;
  defm "" : X86Binary<v, "PSUB" # v.Size, (sub $a, $b)>;

  if !le(v.LaneBits, 16) then {
    defm "" : X86Binary<v, "PADDS" # v.Size, (sadd_sat $a, $b)>;
    defm "" : X86Binary<v, "PADDUS" # v.Size, (uadd_sat $a, $b)>;
    defm "" : X86Binary<v, "PSUBS" # v.Size, (ssub_sat $a, $b)>;
    defm "" : X86Binary<v, "PSUBUS" # v.Size, (usub_sat $a, $b)>;
    defm "" : X86Binary<v, "PAVG" # v.Size, (uavg_ceil $a, $b)>;
  }

  if !ne(lane, i64) then {
    defvar signed_since = !if(!eq(lane, i16), FeatureSse2, FeatureSse4_1);
    defvar unsigned_since = !if(!eq(lane, i8), FeatureSse2, FeatureSse4_1);
    defm "" : X86Binary<v, "PMINS" # v.Size, (smin $a, $b), signed_since>;
    defm "" : X86Binary<v, "PMAXS" # v.Size, (smax $a, $b), signed_since>;
    defm "" : X86Binary<v, "PMINU" # v.Size, (umin $a, $b), unsigned_since>;
    defm "" : X86Binary<v, "PMAXU" # v.Size, (umax $a, $b), unsigned_since>;
    defm "" : X86Unary<v, "PABS" # v.Size, (abs $a), FeatureSsse3>;
  } else if form.IsVex then {
    let When = v.Evex in {
      defm "" : X86Binary<v, "PMINSQ", (smin $a, $b)>;
      defm "" : X86Binary<v, "PMAXSQ", (smax $a, $b)>;
      defm "" : X86Binary<v, "PMINUQ", (umin $a, $b)>;
      defm "" : X86Binary<v, "PMAXUQ", (umax $a, $b)>;
      defm "" : X86Unary<v, "PABSQ", (abs $a)>;
    }
    let When = !con(v.Evex, (all_of FeatureAvx512dq)), Cost = 3 in defm "" : X86Binary<v, "PMULLQ", (mul $a, $b)>;
  }
}

// The lower and upper half of each lane of a value, extended in place.
class X86Halves<Type type, dag value> {
  defvar half = !div(type.ElementBits, 2);
  dag Low = (and value, (type !sub(!shl(1, half), 1)));
  dag High = (lshr value, (type half));
  dag SignedLow = (ashr (shl value, (type half)), (type half));
  dag SignedHigh = (ashr value, (type half));
}

foreach form = X86Forms in {
  defvar words = X86Shape<form, i16>;
  defvar doubles = X86Shape<form, i32>;
  defvar quads = X86Shape<form, i64>;
  defvar W = words.Of;
  defvar D = doubles.Of;
  defvar Q = quads.Of;

  defm "" : X86Binary<words, "PMULLW", (mul $a, $b)>;
  defm "" : X86Binary<words, "PMULHW", (smulh $a, $b)>;
  defm "" : X86Binary<words, "PMULHUW", (umulh $a, $b)>;
  defm "" : X86Binary<doubles, "PMULLD", (mul $a, $b), FeatureSse4_1>;
  defm "" : X86Binary<quads, "PMULUDQ", (mul X86Halves<Q, (Q $a)>.Low, X86Halves<Q, (Q $b)>.Low)>;
  defm "" : X86Binary<quads, "PMULDQ", (mul X86Halves<Q, (Q $a)>.SignedLow, X86Halves<Q, (Q $b)>.SignedLow),
                      FeatureSse4_1>;

  // It does not saturate, so -1 times -1 gives -1, which no other product does.
  defm "" : X86Binary<words, "PMULHRSW", (trunc (ashr (add (smul_wide $a, $b), 0x4000), 15)), FeatureSsse3>;
  defvar fraction = (W (X86Find<words, "PMULHRSW">.Inst $a, $b));
  def : Lowering<(smul_fraction W:$a, W:$b), (xor fraction, (W (sext (icmp_eq fraction, 0x8000))))>;

  // Sums of two products of half-lanes.
  defvar a_bytes = X86Halves<W, (W $a)>;
  defvar b_bytes = X86Halves<W, (W $b)>;
  defm "" : X86Binary<words, "PMADDUBSW",
                      (sadd_sat (mul a_bytes.Low, b_bytes.SignedLow), (mul a_bytes.High, b_bytes.SignedHigh)),
                      FeatureSsse3>;
  defvar a_words = X86Halves<D, (D $a)>;
  defvar b_words = X86Halves<D, (D $b)>;
  defm "" : X86Simd<words, "PMADDWD", (ins D:$a, D:$b),
                    (add (mul a_words.SignedLow, b_words.SignedLow), (mul a_words.SignedHigh, b_words.SignedHigh)),
                    result = D>;

  // The sum of the distances between eight pairs of bytes.
  defvar B = X86Shape<form, i8>.Of;
  defvar distances = (Q (bitcast (sub (umax $a, $b), (umin $a, $b))));
  defm "" : X86Simd<words, "PSADBW", (ins B:$a, B:$b),
                    !foldl((and distances, 255), !range(8, 64, 8), sum, at, (add sum, (and (lshr distances, at), 255))),
                    result = Q>;
}

// Products that no one instruction gives: those of the even lanes, and of the odd, in lanes of twice the width.
foreach form = X86Forms in {
  defvar quads = X86Shape<form, i64>;
  defvar B = X86Shape<form, i8>.Of;
  defvar W = X86Shape<form, i16>.Of;
  defvar D = X86Shape<form, i32>.Of;
  defvar Q = quads.Of;
  defvar PMULUDQ = X86Find<quads, "PMULUDQ">.Inst;

  if form.IsVex then {
    defvar a = (W (bitcast (freeze $a)));
    defvar b = (W (bitcast (freeze $b)));
    def : Lowering<(mul B:$a, B:$b), (or (and (mul a, b), 0x00ff), (mul (lshr a, 8), (and b, 0xff00)))>;
  }

  defvar a_high = (lshr (Q (bitcast (freeze $a))), 32);
  defvar b_high = (lshr (Q (bitcast (freeze $b))), 32);
  def : Lowering<(mul Q:$a, Q:$b),
                 (add (PMULUDQ $a, $b), (shl (add (PMULUDQ (lshr $a, 32), $b), (PMULUDQ $a, (lshr $b, 32))), 32))>;

  foreach op = [umulh, smulh] in {
    defvar multiply = X86Find<quads, !if(!eq(op, umulh), "PMULUDQ", "PMULDQ")>.Inst;
    defvar highs = !foreach(at, !range(D.Lanes), !if(!and(at, 1), !add(at, D.Lanes), !add(at, 1)));
    def : Lowering<(op D:$a, D:$b), (shuffle (D (multiply $a, $b)), (D (multiply a_high, b_high)), highs)>;
  }
  if !eq(form, X86Sse) then
  def : Lowering<(mul D:$a, D:$b), (shuffle (D (PMULUDQ $a, $b)), (D (PMULUDQ a_high, b_high)), [0, 4, 2, 6])>;
}
