// The C library's functions for operations that no short sequence of others can do.
#ifndef TDGEN_LIBCALLS_LIBM_TD
#define TDGEN_LIBCALLS_LIBM_TD

include "tdgen/Target.td"

foreach F = [f32, f64, f128] in {
  defvar suffix = !cond(!eq(F, f32): "f", !eq(F, f64): "", true: "f128");
  // It is slower than any instruction that takes a root.
  let Cost = 80 in def : LibCall<(fsqrt F:$a), "sqrt" # suffix>;
  def : LibCall<(fma F:$a, F:$b, F:$c), "fma" # suffix>;
  def : LibCall<(ffloor F:$a), "floor" # suffix>;
  def : LibCall<(fceil F:$a), "ceil" # suffix>;
  def : LibCall<(ftrunc F:$a), "trunc" # suffix>;
  def : LibCall<(fround F:$a), "round" # suffix>;
  // Every library has this one, and the rounding mode is to nearest.
  def : LibCall<(froundeven F:$a), "rint" # suffix>;
}

#endif
