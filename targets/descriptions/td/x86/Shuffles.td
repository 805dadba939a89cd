// Shuffles. Of two that cost the same the later is chosen, so those that load their indices come first.

class X86LaneNumbers<Type type> { dag Value = !dag(type, !range(type.Lanes), ?); }

// The mask that exchanges each lane with the one whose number differs by these bits.
class X86Exchange<int lanes, int difference> { list<int> Mask = !foreach(at, !range(lanes), !xor(at, difference)); }

// A byte of `b` picks a byte of `a` within the same 128 bits, or zero if it is negative.
foreach form = X86Forms in {
  defvar v = X86Shape<form, i8>;
  defm "" : X86Binary<v, "PSHUFB", (swizzle $a, (or (and $b, 0x8f), X86BlockStarts<v>.Value)), FeatureSsse3>;
}

// By halves, where no instruction takes the whole.
foreach T = [v32i8, v64i8] in {
  defvar half = !div(T.Lanes, 2);
  defvar low = !range(half);
  defvar high = !range(half, T.Lanes);
  defvar parts = !foreach(indices, [(shuffle $i, $i, low), (shuffle $i, $i, high)],
                          (or (swizzle (shuffle $a, $a, low), indices),
                              (swizzle (shuffle $a, $a, high), (xor indices, half))));
  let When = (not !if(!eq(T, v32i8), FeatureAvx2, FeatureAvx512bw)) in
  def : Lowering<(swizzle T:$a, T:$i), (concat parts[0], parts[1])>;
}

// Each block of 128 bits is brought to each other one. With constant indices, those that no lane wants fold away.
foreach form = X86Forms in {
  defvar v = X86Shape<form, i8>;
  defvar T = v.Of;
  defvar PSHUFB = X86Find<v, "PSHUFB">.Inst;
  defvar control = (uadd_sat $i, !sub(128, v.Lanes));
  defvar distance = (and (xor $i, X86BlockStarts<v>.Value), 0xf0);
  def : Lowering<(swizzle T:$a, T:$i),
                 !foldl((PSHUFB $a, control), !range(16, v.Lanes, 16), rest, apart,
                        (select (icmp_eq distance, apart),
                                (PSHUFB (shuffle $a, $a, X86Exchange<v.Lanes, apart>.Mask), control), rest))>;
}

// A lane of `b` picks a float of `a` within the same 128 bits.
foreach v = [X86Shape<X86Ymm, f32>] in
defm "" : X86Simd<v, "PERMILPS", (ins v8i32:$a, v8i32:$b), (swizzle $a, (or (and $b, 3), X86BlockStarts<v>.Value)),
                  result = v8i32>;

foreach numbers = [X86LaneNumbers<v8i32>.Value] in {
  defvar crosses = (icmp_ne (and (xor $m, numbers), 4), 0);
  defvar picked = !foreach(x, [(v8i32 $a), (v8i32 $b)],
                           (select crosses, (VPERMILPS_256 (shuffle x, x, X86Exchange<8, 4>.Mask), $m),
                                   (VPERMILPS_256 x, $m)));
  let When = (not FeatureAvx2) in
  def : Lowering<(shuffle v8i32:$a, v8i32:$b, v8i32:$m), (select (icmp_ult $m, 8), picked[0], picked[1])>;
}

