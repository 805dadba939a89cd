// The instructions of an 8-bit machine. An operand's bits stay unset here, and the back end finds where they went.
class Instruction<string mnemonic> {
  string Mnemonic = mnemonic;
  field bits<8> Word;
}

multiclass Arithmetic<string mnemonic, bits<2> opcode> {
  def _register : Instruction<mnemonic> {
    bits<2> rd;
    bits<2> rs;
    let Word = {0b00, opcode, rd, rs};
  }
  def _immediate : Instruction<mnemonic # "i"> {
    bits<2> rd;
    bits<3> imm;
    let Word = {0b1, opcode, rd, imm};
  }
}

defm Add : Arithmetic<"add", 0>;
defm Sub : Arithmetic<"sub", 1>;
def Halt : Instruction<"halt"> { let Word = 0x7f; }
