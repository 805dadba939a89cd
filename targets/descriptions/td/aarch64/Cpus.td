// Each CPU's instructions, then the core that it is tuned as.

def : Cpu<"generic",
    [FeatureEte, FeatureNeon],
    !listconcat(ArmFusion, [FeatureEnableSelectOpt, FeatureUsePostraScheduler])>;

defvar Armv8Crypto = [FeatureAes, FeatureSha2];
defvar SveCrypto = [FeatureSveAes, FeatureSveSha3, FeatureSveSm4];
defvar Fp8Arithmetic = [FeatureFaminmax, FeatureFp8dot2, FeatureFp8dot4, FeatureFp8fma, FeatureLut];

// ---- Cortex, Armv8

defvar CortexA53Features = !listconcat(Armv8Crypto, [FeatureV8a, FeatureCrc, FeaturePerfmon]);
foreach name = ["cortex-a34", "cortex-a35"] in
  def : Cpu<name, CortexA53Features, [FeatureA35]>;
def : Cpu<"cortex-a53", CortexA53Features, [FeatureA53]>;
def : Cpu<"cortex-a57", CortexA53Features, [FeatureA57]>;
def : Cpu<"cortex-a72", CortexA53Features, [FeatureA72]>;
def : Cpu<"cortex-a73", CortexA53Features, [FeatureA73]>;

defvar Armv82HalfFeatures = !listconcat(Armv8Crypto, [FeatureV8_2a, FeatureFullfp16, FeaturePerfmon]);
defvar CortexA55Features = !listconcat(Armv82HalfFeatures, [FeatureDotprod, FeatureRcpc]);
defvar CortexA76Features = !listconcat(CortexA55Features, [FeatureSsbs]);
defvar CortexA78Features = !listconcat(CortexA76Features, [FeatureSpe]);
defvar CortexA78cFeatures = !listconcat(CortexA78Features, [FeatureFlagm, FeaturePauth]);
def : Cpu<"cortex-a55", CortexA55Features, [FeatureA55]>;
def : Cpu<"cortex-a75", CortexA55Features, [FeatureA75]>;
foreach name = ["cortex-a65", "cortex-a65ae"] in
  def : Cpu<name, CortexA76Features, [FeatureA65]>;
foreach name = ["cortex-a76", "cortex-a76ae"] in
  def : Cpu<name, CortexA76Features, [FeatureA76]>;
def : Cpu<"cortex-a77", CortexA76Features, [FeatureA77]>;
def : Cpu<"cortex-a78", CortexA78Features, [FeatureA78]>;
def : Cpu<"cortex-a78ae", CortexA78Features, [FeatureA78ae]>;
def : Cpu<"cortex-a78c", CortexA78cFeatures, [FeatureA78c]>;
def : Cpu<"cortex-x1", CortexA78Features, [FeatureCortexX1]>;
def : Cpu<"cortex-x1c", !listconcat(CortexA78cFeatures, [FeatureLse2, FeatureRcpcImmo]), [FeatureCortexX1]>;

defvar CortexR82Features = [FeatureV8r, FeatureCcdp, FeatureComplxnum, FeatureDotprod, FeatureFp16fml, FeatureFpac,
    FeatureJsconv, FeaturePerfmon, FeaturePredres, FeatureRdm, FeatureSb, FeatureSsbs];
def : Cpu<"cortex-r82", CortexR82Features, [FeatureCortexR82]>;
def : Cpu<"cortex-r82ae", CortexR82Features, [FeatureCortexR82ae]>;

// ---- Cortex and C1, Armv9

defvar CortexV9Features = [FeatureV9a, FeatureBf16, FeatureCcidx, FeatureEte, FeatureFp16fml, FeatureI8mm, FeatureMte,
    FeaturePerfmon, FeatureSsbs, FeatureSve2, FeatureSveBitperm];
defvar CortexA510Features = !listconcat(CortexV9Features, [FeatureFpac]);
defvar CortexA715Features = !listconcat(CortexA510Features, [FeatureSpe]);
def : Cpu<"cortex-a510", CortexA510Features, [FeatureA510]>;
def : Cpu<"cortex-a710", CortexA510Features, [FeatureA710]>;
def : Cpu<"cortex-x2", CortexA510Features, [FeatureCortexX2]>;
def : Cpu<"cortex-a715", CortexA715Features, [FeatureA715]>;
def : Cpu<"cortex-x3", CortexA715Features, [FeatureCortexX3]>;

defvar CortexA520Features = !listconcat(CortexV9Features, [FeatureV9_2a, FeatureFpac]);
defvar CortexA720Features = !listconcat(CortexA520Features, [FeatureSpe, FeatureSpeEef]);
def : Cpu<"cortex-a320", !listconcat(CortexV9Features, [FeatureV9_2a]), [FeatureA320]>;
def : Cpu<"cortex-a520", CortexA520Features, [FeatureA520]>;
def : Cpu<"cortex-a520ae", CortexA520Features, [FeatureA520ae]>;
def : Cpu<"cortex-a720", CortexA720Features, [FeatureA720]>;
def : Cpu<"cortex-a720ae", CortexA720Features, [FeatureA720ae]>;
def : Cpu<"cortex-a725", CortexA720Features, [FeatureCortexA725]>;
def : Cpu<"cortex-x4", CortexA720Features, [FeatureCortexX4]>;
def : Cpu<"cortex-x925", CortexA720Features, [FeatureCortexX925]>;

