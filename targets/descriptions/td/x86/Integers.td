// Integers in the general registers. A record is named by its mnemonic and type: ADD_i32, and ADD_i32_imm.

// Each flag is a condition of `setcc` and `cmovcc`.
foreach suffix = ["E", "NE", "B", "AE", "BE", "A", "L", "LE", "O", "P", "NP", "G", "GE"] in def Cond # suffix : Flag;
defvar X86Flags = [CondE, CondNE, CondB, CondAE, CondBE, CondA, CondL, CondLE, CondO, CondP, CondNP, CondG, CondGE];

foreach name = ["RAX", "RCX", "RDX"] in def ""#name : RegisterClass<64>;

// What a wide multiplication or a division leaves in RDX.
foreach T = [i32, i64] in def Upper_ # T : Output<T>;

class X86Scalar<string asm, Type type, dag operands, dag semantics, dag needs = (all_of)>
    : Instruction<asm, type, operands, semantics> {
  let When = !if(!eq(type, i64), !con((all_of Feature64bitMode), needs), needs);
}

// It sets these flags, and leaves no other as it was.
class X86Writes<dag flags, list<Output> registers = []> {
  list<Output> Others = !listremove(!listconcat(registers, X86Flags),
                                    !foreach(at, !range(!size(flags)), !getdagop<Output>(!getdagarg<dag>(flags, at))));
}

class X86Alu<string asm, Type type, dag operands, dag semantics, dag flags = (ins), dag needs = (all_of)>
    : X86Scalar<asm, type, operands, semantics, needs> {
  let Tied = "a";
  let Sets = flags;
  let Clobbers = X86Writes<flags>.Others;
}

class X86Test<string asm, dag operands, dag flags, dag needs = (all_of)> : Instruction<asm, ?, operands, ?> {
  let When = needs;
  let Sets = flags;
  let Clobbers = X86Writes<flags>.Others;
}

// An immediate has at most 32 bits, and is sign-extended.
class X86Immediate<Type type> {
  defvar half = !shl(1, !if(!eq(type, i64), 31, !sub(type.ElementBits, 1)));
  Imm Any = Imm<type, !sub(0, half), !sub(half, 1)>;
}

multiclass X86AluPair<string mnemonic, Type T, dag semantics, dag flags = (ins)> {
  defvar asm = !tolower(mnemonic) # " $dst, $b";
  def NAME # mnemonic # "_" # T : X86Alu<asm, T, (ins T:$a, T:$b), semantics, flags>;
  def NAME # mnemonic # "_" # T # "_imm" : X86Alu<asm, T, (ins T:$a, X86Immediate<T>.Any:$b), semantics, flags>;
}

foreach flag = [CondE, CondNE, CondB, CondAE, CondBE, CondA, CondL, CondLE, CondO, CondP, CondNP] in {
  defvar mnemonic = "SET" # !substr(!cast<string>(flag), 4);
  def ""#mnemonic : Instruction<!tolower(mnemonic) # " $dst", i8, (ins flag:$holds), (freeze (i8 (zext $holds)))>;
}

let Regs = (ins GPR:$c) in def TEST_i1 : X86Test<"test $c, 1", (ins i1:$c), (ins (CondNE $c))>;

