// NEON on integers, and its shuffles.

defvar ArmNeon = (all_of ArmUsesFloatRegisters, FeatureNeon);
defvar NeonInts = [v8i8, v4i16, v2i32, v1i64, v16i8, v8i16, v4i32, v2i64];

let When = (all_of FeatureNeon) in def : Booleans<!listconcat(NeonInts, [v2f32, v4f32, v2f64]), sext>;
let When = ArmHoldsHalfVectors in def : Booleans<[v4f16, v8f16], sext>;
let When = (all_of FeatureNeon, FeatureBf16) in def : Booleans<[v4bf16, v8bf16], sext>;

class NeonCompare<string mnemonic, Type T, Operation comparison>
    : Instruction<mnemonic # " $dst, $a, $b", ArmShape<T>.Int, (ins T:$a, T:$b), (sext (comparison $a, $b))>;
class NeonShiftImmediate<string mnemonic, Type T, Operation shift>
    : Instruction<mnemonic # " $dst, $a, #$n", T, (ins T:$a, Imm<T, 1, !sub(T.ElementBits, 1)>:$n), (shift $a, $n)>;
class NeonShift<string mnemonic, Type T, bit isSigned>
    : Instruction<mnemonic # " $dst, $a, $n", T, (ins T:$a, T:$n), ArmShiftBySignedCount<T, isSigned>.Result>;

// A permute overwrites both of its operands. It works on a copy of the second, which is then its further result.
def PermutedD : Output<v8i8>;
def PermutedQ : Output<v16i8>;
multiclass NeonPermute<string mnemonic, Type T, list<int> first, list<int> second> {
  defvar other = !if(!eq(ArmShape<T>.Bits, 64), PermutedD, PermutedQ);
  let When = ArmNeon, Tied = "a", Cost = 2, Sets = (ins (other (shuffle $a, $b, second))) in
  def NAME : Instruction<"vmov $" # other # ", $b; " # mnemonic # "." # T.ElementBits # " $dst, $" # other, T,
                         (ins T:$a, T:$b), (shuffle $a, $b, first)>;
  def : Lowering<(shuffle T:$a, T:$b, second), (other (!cast<Instruction>(NAME) $a, $b))>;
}

// ---- Bits and bytes

let When = ArmNeon in {
  foreach T = [v8i8, v16i8] in {
    def VAND_#T : VBinary<"vand", T, (and $a, $b)>;
    def VORR_#T : VBinary<"vorr", T, (or $a, $b)>;
    def VEOR_#T : VBinary<"veor", T, (xor $a, $b)>;
    def VBIC_#T : VBinary<"vbic", T, (andnot $a, $b)>;
    def VMVN_#T : VUnary<"vmvn", T, (xor $a, (T -1))>;
    def VCNT_#T : VUnary<"vcnt.8", T, (ctpop $a)>;
    let Tied = "m" in
    def VBSL_#T : Instruction<"vbsl $dst, $a, $b", T, (ins T:$m, T:$a, T:$b),
                              (or (and $m, $a), (and (xor $m, (T -1)), $b))>;
    def : Lowering<(bitselect T:$m, T:$a, T:$b), (ArmMember<"VBSL", T>.Of $m, $a, $b)>;
    def VEXT_#T : Instruction<"vext.8 $dst, $a, $b, #$n", T, (ins T:$a, T:$b, Imm<i8, 1, !sub(T.Lanes, 1)>:$n),
                              ArmByteWindow<T>.Result>;
  }

  def VTBL_v8i8 : Instruction<"vtbl.8 $dst, {$a}, $m", v8i8, (ins v8i8:$a, v8i8:$m), (swizzle $a, $m)>;
  defvar looked_up = (swizzle $a, (concat $m, $m));
  def VTBL_v16i8 : Instruction<"vtbl.8 $dst, {$a:lo, $a:hi}, $m", v8i8, (ins v16i8:$a, v8i8:$m),
                               (shuffle looked_up, looked_up, !range(8))>;
}
def : Lowering<(swizzle v16i8:$a, v16i8:$m), (concat (VTBL_v16i8 $a, (shuffle $m, $m, !range(8))),
                                                     (VTBL_v16i8 $a, (shuffle $m, $m, !range(8, 16))))>;
foreach T = [v8i8, v16i8] in
def : Lowering<(extract_lane T:$a, i32:$n),
               (extract_lane (ArmMember<"VTBL", T>.Of $a, (v8i8 (splat (i8 (trunc $n))))), 0)>;

// ---- Lanes of every width

