// The core registers, and the S, D and Q registers, which overlap. `sp` can only be the base of an address.

def ArmR : RegisterBank<32>;
def ArmS : RegisterBank<32, "s">;
def ArmD : RegisterBank<64, "d">;
def ArmQ : RegisterBank<128, "q">;

class ArmNumbered<string letter, list<int> numbers> {
  list<Register> Registers = !foreach(number, numbers, !cast<Register>("Reg_" # letter # number));
}
class ArmHalves<string letter, int number> : ArmNumbered<letter, [!mul(number, 2), !add(!mul(number, 2), 1)]>;

defvar ArmCoreNumbers = !listconcat(!range(13), [14]);
foreach number = ArmCoreNumbers in let Aliases = !if(!eq(number, 14), ["lr"], []<string>) in
def Reg_r#number : Register<"r" # number, ArmR, number>;

// An encoding has the lowest bit of an S register where it has the highest of a D register.
foreach number = !range(32) in
let When = (all_of FeatureFpregs), Code = !or(!shl(!and(number, 1), 4), !srl(number, 1)) in
def Reg_s#number : Register<"s" # number, ArmS, number>;
foreach number = !range(16) in let When = (all_of FeatureFpregs) in
def Reg_d#number : Register<"d" # number, ArmD, number, ArmHalves<"s", number>.Registers>;
foreach number = !range(16, 32) in let When = (all_of FeatureD32) in
def Reg_d#number : Register<"d" # number, ArmD, number>;
foreach number = !range(16) in
let When = !if(!lt(number, 8), (all_of FeatureFpregs), (all_of FeatureD32)), Code = !mul(number, 2) in
def Reg_q#number : Register<"q" # number, ArmQ, number, ArmHalves<"d", number>.Registers>;

def : Members<GPR, ArmNumbered<"r", ArmCoreNumbers>.Registers>;
def : Members<SPR, ArmNumbered<"s", !range(32)>.Registers>;
def : Members<DPR, ArmNumbered<"d", !range(32)>.Registers>;
def : Members<QPR, ArmNumbered<"q", !range(16)>.Registers>;

let IsReserved = true, Aliases = ["r13"] in def Reg_sp : Register<"sp", ArmR, 13>;
defvar ArmAddressRegisters = ArmNumbered<"r", ArmCoreNumbers>.Registers;
let ScaledSyntax = "[$base, $index, lsl #$shift]" in
def : Addressing<"[$base, #$offset]", !listconcat(ArmAddressRegisters, [Reg_sp]), "[$base, $index]",
                 ArmAddressRegisters>;
