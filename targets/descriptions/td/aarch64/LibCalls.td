// Library calls, for f128, for i128, and for floats on a machine without them.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

defm : RuntimeIntegerCalls<i128>;