foreach T = NeonInts in {
  defvar width = T.ElementBits;
  let When = ArmNeon in {
    def VADD_#T : VBinary<"vadd.i" # width, T, (add $a, $b)>;
    def VSUB_#T : VBinary<"vsub.i" # width, T, (sub $a, $b)>;
    def VQADDS_#T : VBinary<"vqadd.s" # width, T, (sadd_sat $a, $b)>;
    def VQADDU_#T : VBinary<"vqadd.u" # width, T, (uadd_sat $a, $b)>;
    def VQSUBS_#T : VBinary<"vqsub.s" # width, T, (ssub_sat $a, $b)>;
    def VQSUBU_#T : VBinary<"vqsub.u" # width, T, (usub_sat $a, $b)>;
    def VSHLS_#T : NeonShift<"vshl.s" # width, T, true>;
    def VSHLU_#T : NeonShift<"vshl.u" # width, T, false>;
    def VSHL_#T : NeonShiftImmediate<"vshl.i" # width, T, shl>;
    def VSHRS_#T : NeonShiftImmediate<"vshr.s" # width, T, ashr>;
    def VSHRU_#T : NeonShiftImmediate<"vshr.u" # width, T, lshr>;
  }
  defm : ArmVectorShifts<T, "VSHLU", "VSHLS">;
  defvar Mask = !cast<Type>("v" # T.Lanes # "i1");
  def : Lowering<(select Mask:$c, T:$a, T:$b), (ArmMember<"VBSL", ArmShape<T>.Bytes>.Of (T (sext $c)), $a, $b)>;
}

// ---- Lanes of up to 32 bits

foreach T = [v8i8, v4i16, v2i32, v16i8, v8i16, v4i32] in {
  defvar width = T.ElementBits;
  let When = ArmNeon in {
    def VMUL_#T : VBinary<"vmul.i" # width, T, (mul $a, $b)>;
    def VNEG_#T : VUnary<"vneg.s" # width, T, (sub (T 0), $a)>;
    def VABS_#T : VUnary<"vabs.s" # width, T, (abs $a)>;
    def VCLZ_#T : VUnary<"vclz.i" # width, T, (ctlz $a)>;
    def VMINS_#T : VBinary<"vmin.s" # width, T, (smin $a, $b)>;
    def VMINU_#T : VBinary<"vmin.u" # width, T, (umin $a, $b)>;
    def VMAXS_#T : VBinary<"vmax.s" # width, T, (smax $a, $b)>;
    def VMAXU_#T : VBinary<"vmax.u" # width, T, (umax $a, $b)>;
    def VHADDS_#T : VBinary<"vhadd.s" # width, T, (savg_floor $a, $b)>;
    def VHADDU_#T : VBinary<"vhadd.u" # width, T, (uavg_floor $a, $b)>;
    def VRHADDS_#T : VBinary<"vrhadd.s" # width, T, (savg_ceil $a, $b)>;
    def VRHADDU_#T : VBinary<"vrhadd.u" # width, T, (uavg_ceil $a, $b)>;
    def VABDS_#T : VBinary<"vabd.s" # width, T, (sabd $a, $b)>;
    def VABDU_#T : VBinary<"vabd.u" # width, T, (uabd $a, $b)>;
    if !gt(width, 8) then def VQRDMULH_#T : VBinary<"vqrdmulh.s" # width, T, (smul_fraction $a, $b)>;
    def VCEQ_#T : NeonCompare<"vceq.i" # width, T, icmp_eq>;
    def VCGTS_#T : NeonCompare<"vcgt.s" # width, T, icmp_sgt>;
    def VCGTU_#T : NeonCompare<"vcgt.u" # width, T, icmp_ugt>;
    def VCGES_#T : NeonCompare<"vcge.s" # width, T, icmp_sge>;
    def VCGEU_#T : NeonCompare<"vcge.u" # width, T, icmp_uge>;

    defvar Pairs = ArmRecast<T, !mul(width, 2)>.Of;
    def VPADDLU_#Pairs : VConvert<"vpaddl.u" # width, Pairs, T, uadd_pairs>;
    def VPADDLS_#Pairs : VConvert<"vpaddl.s" # width, Pairs, T, sadd_pairs>;

    let Regs = (ins GPR:$a) in
    def VDUP_#T : Instruction<"vdup." # width # " $dst, $a", T, (ins T.Element:$a), (splat $a)>;

    // The lane that is duplicated is one of a D register.
    defvar lanes = !div(64, width);
    defvar operands = (ins T:$a, Imm<i32, 0, !sub(lanes, 1)>:$n);
    def VDUP_lane_#T : Instruction<"vdup." # width # " $dst, $a:d[$n]", T, operands, (splat (extract_lane $a, $n))>;
    if !gt(T.Lanes, lanes) then
    def VDUP_high_#T : Instruction<"vdup." # width # " $dst, $a:hi[$n]", T, operands,
                                   (splat (extract_lane $a, (add $n, lanes)))>;

    foreach group = !filter(size, [16, 32, 64], !gt(size, width)) in
    def VREV#group#_#T : VUnary<"vrev" # group # "." # width, T, ArmReversal<T, group>.Result>;
  }

  defvar first = ArmPermutes<T.Lanes, 0>;
  defvar second = ArmPermutes<T.Lanes, 1>;
  defm VTRN_#T : NeonPermute<"vtrn", T, first.Transpose, second.Transpose>;
  // On two lanes, all three are one.
  if !gt(T.Lanes, 2) then {
    defm VZIP_#T : NeonPermute<"vzip", T, first.Zip, second.Zip>;
    defm VUZP_#T : NeonPermute<"vuzp", T, first.Unzip, second.Unzip>;
  }
}

foreach T = [v4i16, v2i32, v1i64, v8i16, v4i32, v2i64] in {
  def : Lowering<(bswap T:$a), (ArmMember<"VREV" # T.ElementBits, ArmShape<T>.Bytes>.Of $a)>;
  defm : ArmWideBitCounts<T, "VPADDLU">;
}

// ---- Comparisons of 64-bit lanes, which have no instruction

foreach T = [v1i64, v2i64] in {
  defvar Halves = ArmRecast<T, 32>.Of;
  defvar equal = (ArmMember<"VCEQ", Halves>.Of $a, $b);
  def : Lowering<(T (sext (icmp_eq T:$a, T:$b))), (and (Halves equal), (ArmMember<"VREV64", Halves>.Of equal))>;
  def : Lowering<(T (sext (icmp_slt T:$a, T:$b))), (ashr (ArmMember<"VQSUBS", T>.Of $a, $b), (T 63))>;
}

// ---- Between a D register and a Q register of lanes twice as wide

foreach pair = [[v8i8, v8i16], [v4i16, v4i32], [v2i32, v2i64]] in {
  defvar T = pair[0];
  defvar Wide = pair[1];
  defvar width = T.ElementBits;
  let When = ArmNeon in {
    def VMOVLS_#T : VConvert<"vmovl.s" # width, Wide, T, sext>;
    def VMOVLU_#T : VConvert<"vmovl.u" # width, Wide, T, zext>;
    def VMOVN_#T : VConvert<"vmovn.i" # Wide.ElementBits, T, Wide, trunc>;
    def VQMOVNS_#T : VConvert<"vqmovn.s" # Wide.ElementBits, T, Wide, trunc_ssat>;
    def VQMOVNU_#T : VConvert<"vqmovn.u" # Wide.ElementBits, T, Wide, trunc_usat>;
    def VQMOVUN_#T : VConvert<"vqmovun.s" # Wide.ElementBits, T, Wide, trunc_ssat_u>;
    def VMULLS_#T : Instruction<"vmull.s" # width # " $dst, $a, $b", Wide, (ins T:$a, T:$b), (smul_wide $a, $b)>;
    def VMULLU_#T : Instruction<"vmull.u" # width # " $dst, $a, $b", Wide, (ins T:$a, T:$b), (umul_wide $a, $b)>;
    def VSHRN_#T : Instruction<"vshrn.i" # Wide.ElementBits # " $dst, $a, #$n", T,
                               (ins Wide:$a, Imm<Wide, 1, width>:$n), (trunc (lshr $a, $n))>;
  }
  defvar narrow = ArmMember<"VSHRN", T>.Of;
  def : Lowering<(smulh T:$a, T:$b), (narrow (ArmMember<"VMULLS", T>.Of $a, $b), width)>;
  def : Lowering<(umulh T:$a, T:$b), (narrow (ArmMember<"VMULLU", T>.Of $a, $b), width)>;

  defvar Full = !cast<Type>("v" # !mul(T.Lanes, 2) # "i" # width);
  foreach ops = [[smul_wide, smul_low, smul_high], [umul_wide, umul_low, umul_high]] in foreach half = [0, 1] in {
    defvar lanes = !range(!mul(half, T.Lanes), !mul(!add(half, 1), T.Lanes));
    def : Lowering<(ops[!add(half, 1)] Full:$a, Full:$b), (ops[0] (shuffle $a, $a, lanes), (shuffle $b, $b, lanes))>;
  }
}

// ---- Dot products

foreach T = [v2i32, v4i32] in foreach op = [sdot4_add, udot4_add, usdot4_add] in {
  defvar Bytes = ArmShape<T>.Bytes;
  defvar mnemonic = !cond(!eq(op, sdot4_add): "vsdot", !eq(op, udot4_add): "vudot", true: "vusdot");
  let When = (all_of ArmNeon, !if(!eq(op, usdot4_add), FeatureI8mm, FeatureDotprod)), Tied = "c" in
  def !toupper(mnemonic)#_#T : Instruction<mnemonic # !if(!eq(op, udot4_add), ".u8", ".s8") # " $dst, $a, $b", T,
                                           (ins Bytes:$a, Bytes:$b, T:$c), (op $a, $b, $c)>;
}
