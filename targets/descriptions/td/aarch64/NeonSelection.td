// The NEON instructions that only selection over many operations uses.

class NeonSourcesText<dag operands> {
  list<string> Names = !filter(name, !foreach(at, !range(!size(operands)), !getdagname(operands, at)),
                               !or(!eq(name, "a"), !eq(name, "b")));
  string Text = !interleave(!foreach(name, Names, ", $" # name # NeonSpelling<!getdagarg<Type>(operands, name)>.Suffix),
                            "");
}

// `$dst` has the type `To`. An accumulator `$c` comes first among the operands, and is not written.
class NeonSelected<string mnemonic, Type To, dag operands, dag semantics, string last = "">
    : Instruction<mnemonic # " $dst" # NeonSpelling<To>.Suffix # NeonSourcesText<operands>.Text # last,
                  To, operands, semantics>, ForSelection {
  let When = A64Neon;
  let Tied = !if(!eq(!getdagname(operands, 0), "c"), "c", "");
}

foreach T = [v8i8, v16i8] in {
  def ORN_#T : NeonSelected<"orn", T, (ins T:$a, T:$b), (or $a, (xor $b, -1))>;
  def : Lowering<(xor T:$a, -1), (ArmMember<"MVN", T>.Of $a)>, ForSelection;
  def BIT_#T : NeonSelected<"bit", T, (ins T:$c, T:$a, T:$b), (bitselect $b, $a, $c)>;
  def BIF_#T : NeonSelected<"bif", T, (ins T:$c, T:$a, T:$b), (bitselect $b, $c, $a)>;
}

// A constant with one byte in each lane that is not neutral is an immediate.
foreach T = [v4i16, v2i32, v8i16, v4i32] in foreach shift = !range(0, T.ElementBits, 8) in {
  defvar Any = Imm<T, !shl(-1, !sub(T.ElementBits, 1)), !xor(!shl(-1, !sub(T.ElementBits, 1)), -1)>;
  defvar operands = (ins T:$c, Imm<T, 0, 255>:$n);
  def ORR_#shift#_#T : NeonSelected<"orr", T, operands, (or $c, (shl $n, shift)), ", #$n, lsl #" # shift>;
  def BIC_#shift#_#T : NeonSelected<"bic", T, operands, (andnot $c, (shl $n, shift)), ", #$n, lsl #" # shift>;
  def : Lowering<(or T:$a, Any:$k), (ArmMember<"ORR_" # shift, T>.Of $a, (rotr $k, shift))>;
  def : Lowering<(and T:$a, Any:$k), (ArmMember<"BIC_" # shift, T>.Of $a, (rotr (xor $k, -1), shift))>;
}

foreach T = NeonInts in {
  defvar Count = Imm<T, 1, !sub(T.ElementBits, 1)>;
  defvar shifting = (ins T:$c, T:$a, Count:$n);
  def SSRA_#T : NeonSelected<"ssra", T, shifting, (add $c, (ashr $a, $n)), ", #$n">;
  def USRA_#T : NeonSelected<"usra", T, shifting, (add $c, (lshr $a, $n)), ", #$n">;
  def SLI_#T : NeonSelected<"sli", T, shifting, (or (shl $a, $n), (and $c, (xor (shl -1, $n), -1))), ", #$n">;
  defvar Any = Imm<T, !shl(-1, !sub(T.ElementBits, 1)), !xor(!shl(-1, !sub(T.ElementBits, 1)), -1)>;
  foreach row = [(ins shl:$SLI), (ins lshr:$SRI)] in {
    defvar shift = !getdagarg<Operation>(row, 0);
    def : Lowering<(or (shift T:$a, Count:$n), (and T:$c, Any:$k)),
                   (ArmMember<!getdagname(row, 0), T>.Of $c, $a,
                    (select (icmp_eq (xor (shift -1, $n), $k), -1), $n, 0))>;
  }

  // More units add than shift.
  let When = A64Neon in def : Lowering<(shl T:$a, 1), (ArmMember<"ADD", T>.Of $a, $a)>, ForSelection;

  def CMTST_#T : NeonSelected<"cmtst", T, (ins T:$a, T:$b), (sext (icmp_ne (and $a, $b), 0))>;
  def : Lowering<(T (sext (icmp_ne T:$a, 0))), (ArmMember<"CMTST", T>.Of $a, $a)>;
  defvar with_zero = (ins (icmp_eq $a, 0):$cmeq, (icmp_sgt $a, 0):$cmgt, (icmp_slt $a, 0):$cmlt,
                          (icmp_sgt $a, -1):$cmge, (icmp_slt $a, 1):$cmle);
  foreach at = !range(!size(with_zero)) in
  def ""#!toupper(!getdagname(with_zero, at))#_zero_#T
      : NeonSelected<!getdagname(with_zero, at), T, (ins T:$a), (sext !getdagarg<dag>(with_zero, at)), ", #0">;
}

foreach T = [v8i8, v4i16, v2i32, v16i8, v8i16, v4i32] in {
  defvar three = (ins T:$c, T:$a, T:$b);
  def MLA_#T : NeonSelected<"mla", T, three, (add $c, (mul $a, $b))>;
  def MLS_#T : NeonSelected<"mls", T, three, (sub $c, (mul $a, $b))>;
  def SABA_#T : NeonSelected<"saba", T, three, (add $c, (sabd $a, $b))>;
  def UABA_#T : NeonSelected<"uaba", T, three, (add $c, (uabd $a, $b))>;
}

// ---- One lane of an operand

foreach T = [v8i8, v4i16, v2i32, v16i8, v8i16, v4i32, v2i64, v2f32, v4f32, v2f64] in {
  defvar lane = "." # NeonSpelling<T>.Lane;
  defvar Index = Imm<i32, 0, !sub(T.Lanes, 1)>;
  foreach From = !filter(it, AArch64Vectors,
                         !and(!eq(!cast<Vec>(it).Element, !cast<Vec>(T).Element), !gt(it.Lanes, 1))) in {
    defvar Source = Imm<i32, 0, !sub(From.Lanes, 1)>;
    let When = A64Neon, Tied = "a" in
    def INS_#T#_#From
        : Instruction<"ins $dst" # lane # "[$n], $b" # lane # "[$m]", T, (ins T:$a, From:$b, Index:$n, Source:$m),
                      (insert_lane $a, (extract_lane $b, $m), $n)>, ForSelection;
    let When = A64Neon in
    def DUP_#T#_#From
        : Instruction<"dup $dst" # NeonSpelling<T>.Suffix # ", $b" # lane # "[$m]", T, (ins From:$b, Source:$m),
                      (splat (extract_lane $b, $m))>, ForSelection;
  }
}
foreach T = [v2i32, v4i32, v2f32, v4f32, v2f64] in
foreach From = !filter(it, AArch64Vectors,
                       !and(!eq(!cast<Vec>(it).Element, !cast<Vec>(T).Element), !gt(it.Lanes, 1))) in {
  defvar text = " $dst" # NeonSpelling<T>.Suffix # ", $a" # NeonSpelling<T>.Suffix # ", $b." # NeonSpelling<T>.Lane #
      "[$n]";
  defvar operands = (ins T:$a, From:$b, Imm<i32, 0, !sub(From.Lanes, 1)>:$n);
  defvar picked = (T (splat (extract_lane $b, $n)));
  defvar all = !if(!eq(T.Kind, "int"),
                   (ins (mul $a, picked):$mul, (add $c, (mul $a, picked)):$mla, (sub $c, (mul $a, picked)):$mls),
                   (ins (fmul $a, picked):$fmul, (fma $a, picked, $c):$fmla, (fma (fneg $a), picked, $c):$fmls));
  foreach at = !range(3) in let When = A64Neon, Tied = !if(at, "c", "") in
  def ""#!toupper(!getdagname(all, at))#_lane_#T#_#From
      : Instruction<!getdagname(all, at) # text, T, !if(at, !con((ins T:$c), operands), operands),
                    !getdagarg<dag>(all, at)>, ForSelection;
}

foreach T = [v2f32, v2f64] in
def : Lowering<(fadd (extract_lane T:$a, 0), (extract_lane $a, 1)), (ArmMember<"FADDP", T>.Of $a)>;

foreach From = [v2f32, v4f32, v2f64] in {
  defvar T = From.Element;
  defvar operands = (ins T:$a, From:$b, Imm<i32, 0, !sub(From.Lanes, 1)>:$n);
  defvar picked = (extract_lane $b, $n);
  defvar all = (ins (fmul $a, picked):$fmul, (fma $a, picked, $c):$fmla, (fma (fneg $a), picked, $c):$fmls);
  foreach at = !range(3) in let When = A64Neon, Tied = !if(at, "c", "") in
  def ""#!toupper(!getdagname(all, at))#_lane_#T#_#From
      : Instruction<!getdagname(all, at) # " $dst, $a, $b." # NeonSpelling<From>.Lane # "[$n]", T,
                    !if(at, !con((ins T:$c), operands), operands), !getdagarg<dag>(all, at)>, ForSelection;
}

// ---- Between lanes and those twice as wide

foreach types = [[v8i8, v16i8, v8i16], [v4i16, v8i16, v4i32], [v2i32, v4i32, v2i64]] in {
  defvar Half = types[0];
  defvar Full = types[1];
  defvar Wide = types[2];
  defvar width = Half.ElementBits;

  foreach sign = ["s", "u"] in foreach upper = ["", "2"] in {
    defvar T = !if(!empty(upper), Half, Full);
    defvar extend = !cast<Operation>(!if(!eq(sign, "s"), "sext", "zext") # !if(!empty(upper), "", "_high"));
    defvar a = (Wide (extend $a));
    defvar b = (Wide (extend $b));
    defvar product = (!cast<Operation>(sign # !if(!empty(upper), "mul_wide", "mul_high")) $a, $b);
    defvar distance = (Wide (!if(!empty(upper), zext, zext_high) (!cast<Operation>(sign # "abd") $a, $b)));
    defvar two = (ins T:$a, T:$b);
    defvar three = (ins Wide:$c, T:$a, T:$b);
    defvar rows = [(ins (add a, b):$addl, two), (ins (sub a, b):$subl, two), (ins distance:$abdl, two),
                   (ins (add $a, b):$addw, (ins Wide:$a, T:$b)), (ins (sub $a, b):$subw, (ins Wide:$a, T:$b)),
                   (ins (add $c, product):$mlal, three), (ins (sub $c, product):$mlsl, three),
                   (ins (add $c, distance):$abal, three)];
    foreach row = rows in {
      defvar mnemonic = sign # !getdagname(row, 0) # upper;
      def ""#!toupper(mnemonic)#_#T : NeonSelected<mnemonic, Wide, !getdagarg<dag>(row, 1), !getdagarg<dag>(row, 0)>;
    }
    def ""#!toupper(sign)#SHLL#upper#_#T
        : NeonSelected<sign # "shll" # upper, Wide, (ins T:$a, Imm<Wide, 1, !sub(width, 1)>:$n), (shl a, $n), ", #$n">;
  }
  foreach row = [(ins sadd_pairs:$sadalp), (ins uadd_pairs:$uadalp)] in
  def ""#!toupper(!getdagname(row, 0))#_#Wide
      : NeonSelected<!getdagname(row, 0), Wide, (ins Wide:$c, Full:$a), (add $c, (!getdagarg<Operation>(row, 0) $a))>;

  defvar shifting = (ins Wide:$a, Imm<Wide, 1, width>:$n);
  def SHRN_#Half : NeonSelected<"shrn", Half, shifting, (trunc (lshr $a, $n)), ", #$n">;
  def RSHRN_#Half : NeonSelected<"rshrn", Half, shifting, (trunc (lshr (add $a, (shl 1, (add $n, -1))), $n)), ", #$n">;
  def SQSHRN_#Half : NeonSelected<"sqshrn", Half, shifting, (trunc_ssat (ashr $a, $n)), ", #$n">;
  def UQSHRN_#Half : NeonSelected<"uqshrn", Half, shifting, (trunc_usat (lshr $a, $n)), ", #$n">;
  def SQSHRUN_#Half : NeonSelected<"sqshrun", Half, shifting, (trunc_ssat_u (ashr $a, $n)), ", #$n">;
  def ADDHN_#Half : NeonSelected<"addhn", Half, (ins Wide:$a, Wide:$b), (trunc (lshr (add $a, $b), width))>;
  def SUBHN_#Half : NeonSelected<"subhn", Half, (ins Wide:$a, Wide:$b), (trunc (lshr (sub $a, $b), width))>;
  defvar Count = Imm<Wide, 1, width>;
  def : Lowering<(Half (trunc (ashr Wide:$a, Count:$n))), (ArmMember<"SHRN", Half>.Of $a, $n)>;
  def : Lowering<(Half (trunc (lshr (add Wide:$a, Imm<Wide, 1, !shl(1, !sub(width, 1))>:$k), Count:$n))),
                 (ArmMember<"RSHRN", Half>.Of $a, (select (icmp_eq (shl 1, (add $n, -1)), $k), $n, 0))>;
}

// The sums of the neighbours in one register fill half of another.
foreach types = [[v16i8, v8i8], [v8i16, v4i16], [v4i32, v2i32]] in {
  defvar Full = types[0];
  defvar sides = !foreach(first, [0, 1], (shuffle $a, $a, !range(first, Full.Lanes, 2)));
  defvar spelling = NeonSpelling<Full>.Suffix;
  let When = A64Neon in
  def ADDP_own_#Full : Instruction<"addp $dst" # spelling # ", $a" # spelling # ", $a" # spelling, types[1],
                                   (ins Full:$a), (add sides[0], sides[1])>, ForSelection;
}

// ---- Floats

foreach T = [v2f32, v4f32, v2f64] in {
  defvar I = ArmShape<T>.Int;
  def FMLS_#T : NeonSelected<"fmls", T, (ins T:$c, T:$a, T:$b), (fma (fneg $a), $b, $c)>;
  defvar two = (ins T:$a, T:$b);
  defvar sides = !foreach(first, [0, 1], (shuffle $a, $b, !range(first, !mul(T.Lanes, 2), 2)));
  def FADDP_pairs_#T : NeonSelected<"faddp", T, two, (fadd sides[0], sides[1])>;
  def FACGT_#T : NeonSelected<"facgt", I, two, (sext (fcmp_ogt (fabs $a), (fabs $b)))>;
  def FACGE_#T : NeonSelected<"facge", I, two, (sext (fcmp_oge (fabs $a), (fabs $b)))>;
  def FABD_#T : NeonSelected<"fabd", T, (ins T:$a, T:$b), (fabs (fsub $a, $b))>;
  defvar with_zero = (ins fcmp_oeq:$fcmeq, fcmp_ogt:$fcmgt, fcmp_oge:$fcmge, fcmp_olt:$fcmlt, fcmp_ole:$fcmle);
  foreach at = !range(!size(with_zero)) in
  def ""#!toupper(!getdagname(with_zero, at))#_zero_#T
      : NeonSelected<!getdagname(with_zero, at), I, (ins T:$a), (sext (!getdagarg<Operation>(with_zero, at) $a, 0)),
                     ", #0.0">;
}
