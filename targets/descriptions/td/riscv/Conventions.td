// The calling conventions of the psABI. A vector of a fixed size is passed as a structure of that size would be.

// A float goes in a float register if it has at most `floatBits`. An embedded convention has fewer registers, and on
// RV32 it aligns nothing to more than one of them.
class RiscvConvention<string name, dag needs, RegisterClass integers, int floatBits, bit isEmbedded = false>
    : SignatureConv<name, !cast<Type>("i" # integers.Bits), [], [], []> {
  defvar word = integers.Bits;
  defvar pair = !mul(word, 2);
  defvar slot = !div(word, 8);
  defvar alignment = !if(!and(isEmbedded, !eq(word, 32)), slot, !mul(slot, 2));
  defvar general = RegistersNumbered<"Reg_x", !range(10, !if(isEmbedded, 16, 18))>.List;
  defvar saved = !listconcat([8, 9], !if(isEmbedded, [], !range(18, 28)));
  defvar floats = (ins Floats<16, floatBits>);
  defvar words = (ins Integers<1, word>, Floats<16, word>, Vectors<1, word>);
  defvar pairs = (ins Integers<pair, pair>, Floats<pair, pair>, Vectors<pair, pair>);
  // On RV64 even an unsigned word is extended by its sign.
  defvar signed_word = InRegisters<(ins i32), integers, general, extendTo = word, fill = WithSign>;

  let When = needs;
  let Arguments = [
    InRegisters<floats, FPR, RegistersNumbered<"Reg_f", !range(10, 18)>.List, extendTo = 64, fill = WithOnes,
                of = NamedValues>,
    signed_word,
    OnStack<(ins i32), slot, extendTo = word, fill = WithSign>,
    InRegisters<pairs, integers, general, step = !div(alignment, slot), maySplit = !eq(alignment, slot), closes = true,
                of = UnnamedValues>,
    InRegisters<!con(words, pairs), integers, general, extendTo = word, maySplit = true>,
    OnStack<!con(words, pairs), slot, alignment, extendTo = word>,
    ByReference<(ins Integers<>, Floats<>, Vectors<>)>];
  let Results = [
    InRegisters<floats, FPR, [Reg_f10], extendTo = 64, fill = WithOnes>,
    signed_word,
    InRegisters<!con(words, pairs), integers, [Reg_x10, Reg_x11], extendTo = word>];
  let Preserved = !listconcat(RegistersNumbered<"Reg_x", !listconcat([3, 4], saved)>.List,
                              RegistersNumbered<"Reg_f", !if(floatBits, saved, [])>.List);
  let StackAlignment = !if(isEmbedded, slot, 16);
}

multiclass RiscvAbi<string name, dag base, RegisterClass integers> {
  def NAME : RiscvConvention<name, base, integers, 0>;
  def F : RiscvConvention<name # "f", (all_of base, FeatureF), integers, 32>;
  def D : RiscvConvention<name # "d", (all_of base, FeatureD), integers, 64>;
}
defm Ilp32 : RiscvAbi<"ilp32", (not Feature64bit), GPR32>;
defm Lp64 : RiscvAbi<"lp64", (all_of Feature64bit), GPR64>;
def Ilp32E : RiscvConvention<"ilp32e", (all_of (not Feature64bit), FeatureE), GPR32, 0, true>;
def Lp64E : RiscvConvention<"lp64e", (all_of Feature64bit, FeatureE), GPR64, 0, true>;
