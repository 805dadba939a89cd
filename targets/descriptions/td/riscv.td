// RISC-V, with 32- or 64-bit registers.
#ifndef TDGEN_RISCV_TD
#define TDGEN_RISCV_TD

include "tdgen/Target.td"
include "tdgen/Scalable.td"

// The machine does not keep a NaN's payload, so no caller can count on one.
let Assumes = [AnyNaN] in def : Target<"riscv">, MakesUpNoNaN;

include "riscv/Features.td"
include "riscv/FeaturesVectors.td"
include "riscv/FeaturesSystem.td"
include "riscv/FeaturesVendors.td"
include "riscv/FeaturesProfiles.td"
include "riscv/FeaturesConstraints.td"
include "riscv/FeaturesTuning.td"
include "riscv/Cpus.td"
include "riscv/Types.td"
include "riscv/Registers.td"
include "riscv/LibCalls.td"
include "riscv/Forms.td"
include "riscv/Integers.td"
include "riscv/Bits.td"
include "riscv/Floats.td"
include "riscv/VectorForms.td"
include "riscv/VectorIntegers.td"
include "riscv/VectorMasks.td"
include "riscv/VectorWidths.td"
include "riscv/VectorFloats.td"
include "riscv/VectorLanes.td"
include "riscv/Guarantee.td"
include "riscv/Transfers.td"
include "riscv/VectorTransfers.td"
include "riscv/Opcodes.td"
include "riscv/VectorOpcodes.td"
include "riscv/Conventions.td"
include "riscv/Platforms.td"
include "riscv/March.td"
include "riscv/Control.td"

#endif
