// Shifts and rotates of vectors.

class X86Shift<Operation op> {
  string Mnemonic = !cond(!eq(op, shl): "PSLL", !eq(op, lshr): "PSRL", true: "PSRA");
}

// A count of the width or more shifts every bit out.
class X86ShiftOut<Operation op, Type type, dag count> {
  dag Value = !if(!eq(op, ashr), (ashr $a, (umin count, X86Limits<type>.Top)),
                  (select (icmp_ult count, type.ElementBits), (op $a, count), 0));
}

// Without a shift by lanes, a shift is a product with a power of two. If the counts are constant, so is that.
foreach T = [v16i8, v8i16, v4i32, v32i8, v16i16, v64i8] in def : Lowering<(shl T:$a, T:$n), (mul $a, (shl (T 1), $n))>;

foreach T = [v8i16, v16i16] in {
  defvar forward = (shl (T 1), (and $n, 15));
  defvar backward = (shl (T 1), (and (sub 0, $n), 15));
  def : Lowering<(lshr T:$a, T:$n), (or (umulh $a, backward), (and $a, (T (sext (icmp_eq $n, 0)))))>;
  def : Lowering<(rotl T:$a, T:$n), (or (mul $a, forward), (umulh $a, forward))>;
}

// A logical shift, whose sign bit is then spread.
foreach T = [v16i8, v8i16, v2i64, v32i8, v16i16, v4i64, v64i8] in {
  defvar sign = (lshr X86Limits<T>.Least, $n);
  defvar negative = (ashr $a, X86Limits<T>.Top);
  def : Lowering<(ashr T:$a, T:$n), (sub (xor (lshr $a, $n), sign), sign)>;
  if !lt(T.ElementBits, 64) then def : Lowering<(ashr T:$a, T:$n), (xor (lshr (xor $a, negative), $n), negative)>;
}
foreach T = [v16i8, v2i64, v32i8, v4i64, v64i8] in
def : Lowering<(ashr T:$a, X86Limits<T>.Top), (T (sext (icmp_slt $a, 0)))>;
foreach signs = [(ashr (v4i32 (bitcast (freeze $a))), 31)] in
let When = (not FeatureSse4_2) in def : Lowering<(ashr v2i64:$a, 63), (shuffle signs, signs, X86UpperHalves)>;

// Powers of two: from the exponent of a float, from a table, or from the bits of the count.
foreach form = [X86Sse, X86Xmm] in {
  defvar convert = X86Find<X86Shape<form, f32>, "CVTTPS2DQ">.Inst;
  def : Lowering<(shl (v4i32 1), v4i32:$n), (convert (shl (add $n, 127), 23))>;
}
let When = (not FeatureSsse3) in {
  defvar exponents = (add (and (freeze $n), 15), X86Repeat<v8i16, [127, 143]>.Value);
  defvar power = (v8i16 (POR (CVTTPS2DQ (shl (v4i32 (bitcast exponents)), 23)),
                             (CVTTPS2DQ (and (shl exponents, 7), X86Repeat<v8i16, [0, -1]>.Value))));
  def : Lowering<(shl (v8i16 1), v8i16:$n), power>;
  def : Lowering<(rotl v8i16:$a, v8i16:$n), (or (mul $a, power), (umulh $a, power))>;
}

// Each bit of the count leaves half of the places at which the one may be.
class X86OneBit<list<int> places> {
  defvar left = !foreach(at, !range(3), (xor (v16i8 (sext (icmp_eq (and $n, !shl(1, at)), 0))), places[at]));
  dag Value = (and (and left[0], left[1]), left[2]);
}
def : Lowering<(shl (v16i8 1), v16i8:$n), X86OneBit<[0xaa, 0xcc, 0xf0]>.Value>;
def : Lowering<(lshr (v16i8 128), v16i8:$n), X86OneBit<[0x55, 0x33, 0x0f]>.Value>;

