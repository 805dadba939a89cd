// Every operation lowers under every feature set: the baseline is the base integer instructions, on RV32 or RV64.

foreach scalars = [[i8, i16, i32, i64, f16, bf16, f32, f64]] in {
  defvar vectors = !foreach(lanes, [2, 3, 4, 8, 16, 32, 64], !foreach(lane, scalars, !cast<Type>("v" # lanes # lane)));
  def : Guarantee<!instances<Operation>(), !listconcat(scalars, !listflatten(vectors))>;
}

class RiscvScalableGuarantee<dag needs, list<Type> elements, list<Operation> except = []>
    : Guarantee<!listremove(ScalableOperations, except),
                !listflatten(!foreach(lanes, [2, 4, 8], !foreach(lane, elements, ScalableOf<lanes, lane>.Of)))> {
  let When = needs;
}

defvar RiscvWithHalves = [i8, i16, i32, i64, f16, f32, f64];
def : RiscvScalableGuarantee<(all_of FeatureZve32x), [i8, i16, i32]>;
def : RiscvScalableGuarantee<(all_of FeatureZve64x), [i8, i16, i32, i64]>;
def : RiscvScalableGuarantee<(all_of FeatureZve64d), [i8, i16, i32, i64, f32, f64]>;
def : RiscvScalableGuarantee<(all_of FeatureZve64d, FeatureZvfhmin), RiscvWithHalves,
                             [reduce_fminimum, reduce_fmaximum]>;
def : RiscvScalableGuarantee<(all_of FeatureZve64d, FeatureZvfh), RiscvWithHalves>;
