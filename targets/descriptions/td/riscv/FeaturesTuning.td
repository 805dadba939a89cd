// What is fast or slow on a core. These change which code is best, never which code is valid.

// ---- Pairs of instructions that issue as one

def FeatureLuiAddiFusion : Feature<"lui-addi-fusion", "lui fuses with the addi that completes a constant">;
def FeatureAuipcAddiFusion : Feature<"auipc-addi-fusion", "auipc fuses with the addi that completes an address">;
def FeatureLuiLoadFusion : Feature<"lui-load-fusion", "lui fuses with a load from its result">;
def FeatureAuipcLoadFusion : Feature<"auipc-load-fusion", "auipc fuses with a load from its result">;
def FeatureAddLoadFusion : Feature<"add-load-fusion", "add fuses with a load from its result">;
def FeatureAddiLoadFusion : Feature<"addi-load-fusion", "addi fuses with a load from its result">;
def FeatureShxaddLoadFusion : Feature<"shxadd-load-fusion", "Shift-and-add fuses with a load from its result">;
def FeatureLdAddFusion : Feature<"ld-add-fusion", "add fuses with a doubleword load at no offset">;
def FeatureBfextFusion : Feature<"bfext-fusion", "The two shifts that extract a bit field fuse">;
def FeatureZexthFusion : Feature<"zexth-fusion", "The two shifts that zero-extend a halfword fuse">;
def FeatureZextwFusion : Feature<"zextw-fusion", "The two shifts that zero-extend a word fuse">;
def FeatureShiftedZextwFusion : Feature<"shifted-zextw-fusion",
    "The two shifts that zero-extend and scale a word fuse">;
def FeatureConditionalCmvFusion : Feature<"conditional-cmv-fusion", "A branch fuses with the short move that it skips">;

// ---- Integers and branches

def FeatureShortForwardBranchIalu : Feature<"short-forward-branch-ialu",
    "A branch over one simple instruction runs as a predicate">;
def FeatureShortForwardBranchIload : Feature<"short-forward-branch-iload", "A branch over one load runs as a predicate",
    [FeatureShortForwardBranchIalu]>;
def FeatureShortForwardBranchIminmax : Feature<"short-forward-branch-iminmax",
    "A branch over one minimum or maximum runs as a predicate",
    [FeatureShortForwardBranchIalu]>;
def FeatureShortForwardBranchImul : Feature<"short-forward-branch-imul",
    "A branch over one multiply runs as a predicate",
    [FeatureShortForwardBranchIalu]>;
def FeaturePredictableSelectExpensive : Feature<"predictable-select-expensive",
    "A well-predicted branch beats a select">;
def FeaturePreferWInst : Feature<"prefer-w-inst", "The 32-bit form of an instruction is the better one on RV64">;
def FeatureNoDefaultUnroll : Feature<"no-default-unroll", "Unroll loops by this target's own rules">;

// ---- Vectors

def FeatureDlenFactor2 : Feature<"dlen-factor-2", "The vector unit is half as wide as a register">;
def FeatureVlDependentLatency : Feature<"vl-dependent-latency",
    "A vector instruction takes longer the more lanes are active">;
def FeatureSingleElementVecFp64 : Feature<"single-element-vec-fp64", "Double-precision vectors go one lane a cycle">;
def FeatureLogVrgather : Feature<"log-vrgather", "A gather's time grows as n log n in the register group">;
def FeatureOptimizedZeroStrideLoad : Feature<"optimized-zero-stride-load",
    "A load with a stride of zero reads memory once">;
foreach fields = 2...8 in
  def FeatureOptimizedNf#fields#SegmentLoadStore : Feature<"optimized-nf"#fields#"-segment-load-store",
      "Segment loads and stores of "#fields#" fields are fast">;
def FeatureNoSinkSplatOperands : Feature<"no-sink-splat-operands",
    "Keep a broadcast in a vector register, rather than use scalar operands">;
def FeaturePreferVsetvliOverReadVlenb : Feature<"prefer-vsetvli-over-read-vlenb",
    "vsetvli is the faster way to learn the vector length">;
def FeatureVxrmPipelineFlush : Feature<"vxrm-pipeline-flush",
    "Setting the fixed-point rounding mode drains the pipeline">;

// ---- Scheduling

def FeatureUsePostraScheduler : Feature<"use-postra-scheduler", "Schedule again after registers are allocated">;
def FeatureDisableLatencySchedHeuristic : Feature<"disable-latency-sched-heuristic",
    "Do not order instructions by latency">;
def FeatureEnableVsetvliSchedHeuristic : Feature<"enable-vsetvli-sched-heuristic",
    "Group instructions that share a vector type">;
def FeatureDisableMischedLoadClustering : Feature<"disable-misched-load-clustering",
    "Do not group loads before registers are allocated">;
def FeatureDisableMischedStoreClustering : Feature<"disable-misched-store-clustering",
    "Do not group stores before registers are allocated">;
def FeatureDisablePostmischedLoadClustering : Feature<"disable-postmisched-load-clustering",
    "Do not group loads after registers are allocated">;
def FeatureDisablePostmischedStoreClustering : Feature<"disable-postmisched-store-clustering",
    "Do not group stores after registers are allocated">;

// ---- The core to tune for

def FeatureAndes45 : Feature<"andes45", "Tune for Andes' 45 series">;
def FeatureMipsP8700 : Feature<"mips-p8700", "Tune for MIPS P8700">;
def FeatureSifive7 : Feature<"sifive7", "Tune for SiFive's 7 series">;
def FeatureVentanaVeyron : Feature<"ventana-veyron", "Tune for Ventana's Veyron">;
