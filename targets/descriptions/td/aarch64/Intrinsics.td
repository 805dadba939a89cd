// AES, checksums, carry-less products and estimates, under LLVM's names and with its types.

include "tdgen/intrinsics/Polynomials.td"

class A64Intrinsic<string name, Type result, dag operands, dag semantics>
    : UnlistedIntrinsic<"llvm.aarch64." # name, result, operands, semantics>;
class A64Opaque<string name, Type result, dag operands> : A64Intrinsic<name, result, operands, ?>;

// ---- AES

foreach step = ["aese", "aesd"] in {
  def aarch64_crypto_#step : A64Opaque<"crypto." # step, v16i8, (ins v16i8:$state, v16i8:$key)>;
  let When = (all_of FeatureAes), Tied = "a" in
  def !toupper(step) : Instruction<step # " $dst.16b, $b.16b", v16i8, (ins v16i8:$a, v16i8:$b),
                                   (!cast<A64Intrinsic>("aarch64_crypto_" # step) $a, $b)>;
}
foreach step = ["aesmc", "aesimc"] in {
  def aarch64_crypto_#step : A64Opaque<"crypto." # step, v16i8, (ins v16i8:$state)>;
  let When = (all_of FeatureAes) in
  def !toupper(step) : NeonUnary<step, v16i8, v16i8, (!cast<A64Intrinsic>("aarch64_crypto_" # step) $a)>;
}

// ---- CRC-32 and CRC-32C. A byte or a halfword comes in the low bits of an i32.

foreach family = ["crc32", "crc32c"] in {
  defvar divisor = !if(!eq(family, "crc32"), Crc32Divisor, Crc32cDivisor);
  foreach size = ["b", "h", "w", "x"] in {
    defvar name = family # size;
    defvar width = !shl(8, !find("bhwx", size));
    defvar T = !if(!eq(width, 64), i64, i32);
    if !eq(width, 64) then {
      defvar by_word = !cast<A64Intrinsic>("aarch64_" # family # "w");
      def aarch64_#name : A64Intrinsic<name, i32, (ins i32:$crc, T:$data),
                                       (by_word (by_word $crc, (i32 (trunc $data))), (i32 (trunc (lshr $data, 32))))>;
    } else {
      def aarch64_#name : A64Intrinsic<name, i32, (ins i32:$crc, T:$data),
                                       CrcSteps<divisor, width, (and $data, !sub(!shl(1, width), 1))>.Value>;
    }
    let When = (all_of FeatureCrc) in
    def !toupper(name) : Instruction<name # " $dst, $a, $b", i32, (ins i32:$a, T:$b),
                                     (!cast<A64Intrinsic>("aarch64_" # name) $a, $b)>;
  }
}

// ---- Carry-less products

def aarch64_neon_pmul : A64Intrinsic<"neon.pmul", v8i8, (ins v8i8:$a, v8i8:$b),
                                     CarrylessProduct<v8i8, 8, (v8i8 $a), (v8i8 $b)>.Value>;
def aarch64_neon_pmull : A64Intrinsic<"neon.pmull", v8i16, (ins v8i8:$a, v8i8:$b),
                                      CarrylessProduct<v8i16, 8, (v8i16 (zext $a)), (v8i16 (zext $b))>.Value>;
def aarch64_neon_pmull64 : A64Intrinsic<"neon.pmull64", v16i8, (ins i64:$a, i64:$b),
                                        CarrylessProduct<i128, 64, (i128 (zext $a)), (i128 (zext $b))>.Value>;
let When = A64Neon in {
  foreach T = [v8i8, v16i8] in def PMUL_#T : NeonBinary<"pmul", T, (aarch64_neon_pmul $a, $b)>;
  def PMULL_v8i8 : NeonBinary<"pmull", v8i8, (aarch64_neon_pmull $a, $b), v8i16>;
}
let When = (all_of FeatureAes), Regs = (ins FPR:$a, FPR:$b) in
def PMULL_i64 : Instruction<"pmull $dst.1q, $a.1d, $b.1d", v16i8, (ins i64:$a, i64:$b), (aarch64_neon_pmull64 $a, $b)>;

// ---- Estimates of a reciprocal and of a reciprocal root, and the steps that refine them

foreach T = [f16, f32, f64, v4f16, v8f16, v2f32, v4f32, v2f64, v2i32, v4i32] in
foreach name = !if(!eq(T.Kind, "int"), ["urecpe", "ursqrte"], ["frecpe", "frsqrte", "frecps", "frsqrts"]) in {
  defvar record = "aarch64_neon_" # name # "_" # T;
  defvar is_step = !or(!eq(name, "frecps"), !eq(name, "frsqrts"));
  defvar operands = !if(is_step, (ins T:$a, T:$b), (ins T:$a));
  defvar suffix = !if(T.Lanes, NeonSpelling<T>.Suffix, "");
  def ""#record : A64Opaque<"neon." # name, T, operands>;
  let When = !if(!eq(T.ElementBits, 16), (all_of FeatureNeon, FeatureFullfp16), A64Neon) in
  def !toupper(name)#_#T : Instruction<name # " $dst" # suffix # ", $a" # suffix # !if(is_step, ", $b" # suffix, ""), T,
                                       operands, !setdagop(operands, !cast<A64Intrinsic>(record))>;
}
