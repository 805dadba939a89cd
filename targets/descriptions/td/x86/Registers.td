// The physical registers. `ah` and its kin are not used, and those of x87 only for results.

def X86Byte : RegisterBank<8, "b">;
def X86Word : RegisterBank<16, "w">;
def X86Dword : RegisterBank<32, "d">;
def X86Qword : RegisterBank<64, "q">;
def X86Xmms : RegisterBank<128, "x">;
def X86Ymms : RegisterBank<256, "y">;
def X86Zmms : RegisterBank<512, "z">;
def X86Mask : RegisterBank<64>;

class X86Register<string name, RegisterBank bank, int number, dag needs, string part = "">
    : Register<name, bank, number, !if(!empty(part), []<Register>, [!cast<Register>("Reg_" # part)])> {
  let When = needs;
}

foreach number = !range(16) in {
  defvar word = !if(!lt(number, 8), ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"][!and(number, 7)],
                    "r" # number # "w");
  defvar byte = !if(!lt(number, 8), !subst("x", "", word) # "l", "r" # number # "b");
  defvar dword = !if(!lt(number, 8), "e" # word, "r" # number # "d");
  defvar qword = !if(!lt(number, 8), "r" # word, "r" # number);
  defvar needs = !if(!lt(number, 8), (all_of), (all_of Feature64bitMode));
  let IsReserved = !eq(number, 4) in {
    // Without a REX prefix these codes would mean `ah` to `bh`. Only that prefix accepts bit 5.
    let Code = !if(!eq(!srl(number, 2), 1), !or(number, 32), number) in
    def Reg_#byte : X86Register<byte, X86Byte, number, !if(!lt(number, 4), (all_of), (all_of Feature64bitMode))>;
    def Reg_#word : X86Register<word, X86Word, number, needs, byte>;
    def Reg_#dword : X86Register<dword, X86Dword, number, needs, word>;
    def Reg_#qword : X86Register<qword, X86Qword, number, (all_of Feature64bitMode), dword>;
  }
}

foreach number = !range(32) in {
  defvar mode = !if(!lt(number, 8), (all_of), (all_of Feature64bitMode));
  defvar reach = !if(!lt(number, 16), mode, !con(mode, (all_of FeatureAvx512f)));
  def Reg_xmm#number : X86Register<"xmm" # number, X86Xmms, number, !con(reach, (all_of FeatureSse))>;
  def Reg_ymm#number : X86Register<"ymm" # number, X86Ymms, number, !con(reach, (all_of FeatureAvx)), "xmm" # number>;
  def Reg_zmm#number : X86Register<"zmm" # number, X86Zmms, number, !con(mode, (all_of FeatureAvx512f)),
                                   "ymm" # number>;
}
foreach number = !range(8) in def Reg_k#number : X86Register<"k" # number, X86Mask, number, (all_of FeatureAvx512f)>;

defvar X86Registers = !instances<X86Register>();
def : Members<GPR, !filter(it, X86Registers, !and(!le(it.Bank.Bits, 64), !ne(it.Bank, X86Mask)))>;
class X86Members<RegisterClass registers, RegisterBank bank>
    : Members<registers, !filter(it, X86Registers, !eq(it.Bank, bank))>;
def : X86Members<XMM, X86Xmms>;
def : X86Members<YMM, X86Ymms>;
def : X86Members<ZMM, X86Zmms>;
def : X86Members<KMask, X86Mask>;

// It is only a base, which has a form of address of its own.
let When = (all_of Feature64bitMode), IsReserved = true in def Reg_rip : Register<"rip", X86Qword, 16>;

// `rsp` cannot be an index, which the formats say.
foreach bank = [X86Qword, X86Dword] in {
  defvar general = !filter(it, X86Registers, !eq(it.Bank, bank));
  let When = !if(!eq(bank, X86Qword), (all_of Feature64bitMode), (not Feature64bitMode)),
      Sizes = ["byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword"] in
  def : Addressing<"$size ptr [$base + $offset]",
                   !listconcat(general, !if(!eq(bank, X86Qword), [Reg_rip], []<Register>)),
                    "$size ptr [$base + $scale*$index + $offset]", general>;
}

def X86FloatStack : RegisterBank<80>;
foreach number = [0, 1] in let When = (all_of FeatureX87) in
def Reg_st#number : Register<"st" # number, X86FloatStack, number>;
