// WebAssembly.
#ifndef TDGEN_WASM_TD
#define TDGEN_WASM_TD

include "tdgen/Target.td"

// No instruction of this machine keeps the payload of a NaN, so no caller can count on it.
let Assumes = [AnyNaN] in def : Target<"wasm">, MakesUpNoNaN;

include "wasm/Features.td"
include "wasm/Cpus.td"
include "wasm/Types.td"
include "wasm/Registers.td"

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"
include "wasm/Forms.td"
include "wasm/Scalars.td"
include "wasm/Conversions.td"
include "wasm/Vectors.td"
include "wasm/Lanes.td"
include "wasm/Widening.td"
include "wasm/Lowerings.td"
include "wasm/Relaxed.td"
include "wasm/Guarantee.td"
include "wasm/Transfers.td"
include "wasm/Opcodes.td"
include "wasm/OpcodesTransfers.td"
include "wasm/Platforms.td"

#endif
