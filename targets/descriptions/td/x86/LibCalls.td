// What is left to libraries.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

let When = (all_of Feature64bitMode) in defm : RuntimeIntegerCalls<i128>;
