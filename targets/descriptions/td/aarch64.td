// 64-bit Arm.
#ifndef TDGEN_AARCH64_TD
#define TDGEN_AARCH64_TD

include "tdgen/Target.td"

def : Target<"aarch64">;

include "aarch64/Features.td"
include "aarch64/FeaturesScalable.td"
include "aarch64/FeaturesSystem.td"
include "aarch64/FeaturesArchitectures.td"
include "aarch64/FeaturesTuning.td"
include "aarch64/FeaturesCores.td"
include "aarch64/Cpus.td"
include "aarch64/Types.td"
include "aarch64/Registers.td"
include "arm/Shared.td"
include "aarch64/Integers.td"
include "aarch64/Floats.td"
include "aarch64/Neon.td"
include "aarch64/NeonShuffles.td"
include "aarch64/NeonWidths.td"
include "aarch64/NeonMasks.td"
include "aarch64/NeonFloats.td"
include "aarch64/Intrinsics.td"
include "aarch64/LibCalls.td"
include "aarch64/Transfers.td"
include "aarch64/OpcodesScalars.td"
include "aarch64/OpcodesNeon.td"
include "aarch64/OpcodesTransfers.td"
include "aarch64/Conventions.td"
include "aarch64/Platforms.td"
include "aarch64/March.td"
include "aarch64/Selection.td"
include "aarch64/NeonSelection.td"
include "aarch64/OpcodesSelection.td"
include "aarch64/Control.td"

def : Guarantee<!instances<Operation>(), ArmGuaranteedTypes>;

#endif
