// Triples. Each takes the convention with the most float registers that the features have.

// `suffix` is empty, or the extensions that rustc writes there.
class RiscvArchitecture<int width, string suffix, list<SubtargetFeature> defaults>
    : Architecture<["riscv" # width # suffix], [!if(!eq(width, 32), Feature32bit, Feature64bit)], "generic-rv" # width,
                   defaults>;

defvar RiscvImac = [FeatureM, FeatureA, FeatureC]<SubtargetFeature>;
class RiscvGeneral<int width> {
  list<SubtargetFeature> Features =
      !listconcat(RiscvImac, [FeatureD, FeatureZcd], !if(!eq(width, 32), [FeatureZcf], []<Feature>));
}

// The libraries of RV64 have no functions on narrower integers.
defvar RiscvWideNames = !foreach(name, ["div", "udiv", "mod", "umod"],
                                 CallNameOn<"__" # name # "si3", "__" # name # "di3", i64, i64>);

multiclass RiscvPlatforms<int width, list<CallingConv> conventions, list<CallName> calls, list<Architecture> named> {
  defvar general = RiscvGeneral<width>.Features;
  defvar others = !listconcat(named, [RiscvArchitecture<width, "gc", !listconcat(general, [FeatureZifencei])>,
                                      RiscvArchitecture<width, "imac", RiscvImac>]);
  defvar on_linux = !listconcat([RiscvArchitecture<width, "", general>], others);
  def : Platform<on_linux, GnuLinuxSystems, conventions, !listconcat(calls, LibmGnuLongDoubleNames)>;
  def : Platform<on_linux, MuslLinuxSystems, conventions, !listconcat(calls, LibmLongDoubleNames)>;
  def : Platform<!listconcat([RiscvArchitecture<width, "", RiscvImac>], others), BareSystems, conventions,
                 !listconcat(calls, LibmLongDoubleNames)>;
}
defm : RiscvPlatforms<64, [Lp64E, Lp64D, Lp64F, Lp64], RiscvWideNames, []>;
defm : RiscvPlatforms<32, [Ilp32E, Ilp32D, Ilp32F, Ilp32], [],
                      [RiscvArchitecture<32, "i", []>, RiscvArchitecture<32, "im", [FeatureM]>,
                       RiscvArchitecture<32, "imc", [FeatureM, FeatureC]>,
                       RiscvArchitecture<32, "imafc", !listconcat(RiscvImac, [FeatureZcf])>]>;
