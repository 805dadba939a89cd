// Between lanes of different widths: saturating packs, widening products, and sums of neighbours.

// ---- Packs

foreach form = X86FormsBeforeEvex in foreach lane = [i16, i32] in foreach signed = [true, false] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar pack = X86Find<v, !if(signed, "PACKSS", "PACKUS") # !if(!eq(lane, i16), "WB", "DW")>.Inst;
  defvar narrow = !if(signed, narrow_ssat, narrow_ssat_u);
  // On 256 bits, a pack leaves the middle quarters exchanged.
  def : Lowering<(narrow T:$a, T:$b), !if(!eq(form, X86Ymm), (VPERMQ_256_imm (pack $a, $b), 0xd8), (pack $a, $b))>;
}

foreach types = [[v8i16, v16i16, v8i8, v16i8], [v4i32, v8i32, v4i16, v8i16]] in {
  defvar T = types[0];
  defvar Both = types[1];
  defvar low = !range(T.Lanes);
  defvar high = !range(T.Lanes, Both.Lanes);
  defvar greatest = !sub(!shl(1, types[2].ElementBits), 1);
  foreach pair = [[trunc_ssat, narrow_ssat], [trunc_ssat_u, narrow_ssat_u]] in {
    defvar narrow = pair[1];
    def : Lowering<(types[2] (pair[0] T:$a)), (shuffle (narrow $a, $a), (narrow $a, $a), low)>;
    def : Lowering<(types[3] (pair[0] Both:$a)), (narrow (shuffle $a, $a, low), (shuffle $a, $a, high))>;
  }
  def : Lowering<(types[2] (trunc_usat T:$a)), (trunc_ssat_u (umin $a, greatest))>;
  def : Lowering<(types[3] (trunc_usat Both:$a)), (trunc_ssat_u (umin $a, greatest))>;
}

// ---- Halves of a register, widened

foreach form = [X86Sse, X86Xmm] in {
  foreach lane = [i8, i16, i32] in foreach v = [X86Shape<form, lane>] in
  def : Lowering<(zext_high v.Of:$a), (X86Find<v, X86Unpack<v, true>.Mnemonic>.Inst $a, 0)>;

  defvar words = X86Shape<form, i16>;
  foreach upper = [false, true] in foreach signed = [true, false] in {
    defvar op = !if(signed, !if(upper, smul_high, smul_low), !if(upper, umul_high, umul_low));
    defvar high_product = !if(signed, smulh, umulh);
    def : Lowering<(op v8i16:$a, v8i16:$b),
                   (X86Find<words, X86Unpack<words, upper>.Mnemonic>.Inst (mul $a, $b), (high_product $a, $b))>;

    defvar spread = !if(upper, [2, 2, 3, 3], [0, 0, 1, 1]);
    def : Lowering<(op v4i32:$a, v4i32:$b), (X86Find<words, !if(signed, "PMULDQ", "PMULUDQ")>.Inst
                                                (shuffle $a, $a, spread), (shuffle $b, $b, spread))>;
  }
}

// These read the low half of each lane, so either extension will do.
foreach form = X86Forms in foreach op = [smul_wide, umul_wide] in {
  defvar v = X86Shape<form, i64>;
  defvar Narrow = !cast<Type>("v" # v.Lanes # "i32");
  defvar multiply = X86Find<v, !if(!eq(op, smul_wide), "PMULDQ", "PMULUDQ")>.Inst;
  def : Lowering<(op Narrow:$a, Narrow:$b), (multiply (v.Of (zext $a)), (v.Of (zext $b)))>;
}

// ---- Sums of neighbours

foreach form = X86Forms in {
  defvar words = X86Shape<form, i16>;
  defvar doubles = X86Shape<form, i32>;
  defvar B = X86Shape<form, i8>.Of;
  defvar W = words.Of;
  defvar D = doubles.Of;
  defvar PMADDUBSW = X86Find<words, "PMADDUBSW">.Inst;
  defvar PMADDWD = X86Find<words, "PMADDWD">.Inst;

  def : Lowering<(sadd_pairs B:$a), (PMADDUBSW (B 1), $a)>;
  def : Lowering<(uadd_pairs B:$a), (PMADDUBSW $a, (B 1))>;
  def : Lowering<(sadd_pairs W:$a), (PMADDWD $a, (W 1))>;
  def : Lowering<(sdot2 W:$a, W:$b), (PMADDWD $a, $b)>;

  // The even bytes and the odd ones, each as words.
  defvar a = X86Halves<W, (W (bitcast $a))>;
  defvar b = X86Halves<W, (W (bitcast $b))>;
  foreach op = [sdot4_add, udot4_add, usdot4_add] in {
    defvar x = !if(!eq(op, sdot4_add), [a.SignedLow, a.SignedHigh], [a.Low, a.High]);
    defvar y = !if(!eq(op, udot4_add), [b.Low, b.High], [b.SignedLow, b.SignedHigh]);
    def : Lowering<(op B:$a, B:$b, D:$c), (sdot2_add x[0], y[0], (sdot2_add x[1], y[1], $c))>;
  }

  // VNNI. Its VEX form came later, and an assembler must be asked for it.
  if form.IsVex then foreach variant = !if(!eq(form, X86Zmm), [""], ["", "_vex"]) in {
    defvar prefix = !if(!empty(variant), "", "{vex} ");
    let When = !if(!empty(variant), !con(doubles.Evex, (all_of FeatureAvx512vnni)), (all_of FeatureAvxvnni)),
        Tied = "c" in {
      let Asm = prefix # "vpdpbusd $dst, $a, $b" in
      defm "" : X86Simd<doubles, "PDPBUSD", (ins B:$a, B:$b, D:$c), (usdot4_add $a, $b, $c), variant = variant>;
      let Asm = prefix # "vpdpwssd $dst, $a, $b" in
      defm "" : X86Simd<doubles, "PDPWSSD", (ins W:$a, W:$b, D:$c), (sdot2_add $a, $b, $c), variant = variant>;
    }
  }
}
