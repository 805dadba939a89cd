// Register classes and legal types.

def GPR : RegisterClass<64>;
def X87 : RegisterClass<80>;
def XMM : RegisterClass<128>;
def YMM : RegisterClass<256>;
def ZMM : RegisterClass<512>;
// AVX-512's mask registers, k0 to k7.
def KMask : RegisterClass<64>;

def : Legal<GPR, [i8, i16, i32]>;
let When = (all_of Feature64bitMode) in def : Legal<GPR, [i64]>;

// `soft-float` leaves only the general registers, whatever else is on.
class X86Legal<dag needs, RegisterClass registers, list<Type> types> : Legal<registers, types> {
  let When = (all_of (not FeatureSoftFloat), needs);
}

// Scalars move from the x87 stack to XMM as SSE comes to support them.
def : X86Legal<(all_of FeatureX87), X87, [f32, f64]>;
def : X86Legal<(all_of FeatureSse, (any_of FeatureX87, Feature64bitMode)), XMM, [f32]>;
def : X86Legal<(all_of FeatureSse, Feature64bitMode), XMM, [f128]>;
def : X86Legal<(all_of FeatureSse2), XMM, [f16, f32, f64]>;

def : X86Legal<(all_of FeatureSse), XMM, [v4f32]>;
def : X86Legal<(all_of FeatureSse2), XMM, [v16i8, v8i16, v4i32, v2i64, v8f16, v2f64]>;
def : X86Legal<(all_of FeatureAvx), YMM, [v32i8, v16i16, v8i32, v4i64, v16f16, v8f32, v4f64]>;
def : X86Legal<(all_of FeatureAvx512f), ZMM, [v64i8, v32i16, v16i32, v8i64, v32f16, v16f32, v8f64]>;

def : X86Legal<(any_of FeatureAvxneconvert, FeatureAvx512bf16), XMM, [v8bf16]>;
def : X86Legal<(any_of FeatureAvxneconvert, FeatureAvx512bf16), YMM, [v16bf16]>;
def : X86Legal<(all_of FeatureAvx512bf16), ZMM, [v32bf16]>;

def : X86Legal<(all_of FeatureAvx512f), KMask, [v1i1, v2i1, v4i1, v8i1, v16i1]>;
def : X86Legal<(all_of FeatureAvx512bw), KMask, [v32i1, v64i1]>;

// Short vectors are padded and keep their lanes' width, so that they lie in a register as they do in memory.
def : TypeAction<Widen, [v2i8, v4i8, v8i8, v2i16, v4i16, v2i32, Vec<64, Int<4>>]>;

// Without a conversion instruction each half is a library call, and padding would add calls.
let When = (not FeatureF16c) in def : TypeAction<Split, [v2f16, v4f16]>;

// Wide masks stay in mask registers, in pieces, rather than become vectors of bytes.
let When = (all_of FeatureAvx512f) in def : TypeAction<Split, [v32i1, v64i1]>;

// ---- Where LLVM passes a type otherwise than it computes with it

class X86VectorsOf<Type element, list<int> counts> { list<Type> Types = !foreach(lanes, counts, Vec<lanes, element>); }

// A bf16 goes as an f16 does, and a few of either fill one register.
let When = (all_of FeatureSse2, (not FeatureSoftFloat)) in {
  def : PassedAs<f16, [bf16]>;
  foreach lanes = !listconcat(!range(8, 65), [128, 256]) in def : PassedAs<Vec<lanes, f16>, [Vec<lanes, bf16>]>;
  foreach element = [f16, bf16] in def : PassedAs<v8f16, X86VectorsOf<element, !range(1, 8)>.Types>;
}

// A mask goes in a vector register, as it does without AVX-512, or else in a byte for each lane.
let When = (all_of FeatureAvx512f, (not FeatureSoftFloat)) in {
  def : PassedAs<i8, X86VectorsOf<i1, !listconcat(!range(1, 65), [128, 256])>.Types>;
  foreach like = [v2i64, v4i32, v8i16, v16i8, v32i8] in def : PassedAs<like, [Vec<like.Lanes, i1>]>;
}
let When = (all_of FeatureAvx512bw, (not FeatureSoftFloat)) in def : PassedAs<v64i8, [v64i1]>;
