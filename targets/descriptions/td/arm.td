// 32-bit Arm, in A32 and Thumb code.
#ifndef TDGEN_ARM_TD
#define TDGEN_ARM_TD

include "tdgen/Target.td"

def : Target<"arm">;

include "arm/Features.td"
include "arm/FeaturesArchitectures.td"
include "arm/FeaturesTuning.td"
include "arm/Cpus.td"
include "arm/Types.td"
include "arm/Registers.td"
include "arm/Conventions.td"
include "arm/Shared.td"
include "arm/Core.td"
include "arm/Vfp.td"
include "arm/Neon.td"
include "arm/NeonFloats.td"
include "arm/LibCalls.td"
include "arm/Transfers.td"
include "arm/OpcodesCore.td"
include "arm/OpcodesVectors.td"
include "arm/OpcodesTransfers.td"
include "arm/Platforms.td"

let When = (not FeatureMve) in def : Guarantee<!instances<Operation>(), ArmGuaranteedTypes>;

#endif
