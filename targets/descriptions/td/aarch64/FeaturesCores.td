// The core to tune for. Each stands for that core's traits.

// ---- Arm's in-order cores

defvar ArmFusion = [FeatureFuseAdrpAdd, FeatureFuseAes];
defvar ArmInOrderTuning = !listconcat(ArmFusion, [FeatureUsePostraScheduler, FeatureUseWzrToVecMove]);
defvar ArmInOrderSveTuning = !listconcat(ArmInOrderTuning, [FeatureUseFixedOverScalableIfEqualCost]);

def FeatureA35 : Feature<"a35", "Tune for Cortex-A35">;
def FeatureA53 : Feature<"a53", "Tune for Cortex-A53", !listconcat(ArmInOrderTuning, [FeatureBalanceFpOps])>;
def FeatureA55 : Feature<"a55", "Tune for Cortex-A55", !listconcat(ArmInOrderTuning, [FeatureFuseAddress])>;
def FeatureA320 : Feature<"a320", "Tune for Cortex-A320",
    !listconcat(ArmInOrderSveTuning, [FeatureAggressiveInterleaving])>;
def FeatureA510 : Feature<"a510", "Tune for Cortex-A510", ArmInOrderSveTuning>;
def FeatureA520 : Feature<"a520", "Tune for Cortex-A520", ArmInOrderSveTuning>;
def FeatureA520ae : Feature<"a520ae", "Tune for Cortex-A520AE", ArmInOrderTuning>;
def FeatureC1Nano : Feature<"c1-nano", "Tune for C1-Nano", ArmInOrderSveTuning>;
def FeatureCortexR82 : Feature<"cortex-r82", "Tune for Cortex-R82", [FeatureUsePostraScheduler]>;
def FeatureCortexR82ae : Feature<"cortex-r82ae", "Tune for Cortex-R82AE", [FeatureUsePostraScheduler]>;

// ---- Arm's out-of-order cores

defvar ArmOutOfOrderTuning = !listconcat(ArmFusion, [FeatureEnableSelectOpt, FeaturePredictableSelectExpensive]);
defvar ArmWideTuning = !listconcat(ArmOutOfOrderTuning, [FeatureAluLslFast, FeatureUsePostraScheduler]);
defvar ArmSelectFusingTuning = !listconcat(ArmWideTuning, [FeatureFuseCsel, FeatureFuseCset]);
defvar CortexA700Tuning = !listconcat(ArmSelectFusingTuning, [FeatureCmpBccFusion]);
defvar CortexX4Tuning = !listconcat(ArmSelectFusingTuning, [FeatureAvoidLdapur,
    FeatureUseFixedOverScalableIfEqualCost]);
defvar NeoverseV3Tuning = !listconcat(ArmSelectFusingTuning, [FeatureAvoidLdapur, FeatureMaxInterleaveFactor4]);

def FeatureA57 : Feature<"a57", "Tune for Cortex-A57",
    !listconcat(ArmOutOfOrderTuning, [FeatureAddrLslSlow14, FeatureBalanceFpOps, FeatureFuseLiterals,
      FeatureMaxInterleaveFactor4, FeatureUsePostraScheduler])>;
def FeatureA65 : Feature<"a65", "Tune for Cortex-A65",
    !listconcat(ArmOutOfOrderTuning, [FeatureFuseAddress, FeatureFuseLiterals])>;
def FeatureA72 : Feature<"a72", "Tune for Cortex-A72",
    !listconcat(ArmOutOfOrderTuning, [FeatureAddrLslSlow14, FeatureFuseLiterals])>;
def FeatureA73 : Feature<"a73", "Tune for Cortex-A73", !listconcat(ArmOutOfOrderTuning, [FeatureAddrLslSlow14])>;
def FeatureA75 : Feature<"a75", "Tune for Cortex-A75", !listconcat(ArmOutOfOrderTuning, [FeatureAddrLslSlow14])>;
def FeatureA76 : Feature<"a76", "Tune for Cortex-A76",
    !listconcat(ArmOutOfOrderTuning, [FeatureAddrLslSlow14, FeatureAluLslFast])>;