defvar X86Powers = [1, 2, 4, 8, 16, 32, 64, 128];
defvar X86FallingPowers = [128, 64, 32, 16, 8, 4, 2, 1];
foreach form = X86Forms in {
  defvar bytes = X86Shape<form, i8>;
  defvar B = bytes.Of;
  defvar W = X86Shape<form, i16>.Of;
  defvar PSHUFB = X86Find<bytes, "PSHUFB">.Inst;
  defvar powers = X86Repeat<B, !listconcat(X86Powers, !listsplat(0, 8))>.Value;
  def : Lowering<(shl (B 1), B:$n), (PSHUFB powers, $n)>;
  def : Lowering<(lshr (B 128), B:$n), (PSHUFB X86Repeat<B, X86FallingPowers>.Value, $n)>;

  if !ne(form, X86Zmm) then {
    defvar indices = (xor (mul $n, 0x0101), 0x0800);
    def : Lowering<(shl (W 1), W:$n), (PSHUFB powers, indices)>;
    defvar inverses = X86Repeat<B, !listconcat([1], !listsplat(0, 8), [128, 64, 32, 16, 8, 4, 2])>.Value;
    defvar inverse = (W (PSHUFB inverses, (xor (mul (and $n, 15), 0x0101), 0x0800)));
    def : Lowering<(rotr W:$a, W:$n), (or (mul $a, inverse), (umulh $a, inverse))>;
  }

  // A byte twice in a word, times a power of two, has its rotation in the upper half.
  defvar even = (W (PSHUFB $a, X86Repeat<B, !foreach(at, !range(16), !and(at, -2))>.Value));
  defvar odd = (W (PSHUFB $a, X86Repeat<B, !foreach(at, !range(16), !or(at, 1))>.Value));
  foreach op = [rotl, rotr] in {
    defvar table = X86Repeat<B, !if(!eq(op, rotl), X86Powers, [1, 128, 64, 32, 16, 8, 4, 2])>.Value;
    defvar power = (W (PSHUFB table, (and $n, 7)));
    def : Lowering<(op B:$a, B:$n),
                   (select X86Repeat<bytes.Mask, [1, 0]>.Value, (B (bitcast (umulh even, (shl power, 8)))),
                           (B (bitcast (mul odd, (lshr power, 8)))))>;
  }
}
foreach power = [(shl (v16i8 1), (and $n, 7))] in
def : Lowering<(rotl v16i8:$a, v16i8:$n),
               (PACKUSWB (lshr (PMULLW (PUNPCKLBW $a, $a), (PUNPCKLBW power, 0)), 8),
                         (lshr (PMULLW (PUNPCKHBW $a, $a), (PUNPCKHBW power, 0)), 8))>;

// A byte shifts right as a word, whose product with `128 >> n` has seven bits too many.
foreach form = X86FormsBeforeEvex in {
  defvar v = X86Shape<form, i8>;
  defvar T = v.Of;
  defvar W = X86Shape<form, i16>.Of;
  defvar unpacks = [X86Find<v, "PUNPCKLBW">.Inst, X86Find<v, "PUNPCKHBW">.Inst];
  defvar power = (lshr (T 128), $n);
  defvar unsigned = !foreach(unpack, unpacks, (lshr (mul (W (unpack $a, 0)), (unpack power, 0)), 7));
  defvar signed = !foreach(unpack, unpacks, (smulh (W (unpack 0, $a)), (shl (W (unpack power, 0)), 1)));
  def : Lowering<(lshr T:$a, T:$n), (X86Find<v, "PACKUSWB">.Inst unsigned[0], unsigned[1])>;
  def : Lowering<(ashr T:$a, T:$n), (X86Find<v, "PACKSSWB">.Inst signed[0], signed[1])>;
}

// The two halves of a product with a power of two make a rotation.
foreach form = [X86Sse, X86Xmm] in {
  defvar PMULUDQ = X86Find<X86Shape<form, i64>, "PMULUDQ">.Inst;
  defvar power = (shl (v4i32 1), (and $n, 31));
  defvar low = (v4i32 (PMULUDQ (shuffle $a, $a, [0, ?, 1, ?]), (shuffle power, power, [0, ?, 1, ?])));
  defvar high = (v4i32 (PMULUDQ (shuffle $a, $a, [2, ?, 3, ?]), (shuffle power, power, [2, ?, 3, ?])));
  def : Lowering<(rotl v4i32:$a, v4i32:$n), (or (shuffle low, high, [0, 2, 4, 6]), (shuffle low, high, [1, 3, 5, 7]))>;
}

