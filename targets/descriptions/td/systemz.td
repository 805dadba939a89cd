// IBM Z (s390x).
#ifndef TDGEN_SYSTEMZ_TD
#define TDGEN_SYSTEMZ_TD

include "tdgen/Target.td"

def : Target<"systemz">, BigEndian;

include "systemz/Features.td"
include "systemz/Cpus.td"
include "systemz/Types.td"
include "systemz/Registers.td"
include "systemz/LibCalls.td"
include "systemz/Forms.td"
include "systemz/Integers.td"
include "systemz/Floats.td"
include "systemz/LongFloats.td"
include "systemz/Conditions.td"
include "systemz/VectorIntegers.td"
include "systemz/VectorFloats.td"
include "systemz/Shuffles.td"
include "systemz/Guarantee.td"
include "systemz/FixedRegisters.td"
include "systemz/Transfers.td"
include "systemz/Opcodes.td"
include "systemz/OpcodesLongFloats.td"
include "systemz/OpcodesTransfers.td"
include "systemz/Platforms.td"

#endif
