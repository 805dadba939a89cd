// IBM Z (s390x).
#ifndef TDGEN_SYSTEMZ_TD
#define TDGEN_SYSTEMZ_TD

include "tdgen/Target.td"

def : Target<"systemz">;

include "systemz/Features.td"
include "systemz/Cpus.td"
include "systemz/Types.td"

#endif
