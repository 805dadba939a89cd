// Register classes and legal types.

def GPR : RegisterClass<32>;
// Two S registers overlay a D register, and two of those a Q register.
def SPR : RegisterClass<32>;
def DPR : RegisterClass<64>;
def QPR : RegisterClass<128>;
// MVE's predicate register, with a bit for each byte of a vector.
def VPR : RegisterClass<16>;

def : Legal<GPR, [i32]>;

// Thumb-1 has no encoding that reaches the floating-point registers.
defvar ArmUsesFloatRegisters =
    (all_of FeatureFpregs, (not FeatureSoftFloat), (any_of FeatureThumb2, (not FeatureThumbMode)));

// A single-precision unit still holds and moves f64.
let When = ArmUsesFloatRegisters in {
  def : Legal<SPR, [f32]>;
  def : Legal<DPR, [f64]>;
}
let When = (all_of FeatureFullfp16) in def : Legal<SPR, [f16]>;
let When = (all_of FeatureBf16) in def : Legal<SPR, [bf16]>;
let InFloatRegister = true in def : TypeAction<SoftPromote, [f16]>;

let When = (all_of FeatureNeon) in {
  def : Legal<DPR, [v8i8, v4i16, v2i32, v1i64, v2f32]>;
  def : Legal<QPR, [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64]>;
}
defvar ArmHoldsHalfVectors = (all_of FeatureNeon, (any_of FeatureFullfp16, FeatureHalfVectors));
let When = ArmHoldsHalfVectors in {
  def : Legal<DPR, [v4f16]>;
  def : Legal<QPR, [v8f16]>;
}
let When = (all_of FeatureNeon, FeatureBf16) in {
  def : Legal<DPR, [v4bf16]>;
  def : Legal<QPR, [v8bf16]>;
}

let When = (all_of FeatureMve) in {
  def : Legal<QPR, [v16i8, v8i16, v4i32, v2i64, v8f16, v4f32, v2f64]>;
  def : Legal<VPR, [v2i1, v4i1, v8i1, v16i1]>;
}
