// Calling conventions that place a whole signature: in physical registers, on the stack, or by reference.

// Types by their bits in memory, where a size is rounded up to a power of two of bytes: a v3f32 has 128.
class TypeRange<int least, int most> {
  int Least = least;
  int Most = most;
}
class Integers<int least = 1, int most = 0x7fffffff> : TypeRange<least, most>;
class Floats<int least = 1, int most = 0x7fffffff> : TypeRange<least, most>;
class Vectors<int least = 1, int most = 0x7fffffff> : TypeRange<least, most>;
class OddVectors<int least = 1, int most = 0x7fffffff> : TypeRange<least, most>;  // lanes are no power of two

// The values that a rule is for. The result of a variadic function counts as one of its named values.
class Values<bit fixed, bit named, bit unnamed, bit onlyParts = false> {
  bit Fixed = fixed;          // those of a function that is not variadic
  bit Named = named;          // those before the `...` of one that is
  bit Unnamed = unnamed;      // those in place of the `...`
  bit OnlyParts = onlyParts;  // not whole values, but only what `InParts` makes of them
}
def AllValues : Values<true, true, true>;
def FixedValues : Values<true, false, false>;
def NamedValues : Values<true, true, false>;
def UnnamedValues : Values<false, false, true>;
def VariadicValues : Values<false, true, true>;
def AllParts : Values<true, true, true, true>;
def FixedParts : Values<true, false, false, true>;

// What a narrow scalar is extended with. Only WithOnes extends a float, and an i1 always gets zeros.
class Filling;
def BySignedness : Filling;
def WithSign : Filling;
def WithOnes : Filling;

// `types` lists types and ranges of them: (ins Integers<1, 64>, v1i64).
class PassingRule<dag types, Values of, dag when, int extendTo = 0, Filling fill = BySignedness, bit atHighEnd = false>
    : Guarded {
  let When = when;
  dag Types = types;
  Values Of = of;
  int ExtendTo = extendTo;
  Filling Fill = fill;
  bit AtHighEnd = atHighEnd;  // of its register, or of its slot on a big-endian stack
}

// The first free ones of `registers`, as many in a row as the value needs. If there are none, the next rule is tried.
class InRegisters<dag types, RegisterClass registerClass, list<Register> registers, int extendTo = 0,
                  Filling fill = BySignedness, int step = 1, bit maySplit = false, bit closes = false,
                  list<Register> shadows = [], bit copies = false, bit atHighEnd = false, Values of = AllValues,
                  dag when = (all_of)>
    : PassingRule<types, of, when, extendTo, fill, atHighEnd> {
  RegisterClass Class = registerClass;
  list<Register> Registers = registers;
  int Step = step;                   // a value starts at a multiple of this, and the registers before it stay empty
  bit MaySplit = maySplit;           // what does not fit goes on the stack, if nothing else is there yet
  bit Closes = closes;               // after a value that does not fit, no other gets these registers
  list<Register> Shadows = shadows;  // taking a register takes the one at its position here too
  bit Copies = copies;               // and the value goes in both
}

// Whole slots of this many bytes. A value is aligned to its own size, but to no more than `alignment`.
class OnStack<dag types, int slot, int alignment = slot, int extendTo = 0, Filling fill = BySignedness,
              bit atHighEnd = false, Values of = AllValues, dag when = (all_of)>
    : PassingRule<types, of, when, extendTo, fill, atHighEnd> {
  int Slot = slot;
  int Alignment = alignment;
}

// The caller makes a copy, and the rules place its address.
class ByReference<dag types, Values of = AllValues, dag when = (all_of)> : PassingRule<types, of, when>;

// The rules place each of the registers that the value is passed in when there is no convention.
// It does not apply once `most` arguments of a call have been taken apart.
class InParts<dag types, int most = 65536, Values of = AllValues, dag when = (all_of)> : PassingRule<types, of, when> {
  int Most = most;
}

// Each value takes the first rule that is for it and has room. A result for which none has room is passed by reference.
class SignatureConv<string name, Type address, list<PassingRule> arguments, list<PassingRule> results,
                    list<Register> preserved>
    : CallingConv<name, []> {
  Type Address = address;
  list<PassingRule> Arguments = arguments;
  list<PassingRule> Results = results;
  list<Register> Preserved = preserved;
  int StackAlignment = 16;
  int StackStart = 0;             // the bytes below the first argument, which are the callee's
  Register ResultAddress = ?;     // for the address of a result, if that is not passed as a first argument
  Register ReturnedAddress = ?;   // where the callee gives that address back
  bit PopsResultAddress = false;  // the callee takes that address off the stack
  bit PopsArguments = false;      // it takes all arguments off, unless it is variadic
  Register CountRegister = ?;     // a variadic call sets this to the number of registers that it uses
  RegisterClass Counted = ?;      // of this class
}

// The registers whose records are called `prefix` and each of `suffixes`.
class RegistersNamed<string prefix, list<string> suffixes> {
  list<Register> List = !foreach(suffix, suffixes, !cast<Register>(prefix # suffix));
}
class RegistersNumbered<string prefix, list<int> numbers>
    : RegistersNamed<prefix, !foreach(number, numbers, !cast<string>(number))>;
