// Every operation lowers under every feature set that has SSE2.

foreach scalars = [[i8, i16, i32, i64, f16, bf16, f32, f64]] in {
  defvar vectors = !foreach(lanes, [2, 3, 4, 8, 16, 32, 64], !foreach(lane, scalars, !cast<Type>("v" # lanes # lane)));
  let When = (all_of FeatureSse2) in
  def : Guarantee<!instances<Operation>(), !listconcat(scalars, !listflatten(vectors))>;
}