// One shift for each lane, by a count in the lowest 64 bits of a register.
foreach form = [X86Sse, X86Xmm] in foreach op = [shl, lshr, ashr] in foreach lane = [i32, i64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar mnemonic = X86Shift<op>.Mnemonic # v.Size;
  if !and(!eq(lane, i32), !ne(op, shl)) then {
    defm "" : X86Simd<v, mnemonic, (ins T:$a, v2i64:$n),
                      X86ShiftOut<op, T, (T (splat (i32 (trunc (umin (extract_lane $n, 0), 32)))))>.Value>;
    defvar shift = X86Find<v, mnemonic>.Inst;
    defvar counts = X86Halves<v2i64, (v2i64 (bitcast (freeze $n)))>;
    defvar pairs = !foreach(x, [counts.Low, counts.High], (shuffle (shift $a, x), (shift $a, (shuffle x, x, [1, ?])),
                                                                   [0, 1, 6, 7]));
    def : Lowering<(op T:$a, T:$n), (shuffle pairs[0], pairs[1], [0, 5, 2, 7])>;
  } else if !and(!eq(lane, i64), !ne(op, ashr)) then {
    defm "" : X86Simd<v, mnemonic, (ins T:$a, T:$n), X86ShiftOut<op, T, (shuffle $n, $n, [0, 0])>.Value>;
    defvar shift = X86Find<v, mnemonic>.Inst;
    def : Lowering<(op T:$a, T:$n), (shuffle (shift $a, $n), (shift $a, (shuffle $n, $n, [1, ?])), [0, 3])>;
  }
}
foreach form = [X86Sse, X86Xmm] in foreach op = [rotl, rotr] in {
  defvar count = (and $n, 63);
  defvar rest = (sub 64, count);
  defvar v = X86Shape<form, i64>;
  defvar forward = X86Find<v, !if(!eq(op, rotl), "PSLLQ", "PSRLQ")>.Inst;
  defvar backward = X86Find<v, !if(!eq(op, rotl), "PSRLQ", "PSLLQ")>.Inst;
  defvar first = (or (forward $a, count), (backward $a, rest));
  defvar second = (or (forward $a, (shuffle count, count, [1, ?])), (backward $a, (shuffle rest, rest, [1, ?])));
  def : Lowering<(op v2i64:$a, v2i64:$n), (shuffle first, second, [0, 3])>;
}

// A count for each lane.
foreach form = X86EvexForms in foreach lane = [i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  foreach op = [shl, lshr, ashr] in {
    defvar mnemonic = X86Shift<op>.Mnemonic # "V" # v.Size;
    defvar is_evex = !or(!eq(form, X86Zmm), !eq(lane, i16), !and(!eq(lane, i64), !eq(op, ashr)));
    let When = !if(is_evex, v.Evex, (all_of FeatureAvx2)) in
    defm "" : X86Simd<v, mnemonic, (ins T:$a, T:$n), X86ShiftOut<op, T, (T $n)>.Value>;
    def : Lowering<(op T:$a, T:$n), (X86Find<v, mnemonic>.Inst $a, $n)>;
  }

  defvar left = X86Find<v, "PSLLV" # v.Size>.Inst;
  defvar right = X86Find<v, "PSRLV" # v.Size>.Inst;
  defvar count = (and $n, X86Limits<T>.Top);
  defvar rest = (sub v.LaneBits, count);
  if !or(!eq(lane, i16), !ne(form, X86Zmm)) then {
    def : Lowering<(rotl T:$a, T:$n), (or (left $a, count), (right $a, rest))>;
    def : Lowering<(rotr T:$a, T:$n), (or (right $a, count), (left $a, rest))>;
  }
}

// Bytes, each twice in a word of a register that is twice as wide.
foreach pair = [[v16i8, v16i16], [v32i8, v32i16]] in
let When = (all_of FeatureAvx512bw) in {
  defvar B = pair[0];
  defvar W = pair[1];
  defvar twice = (mul (W (zext $a)), 0x0101);
  def : Lowering<(rotr B:$a, B:$n), (trunc (lshr twice, (W (zext (and $n, 7)))))>;
}

