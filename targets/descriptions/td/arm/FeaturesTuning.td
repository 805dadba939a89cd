// What is fast or slow on a core. These change which code is best, never which code is valid.

// ---- Integers and branches

def Feature32bit : Feature<"32bit", "Favour 32-bit Thumb encodings over 16-bit ones">;
def FeatureAvoidMovsShop : Feature<"avoid-movs-shop", "Flag-setting moves with a shift are slow">;
def FeatureAvoidMuls : Feature<"avoid-muls", "The flag-setting multiply is slower than mul">;
def FeatureAvoidPartialCpsr : Feature<"avoid-partial-cpsr", "Writing only some of the flags stalls">;
def FeatureCheapPredicableCpsr : Feature<"cheap-predicable-cpsr",
    "A predicated instruction that sets flags costs no more">;
def FeatureFpao : Feature<"fpao", "Adding an offset to an address is faster than subtracting one">;
def FeaturePreferIshst : Feature<"prefer-ishst", "dmb ishst is the cheaper barrier for a release">;
def FeatureProfUnpr : Feature<"prof-unpr", "Branches often beat predicated instructions">;
def FeatureNoBranchPredictor : Feature<"no-branch-predictor", "Every taken branch pays in full">;
def FeatureRetAddrStack : Feature<"ret-addr-stack", "Returns are predicted from a stack of calls">;
def FeatureLoopAlign : Feature<"loop-align", "Start loops on a 4-byte boundary">;
def FeatureBranchAlign64 : Feature<"branch-align-64", "Start branch targets on an 8-byte boundary">;
def FeatureFuseAes : Feature<"fuse-aes", "An AES round and its column mix issue as one">;
def FeatureFuseLiterals : Feature<"fuse-literals", "movw and movt issue as one">;
def FeatureZcz : Feature<"zcz", "Zeroing a register takes no cycle">;

// ---- Floats and vectors

def FeatureNonpipelinedVfp : Feature<"nonpipelined-vfp", "Each VFP instruction waits for the one before">;
def FeatureNeonfp : Feature<"neonfp", "Scalar single precision runs faster on NEON">;
def FeatureNeonFpmovs : Feature<"neon-fpmovs", "Move single-precision values with NEON instructions">;
def FeaturePreferVmovsr : Feature<"prefer-vmovsr", "Fill a single register by its own move, not as half of a pair">;
def FeatureDontWidenVmovs : Feature<"dont-widen-vmovs", "Keep single-precision moves from becoming double ones">;
def FeatureSplatVfpNeon : Feature<"splat-vfp-neon", "Broadcast a VFP result before NEON reads it",
    [FeatureDontWidenVmovs]>;
def FeatureWideStrideVfp : Feature<"wide-stride-vfp",
    "Spread values over the VFP registers, to avoid false dependencies">;
def FeatureMuxedUnits : Feature<"muxed-units", "NEON and load-store instructions share an issue port">;
def FeatureSlowFpBrcc : Feature<"slow-fp-brcc", "Branching on a float comparison stalls">;
def FeatureSlowfpvmlx : Feature<"slowfpvmlx", "Chained multiply-add is slower than its two steps">;
def FeatureSlowfpvfmx : Feature<"slowfpvfmx", "Fused multiply-add is slower than its two steps">;
def FeatureExpandFpMlx : Feature<"expand-fp-mlx", "Split chained multiply-adds after selection">;
def FeatureVmlxForwarding : Feature<"vmlx-forwarding", "A product reaches the next multiply-add early">;
def FeatureVmlxHazards : Feature<"vmlx-hazards", "Float arithmetic right after a multiply-add stalls">;
def FeatureSlowLoadDSubreg : Feature<"slow-load-D-subreg", "Loading half of a double register is slow">;
def FeatureSlowOddReg : Feature<"slow-odd-reg", "A load or store of many registers is slow if the first is odd">;
def FeatureSlowVdup32 : Feature<"slow-vdup32", "Broadcasting a core register to 32-bit lanes is slow">;
def FeatureSlowVgetlni32 : Feature<"slow-vgetlni32", "Moving a 32-bit lane to a core register is slow">;
def FeatureVldnAlign : Feature<"vldn-align", "Structured vector loads are slow unless aligned">;
def FeatureMve1beat : Feature<"mve1beat", "Helium does a quarter of a vector a cycle">;
def FeatureMve2beat : Feature<"mve2beat", "Helium does half of a vector a cycle">;
def FeatureMve4beat : Feature<"mve4beat", "Helium does a whole vector a cycle">;

