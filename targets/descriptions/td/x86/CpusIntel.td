// Intel's processors. Each generation is built on the one before.

// ---- To the Pentium 4

foreach name = ["i386", "i486"] in
  def : Cpu<name, [FeatureX87], LegacyTuning>;
def : Cpu<"lakemont", [FeatureCx8], LegacyTuning>;
foreach name = ["i586", "pentium"] in
  def : Cpu<name, I586Features, LegacyTuning>;
foreach name = ["pentium-mmx", "pentium_mmx"] in
  def : Cpu<name, !listconcat(I586Features, [FeatureMmx]), LegacyTuning>;
def : Cpu<"i686", I686Features, LegacyTuning>;
foreach name = ["pentiumpro", "pentium_pro"] in
  def : Cpu<name, PentiumProFeatures, LegacyTuning>;
foreach name = ["pentium2", "pentium_ii"] in
  def : Cpu<name, Pentium2Features, LegacyTuning>;
foreach name = ["pentium3", "pentium3m", "pentium_iii", "pentium_iii_no_xmm_regs"] in
  def : Cpu<name, !listconcat(Pentium2Features, [FeatureSse]), LegacyTuning>;
foreach name = ["pentium-m", "pentium_m", "pentium4", "pentium4m", "pentium_4"] in
  def : Cpu<name, Pentium4Features, LegacyTuning>;
foreach name = ["yonah", "prescott", "pentium_4_sse3"] in
  def : Cpu<name, !listconcat(Pentium4Features, [FeatureSse3]), LegacyTuning>;
def : Cpu<"nocona", !listconcat(X86_64Features, [FeatureCx16, FeatureSse3]), LegacyTuning>;

// ---- Core

defvar Core2Features = !listconcat(X86_64Features, [FeatureCx16, FeatureSahf, FeatureSsse3]);
defvar Core2Tuning = !listconcat(LegacyTuning, [FeatureMacrofusion]);
foreach name = ["core2", "core_2_duo_ssse3"] in
  def : Cpu<name, Core2Features, Core2Tuning>;
foreach name = ["penryn", "core_2_duo_sse4_1"] in
  def : Cpu<name, !listconcat(Core2Features, [FeatureSse4_1]), Core2Tuning>;

defvar WestmereFeatures = !listconcat(X86_64V2Features, [FeaturePclmul]);
defvar NehalemTuning = [FeatureIdivqToDivl, FeatureMacrofusion, FeatureNoBypassDelayMov, FeatureVzeroupper];
foreach name = ["nehalem", "corei7", "core_i7_sse4_2"] in
  def : Cpu<name, X86_64V2Features, NehalemTuning>;
foreach name = ["westmere", "core_aes_pclmulqdq"] in
  def : Cpu<name, WestmereFeatures, NehalemTuning>;

defvar SandyBridgeFeatures = !listconcat(WestmereFeatures, [FeatureAvx, FeatureXsaveopt]);
defvar IvyBridgeFeatures = !listconcat(SandyBridgeFeatures, [FeatureF16c, FeatureFsgsbase, FeatureRdrnd]);
defvar SandyBridgeTuning = !listconcat(X86_64V2Tuning, [FeatureNoBypassDelayMov]);
foreach name = ["sandybridge", "corei7-avx", "core_2nd_gen_avx"] in
  def : Cpu<name, SandyBridgeFeatures, SandyBridgeTuning>;
foreach name = ["ivybridge", "core-avx-i", "core_3rd_gen_avx"] in
  def : Cpu<name, IvyBridgeFeatures, SandyBridgeTuning>;

defvar HaswellFeatures = !listconcat(IvyBridgeFeatures, [FeatureAvx2, FeatureBmi, FeatureBmi2, FeatureErmsb, FeatureFma,
    FeatureInvpcid, FeatureLzcnt, FeatureMovbe]);