def FeatureA77 : Feature<"a77", "Tune for Cortex-A77",
    !listconcat(ArmOutOfOrderTuning, [FeatureAddrLslSlow14, FeatureAluLslFast, FeatureCmpBccFusion])>;
def FeatureA78 : Feature<"a78", "Tune for Cortex-A78", !listconcat(CortexA700Tuning, [FeatureAddrLslSlow14])>;
def FeatureA78ae : Feature<"a78ae", "Tune for Cortex-A78AE", !listconcat(CortexA700Tuning, [FeatureAddrLslSlow14])>;
def FeatureA78c : Feature<"a78c", "Tune for Cortex-A78C", !listconcat(CortexA700Tuning, [FeatureAddrLslSlow14])>;
def FeatureA710 : Feature<"a710", "Tune for Cortex-A710", CortexA700Tuning>;
def FeatureA715 : Feature<"a715", "Tune for Cortex-A715", CortexA700Tuning>;
def FeatureA720 : Feature<"a720", "Tune for Cortex-A720", CortexA700Tuning>;
def FeatureA720ae : Feature<"a720ae", "Tune for Cortex-A720AE", CortexA700Tuning>;
def FeatureCortexA725 : Feature<"cortex-a725", "Tune for Cortex-A725", CortexA700Tuning>;
def FeatureC1Pro : Feature<"c1-pro", "Tune for C1-Pro", CortexA700Tuning>;

def FeatureCortexX1 : Feature<"cortex-x1", "Tune for Cortex-X1",
    !listconcat(ArmWideTuning, [FeatureAddrLslSlow14, FeatureCmpBccFusion])>;
def FeatureCortexX2 : Feature<"cortex-x2", "Tune for Cortex-X2",
    !listconcat(ArmWideTuning, [FeatureCmpBccFusion, FeatureUseFixedOverScalableIfEqualCost])>;
def FeatureCortexX3 : Feature<"cortex-x3", "Tune for Cortex-X3",
    !listconcat(ArmWideTuning, [FeatureAvoidLdapur, FeatureUseFixedOverScalableIfEqualCost])>;
def FeatureCortexX4 : Feature<"cortex-x4", "Tune for Cortex-X4", CortexX4Tuning>;
def FeatureCortexX925 : Feature<"cortex-x925", "Tune for Cortex-X925", CortexX4Tuning>;
def FeatureC1Premium : Feature<"c1-premium", "Tune for C1-Premium", CortexX4Tuning>;
def FeatureC1Ultra : Feature<"c1-ultra", "Tune for C1-Ultra", CortexX4Tuning>;

def FeatureNeoversee1 : Feature<"neoversee1", "Tune for Neoverse E1",
    !listconcat(ArmFusion, [FeatureUsePostraScheduler])>;
def FeatureNeoversen1 : Feature<"neoversen1", "Tune for Neoverse N1",
    !listconcat(ArmWideTuning, [FeatureAddrLslSlow14])>;
def FeatureNeoversen2 : Feature<"neoversen2", "Tune for Neoverse N2",
    !listconcat(ArmSelectFusingTuning, [FeatureDisableMaximizeScalableBandwidth])>;
def FeatureNeoversen3 : Feature<"neoversen3", "Tune for Neoverse N3", ArmSelectFusingTuning>;
def FeatureNeoversev1 : Feature<"neoversev1", "Tune for Neoverse V1",
    !listconcat(ArmSelectFusingTuning, [FeatureAddrLslSlow14, FeatureDisableMaximizeScalableBandwidth,
      FeatureNoSveFpLd1r])>;
def FeatureNeoversev2 : Feature<"neoversev2", "Tune for Neoverse V2",
    !listconcat(CortexX4Tuning, [FeatureCmpBccFusion, FeatureDisableLatencySchedHeuristic,
      FeatureMaxInterleaveFactor4])>;
def FeatureNeoversev3 : Feature<"neoversev3", "Tune for Neoverse V3", NeoverseV3Tuning>;
def FeatureNeoversev3AE : Feature<"neoversev3AE", "Tune for Neoverse V3AE", NeoverseV3Tuning>;
def FeatureNeoverse512tvb : Feature<"neoverse512tvb", "Tune for any Neoverse that does 512 bits of vector work a cycle",
    !listconcat(ArmWideTuning, [FeatureMaxInterleaveFactor4])>;

