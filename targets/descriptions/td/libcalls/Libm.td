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

// ---- The names that only some platforms have

// Where `long double` is f128, its functions serve.
defvar LibmLongDoubleNames = !foreach(name, ["sqrt", "fma", "floor", "ceil", "trunc", "round", "rint"],
                                      CallName<name # "f128", name # "l">);

// The GNU library can round to even whatever the rounding mode. `suffix` is that of its functions on f128.
class LibmGnuNames<string suffix> {
  list<CallName> Names = [CallName<"rintf", "roundevenf">, CallName<"rint", "roundeven">,
                          CallName<"rintf128", "roundeven" # suffix>];
}
defvar LibmGnuLongDoubleNames = !listconcat(LibmLongDoubleNames, LibmGnuNames<"l">.Names);

#endif
