// AES, checksums, carry-less products and estimates, under LLVM's names and with its types.

include "tdgen/intrinsics/Polynomials.td"

class X86Intrinsic<string name, Type result, dag operands, dag semantics>
    : UnlistedIntrinsic<"llvm.x86." # name, result, operands, semantics>;
class X86Opaque<string name, Type result, dag operands> : X86Intrinsic<name, result, operands, ?>;

// How the name of a form's intrinsic ends, and that of its record.
class X86Width<X86Form form> {
  string Name = !if(!eq(form.Bits, 128), "", "." # form.Bits);
  string Record = !subst(".", "_", Name);
}

// What an instruction needs if SSE had it with `narrow`, and wider registers got it with `wide`.
class X86Cipher<X86Form form, SubtargetFeature narrow, SubtargetFeature wide> {
  dag Needs = !cond(!not(form.IsVex): (all_of narrow, (not FeatureAvx)),
                    !eq(form.Bits, 128): (all_of narrow, FeatureAvx),
                    !eq(form.Bits, 256): (all_of wide), true: (all_of wide, FeatureAvx512f));
}

// ---- AES

foreach form = X86Forms in foreach round = ["aesenc", "aesenclast", "aesdec", "aesdeclast"] in {
  defvar v = X86Shape<form, i64>;
  defvar record = "x86_aesni_" # round # X86Width<form>.Record;
  if !ne(form, X86Xmm) then
  def ""#record : X86Opaque<"aesni." # round # X86Width<form>.Name, v.Of, (ins v.Of:$state, v.Of:$key)>;
  let When = X86Cipher<form, FeatureAes, FeatureVaes>.Needs in
  defm "" : X86Binary<v, !toupper(round), (!cast<X86Intrinsic>(record) $a, $b)>;
}

def x86_aesni_aesimc : X86Opaque<"aesni.aesimc", v2i64, (ins v2i64:$key)>;
def x86_aesni_aeskeygenassist : X86Opaque<"aesni.aeskeygenassist", v2i64, (ins v2i64:$key, Imm<i8, 0, 255>:$round)>;
foreach form = [X86Sse, X86Xmm] in let When = X86Cipher<form, FeatureAes, FeatureVaes>.Needs in {
  defvar v = X86Shape<form, i64>;
  defm "" : X86Unary<v, "AESIMC", (x86_aesni_aesimc $a)>;
  defm "" : X86Simd<v, "AESKEYGENASSIST", (ins v2i64:$a, Imm<i8, 0, 255>:$n), (x86_aesni_aeskeygenassist $a, $n),
                    overwrites = false>;
}

// ---- CRC-32C

foreach T = [i8, i16, i32] in {
  defvar record = "x86_sse42_crc32_32_" # T.ElementBits;
  defvar data = !if(!eq(T, i32), (i32 $data), (i32 (zext $data)));
  def ""#record : X86Intrinsic<"sse42.crc32.32." # T.ElementBits, i32, (ins i32:$crc, T:$data),
                               CrcSteps<Crc32cDivisor, T.ElementBits, data>.Value>;
  let Tied = "a" in
  def CRC32_ # T : X86Scalar<"crc32 $dst, $b", i32, (ins i32:$a, T:$b), (!cast<X86Intrinsic>(record) $a, $b),
                             (all_of FeatureCrc32)>;
}
def x86_sse42_crc32_64_64
    : X86Intrinsic<"sse42.crc32.64.64", i64, (ins i64:$crc, i64:$data),
                   (zext (x86_sse42_crc32_32_32 (x86_sse42_crc32_32_32 (i32 (trunc $crc)), (i32 (trunc $data))),
                                                (i32 (trunc (lshr $data, 32)))))>;
let Tied = "a" in
def CRC32_i64 : X86Scalar<"crc32 $dst, $b", i64, (ins i64:$a, i64:$b), (x86_sse42_crc32_64_64 $a, $b),
                          (all_of FeatureCrc32)>;

// ---- Carry-less products, in each 128 bits. Bits 0 and 4 of `$n` pick a lane of `$a` and of `$b`.

def x86_pclmulqdq
    : X86Intrinsic<"pclmulqdq", v2i64, (ins v2i64:$a, v2i64:$b, Imm<i8, 0, 255>:$n),
                   CarrylessProduct<i128, 64, (i128 (zext (extract_lane $a, (and $n, 1)))),
                                    (i128 (zext (extract_lane $b, (and (lshr $n, 4), 1))))>.Value>;

class X86WideCarryless<Type type, X86Intrinsic half>
    : X86Intrinsic<"pclmulqdq." # !mul(type.Lanes, 64), type, (ins type:$a, type:$b, Imm<i8, 0, 255>:$n), ?> {
  defvar low = !range(!div(type.Lanes, 2));
  defvar high = !range(!div(type.Lanes, 2), type.Lanes);
  let Semantics = (concat (half (shuffle $a, $a, low), (shuffle $b, $b, low), $n),
                          (half (shuffle $a, $a, high), (shuffle $b, $b, high), $n));
}
def x86_pclmulqdq_256 : X86WideCarryless<v4i64, x86_pclmulqdq>;
def x86_pclmulqdq_512 : X86WideCarryless<v8i64, x86_pclmulqdq_256>;

