// SVE and SVE2 on integer lanes of one width.

foreach T = SveInts in {
  defvar width = T.ElementBits;
  defvar top = !sub(width, 1);
  defvar lane = SveShape<T>.Lane;
  defvar products = SveRows<(ins mul:$mul, smulh:$smulh, umulh:$umulh)>.All;

  let When = A64Sve in {
    // Bitwise instructions have no width of lanes, and assembly gives them the widest.
    foreach it = SveRows<(ins and:$and, or:$orr, xor:$eor, andnot:$bic)>.All in
      def it.Record#_#T : Instruction<it.Mnemonic # " $dst.d, $a.d, $b.d", T, (ins T:$a, T:$b), (it.Op $a, $b)>;
    foreach it = SveRows<(ins add:$add, sub:$sub, sadd_sat:$sqadd, uadd_sat:$uqadd, ssub_sat:$sqsub,
                              usub_sat:$uqsub)>.All in
      def it.Record#_#T : SveBinary<it.Mnemonic, T, (it.Op $a, $b)>;
    foreach it = !listconcat(products, SveRows<(ins smin:$smin, smax:$smax, umin:$umin, umax:$umax, sabd:$sabd,
                                                    uabd:$uabd, shl:$lsl, lshr:$lsr, ashr:$asr)>.All) in
      def it.Record#_#T : SveInPlace<it.Mnemonic, T, (it.Op $a, $b)>;
    foreach it = SveRows<(ins abs:$abs, ctlz:$clz, ctpop:$cnt, bitreverse:$rbit)>.All in
      def it.Record#_#T : SveUnary<it.Mnemonic, T, (it.Op $a)>;
    if !gt(width, 8) then def REVB_#T : SveUnary<"revb", T, (bswap $a)>;
    if !ge(width, 32) then foreach it = SveRows<(ins sdiv:$sdiv, udiv:$udiv)>.All in let Cost = SlowCosts<T>.Division in
      def it.Record#_#T : SveInPlace<it.Mnemonic, T, (it.Op $a, $b)>;

    def : Lowering<(sadd_overflow T:$a, T:$b), (icmp_ne (add $a, $b), (sadd_sat $a, $b))>;
    def : Lowering<(ssub_overflow T:$a, T:$b), (icmp_ne (sub $a, $b), (ssub_sat $a, $b))>;

    // ---- With an immediate

    def LSL_imm_#T : SveImmediate<"lsl", T, 1, top, (shl $a, $b)>;
    def LSR_imm_#T : SveImmediate<"lsr", T, 1, top, (lshr $a, $b)>;
    def ASR_imm_#T : SveImmediate<"asr", T, 1, top, (ashr $a, $b)>;
    let Tied = "a" in {
      foreach it = SveRows<(ins add:$add, sub:$sub, umin:$umin, umax:$umax)>.All in
        def it.Record#_imm_#T : SveImmediate<it.Mnemonic, T, 0, 255, (it.Op $a, $b)>;
      foreach it = SveRows<(ins mul:$mul, smin:$smin, smax:$smax)>.All in
        def it.Record#_imm_#T : SveImmediate<it.Mnemonic, T, -128, 127, (it.Op $a, $b)>;
      def SUBR_imm_#T : SveImmediate<"subr", T, 0, 255, (sub $b, $a)>;
      // These keep the count of a rotate, or of a shift by a scalar.
      def AND_count_#T : Instruction<"and $dst" # lane # ", $a" # lane # ", #" # top, T, (ins T:$a), (and $a, top)>;
    }
    def : Lowering<(and T:$a, (T top)), (ArmMember<"AND_count", T>.Of $a)>;

    // ---- Across lanes

    def DUP_#T : Instruction<"dup $dst" # lane # ", $a", T, (ins T.Element:$a), (splat $a)>;
    def UADDV_#T : SveReduce<"uaddv", T, reduce_add, ":d">;
    foreach it = SveRows<(ins reduce_and:$andv, reduce_or:$orv, reduce_xor:$eorv, reduce_smin:$sminv,
                              reduce_smax:$smaxv, reduce_umin:$uminv, reduce_umax:$umaxv)>.All in
      def it.Record#_#T : SveReduce<it.Mnemonic, T, it.Op>;
  }

  let When = A64Sve2 in {
    foreach it = products in def it.Record#_unpredicated_#T : SveBinary<it.Mnemonic, T, (it.Op $a, $b)>;
    def SQRDMULH_#T : SveBinary<"sqrdmulh", T, (smul_fraction $a, $b)>;
    foreach it = SveRows<(ins savg_floor:$shadd, uavg_floor:$uhadd, savg_ceil:$srhadd, uavg_ceil:$urhadd)>.All in
      def it.Record#_#T : SveInPlace<it.Mnemonic, T, (it.Op $a, $b)>;
    let Tied = "a" in
    def BSL_#T : Instruction<"bsl $dst.d, $a.d, $b.d, $m.d", T, (ins T:$m, T:$a, T:$b), (bitselect $m, $a, $b)>;
  }
}

// Narrow lanes are divided as wider ones.
foreach T = [nxv16i8, nxv8i16] in {
  defvar Wide = !cast<Type>("nxv" # T.Lanes # "i" # !mul(T.ElementBits, 2));
  let When = A64Sve in {
    def : Lowering<(sdiv T:$a, T:$b), (T (trunc (sdiv (Wide (sext $a)), (Wide (sext $b)))))>;
    def : Lowering<(udiv T:$a, T:$b), (T (trunc (udiv (Wide (zext $a)), (Wide (zext $b)))))>;
  }
}
