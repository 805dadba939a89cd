// Shuffles across blocks of 128 bits, and those by a vector of indices, which can do any mask.

class X86LaneNumbers<Type type> { dag Value = !dag(type, !range(type.Lanes), ?); }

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

// A byte of `b` picks a byte of `a` within the same 128 bits, or zero if it is negative.
foreach form = X86Forms in {
  defvar v = X86Shape<form, i8>;
  defm "" : X86Binary<v, "PSHUFB", (swizzle $a, (or (and $b, 0x8f), X86BlockStarts<v>.Value)), FeatureSsse3>;
}

// A lane of `b` picks a float of `a` within the same 128 bits.
foreach v = [X86Shape<X86Ymm, f32>] in
defm "" : X86Simd<v, "PERMILPS", (ins v8i32:$a, v8i32:$b), (swizzle $a, (or (and $b, 3), X86BlockStarts<v>.Value)),
                  result = v8i32>;

foreach numbers = [X86LaneNumbers<v8i32>.Value] in {
  defvar crosses = (icmp_ne (and (xor $m, numbers), 4), 0);
  defvar picked = !foreach(x, [(v8i32 $a), (v8i32 $b)],
                           (select crosses, (VPERMILPS_256 (VPERM2F128_256 x, x, 1), $m),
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
    let When = needs, Tied = "a", Cost = !if(!le(v.LaneBits, 16), 2, 1),
        Asm = "vpermt2" # !tolower(v.Size) # " $dst, $i, $b" in
    defm "" : X86Simd<v, "PERMT2" # v.Size, (ins T:$a, T:$i, T:$b),
                      (select (icmp_eq (and $i, v.Lanes), 0), (swizzle $a, index), (swizzle $b, index))>;
    def : Lowering<(shuffle T:$a, T:$b, T:$m), (X86Find<v, "PERMT2" # v.Size>.Inst $a, $m, $b)>;
  }
  if !gt(v.Bits, 128) then {
    let When = !if(!eq(T, v8i32), v.Needs, needs), Cost = !if(!eq(lane, i16), 2, 1) in
    defm "" : X86Simd<v, "PERM" # v.Size, (ins T:$i, T:$a), (swizzle $a, index)>;
    defvar permute = X86Find<v, "PERM" # v.Size>.Inst;
    if !ne(lane, i8) then
    def : Lowering<(shuffle T:$a, T:$b, T:$m), (select (icmp_ult $m, v.Lanes), (permute $m, $a), (permute $m, $b))>;
    if !ge(v.LaneBits, 32) then def : Lowering<(shuffle T:$a, T:$a, T:$m), (permute $m, $a)>;
    def : Lowering<(swizzle T:$a, T:$i), (select (icmp_ult $i, v.Lanes), (permute $i, $a), 0)>;
  }
}

// `$a`, with each 128 bits exchanged for those that are this many bytes apart.
class X86ExchangeBlocks<int width, int apart> {
  dag Value = !if(!eq(width, 256), (VPERMQ_256_imm $a, 0x4e),
                  (VSHUFI64X2_512 $a, $a, !xor(0xe4, !mul(!div(apart, 16), 0x55))));
}

// Each block of 128 bits is brought to each other one. With constant indices, those that no lane wants fold away.
// This comes last to win a tie, since `pshufb` can read its indices from memory.
foreach form = X86Forms in {
  defvar v = X86Shape<form, i8>;
  defvar T = v.Of;
  defvar PSHUFB = X86Find<v, "PSHUFB">.Inst;
  defvar control = (uadd_sat $i, !sub(128, v.Lanes));
  defvar distance = (and (xor $i, X86BlockStarts<v>.Value), 0xf0);
  def : Lowering<(swizzle T:$a, T:$i),
                 !foldl((PSHUFB $a, control), !range(16, v.Lanes, 16), rest, apart,
                        (select (icmp_eq distance, apart),
                                (PSHUFB X86ExchangeBlocks<v.Bits, apart>.Value, control), rest))>;
}
