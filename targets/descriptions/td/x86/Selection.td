// The instructions on general registers that only selection over many operations uses.

class X86Selected<string asm, Type type, dag operands, dag semantics, dag needs = (all_of)>
    : X86Scalar<asm, type, operands, semantics, needs>, ForSelection;
class X86SelectedTest<string asm, Type type, dag operands, dag flags>
    : X86Test<asm, operands, flags, !if(!eq(type, i64), (all_of Feature64bitMode), (all_of))>, ForSelection;

// ---- Flags

foreach T = [i8, i16, i32, i64] in {
  defvar order = (ins (CondE (icmp_eq $a, $b)), (CondNE (icmp_ne $a, $b)), (CondB (icmp_ult $a, $b)),
                      (CondA (icmp_ugt $a, $b)), (CondL (icmp_slt $a, $b)), (CondG (icmp_sgt $a, $b)));
  defvar masked = (ins (CondE (icmp_eq (and $a, $b), 0)), (CondNE (icmp_ne (and $a, $b), 0)));
  def CMP_#T#_imm : X86SelectedTest<"cmp $a, $b", T, (ins T:$a, X86Immediate<T>.Any:$b), order>;
  def TEST_#T : X86SelectedTest<"test $a, $b", T, (ins T:$a, T:$b), masked>;
  def TEST_#T#_mask : X86SelectedTest<"test $a, $b", T, (ins T:$a, X86Immediate<T>.Any:$b), masked>;
  def TEST_#T#_self : X86SelectedTest<"test $a, $a", T, (ins T:$a),
                                      (ins (CondE (icmp_eq $a, 0)), (CondNE (icmp_ne $a, 0)), (CondL (icmp_slt $a, 0)),
                                           (CondG (icmp_sgt $a, 0)), (CondGE (icmp_sgt $a, -1)))>;

  defvar view = !if(!lt(T.ElementBits, 32), ":d", "");
  foreach flag = [CondAE, CondBE, CondA, CondLE, CondG, CondGE, CondP, CondNP] in {
    defvar mnemonic = "CMOV" # !substr(!cast<string>(flag), 4);
    let Tied = "a" in
    def ""#mnemonic#_#T
        : X86Selected<!tolower(mnemonic) # " $dst" # view # ", $b" # view, T, (ins T:$a, T:$b, flag:$holds),
                      (select $holds, $b, $a), (all_of FeatureCmov)>;
  }
}
foreach flag = [CondG, CondGE] in {
  defvar mnemonic = "SET" # !substr(!cast<string>(flag), 4);
  def ""#mnemonic : X86Selected<!tolower(mnemonic) # " $dst", i8, (ins flag:$holds), (freeze (i8 (zext $holds)))>;
}

// ---- A truth that is added or subtracted as the carry