foreach form = X86Forms in foreach v = [X86Shape<form, i64>] in
defm "" : X86Simd<v, "PCLMULQDQ", (ins v.Of:$a, v.Of:$b, Imm<i8, 0, 255>:$n),
                  (!cast<X86Intrinsic>("x86_pclmulqdq" # X86Width<form>.Record) $a, $b, $n),
                  when = X86Cipher<form, FeaturePclmul, FeatureVpclmulqdq>.Needs>;

// ---- Estimates, whose last bits differ between processors

foreach estimate = ["rcp", "rsqrt"] in {
  foreach form = X86FormsBeforeEvex in {
    defvar v = X86Shape<form, f32>;
    defvar name = !if(!eq(form, X86Ymm), "avx.", "sse.") # estimate # ".ps" # X86Width<form>.Name;
    defvar record = "x86_" # !subst(".", "_", name);
    if !ne(form, X86Xmm) then def ""#record : X86Opaque<name, v.Of, (ins v.Of:$a)>;
    defm "" : X86Unary<v, !toupper(estimate) # "PS", (!cast<X86Intrinsic>(record) $a), FeatureSse>;
  }

  // These change the lowest lane alone.
  def x86_sse_ # estimate # _ss : X86Opaque<"sse." # estimate # ".ss", v4f32, (ins v4f32:$a)>;
  foreach form = [X86Sse, X86Xmm] in
  let Asm = !if(form.IsVex, "v" # estimate # "ss $dst, $a, $a", estimate # "ss $dst, $dst") in
  defm "" : X86Simd<X86Shape<form, f32>, !toupper(estimate) # "SS", (ins v4f32:$a),
                    (!cast<X86Intrinsic>("x86_sse_" # estimate # "_ss") $a), FeatureSse>;
}

// ---- The sum of each two products of bf16, which rounds in a way of its own

foreach form = X86EvexForms in {
  defvar v = X86Shape<form, f32>;
  defvar Pairs = !cast<Type>("v" # !mul(v.Lanes, 2) # "bf16");
  defvar record = "x86_avx512bf16_dpbf16ps_" # v.Bits;
  def ""#record : X86Opaque<"avx512bf16.dpbf16ps." # v.Bits, v.Of, (ins v.Of:$sum, Pairs:$a, Pairs:$b)>;
  let When = !con(v.Evex, (all_of FeatureAvx512bf16)), Tied = "sum", Asm = "vdpbf16ps $dst, $a, $b" in
  defm "" : X86Simd<v, "DPBF16PS", (ins v.Of:$sum, Pairs:$a, Pairs:$b), (!cast<X86Intrinsic>(record) $sum, $a, $b)>;
}
