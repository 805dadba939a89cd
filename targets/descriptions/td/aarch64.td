// 64-bit Arm.
#ifndef TDGEN_AARCH64_TD
#define TDGEN_AARCH64_TD

include "tdgen/Target.td"
include "tdgen/Scalable.td"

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
include "aarch64/SveForms.td"
include "aarch64/SveIntegers.td"
include "aarch64/SvePredicates.td"
include "aarch64/SveWidths.td"
include "aarch64/SveFloats.td"
include "aarch64/SveFixed.td"
include "aarch64/SveTransfers.td"
include "aarch64/OpcodesSve.td"

def : Guarantee<!instances<Operation>(), ArmGuaranteedTypes>;
let When = A64Sve in
def : Guarantee<ScalableOperations,
                !listflatten(!foreach(lanes, [2, 4, 8, 16],
                                      !foreach(lane, [i8, i16, i32, i64, f16, f32, f64], ScalableOf<lanes, lane>.Of)))>;

#endif