// One count for all lanes, in an immediate.
foreach form = X86Forms in {
  foreach lane = [i16, i32, i64] in foreach op = [shl, lshr, ashr] in {
    defvar v = X86Shape<form, lane>;
    defvar mnemonic = X86Shift<op>.Mnemonic # v.Size;
    defvar operands = (ins v.Of:$a, Imm<v.Of, 0, !sub(v.LaneBits, 1)>:$n);
    if !ne(mnemonic, "PSRAQ") then
      defm "" : X86Simd<v, mnemonic, operands, (op $a, $n), variant = "_imm">;
    else if form.IsVex then
      let When = v.Evex in defm "" : X86Simd<v, mnemonic, operands, (op $a, $n), variant = "_imm">;
  }
}

// Bytes shift as words, and drop the bits that cross over.
foreach form = X86EvexForms in {
  defvar B = X86Shape<form, i8>.Of;
  defvar W = X86Shape<form, i16>.Of;
  defvar words = (W (bitcast (freeze $a)));
  defvar count = (and (W (bitcast (freeze $n))), 7);
  defvar Count = Imm<B, 1, 7>;
  foreach op = [shl, lshr] in
  def : Lowering<(op B:$a, Count:$n), (and (B (bitcast (op words, count))), (op (B -1), $n))>;
  def : Lowering<(shl B:$a, 1), (add $a, $a)>;
  def : Lowering<(rotl B:$a, Count:$n),
                 (X86Find<X86Shape<form, i32>, "PTERNLOGD">.Inst (shl (B -1), $n), (shl words, count),
                                                                 (lshr words, (sub 8, count)), X86TableOfSelect)>;
}

// A rotation by whole bytes is a shuffle.
foreach form = [X86Xmm, X86Ymm] in foreach lane = [i16, i32, i64] in {
  defvar T = X86Shape<form, lane>.Of;
  defvar B = X86Shape<form, i8>.Of;
  defvar size = !div(lane.ElementBits, 8);
  defvar bytes = (B (bitcast $a));
  foreach places = !range(1, size) in
  def : Lowering<(rotl T:$a, !mul(places, 8)),
                 (shuffle bytes, bytes, !foreach(at, !range(B.Lanes),
                                                 !or(!and(at, !sub(0, size)), !and(!sub(at, places), !sub(size, 1)))))>;
}

foreach form = X86EvexForms in foreach lane = [i32, i64] in foreach op = [rotl, rotr] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar mnemonic = !if(!eq(op, rotl), "PROL", "PROR");
  let When = v.Evex in {
    defm "" : X86Simd<v, mnemonic # "V" # v.Size, (ins T:$a, T:$n), (op $a, $n)>;
    defm "" : X86Simd<v, mnemonic # v.Size, (ins T:$a, Imm<T, 0, !sub(v.LaneBits, 1)>:$n), (op $a, $n),
                      variant = "_imm">;
  }
}

// Funnel shifts, which also rotate words.
foreach form = X86EvexForms in foreach lane = [i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar Count = Imm<T, 0, !sub(v.LaneBits, 1)>;
  defvar size = !tolower(v.Size);
  let When = !con(v.Evex, (all_of FeatureAvx512vbmi2)) in {
    let Tied = "a" in {
      let Asm = "vpshldv" # size # " $dst, $b, $n" in
      defm "" : X86Simd<v, "PSHLDV" # v.Size, (ins T:$a, T:$b, T:$n), (fshl $a, $b, $n)>;
      let Asm = "vpshrdv" # size # " $dst, $b, $n" in
      defm "" : X86Simd<v, "PSHRDV" # v.Size, (ins T:$a, T:$b, T:$n), (fshr $b, $a, $n)>;
    }
    defm "" : X86Simd<v, "PSHLD" # v.Size, (ins T:$a, T:$b, Count:$n), (fshl $a, $b, $n), variant = "_imm">;
    defm "" : X86Simd<v, "PSHRD" # v.Size, (ins T:$a, T:$b, Count:$n), (fshr $b, $a, $n), variant = "_imm">;
  }
  if !eq(lane, i16) then let When = (all_of FeatureAvx512vbmi2) in {
    def : Lowering<(rotl T:$a, T:$n), (fshl $a, $a, $n)>;
    def : Lowering<(rotr T:$a, T:$n), (fshr $a, $a, $n)>;
  }
}
