// The forms of `legalize`, and what it says of a type or convention that it cannot answer for.
include "tdgen/Target.td"

def Simd : Feature<"simd">;
def GPR : RegisterClass<32>;
def VR : RegisterClass<128>;
def : Legal<GPR, [i32]>;
def quad : Vec<4, Int<32>>;
let When = (all_of Simd) in {
  def : Legal<VR, [quad]>;
  def : CallingConv<"vector", [PassIn<VR, [v4i8]>, PassIn<GPR, [v4i8, v2i64]>]>;
}
def : CallingConv<"named", [PassIn<GPR, [v4i32]>]>;
let AppliesToParts = true in def : CallingConv<"parts", [PassIn<GPR, [v4i32]>]>;

// $ legalize {} v6i32 --features=simd
// > v6i32
// > widen-vector v8i32
// > split-vector 2 x v4i32
// > legal 2 x v4i32 in VR
// > passed as 6 x i32 in GPR
// $ legalize {} v4i8 v2i64 v4i16 --features=simd --cc vector --tsv
// > v4i8 promote-integer v4i32 1 VR
// > v2i64 split-vector v1i64 4 GPR
// > v4i16 promote-integer v4i32 1 VR
// $ legalize {} v8i32 --features=simd --cc named --tsv
// > v8i32 split-vector v4i32 2 VR
// $ legalize {} v8i32 --features=simd --cc parts --tsv
// > v8i32 split-vector v4i32 8 GPR
// $ legalize {} v4i8 --features=simd --json
// = 0.steps [{"action": "promote-integer", "type": "v4i32", "count": 1}]
// = 0.passing {"count": 1, "class": "VR", "lane_bits": 32, "by_reference": false}
// $ legalize {} --features=simd
// ~ [VR]
// ~ soft-promote

// $ legalize {} i32 --cc vector
// ~ the calling convention `vector` needs simd
// exit 1
// $ legalize {} i32 --cc fast
// ~ has vector, named, parts
// exit 1
// $ legalize {} v8193i8
// ~ limit of 8192
// exit 1
// $ legalize {} nxv2i32
// ~ no legal scalable vector holds nxv1i32
// exit 1