// ---- Apple

defvar AppleTuning = [FeatureAlternateSextloadCvtF32Pattern, FeatureArithBccFusion, FeatureArithCbzFusion,
    FeatureDisableLatencySchedHeuristic, FeatureFuseAes, FeatureFuseCryptoEor, FeatureNoZczFpr64, FeatureZcmFpr128,
    FeatureZcmGpr64, FeatureZczFpr128, FeatureZczGpr32, FeatureZczGpr64];
defvar AppleA10Tuning = !listconcat(AppleTuning, [FeatureStorePairSuppress]);
defvar AppleWideTuning = [FeatureFuseAddress, FeatureFuseArithLogic, FeatureFuseCsel, FeatureFuseLiterals,
    FeatureMaxInterleaveFactor4];
defvar AppleA15Tuning = !listconcat(AppleA10Tuning, AppleWideTuning, [FeatureFuseAdrpAdd]);
defvar AppleM4Tuning = !listconcat(AppleTuning, AppleWideTuning, [FeatureFuseAdrpAdd]);

def FeatureAppleA7 : Feature<"apple-a7", "Tune for Apple A7", !listconcat(AppleA10Tuning, [FeatureZczFpWorkaround])>;
def FeatureAppleA10 : Feature<"apple-a10", "Tune for Apple A10", AppleA10Tuning>;
def FeatureAppleA11 : Feature<"apple-a11", "Tune for Apple A11", AppleA10Tuning>;
def FeatureAppleA12 : Feature<"apple-a12", "Tune for Apple A12", AppleA10Tuning>;
def FeatureAppleA13 : Feature<"apple-a13", "Tune for Apple A13", AppleA10Tuning>;
def FeatureAppleA14 : Feature<"apple-a14", "Tune for Apple A14 and M1",
    !listconcat(AppleA10Tuning, AppleWideTuning, [FeatureAggressiveFma])>;
def FeatureAppleA15 : Feature<"apple-a15", "Tune for Apple A15 and M2", AppleA15Tuning>;
def FeatureAppleA16 : Feature<"apple-a16", "Tune for Apple A16 and M3", AppleA15Tuning>;
def FeatureAppleA17 : Feature<"apple-a17", "Tune for Apple A17", AppleA15Tuning>;
def FeatureAppleM4 : Feature<"apple-m4", "Tune for Apple M4 and A18", AppleM4Tuning>;
def FeatureAppleM5 : Feature<"apple-m5", "Tune for Apple M5 and A19", AppleM4Tuning>;

// ---- Ampere

defvar AmpereTuning = !listconcat(ArmFusion, [FeatureAggressiveFma, FeatureAluLslFast, FeatureArithBccFusion,
    FeatureCmpBccFusion, FeatureFuseAddress, FeatureFuseLiterals, FeatureMaxInterleaveFactor4, FeatureStorePairSuppress,
    FeatureUsePostraScheduler]);
defvar AmpereOneTuning = !listconcat(AmpereTuning, [FeatureLdpAlignedOnly, FeatureStpAlignedOnly]);

def FeatureAmpere1 : Feature<"ampere1", "Tune for Ampere-1", AmpereOneTuning>;
def FeatureAmpere1a : Feature<"ampere1a", "Tune for Ampere-1A",
    !listconcat(AmpereOneTuning, [FeatureFuseAddsub2regConst1])>;
def FeatureAmpere1b : Feature<"ampere1b", "Tune for Ampere-1B",
    !listconcat(AmpereOneTuning, [FeatureEnableSelectOpt, FeaturePredictableSelectExpensive])>;
def FeatureAmpere1c : Feature<"ampere1c", "Tune for Ampere-1C",
    !listconcat(AmpereTuning, [FeatureEnableSelectOpt, FeaturePredictableSelectExpensive])>;

// ---- Cavium and Marvell