defvar BroadwellFeatures = !listconcat(HaswellFeatures, [FeatureAdx, FeaturePrfchw, FeatureRdseed]);
defvar HaswellTuning = !listconcat(X86_64V3Tuning, [FeatureNoBypassDelayMov, FeatureNoBypassDelayShuffle]);
foreach name = ["haswell", "core-avx2", "core_4th_gen_avx", "core_4th_gen_avx_tsx"] in
  def : Cpu<name, HaswellFeatures, HaswellTuning>;
foreach name = ["broadwell", "core_5th_gen_avx", "core_5th_gen_avx_tsx"] in
  def : Cpu<name, BroadwellFeatures, HaswellTuning>;

defvar SkylakeFeatures = !listconcat(BroadwellFeatures, [FeatureAes, FeatureClflushopt, FeatureXsavec, FeatureXsaves]);
defvar ModernCoreTuning = !listconcat(NehalemTuning, FastAvx2Tuning, [FeatureFast15bytenop, FeatureFastGather,
    FeatureFastScalarFsqrt, FeatureFastShldRotate, FeatureFastVectorFsqrt, FeatureNoBypassDelayBlend,
    FeatureNoBypassDelayShuffle]);
defvar SkylakeTuning = !listconcat(ModernCoreTuning, [FeatureFalseDepsPopcnt, FeatureSlow3opsLea]);
def : Cpu<"skylake", SkylakeFeatures, SkylakeTuning>;

// ---- Core and Xeon with AVX-512

defvar Avx512Base = [FeatureAvx512bw, FeatureAvx512cd, FeatureAvx512dq, FeatureAvx512vl];

defvar SkylakeServerFeatures = !listconcat(SkylakeFeatures, Avx512Base, [FeatureClwb, FeaturePku]);
defvar CascadeLakeFeatures = !listconcat(SkylakeServerFeatures, [FeatureAvx512vnni]);
defvar SkylakeServerTuning = !listconcat(SkylakeTuning, [FeatureFasterShiftThanShuffle, FeaturePrefer256Bit,
    FeatureTuningFastImmVectorShift]);
foreach name = ["skylake-avx512", "skylake_avx512", "skx"] in
  def : Cpu<name, SkylakeServerFeatures, SkylakeServerTuning>;
def : Cpu<"cascadelake", CascadeLakeFeatures, SkylakeServerTuning>;
def : Cpu<"cooperlake", !listconcat(CascadeLakeFeatures, [FeatureAvx512bf16]), SkylakeServerTuning>;

defvar CannonLakeFeatures = !listconcat(SkylakeFeatures, Avx512Base, [FeatureAvx512ifma, FeatureAvx512vbmi, FeaturePku,
    FeatureSha]);
defvar IceLakeFeatures = !listconcat(CannonLakeFeatures, [FeatureAvx512bitalg, FeatureAvx512vbmi2, FeatureAvx512vnni,
    FeatureAvx512vpopcntdq, FeatureFsrm, FeatureGfni, FeatureRdpid, FeatureVaes, FeatureVpclmulqdq]);
defvar IceLakeServerFeatures = !listconcat(IceLakeFeatures, [FeatureClwb, FeaturePconfig, FeatureWbnoinvd]);
defvar IceLakeTuning = !listconcat(ModernCoreTuning, [FeaturePrefer256Bit, FeatureSlowPmullq,
    FeatureTuningFastImmVectorShift]);
def : Cpu<"cannonlake", CannonLakeFeatures, !listconcat(IceLakeTuning, [FeatureSlow3opsLea])>;
foreach name = ["icelake-client", "icelake_client", "rocketlake"] in
  def : Cpu<name, IceLakeFeatures, IceLakeTuning>;
foreach name = ["icelake-server", "icelake_server"] in
  def : Cpu<name, IceLakeServerFeatures, IceLakeTuning>;
def : Cpu<"tigerlake",
    !listconcat(IceLakeFeatures, [FeatureAvx512vp2intersect, FeatureClwb, FeatureMovdir64b, FeatureMovdiri,
      FeatureShstk]),
    IceLakeTuning>;