foreach T = [i8, i16, i32, i64] in {
  defvar width = T.ElementBits;
  defvar mode = !if(!eq(T, i64), (all_of Feature64bitMode), (all_of));
  defvar sum = (add $a, $b);
  defvar difference = (sub $a, $b);

  defm "" : X86AluPair<"ADD", T, sum, (ins (CondB (icmp_ult sum, $a)), (CondAE (icmp_uge sum, $a)),
                                           (CondO (icmp_slt (and (xor sum, $a), (xor sum, $b)), 0)))>;
  defm "" : X86AluPair<"SUB", T, difference, (ins (CondB (icmp_ult $a, $b)),
                                                  (CondO (icmp_slt (and (xor difference, $a), (xor $a, $b)), 0)))>;
  def NEG_ # T : X86Alu<"neg $dst", T, (ins T:$a), (sub 0, $a), (ins (CondL (icmp_sgt $a, 0)))>;

  defvar order = (ins (CondE (icmp_eq $a, $b)), (CondNE (icmp_ne $a, $b)), (CondB (icmp_ult $a, $b)),
                      (CondBE (icmp_ule $a, $b)), (CondL (icmp_slt $a, $b)), (CondLE (icmp_sle $a, $b)));
  def CMP_ # T : X86Test<"cmp $a, $b", (ins T:$a, T:$b), order, mode>;

  // There is no `cmov` of a byte, and that of 16 bits is longer, so both move 32.
  defvar view = !if(!lt(width, 32), ":d", "");
  foreach flag = [CondE, CondNE, CondB, CondL, CondO] in {
    defvar mnemonic = "CMOV" # !substr(!cast<string>(flag), 4);
    let Tied = "a" in
    def ""#mnemonic # "_" # T : X86Scalar<!tolower(mnemonic) # " $dst" # view # ", $b" # view, T,
                                          (ins T:$a, T:$b, flag:$holds), (select $holds, $b, $a), (all_of FeatureCmov)>;
  }

  // A count is taken modulo 32, or 64, so a narrow value can be shifted all the way out.
  defvar Whole = !if(!eq(T, i64), i64, i32);
  defvar Count = Imm<T, 0, !sub(width, 1)>;
  defvar count = (and $n, !sub(Whole.ElementBits, 1));
  foreach op = [shl, lshr, ashr] in {
    defvar mnemonic = !cond(!eq(op, shl): "SHL", !eq(op, lshr): "SHR", true: "SAR");
    defvar extend = !if(!eq(op, ashr), sext, zext);
    let Regs = (ins RCX:$n) in
    def ""#mnemonic # "_" # T
        : X86Alu<!tolower(mnemonic) # " $dst, $n:b", T, (ins T:$a, T:$n),
                 !if(!eq(T, Whole), (op $a, count), (trunc (op (i32 (extend $a)), (i32 (zext count)))))>;
    def : Lowering<(op T:$a, T:$n), (!cast<Instruction>(mnemonic # "_" # T) $a, $n)>;
    def ""#mnemonic # "_" # T # "_imm" : X86Alu<!tolower(mnemonic) # " $dst, $n", T, (ins T:$a, Count:$n), (op $a, $n)>;
    if !eq(T, Whole) then {
      def ""#mnemonic # "X_" # T
          : X86Scalar<!tolower(mnemonic) # "x $dst, $a, $n", T, (ins T:$a, T:$n), (op $a, count), (all_of FeatureBmi2)>;
      def : Lowering<(op T:$a, T:$n), (!cast<Instruction>(mnemonic # "X_" # T) $a, $n)>;
    }
  }
  foreach op = [rotl, rotr] in {
    defvar mnemonic = !if(!eq(op, rotl), "ROL", "ROR");
    let Regs = (ins RCX:$n) in
    def ""#mnemonic # "_" # T : X86Alu<!tolower(mnemonic) # " $dst, $n:b", T, (ins T:$a, T:$n), (op $a, $n)>;
    def ""#mnemonic # "_" # T # "_imm" : X86Alu<!tolower(mnemonic) # " $dst, $n", T, (ins T:$a, Count:$n), (op $a, $n)>;
  }

  foreach Narrow = !filter(narrow, [i8, i16], !lt(narrow.ElementBits, width)) in {
    // Writing 32 bits clears the rest.
    def MOVZX_ # T # "_" # Narrow : X86Scalar<"movzx $dst:d, $a", T, (ins Narrow:$a), (zext $a)>;
    def MOVSX_ # T # "_" # Narrow : X86Scalar<"movsx $dst" # view # ", $a", T, (ins Narrow:$a), (sext $a)>;
  }
}

def MOV_i64_i32 : X86Scalar<"mov $dst:d, $a", i64, (ins i32:$a), (zext $a)>;
def MOVSXD_i64_i32 : X86Scalar<"movsxd $dst, $a", i64, (ins i32:$a), (sext $a)>;

// Narrower integers use these too, in the low bits.
foreach T = [i32, i64] in {
  defvar width = T.ElementBits;
  defvar limits = X86Limits<T>;
  defvar Upper = !cast<Output>("Upper_" # T);

  defm "" : X86AluPair<"AND", T, (and $a, $b)>;
  defm "" : X86AluPair<"OR", T, (or $a, $b)>;
  defm "" : X86AluPair<"XOR", T, (xor $a, $b)>;
  let Tied = "a" in {
    def NOT_ # T : X86Scalar<"not $dst", T, (ins T:$a), (xor $a, -1)>;
    def BSWAP_ # T : X86Scalar<"bswap $dst", T, (ins T:$a), (bswap $a)>;
  }
  def ANDN_ # T : X86Alu<"andn $dst, $b, $a", T, (ins T:$a, T:$b), (andnot $a, $b), needs = (all_of FeatureBmi)> {
    let Tied = "";
  }
  def RORX_ # T # "_imm" : X86Scalar<"rorx $dst, $a, $n", T, (ins T:$a, Imm<T, 0, !sub(width, 1)>:$n), (rotr $a, $n),
                                     (all_of FeatureBmi2)>;

  foreach op = [umulh, smulh] in {
    defvar mnemonic = !if(!eq(op, umulh), "MUL", "IMUL");
    defvar overflows = !if(!eq(op, umulh), umul_overflow, smul_overflow);
    let Regs = !con((ins RAX:$a, RAX:$dst), !dag(ins, [RDX], ["Upper_" # T])) in
    def ""#mnemonic # "_" # T # "_wide"
        : X86Alu<!tolower(mnemonic) # " $b", T, (ins T:$a, T:$b), (mul $a, $b),
                 (ins (Upper (op $a, $b)), (CondO (overflows $a, $b)))>;
    defvar product = (!cast<Instruction>(mnemonic # "_" # T # "_wide") $a, $b);
    def : Lowering<(op T:$a, T:$b), (Upper product)>;
    def : Lowering<(!cast<Operation>(!if(!eq(op, umulh), umul_wide, smul_wide)) T:$a, T:$b),
                   (concat product, (Upper product))>;
    def : Lowering<(i8 (zext (overflows T:$a, T:$b))), (SETO (CondO product))>;
  }
  // Given one register for both halves, it leaves the upper.
  let Regs = (ins RDX:$a) in
  def MULX_ # T : X86Scalar<"mulx $dst, $dst, $b", T, (ins T:$a, T:$b), (umulh $a, $b), (all_of FeatureBmi2)>;
  def IMUL_ # T : X86Alu<"imul $dst, $b", T, (ins T:$a, T:$b), (mul $a, $b), (ins (CondO (smul_overflow $a, $b)))>;
  def : Lowering<(i8 (zext (smul_overflow T:$a, T:$b))), (SETO (CondO (!cast<Instruction>("IMUL_" # T) $a, $b)))>;
  let Tied = "" in
  def IMUL_ # T # "_imm" : X86Alu<"imul $dst, $a, $b", T, (ins T:$a, X86Immediate<T>.Any:$b), (mul $a, $b)>;

  foreach signed = [false, true] in {
    defvar mnemonic = !if(signed, "IDIV", "DIV");
    defvar quotient = !if(signed, sdiv, udiv);
    defvar remainder = !if(signed, srem, urem);
    defvar extension = !if(signed, (ashr $a, limits.Top), (T 0));
    // A dividend that needs its upper half may trap, so it counts as a division by zero.
    defvar divisor = (select (icmp_eq $upper, extension), $b, 0);
    let Regs = !con((ins RAX:$a, RDX:$upper, RAX:$dst), !dag(ins, [RDX], ["Upper_" # T])),
        Cost = SlowCosts<T>.Division in
    def ""#mnemonic # "_" # T : X86Alu<!tolower(mnemonic) # " $b", T, (ins T:$a, T:$upper, T:$b),
                                       (quotient $a, divisor), (ins (Upper (remainder $a, divisor)))>;
    defvar frozen = (freeze $a);
    defvar upper = !if(signed, (ashr frozen, limits.Top), (T 0));
    defvar division = (!cast<Instruction>(mnemonic # "_" # T) frozen, upper, $b);
    def : Lowering<(quotient T:$a, T:$b), division>;
    def : Lowering<(remainder T:$a, T:$b), (Upper division)>;
  }

  let Tied = "" in {
    defvar is_zero = (icmp_eq $a, 0);
    def BSF_ # T : X86Alu<"bsf $dst, $a", T, (ins T:$a), (select is_zero, limits.Unspecified, (cttz $a)),
                          (ins (CondE is_zero))>;
    def BSR_ # T : X86Alu<"bsr $dst, $a", T, (ins T:$a),
                          (select is_zero, limits.Unspecified, (xor (ctlz $a), limits.Top)), (ins (CondE is_zero))>;
    def POPCNT_ # T : X86Alu<"popcnt $dst, $a", T, (ins T:$a), (ctpop $a), needs = (all_of FeaturePopcnt)>;
    def LZCNT_ # T : X86Alu<"lzcnt $dst, $a", T, (ins T:$a), (ctlz $a), needs = (all_of FeatureLzcnt)>;
    def TZCNT_ # T : X86Alu<"tzcnt $dst, $a", T, (ins T:$a), (cttz $a), needs = (all_of FeatureBmi)>;
  }
  defvar CMOVE = !cast<Instruction>("CMOVE_" # T);
  defvar lowest = (!cast<Instruction>("BSF_" # T) $a);
  defvar highest = (!cast<Instruction>("BSR_" # T) $a);
  def : Lowering<(cttz T:$a), (CMOVE lowest, width, (CondE lowest))>;
  def : Lowering<(ctlz T:$a), (xor (CMOVE highest, !sub(!mul(width, 2), 1), (CondE highest)), limits.Top)>;
}

// Comparisons, and what conditional moves make of them.
foreach T = [i8, i16, i32, i64] in {
  defvar limits = X86Limits<T>;
  defvar compare = (!cast<Instruction>("CMP_" # T) $a, $b);
  def : Lowering<(i8 (zext (icmp_eq T:$a, T:$b))), (SETE (CondE compare))>;
  def : Lowering<(i8 (zext (icmp_ne T:$a, T:$b))), (SETNE (CondNE compare))>;
  def : Lowering<(i8 (zext (icmp_ult T:$a, T:$b))), (SETB (CondB compare))>;
  def : Lowering<(i8 (zext (icmp_ule T:$a, T:$b))), (SETBE (CondBE compare))>;
  def : Lowering<(i8 (zext (icmp_slt T:$a, T:$b))), (SETL (CondL compare))>;
  def : Lowering<(i8 (zext (icmp_sle T:$a, T:$b))), (SETLE (CondLE compare))>;

  defvar CMOVB = !cast<Instruction>("CMOVB_" # T);
  defvar CMOVL = !cast<Instruction>("CMOVL_" # T);
  defvar CMOVO = !cast<Instruction>("CMOVO_" # T);
  def : Lowering<(select i1:$c, T:$a, T:$b), (!cast<Instruction>("CMOVNE_" # T) $b, $a, (CondNE (TEST_i1 $c)))>;
  def : Lowering<(smin T:$a, T:$b), (CMOVL $b, $a, (CondL compare))>;
  def : Lowering<(smax T:$a, T:$b), (CMOVL $a, $b, (CondL compare))>;
  def : Lowering<(umin T:$a, T:$b), (CMOVB $b, $a, (CondB compare))>;
  def : Lowering<(umax T:$a, T:$b), (CMOVB $a, $b, (CondB compare))>;

  defvar negated = (!cast<Instruction>("NEG_" # T) $a);
  def : Lowering<(abs T:$a), (CMOVL negated, $a, (CondL negated))>;

  defvar sum = (!cast<Instruction>("ADD_" # T) $a, $b);
  defvar difference = (!cast<Instruction>("SUB_" # T) $a, $b);
  def : Lowering<(i8 (zext (uadd_overflow T:$a, T:$b))), (SETB (CondB sum))>;
  def : Lowering<(i8 (zext (sadd_overflow T:$a, T:$b))), (SETO (CondO sum))>;
  def : Lowering<(i8 (zext (ssub_overflow T:$a, T:$b))), (SETO (CondO difference))>;

  // A signed result that overflows does so on the side of `a`.
  defvar limit = (xor (ashr $a, limits.Top), limits.Greatest);
  def : Lowering<(uadd_sat T:$a, T:$b), (CMOVB sum, -1, (CondB sum))>;
  def : Lowering<(usub_sat T:$a, T:$b), (CMOVB difference, 0, (CondB difference))>;
  def : Lowering<(sadd_sat T:$a, T:$b), (CMOVO sum, limit, (CondO sum))>;
  def : Lowering<(ssub_sat T:$a, T:$b), (CMOVO difference, limit, (CondO difference))>;
}
