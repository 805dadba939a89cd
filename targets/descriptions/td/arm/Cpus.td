// On this target a CPU's tuning is among its features, so `--tune-cpu` changes nothing.

def : Cpu<"generic", []>;

defvar ArmSlowMultiplyAdd = [FeatureSlowfpvfmx, FeatureSlowfpvmlx];

// ---- Before Cortex

foreach name = ["arm8", "arm810", "strongarm", "strongarm110", "strongarm1100", "strongarm1110"] in
  def : Cpu<name, [FeatureArmv4]>;
foreach name = ["arm7tdmi", "arm7tdmi-s", "arm710t", "arm720t", "arm9", "arm9tdmi", "arm920", "arm920t", "arm922t",
                "arm940t", "ep9312"] in
  def : Cpu<name, [FeatureArmv4t]>;
foreach name = ["arm10tdmi", "arm1020t"] in
  def : Cpu<name, [FeatureArmv5t]>;
foreach name = ["arm9e", "arm926ej-s", "arm946e-s", "arm966e-s", "arm968e-s", "arm10e", "arm1020e", "arm1022e",
                "xscale", "iwmmxt"] in
  def : Cpu<name, [FeatureArmv5te]>;

defvar Arm11Floats = [FeatureSlowfpvmlx, FeatureVfp2];
def : Cpu<"arm1136j-s", [FeatureArmv6]>;
def : Cpu<"arm1136jf-s", !listconcat(Arm11Floats, [FeatureArmv6])>;
def : Cpu<"arm1156t2-s", [FeatureArmv6t2]>;
def : Cpu<"arm1156t2f-s", !listconcat(Arm11Floats, [FeatureArmv6t2])>;
def : Cpu<"arm1176jz-s", [FeatureArmv6kz]>;
def : Cpu<"arm1176jzf-s", !listconcat(Arm11Floats, [FeatureArmv6kz])>;
def : Cpu<"mpcorenovfp", [FeatureArmv6k]>;
def : Cpu<"mpcore", !listconcat(Arm11Floats, [FeatureArmv6k])>;

// ---- Cortex-M

foreach name = ["cortex-m0", "cortex-m0plus", "cortex-m1", "sc000"] in
  def : Cpu<name, [FeatureArmv6M, FeatureNoBranchPredictor]>;
def : Cpu<"cortex-m23", [FeatureArmv8M_base, FeatureNoBranchPredictor, FeatureNoMovt]>;

defvar CortexMInOrder = [FeatureLoopAlign, FeatureNoBranchPredictor, FeatureUseMisched];
def : Cpu<"sc300", [FeatureArmv7M, FeatureM3, FeatureNoBranchPredictor, FeatureUseMisched]>;
def : Cpu<"cortex-m3", !listconcat(CortexMInOrder, [FeatureArmv7M, FeatureM3])>;
def : Cpu<"cortex-m4", !listconcat(CortexMInOrder, ArmSlowMultiplyAdd, [FeatureArmv7eM, FeatureVfp4d16sp])>;
def : Cpu<"cortex-m7",
    [FeatureArmv7eM, FeatureBranchAlign64, FeatureFpArmv8d16, FeatureM7, FeatureUseMipipeliner, FeatureUseMisched]>;

defvar CortexM35pFeatures = !listconcat(CortexMInOrder, ArmSlowMultiplyAdd, [FeatureArmv8M_main, FeatureDsp,
    FeatureFixCmseCve2021_35465, FeatureFpArmv8d16sp]);
def : Cpu<"cortex-m35p", CortexM35pFeatures>;
foreach name = ["cortex-m33", "star-mc1"] in
  def : Cpu<name, !listconcat(CortexM35pFeatures, [FeatureAvoidMuls])>;

defvar CortexMHeliumFeatures = [FeatureArmv8_1M_main, FeatureFpArmv8d16, FeatureMve_fp, FeatureUseMisched];
foreach name = ["cortex-m52", "star-mc3"] in
  def : Cpu<name,
      !listconcat(CortexMHeliumFeatures, CortexMInOrder, [FeatureMve1beat, FeaturePacbti, FeatureSlowfpvmlx])>;
