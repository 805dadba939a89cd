// Shuffles that are fixed, or chosen by an immediate. They come after those that load their indices, to win a tie.

class X86Unpack<X86Shape v, bit upper> {
  string Mnemonic = "PUNPCK" # !if(upper, "H", "L") # v.Size
                  # !cond(!eq(v.LaneBits, 8): "W", !eq(v.LaneBits, 16): "D", !eq(v.LaneBits, 32): "Q", true: "DQ");
}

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
                      (select X86Repeat<X86Shape<form, i64>.Mask, [1, 0]>.Value,
                              (swizzle $a, halves), (swizzle $b, halves)),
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
    defm "" : X86Binary<v, X86Unpack<v, upper>.Mnemonic, (shuffle $a, $b, mask)>;
  }
}

// The same across the whole of 256 bits.
foreach lane = [i8, i16, i32, i64] in foreach upper = [false, true] in {
  defvar v = X86Shape<X86Ymm, lane>;
  defvar T = v.Of;
  defvar mask = !foreach(at, !range(v.Lanes),
                         !add(!if(upper, !div(v.Lanes, 2), 0), !div(at, 2), !mul(!and(at, 1), v.Lanes)));
  defvar blocks = !foreach(half, [false, true], (X86Find<v, X86Unpack<v, half>.Mnemonic>.Inst $a, $b));
  def : Lowering<(shuffle T:$a, T:$b, mask), (VPERM2F128_256 blocks[0], blocks[1], !if(upper, 0x31, 0x20))>;
}

foreach form = X86EvexForms in foreach lane = [i8, i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  let When = !con(v.Needs, (all_of FeatureAvx2)), Asm = "vpbroadcast" # !tolower(v.Size) # " $dst, $a:x" in
  defm "" : X86Unary<v, "PBROADCAST" # v.Size, (shuffle $a, $a, !listsplat(0, v.Lanes))>;

  let When = !if(!eq(lane, i64), !con(v.Evex, (all_of Feature64bitMode)), v.Evex),
      Asm = "vpbroadcast" # !tolower(v.Size) # " $dst, $a" # !if(!eq(lane, i64), "", ":d") in
  defm "" : X86Simd<v, "PBROADCAST" # v.Size, (ins lane:$a), (splat $a), variant = "_gpr">;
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
  defvar order = !foreach(at, !range(Narrow.Lanes),
                          !add(!and(at, !sub(block, 1)), !mul(!div(at, !mul(block, 2)), block),
                               !if(!and(at, block), v.Lanes, 0)));
  defm "" : X86Simd<v, !if(signed, "PACKSS", "PACKUS") # !if(!eq(v.LaneBits, 16), "WB", "DW"), (ins v.Of:$a, v.Of:$b),
                    (Narrow (trunc (shuffle clamped[0], clamped[1], order))),
                    !if(!and(!not(signed), !eq(v.LaneBits, 32)), FeatureSse4_1, FeatureSse2), result = Narrow>;
}

// What `pshufb` and blends do later.
let When = (not FeatureSse4_1) in {
  defvar words = !foreach(x, [(v8i16 (bitcast (freeze $a))), (v8i16 (bitcast (freeze $b)))], X86Halves<v8i16, x>.Low);
  def : Lowering<(shuffle v16i8:$a, v16i8:$b, !range(0, 32, 2)), (PACKUSWB words[0], words[1])>;
  defvar doubles = !foreach(x, [(v4i32 (bitcast (freeze $a))), (v4i32 (bitcast (freeze $b)))],
                            X86Halves<v4i32, x>.SignedLow);
  def : Lowering<(shuffle v8i16:$a, v8i16:$b, !range(0, 16, 2)), (PACKSSDW doubles[0], doubles[1])>;

  def : Lowering<(shuffle v8i16:$a, v8i16:$a, !range(7, -1, -1)), (PSHUFD (PSHUFHW (PSHUFLW $a, 0x1b), 0x1b), 0x4e)>;
  defvar swapped = (bswap (v8i16 (bitcast (freeze $a))));
  def : Lowering<(shuffle v16i8:$a, v16i8:$a, !range(15, -1, -1)), (shuffle swapped, swapped, !range(7, -1, -1))>;
  def : Lowering<(shuffle v8i16:$a, v8i16:$a, !listsplat(0, 8)), (PSHUFD (PSHUFLW $a, 0), 0)>;
  def : Lowering<(shuffle v16i8:$a, v16i8:$a, !listsplat(0, 16)), (PSHUFD (PSHUFLW (PUNPCKLBW $a, $a), 0), 0)>;

  // Any four lanes: each half of the result is gathered from both vectors, and then picked from those.
  defvar wanted = !foreach(at, !range(4), (extract_lane $m, at));
  defvar gathered = !foreach(at, [0, 2],
      (SHUFPS $a, $b, (splat (mul (or (and wanted[at], 3), (shl (and wanted[!add(at, 1)], 3), 2)), 0x11))));
  defvar from_b = !foreach(at, !range(4), (shl (and (lshr wanted[at], 2), 1), !add(!mul(at, 2), 1)));
  defvar control = !foldl((i32 0x44), from_b, so_far, choice, (or so_far, choice));
  def : Lowering<(shuffle v4i32:$a, v4i32:$b, v4i32:$m), (SHUFPS gathered[0], gathered[1], (splat control))>;
}

defm "" : X86Binary<X86Shape<X86Sse, f32>, "MOVSS", (shuffle $a, $b, [4, 1, 2, 3]), FeatureSse>;
