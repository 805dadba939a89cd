// Shifts of all lanes by one count, which stands in the lowest 64 bits of a vector register.

foreach form = [X86Sse, X86Xmm] in
defm "" : X86Simd<X86Shape<form, i32>, "MOVD", (ins i32:$a), (build_vector $a, 0, 0, 0), overwrites = false>;

// The shift of a shape by a count in a register, which `count` gives as an i32.
class X86ShiftByScalar<X86Shape v, Operation op, dag vector, dag count> {
  defvar move = !if(v.IsVex, VMOVD_128, MOVD);
  dag Value = (v.Of (X86Find<v, X86Shift<op>.Mnemonic # v.Size>.Inst vector, (move count)));
}

foreach form = X86Forms in foreach lane = [i16, i32, i64] in foreach op = [shl, lshr, ashr] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar mnemonic = X86Shift<op>.Mnemonic # v.Size;
  defvar is_evex = !eq(mnemonic, "PSRAQ");
  if !or(form.IsVex, !not(is_evex)) then {
    // The shifts by a count for each lane are made of some of these.
    defvar is_declared = !and(!eq(v.Bits, 128), !not(is_evex), !ne(lane, i16), !ne(mnemonic, "PSLLD"));
    defvar whole = (umin (extract_lane $n, 0), v.LaneBits);
    defvar count = (T (splat !if(!eq(lane, i64), whole, (lane (trunc whole)))));
    if !not(is_declared) then
    let When = !cond(is_evex: v.Evex, form.IsVex: v.Needs, true: !con((all_of FeatureSse2), v.Needs)) in
    defm "" : X86Simd<v, mnemonic, (ins T:$a, v2i64:$n), X86ShiftOut<op, T, count>.Value>;

    def : Lowering<(!cast<Operation>(!cast<string>(op) # "_scalar") T:$a, i32:$n),
                   X86ShiftByScalar<v, op, (T $a), (and $n, !sub(v.LaneBits, 1))>.Value>;
  }
}

foreach form = X86Forms in {
  defvar bytes = X86Shape<form, i8>;
  defvar words = X86Shape<form, i16>;
  defvar B = bytes.Of;
  defvar Q = X86Shape<form, i64>.Of;

  // Bytes shift as words. A word of ones, shifted alike, shows which bits have not crossed over.
  foreach op = [shl, lshr] in {
    defvar shifted = X86ShiftByScalar<words, op, (B $a), (and $n, 7)>.Value;
    defvar ones = (B (bitcast X86ShiftByScalar<words, op, (B -1), (and $n, 7)>.Value));
    defvar kept = (shuffle ones, ones, !foreach(at, !range(B.Lanes), !add(!and(at, -16), !eq(op, lshr))));
    def : Lowering<(!cast<Operation>(!if(!eq(op, shl), shl_scalar, lshr_scalar)) B:$a, i32:$n),
                   (and (B (bitcast shifted)), kept)>;
  }

  // Each byte moves down from the top of a word.
  if !ne(form, X86Zmm) then {
    defvar halves = !foreach(name, ["PUNPCKLBW", "PUNPCKHBW"],
        X86ShiftByScalar<words, ashr, (X86Find<bytes, name>.Inst $a, $a), (or (and $n, 7), 8)>.Value);
    def : Lowering<(ashr_scalar B:$a, i32:$n), (X86Find<bytes, "PACKSSWB">.Inst halves[0], halves[1])>;
  }

  foreach T = [B, Q] in {
    defvar sign = (lshr_scalar X86Limits<T>.Least, $n);
    def : Lowering<(ashr_scalar T:$a, i32:$n), (sub (xor (lshr_scalar $a, $n), sign), sign)>;
  }
}
