// What is fast or slow on a core. These change which code is best, never which code is valid.

// ---- Pairs of instructions that issue as one

def FeatureFuseAddress : Feature<"fuse-address", "Computing an address fuses with the access">;
def FeatureFuseAdrpAdd : Feature<"fuse-adrp-add", "adrp fuses with the add that completes it">;
def FeatureFuseLiterals : Feature<"fuse-literals", "The moves that build a constant fuse">;
def FeatureFuseAes : Feature<"fuse-aes", "An AES round fuses with its column mix">;
def FeatureFuseCryptoEor : Feature<"fuse-crypto-eor", "An AES round or polynomial multiply fuses with an exclusive or">;
def FeatureFuseArithLogic : Feature<"fuse-arith-logic", "Arithmetic fuses with bitwise logic">;
def FeatureFuseAddsub2regConst1 : Feature<"fuse-addsub-2reg-const1", "A sum or difference fuses with a step by one">;
def FeatureFuseCsel : Feature<"fuse-csel", "A comparison fuses with csel">;
def FeatureFuseCset : Feature<"fuse-cset", "A comparison fuses with cset">;
def FeatureCmpBccFusion : Feature<"cmp-bcc-fusion", "A comparison fuses with a branch">;
def FeatureArithBccFusion : Feature<"arith-bcc-fusion", "Flag-setting arithmetic fuses with a branch">;
def FeatureArithCbzFusion : Feature<"arith-cbz-fusion", "Arithmetic fuses with a branch on zero">;

// ---- Moves and zeroing

foreach width = [32, 64] in {
  def FeatureZcmGpr#width : Feature<"zcm-gpr"#width, "Copying a "#width#"-bit general register takes no cycle">;
  def FeatureZczGpr#width : Feature<"zcz-gpr"#width, "Zeroing a "#width#"-bit general register takes no cycle">;
}
foreach width = [32, 64, 128] in
  def FeatureZcmFpr#width : Feature<"zcm-fpr"#width, "Copying a "#width#"-bit float register takes no cycle">;
def FeatureZczFpr128 : Feature<"zcz-fpr128", "Zeroing a 128-bit float register takes no cycle">;
def FeatureNoZczFpr64 : Feature<"no-zcz-fpr64", "Zeroing a 64-bit float register is not free">;
def FeatureZczFpWorkaround : Feature<"zcz-fp-workaround", "The usual way to zero a float register can go wrong">;
def FeatureUseWzrToVecMove : Feature<"use-wzr-to-vec-move", "Zero a lane straight from the zero register">;
def FeatureExynosCheapAsMove : Feature<"exynos-cheap-as-move", "Count as moves what Exynos does as fast">;

// ---- Loads and stores

def FeatureAddrLslSlow14 : Feature<"addr-lsl-slow-14", "An index scaled by 2 or 16 costs more">;
def FeatureAscendStoreAddress : Feature<"ascend-store-address", "Stores are faster in order of address">;
def FeatureAvoidLdapur : Feature<"avoid-ldapur", "An acquiring load with an offset is slow">;
def FeatureSlowMisaligned128store : Feature<"slow-misaligned-128store", "An unaligned 128-bit store is slow">;
def FeatureSlowPaired128 : Feature<"slow-paired-128", "Pairs of 128-bit registers load and store slowly">;
def FeatureSlowStrqroStore : Feature<"slow-strqro-store", "A 128-bit store with an index register is slow">;
def FeatureStorePairSuppress : Feature<"store-pair-suppress",
    "Pair float stores only where that shortens the schedule">;
def FeatureDisableLdp : Feature<"disable-ldp", "Never pair loads">;
def FeatureDisableStp : Feature<"disable-stp", "Never pair stores">;
def FeatureLdpAlignedOnly : Feature<"ldp-aligned-only", "Pair loads only if the pair is aligned">;
def FeatureStpAlignedOnly : Feature<"stp-aligned-only", "Pair stores only if the pair is aligned">;
def FeatureAlternateSextloadCvtF32Pattern : Feature<"alternate-sextload-cvt-f32-pattern",
    "Load a narrow integer into a float register to convert it">;

// ---- Arithmetic and branches

def FeatureAluLslFast : Feature<"alu-lsl-fast", "A small left shift in an add or subtract is free">;
def FeatureAggressiveFma : Feature<"aggressive-fma", "Fuse a multiply-add even if the product has other uses">;
def FeatureBalanceFpOps : Feature<"balance-fp-ops", "Spread chains of multiply-adds over both float pipes">;
def FeatureUseReciprocalSquareRoot : Feature<"use-reciprocal-square-root",
    "Refining an estimate beats the square root instruction">;
def FeaturePredictableSelectExpensive : Feature<"predictable-select-expensive",
    "A well-predicted branch beats a select">;
def FeatureEnableSelectOpt : Feature<"enable-select-opt", "Weigh each select against a branch">;
def FeatureForce32bitJumpTables : Feature<"force-32bit-jump-tables", "Do not shrink the entries of jump tables">;

// ---- Vectors

def FeatureAggressiveInterleaving : Feature<"aggressive-interleaving", "Interleave vector loops more readily">;
def FeatureMaxInterleaveFactor4 : Feature<"max-interleave-factor-4",
    "Interleave up to four iterations of a vector loop">;
def FeatureUseFixedOverScalableIfEqualCost : Feature<"use-fixed-over-scalable-if-equal-cost",
    "At equal cost, take NEON over SVE">;
def FeatureDisableMaximizeScalableBandwidth : Feature<"disable-maximize-scalable-bandwidth",
    "Size scalable loops by their widest element">;
def FeatureDisableFastIncVl : Feature<"disable-fast-inc-vl", "Adding the vector length with inc or dec is no faster">;
def FeatureDisableUnpredicatedLdStLower : Feature<"disable-unpredicated-ld-st-lower",
    "Keep the predicate on whole-vector loads and stores">;
def FeatureNoSveFpLd1r : Feature<"no-sve-fp-ld1r", "A scalable load that broadcasts a float is slow">;
def FeatureUseExperimentalZeroingPseudos : Feature<"use-experimental-zeroing-pseudos",
    "Zero inactive lanes by a movprfx prefix">;

// ---- Scheduling

def FeatureUsePostraScheduler : Feature<"use-postra-scheduler", "Schedule again after registers are allocated">;
def FeatureDisableLatencySchedHeuristic : Feature<"disable-latency-sched-heuristic",
    "Do not order instructions by latency">;
