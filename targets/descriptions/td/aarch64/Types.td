// Register classes and legal types.

def GPR : RegisterClass<64>;
// V0 to V31, whose low bits are the H, S and D registers.
def FPR : RegisterClass<128>;
// SVE's vectors and predicates.
def ZPR : RegisterClass<128>, SpreadLanes;
def PPR : RegisterClass<16>, SpreadLanes;

defvar AArch64Floats = [f16, bf16, f32, f64, f128];
defvar AArch64Vectors = [v8i8, v4i16, v2i32, v1i64, v4f16, v4bf16, v2f32, v1f64,
                         v16i8, v8i16, v4i32, v2i64, v8f16, v8bf16, v4f32, v2f64];

def : Legal<GPR, [i32, i64]>;
let When = (all_of FeatureFpArmv8) in def : Legal<FPR, AArch64Floats>;
let When = (all_of FeatureNeon) in def : Legal<FPR, AArch64Vectors>;

// A lone lane stays in a vector register, which saves a move to the general ones.
def : TypeAction<Widen, [v1i8, v1i16, v1i32, v1f32]>;

let When = (all_of FeatureSve) in {
  def : Legal<PPR, !foreach(lanes, [1, 2, 4, 8, 16], Vec<lanes, i1, true>)>;
  def : Legal<ZPR, !foreach(element, [i8, i16, i32, i64], Vec<!div(128, element.ElementBits), element, true>)>;

  // Floats may also be unpacked, with each lane in the low bits of a wider one.
  foreach element = [f16, bf16] in def : Legal<ZPR, !foreach(lanes, [2, 4, 8], Vec<lanes, element, true>)>;
  def : Legal<ZPR, [Vec<2, f32, true>, Vec<4, f32, true>, Vec<2, f64, true>]>;
}