foreach T = [i32, i64] in {
  defvar Number = X86Immediate<T>.Any;
  defvar carry = (T (zext $carry));
  foreach row = [(ins add:$adc), (ins sub:$sbb)] in {
    defvar op = !getdagarg<Operation>(row, 0);
    def ""#!toupper(!getdagname(row, 0))#_#T#_imm
        : X86Alu<!getdagname(row, 0) # " $dst, $b", T, (ins T:$a, Number:$b, CondB:$carry), (op (op $a, $b), carry)>,
          ForSelection;
  }
  defvar adc = !cast<Instruction>("ADC_" # T # "_imm");
  defvar sbb = !cast<Instruction>("SBB_" # T # "_imm");

  foreach C = [i32, i64] in {
    defvar compare = !cast<Instruction>("CMP_" # C);
    defvar compare_number = !cast<Instruction>("CMP_" # C # "_imm");
    defvar Bound = Imm<C, 0, 0x7ffffffe>;
    // A comparison, and a carry that is set if it holds.
    foreach row = [(ins (icmp_ult C:$x, C:$y), (CondB (compare $x, $y))),
                   (ins (icmp_ult C:$x, Bound:$y), (CondB (compare_number $x, $y)))] in {
      defvar truth = (T (zext !getdagarg<dag>(row, 0)));
      defvar flag = !getdagarg<dag>(row, 1);
      def : Lowering<(add T:$a, truth), (adc $a, 0, flag)>;
      def : Lowering<(sub T:$a, truth), (sbb $a, 0, flag)>;
      def : Lowering<(add (add T:$a, T:$b), truth), (!cast<Instruction>("ADC_" # T) $a, $b, flag)>;
      def : Lowering<(sub (sub T:$a, T:$b), truth), (!cast<Instruction>("SBB_" # T) $a, $b, flag)>;
    }
    // A comparison, and a carry that is set unless it holds.
    foreach row = [(ins (icmp_ule C:$x, C:$y), (CondB (compare $y, $x))),
                   (ins (icmp_ugt C:$x, Bound:$y), (CondB (compare_number $x, (add $y, 1))))] in {
      defvar truth = (T (zext !getdagarg<dag>(row, 0)));
      def : Lowering<(add T:$a, truth), (sbb $a, -1, !getdagarg<dag>(row, 1))>;
      def : Lowering<(sub T:$a, truth), (adc $a, -1, !getdagarg<dag>(row, 1))>;
    }
  }

  // The limit is overwritten, so the sum needs no copy.
  defvar sum = (!cast<Instruction>("ADD_" # T # "_imm") $a, $n);
  def : Lowering<(uadd_sat T:$a, Number:$n), (!cast<Instruction>("CMOVAE_" # T) -1, sum, (CondAE sum))>;
}

// ---- Sums that keep their operands, and flags too

foreach T = [i32, i64] in {
  defvar Offset = X86Immediate<T>.Any;
  defvar mode = (all_of Feature64bitMode);
  def LEA_#T#_imm : X86Selected<"lea $dst, [$a:q + $b]", T, (ins T:$a, Offset:$b), (add $a, $b), mode>;
  foreach shift = !range(4) in {
    defvar index = !if(shift, !shl(1, shift) # "*$b:q", "$b:q");
    defvar scaled = !if(shift, (shl $b, (T shift)), (T $b));
    def LEA_#T#_#shift : X86Selected<"lea $dst, [$a:q + " # index # "]", T, (ins T:$a, T:$b), (add $a, scaled), mode>;
    def LEA_#T#_#shift#_imm : X86Selected<"lea $dst, [$a:q + " # index # " + $n]", T, (ins T:$a, T:$b, Offset:$n),
                                          (add (add $a, scaled), $n), mode>;
    defvar sum = !cast<Instruction>("LEA_" # T # "_" # shift);
    defvar with_offset = !cast<Instruction>("LEA_" # T # "_" # shift # "_imm");
    def : Lowering<(add (add T:$a, Offset:$n), !if(shift, (shl T:$b, (T shift)), (T T:$b))), (with_offset $a, $b, $n)>;
    if shift then {
      def LEA_#T#_#shift#_scaled
          : X86Selected<"lea $dst, [" # index # " + $n]", T, (ins T:$b, Offset:$n), (add scaled, $n), mode>;
      defvar factor = !add(!shl(1, shift), 1);
      def : Lowering<(mul T:$a, (T factor)), (sum $a, $a)>;
      def : Lowering<(add (mul T:$a, (T factor)), Offset:$n), (with_offset $a, $a, $n)>;
    }
  }
  def : Lowering<(shl T:$a, (T 1)), (!cast<Instruction>("LEA_" # T # "_0") $a, $a)>;
  def : Lowering<(shl (add T:$a, Offset:$n), (T 1)), (!cast<Instruction>("LEA_" # T # "_0_imm") $a, $a, (add $n, $n))>;

  foreach row = [(ins (and $a, (add $a, (T -1))):$blsr), (ins (and $a, (sub (T 0), $a)):$blsi),
                 (ins (xor $a, (add $a, (T -1))):$blsmsk)] in
  let Clobbers = X86Flags in
  def ""#!toupper(!getdagname(row, 0))#_#T
      : X86Selected<!getdagname(row, 0) # " $dst, $a", T, (ins T:$a), !getdagarg<dag>(row, 0), (all_of FeatureBmi)>;

  defvar count = (and $n, (T 255));
  let Clobbers = X86Flags in
  def BZHI_#T : X86Selected<"bzhi $dst, $a, $n", T, (ins T:$a, T:$n),
                            (select (icmp_ult count, T.ElementBits), (andnot $a, (shl (T -1), count)), $a),
                            (all_of FeatureBmi2)>;
  defvar low_bits = !cast<Instruction>("BZHI_" # T);
  def : Lowering<(and T:$a, (add (shl (T 1), T:$n), (T -1))), (low_bits $a, $n)>;
  def : Lowering<(andnot T:$a, (shl (T -1), T:$n)), (low_bits $a, $n)>;
  def : Lowering<(and T:$a, (lshr (T -1), (sub (T T.ElementBits), T:$n))), (low_bits $a, $n)>;
  def : Lowering<(lshr (shl T:$a, (sub (T T.ElementBits), T:$n)), (sub (T T.ElementBits), $n)), (low_bits $a, $n)>;

  // An extension keeps its operand, where a mask would overwrite it.
  foreach Narrow = !filter(narrow, [i8, i16, i32], !lt(narrow.ElementBits, T.ElementBits)) in {
    defvar cut = (T !sub(T.ElementBits, Narrow.ElementBits));
    defvar extend = !cast<Instruction>(!if(!eq(Narrow, i32), "MOV_", "MOVZX_") # T # "_" # Narrow);
    def : Lowering<(and T:$a, (T !sub(!shl(1, Narrow.ElementBits), 1))), (extend (Narrow (trunc $a)))>, ForSelection;
    def : Lowering<(ashr (shl T:$a, cut), cut), (T (sext (Narrow (trunc $a))))>;
    def : Lowering<(ashr (shl T:$a, cut), Imm<T, 1, !sub(T.ElementBits, !add(Narrow.ElementBits, 1))>:$n),
                   (shl (T (sext (Narrow (trunc $a)))), (sub cut, $n))>;
    def : Lowering<(ashr (shl T:$a, cut), Imm<T, !add(!sub(T.ElementBits, Narrow.ElementBits), 1),
                                              !sub(T.ElementBits, 1)>:$n),
                   (ashr (T (sext (Narrow (trunc $a)))), (sub $n, cut))>;
  }
}

// ---- Shifts and single bits

foreach T = [i32, i64] in {
  defvar top = !sub(T.ElementBits, 1);
  // These need no copy, and no fixed register.
  foreach row = [(ins shl:$SHLX), (ins lshr:$SHRX), (ins ashr:$SARX)] in
  def : Lowering<(!getdagarg<Operation>(row, 0) T:$a, (and T:$n, top)),
                 (!cast<Instruction>(!getdagname(row, 0) # "_" # T) $a, $n)>;
  defvar rotate = !cast<Instruction>("RORX_" # T # "_imm");
  def : Lowering<(rotl T:$a, Imm<T, 1, top>:$n), (rotate $a, (sub T.ElementBits, $n))>, ForSelection;

  // More units mask than shift. The distance that is left is an immediate only if it goes the right way.
  defvar Count = Imm<T, 1, top>;
  defvar mask = !cast<Instruction>("AND_" # T # "_imm");
  foreach row = [(ins (sub $m, $n):$SHR), (ins (sub $n, $m):$SHL)] in {
    defvar shift = !cast<Instruction>(!getdagname(row, 0) # "_" # T # "_imm");
    def : Lowering<(shl (lshr T:$a, Count:$m), Count:$n), (mask (shift $a, !getdagarg<dag>(row, 0)), (shl -1, $n))>;
  }

  defvar one = (shl (T 1), (and $n, top));
  foreach row = [(ins or:$bts), (ins andnot:$btr), (ins xor:$btc)] in {
    defvar op = !getdagarg<Operation>(row, 0);
    defvar name = !toupper(!getdagname(row, 0)) # "_" # T;
    def ""#name : X86Alu<!getdagname(row, 0) # " $dst, $n", T, (ins T:$a, T:$n), (op $a, one)>, ForSelection;
    def : Lowering<(op T:$a, (shl (T 1), T:$n)), (!cast<Instruction>(name) $a, $n)>;
  }
  def BT_#T : X86SelectedTest<"bt $a, $n", T, (ins T:$a, T:$n),
                              (ins (CondB (icmp_ne (and $a, one), 0)), (CondAE (icmp_eq (and $a, one), 0)))>;
}
