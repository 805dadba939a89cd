// The condition code, fixed registers, and the shapes of instructions. Records have the manual's mnemonics as names.

// Each is true if the condition code is one of its digits.
def CC0 : Flag;
def CC1 : Flag;
def CC2 : Flag;
def CC3 : Flag;
def CC01 : Flag;
defvar SystemZFlags = [CC0, CC1, CC2, CC3, CC01]<Output>;

// Instructions on an even and odd register use r0 and r1.
def R0 : RegisterClass<64>;
def R1 : RegisterClass<64>;
def Even : Output<i64>;
def Odd : Output<i64>;

defvar SystemZHasFloats = (not FeatureSoftFloat);
defvar SystemZHasVectors = (all_of SystemZHasFloats, FeatureVector);
defvar SystemZHasVectors1 = (all_of SystemZHasVectors, FeatureVectorEnhancements1);
defvar SystemZHasVectors2 = (all_of SystemZHasVectors, FeatureVectorEnhancements2);
defvar SystemZHasVectors3 = (all_of SystemZHasVectors, FeatureVectorEnhancements3);

// The mnemonic is the record's name, up to any underscore.
class SystemZ<string text, Type result, dag operands, dag semantics>
    : Instruction<!tolower(!substr(NAME, 0, !find(NAME # "_", "_"))) # " " # text, result, operands, semantics>;

class SystemZUnary<Type result, Type operand, dag semantics, string text = "$dst, $a">
    : SystemZ<text, result, (ins operand:$a), semantics>;

class SystemZBinary<Type T, dag semantics, string text = "$dst, $a, $b">
    : SystemZ<text, T, (ins T:$a, T:$b), semantics>;

class SystemZInPlace<Type T, dag semantics, string text = "$dst, $b"> : SystemZBinary<T, semantics, text> {
  let Tied = "a";
}

class SystemZImmediate<Type T, int lo, int hi, dag semantics>
    : SystemZ<"$dst, $a, $b", T, (ins T:$a, Imm<T, lo, hi>:$b), semantics>;

class SystemZImmediateInPlace<Type T, int lo, int hi, dag semantics>
    : SystemZ<"$dst, $b", T, (ins T:$a, Imm<T, lo, hi>:$b), semantics> {
  let Tied = "a";
}
