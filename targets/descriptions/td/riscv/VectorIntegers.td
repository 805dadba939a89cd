// Vector instructions on integer lanes of one width, with those of Zvkb and Zvbb. Of two forms that cost the same, the
// later is chosen, so `vv` comes before `vx`, and `vx` before `vi`.

foreach T = RiscvLanes in {
  defvar it = RiscvLane<T>;
  defvar V = it.Vector;
  defvar width = T.ElementBits;
  defvar top = !sub(width, 1);
  defvar with_immediates = (ins add:$vadd, and:$vand, or:$vor, xor:$vxor, sadd_sat:$vsadd, uadd_sat:$vsaddu);
  defvar with_scalars = !con(with_immediates, (ins sub:$vsub, mul:$vmul, ssub_sat:$vssub, usub_sat:$vssubu, smin:$vmin,
                                                   smax:$vmax, umin:$vminu, umax:$vmaxu));
  defvar products = (ins smulh:$vmulh, umulh:$vmulhu);
  defvar divisions = (ins sdiv:$vdiv, udiv:$vdivu, srem:$vrem, urem:$vremu);

  foreach table = [with_scalars, products] in foreach row = !range(!size(table)) in {
    defvar mnemonic = !getdagname(table, row);
    defvar op = !getdagarg<Operation>(table, row);
    defvar needs = !if(!or(!eq(op, smulh), !eq(op, umulh)), it.HasProducts, it.Exists);
    let When = needs in def !toupper(mnemonic)#_VV_#T : RiscvVV<mnemonic, T, (op $a, $b)>;
    let When = (all_of needs, it.FitsWord) in defm !toupper(mnemonic) : RiscvVX<mnemonic, T, op>;
  }
  let When = it.FitsWord in defm VRSUB : RiscvVX<"vrsub", T, sub, isReversed = true>;

  let When = it.Exists in {
    foreach row = !range(!size(with_immediates)) in {
      defvar mnemonic = !getdagname(with_immediates, row);
      def !toupper(mnemonic)#_VI_#T : RiscvVI<mnemonic, T, (!getdagarg<Operation>(with_immediates, row) $a, $b)>;
    }
    def VRSUB_VI_#T : RiscvVI<"vrsub", T, (sub $b, $a)>;
    def : RiscvVectorRule<(sub V:$a, Imm<V, -15, 16>:$b), (RiscvFind<"VADD_VI", T>.Inst $a, (sub (V 0), $b))>;

    foreach row = !range(!size(divisions)) in let Cost = SlowCosts<T>.Division in {
      defvar mnemonic = !getdagname(divisions, row);
      def !toupper(mnemonic)#_VV_#T : RiscvVV<mnemonic, T, (!getdagarg<Operation>(divisions, row) $a, $b)>;
    }

    // ---- Shifts, which take their count modulo the width

    foreach op = [shl, lshr, ashr] in {
      defvar mnemonic = !cond(!eq(op, shl): "vsll", !eq(op, lshr): "vsrl", true: "vsra");
      defvar name = !toupper(mnemonic);
      def ""#name#_VV_#T : RiscvVV<mnemonic, T, (op $a, (and $b, top))>;
      def : RiscvVectorRule<(op V:$a, V:$b), (RiscvFind<name # "_VV", T>.Inst $a, $b)>;
      def ""#name#_VX_#T : RiscvV2<mnemonic # ".vx", T, (ins i32:$b), (!cast<Operation>(op # "_scalar") $a, $b)>;
      def ""#name#_VI_#T : RiscvVI<mnemonic, T, (op $a, $b), 0, !if(!eq(width, 64), 31, top)>;
      if !eq(width, 64) then
        def : RiscvVectorRule<(op V:$a, Imm<V, 32, 63>:$b),
                              (RiscvFind<name # "_VX", T>.Inst $a, (i32 (trunc (extract_lane $b, 0))))>;
    }
    defvar left = RiscvFind<"VSLL_VV", T>.Inst;
    defvar right = RiscvFind<"VSRL_VV", T>.Inst;
    def : RiscvVectorRule<(rotl V:$a, V:$n), (or (V (left $a, $n)), (right $a, (sub (V 0), $n)))>;
    def : RiscvVectorRule<(rotr V:$a, V:$n), (or (V (right $a, $n)), (left $a, (sub (V 0), $n)))>;
    def : RiscvVectorRule<(fshl V:$a, V:$b, V:$n), (or (V (left $a, $n)), (right (lshr $b, 1), (xor $n, -1)))>;
    def : RiscvVectorRule<(fshr V:$a, V:$b, V:$n), (or (V (right $b, $n)), (left (add $a, $a), (xor $n, -1)))>;

    def : RiscvVectorRule<(sadd_overflow V:$a, V:$b), (icmp_ne (add $a, $b), (sadd_sat $a, $b))>;
    def : RiscvVectorRule<(ssub_overflow V:$a, V:$b), (icmp_ne (sub $a, $b), (ssub_sat $a, $b))>;

    // ---- Fixed point

    def VAADD_rdn_#T : RiscvVV<"vaadd", T, (savg_floor $a, $b)>, Needs<[RiscvDown]>;
    def VAADDU_rdn_#T : RiscvVV<"vaaddu", T, (uavg_floor $a, $b)>, Needs<[RiscvDown]>;
    def VAADD_rnu_#T : RiscvVV<"vaadd", T, (savg_ceil $a, $b)>, Needs<[RiscvHalvesUp]>;
    def VAADDU_rnu_#T : RiscvVV<"vaaddu", T, (uavg_ceil $a, $b)>, Needs<[RiscvHalvesUp]>;
  }
  let When = it.HasProducts in def VSMUL_rnu_#T : RiscvVV<"vsmul", T, (smul_fraction $a, $b)>, Needs<[RiscvHalvesUp]>;

  // ---- Bits

  let When = (all_of it.Exists, FeatureZvkb) in {
    def VANDN_VV_#T : RiscvVV<"vandn", T, (andnot $a, $b)>;
    def VROL_VV_#T : RiscvVV<"vrol", T, (rotl $a, $b)>;
    def VROR_VV_#T : RiscvVV<"vror", T, (rotr $a, $b)>;
    def VROR_VI_#T : RiscvVI<"vror", T, (rotr $a, $b), 0, top>;
    def : RiscvVectorRule<(rotl V:$a, Imm<V, 1, top>:$b), (RiscvFind<"VROR_VI", T>.Inst $a, (sub (V width), $b))>;
    if !gt(width, 8) then def VREV8_V_#T : RiscvV1<"vrev8.v", T, (bswap $a)>;
  }
  let When = (all_of it.Exists, FeatureZvbb) in {
    def VBREV_V_#T : RiscvV1<"vbrev.v", T, (bitreverse $a)>;
    def VCLZ_V_#T : RiscvV1<"vclz.v", T, (ctlz $a)>;
    def VCTZ_V_#T : RiscvV1<"vctz.v", T, (cttz $a)>;
    def VCPOP_V_#T : RiscvV1<"vcpop.v", T, (ctpop $a)>;
  }

  // ---- Reductions, which also join in the first lane of `$b`

  foreach row = [(ins add:$sum), (ins and:$and), (ins or:$or), (ins xor:$xor), (ins smin:$min), (ins smax:$max),
                 (ins umin:$minu), (ins umax:$maxu)] in {
    defvar join = !getdagarg<Operation>(row, 0);
    defvar reduce = !cast<Operation>("reduce_" # join);
    defvar name = "VRED" # !toupper(!getdagname(row, 0)) # "_VS";
    let When = it.Exists, Regs = (ins VR:$dst) in
    def ""#name#_#T : RiscvVector<"vred" # !getdagname(row, 0) # ".vs $dst, $a, $b", T, (ins V:$a, V:$b),
                                  (join (reduce $a), (extract_lane $b, 0)), T>;
    def : RiscvVectorRule<(reduce V:$a),
                          (RiscvFind<name, T>.Inst $a, !if(!or(!eq(join, add), !eq(join, xor)), (V 0), (V $a)))>;
  }
}
