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
  def BIC_#T : NeonBinary<"bic", T, (and $a, (xor $b, (T -1)))>;
  def MVN_#T : NeonUnary<"mvn", T, T, (xor $a, (T -1))>;
  def CNT_#T : NeonUnary<"cnt", T, T, (ctpop $a)>;
  def RBIT_#T : NeonUnary<"rbit", T, T, (bitreverse $a)>;
  let Tied = "m", Operands = (ins T:$m, T:$a, T:$b) in
  def BSL_#T : NeonBinary<"bsl", T, (or (and $m, $a), (and (xor $m, (T -1)), $b))>;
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

  defvar Pairs = ArmRecast<T, !mul(T.ElementBits, 2)>.Of;
  defvar asm = "uaddlp $dst." # Pairs.Lanes # NeonSpelling<Pairs>.Lane # ", $a" # NeonSpelling<T>.Suffix;
  def UADDLP_#Pairs : Instruction<asm, Pairs, (ins T:$a), ArmPairSums<Pairs>.Result>;
  if !gt(T.Lanes, 2) then {
    def ADDV_#T : NeonReduce<"addv", T, reduce_add>;
    def UMINV_#T : NeonReduce<"uminv", T, reduce_umin>;
  }
}
let When = A64Neon in def ADDP_v2i64 : NeonReduce<"addp", v2i64, reduce_add>;

// ---- Bit counts of wider lanes, and of scalars

foreach T = [v4i16, v2i32, v1i64, v8i16, v4i32, v2i64] in {
  defvar Bytes = ArmShape<T>.Bytes;
  defm : ArmWideBitCounts<T, "UADDLP">;
  def : Lowering<(bitreverse T:$a), (ArmMember<"RBIT", Bytes>.Of (bswap $a))>;
  if !eq(T.ElementBits, 64) then
  def : Lowering<(cttz T:$a), (ctpop (T (ArmMember<"BIC", Bytes>.Of (add $a, (T -1)), $a)))>;
}

foreach T = [v2i32, v4i32] in {
  defvar Bytes = ArmShape<T>.Bytes;
  defvar products = !foreach(at, [0, 8, 16, 24], (mul (and (lshr (T (bitcast $a)), (T at)), (T 255)),
                                                      (and (lshr (T (bitcast $b)), (T at)), (T 255))));
  let When = (all_of FeatureDotprod), Tied = "c", Operands = (ins T:$c, Bytes:$a, Bytes:$b) in
  def UDOT_#T : NeonBinary<"udot", Bytes, !foldl((T $c), products, sum, product, (add sum, product)), T>;
  def : Lowering<(ctpop T:$a), (ArmMember<"UDOT", T>.Of 0, (ctpop (Bytes (bitcast $a))), 1)>;
}

def : Lowering<(ctpop i64:$a), (i64 (zext (ADDV_v8i8 (CNT_v8i8 (v8i8 (bitcast $a))))))>;

// ---- Between lanes and those twice as wide. The forms that end in 2 use the high half of a full register.

foreach types = [[v8i8, v16i8, v8i16], [v4i16, v8i16, v4i32], [v2i32, v4i32, v2i64]] in {
  defvar Half = types[0];
  defvar Full = types[1];
  defvar Wide = types[2];
  defvar a = NeonHalves<(Full $a), Full.Lanes>;
  defvar b = NeonHalves<(Full $b), Full.Lanes>;
  let When = A64Neon in def XTN_#Half : NeonUnary<"xtn", Half, Wide, (trunc $a)>;

  foreach sign = ["S", "U"] in {
    defvar extend = !if(!eq(sign, "S"), sext, zext);
    defvar prefix = !tolower(sign);
    let When = A64Neon in {
      def sign#XTL_#Half : NeonUnary<prefix # "xtl", Wide, Half, (extend $a)>;
      def sign#XTL2_#Full : NeonUnary<prefix # "xtl2", Wide, Full, (extend a.High)>;
      def sign#MULL_#Half : NeonBinary<prefix # "mull", Half, (mul (Wide (extend $a)), (Wide (extend $b))), Wide>;
      def sign#MULL2_#Full
          : NeonBinary<prefix # "mull2", Full, (mul (Wide (extend a.High)), (Wide (extend b.High))), Wide>;
    }
    defvar Both = !cast<Type>("v" # Full.Lanes # "i" # Wide.ElementBits);
    def : Lowering<(Both (extend Full:$a)), (concat (ArmMember<sign # "XTL", Half>.Of a.Low),
                                                    (ArmMember<sign # "XTL2", Full>.Of $a))>;

    defvar high_product = !if(!eq(sign, "S"), smulh, umulh);
    defvar multiply = ArmMember<sign # "MULL", Half>.Of;
    defvar products = (Full (multiply $a, $b));
    def : Lowering<(high_product Half:$a, Half:$b), (shuffle products, products, ArmPermutes<Half.Lanes, 1>.Unzip)>;
    def : Lowering<(high_product Full:$a, Full:$b),
                   (shuffle (Full (multiply a.Low, b.Low)), (Full (ArmMember<sign # "MULL2", Full>.Of $a, $b)),
                            ArmPermutes<Full.Lanes, 1>.Unzip)>;
  }
}