defvar C1NanoFeatures = !listconcat(CortexA520Features, [FeatureV9_3a, FeatureChk, FeatureClrbhb, FeatureRcpc3,
    FeatureSme2, FeatureSpecres2]);
defvar C1ProFeatures = !listconcat(C1NanoFeatures, [FeatureSpe, FeatureSpeEef]);
def : Cpu<"c1-nano", C1NanoFeatures, [FeatureC1Nano]>;
def : Cpu<"c1-pro", C1ProFeatures, [FeatureC1Pro]>;
def : Cpu<"c1-premium", C1ProFeatures, [FeatureC1Premium]>;
def : Cpu<"c1-ultra", C1ProFeatures, [FeatureC1Ultra]>;

// ---- Neoverse

defvar NeoverseV1Features = !listconcat(Armv8Crypto, [FeatureV8_4a, FeatureBf16, FeatureCcdp, FeatureCcidx,
    FeatureFp16fml, FeatureI8mm, FeaturePerfmon, FeatureRand, FeatureSha3, FeatureSm4, FeatureSpe, FeatureSsbs,
    FeatureSve]);
defvar NeoverseN3Features = !listconcat(CortexA720Features, [FeatureRand]);
defvar NeoverseV3Features = !listconcat(NeoverseN3Features, [FeatureBrbe, FeatureLs64, FeatureRme]);
def : Cpu<"neoverse-e1", CortexA76Features, [FeatureNeoversee1]>;
def : Cpu<"neoverse-n1", CortexA78Features, [FeatureNeoversen1]>;
def : Cpu<"neoverse-n2", CortexA510Features, [FeatureNeoversen2]>;
def : Cpu<"neoverse-n3", NeoverseN3Features, [FeatureNeoversen3]>;
def : Cpu<"neoverse-v1", NeoverseV1Features, [FeatureNeoversev1]>;
def : Cpu<"neoverse-512tvb", !listconcat(NeoverseV1Features, [FeatureFpac]), [FeatureNeoverse512tvb]>;
def : Cpu<"neoverse-v2", !listconcat(CortexA715Features, [FeatureRand]), [FeatureNeoversev2]>;
def : Cpu<"neoverse-v3", NeoverseV3Features, [FeatureNeoversev3]>;
def : Cpu<"neoverse-v3ae", NeoverseV3Features, [FeatureNeoversev3AE]>;
def : ProcessorAlias<"cobalt-100", "neoverse-n2">;

// ---- Apple

defvar AppleA12Features = !listconcat(Armv82HalfFeatures, [FeatureV8_3a]);
defvar AppleA13Features = !listconcat(AppleA12Features, [FeatureV8_4a, FeatureFp16fml, FeatureSha3]);
defvar AppleA14Features = !listconcat(AppleA13Features, [FeatureAltnzcv, FeatureCcdp, FeatureFptoint, FeaturePredres,
    FeatureSb, FeatureSpecrestrict, FeatureSsbs]);
defvar AppleA15Features = !listconcat(AppleA14Features, [FeatureV8_6a, FeatureFpac]);
defvar AppleA16Features = !listconcat(AppleA15Features, [FeatureHcx]);
defvar AppleM4Features = !listconcat(AppleA13Features, [FeatureV8_7a, FeatureFpac, FeatureSme2, FeatureSmeF64f64,
    FeatureSmeI16i64]);
def : Cpu<"apple-a7", !listconcat(Armv8Crypto, [FeatureV8a, FeaturePerfmon]), [FeatureAppleA7]>;
def : Cpu<"apple-a10",
    !listconcat(CortexA53Features, [FeatureLor, FeaturePan, FeatureRdm, FeatureVh]),
    [FeatureAppleA10]>;
def : Cpu<"apple-a11", Armv82HalfFeatures, [FeatureAppleA11]>;
def : Cpu<"apple-a12", AppleA12Features, [FeatureAppleA12]>;
def : Cpu<"apple-a13", AppleA13Features, [FeatureAppleA13]>;
def : Cpu<"apple-a14", AppleA14Features, [FeatureAppleA14]>;
def : Cpu<"apple-a15", AppleA15Features, [FeatureAppleA15]>;
def : Cpu<"apple-a16", AppleA16Features, [FeatureAppleA16]>;
def : Cpu<"apple-a17", AppleA16Features, [FeatureAppleA17]>;
def : Cpu<"apple-m4", AppleM4Features, [FeatureAppleM4]>;
def : Cpu<"apple-m5",
    !listconcat(AppleM4Features, [FeatureCssc, FeatureHbc, FeatureMte, FeatureSme2p1, FeatureSmeB16b16,
      FeatureSmeF16f16, FeatureSpecres2]),
    [FeatureAppleM5]>;

