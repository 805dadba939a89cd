// AMD's processors.

// ---- K6 to K10

defvar K6Features = !listconcat(I586Features, [FeatureMmx]);
def : Cpu<"k6", K6Features, LegacyTuning>;
foreach name = ["k6-2", "k6-3", "geode"] in
  def : Cpu<name, !listconcat(K6Features, [FeaturePrfchw]), LegacyTuning>;

defvar AthlonTuning = !listconcat(LegacyTuning, [FeatureSlowShld]);
foreach name = ["athlon", "athlon-tbird"] in
  def : Cpu<name, !listconcat(PentiumProFeatures, [FeatureMmx, FeaturePrfchw]), AthlonTuning>;
foreach name = ["athlon-4", "athlon-mp", "athlon-xp"] in
  def : Cpu<name, !listconcat(Pentium2Features, [FeaturePrfchw, FeatureSse]), AthlonTuning>;

defvar K8Tuning = !listconcat(AthlonTuning, [FeatureFastScalarShiftMasks, FeatureSbbDepBreaking]);
foreach name = ["k8", "opteron", "athlon64", "athlon-fx"] in
  def : Cpu<name, !listconcat(X86_64Features, [FeaturePrfchw]), K8Tuning>;
foreach name = ["k8-sse3", "opteron-sse3", "athlon64-sse3"] in
  def : Cpu<name, !listconcat(X86_64Features, [FeatureCx16, FeaturePrfchw, FeatureSse3]), K8Tuning>;

defvar K10Features = !listconcat(PentiumProFeatures, [Feature64bit, FeatureCx16, FeatureFxsr, FeatureLzcnt,
    FeaturePopcnt, FeaturePrfchw, FeatureSahf, FeatureSse4a]);
defvar AmdTuning = [FeatureFastScalarShiftMasks, FeatureIdivqToDivl, FeatureSbbDepBreaking];
defvar K10Tuning = !listconcat(AmdTuning, [FeatureSlowShld, FeatureVzeroupper]);
foreach name = ["amdfam10", "barcelona"] in
  def : Cpu<name, K10Features, K10Tuning>;

// ---- Bobcat and Jaguar

defvar BobcatFeatures = !listconcat(K10Features, [FeatureMmx, FeatureSsse3]);
def : Cpu<"btver1",
    BobcatFeatures,
    !listconcat(K10Tuning, [FeatureFast15bytenop, FeatureFastImm16, FeatureFastVectorShiftMasks])>;
def : Cpu<"btver2",
    !listconcat(BobcatFeatures, [FeatureAes, FeatureBmi, FeatureCrc32, FeatureF16c, FeatureMovbe, FeaturePclmul,
      FeatureXsaveopt]),
    !listconcat(AmdTuning, [FeatureFast15bytenop, FeatureFastBextr, FeatureFastHops, FeatureFastImm16, FeatureFastLzcnt,
      FeatureFastMovbe, FeatureFastVectorShiftMasks, FeatureSlowShld])>;

// ---- Bulldozer to Excavator

defvar BulldozerFeatures = !listconcat(BobcatFeatures, [FeatureAes, FeatureCrc32, FeatureLwp, FeaturePclmul, FeatureXop,
    FeatureXsave]);
defvar PiledriverFeatures = !listconcat(BulldozerFeatures, [FeatureBmi, FeatureF16c, FeatureFma, FeatureTbm]);
defvar SteamrollerFeatures = !listconcat(PiledriverFeatures, [FeatureFsgsbase, FeatureXsaveopt]);
defvar BulldozerTuning = !listconcat(K10Tuning, [FeatureBranchfusion, FeatureFast11bytenop]);
defvar PiledriverTuning = !listconcat(BulldozerTuning, [FeatureFastBextr, FeatureFastMovbe]);
def : Cpu<"bdver1", BulldozerFeatures, BulldozerTuning>;
def : Cpu<"bdver2", PiledriverFeatures, PiledriverTuning>;
def : Cpu<"bdver3", SteamrollerFeatures, PiledriverTuning>;
def : Cpu<"bdver4",
    !listconcat(SteamrollerFeatures, [FeatureAvx2, FeatureBmi2, FeatureMovbe, FeatureMwaitx, FeatureRdrnd]),
    PiledriverTuning>;

// ---- Zen

defvar ZenFeatures = !listconcat(X86_64V3Features, [FeatureAdx, FeatureAes, FeatureClflushopt, FeatureClzero,
    FeatureFsgsbase, FeatureMwaitx, FeaturePclmul, FeaturePrfchw, FeatureRdrnd, FeatureRdseed, FeatureSha, FeatureSse4a,
    FeatureXsavec, FeatureXsaveopt, FeatureXsaves]);
defvar Zen2Features = !listconcat(ZenFeatures, [FeatureClwb, FeatureRdpid, FeatureRdpru, FeatureWbnoinvd]);
defvar Zen3Features = !listconcat(Zen2Features, [FeatureFsrm, FeatureInvpcid, FeaturePku, FeatureVaes,
    FeatureVpclmulqdq]);
defvar Zen4Features = !listconcat(Zen3Features, Avx512Base, [FeatureAvx512bf16, FeatureAvx512bitalg, FeatureAvx512ifma,
    FeatureAvx512vbmi, FeatureAvx512vbmi2, FeatureAvx512vnni, FeatureAvx512vpopcntdq, FeatureGfni, FeatureShstk]);
defvar ZenCommonTuning = !listconcat(AmdTuning, [FeatureAllowLight256Bit, FeatureBranchfusion, FeatureFast15bytenop,
    FeatureFastBextr, FeatureFastImm16, FeatureFastLzcnt, FeatureFastMovbe, FeatureFastScalarFsqrt,
    FeatureFastVariablePerlaneShuffle, FeatureFastVectorFsqrt, FeatureVzeroupper]);
defvar ZenTuning = !listconcat(ZenCommonTuning, [FeatureSlowShld]);
defvar Zen3Tuning = !listconcat(ZenCommonTuning, [FeatureMacrofusion]);
defvar Zen4Tuning = !listconcat(Zen3Tuning, [FeatureFastDpwssd]);
def : Cpu<"znver1", ZenFeatures, ZenTuning>;
def : Cpu<"znver2", Zen2Features, ZenTuning>;
def : Cpu<"znver3", Zen3Features, Zen3Tuning>;
def : Cpu<"znver4", Zen4Features, Zen4Tuning>;
def : Cpu<"znver5",
    !listconcat(Zen4Features, [FeatureAvx512vp2intersect, FeatureAvxvnni, FeatureMovdir64b, FeatureMovdiri,
      FeaturePrefetchi]),
    Zen4Tuning>;
