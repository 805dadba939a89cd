// Branches, calls and the frame, on RV64.

let When = (all_of Feature64bit) in {
  def J : Jump<"j $to", 21>;
  def JUMP : Jump<"jump $to, t1", 31>;
  foreach row = [(ins icmp_eq:$beq), (ins icmp_ne:$bne), (ins icmp_slt:$blt), (ins icmp_sge:$bge), (ins icmp_ult:$bltu),
                 (ins icmp_uge:$bgeu)] in {
    defvar mnemonic = !getdagname(row, 0);
    defvar comparison = !getdagarg<Operation>(row, 0);
    def ""#!toupper(mnemonic) : Branch<mnemonic # " $a, $b, $to", (ins i64:$a, i64:$b), (comparison $a, $b), 13>;
    if !eq(!size(mnemonic), 3) then
    def ""#!toupper(mnemonic)#Z : Branch<mnemonic # " $a, zero, $to", (ins i64:$a), (comparison $a, 0), 13>;
  }
  // The relocation is R_RISCV_CALL_PLT.
  def CALL : CallSymbol<"call $to", 19>;
  def JALR : CallRegister<"jalr $a", i64>;
  def RET : Return<"ret">;
  def ADDI_frame : AddOffset<"addi $dst, $a, $n", GPR64, i64, -2048, 2047>;
  def ADD_frame : AddRegisters<"add $dst, $a, $b", i64>;
  def LLA : CodeAddress<"lla $dst, $to", i64, 31>;
}

// The flags say which floats are passed in registers.
foreach row = [(ins 0:$lp64), (ins 2:$lp64f), (ins 4:$lp64d), (ins 8:$lp64e)] in
let Link = Reg_x1, Scratch = Reg_x6, ElfMachine = 243, ElfFlags = !getdagarg<int>(row, 0) in
def : Frame<!filter(it, !instances<CallingConv>(), !eq(it.Name, !getdagname(row, 0))), Reg_x2>;

// ---- Encodings

def RiscvTypeB : RiscvFormat {
  bits<13> to;
  bits<32> Inst = {to{12}, to{10...5}, b, a, op{2...0}, to{4...1}, to{11}, 0b1100011};
}
def RiscvTypeJ : RiscvFormat { bits<21> to; bits<32> Inst = {to{20}, to{10...1}, to{11}, to{19...12}, d, 0b1101111}; }
// `auipc`, and then an instruction that adds the low bits. Those are signed, so the high bits are rounded.
def RiscvHighBits : RiscvFormat {
  bits<32> high;
  bits<32> Inst = {high{31...12}, a, 0b0010111};
  bits<12> Ignored = high{11...0};
}
def RiscvLowBits : RiscvFormat {
  bits<32> to;
  bits<32> Inst = {to{11...0}, a, 0b000, d, major};
  bits<20> Ignored = to{31...12};
}

defm : Opcodes<"{} $a, $b, $to", (ins RiscvX:$a, RiscvX:$b, Distance<13>:$to), [[RiscvTypeB]],
               (ins 0:$beq, 1:$bne, 4:$blt, 5:$bge, 6:$bltu, 7:$bgeu)>;
def : Opcode<"j $to", (ins Distance<21>:$to), [[RiscvTypeJ]]>;
def : Opcode<"jalr $a", (ins RiscvX:$a, 1:$d, 0x67:$major), [[RiscvTypeI]]>;
def : Opcode<"ret", (ins 1:$a, 0x67:$major), [[RiscvTypeI]]>;

class RiscvFar<string syntax, dag operands>
    : Opcode<syntax, !con((ins Distance<31>:$to, (Linear $to, 1, 0x800):$high), operands),
             [[RiscvHighBits, RiscvLowBits]]>;
def : RiscvFar<"jump $to, $a", (ins RiscvX:$a, 0x67:$major)>;
def : RiscvFar<"call $to", (ins 1:$a, 1:$d, 0x67:$major)>;
def : RiscvFar<"lla $d, $to", (ins RiscvX:$d, (Linear $d, 1, 0):$a, 0x13:$major)>;
