// The procedure call standard (AAPCS64), with Apple's and Microsoft's differences. Where it says nothing of a vector,
// these say what clang does.

defvar A64ArgumentIntegers = RegistersNumbered<"Reg_x", !range(8)>.List;
defvar A64ArgumentVectors = RegistersNumbered<"Reg_v", !range(8)>.List;
defvar A64AsIntegers = (ins Integers<1, 64>, Vectors<1, 32>);
defvar A64AsVectors = (ins Floats<>, Vectors<64, 128>);
defvar A64ByValue = !con(A64AsIntegers, A64AsVectors, (ins Integers<128, 128>));
defvar A64Large = ByReference<(ins Integers<129>, Vectors<256>)>;

class A64Convention<string name, list<PassingRule> arguments, list<int> preserved = [], int extendTo = 0>
    : SignatureConv<name, i64, !listconcat([A64Large], arguments),
                    [InRegisters<(ins Integers<1, 128>), GPR, A64ArgumentIntegers, extendTo = extendTo>,
                     InParts<(ins Vectors<1, 32>)>, InRegisters<A64AsVectors, FPR, A64ArgumentVectors>],
                    !listconcat(RegistersNumbered<"Reg_x", !listconcat(preserved, !range(19, 30))>.List,
                                RegistersNumbered<"Reg_d", !range(8, 16)>.List)> {
  let When = (all_of FeatureFpArmv8);
  let ResultAddress = Reg_x8;
}

defvar A64StandardRules = [
  InRegisters<A64AsIntegers, GPR, A64ArgumentIntegers>,
  InRegisters<(ins Integers<128, 128>), GPR, A64ArgumentIntegers, step = 2, closes = true>,
  InRegisters<A64AsVectors, FPR, A64ArgumentVectors>,
  OnStack<A64ByValue, 8, 16>]<PassingRule>;
def Aapcs64 : A64Convention<"aapcs64", A64StandardRules>;

// Apple extends narrow integers, packs the stack, and puts all unnamed arguments there. The system keeps x18.
def Aapcs64Apple : A64Convention<"aapcs64-apple",
    [OnStack<A64ByValue, 8, 16, of = UnnamedValues>,
     InRegisters<!con(A64AsIntegers, (ins Integers<128, 128>)), GPR, A64ArgumentIntegers, extendTo = 32, closes = true>,
     InRegisters<A64AsVectors, FPR, A64ArgumentVectors>,
     OnStack<(ins Vectors<1, 32>), 4>,
     OnStack<A64ByValue, 1, 16>],
    [18], extendTo = 32>;

// On Windows, a variadic function takes no float in a float register. The system keeps x18.
def Aapcs64Windows : A64Convention<"aapcs64-windows",
    !listconcat([InRegisters<(ins Floats<16, 64>), GPR, A64ArgumentIntegers, of = VariadicValues>,
                 InRegisters<(ins Vectors<64, 128>), GPR, A64ArgumentIntegers, maySplit = true, of = UnnamedValues>,
                 OnStack<(ins Floats<16, 64>), 8, of = VariadicValues>,
                 OnStack<(ins Vectors<64, 128>), 8, of = UnnamedValues>],
                A64StandardRules),
    [18]>;
