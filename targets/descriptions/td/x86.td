// x86, in 32- and 64-bit mode.
#ifndef TDGEN_X86_TD
#define TDGEN_X86_TD

include "tdgen/Target.td"

def : Target<"x86">;

include "x86/Features.td"
include "x86/FeaturesVectors.td"
include "x86/FeaturesTuning.td"
include "x86/Cpus.td"
include "x86/CpusIntel.td"
include "x86/CpusAmd.td"
include "x86/Types.td"
include "x86/Registers.td"
include "x86/Calls.td"
include "x86/Encodings.td"
include "x86/Integers.td"
include "x86/IntegerPairs.td"
include "x86/Floats.td"
include "x86/Vectors.td"
include "x86/Comparisons.td"
include "x86/Permutes.td"
include "x86/Shuffles.td"
include "x86/Conversions.td"
include "x86/Shifts.td"
include "x86/Bits.td"
include "x86/Saturation.td"
include "x86/Extremes.td"
include "x86/Roundings.td"
include "x86/Widths.td"
include "x86/Masks.td"
include "x86/ScalarShifts.td"
include "x86/Galois.td"
include "x86/Intrinsics.td"
include "x86/FixedRegisters.td"
include "x86/Transfers.td"
include "x86/Formats.td"
include "x86/OpcodesIntegers.td"
include "x86/OpcodesSse.td"
include "x86/OpcodesVex.td"
include "x86/OpcodesEvex.td"
include "x86/OpcodesTransfers.td"
include "x86/Conventions.td"
include "x86/Platforms.td"

#endif
