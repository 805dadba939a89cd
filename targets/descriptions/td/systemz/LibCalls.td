// The library functions for f16, i128, and `soft-float`.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

defm : RuntimeIntegerCalls<i128>;
