// NEON on integers.

defvar A64Neon = (all_of FeatureNeon);
defvar NeonInts = [v8i8, v4i16, v2i32, v1i64, v16i8, v8i16, v4i32, v2i64];
let When = A64Neon in def : Booleans<AArch64Vectors, sext>;

// How the assembly names a register of this type: `$a.4s`, or `$a:d` for the scalar form that takes a lone lane.
class NeonSpelling<Type T> {
  string Lane = !substr("bhsd", !sub(!logtwo(T.ElementBits), 3), 1);
  string Suffix = !if(!eq(T.Lanes, 1), ":d", "." # T.Lanes # Lane);
}
class NeonUnary<string mnemonic, Type To, Type From, dag semantics>
    : Instruction<mnemonic # " $dst" # NeonSpelling<To>.Suffix # ", $a" # NeonSpelling<From>.Suffix, To, (ins From:$a),
                  semantics>;
class NeonBinary<string mnemonic, Type T, dag semantics, Type To = T, string suffix = NeonSpelling<T>.Suffix>
    : Instruction<mnemonic # " $dst" # NeonSpelling<To>.Suffix # ", $a" # suffix # ", $b" # suffix, To,
                  (ins T:$a, T:$b), semantics>;
class NeonCompare<string mnemonic, Type T, Operation comparison>
    : NeonBinary<mnemonic, T, (sext (comparison $a, $b)), ArmShape<T>.Int>;
class NeonShift<string mnemonic, Type T, bit isSigned, string suffix = NeonSpelling<T>.Suffix>
    : Instruction<mnemonic # " $dst" # suffix # ", $a" # suffix # ", $n" # suffix, T, (ins T:$a, T:$n),
                  ArmShiftBySignedCount<T, isSigned>.Result>;
class NeonShiftImmediate<string mnemonic, Type T, dag semantics, dag kept = (ins),
                         string suffix = NeonSpelling<T>.Suffix>
    : Instruction<mnemonic # " $dst" # suffix # ", $a" # suffix # ", #$n", T,
                  !con(kept, (ins T:$a, Imm<T, 1, !sub(T.ElementBits, 1)>:$n)), semantics>;
class NeonReduce<string mnemonic, Vec T, Operation reduction>
    : Instruction<mnemonic # " $dst, $a" # NeonSpelling<T>.Suffix, T.Element, (ins T:$a), (reduction $a)> {
  let Regs = (ins FPR:$dst);
}

// The halves of a vector of this many lanes.
class NeonHalves<dag vector, int lanes> {
  dag Low = (shuffle vector, vector, !range(!div(lanes, 2)));
  dag High = (shuffle vector, vector, !range(!div(lanes, 2), lanes));
}

// ---- Bits and bytes

let When = A64Neon in foreach T = [v8i8, v16i8] in {
  def AND_#T : NeonBinary<"and", T, (and $a, $b)>;
  def ORR_#T : NeonBinary<"orr", T, (or $a, $b)>;
  def EOR_#T : NeonBinary<"eor", T, (xor $a, $b)>;
  def BIC_#T : NeonBinary<"bic", T, (andnot $a, $b)>;
  def MVN_#T : NeonUnary<"mvn", T, T, (xor $a, (T -1))>;
  def CNT_#T : NeonUnary<"cnt", T, T, (ctpop $a)>;
  def RBIT_#T : NeonUnary<"rbit", T, T, (bitreverse $a)>;
  let Tied = "m", Operands = (ins T:$m, T:$a, T:$b) in
  def BSL_#T : NeonBinary<"bsl", T, (bitselect $m, $a, $b)>;
}

// ---- Lanes of every width