def : Cpu<"cortex-m55",
    !listconcat(CortexMHeliumFeatures, CortexMInOrder, [FeatureFixCmseCve2021_35465, FeatureM55, FeatureSlowfpvmlx])>;
def : Cpu<"cortex-m85", !listconcat(CortexMHeliumFeatures, [FeatureBranchAlign64, FeatureM85, FeaturePacbti])>;

// ---- Cortex-R

defvar CortexRFeatures = [FeatureArmv7R, FeatureAvoidPartialCpsr, FeatureRetAddrStack];
defvar CortexRWithFloatsFeatures = !listconcat(CortexRFeatures, ArmSlowMultiplyAdd, [FeatureSlowFpBrcc,
    FeatureVfp3d16]);
defvar CortexR8Features = !listconcat(CortexRWithFloatsFeatures, [FeatureFp16, FeatureHwdivArm, FeatureMp]);
def : Cpu<"cortex-r4", !listconcat(CortexRFeatures, [FeatureR4])>;
def : Cpu<"cortex-r4f", !listconcat(CortexRWithFloatsFeatures, [FeatureR4])>;
def : Cpu<"cortex-r5", !listconcat(CortexRWithFloatsFeatures, [FeatureHwdivArm, FeatureR5])>;
def : Cpu<"cortex-r7", !listconcat(CortexR8Features, [FeatureR7])>;
def : Cpu<"cortex-r8", CortexR8Features>;

defvar CortexR52Features = [FeatureArmv8R, FeatureFpArmv8, FeatureFpao, FeatureNeon, FeatureUseMisched];
def : Cpu<"cortex-r52", !listconcat(CortexR52Features, [FeatureR52])>;
def : Cpu<"cortex-r52plus", !listconcat(CortexR52Features, [FeatureR52plus])>;

// ---- Cortex-A, Armv7

defvar CortexAv7Features = [FeatureArmv7A, FeatureRetAddrStack, FeatureTrustzone];
defvar CortexAInOrderFeatures = !listconcat(CortexAv7Features, ArmSlowMultiplyAdd, [FeatureSlowFpBrcc,
    FeatureVmlxForwarding]);
defvar CortexAOutOfOrderFeatures = !listconcat(CortexAv7Features, [FeatureAvoidPartialCpsr, FeatureFp16, FeatureMp]);
def : Cpu<"cortex-a5", !listconcat(CortexAInOrderFeatures, [FeatureA5, FeatureMp, FeatureVfp4])>;
def : Cpu<"cortex-a7",
    !listconcat(CortexAInOrderFeatures, [FeatureA7, FeatureMp, FeatureVfp4, FeatureVirtualization,
      FeatureVmlxHazards])>;
def : Cpu<"cortex-a8", !listconcat(CortexAInOrderFeatures, [FeatureA8, FeatureNonpipelinedVfp, FeatureVmlxHazards])>;
def : Cpu<"cortex-a9",
    !listconcat(CortexAOutOfOrderFeatures, [FeatureA9, FeatureExpandFpMlx, FeatureMuxedUnits, FeatureNeonFpmovs,
      FeaturePreferVmovsr, FeatureVldnAlign, FeatureVmlxForwarding, FeatureVmlxHazards])>;
def : Cpu<"cortex-a12",
    !listconcat(CortexAOutOfOrderFeatures, [FeatureA12, FeatureVfp4, FeatureVirtualization, FeatureVmlxForwarding])>;
def : Cpu<"cortex-a15",
    !listconcat(CortexAOutOfOrderFeatures, [FeatureA15, FeatureMuxedUnits, FeatureSplatVfpNeon, FeatureVfp4,
      FeatureVirtualization, FeatureVldnAlign])>;
def : Cpu<"cortex-a17",
    !listconcat(CortexAOutOfOrderFeatures, [FeatureA17, FeatureVfp4, FeatureVirtualization, FeatureVmlxForwarding])>;

// ---- Cortex-A, Cortex-X and Neoverse, Armv8 and later

