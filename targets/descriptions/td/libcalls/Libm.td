// The C library's functions for operations that round once, and that no short sequence of others can do.
#ifndef TDGEN_LIBCALLS_LIBM_TD
#define TDGEN_LIBCALLS_LIBM_TD

include "tdgen/Target.td"

def : LibCall<(fsqrt f32:$a), "sqrtf">;
def : LibCall<(fsqrt f64:$a), "sqrt">;
def : LibCall<(fsqrt f128:$a), "sqrtf128">;
def : LibCall<(fma f32:$a, f32:$b, f32:$c), "fmaf">;
def : LibCall<(fma f64:$a, f64:$b, f64:$c), "fma">;
def : LibCall<(fma f128:$a, f128:$b, f128:$c), "fmaf128">;

#endif
