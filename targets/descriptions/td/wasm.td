// WebAssembly.
#ifndef TDGEN_WASM_TD
#define TDGEN_WASM_TD

include "tdgen/Target.td"

def : Target<"wasm">;

include "wasm/Features.td"
include "wasm/Cpus.td"
include "wasm/Types.td"

#endif