foreach T = NeonInts in {
  defvar width = T.ElementBits;
  let When = A64Neon in {
    def ADD_#T : NeonBinary<"add", T, (add $a, $b)>;
    def SUB_#T : NeonBinary<"sub", T, (sub $a, $b)>;
    def NEG_#T : NeonUnary<"neg", T, T, (sub (T 0), $a)>;
    def ABS_#T : NeonUnary<"abs", T, T, (abs $a)>;
    def SQADD_#T : NeonBinary<"sqadd", T, (sadd_sat $a, $b)>;
    def UQADD_#T : NeonBinary<"uqadd", T, (uadd_sat $a, $b)>;
    def SQSUB_#T : NeonBinary<"sqsub", T, (ssub_sat $a, $b)>;
    def UQSUB_#T : NeonBinary<"uqsub", T, (usub_sat $a, $b)>;
    def CMEQ_#T : NeonCompare<"cmeq", T, icmp_eq>;
    def CMGT_#T : NeonCompare<"cmgt", T, icmp_sgt>;
    def CMGE_#T : NeonCompare<"cmge", T, icmp_sge>;
    def CMHI_#T : NeonCompare<"cmhi", T, icmp_ugt>;
    def CMHS_#T : NeonCompare<"cmhs", T, icmp_uge>;
    def SSHL_#T : NeonShift<"sshl", T, true>;
    def USHL_#T : NeonShift<"ushl", T, false>;
    def SHL_#T : NeonShiftImmediate<"shl", T, (shl $a, $n)>;
    def SSHR_#T : NeonShiftImmediate<"sshr", T, (ashr $a, $n)>;
    def USHR_#T : NeonShiftImmediate<"ushr", T, (lshr $a, $n)>;
    defvar vacated = (xor (lshr (T -1), $n), (T -1));
    let Tied = "b" in def SRI_#T : NeonShiftImmediate<"sri", T, (or (lshr $a, $n), (and $b, vacated)), (ins T:$b)>;
  }
  defvar Mask = !cast<Type>("v" # T.Lanes # "i1");
  def : Lowering<(select Mask:$c, T:$a, T:$b), (ArmMember<"BSL", ArmShape<T>.Bytes>.Of (T (sext $c)), $a, $b)>;

  defm : ArmVectorShifts<T, "USHL", "SSHL">;
  defvar count = (and $n, (T !sub(width, 1)));
  defvar rest = (sub (T width), count);
  defvar left = ArmMember<"SHL", T>.Of;
  defvar insert = ArmMember<"SRI", T>.Of;
  def : Lowering<(rotl T:$a, T:$n), (insert (left $a, count), $a, rest)>;
  def : Lowering<(rotr T:$a, T:$n), (insert (left $a, rest), $a, count)>;
  def : Lowering<(fshl T:$a, T:$b, T:$n), (insert (left $a, count), $b, rest)>;
  def : Lowering<(fshr T:$a, T:$b, T:$n), (insert (left $a, rest), $b, count)>;
}

// A rotate by whole bytes is one shuffle.
foreach T = [v8i16, v4i32, v2i64] in foreach step = !range(1, !div(T.ElementBits, 8)) in {
  defvar last = !sub(!div(T.ElementBits, 8), 1);
  defvar bytes = (v16i8 (bitcast $a));
  defvar rotated = (shuffle bytes, bytes,
                            !foreach(i, !range(16), !or(!and(i, !xor(last, 15)), !and(!add(i, step), last))));
  let When = A64Neon in {
    def : Lowering<(rotr T:$a, (T !mul(step, 8))), rotated>;
    def : Lowering<(rotl T:$a, (T !sub(T.ElementBits, !mul(step, 8)))), rotated>;
  }
}

// ---- Lanes of up to 32 bits

let When = A64Neon in foreach T = [v8i8, v4i16, v2i32, v16i8, v8i16, v4i32] in {
  def MUL_#T : NeonBinary<"mul", T, (mul $a, $b)>;
  def CLZ_#T : NeonUnary<"clz", T, T, (ctlz $a)>;
  def SMIN_#T : NeonBinary<"smin", T, (smin $a, $b)>;
  def SMAX_#T : NeonBinary<"smax", T, (smax $a, $b)>;
  def UMIN_#T : NeonBinary<"umin", T, (umin $a, $b)>;
  def UMAX_#T : NeonBinary<"umax", T, (umax $a, $b)>;
  def SHADD_#T : NeonBinary<"shadd", T, (savg_floor $a, $b)>;
  def UHADD_#T : NeonBinary<"uhadd", T, (uavg_floor $a, $b)>;
  def SRHADD_#T : NeonBinary<"srhadd", T, (savg_ceil $a, $b)>;
  def URHADD_#T : NeonBinary<"urhadd", T, (uavg_ceil $a, $b)>;
  def SABD_#T : NeonBinary<"sabd", T, (sabd $a, $b)>;
  def UABD_#T : NeonBinary<"uabd", T, (uabd $a, $b)>;
  if !gt(T.ElementBits, 8) then def SQRDMULH_#T : NeonBinary<"sqrdmulh", T, (smul_fraction $a, $b)>;

  defvar Pairs = ArmRecast<T, !mul(T.ElementBits, 2)>.Of;
  defvar operands = "addlp $dst." # Pairs.Lanes # NeonSpelling<Pairs>.Lane # ", $a" # NeonSpelling<T>.Suffix;
  def UADDLP_#Pairs : Instruction<"u" # operands, Pairs, (ins T:$a), (uadd_pairs $a)>;
  def SADDLP_#Pairs : Instruction<"s" # operands, Pairs, (ins T:$a), (sadd_pairs $a)>;
  if !gt(T.Lanes, 2) then {
    def ADDV_#T : NeonReduce<"addv", T, reduce_add>;
    def UMINV_#T : NeonReduce<"uminv", T, reduce_umin>;
    def UMAXV_#T : NeonReduce<"umaxv", T, reduce_umax>;
    def SMINV_#T : NeonReduce<"sminv", T, reduce_smin>;
    def SMAXV_#T : NeonReduce<"smaxv", T, reduce_smax>;
  }
}
let When = A64Neon in def ADDP_v2i64 : NeonReduce<"addp", v2i64, reduce_add>;

// ---- Dot products, and the bit counts of wider lanes and of scalars

foreach T = [v4i16, v2i32, v1i64, v8i16, v4i32, v2i64] in {
  defvar Bytes = ArmShape<T>.Bytes;
  defm : ArmWideBitCounts<T, "UADDLP">;
  def : Lowering<(bitreverse T:$a), (ArmMember<"RBIT", Bytes>.Of (bswap $a))>;
  if !eq(T.ElementBits, 64) then
  def : Lowering<(cttz T:$a), (ctpop (T (ArmMember<"BIC", Bytes>.Of (add $a, (T -1)), $a)))>;
}

foreach T = [v2i32, v4i32] in {
  defvar Bytes = ArmShape<T>.Bytes;
  let Tied = "c", Operands = (ins T:$c, Bytes:$a, Bytes:$b) in {
    let When = (all_of FeatureDotprod) in {
      def UDOT_#T : NeonBinary<"udot", Bytes, (udot4_add $a, $b, $c), T>;
      def SDOT_#T : NeonBinary<"sdot", Bytes, (sdot4_add $a, $b, $c), T>;
    }
    let When = (all_of FeatureI8mm) in def USDOT_#T : NeonBinary<"usdot", Bytes, (usdot4_add $a, $b, $c), T>;
  }
  def : Lowering<(ctpop T:$a), (ArmMember<"UDOT", T>.Of 0, (ctpop (Bytes (bitcast $a))), 1)>;
}

def : Lowering<(ctpop i64:$a), (i64 (zext (ADDV_v8i8 (CNT_v8i8 (v8i8 (bitcast $a))))))>;
