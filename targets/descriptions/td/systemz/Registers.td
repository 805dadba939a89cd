// The general, float and vector registers. Float register n is the first half of vector register n.

let Prefix = "%" in {
  def SystemZGeneral : RegisterBank<64>;
  def SystemZFloats : RegisterBank<64, "f">;
  def SystemZVectors : RegisterBank<128, "v">;
}

foreach number = !range(16) in {
  // r15 is the stack pointer.
  let IsReserved = !eq(number, 15) in def Reg_r#number : Register<"r" # number, SystemZGeneral, number>;
  def Reg_f#number : Register<"f" # number, SystemZFloats, number>;
}
foreach number = !range(32) in let When = (all_of FeatureVector) in
def Reg_v#number : Register<"v" # number, SystemZVectors, number,
                            !foreach(low, !if(!lt(number, 16), [number], []<int>), !cast<Register>("Reg_f" # low))>;

class SystemZNumbered<string letter, list<int> numbers> {
  list<Register> Registers = !foreach(number, numbers, !cast<Register>("Reg_" # letter # number));
}
def : Members<GPR, SystemZNumbered<"r", !range(16)>.Registers>;
def : Members<FPR, SystemZNumbered<"f", !range(16)>.Registers>;
def : Members<VR, SystemZNumbered<"v", !range(32)>.Registers>;

// An f128 has its high half in a float register, and its low half in the second after that.
def SystemZPairs : RegisterBank<128>;
foreach high = [0, 1, 4, 5, 8, 9, 12, 13] in {
  def Reg_f#high#q : Register<"f" # high # "q", SystemZPairs, high,
                              SystemZNumbered<"f", [!add(high, 2), high]>.Registers>;
  def : Members<FPRPair, [!cast<Register>("Reg_f" # high # "q")]>;
}

// In an address, r0 reads as zero.
defvar SystemZAddressRegisters = SystemZNumbered<"r", !range(1, 16)>.Registers;
def : Addressing<"$offset($base)", SystemZAddressRegisters, "$offset($index,$base)", SystemZAddressRegisters>;
