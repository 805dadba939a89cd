// Comparisons and `select` on vectors: by lanes of ones, or by AVX-512's mask registers.

// A comparison is in a mask register wherever an instruction can put it there.
foreach form = X86EvexForms in foreach lane = [i8, i16, i32, i64, f16, f32, f64] in
let When = (not X86Shape<form, !cast<Type>("i" # lane.ElementBits)>.Evex) in
def : Booleans<[X86Shape<form, lane>.Of], sext>;

let When = (not (all_of FeatureAvx512bw, FeatureAvx512vl)) in def : Booleans<[v8bf16, v16bf16], sext>;

foreach form = X86FormsBeforeEvex in {
  foreach lane = [i8, i16, i32, i64] in {
    defvar v = X86Shape<form, lane>;
    defm "" : X86Binary<v, "PCMPEQ" # v.Size, (sext (icmp_eq $a, $b)), !if(!eq(lane, i64), FeatureSse4_1, FeatureSse2)>;
    defm "" : X86Binary<v, "PCMPGT" # v.Size, (sext (icmp_sgt $a, $b)),
                        !if(!eq(lane, i64), FeatureSse4_2, FeatureSse2)>;
  }

  defvar bytes = X86Shape<form, i8>;
  defvar B = bytes.Of;
  let Regs = !if(form.IsVex, (ins), (ins XMM0:$m)) in
  defm "" : X86Simd<bytes, "PBLENDVB", (ins B:$a, B:$b, B:$m), (select (icmp_slt $m, 0), $b, $a), FeatureSse4_1>;

  foreach lane = [i8, i16, i32, i64] in {
    defvar v = X86Shape<form, lane>;
    defvar T = v.Of;
    defvar ones = (T (sext $c));
    defvar blend = !cond(!eq(lane, i32): "BLENDVPS", !eq(lane, i64): "BLENDVPD", true: "PBLENDVB");
    defvar Blended = X86Shape<form, !cond(!eq(lane, i32): f32, !eq(lane, i64): f64, true: i8)>.Of;
    def : Lowering<(select v.Mask:$c, T:$a, T:$b), (X86Find<v, blend>.Inst $b, $a, (Blended (bitcast ones)))>;
    if !not(form.IsVex) then def : Lowering<(select v.Mask:$c, T:$a, T:$b), (POR (PAND ones, $a), (PANDN ones, $b))>;
  }
}

foreach T = [v16i8, v8i16, v4i32, v32i8, v16i16, v8i32] in
def : Lowering<(sext (icmp_sle T:$a, T:$b)), (T (sext (icmp_eq (smin $a, $b), $a)))>;

// SSE2 compares 64 bits by their halves. Where the upper ones are equal, that of the difference is the borrow.
defvar X86UpperHalves = [1, 1, 3, 3];
foreach equal = [(PCMPEQD $a, $b)] in
def : Lowering<(sext (icmp_eq v2i64:$a, v2i64:$b)), (PAND equal, (shuffle equal, equal, [1, 0, 3, 2]))>;
foreach less = [(POR (PCMPGTD $b, $a), (PAND (PCMPEQD $a, $b), (PSUBQ $a, $b)))] in
def : Lowering<(sext (icmp_slt v2i64:$a, v2i64:$b)), (shuffle less, less, X86UpperHalves)>;

// Ones in each lane of `a - b` that borrows.
defvar X86Borrows = (ashr (v2i64 (POR (PANDN $a, $b), (PANDN (PXOR $a, $b), (PSUBQ $a, $b)))), 63);
def : Lowering<(sext (icmp_ult v2i64:$a, v2i64:$b)), X86Borrows>;

foreach M = [v2i1, v4i1, v8i1, v16i1, v32i1, v64i1] in
let When = (all_of !if(!gt(M.Lanes, 16), FeatureAvx512bw, FeatureAvx512f)) in {
  defvar size = !cond(!eq(M.Lanes, 64): "Q", !eq(M.Lanes, 32): "D", true: "W");
  foreach op = [and, or, xor] in {
    defvar mnemonic = "K" # !toupper(!cast<string>(op)) # size;
    def ""#mnemonic # "_" # M : Instruction<!tolower(mnemonic) # " $dst, $a, $b", M, (ins M:$a, M:$b), (op $a, $b)>;
  }
  def KNOT # size # "_" # M : Instruction<"knot" # !tolower(size) # " $dst, $a", M, (ins M:$a), (xor $a, 1)>;
}

// A comparison into a mask register. Its name ends in `_k`.
multiclass X86CompareToMask<X86Shape v, string mnemonic, dag semantics> {
  let When = v.Evex in
  defm "" : X86Simd<v, mnemonic, (ins v.Of:$a, v.Of:$b), semantics, result = v.Mask, variant = "_k">;
}

foreach form = X86EvexForms in {
  foreach lane = [i8, i16, i32, i64] in {
    defvar v = X86Shape<form, lane>;
    defvar T = v.Of;
    defvar M = v.Mask;
    foreach predicate = [X86Predicate<"EQ", icmp_eq>, X86Predicate<"NEQ", icmp_ne>, X86Predicate<"LT", icmp_slt>,
                         X86Predicate<"LE", icmp_sle>, X86Predicate<"LTU", icmp_ult>, X86Predicate<"LEU", icmp_ule>] in
    defm "" : X86CompareToMask<v, "PCMP" # predicate.Name # v.Size, (predicate.Op $a, $b)>;
    defm "" : X86CompareToMask<v, "PTESTM" # v.Size, (icmp_ne (and $a, $b), 0)>;

    let When = v.Evex, Asm = "vpblendm" # !tolower(v.Size) # " $dst {$c}, $b, $a" in
    defm "" : X86Simd<v, "PBLENDM" # v.Size, (ins M:$c, T:$a, T:$b), (select $c, $a, $b)>;

    defvar blend = X86Find<v, "PBLENDM" # v.Size>.Inst;
    def : Lowering<(M (trunc T:$a)), (X86Find<v, "PTESTM" # v.Size, "_k">.Inst $a, 1)>;
    def : Lowering<(T (zext M:$c)), (blend $c, 1, 0)>;
    if !ge(v.LaneBits, 32) then def : Lowering<(T (sext M:$c)), (blend $c, -1, 0)>;
    let When = !if(!ge(v.LaneBits, 32), !con(v.Evex, (all_of FeatureAvx512dq)), v.Evex) in
    defm "" : X86Simd<v, "PMOVM2" # v.Size, (ins M:$c), (sext $c)>;
  }

  foreach lane = [f16, f32, f64] in foreach predicate = X86AvxPredicates in {
    defvar v = X86Shape<form, lane>;
    defm "" : X86CompareToMask<v, "CMP" # predicate.Name # v.Size, (predicate.Op $a, $b)>;
  }
}
