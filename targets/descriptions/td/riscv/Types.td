// Register classes and legal types.

def GPR32 : RegisterClass<32>;
def GPR64 : RegisterClass<64>;
// An even and odd register, in which Zdinx keeps a double on RV32.
def GPRPair : RegisterClass<64>;
def FPR : RegisterClass<64>, ByWidth;

let When = (not Feature64bit) in def : Legal<GPR32, [i32]>;
let When = (all_of Feature64bit) in def : Legal<GPR64, [i64]>;

let When = (all_of FeatureZfhmin) in def : Legal<FPR, [f16]>;
let When = (any_of FeatureZfbfmin, FeatureXandesbfhcvt) in def : Legal<FPR, [bf16]>;
let When = (all_of FeatureF) in def : Legal<FPR, [f32]>;
let When = (all_of FeatureD) in def : Legal<FPR, [f64]>;

// Zfinx and its relatives keep floats in the integer registers.
multiclass RiscvInX<SubtargetFeature feature, Type type, RegisterClass onRv32> {
  let When = (all_of feature, (not Feature64bit)) in def : Legal<onRv32, [type]>;
  let When = (all_of feature, Feature64bit) in def : Legal<GPR64, [type]>;
}
defm : RiscvInX<FeatureZhinxmin, f16, GPR32>;
defm : RiscvInX<FeatureZfinx, f32, GPR32>;
defm : RiscvInX<FeatureZdinx, f64, GPRPair>;

foreach word = [i32, i64] in def : PassedByReference<word, 2>;
let When = (all_of FeatureF, (not FeatureZfhmin)) in def : PassedAs<f32, [f16]>;

// ---- Vectors

// Scalable types count in blocks of 64 bits: one register, or a group of two, four or eight.
def VR : RegisterClass<64>, SlidingLanes;
def VRM2 : RegisterClass<128>, SlidingLanes;
def VRM4 : RegisterClass<256>, SlidingLanes;
def VRM8 : RegisterClass<512>, SlidingLanes;
defvar RiscvVectorClasses = [VR, VRM2, VRM4, VRM8]<RegisterClass>;
// The one register that can mask an instruction.
def V0 : RegisterClass<64>, SlidingLanes;

// No type is in these. They stay for the descriptions and programs that name them.
foreach size = [64, 128, 256, 512, 1024, 2048, 4096, 8192] in def VFixed#size : RegisterClass<size>;
def VFixedMask : RegisterClass<1024>;

// The lengths of a register that are told apart. From the last on, every fixed vector fits a group.
defvar RiscvLengths = [64, 128, 256, 512, 1024];
class RiscvLength<int length> { SubtargetFeature Zvl = !cast<SubtargetFeature>("FeatureZvl" # length # "b"); }
foreach length = RiscvLengths in let When = (all_of RiscvLength<length>.Zvl) in def : LeastScale<!div(length, 64)>;

multiclass RiscvScalableVectors<Type element, dag needs> {
  defvar width = element.ElementBits;
  // One lane in a block needs 64-bit elements to exist.
  let When = (all_of needs, FeatureZve64x) in def : Legal<VR, [Vec<1, element, true>]>;
  let When = needs in {
    def : Legal<VR, !foreach(lanes, !filter(n, [2, 4, 8], !le(!mul(n, width), 64)), Vec<lanes, element, true>)>;
    foreach group = [VRM2, VRM4, VRM8] in def : Legal<group, [Vec<!div(group.Bits, width), element, true>]>;
  }
}

// A fixed vector takes the fewest registers that are known to hold it. `largest` is the size of the largest one.
multiclass RiscvVectors<Type element, dag needs, int largest = 8192> : RiscvScalableVectors<element, needs> {
  defvar width = element.ElementBits;
  let When = (all_of needs, FeatureZvl64b) in
  def : Legal<VR, !foreach(lanes, !filter(n, [1, 2, 4, 8], !le(!mul(n, width), 64)), Vec<lanes, element>)>;
  foreach length = RiscvLengths in foreach group = RiscvVectorClasses in {
    defvar size = !mul(length, !div(group.Bits, 64));
    if !and(!gt(size, 64), !le(size, largest)) then
      let When = (all_of needs, RiscvLength<length>.Zvl) in def : Legal<group, [Vec<!div(size, width), element>]>;
  }
}

foreach element = [i8, i16, i32] in defm : RiscvVectors<element, (all_of FeatureZve32x)>;
defm : RiscvVectors<i64, (all_of FeatureZve64x)>;
defm : RiscvVectors<f16, (all_of FeatureZvfhmin)>;
defm : RiscvVectors<bf16, (any_of FeatureZvfbfmin, FeatureExperimentalZvfbfa), 2048>;
defm : RiscvVectors<f32, (all_of FeatureZve32f)>;
defm : RiscvVectors<f64, (all_of FeatureZve64d)>;

// Andes' extensions bring only the scalable types.
defm : RiscvScalableVectors<f16, (all_of FeatureZve32x, FeatureXandesvpackfph)>;
defm : RiscvScalableVectors<bf16, (all_of FeatureXandesvbfhcvt)>;

// A mask always fits one register, and exists wherever a vector of as many bytes does.
let When = (all_of FeatureZve64x) in def : Legal<VR, [Vec<1, i1, true>]>;
let When = (all_of FeatureZve32x) in def : Legal<VR, !foreach(lanes, [2, 4, 8, 16, 32, 64], Vec<lanes, i1, true>)>;
foreach lanes = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024] in
  let When = (all_of FeatureZve32x, RiscvLength<!if(!le(lanes, 64), 64, lanes)>.Zvl) in
  def : Legal<VR, [Vec<lanes, i1>]>;
