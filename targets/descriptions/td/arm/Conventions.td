// The procedure call standard (AAPCS). It places a vector of 64 or 128 bits by its size alone, whether or not its lanes
// can be computed with. Where it says nothing of a vector, these say what clang does.

defvar ArmVectors64 = [v8i8, v4i16, v2i32, v1i64, v4f16, v4bf16, v2f32, v1f64];
defvar ArmVectors128 = [v16i8, v8i16, v4i32, v2i64, v8f16, v8bf16, v4f32, v2f64];

defvar ArmArgumentCore = ArmNumbered<"r", !range(4)>.Registers;
defvar ArmWords = (ins Integers<1, 32>, Floats<16, 32>, Vectors<1, 32>);
defvar ArmDoubleWords = (ins Integers<64>, Floats<64>, Vectors<64, 128>);

class ArmLongVectors<Type element> {
  dag Types = !dag(ins, !foreach(lanes, [16, 32, 64, 128, 256], Vec<lanes, element>), ?);
}
defvar ArmLargeVectors = [
  ByReference<(ins OddVectors<256>)>,
  ByReference<ArmLongVectors<f16>.Types, when = (not FeatureFullfp16)>,
  InParts<(ins Vectors<256>)>]<PassingRule>;

defvar ArmCoreRules = [
  InRegisters<ArmWords, GPR, ArmArgumentCore, extendTo = 32>,
  InRegisters<ArmDoubleWords, GPR, ArmArgumentCore, step = 2, maySplit = true, closes = true>,
  OnStack<!con(ArmWords, ArmDoubleWords), 4, 8, extendTo = 32>]<PassingRule>;

// A value that finds no register leaves none to later ones, though a narrower one might fit.
class ArmFloatRules<bit closes> {
  list<PassingRule> Rules = [
    InRegisters<(ins Floats<16, 32>), SPR, ArmNumbered<"s", !range(16)>.Registers, of = FixedValues>,
    InRegisters<(ins f64, Vectors<64, 64>), DPR, ArmNumbered<"d", !range(8)>.Registers, closes = closes,
                of = FixedValues>,
    InRegisters<(ins Vectors<128, 128>), QPR, ArmNumbered<"q", !range(4)>.Registers, closes = closes,
                of = FixedValues>];
}

class ArmConvention<string name, list<PassingRule> arguments = [], list<PassingRule> results = [],
                    list<Register> core = ArmArgumentCore>
    : SignatureConv<name, i32, !listconcat(ArmLargeVectors, arguments, ArmCoreRules),
                    !listconcat([InRegisters<(ins v1f16, v2f16), GPR, core, when = (not FeatureFullfp16)>,
                                 InParts<(ins Vectors<1, 32>), when = (all_of FeatureNeon)>],
                                results,
                                [InRegisters<(ins Integers<1, 128>, Floats<>, Vectors<1, 128>), GPR, core,
                                             extendTo = 32>]),
                    !listconcat(ArmNumbered<"r", !range(4, 12)>.Registers, ArmNumbered<"d", !range(8, 16)>.Registers)> {
  let StackAlignment = 8;
}

// The base standard, which a variadic function follows even in a hard-float program.
def AapcsSoft : ArmConvention<"soft">;
def AapcsVariadic : ArmConvention<"variadic">;

let When = ArmUsesFloatRegisters in
def AapcsHard : ArmConvention<"hard",
    !listconcat(ArmFloatRules<true>.Rules, [OnStack<(ins Floats<16, 64>, Vectors<64, 128>), 4, 8, of = FixedValues>]),
    ArmFloatRules<false>.Rules>;

// A helper that divides gives the quotient, and then the remainder. These are for callers who want only the latter.
def AeabiRemainder : ArmConvention<"aeabi-remainder", core = [Reg_r1]>;
def AeabiLongRemainder : ArmConvention<"aeabi-long-remainder", core = [Reg_r2, Reg_r3]>;
