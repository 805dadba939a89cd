// The opcodes that only constants, loads and stores have.

defm : X86IntegerOpcodes<X86Dword, "{} $m, $i", (ins X86Dword:$m, Imm<i32, -2147483648, 0xffffffff>:$i),
                         (ins 0xb8:$mov),
                         [X86Immediate32], bodies = [[X86OperationOnRegister]]>;
defm : X86GroupOpcodes<X86Qword, "{} $m, $i", (ins X86Qword:$m, Imm<i32, -2147483648, 0x7fffffff>:$i), 0xc7,
                       (ins 0:$mov),
                       [X86Immediate32]>;
defm : X86IntegerOpcodes<X86Qword, "{} $m, $i", (ins X86Qword:$m, Imm<i64, 0x8000000000000000, 0x7fffffffffffffff>:$i),
                         (ins 0xb8:$movabs), [X86Immediate64], bodies = [[X86OperationOnRegister]]>;

// The opcode of a store follows that of its load.
multiclass X86Accesses<string mnemonic, RegisterBank bank, int bytes, int op, dag fields, list<list<Format>> forms> {
  defvar operands = !con((ins bank:$r, InMemory<bytes>:$m), fields);
  def : Opcode<mnemonic # " $r, $m", !con(operands, (ins op:$op)), forms>;
  def : Opcode<mnemonic # " $m, $r", !con(operands, (ins !add(op, 1):$op)), forms>;
}

multiclass X86VectorAccesses<string mnemonic, X86Escape prefix, RegisterBank bank, int bytes, int w = 0> {
  defvar l = !sub(!logtwo(bank.Bits), 7);
  defvar fields = (ins prefix.Number:$pp, 1:$map, l:$l);
  if !eq(l, 0) then
  defm "" : X86Accesses<mnemonic, bank, bytes, 0x10, (ins),
                        X86LegacyForms<prefix.Bytes, X86Map0F, [X86Operation, X86Address1]>.Forms>;
  if !lt(l, 2) then
  defm "" : X86Accesses<"v" # mnemonic, bank, bytes, 0x10, fields, X86VectorForms<false, X86Map0F, bytes, []>.InMemory>;
  let When = !if(!or(!lt(bytes, 16), !eq(l, 2)), (all_of FeatureAvx512f), (all_of FeatureAvx512vl)) in
  defm "" : X86Accesses<"v" # mnemonic, bank, bytes, 0x10, !con(fields, (ins w:$w)),
                        X86VectorForms<true, X86Map0F, bytes, []>.InMemory>;
}
defm : X86VectorAccesses<"movss", X86PF3, X86Xmms, 4>;
defm : X86VectorAccesses<"movsd", X86PF2, X86Xmms, 8, X86W1>;
foreach bank = [X86Xmms, X86Ymms, X86Zmms] in defm : X86VectorAccesses<"movups", X86NP, bank, !div(bank.Bits, 8)>;

class X86MaskFields<X86Escape prefix, int w> { dag Fields = (ins prefix.Number:$pp, 1:$map, w:$w); }
defvar X86MaskForms = X86VectorForms<false, X86Map0F, 1, []>.InMemory;
defm : X86Accesses<"kmovw", X86Mask, 2, 0x90, X86MaskFields<X86NP, X86W0>.Fields, X86MaskForms>;
defm : X86Accesses<"kmovd", X86Mask, 4, 0x90, X86MaskFields<X86P66, X86W1>.Fields, X86MaskForms>;
defm : X86Accesses<"kmovq", X86Mask, 8, 0x90, X86MaskFields<X86NP, X86W1>.Fields, X86MaskForms>;
