// Comparisons of integer vectors, choices by a mask, and instructions on masks alone.

// ---- Masks alone. These heed only how many lanes there are.

class RiscvOnMasks<string asm, Type result, dag operands, dag semantics>
    : Instruction<asm, result, operands, semantics>, AnyLength, OnVectors<nxv1i8, heedsElement = false> {
  let When = (all_of FeatureZve32x);
}

class RiscvMM<string mnemonic, dag semantics>
    : RiscvOnMasks<mnemonic # ".mm $dst, $a, $b", nxv1i1, (ins nxv1i1:$a, nxv1i1:$b), semantics>;

def VMAND_MM : RiscvMM<"vmand", (and $a, $b)>;
def VMOR_MM : RiscvMM<"vmor", (or $a, $b)>;
def VMXOR_MM : RiscvMM<"vmxor", (xor $a, $b)>;
def VMANDN_MM : RiscvMM<"vmandn", (andnot $a, $b)>;
def VMNOR_MM : RiscvMM<"vmnor", (xor (or $a, $b), 1)>;
def VMXNOR_MM : RiscvMM<"vmxnor", (xor (xor $a, $b), 1)>;

def : RiscvVectorRule<(xor nxv1i1:$a, (nxv1i1 1)), (VMNOR_MM $a, $a)>;
def : RiscvVectorRule<(icmp_eq nxv1i1:$a, nxv1i1:$b), (VMXNOR_MM $a, $b)>;
foreach op = [add, sub, icmp_ne] in def : RiscvVectorRule<(op nxv1i1:$a, nxv1i1:$b), (VMXOR_MM $a, $b)>;
def : RiscvVectorRule<(mul nxv1i1:$a, nxv1i1:$b), (VMAND_MM $a, $b)>;
def : RiscvVectorRule<(select nxv1i1:$c, nxv1i1:$a, nxv1i1:$b), (or (and $c, (freeze $a)), (andnot (freeze $b), $c))>;
def : RiscvVectorRule<(nxv1i1 (splat i1:$a)), (icmp_ne (nxv1i8 (splat (i8 (zext $a)))), 0)>;

foreach form = RiscvWholeForms in {
  let When = (all_of FeatureZve32x, form.Base) in
  def VCPOP_M#form.Suffix : RiscvOnMasks<"vcpop.m $dst, $a", form.Of, (ins nxv1i1:$a),
                                         (reduce_add (RiscvLane<form.Of>.Vector (zext $a)))>;
  defvar count = !cast<Instruction>("VCPOP_M" # form.Suffix);
  def : RiscvVectorRule<(reduce_or nxv1i1:$a), (icmp_ne (count $a), 0)>;
  def : RiscvVectorRule<(reduce_and nxv1i1:$a), (icmp_eq (count (xor $a, 1)), 0)>;
  def : RiscvVectorRule<(reduce_xor nxv1i1:$a), (i1 (trunc (count $a)))>;
  foreach T = RiscvLanes in {
    defvar V = RiscvLane<T>.Vector;
    def : RiscvVectorRule<(any_true V:$a), (i32 (zext (icmp_ne (count (icmp_ne $a, 0)), 0)))>;
    def : RiscvVectorRule<(all_true V:$a), (i32 (zext (icmp_eq (count (icmp_eq $a, 0)), 0)))>;
  }
}

// ---- Comparisons. A mask must not lie in the midst of a group that is still to be read.

foreach T = RiscvLanes in {
  defvar it = RiscvLane<T>;
  defvar V = it.Vector;

  foreach row = [(ins icmp_eq:$vmseq), (ins icmp_ne:$vmsne), (ins icmp_slt:$vmslt), (ins icmp_ult:$vmsltu),
                 (ins icmp_sle:$vmsle), (ins icmp_ule:$vmsleu), (ins icmp_sgt:$vmsgt), (ins icmp_ugt:$vmsgtu)] in {
    defvar mnemonic = !getdagname(row, 0);
    defvar op = !getdagarg<Operation>(row, 0);
    defvar relation = !substr(mnemonic, 3, 2);
    if !ne(relation, "gt") then let When = it.Exists in
      def !toupper(mnemonic)#_VV_#T : RiscvVV<mnemonic, T, (op $a, $b), i1>, EarlyClobber;
    let When = it.FitsWord in defm !toupper(mnemonic) : RiscvVX<mnemonic, T, op, To = i1>;
    if !ne(relation, "lt") then let When = it.Exists in
      def !toupper(mnemonic)#_VI_#T : RiscvVI<mnemonic, T, (op $a, $b), To = i1>, EarlyClobber;
  }
  def : RiscvVectorRule<(icmp_slt V:$a, Imm<V, -15, 16>:$b), (RiscvFind<"VMSLE_VI", T>.Inst $a, (sub $b, 1))>;
  def : RiscvVectorRule<(icmp_ult V:$a, Imm<V, 1, 16>:$b), (RiscvFind<"VMSLEU_VI", T>.Inst $a, (sub $b, 1))>;
  def : RiscvVectorRule<(nxv1i1 (trunc V:$a)), (icmp_ne (and $a, 1), 0)>;

  // ---- Choices

  let When = it.Exists, Regs = (ins V0:$c) in {
    def VMERGE_VVM_#T : RiscvVector<"vmerge.vvm $dst, $b, $a, $c", V, (ins nxv1i1:$c, V:$a, V:$b), (select $c, $a, $b),
                                    T>;
    def VMERGE_VIM_#T : RiscvVector<"vmerge.vim $dst, $b, $a, $c", V, (ins nxv1i1:$c, Imm<V, -16, 15>:$a, V:$b),
                                    (select $c, $a, $b), T>;
  }
  def : RiscvVectorRule<(V (zext nxv1i1:$c)), (select $c, 1, (V 0))>;
  def : RiscvVectorRule<(V (sext nxv1i1:$c)), (select $c, -1, (V 0))>;
}
