// The instructions on vector registers that only selection over many operations uses, and the rules that lead to them.

class X86SelectedSimd<X86Shape v, string mnemonic, dag operands, dag semantics, SubtargetFeature since = FeatureSse2>
    : Instruction<!tolower(v.Prefix # mnemonic) # !if(v.IsVex, " $dst, $a, $b", " $dst, $b"), v.Of, operands,
                  semantics>, ForSelection {
  let When = !if(v.IsVex, v.Needs, !con((all_of since), v.Needs));
  let Tied = !if(v.IsVex, "", "a");
}

// ---- Fused products. One that subtracts its product mostly accumulates, so it overwrites the addend.

foreach v = !filter(v, X86FloatShapes, v.IsVex) in {
  defvar T = v.Of;
  defvar three = (ins T:$a, T:$b, T:$c);
  defvar sum = (fma $a, $b, $c);
  defvar difference = (fma $a, $b, (fneg $c));
  defvar in_turn = !foreach(at, !range(v.Lanes), !add(at, !mul(!and(at, 1), v.Lanes)));
  defvar all = !con((ins difference:$fmsub213, (fma (fneg $a), $b, (fneg $c)):$fnmsub213, sum:$fmadd231,
                         (fma (fneg $a), $b, $c):$fnmadd231),
                    !if(v.IsScalar, (ins), (ins (shuffle difference, sum, in_turn):$fmaddsub213,
                                                (shuffle sum, difference, in_turn):$fmsubadd213)));
  foreach at = !range(!size(all)) in {
    defvar mnemonic = "v" # !getdagname(all, at) # !tolower(v.Size);
    defvar accumulates = !ge(!find(mnemonic, "231"), 0);
    let When = !con(v.Needs, (all_of FeatureFma)), Tied = !if(accumulates, "c", "a") in
    def ""#!toupper(mnemonic) # v.Suffix
        : Instruction<mnemonic # !if(accumulates, " $dst, $a, $b", " $dst, $b, $c"), T, three,
                      !getdagarg<dag>(all, at)>, ForSelection;
  }
}

// ---- Neighbouring lanes, and lanes in turn

foreach form = X86FormsBeforeEvex in foreach lane = [i16, i32, f32, f64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar two = (ins T:$a, T:$b);
  defvar is_int = !eq(lane.Kind, "int");
  defvar block = !div(128, v.LaneBits);
  // In each 128 bits, the even lanes of `a` and then those of `b`.
  defvar evens = !foreach(at, !range(v.Lanes), !add(!and(at, !sub(0, block)), !and(!mul(at, 2), !sub(block, 1)),
                                                    !if(!and(!mul(at, 2), block), v.Lanes, 0)));
  defvar odds = !foreach(at, evens, !add(at, 1));
  defvar ops = !if(is_int, (ins add:$PHADD, sub:$PHSUB), (ins fadd:$HADD, fsub:$HSUB));
  foreach at = [0, 1] in let Cost = 2 in
  def ""#v.Prefix # !getdagname(ops, at) # v.Size # v.Suffix
      : X86SelectedSimd<v, !getdagname(ops, at) # v.Size, two,
                        (!getdagarg<Operation>(ops, at) (shuffle $a, $b, evens), (shuffle $a, $b, odds)),
                        !if(is_int, FeatureSsse3, FeatureSse3)>;

  defvar in_turn = !foreach(at, !range(v.Lanes), !add(at, !mul(!and(at, 1), v.Lanes)));
  if !not(is_int) then
  def ""#v.Prefix # "ADDSUB" # v.Size # v.Suffix
      : X86SelectedSimd<v, "ADDSUB" # v.Size, two, (shuffle (fsub $a, $b), (fadd $a, $b), in_turn), FeatureSse3>;
}

// ---- The lowest lane

foreach form = [X86Sse, X86Xmm] in foreach lane = [f32, f64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar scalar = X86Shape<form, lane, true>;
  defvar first_alone = !listconcat([0], !range(!add(v.Lanes, 1), !mul(v.Lanes, 2)));
  defvar last_alone = !listconcat([v.Lanes], !range(1, v.Lanes));
  foreach op = [fadd, fsub, fmul, fdiv] in {
    defvar mnemonic = !toupper(!substr(!cast<string>(op), 1)) # scalar.Size;
    let Cost = !if(!eq(op, fdiv), SlowCosts<lane>.Division, 1), When = !con((all_of FeatureSse2), scalar.Needs) in
    def ""#v.Prefix # mnemonic # v.Suffix # "_merging"
        : X86SelectedSimd<v, mnemonic, (ins T:$a, lane:$b), (insert_lane $a, (op (extract_lane $a, 0), $b), 0)>;
    defvar merged = (X86Find<v, mnemonic, "_merging">.Inst $a, (extract_lane $b, 0));
    def : Lowering<(shuffle (op T:$a, T:$b), $a, first_alone), merged>;
    def : Lowering<(shuffle T:$a, (op $a, T:$b), last_alone), merged>;
  }
}

// A blend runs on more ports than a move does, and keeps the upper half.
foreach form = X86FormsBeforeEvex in foreach lane = [f32, f64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar name = v.Prefix # "BLENDPS_lowest_" # T;
  let Asm = !tolower(v.Prefix) # "blendps $dst, " # !if(v.IsVex, "$a, ", "") # !if(!eq(form, X86Ymm), "$b:y", "$b")
          # !if(!eq(lane, f32), ", 1", ", 3"),
      When = !con((all_of FeatureSse4_1), X86Shape<form, lane, true>.Needs) in
  def ""#name : X86SelectedSimd<v, "BLENDPS", (ins T:$a, lane:$b), (insert_lane $a, $b, 0)>;
  def : Lowering<(insert_lane T:$a, lane:$b, 0), (!cast<Instruction>(name) $a, $b)>;
}

// ---- A choice between scalar floats, which stay in their registers

foreach form = [X86Sse, X86Xmm] in foreach lane = [f32, f64] in {
  defvar v = X86Shape<form, lane, true>;
  defvar T = v.Of;
  defvar it = X86FloatInstructions<v>;
  defvar blend = X86Find<v, !if(!eq(lane, f32), "BLENDVPS", "BLENDVPD")>.Inst;
  foreach predicate = !if(v.IsVex, X86AvxPredicates, X86FloatPredicates) in {
    defvar holds = (predicate.Op T:$a, T:$b);
    defvar mask = (X86Find<v, "CMP" # predicate.Name # v.Size>.Inst $a, $b);
    def : Lowering<(select holds, T:$c, T:$d), (blend $d, $c, mask)>;
    def : Lowering<(select holds, T:$c, (T 0)), (it.And mask, (freeze $c))>;
    def : Lowering<(select holds, (T 0), T:$d), (it.AndNot mask, (freeze $d))>;
  }
  def : Lowering<(select i1:$holds, T:$c, T:$d), (blend $d, $c, (T (bitcast (v.Int (sext $holds)))))>, ForSelection;

  foreach row = [(ins and, it.And), (ins or, it.Or), (ins xor, it.Xor)] in
  def : Lowering<(T (bitcast (!getdagarg<Operation>(row, 0) (v.Int (bitcast T:$a)), v.Int:$b))),
                 (!getdagarg<Instruction>(row, 1) $a, (T (bitcast $b)))>;
}

// ---- A choice by signs, and tests of lanes into a mask register

foreach form = X86FormsBeforeEvex in foreach lane = [i8, i32, i64, f32, f64] in {
  defvar v = X86Shape<form, lane>;
  defvar Blended = X86Shape<form, !cond(!eq(v.LaneBits, 8): i8, !eq(v.LaneBits, 32): f32, true: f64)>;
  defvar blend = X86Find<v, !if(!eq(lane, i8), "PBLENDVB", "BLENDV" # Blended.Size)>.Inst;
  def : Lowering<(select (icmp_slt v.Int:$m, 0), v.Of:$a, v.Of:$b), (blend $b, $a, (Blended.Of (bitcast $m)))>;
}

foreach form = X86EvexForms in foreach lane = [i8, i16, i32, i64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  let When = v.Evex in
  def VPTESTNM # v.Size # v.Suffix # "_k"
      : Instruction<"vptestnm" # !tolower(v.Size) # " $dst, $a, $b", v.Mask, (ins T:$a, T:$b),
                    (icmp_eq (and $a, $b), 0)>, ForSelection;
  def : Lowering<(icmp_eq T:$a, 0), (X86Find<v, "PTESTNM" # v.Size, "_k">.Inst $a, $a)>;
  def : Lowering<(icmp_ne T:$a, 0), (X86Find<v, "PTESTM" # v.Size, "_k">.Inst $a, $a)>, ForSelection;
}

// ---- Packs of two registers

foreach types = [[Vec<32, i16>, v32i8], [v16i32, v16i16]] in {
  defvar Both = types[0];
  defvar half = !div(Both.Lanes, 2);
  foreach pair = [[trunc_ssat, narrow_ssat], [trunc_ssat_u, narrow_ssat_u]] in let When = (all_of FeatureAvx2) in
  def : Lowering<(types[1] (pair[0] Both:$a)),
                 (pair[1] (shuffle $a, $a, !range(half)), (shuffle $a, $a, !range(half, Both.Lanes)))>, ForSelection;
}

// ---- Shifts by the count in the lowest lane, and sums of bytes

foreach form = X86Forms in foreach lane = [i16, i32, i64] in foreach op = [shl, lshr, ashr] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar mnemonic = X86Shift<op>.Mnemonic # v.Size;
  defvar low = (shuffle (freeze $n), (freeze $n), [0, 1]);
  if !or(form.IsVex, !ne(mnemonic, "PSRAQ")) then {
    def : Lowering<(op T:$a, (T (splat (extract_lane T:$n, 0)))),
                   (X86Find<v, mnemonic>.Inst $a, !if(!eq(lane, i64), low, (v2i64 (zext low))))>;

    // The mask that keeps a count in range can clear the lanes beside it too.
    defvar top = !sub(v.LaneBits, 1);
    defvar lowest = (shuffle (freeze $n), (freeze $n), !range(!div(128, v.LaneBits)));
    if !ne(lane, i64) then
    def : Lowering<(op T:$a, (T (splat (extract_lane (and T:$n, top), 0)))),
                   (X86Find<v, mnemonic>.Inst $a, (and (v2i64 (bitcast lowest)), (v2i64 top, 0)))>;
  }
}

// More units add than shift.
foreach form = X86Forms in foreach lane = [i16, i32, i64] in foreach v = [X86Shape<form, lane>] in
def : Lowering<(shl v.Of:$a, 1), (X86Find<v, "PADD" # v.Size>.Inst $a, $a)>, ForSelection;

// Two bytes side by side are one word, which a single shift moves.
foreach B = [v16i8, v32i8] in let When = (all_of FeatureAvx512bw, FeatureAvx512vl) in {
  defvar W = Vec<B.Lanes, i16>;
  defvar both = (or (shl (W (zext $a)), 8), (W (zext $b)));
  defvar count = (W (zext (and $n, 7)));
  def : Lowering<(fshl B:$a, B:$b, B:$n), (B (trunc (lshr (shl both, count), 8)))>, ForSelection;
  def : Lowering<(fshr B:$a, B:$b, B:$n), (B (trunc (lshr both, count)))>, ForSelection;
}

foreach form = X86Forms in {
  defvar v = X86Shape<form, i16>;
  defvar B = X86Shape<form, i8>.Of;
  defvar Wide = Vec<B.Lanes, i16>;
  defvar PSADBW = X86Find<v, "PSADBW">.Inst;
  if !eq(v.Bits, 128) then
    def : Lowering<(reduce_add (Wide (zext B:$a))), (reduce_add (Wide (zext (uabd $a, 0))))>;
  if !le(v.Bits, 256) then
    def : Lowering<(reduce_add (Wide (zext (uabd B:$a, B:$b)))), (i16 (trunc (reduce_add (PSADBW $a, $b))))>;
}

// ---- Two bitwise operations as one. Each table of `vpternlog` is its function of these three.

class X86TruthTable<string name, int x, int y> {
  int Of = !and(255, !cond(!eq(name, "and"): !and(x, y), !eq(name, "or"): !or(x, y), !eq(name, "xor"): !xor(x, y),
                           true: !and(x, !xor(y, -1))));
}

foreach form = X86EvexForms in {
  defvar v = X86Shape<form, i32>;
  defvar T = v.Of;
  defvar ternary = X86Find<v, "PTERNLOGD">.Inst;
  foreach inner = [and, or, xor, andnot] in {
    defvar table = X86TruthTable<!cast<string>(inner), 0xf0, 0xcc>.Of;
    defvar both = (inner T:$a, T:$b);
    foreach outer = [and, or, xor, andnot] in
    def : Lowering<(outer both, T:$c), (ternary $a, $b, $c, X86TruthTable<!cast<string>(outer), table, 0xaa>.Of)>;
    def : Lowering<(andnot T:$c, both), (ternary $a, $b, $c, X86TruthTable<"andnot", 0xaa, table>.Of)>;
    def : Lowering<(xor both, -1), (ternary $a, $b, $b, !xor(table, 255))>;
  }
  foreach lane = [f32, f64] in foreach F = [X86Shape<form, lane>] in
  def : Lowering<(fcopysign F.Of:$a, F.Of:$b),
                 (ternary (freeze $a), (freeze $b), X86FloatInstructions<F>.Sign, 0xd8)>, ForSelection;
  def : Lowering<(xor T:$a, -1), (ternary $a, $a, $a, 0x0f)>, ForSelection;
  def : Lowering<(or (xor T:$a, -1), T:$b), (ternary $a, $b, $b, 0xcf)>;
}