defvar ApxBase = [FeatureCcmp, FeatureEgpr, FeatureNdd, FeatureNf, FeaturePpx, FeaturePush2pop2, FeatureZu];
defvar AvxArrowLake = [FeatureAvxifma, FeatureAvxneconvert, FeatureAvxvnniint8, FeatureCmpccxadd];
defvar AvxLunarLake = [FeatureAvxvnniint16, FeatureSha512, FeatureSm3, FeatureSm4];

defvar SapphireRapidsFeatures = !listconcat(IceLakeServerFeatures, [FeatureAmxBf16, FeatureAmxInt8, FeatureAvx512bf16,
    FeatureAvx512fp16, FeatureAvxvnni, FeatureCldemote, FeatureEnqcmd, FeatureMovdir64b, FeatureMovdiri, FeaturePtwrite,
    FeatureSerialize, FeatureShstk, FeatureTsxldtrk, FeatureUintr, FeatureWaitpkg]);
defvar GraniteRapidsFeatures = !listconcat(SapphireRapidsFeatures, [FeatureAmxFp16, FeaturePrefetchi]);
defvar SapphireRapidsTuning = !listconcat(IceLakeTuning, [FeatureFalseDepsGetmant, FeatureFalseDepsMulc,
    FeatureFalseDepsMullq, FeatureFalseDepsPerm, FeatureFalseDepsRange]);
defvar GraniteRapidsTuning = !listconcat(SapphireRapidsTuning, [FeatureBranchHint]);
foreach name = ["sapphirerapids", "emeraldrapids"] in
  def : Cpu<name, SapphireRapidsFeatures, SapphireRapidsTuning>;
def : Cpu<"graniterapids", GraniteRapidsFeatures, GraniteRapidsTuning>;
foreach name = ["graniterapids-d", "graniterapids_d"] in
  def : Cpu<name, !listconcat(GraniteRapidsFeatures, [FeatureAmxComplex]), GraniteRapidsTuning>;
def : Cpu<"diamondrapids",
    !listconcat(GraniteRapidsFeatures, ApxBase, AvxArrowLake, AvxLunarLake, [FeatureAmxAvx512, FeatureAmxComplex,
      FeatureAmxFp8, FeatureAmxMovrs, FeatureAmxTf32, FeatureAvx10_2, FeatureMovrs]),
    GraniteRapidsTuning>;

// ---- Atom

foreach name = ["bonnell", "atom"] in
  def : Cpu<name,
      !listconcat(Core2Features, [FeatureMovbe]),
      !listconcat(LegacyTuning, [FeatureFastImm16, FeatureIdivlToDivb, FeatureIdivqToDivl, FeatureLeaSp,
        FeatureLeaUsesAg, FeatureNoBypassDelay, FeaturePadShortFunctions, FeatureSlowTwoMemOps])>;

defvar SilvermontFeatures = !listconcat(WestmereFeatures, [FeatureMovbe, FeaturePrfchw, FeatureRdrnd]);
defvar GoldmontFeatures = !listconcat(SilvermontFeatures, [FeatureAes, FeatureClflushopt, FeatureFsgsbase,
    FeatureRdseed, FeatureSha, FeatureXsavec, FeatureXsaveopt, FeatureXsaves]);
defvar GoldmontPlusFeatures = !listconcat(GoldmontFeatures, [FeaturePtwrite, FeatureRdpid]);
defvar TremontFeatures = !listconcat(GoldmontPlusFeatures, [FeatureClwb, FeatureGfni]);
defvar AtomTuning = [FeatureFastImm16, FeatureFastMovbe, FeatureNoBypassDelay, FeatureSlowIncdec, FeatureSlowLea,
    FeatureSlowTwoMemOps, FeatureVzeroupper];
defvar SilvermontTuning = !listconcat(AtomTuning, [FeatureFalseDepsPopcnt, FeatureFast7bytenop, FeatureIdivqToDivl,
    FeatureSlowPmulld, FeatureUseSlmArithCosts]);
defvar TremontTuning = !listconcat(AtomTuning, [FeatureUseGlmDivSqrtCosts]);
foreach name = ["silvermont", "slm", "atom_sse4_2"] in
  def : Cpu<name, SilvermontFeatures, SilvermontTuning>;
