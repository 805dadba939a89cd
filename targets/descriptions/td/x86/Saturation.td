// Saturation, minimums and absolute values, on the lanes of 32 and 64 bits that lack an instruction.

// SSE2 has no blend, so a mask keeps or drops a difference.
let When = (not FeatureSse4_2) in {
  defvar difference = (PSUBQ $a, $b);
  foreach ops = [[smin, smax, icmp_slt], [umin, umax, icmp_ult]] in {
    defvar less = ops[2];
    defvar shortfall = (PAND (v2i64 (sext (less $a, $b))), difference);
    def : Lowering<(ops[0] v2i64:$a, v2i64:$b), (PADDQ $b, shortfall)>;
    def : Lowering<(ops[1] v2i64:$a, v2i64:$b), (PSUBQ $a, shortfall)>;
  }
  def : Lowering<(usub_sat v2i64:$a, v2i64:$b), (PANDN X86Borrows, difference)>;

  defvar sum = (PADDQ $a, $b);
  defvar carries = (ashr (v2i64 (POR (PAND $a, $b), (PANDN sum, (POR $a, $b)))), 63);
  def : Lowering<(uadd_sat v2i64:$a, v2i64:$b), (POR sum, carries)>;
}

foreach form = X86Forms in foreach float = [f32, f64] in {
  defvar v = X86Shape<form, float>;
  defvar T = v.Int;
  defvar limits = X86Limits<T>;
  defvar a = (freeze $a);
  defvar b = (freeze $b);

  foreach op = [sadd_sat, ssub_sat] in {
    defvar is_sum = !eq(op, sadd_sat);
    defvar wrapped = !if(is_sum, (add a, b), (sub a, b));
    // Each of these has its sign bit set where the result overflows, which it does on the side of `a`.
    defvar by_order = (xor (T (sext !if(is_sum, (icmp_sgt a, wrapped), (icmp_sgt wrapped, a)))), b);
    defvar by_logic = (X86AndNot<v>.Inst !if(is_sum, (xor a, b), (xor b, wrapped)), (xor a, !if(is_sum, wrapped, b)));
    defvar by_table = (!cast<Instruction>("VPTERNLOGD_" # v.Bits) a, b, wrapped, !if(is_sum, 0x42, 0x18));

    if !eq(form, X86Zmm) then {
      def : Lowering<(op T:$a, T:$b),
                     (select (icmp_slt (T by_table), 0), (xor (ashr a, limits.Top), limits.Greatest), wrapped)>;
    } else {
      defvar blend = X86Find<v, "BLENDV" # v.Size>.Inst;
      defvar limit = (blend limits.Greatest, limits.Least, (v.Of (bitcast a)));
      foreach overflows = !cond(v.IsVex: [by_order, by_table], !eq(float, f64): [by_logic, by_order],
                                true: [by_order]) in
      def : Lowering<(op T:$a, T:$b), (blend wrapped, limit, (v.Of (bitcast overflows)))>;
    }
    if !and(!eq(form, X86Sse), !eq(float, f64)) then
    def : Lowering<(op T:$a, T:$b),
                   (xor wrapped, (and (ashr (T by_logic), 63), (xor wrapped, (add (lshr a, 63), limits.Greatest))))>;
  }

  if !and(!eq(float, f64), !ne(form, X86Zmm)) then
  def : Lowering<(abs T:$a), (X86Find<v, "BLENDVPD">.Inst $a, (sub 0, $a), (v.Of (bitcast $a)))>;
}