foreach name = ["cyclone", "apple-a8", "apple-a9"] in def : ProcessorAlias<name, "apple-a7">;
foreach name = ["apple-s4", "apple-s5"] in def : ProcessorAlias<name, "apple-a12">;
foreach name = ["apple-s6", "apple-s7", "apple-s8"] in def : ProcessorAlias<name, "apple-a13">;
def : ProcessorAlias<"apple-m1", "apple-a14">;
def : ProcessorAlias<"apple-m2", "apple-a15">;
foreach name = ["apple-m3", "apple-s9", "apple-s10"] in def : ProcessorAlias<name, "apple-a16">;
def : ProcessorAlias<"apple-a18", "apple-m4">;
def : ProcessorAlias<"apple-a19", "apple-m5">;

// ---- Ampere

defvar Ampere1Features = !listconcat(Armv82HalfFeatures, [FeatureV8_6a, FeatureCcidx, FeatureRand, FeatureSha3,
    FeatureSsbs]);
defvar Ampere1aFeatures = !listconcat(Ampere1Features, [FeatureMte, FeatureSm4]);
defvar Ampere1bFeatures = !listconcat(Ampere1aFeatures, [FeatureV8_7a, FeatureCssc]);
def : Cpu<"ampere1", Ampere1Features, [FeatureAmpere1]>;
def : Cpu<"ampere1a", Ampere1aFeatures, [FeatureAmpere1a]>;
def : Cpu<"ampere1b", Ampere1bFeatures, [FeatureAmpere1b]>;
def : Cpu<"ampere1c",
    !listconcat(Ampere1bFeatures, SveCrypto, [FeatureV9_2a, FeatureFaminmax, FeatureFp8fma, FeatureFp16fml, FeatureLut,
      FeatureSve2, FeatureSveB16b16]),
    [FeatureAmpere1c]>;

// ---- Cavium and Marvell

def : Cpu<"thunderx", CortexA53Features, [FeatureThunderx]>;
def : Cpu<"thunderxt81", CortexA53Features, [FeatureThunderxt81]>;
def : Cpu<"thunderxt83", CortexA53Features, [FeatureThunderxt83]>;
def : Cpu<"thunderxt88", CortexA53Features, [FeatureThunderxt88]>;
def : Cpu<"thunderx2t99", !listconcat(Armv8Crypto, [FeatureV8_1a]), [FeatureThunderx2t99]>;
def : Cpu<"thunderx3t110",
    !listconcat(Armv8Crypto, [FeatureV8_3a, FeatureCcidx, FeaturePerfmon]),
    [FeatureThunderx3t110]>;

// ---- Qualcomm

defvar SaphiraFeatures = !listconcat(Armv8Crypto, [FeatureV8_4a, FeatureCcidx, FeaturePerfmon, FeatureSpe]);
def : Cpu<"kryo", CortexA53Features, [FeatureKryo]>;
def : Cpu<"falkor", !listconcat(CortexA53Features, [FeatureRdm]), [FeatureFalkor]>;
def : Cpu<"saphira", SaphiraFeatures, [FeatureSaphira]>;
def : Cpu<"oryon-1",
    !listconcat(SaphiraFeatures, [FeatureV8_6a, FeatureRand, FeatureSha3, FeatureSm4, FeatureSsbs]),
    [FeatureOryon1]>;

// ---- Samsung

def : Cpu<"exynos-m3", CortexA53Features, [FeatureExynosm3]>;
foreach name = ["exynos-m4", "exynos-m5"] in
  def : Cpu<name, !listconcat(Armv82HalfFeatures, [FeatureDotprod]), [FeatureExynosm4]>;

// ---- NVIDIA

def : Cpu<"carmel", !listconcat(Armv8Crypto, [FeatureV8_2a, FeatureFullfp16]), [FeatureCarmel]>;
def : Cpu<"grace", !listconcat(CortexA715Features, SveCrypto), [FeatureNeoversev2]>;
def : Cpu<"gb10", !listconcat(CortexA720Features, SveCrypto), [FeatureCortexX925]>;
def : Cpu<"olympus",
    !listconcat(CortexA720Features, SveCrypto, Fp8Arithmetic, [FeatureBrbe, FeatureChk, FeatureLs64, FeatureMec,
      FeatureRand]),
    [FeatureOlympus]>;

// ---- Fujitsu and HiSilicon

def : Cpu<"a64fx", !listconcat(Armv82HalfFeatures, [FeatureComplxnum, FeatureSve]), [FeatureA64fx]>;
def : Cpu<"fujitsu-monaka",
    !listconcat(SveCrypto, Fp8Arithmetic, [FeatureV9_3a, FeatureCcidx, FeatureClrbhb, FeatureEte, FeatureFp16fml,
      FeatureFpac, FeatureLs64, FeatureMec, FeaturePerfmon, FeatureRand, FeatureSpecres2, FeatureSsbs, FeatureSve2,
      FeatureSveBitperm]),
    [FeatureFujitsuMonaka]>;
def : Cpu<"tsv110",
    !listconcat(Armv82HalfFeatures, [FeatureComplxnum, FeatureDotprod, FeatureFp16fml, FeatureJsconv, FeatureSpe]),
    [FeatureTsv110]>;