def : Cpu<"cortex-a32", [FeatureArmv8A]>;
def : Cpu<"cortex-a35", [FeatureArmv8A, FeatureA35]>;
def : Cpu<"cortex-a53", [FeatureArmv8A, FeatureA53, FeatureFpao]>;
def : Cpu<"cortex-a57",
    [FeatureArmv8A, FeatureA57, FeatureAvoidPartialCpsr, FeatureCheapPredicableCpsr, FeatureFixCortexA57Aes1742098,
      FeatureFpao]>;
def : Cpu<"cortex-a72", [FeatureArmv8A, FeatureA72, FeatureFixCortexA57Aes1742098]>;
def : Cpu<"cortex-a73", [FeatureArmv8A, FeatureA73]>;

defvar CortexDynamIqFeatures = [FeatureArmv8_2A, FeatureDotprod];
defvar CortexDynamIqHalfFeatures = !listconcat(CortexDynamIqFeatures, [FeatureFullfp16]);
def : Cpu<"cortex-a55", !listconcat(CortexDynamIqFeatures, [FeatureA55])>;
def : Cpu<"cortex-a75", !listconcat(CortexDynamIqFeatures, [FeatureA75])>;
foreach name = ["cortex-a76", "cortex-a76ae"] in
  def : Cpu<name, !listconcat(CortexDynamIqHalfFeatures, [FeatureA76])>;
def : Cpu<"cortex-a77", !listconcat(CortexDynamIqHalfFeatures, [FeatureA77])>;
def : Cpu<"cortex-a78", !listconcat(CortexDynamIqHalfFeatures, [FeatureCortexA78])>;
def : Cpu<"cortex-a78ae", !listconcat(CortexDynamIqHalfFeatures, [FeatureCortexA78ae])>;
def : Cpu<"cortex-a78c", !listconcat(CortexDynamIqHalfFeatures, [FeatureA78c])>;
def : Cpu<"cortex-x1", !listconcat(CortexDynamIqHalfFeatures, [FeatureCortexX1])>;
def : Cpu<"cortex-x1c", !listconcat(CortexDynamIqHalfFeatures, [FeatureCortexX1c])>;
def : Cpu<"neoverse-n1", CortexDynamIqFeatures>;
def : Cpu<"neoverse-v1", [FeatureArmv8_4A, FeatureBf16, FeatureFullfp16, FeatureI8mm]>;

defvar NeoverseN2Features = [FeatureArmv9A, FeatureBf16, FeatureFp16fml, FeatureI8mm];
def : Cpu<"neoverse-n2", NeoverseN2Features>;
foreach name = ["cortex-a510", "cortex-a710"] in
  def : Cpu<name, !listconcat(NeoverseN2Features, [FeatureCortexA710])>;

// ---- Apple, Qualcomm and Samsung

defvar AppleTuning = !listconcat(ArmSlowMultiplyAdd, [FeatureAvoidMovsShop, FeatureAvoidPartialCpsr,
    FeatureDisablePostraScheduler, FeatureNeonfp, FeatureRetAddrStack, FeatureSwift, FeatureUseMisched]);
def : Cpu<"swift",
    !listconcat(AppleTuning, [FeatureArmv7A, FeatureHwdiv, FeatureHwdivArm, FeatureMp, FeaturePreferIshst,
      FeatureProfUnpr, FeatureSlowLoadDSubreg, FeatureSlowOddReg, FeatureSlowVdup32, FeatureSlowVgetlni32, FeatureVfp4,
      FeatureVmlxHazards, FeatureWideStrideVfp])>;
def : Cpu<"cyclone", !listconcat(AppleTuning, [FeatureArmv8A, FeatureZcz])>;

def : Cpu<"krait",
    [FeatureArmv7A, FeatureAvoidPartialCpsr, FeatureHwdiv, FeatureHwdivArm, FeatureKrait, FeatureMuxedUnits,
      FeatureRetAddrStack, FeatureVfp4, FeatureVldnAlign, FeatureVmlxForwarding]>;
def : Cpu<"kryo", [FeatureArmv8A, FeatureKryo]>;

def : Cpu<"exynos-m3", [FeatureArmv8A, FeatureExynos]>;
foreach name = ["exynos-m4", "exynos-m5"] in
  def : Cpu<name, [FeatureArmv8_2A, FeatureDotprod, FeatureExynos, FeatureFullfp16]>;
