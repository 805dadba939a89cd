// From the lanes of a vector to a general register: their signs, whether any or all are set, and one lane.

// These keep the rest of the register, so one that starts as zero needs no extension.
foreach flag = [CondE, CondNE] in {
  defvar mnemonic = "SET" # !substr(!cast<string>(flag), 4);
  let Tied = "a" in
  def ""#mnemonic # "_i32" : Instruction<!tolower(mnemonic) # " $dst:b", i32, (ins i32:$a, flag:$holds),
                                         (or (and $a, -256), (i32 (zext $holds)))>;
}

foreach form = X86FormsBeforeEvex in {
  defvar bytes = X86Shape<form, i8>;
  defvar singles = X86Shape<form, f32>;
  defvar doubles = X86Shape<form, f64>;
  defvar B = bytes.Of;

  defm "" : X86Simd<bytes, "PMOVMSKB", (ins B:$a), (bitmask $a), overwrites = false, result = i32>;
  defm "" : X86Simd<singles, "MOVMSKPS", (ins singles.Int:$a), (bitmask $a), overwrites = false, result = i32>;
  defm "" : X86Simd<doubles, "MOVMSKPD", (ins doubles.Int:$a), (bitmask $a), overwrites = false, result = i32>;

  defvar is_clear = (icmp_eq (reduce_or (and $a, $b)), 0);
  def ""#bytes.Prefix # "PTEST" # bytes.Suffix
      : X86Test<!tolower(bytes.Prefix) # "ptest $a, $b", (ins B:$a, B:$b),
                (ins (CondE is_clear), (CondNE (xor is_clear, 1))), !con((all_of FeatureSse4_1), singles.Needs)>;

  defvar test = X86Find<bytes, "PTEST">.Inst;
  foreach lane = [i8, i16, i32, i64] in {
    defvar T = X86Shape<form, lane>.Of;
    defvar zeros = (X86Find<X86Shape<form, lane>, "PCMPEQ" # X86Shape<form, lane>.Size>.Inst $a, 0);
    if !eq(form, X86Sse) then let When = (not FeatureSse4_1) in {
      defvar zero_bytes = (bitmask (B (sext (icmp_eq (B (bitcast $a)), 0))));
      def : Lowering<(any_true T:$a), (i32 (zext (icmp_ne zero_bytes, 0xffff)))>;
      def : Lowering<(all_true T:$a),
                     (i32 (zext (icmp_eq (bitmask (B (bitcast (T (sext (icmp_eq $a, 0)))))), 0)))>;
    }
    def : Lowering<(any_true T:$a), (SETNE_i32 0, (CondNE (test $a, $a)))>;
    def : Lowering<(all_true T:$a), (SETE_i32 0, (CondE (test zeros, zeros)))>;
  }
}

// A pack keeps each word's sign.
def : Lowering<(bitmask v8i16:$a), (bitmask (narrow_ssat $a, 0))>;
def : Lowering<(bitmask v16i16:$a),
               (bitmask (narrow_ssat (shuffle $a, $a, !range(8)), (shuffle $a, $a, !range(8, 16))))>;

foreach form = [X86Sse, X86Xmm] in foreach lane = [i8, i16] in {
  defvar v = X86Shape<form, lane>;
  defm "" : X86Simd<v, "PEXTR" # v.Size, (ins v.Of:$a, Imm<i32, 0, !sub(v.Lanes, 1)>:$n), (zext_lane $a, $n),
                    !if(!eq(lane, i8), FeatureSse4_1, FeatureSse2), overwrites = false, result = i32>;
}
