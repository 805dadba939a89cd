// What is fast or slow on a core. These change which code is best, never which code is valid.

// ---- Decoding and branches

def FeatureMacrofusion : Feature<"macrofusion", "A comparison or simple arithmetic fuses with a branch">;
def FeatureBranchfusion : Feature<"branchfusion", "Only cmp and test fuse with a branch">;
def FeatureBranchHint : Feature<"branch-hint", "The prefix that marks a branch as taken is heeded">;
def FeaturePadShortFunctions : Feature<"pad-short-functions", "Returning too soon after a call stalls">;
def FeatureFastImm16 : Feature<"fast-imm16", "A 16-bit immediate does not stall the decoder">;
foreach length = [7, 11, 15] in
  def FeatureFast#length#bytenop : Feature<"fast-"#length#"bytenop", "A no-op of "#length#" bytes decodes at full speed">;

// ---- Integers

def FeatureIdivlToDivb : Feature<"idivl-to-divb", "Divide in 8 bits where 32-bit operands are small">;
def FeatureIdivqToDivl : Feature<"idivq-to-divl", "Divide in 32 bits where 64-bit operands are small">;
def FeatureSlowIncdec : Feature<"slow-incdec", "Stepping by one is quicker with add or sub">;
def FeatureSlowLea : Feature<"slow-lea", "Some forms of lea are slower than adds">;
def FeatureSlow3opsLea : Feature<"slow-3ops-lea", "lea with a base, an index and an offset is slow">;
def FeatureLeaSp : Feature<"lea-sp", "Move the stack pointer with lea">;
def FeatureLeaUsesAg : Feature<"lea-uses-ag", "lea needs its operands as early as an address does">;
def FeatureSlowShld : Feature<"slow-shld", "Double shifts are slow">;
def FeatureFastShldRotate : Feature<"fast-shld-rotate", "shld is the faster way to rotate">;
def FeatureFastScalarShiftMasks : Feature<"fast-scalar-shift-masks", "Two shifts beat a shift and a mask">;
def FeatureFastBextr : Feature<"fast-bextr", "bextr is one quick step">;
def FeatureFastLzcnt : Feature<"fast-lzcnt", "lzcnt is as quick as an add">;
def FeatureFastMovbe : Feature<"fast-movbe", "movbe beats a move and a byte swap">;
def FeatureSbbDepBreaking : Feature<"sbb-dep-breaking",
    "sbb of a register from itself does not wait for that register">;
def FeatureSlowTwoMemOps : Feature<"slow-two-mem-ops", "A call or push from memory is slow">;
def FeaturePreferLegacySetcc : Feature<"prefer-legacy-setcc", "Use the setcc that writes only a byte, even with APX">;

// ---- Instructions that wait for the old value of their destination

def FeatureFalseDepsPopcnt : Feature<"false-deps-popcnt", "popcnt waits for its destination">;
def FeatureFalseDepsLzcntTzcnt : Feature<"false-deps-lzcnt-tzcnt", "lzcnt and tzcnt wait for their destination">;
def FeatureFalseDepsPerm : Feature<"false-deps-perm", "Permutes wait for their destination">;
def FeatureFalseDepsRange : Feature<"false-deps-range", "vrange waits for its destination">;
def FeatureFalseDepsGetmant : Feature<"false-deps-getmant", "vgetmant waits for its destination">;
def FeatureFalseDepsMulc : Feature<"false-deps-mulc", "Complex multiplies wait for their destination">;
def FeatureFalseDepsMullq : Feature<"false-deps-mullq", "vpmullq waits for its destination">;

// ---- Vector width

def FeaturePrefer128Bit : Feature<"prefer-128-bit", "Vectorize at 128 bits, even with wider registers">;
def FeaturePrefer256Bit : Feature<"prefer-256-bit", "Vectorize at 256 bits, even with wider registers">;
def FeatureAllowLight256Bit : Feature<"allow-light-256-bit", "256-bit loads and stores do not lower the clock">;
def FeatureVzeroupper : Feature<"vzeroupper", "Clear the upper halves of vector registers before SSE code can run">;
def FeatureSlowUnalignedMem16 : Feature<"slow-unaligned-mem-16", "An unaligned 16-byte access is slow">;
def FeatureSlowUnalignedMem32 : Feature<"slow-unaligned-mem-32", "An unaligned 32-byte access is slow">;

// ---- Vector instructions

def FeatureFastScalarFsqrt : Feature<"fast-scalar-fsqrt", "A scalar square root beats refining an estimate">;
def FeatureFastVectorFsqrt : Feature<"fast-vector-fsqrt", "A vector square root beats refining an estimate">;
def FeatureFastHops : Feature<"fast-hops", "Horizontal sums beat shuffles and adds">;
def FeatureFastDpwssd : Feature<"fast-dpwssd", "vpdpwssd beats a multiply and an add">;
def FeatureSlowPmaddwd : Feature<"slow-pmaddwd", "pmaddwd is slow">;
def FeatureSlowPmulld : Feature<"slow-pmulld", "pmulld is slow">;
def FeatureSlowPmullq : Feature<"slow-pmullq", "vpmullq is slow">;
def FeatureFastGather : Feature<"fast-gather", "Gathers beat separate loads">;
def FeaturePreferNoGather : Feature<"prefer-no-gather", "Load lanes one by one instead of gathering">;
def FeaturePreferNoScatter : Feature<"prefer-no-scatter", "Store lanes one by one instead of scattering">;
def FeatureFastVariablePerlaneShuffle : Feature<"fast-variable-perlane-shuffle",
    "A shuffle by a register, within 128-bit halves, is quick">;
def FeatureFastVariableCrosslaneShuffle : Feature<"fast-variable-crosslane-shuffle",
    "A shuffle by a register, across 128-bit halves, is quick">;
def FeatureFasterShiftThanShuffle : Feature<"faster-shift-than-shuffle", "More ports shift than shuffle">;
def FeatureTuningFastImmVectorShift : Feature<"tuning-fast-imm-vector-shift",
    "Two vector shifts by a constant issue each cycle">;
def FeatureFastVectorShiftMasks : Feature<"fast-vector-shift-masks", "Two vector shifts beat a shift and a mask">;
def FeaturePreferMaskRegisters : Feature<"prefer-mask-registers",
    "Compare into mask registers where there is a choice">;
def FeaturePreferMovmskOverVtest : Feature<"prefer-movmsk-over-vtest", "movmsk beats vtest">;
def FeatureNoBypassDelay : Feature<"no-bypass-delay", "Values pass freely between the integer and float units">;
def FeatureNoBypassDelayMov : Feature<"no-bypass-delay-mov", "A move of the other unit's kind adds no delay">;
def FeatureNoBypassDelayBlend : Feature<"no-bypass-delay-blend", "A blend of the other unit's kind adds no delay">;
def FeatureNoBypassDelayShuffle : Feature<"no-bypass-delay-shuffle",
    "A shuffle of the other unit's kind adds no delay">;
def FeatureUseSlmArithCosts : Feature<"use-slm-arith-costs", "Cost vector arithmetic as on Silvermont">;
def FeatureUseGlmDivSqrtCosts : Feature<"use-glm-div-sqrt-costs", "Cost division and square roots as on Goldmont">;
