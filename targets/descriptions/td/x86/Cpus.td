// The levels that the ABI defines, and the 32-bit processors of small makers. Names with an underscore, here and in
// Intel's file, are those of the `cpu_specific` attribute.

defvar LegacyTuning = [FeatureSlowUnalignedMem16, FeatureVzeroupper];
defvar GenericTuning = [FeatureFast15bytenop, FeatureFastScalarFsqrt, FeatureIdivqToDivl, FeatureMacrofusion,
    FeatureSlow3opsLea, FeatureVzeroupper];

def : Cpu<"generic", [Feature64bit, FeatureCx8, FeatureX87], GenericTuning>;

// ---- Levels

defvar I586Features = [FeatureCx8, FeatureX87];
defvar I686Features = !listconcat(I586Features, [FeatureCmov]);
defvar PentiumProFeatures = !listconcat(I686Features, [FeatureNopl]);
defvar Pentium2Features = !listconcat(PentiumProFeatures, [FeatureFxsr, FeatureMmx]);
defvar Pentium4Features = !listconcat(Pentium2Features, [FeatureSse2]);
defvar X86_64Features = !listconcat(Pentium4Features, [Feature64bit]);
defvar X86_64V2Features = !listconcat(X86_64Features, [FeatureCrc32, FeatureCx16, FeaturePopcnt, FeatureSahf,
    FeatureSse4_2]);
defvar X86_64V3Features = !listconcat(X86_64V2Features, [FeatureAvx2, FeatureBmi, FeatureBmi2, FeatureF16c, FeatureFma,
    FeatureLzcnt, FeatureMovbe, FeatureXsave]);
defvar X86_64V4Features = !listconcat(X86_64V3Features, [FeatureAvx512bw, FeatureAvx512cd, FeatureAvx512dq,
    FeatureAvx512vl]);

defvar BigCoreTuning = !listconcat(GenericTuning, [FeatureFalseDepsPopcnt, FeatureFastShldRotate]);
defvar X86_64V2Tuning = !listconcat(BigCoreTuning, [FeatureSlowUnalignedMem32]);
defvar FastAvx2Tuning = [FeatureAllowLight256Bit, FeatureFastVariableCrosslaneShuffle,
    FeatureFastVariablePerlaneShuffle];
defvar X86_64V3Tuning = !listconcat(BigCoreTuning, FastAvx2Tuning, [FeatureFalseDepsLzcntTzcnt]);

def : Cpu<"x86-64",
    X86_64Features,
    [FeatureIdivqToDivl, FeatureMacrofusion, FeatureSlow3opsLea, FeatureSlowIncdec, FeatureVzeroupper]>;
def : Cpu<"x86-64-v2", X86_64V2Features, X86_64V2Tuning>;
def : Cpu<"x86-64-v3", X86_64V3Features, X86_64V3Tuning>;
def : Cpu<"x86-64-v4",
    X86_64V4Features,
    !listconcat(BigCoreTuning, FastAvx2Tuning, [FeatureFastGather, FeatureFastVectorFsqrt, FeaturePrefer256Bit])>;

// ---- IDT and VIA

def : Cpu<"winchip-c6", [FeatureMmx, FeatureX87], LegacyTuning>;
foreach name = ["winchip2", "c3"] in
  def : Cpu<name, [FeatureMmx, FeaturePrfchw, FeatureX87], LegacyTuning>;
def : Cpu<"c3-2", !listconcat(I686Features, [FeatureFxsr, FeatureMmx, FeatureSse]), LegacyTuning>;