def : Cpu<"atom_sse4_2_movbe", GoldmontFeatures, SilvermontTuning>;
def : Cpu<"goldmont", GoldmontFeatures, !listconcat(TremontTuning, [FeatureFalseDepsPopcnt])>;
foreach name = ["goldmont-plus", "goldmont_plus"] in
  def : Cpu<name, GoldmontPlusFeatures, TremontTuning>;
def : Cpu<"tremont", TremontFeatures, TremontTuning>;

// ---- Hybrid processors, and Xeons of efficiency cores

defvar HybridFeatures = !listconcat(TremontFeatures, X86_64V3Features, [FeatureAdx, FeatureAvxvnni, FeatureHreset,
    FeatureInvpcid, FeatureMovdir64b, FeatureMovdiri, FeaturePconfig, FeaturePku, FeatureSerialize, FeatureShstk,
    FeatureVaes, FeatureVpclmulqdq, FeatureWaitpkg]);
defvar AlderLakeFeatures = !listconcat(HybridFeatures, [FeatureWidekl]);
defvar ArrowLakeFeatures = !listconcat(AlderLakeFeatures, AvxArrowLake, [FeatureEnqcmd, FeatureUintr]);
defvar PantherLakeFeatures = !listconcat(HybridFeatures, AvxArrowLake, AvxLunarLake, [FeatureEnqcmd, FeatureUintr]);
defvar GracemontTuning = [FeatureFalseDepsPopcnt, FeatureFast15bytenop, FeatureFastScalarFsqrt,
    FeatureFastVariablePerlaneShuffle, FeatureFastVectorFsqrt, FeatureMacrofusion, FeatureSlow3opsLea, FeatureVzeroupper];
defvar AlderLakeTuning = !listconcat(ModernCoreTuning, [FeatureFalseDepsPerm, FeaturePreferMovmskOverVtest,
    FeatureSlow3opsLea, FeatureSlowPmullq, FeatureTuningFastImmVectorShift]);
def : Cpu<"gracemont", AlderLakeFeatures, GracemontTuning>;
foreach name = ["alderlake", "raptorlake", "meteorlake"] in
  def : Cpu<name, AlderLakeFeatures, AlderLakeTuning>;
def : Cpu<"arrowlake", ArrowLakeFeatures, AlderLakeTuning>;
foreach name = ["arrowlake-s", "arrowlake_s", "lunarlake"] in
  def : Cpu<name, !listconcat(ArrowLakeFeatures, AvxLunarLake), AlderLakeTuning>;
foreach name = ["pantherlake", "wildcatlake"] in
  def : Cpu<name, PantherLakeFeatures, AlderLakeTuning>;
def : Cpu<"novalake",
    !listconcat(PantherLakeFeatures, ApxBase, [FeatureAvx10_2, FeatureMovrs, FeaturePrefetchi]),
    AlderLakeTuning>;
foreach name = ["sierraforest", "grandridge"] in
  def : Cpu<name, !listconcat(ArrowLakeFeatures, [FeatureCldemote]), GracemontTuning>;
def : Cpu<"clearwaterforest",
    !listconcat(PantherLakeFeatures, [FeatureCldemote, FeaturePrefetchi, FeatureUsermsr]),
    AlderLakeTuning>;

// ---- Xeon Phi

defvar KnightsLandingFeatures = !listconcat(IvyBridgeFeatures, X86_64V3Features, [FeatureAdx, FeatureAes,
    FeatureAvx512cd, FeaturePrfchw, FeatureRdseed]);
defvar KnightsLandingTuning = [FeatureFastGather, FeatureFastImm16, FeatureFastMovbe, FeatureIdivqToDivl,
    FeaturePreferMaskRegisters, FeatureSlow3opsLea, FeatureSlowIncdec, FeatureSlowPmaddwd, FeatureSlowTwoMemOps];
foreach name = ["knl", "mic_avx512"] in
  def : Cpu<name, KnightsLandingFeatures, KnightsLandingTuning>;
def : Cpu<"knm", !listconcat(KnightsLandingFeatures, [FeatureAvx512vpopcntdq]), KnightsLandingTuning>;
