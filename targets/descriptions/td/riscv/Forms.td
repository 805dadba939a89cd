// The shapes of instructions. An integer one comes in a form for each width that it works on: ADD_i32 on RV32, and
// ADD_i64 and ADDW_i32 on RV64.

class RiscvForm<Type type, RegisterClass registers, dag base, string letter = ""> {
  Type Of = type;
  RegisterClass Registers = registers;
  dag Base = base;
  string Letter = letter;  // ends the mnemonic
  string Suffix = !toupper(letter) # "_i" # type.ElementBits;  // ends the record's name
}
def Rv32 : RiscvForm<i32, GPR32, (not Feature64bit)>;
def Rv64 : RiscvForm<i64, GPR64, (all_of Feature64bit)>;
// These also sign-extend their result, which no lowering relies on: the upper half of an i32's register is unspecified.
def Rv64Word : RiscvForm<i32, GPR64, (all_of Feature64bit), "w">;

defvar RiscvWholeForms = [Rv32, Rv64];
defvar RiscvAllForms = [Rv32, Rv64, Rv64Word];

class RiscvInteger<string mnemonic, RiscvForm form, string text, dag operands, dag semantics, dag needs>
    : Instruction<mnemonic # form.Letter # " $dst, " # text, form.Of, operands, semantics> {
  let When = (all_of form.Base, needs);
}

class RiscvR<string mnemonic, RiscvForm form, dag semantics, dag needs = (all_of)>
    : RiscvInteger<mnemonic, form, "$a, $b", (ins form.Of:$a, form.Of:$b), semantics, needs> {
  let Regs = (ins form.Registers:$dst, form.Registers:$a, form.Registers:$b);
}

class RiscvI<string mnemonic, RiscvForm form, dag semantics, int lo = -2048, int hi = 2047, dag needs = (all_of)>
    : RiscvInteger<mnemonic, form, "$a, $b", (ins form.Of:$a, Imm<form.Of, lo, hi>:$b), semantics, needs> {
  let Regs = (ins form.Registers:$dst, form.Registers:$a);
}

class RiscvUnary<string mnemonic, RiscvForm form, dag semantics, dag needs, Type operand = form.Of>
    : RiscvInteger<mnemonic, form, "$a", (ins operand:$a), semantics, needs> {
  let Regs = (ins form.Registers:$dst, form.Registers:$a);
}