defvar ThunderXTuning = [FeaturePredictableSelectExpensive, FeatureStorePairSuppress, FeatureUsePostraScheduler];
defvar ThunderX2Tuning = !listconcat(ThunderXTuning, [FeatureAggressiveFma, FeatureArithBccFusion,
    FeatureMaxInterleaveFactor4]);

def FeatureThunderx : Feature<"thunderx", "Tune for ThunderX", ThunderXTuning>;
foreach model = [81, 83, 88] in
  def FeatureThunderxt#model : Feature<"thunderxt"#model, "Tune for ThunderX T"#model, ThunderXTuning>;
def FeatureThunderx2t99 : Feature<"thunderx2t99", "Tune for ThunderX2", ThunderX2Tuning>;
def FeatureThunderx3t110 : Feature<"thunderx3t110", "Tune for ThunderX3",
    !listconcat(ThunderX2Tuning, [FeatureBalanceFpOps, FeatureStrictAlign])>;

// ---- Qualcomm

defvar KryoTuning = [FeatureAluLslFast, FeatureMaxInterleaveFactor4, FeaturePredictableSelectExpensive,
    FeatureStorePairSuppress, FeatureUsePostraScheduler, FeatureZczGpr32, FeatureZczGpr64];

def FeatureKryo : Feature<"kryo", "Tune for Kryo", KryoTuning>;
def FeatureFalkor : Feature<"falkor", "Tune for Falkor", !listconcat(KryoTuning, [FeatureSlowStrqroStore])>;
def FeatureSaphira : Feature<"saphira", "Tune for Saphira", KryoTuning>;
// Alone among these, it turns on instructions too.
def FeatureOryon1 : Feature<"oryon-1", "Tune for Oryon",
    !listconcat(ArmFusion, [FeatureV8_6a, FeatureAes, FeatureEnableSelectOpt, FeatureFp16fml, FeatureFpArmv8,
      FeatureFullfp16, FeatureFuseAddress, FeatureFuseCryptoEor, FeatureMaxInterleaveFactor4, FeatureNeon,
      FeaturePerfmon, FeatureSha2, FeatureSha3, FeatureSm4, FeatureSpe, FeatureUsePostraScheduler])>;

// ---- Samsung

defvar ExynosTuning = !listconcat(ArmFusion, [FeatureAluLslFast, FeatureExynosCheapAsMove, FeatureForce32bitJumpTables,
    FeatureFuseAddress, FeatureFuseCsel, FeatureFuseLiterals, FeatureMaxInterleaveFactor4, FeatureStorePairSuppress,
    FeatureUsePostraScheduler]);

def FeatureExynosm3 : Feature<"exynosm3", "Tune for Exynos M3",
    !listconcat(ExynosTuning, [FeaturePredictableSelectExpensive])>;
def FeatureExynosm4 : Feature<"exynosm4", "Tune for Exynos M4 and M5",
    !listconcat(ExynosTuning, [FeatureArithBccFusion, FeatureArithCbzFusion, FeatureFuseArithLogic, FeatureZczGpr32,
      FeatureZczGpr64])>;

// ---- Fujitsu, HiSilicon and NVIDIA

def FeatureA64fx : Feature<"a64fx", "Tune for A64FX",
    [FeatureAggressiveFma, FeatureArithBccFusion, FeatureDisableUnpredicatedLdStLower, FeatureMaxInterleaveFactor4,
      FeaturePredictableSelectExpensive, FeatureStorePairSuppress, FeatureUsePostraScheduler]>;
def FeatureFujitsuMonaka : Feature<"fujitsu-monaka", "Tune for MONAKA",
    [FeatureArithBccFusion, FeatureEnableSelectOpt, FeaturePredictableSelectExpensive, FeatureUsePostraScheduler]>;
def FeatureTsv110 : Feature<"tsv110", "Tune for TaiShan v110",
    [FeatureFuseAes, FeatureStorePairSuppress, FeatureUsePostraScheduler]>;
def FeatureCarmel : Feature<"carmel", "Tune for Carmel">;
def FeatureOlympus : Feature<"olympus", "Tune for Olympus",
    !listconcat(ArmWideTuning, [FeatureCmpBccFusion, FeatureMaxInterleaveFactor4,
      FeatureUseFixedOverScalableIfEqualCost])>;