// Lanes from anywhere in one vector, or in two.
foreach form = X86EvexForms in foreach lane = [i8, i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar needs = !if(!eq(lane, i8), !con(v.Evex, (all_of FeatureAvx512vbmi)), v.Evex);
  defvar index = (and $i, !sub(v.Lanes, 1));

  if !gt(v.Lanes, 2) then {
    let When = needs, Tied = "a", Asm = "vpermt2" # !tolower(v.Size) # " $dst, $i, $b" in
    defm "" : X86Simd<v, "PERMT2" # v.Size, (ins T:$a, T:$i, T:$b),
                      (select (icmp_eq (and $i, v.Lanes), 0), (swizzle $a, index), (swizzle $b, index))>;
    def : Lowering<(shuffle T:$a, T:$b, T:$m), (X86Find<v, "PERMT2" # v.Size>.Inst $a, $m, $b)>;
  }
  if !gt(v.Bits, 128) then {
    let When = !if(!eq(T, v8i32), v.Needs, needs) in
    defm "" : X86Simd<v, "PERM" # v.Size, (ins T:$i, T:$a), (swizzle $a, index)>;
    defvar permute = X86Find<v, "PERM" # v.Size>.Inst;
    def : Lowering<(shuffle T:$a, T:$b, T:$m), (select (icmp_ult $m, v.Lanes), (permute $m, $a), (permute $m, $b))>;
  }
}

// Each pair of bits in `$n` picks one of a group of four lanes.
class X86ByPairs<Type type> {
  dag Within = (and (lshr $n, X86Repeat<type, [0, 2, 4, 6]>.Value), 3);
  dag Indices = (or Within, !dag(type, !foreach(at, !range(type.Lanes), !and(at, -4)), ?));
}

// `$n` picks two blocks of 128 bits from `a` and two from `b`.
foreach v = [X86Shape<X86Zmm, i64>] in {
  defvar indices = (or (shl (and (lshr $n, (v8i64 0, 0, 2, 2, 4, 4, 6, 6)), 3), 1), X86Repeat<v8i64, [0, 1]>.Value);
  defm "" : X86Simd<v, "SHUFI64X2", (ins v8i64:$a, v8i64:$b, Imm<v8i64, 0, 255>:$n),
                    (select (v8i1 1, 1, 1, 1, 0, 0, 0, 0), (swizzle $a, indices), (swizzle $b, indices))>;
}

// Each half of `$n` picks a half of `a` or `b`. Its bits that give zeros are left clear.
foreach v = [X86Shape<X86Ymm, f64>] in {
  defvar selector = (lshr $n, (v4i64 0, 0, 4, 4));
  defvar indices = (or (shl (and selector, 1), 1), (v4i64 0, 1, 0, 1));
  defvar zeroing = (shl (and selector, 8), 1);
  defm "" : X86Simd<v, "PERM2F128", (ins v4i64:$a, v4i64:$b, Imm<v4i64, 0, 0x33>:$n),
                    (select (icmp_eq (and selector, 2), 0), (swizzle $a, (or indices, zeroing)),
                            (swizzle $b, (or indices, zeroing))),
                    result = v4i64>;
}

defm "" : X86Simd<X86Shape<X86Ymm, i64>, "PERMQ", (ins v4i64:$a, Imm<v4i64, 0, 255>:$n),
                  (swizzle $a, X86ByPairs<v4i64>.Indices), variant = "_imm">;

foreach form = X86Forms in {
  defvar bytes = X86Shape<form, i8>;
  defvar words = X86Shape<form, i16>;
  defvar doubles = X86Shape<form, i32>;
  defvar singles = X86Shape<form, f32>;
  defvar B = bytes.Of;
  defvar W = words.Of;
  defvar D = doubles.Of;
  defvar Q = X86Shape<form, i64>.Of;

  // Sixteen bytes from byte `n` on, of those of `b` and then those of `a`.
  defvar position = (add X86Repeat<B, !range(16)>.Value, $n);
  defvar wrapped = (or (and position, 15), X86BlockStarts<bytes>.Value);
  defm "" : X86Simd<bytes, "PALIGNR", (ins B:$a, B:$b, Imm<B, 1, 15>:$n),
                    (select (icmp_ult position, 16), (swizzle $b, wrapped), (swizzle $a, wrapped)), FeatureSsse3>;

  defvar pairs = X86ByPairs<D>.Indices;
  defm "" : X86Simd<singles, "SHUFPS", (ins D:$a, D:$b, Imm<D, 0, 255>:$n),
                    (select X86Repeat<doubles.Mask, [1, 1, 0, 0]>.Value, (swizzle $a, pairs), (swizzle $b, pairs)),
                    result = D>;
  defm "" : X86Simd<doubles, "PSHUFD", (ins D:$a, Imm<D, 0, 255>:$n), (swizzle $a, pairs), overwrites = false>;

  if !ne(form, X86Zmm) then {
    defvar halves = (or (and (lshr $n, X86LaneNumbers<Q>.Value), 1), X86BlockStarts<X86Shape<form, i64>>.Value);
    defm "" : X86Simd<X86Shape<form, f64>, "SHUFPD", (ins Q:$a, Q:$b, Imm<Q, 0, !sub(!shl(1, Q.Lanes), 1)>:$n),
                      (select X86Repeat<X86Shape<form, i64>.Mask, [1, 0]>.Value, (swizzle $a, halves), (swizzle $b, halves)),
                      result = Q>;

    // A set bit of `$n` takes a lane of `b`.
    defm "" : X86Simd<words, "PBLENDW", (ins W:$a, W:$b, Imm<W, 0, 255>:$n),
                      (select (icmp_eq (and (lshr $n, X86Repeat<W, !range(8)>.Value), 1), 0), $a, $b), FeatureSse4_1>;
    defm "" : X86Simd<singles, "BLENDPS", (ins D:$a, D:$b, Imm<D, 0, !sub(!shl(1, D.Lanes), 1)>:$n),
                      (select (icmp_eq (and (lshr $n, X86LaneNumbers<D>.Value), 1), 0), $a, $b), FeatureSse4_1,
                      result = D>;
  }

  if !eq(form.Bits, 128) then {
    defvar shuffled = (swizzle $a, X86ByPairs<W>.Indices);
    defm "" : X86Simd<words, "PSHUFLW", (ins W:$a, Imm<W, 0, 255>:$n),
                      (shuffle shuffled, $a, [0, 1, 2, 3, 12, 13, 14, 15]), overwrites = false>;
    defm "" : X86Simd<words, "PSHUFHW", (ins W:$a, Imm<W, 0, 255>:$n),
                      (shuffle $a, shuffled, [0, 1, 2, 3, 12, 13, 14, 15]), overwrites = false>;

    // Shifts of the whole register, by bytes.
    defm "" : X86Simd<bytes, "PSRLDQ", (ins B:$a, Imm<B, 1, 15>:$n), (swizzle $a, position)>;
    defm "" : X86Simd<bytes, "PSLLDQ", (ins B:$a, Imm<B, 1, 15>:$n), (swizzle $a, (sub X86LaneNumbers<B>.Value, $n))>;
  }

  // The lower or upper lanes of each 128 bits, from `a` and `b` in turn.
  foreach lane = [i8, i16, i32, i64] in foreach upper = [false, true] in {
    defvar v = X86Shape<form, lane>;
    defvar block = !div(128, v.LaneBits);
    defvar mask = !foreach(at, !range(v.Lanes), !add(!and(at, !sub(0, block)), !if(upper, !div(block, 2), 0),
                                                     !div(!and(at, !sub(block, 1)), 2), !mul(!and(at, 1), v.Lanes)));
    defvar wider = !cond(!eq(lane, i8): "W", !eq(lane, i16): "D", !eq(lane, i32): "Q", true: "");
    defvar sizes = !cond(!eq(lane, i32): "DQ", !eq(lane, i64): "QDQ", true: v.Size # wider);
    defm "" : X86Binary<v, "PUNPCK" # !if(upper, "H", "L") # sizes, (shuffle $a, $b, mask)>;
  }
}

foreach form = X86EvexForms in foreach lane = [i8, i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  let When = !con(v.Needs, (all_of FeatureAvx2)), Asm = "vpbroadcast" # !tolower(v.Size) # " $dst, $a:x" in
  defm "" : X86Unary<v, "PBROADCAST" # v.Size, (shuffle $a, $a, !listsplat(0, v.Lanes))>;
}

let When = (not FeatureAvx2) in {
  foreach x = [(VSHUFPS_256 $a, $a, 0)] in
  def : Lowering<(shuffle v8i32:$a, v8i32:$a, !listsplat(0, 8)), (VPERM2F128_256 x, x, 0)>;
  foreach x = [(VSHUFPD_256 $a, $a, 0)] in
  def : Lowering<(shuffle v4i64:$a, v4i64:$a, !listsplat(0, 4)), (VPERM2F128_256 x, x, 0)>;
}

// In each 128 bits, narrows the lanes of `a` and then of `b`, each read as signed, with saturation.
foreach form = X86FormsBeforeEvex in foreach pair = [[i16, i8], [i32, i16]] in foreach signed = [true, false] in {
  defvar v = X86Shape<form, pair[0]>;
  defvar Narrow = X86Shape<form, pair[1]>.Of;
  defvar range = !shl(1, Narrow.ElementBits);
  defvar least = !if(signed, !div(range, -2), 0);
  defvar clamped = !foreach(x, [(v.Of $a), (v.Of $b)], (smin (smax x, least), !add(least, range, -1)));
  defvar block = !div(128, v.LaneBits);
  defvar order = !foreach(at, !range(Narrow.Lanes), !add(!and(at, !sub(block, 1)), !mul(!div(at, !mul(block, 2)), block),
                                                         !if(!and(at, block), v.Lanes, 0)));
  defm "" : X86Simd<v, !if(signed, "PACKSS", "PACKUS") # !if(!eq(v.LaneBits, 16), "WB", "DW"), (ins v.Of:$a, v.Of:$b),
                    (Narrow (trunc (shuffle clamped[0], clamped[1], order))),
                    !if(!and(!not(signed), !eq(v.LaneBits, 32)), FeatureSse4_1, FeatureSse2), result = Narrow>;
}

// What `pshufb` and blends do later.
let When = (not FeatureSse4_1) in {
  defvar words = !foreach(x, [(v8i16 (bitcast (freeze $a))), (v8i16 (bitcast (freeze $b)))], X86Halves<v8i16, x>.Low);
  def : Lowering<(shuffle v16i8:$a, v16i8:$b, !range(0, 32, 2)), (PACKUSWB words[0], words[1])>;
  defvar doubles = !foreach(x, [(v4i32 (bitcast (freeze $a))), (v4i32 (bitcast (freeze $b)))], X86Halves<v4i32, x>.SignedLow);
  def : Lowering<(shuffle v8i16:$a, v8i16:$b, !range(0, 16, 2)), (PACKSSDW doubles[0], doubles[1])>;

  def : Lowering<(shuffle v8i16:$a, v8i16:$a, !listsplat(0, 8)), (PSHUFD (PSHUFLW $a, 0), 0)>;
  def : Lowering<(shuffle v16i8:$a, v16i8:$a, !listsplat(0, 16)), (PSHUFD (PSHUFLW (PUNPCKLBW $a, $a), 0), 0)>;

  // Any four lanes: each half of the result is gathered from both vectors, and then picked from those.
  defvar wanted = !foreach(at, !range(4), (extract_lane $m, at));
  defvar gathered = !foreach(at, [0, 2],
      (SHUFPS $a, $b, (splat (mul (or (and wanted[at], 3), (shl (and wanted[!add(at, 1)], 3), 2)), 0x11))));
  defvar from_b = !foreach(at, !range(4), (shl (and (lshr wanted[at], 2), 1), !add(!mul(at, 2), 1)));
  def : Lowering<(shuffle v4i32:$a, v4i32:$b, v4i32:$m),
                 (SHUFPS gathered[0], gathered[1], (splat !foldl((i32 0x44), from_b, control, choice, (or control, choice))))>;
}

defm "" : X86Binary<X86Shape<X86Sse, f32>, "MOVSS", (shuffle $a, $b, [4, 1, 2, 3]), FeatureSse>;
