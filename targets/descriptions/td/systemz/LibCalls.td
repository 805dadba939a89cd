// The library functions for f16, the 128-bit types, and `soft-float`.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

defm : RuntimeIntegerCalls<i128>;
