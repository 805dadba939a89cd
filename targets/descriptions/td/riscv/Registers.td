// The registers, with the names that the ABI gives them.

def RiscvX : RegisterBank<64>;
def RiscvF : RegisterBank<64>;

class RiscvNames<string prefix, int first, int last> {
  list<string> Names = !foreach(number, !range(first, !add(last, 1)), prefix # number);
}
defvar RiscvIntegerNames = !listconcat(["zero", "ra", "sp", "gp", "tp"], RiscvNames<"t", 0, 2>.Names, ["s0", "s1"],
                                       RiscvNames<"a", 0, 7>.Names, RiscvNames<"s", 2, 11>.Names,
                                       RiscvNames<"t", 3, 6>.Names);
defvar RiscvFloatNames = !listconcat(RiscvNames<"ft", 0, 7>.Names, ["fs0", "fs1"], RiscvNames<"fa", 0, 7>.Names,
                                     RiscvNames<"fs", 2, 11>.Names, RiscvNames<"ft", 8, 11>.Names);

foreach number = !range(32) in {
  let When = !if(!lt(number, 16), (all_of), (not FeatureE)), Aliases = [RiscvIntegerNames[number]],
      IsReserved = !and(!le(number, 4), !ne(number, 1)) in
  def Reg_x#number : Register<"x" # number, RiscvX, number>;
  let When = (all_of FeatureF), Aliases = [RiscvFloatNames[number]] in
  def Reg_f#number : Register<"f" # number, RiscvF, number>;
}

foreach registers = [GPR32, GPR64] in
def : Members<registers, !foreach(number, !range(32), !cast<Register>("Reg_x" # number))>;
def : Members<FPR, !foreach(number, !range(32), !cast<Register>("Reg_f" # number))>;

// Zdinx keeps a double in an even register and the next.
def RiscvPair : RegisterBank<128>;
foreach low = !range(6, 32, 2) in {
  defvar high = !add(low, 1);
  let When = !if(!lt(low, 16), (all_of FeatureZdinx), (all_of FeatureZdinx, (not FeatureE))) in
  def Reg_x#low#_x#high : Register<"x" # low # "_x" # high, RiscvPair, low,
                                   [!cast<Register>("Reg_x" # low), !cast<Register>("Reg_x" # high)]>;
  def : Members<GPRPair, [!cast<Register>("Reg_x" # low # "_x" # high)]>;
}

def RiscvV : RegisterBank<64>;
let When = (all_of FeatureZve32x) in
foreach number = !range(32) in def Reg_v#number : Register<"v" # number, RiscvV, number>;
def : Members<VR, !foreach(number, !range(32), !cast<Register>("Reg_v" # number))>;
def : Members<V0, [Reg_v0]>;

// A group starts at a multiple of its size, and has two halves: v8m4 is v8m2 and v10m2.
foreach size = [2, 4, 8] in {
  defvar half = !div(size, 2);
  defvar of_half = !if(!eq(half, 1), "", "m" # half);
  def RiscvVM#size : RegisterBank<!mul(size, 64)>, GroupBank;
  foreach first = !range(0, 32, size) in {
    defvar name = "v" # first # "m" # size;
    let When = (all_of FeatureZve32x) in
    def Reg_#name : Register<name, !cast<RegisterBank>("RiscvVM" # size), first,
                             !foreach(number, [first, !add(first, half)], !cast<Register>("Reg_v" # number # of_half))>;
    def : Members<!cast<RegisterClass>("VRM" # size), [!cast<Register>("Reg_" # name)]>;
  }
}

def : Addressing<"$offset($base)", !foreach(number, !range(32), !cast<Register>("Reg_x" # number))>;
