// Classes with the names of the prelude's, but shaped as an LLVM back end has them.
class SubtargetFeature<string name, list<SubtargetFeature> implies = []> {
  string Name = name;
  string Desc = "";
  list<SubtargetFeature> Implies = implies;
}
class Processor<string name, list<SubtargetFeature> features> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}
class Target;
class Instruction;
class RegisterClass;
class Constraint;

def Mini : Target;
def NOP : Instruction;
def GPR : RegisterClass;
def Tied : Constraint;
def Nameless : SubtargetFeature<"">;
def add : SubtargetFeature<"add">;
def : Processor<"one", [SubtargetFeature<"mul", [add]>, Nameless]>;

// $ check {}
// $ resolve {} --cpu one
// > add,mul
// $ import {}
// ~ include "tdgen/Target.td"
// ~ def : Target<"Mini">;
// ~ def FeatureMul : Feature<"mul", "", [FeatureAdd]>;
// ~ def : Cpu<"one", [FeatureMul]>;
