// Counts and reversals of bits in vectors, and reductions.

// Bytes, from a table of sixteen that `pshufb` reads.
class X86Lookup<X86Form form, list<int> table, dag indices> {
  defvar v = X86Shape<form, i8>;
  dag Value = (v.Of (X86Find<v, "PSHUFB">.Inst X86Repeat<v.Of, table>.Value, indices));
}

// The nibbles of each byte of `$a`.
class X86Nibbles<X86Form form> {
  defvar B = X86Shape<form, i8>.Of;
  dag Bytes = (B (bitcast (freeze $a)));
  dag Low = (and Bytes, 15);
  dag High = (lshr Bytes, 4);
}

// For each value of a nibble.
defvar X86Ones = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
defvar X86Reversed = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
// For each but zero.
defvar X86LeadingZeros = [3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
defvar X86TrailingZeros = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0];

// The zeros at one end of each byte, or `none` if it has no other bit.
class X86ZerosOfBytes<X86Form form, Operation op, int none> {
  defvar nibbles = X86Nibbles<form>;
  defvar counts = !if(!eq(op, ctlz), X86LeadingZeros, X86TrailingZeros);
  defvar near = !listconcat([none], counts);
  defvar far = !listconcat([none], !foreach(count, counts, !add(count, 4)));
  // `pshufb` gives zero for a negative byte, which is then its count of leading zeros.
  dag Value = !if(!eq(op, ctlz),
                  (umin X86Lookup<form, near, nibbles.High>.Value, X86Lookup<form, far, nibbles.Bytes>.Value),
                  (umin X86Lookup<form, near, nibbles.Low>.Value, X86Lookup<form, far, nibbles.High>.Value));
}

