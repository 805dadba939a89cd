// What is left to libraries, and the promise that nothing is left out.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

let When = (all_of Feature64bitMode) in defm : RuntimeIntegerCalls<i128>;

foreach scalars = [[i8, i16, i32, i64, f16, bf16, f32, f64]] in {
  defvar vectors = !foreach(lanes, [2, 3, 4, 8, 16, 32, 64], !foreach(lane, scalars, !cast<Type>("v" # lanes # lane)));
  let When = (all_of FeatureSse2) in
  def : Guarantee<!instances<Operation>(), !listconcat(scalars, !listflatten(vectors))>;
}
