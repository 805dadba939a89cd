// The arithmetic that compiler-rt, libgcc and Rust's compiler-builtins provide on every platform.
#ifndef TDGEN_LIBCALLS_COMPILER_RT_TD
#define TDGEN_LIBCALLS_COMPILER_RT_TD

include "tdgen/Target.td"

// The letters for a type in a function's name.
class RuntimeMode<Type type> {
  string Letters = !cond(!eq(type, i32): "si", !eq(type, i64): "di", !eq(type, i128): "ti", !eq(type, f16): "hf",
                         !eq(type, bf16): "bf", !eq(type, f32): "sf", !eq(type, f64): "df", !eq(type, f128): "tf");
}

// A routine that divides is slower than any instruction that does.
defvar RuntimeSlowCall = 80;

multiclass RuntimeIntegerCalls<Type I> {
  defvar int_mode = RuntimeMode<I>.Letters;
  def : LibCall<(mul I:$a, I:$b), "__mul" # int_mode # "3">;
  let Cost = RuntimeSlowCall in {
    def : LibCall<(sdiv I:$a, I:$b), "__div" # int_mode # "3">;
    def : LibCall<(udiv I:$a, I:$b), "__udiv" # int_mode # "3">;
    def : LibCall<(srem I:$a, I:$b), "__mod" # int_mode # "3">;
    def : LibCall<(urem I:$a, I:$b), "__umod" # int_mode # "3">;
  }
  foreach F = [f32, f64, f128] in {
    defvar float_mode = RuntimeMode<F>.Letters;
    def : LibCall<(F (sitofp I:$a)), "__float" # int_mode # float_mode>;
    def : LibCall<(F (uitofp I:$a)), "__floatun" # int_mode # float_mode>;
    def : LibCall<(I (fptosi F:$a)), "__fix" # float_mode # int_mode>;
    def : LibCall<(I (fptoui F:$a)), "__fixuns" # float_mode # int_mode>;
  }
}

defm : RuntimeIntegerCalls<i32>;
defm : RuntimeIntegerCalls<i64>;

foreach F = [f32, f64, f128] in {
  defvar mode = RuntimeMode<F>.Letters;
  def : LibCall<(fadd F:$a, F:$b), "__add" # mode # "3">;
  def : LibCall<(fsub F:$a, F:$b), "__sub" # mode # "3">;
  def : LibCall<(fmul F:$a, F:$b), "__mul" # mode # "3">;
  let Cost = RuntimeSlowCall in def : LibCall<(fdiv F:$a, F:$b), "__div" # mode # "3">;
}

foreach pair = [[f16, f32], [f32, f64], [f32, f128], [f64, f128]] in {
  defvar Narrow = pair[0];
  defvar Wide = pair[1];
  def : LibCall<(Wide (fpext Narrow:$a)), "__extend" # RuntimeMode<Narrow>.Letters # RuntimeMode<Wide>.Letters # "2">;
}

foreach pair = [[f16, f32], [f16, f64], [f16, f128], [f32, f64], [f32, f128], [f64, f128]] in {
  defvar Narrow = pair[0];
  defvar Wide = pair[1];
  def : LibCall<(Narrow (fptrunc Wide:$a)), "__trunc" # RuntimeMode<Wide>.Letters # RuntimeMode<Narrow>.Letters # "2">;
}

#endif
