// The general registers, and those for floats, NEON and SVE. `sp` can only be the base of an address.

def A64W : RegisterBank<32, "w">;
def A64X : RegisterBank<64, "x">;
def A64B : RegisterBank<8, "b">;
def A64H : RegisterBank<16, "h">;
def A64S : RegisterBank<32, "s">;
def A64D : RegisterBank<64, "d">;
def A64Q : RegisterBank<128, "q">;
let Before = "." in def A64V : RegisterBank<128, "v">;

// Each bank's registers hold those of the bank before.
foreach banks = [[A64W, A64X], [A64B, A64H, A64S, A64D, A64Q, A64V]] in foreach at = !range(banks) in {
  defvar is_general = !eq(banks[0], A64W);
  defvar numbers = !range(!if(is_general, 31, 32));
  defvar letter = banks[at].View;
  foreach number = numbers in let When = !if(is_general, (all_of), (all_of FeatureFpArmv8)) in
  def Reg_#letter#number
      : Register<letter # number, banks[at], number,
                 !foreach(inner, !if(at, [!sub(at, 1)], []<int>),
                          !cast<Register>("Reg_" # banks[inner].View # number))>;
  def : Members<!if(is_general, GPR, FPR), !foreach(number, numbers, !cast<Register>("Reg_" # letter # number))>;
}

def A64Z : RegisterBank<128, "z">;
def A64P : RegisterBank<16>;
let When = (all_of FeatureSve) in {
  foreach number = !range(32) in
    def Reg_z#number : Register<"z" # number, A64Z, number, [!cast<Register>("Reg_v" # number)]>;
  foreach number = !range(16) in def Reg_p#number : Register<"p" # number, A64P, number>;
}
def : Members<ZPR, RegistersNumbered<"Reg_z", !range(32)>.List>;
def : Members<PPR, RegistersNumbered<"Reg_p", !range(16)>.List>;

let IsReserved = true in def Reg_sp : Register<"sp", A64X, 31>;
defvar A64AddressRegisters = !foreach(number, !range(31), !cast<Register>("Reg_x" # number));
def : Addressing<"[$base, #$offset]", !listconcat(A64AddressRegisters, [Reg_sp]), "[$base, $index, lsl #$shift]",
                 A64AddressRegisters>;