// ---- Scheduling

def FeatureUseMisched : Feature<"use-misched", "Schedule by the core's machine model">;
def FeatureUseMipipeliner : Feature<"use-mipipeliner", "Overlap the iterations of loops">;
def FeatureDisablePostraScheduler : Feature<"disable-postra-scheduler", "Schedule only before registers are allocated">;

// ---- The core to tune for

def FeatureA5 : Feature<"a5", "Tune for Cortex-A5">;
def FeatureA7 : Feature<"a7", "Tune for Cortex-A7">;
def FeatureA8 : Feature<"a8", "Tune for Cortex-A8">;
def FeatureA9 : Feature<"a9", "Tune for Cortex-A9">;
def FeatureA12 : Feature<"a12", "Tune for Cortex-A12">;
def FeatureA15 : Feature<"a15", "Tune for Cortex-A15">;
def FeatureA17 : Feature<"a17", "Tune for Cortex-A17">;
def FeatureA32 : Feature<"a32", "Tune for Cortex-A32">;
def FeatureA35 : Feature<"a35", "Tune for Cortex-A35">;
def FeatureA53 : Feature<"a53", "Tune for Cortex-A53">;
def FeatureA55 : Feature<"a55", "Tune for Cortex-A55">;
def FeatureA57 : Feature<"a57", "Tune for Cortex-A57">;
def FeatureA72 : Feature<"a72", "Tune for Cortex-A72">;
def FeatureA73 : Feature<"a73", "Tune for Cortex-A73">;
def FeatureA75 : Feature<"a75", "Tune for Cortex-A75">;
def FeatureA76 : Feature<"a76", "Tune for Cortex-A76">;
def FeatureA77 : Feature<"a77", "Tune for Cortex-A77">;
def FeatureCortexA78 : Feature<"cortex-a78", "Tune for Cortex-A78">;
def FeatureCortexA78ae : Feature<"cortex-a78ae", "Tune for Cortex-A78AE">;
def FeatureA78c : Feature<"a78c", "Tune for Cortex-A78C">;
def FeatureCortexA510 : Feature<"cortex-a510", "Tune for Cortex-A510">;
def FeatureCortexA710 : Feature<"cortex-a710", "Tune for Cortex-A710">;
def FeatureCortexX1 : Feature<"cortex-x1", "Tune for Cortex-X1">;
def FeatureCortexX1c : Feature<"cortex-x1c", "Tune for Cortex-X1C">;
def FeatureNeoverseV1 : Feature<"neoverse-v1", "Tune for Neoverse V1">;

def FeatureR4 : Feature<"r4", "Tune for Cortex-R4">;
def FeatureR5 : Feature<"r5", "Tune for Cortex-R5">;
def FeatureR7 : Feature<"r7", "Tune for Cortex-R7">;
def FeatureR52 : Feature<"r52", "Tune for Cortex-R52">;
def FeatureR52plus : Feature<"r52plus", "Tune for Cortex-R52+">;

def FeatureM3 : Feature<"m3", "Tune for Cortex-M3">;
def FeatureM7 : Feature<"m7", "Tune for Cortex-M7">;
def FeatureM55 : Feature<"m55", "Tune for Cortex-M55">;
def FeatureM85 : Feature<"m85", "Tune for Cortex-M85">;

def FeatureSwift : Feature<"swift", "Tune for Apple's Swift and Cyclone">;
def FeatureKrait : Feature<"krait", "Tune for Qualcomm's Krait">;
def FeatureKryo : Feature<"kryo", "Tune for Qualcomm's Kryo">;
def FeatureExynos : Feature<"exynos", "Tune for Samsung's Exynos M cores",
    [FeatureCrc, FeatureCrypto, FeatureExpandFpMlx, FeatureFuseAes, FeatureFuseLiterals, FeatureHwdiv, FeatureHwdivArm,
      FeatureProfUnpr, FeatureRetAddrStack, FeatureSlowFpBrcc, FeatureSlowVdup32, FeatureSlowVgetlni32,
      FeatureSlowfpvfmx, FeatureSlowfpvmlx, FeatureSplatVfpNeon, FeatureWideStrideVfp, FeatureZcz]>;
