// Register classes and legal types.

def GPR : RegisterClass<64>;
// The floating-point registers overlay the first sixteen vector registers.
def FPR : RegisterClass<64>, ByWidth;
def FPRPair : RegisterClass<128>;
def VR : RegisterClass<128>;

def : Legal<GPR, [i32, i64]>;

let When = (not FeatureSoftFloat) in {
  def : Legal<FPR, [f16, f32, f64]>;
  def : Legal<FPRPair, [f128]>;
}

// `soft-float` rules out the vector registers too.
let When = (all_of FeatureVector, (not FeatureSoftFloat)) in
def : Legal<VR, [i128, v16i8, v8i16, v4i32, v2i64, v8f16, v4f32, v2f64]>;
let When = (all_of FeatureVector, FeatureVectorEnhancements1, (not FeatureSoftFloat)) in def : Legal<VR, [f128]>;

// Short vectors are padded and keep their lanes' width, as the ABI passes them.
def : TypeAction<Widen, [v1i8, v2i8, v4i8, v8i8, v1i16, v2i16, v4i16, v1i32, v2i32, v1i64, v1f32, v1f64]>;
// Halves are computed one at a time, so padding would add work.
def : TypeAction<Split, !foreach(lanes, [2, 3, 4, 5, 6, 7], Vec<lanes, f16>)>;

// ---- Where LLVM passes a type otherwise than it computes with it

def : PassedByReference<i64, 1>;
foreach part = [i128, f128] in def : PassedByReference<part, 0>;
let When = (all_of FeatureVector, (not FeatureSoftFloat)) in
def : PassedAs<v8f16, !foreach(lanes, !range(1, 65), Vec<lanes, f16>)>;
