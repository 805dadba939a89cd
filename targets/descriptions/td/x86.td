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

#endif