// The least count among the parts of each lane, once those that are further from the counted end have been raised.
class X86JoinZeros<Type type, Operation op, int part, dag counts> {
  defvar B = !cast<Type>("v" # !div(!mul(type.Lanes, type.ElementBits), 8) # "i8");
  defvar size = !div(type.ElementBits, 8);
  defvar offsets = !foreach(at, !range(0, type.ElementBits, 8),
                            !cond(!and(at, !sub(part, 1)): 0, !eq(op, cttz): at,
                                  true: !sub(!sub(type.ElementBits, part), at)));
  dag Value = !foldl((add counts, X86Repeat<B, offsets>.Value),
                     !range(!logtwo(part), !logtwo(type.ElementBits)), x, level,
                     (umin x, (B (bitcast (lshr (type (bitcast x)), !shl(1, level))))));
}

// Before SSSE3, bytes shift as words, since the masks that follow drop what crosses over.
let When = (not FeatureSsse3) in {
  defvar a = (v8i16 (bitcast (freeze $a)));
  defvar in_pairs = (sub a, (and (lshr a, 1), 0x5555));
  defvar in_nibbles = (add (and in_pairs, 0x3333), (and (lshr in_pairs, 2), 0x3333));
  def : Lowering<(ctpop v16i8:$a), (and (add in_nibbles, (lshr in_nibbles, 4)), 0x0f0f)>;
  defvar in_bytes = (ctpop (v16i8 (bitcast (freeze $a))));
  def : Lowering<(ctpop v8i16:$a), (lshr (mul (v8i16 (bitcast in_bytes)), 0x0101), 8)>;
  def : Lowering<(ctpop v2i64:$a), (PSADBW in_bytes, 0)>;

  // The zeros of the first nibble that has a bit are counted by comparisons.
  defvar upper = (lshr (freeze $a), 4);
  defvar is_small = (v16i8 (sext (icmp_eq upper, 0)));
  defvar nibble = (or upper, (and (freeze $a), is_small));
  def : Lowering<(ctlz v16i8:$a), (sub (sub (add (usub_sat 2, nibble), (and is_small, 4)), (PCMPGTB 4, nibble)),
                                       (PCMPGTB 8, nibble))>;

  // The exponents of the even and the odd words, each as a float.
  defvar packed = !foreach(x, [(PUNPCKLWD $a, 0), (PUNPCKHWD $a, 0)], (lshr (v4i32 (CVTDQ2PS x)), 23));
  def : Lowering<(ctlz v8i16:$a), (smin (sub 142, (PACKSSDW packed[0], packed[1])), 16)>;
  defvar lowest = X86Halves<v4i32, (v4i32 (PAND $a, (PSUBW 0, $a)))>;
  defvar powers = (POR (lshr (v4i32 (CVTDQ2PS lowest.Low)), 23), (lshr (v4i32 (CVTDQ2PS lowest.High)), 7));
  def : Lowering<(cttz v8i16:$a), (PMINUB (PSUBW powers, 127), X86Repeat<v16i8, [16, 0]>.Value)>;

  def : Lowering<(bitreverse v16i8:$a),
                 !foldl(a, [[4, 0x0f0f], [2, 0x3333], [1, 0x5555]], x, step,
                        (or (shl (and x, step[1]), step[0]), (and (lshr x, step[0]), step[1])))>;

  foreach T = [v4i32, v2i64] in {
    defvar words = (v8i16 (bitcast $a));
    defvar swapped = (bswap words);
    defvar order = !if(!eq(T, v4i32), 0xb1, 0x1b);
    def : Lowering<(bswap T:$a), (PSHUFHW (PSHUFLW swapped, order), order)>;
  }
}

foreach form = X86Forms in {
  defvar bytes = X86Shape<form, i8>;
  defvar B = bytes.Of;
  defvar W = X86Shape<form, i16>.Of;
  defvar D = X86Shape<form, i32>.Of;
  defvar Q = X86Shape<form, i64>.Of;
  defvar nibbles = X86Nibbles<form>;

  def : Lowering<(ctpop B:$a),
                 (add X86Lookup<form, X86Ones, nibbles.Low>.Value, X86Lookup<form, X86Ones, nibbles.High>.Value)>;
  def : Lowering<(ctpop W:$a), (X86Find<bytes, "PMADDUBSW">.Inst (ctpop nibbles.Bytes), (B 1))>;
  def : Lowering<(ctpop D:$a), (X86Find<bytes, "PMADDWD">.Inst (ctpop (W (bitcast $a))), (W 1))>;
  // The distance from 4 - y up to 4 + x is x + y.
  defvar above = X86Lookup<form, !foreach(ones, X86Ones, !add(4, ones)), nibbles.Low>.Value;
  defvar beneath = X86Lookup<form, !foreach(ones, X86Ones, !sub(4, ones)), nibbles.High>.Value;
  def : Lowering<(ctpop Q:$a), (X86Find<bytes, "PSADBW">.Inst above, beneath)>;

  foreach lane = [i8, i16, i32, i64] in {
    defvar T = X86Shape<form, lane>.Of;
    defvar below = (T (X86AndNot<bytes>.Inst $a, (add $a, -1)));
    def : Lowering<(cttz T:$a), (ctpop below)>;
    if form.IsVex then def : Lowering<(cttz T:$a), (sub lane.ElementBits, (ctlz below))>;
  }

  foreach op = [ctlz, cttz] in {
    def : Lowering<(op B:$a), X86ZerosOfBytes<form, op, 8>.Value>;
    def : Lowering<(op W:$a), X86JoinZeros<W, op, 8, X86ZerosOfBytes<form, op, 16>.Value>.Value>;
  }

  // The exponent of a float counts bits. With the one that is 8 below the highest clear, rounding cannot raise it.
  defvar a = (D (bitcast (freeze $a)));
  defvar convert = X86Find<bytes, "CVTDQ2PS">.Inst;
  defvar highest = (lshr (D (convert (X86AndNot<bytes>.Inst (lshr a, 8), a))), 23);
  defvar lowest = (lshr (D (convert (and a, (sub 0, a)))), 23);
  // A negative number has its sign bit above the exponent.
  defvar leading = (B (bitcast (usub_sat X86Repeat<W, [158, 0]>.Value, (W (bitcast highest)))));
  defvar trailing = (B (bitcast lowest));
  def : Lowering<(ctlz D:$a), (umin leading, X86Repeat<B, [32, 0, 0, 0]>.Value)>;
  def : Lowering<(cttz D:$a), (umin (sub trailing, 127), X86Repeat<B, [32, 0, 0, 0]>.Value)>;
  defvar at_most_64 = X86Repeat<B, [64, 0, 0, 0]>.Value;
  def : Lowering<(ctlz Q:$a), (umin X86JoinZeros<Q, ctlz, 32, leading>.Value, at_most_64)>;
  defvar halves = (umin (sub trailing, X86Repeat<B, [127, 0, 0, 0, 95, 0, 0, 0]>.Value), at_most_64);
  def : Lowering<(cttz Q:$a), (umin halves, (B (bitcast (lshr (Q (bitcast halves)), 32))))>;

  def : Lowering<(bitreverse B:$a),
                 (or X86Lookup<form, !foreach(nibble, X86Reversed, !shl(nibble, 4)), nibbles.Low>.Value,
                     X86Lookup<form, X86Reversed, nibbles.High>.Value)>;

  if form.IsVex then foreach T = [W, D, Q] in {
    defvar source = (B (bitcast $a));
    defvar mask = !foreach(at, !range(B.Lanes), !xor(at, !sub(!div(T.ElementBits, 8), 1)));
    def : Lowering<(bswap T:$a), (shuffle source, source, mask)>;
    def : Lowering<(bitreverse T:$a), (bitreverse (B (bitcast (bswap $a))))>;
  }
}

foreach form = X86EvexForms in foreach lane = [i8, i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  let When = !con(v.Evex, (all_of !if(!le(v.LaneBits, 16), FeatureAvx512bitalg, FeatureAvx512vpopcntdq))) in
  defm "" : X86Unary<v, "POPCNT" # v.Size, (ctpop $a)>;
  if !ge(v.LaneBits, 32) then
  let When = !con(v.Evex, (all_of FeatureAvx512cd)) in defm "" : X86Unary<v, "PLZCNT" # v.Size, (ctlz $a)>;
}

foreach form = [X86Sse, X86Xmm] in {
  defvar words = X86Shape<form, i16>;
  defvar folded = (add $a, (shuffle $a, $a, [8, 9, 10, 11, 12, 13, 14, 15, ?, ?, ?, ?, ?, ?, ?, ?]));
  def : Lowering<(reduce_add v16i8:$a), (extract_lane (v16i8 (X86Find<words, "PSADBW">.Inst folded, 0)), 0)>;

  // The least word, and then the first lane that has it.
  defvar least = (reduce_umin $a);
  defvar place = (reduce_umin (select (icmp_eq $a, (splat least)), X86LaneNumbers<v8i16>.Value, 7));
  defm "" : X86Unary<words, "PHMINPOSUW", (build_vector least, place, 0, 0, 0, 0, 0, 0), FeatureSse4_1>;
  defvar find = X86Find<words, "PHMINPOSUW">.Inst;
  def : Lowering<(reduce_umin v8i16:$a), (extract_lane (find $a), 0)>;
  defvar pairs = (umin $a, (v16i8 (bitcast (lshr (v8i16 (bitcast $a)), 8))));
  def : Lowering<(reduce_umin v16i8:$a), (extract_lane (v16i8 (find pairs)), 0)>;
}
