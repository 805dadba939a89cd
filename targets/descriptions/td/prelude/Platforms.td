// The names that people and other tools use: triples, architecture strings, and other names of features.

// ---- Triples

// The first word of a triple. It turns on `features`. A request with no CPU also gets `cpu` and `defaults`.
// With the class BigEndian, here or on the Target, lane 0 is the highest of a vector under the triple.
class Architecture<list<string> names, list<SubtargetFeature> features = [], string cpu = "",
                   list<SubtargetFeature> defaults = []> {
  list<string> Names = names;
  list<SubtargetFeature> Features = features;
  string Cpu = cpu;
  list<SubtargetFeature> Defaults = defaults;
}

// What a platform has in place of each LibCall whose symbol is `usual`.
class CallName<string usual, string symbol> {
  string Usual = usual;
  string Symbol = symbol;
  CallingConv Conv = ?;
  Type Takes = ?;
  Type Gives = ?;
}
// The function has a convention of its own.
class CallNameBy<string usual, string symbol, CallingConv conv> : CallName<usual, symbol> { let Conv = conv; }
// It takes and gives these scalars. Each is the operation's own, a wider one, or the bits of a float.
class CallNameOn<string usual, string symbol, Type takes, Type gives> : CallName<usual, symbol> {
  let Takes = takes;
  let Gives = gives;
}

// A triple is one of `architectures`, any vendor or none, and one of `systems`, whose words may have a version.
// The C convention is the first of `conventions` that the features allow.
class Platform<list<Architecture> architectures, list<string> systems, list<CallingConv> conventions = [],
               list<CallName> calls = []> {
  list<Architecture> Architectures = architectures;
  list<string> Systems = systems;
  list<CallingConv> Conventions = conventions;
  list<CallName> Calls = calls;
}

// The usual spellings of systems.
defvar GnuLinuxSystems = ["linux-gnu", "linux"];
defvar MuslLinuxSystems = ["linux-musl"];
defvar MacSystems = ["apple-macosx", "macosx", "macos", "darwin"];
defvar MsvcSystems = ["windows-msvc", "windows", "win32"];
defvar MingwSystems = ["windows-gnu", "windows-gnullvm", "mingw32"];
defvar BareSystems = ["none-elf", "none", "elf", "unknown-elf", "unknown", ""];

// ---- Architecture strings. On a target with no March, such a string is the name of a CPU.

// What a string starts with. After it comes `+name` or `+noname` for each extension.
class March<list<string> names, list<SubtargetFeature> features> {
  list<string> Names = names;
  list<SubtargetFeature> Features = features;
}

// With one of these, a target's strings are ISA strings, such as `rv64gc_zba1p0`. One of `firstLetters` follows this
// name. Each plain March is then a profile.
class IsaBase<string name, list<SubtargetFeature> features, string firstLetters> : March<[name], features> {
  string FirstLetters = firstLetters;
}

// All records of one name apply, each if its `When` holds by then. A printed string lists them in the order declared.
class MarchExtension<string name, list<SubtargetFeature> features, string version = ""> : Guarded {
  string Name = name;
  list<SubtargetFeature> Features = features;
  list<SubtargetFeature> Removes = features;  // what goes with `+noname`, or with a feature that it directly implies
  string Version = version;                   // for an ISA string: "2.1"
  bit NeedsVersion = false;
}

// A string that makes `given` come to hold turns on `features` too.
class MarchImplies<dag given, list<SubtargetFeature> features> {
  dag Given = given;
  list<SubtargetFeature> Features = features;
}

// ---- Hints

// Flags do not take these names, as LLVM's do not. The message for one suggests the feature.
class OtherNames<SubtargetFeature feature, list<string> names> {
  SubtargetFeature Feature = feature;
  list<string> Names = names;
}
