// Branches, calls and the frame, in 64-bit mode.

let When = (all_of Feature64bitMode) in {
  def JMP : Jump<"jmp $to", 32>;
  foreach flag = X86Flags in {
    defvar mnemonic = "J" # !substr(!cast<string>(flag), 4);
    def ""#mnemonic : Branch<!tolower(mnemonic) # " $to", (ins flag:$holds), (i1 $holds), 32>;
  }
  // The relocation is R_X86_64_PLT32.
  def CALL : CallSymbol<"call $to", 4, 1, -4>;
  def CALL_register : CallRegister<"call $a", i64>;
  def RET : Return<"ret">;
  def LEA_frame : AddOffset<"lea $dst, [$a + $n]", GPR, i64, -2147483648, 0x7fffffff>;
  // SSE's instructions are slow while the upper halves of the registers are in use.
  let When = (all_of Feature64bitMode, FeatureAvx) in def VZEROUPPER : Leave<"vzeroupper", 128>;
}

foreach convention = [X86SysV64, X86SysV64Apple, X86Win64] in
let ProgramCounter = Reg_rip, ElfMachine = !if(!eq(convention, X86SysV64), 62, 0),
    Directives = ".intel_syntax noprefix" in
def : Frame<[convention], Reg_rsp>;

// ---- Encodings. The machine counts a distance from the end of the instruction.

class X86Relative<string mnemonic, list<int> bytes, int width>
    : Opcode<mnemonic # " $to",
             (ins Imm<i64, !add(Distance<width>.Lo, !size(bytes), !div(width, 8)),
                      !add(Distance<width>.Hi, !size(bytes), !div(width, 8))>:$to,
                  (Linear $to, 1, !sub(0, !add(!size(bytes), !div(width, 8)))):$i),
             [!listconcat(!foreach(byte, bytes, X86Fixed<byte>), [!if(!eq(width, 8), X86Immediate8, X86Immediate32)])]>;

def : X86Relative<"jmp", [0xeb], 8>;
def : X86Relative<"jmp", [0xe9], 32>;
def : X86Relative<"call", [0xe8], 32>;
foreach number = !range(16) in {
  defvar mnemonic = "j" # !getdagname(X86ConditionCodes, number);
  def : X86Relative<mnemonic, [!add(0x70, number)], 8>;
  def : X86Relative<mnemonic, [0x0f, !add(0x80, number)], 32>;
}
def : Opcode<"call $m", (ins X86Qword:$m, 2:$r, 0xff:$op), X86LegacyForms<[], X86Map0, [X86Operation, X86ModRm]>.Forms>;
def : Opcode<"ret", (ins), [[X86Fixed<0xc3>]]>;
def : Opcode<"vzeroupper", (ins), [[X86Fixed<0xc5>, X86Fixed<0xf8>, X86Fixed<0x77>]]>;
