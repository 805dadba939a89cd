// Features, CPUs, and conditions over features. Fields are named as in LLVM, so one reader serves its back ends too.

class SubtargetFeature<string name, string fieldName, string value, string desc,
                       list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = fieldName;
  string Value = value;
  string Desc = desc;
  list<SubtargetFeature> Implies = implies;
}

// `+name` turns on all that it implies, and `-name` turns off all that implies it.
class Feature<string name, string desc = "", list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, "", "true", desc, implies>;

class Processor {
  string Name;
  list<SubtargetFeature> Features;
  list<SubtargetFeature> TuneFeatures;
}

// `features` say what it can run, and `tune` what runs well on it.
class Cpu<string name, list<SubtargetFeature> features, list<SubtargetFeature> tune = []> : Processor {
  let Name = name;
  let Features = features;
  let TuneFeatures = tune;
}

// `name` is another name for the CPU called `alias`.
class ProcessorAlias<string name, string alias> {
  string Name = name;
  string Alias = alias;
}

// A condition is a dag of these over features: (all_of Simd, (not Half)).
def all_of;
def any_of;
def not;
class Guarded { dag When = (all_of); }

// What every usable feature set satisfies: conflicts, ties and "needs one of".
class Constraint<dag holds, string reason> {
  dag Holds = holds;
  string Reason = reason;
}
