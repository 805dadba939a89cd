// The calling convention of the s390x ELF ABI, and triples. An architecture string is the name of a CPU.

defvar SystemZArgumentGeneral = SystemZNumbered<"r", !range(2, 7)>.Registers;
defvar SystemZWords = (ins Integers<1, 64>);
defvar SystemZShortFloats = (ins Floats<16, 64>);
defvar SystemZShortVectors = (ins Vectors<1, 128>);

class SystemZInRegisters<list<Register> general, list<int> floats, list<int> vectors> {
  list<PassingRule> Rules = [
    InRegisters<SystemZWords, GPR, general, extendTo = 64>,
    InRegisters<SystemZShortFloats, FPR, SystemZNumbered<"f", floats>.Registers, atHighEnd = true,
                when = SystemZHasFloats>,
    InRegisters<SystemZShortFloats, GPR, general, when = (not SystemZHasFloats)>,
    // LLVM takes a short vector of an odd length apart, and clang lets it.
    InParts<!dag(ins, !listconcat([v3i16], !foreach(lanes, [3, 5, 6, 7], Vec<lanes, i8>)), ?),
            when = SystemZHasVectors>,
    InRegisters<SystemZShortVectors, VR, SystemZNumbered<"v", vectors>.Registers, atHighEnd = true, of = NamedValues,
                when = SystemZHasVectors>];
}

// The caller keeps 160 bytes in which the callee may save registers.
let StackStart = 160, StackAlignment = 8 in
def SystemZElf : SignatureConv<"s390x", i64,
    !listconcat(SystemZInRegisters<SystemZArgumentGeneral, [0, 2, 4, 6], [24, 26, 28, 30, 25, 27, 29, 31]>.Rules,
                [OnStack<!con(SystemZWords, SystemZShortFloats), 8, extendTo = 64>,
                 OnStack<SystemZShortVectors, 8, atHighEnd = true, when = SystemZHasVectors>,
                 ByReference<(ins Integers<>, Floats<>, Vectors<>)>]),
    SystemZInRegisters<SystemZNumbered<"r", !range(2, 6)>.Registers, [0], [24]>.Rules,
    !listconcat(SystemZNumbered<"r", !range(6, 14)>.Registers, SystemZNumbered<"f", !range(8, 16)>.Registers)>;

defvar SystemZArchitectures = [Architecture<["s390x", "systemz"], [], "z10">];
def : Platform<SystemZArchitectures, GnuLinuxSystems, [SystemZElf], LibmGnuLongDoubleNames>;
foreach systems = [MuslLinuxSystems, BareSystems] in
def : Platform<SystemZArchitectures, systems, [SystemZElf], LibmLongDoubleNames>;
