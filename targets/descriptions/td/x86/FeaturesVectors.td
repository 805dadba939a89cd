// Floats, vectors and matrices.

def FeatureX87 : Feature<"x87", "The stack of 80-bit float registers">;
def FeatureMmx : Feature<"mmx", "64-bit integer vectors in the x87 registers">;

// ---- SSE

def FeatureSse : Feature<"sse", "The xmm registers, with single precision">;
def FeatureSse2 : Feature<"sse2", "Double precision and integers in xmm registers", [FeatureSse]>;
def FeatureSse3 : Feature<"sse3", "Horizontal float sums, and moves that duplicate lanes", [FeatureSse2]>;
def FeatureSsse3 : Feature<"ssse3", "Byte shuffles, absolute values and horizontal integer sums", [FeatureSse3]>;
def FeatureSse4_1 : Feature<"sse4.1", "Blends, lane extension, rounding, and more minimums and maximums",
    [FeatureSsse3]>;
def FeatureSse4_2 : Feature<"sse4.2", "String comparison, and ordering of 64-bit lanes", [FeatureSse4_1]>;
def FeatureSse4a : Feature<"sse4a", "AMD's bit fields and streaming scalar stores", [FeatureSse3]>;
def FeatureSseUnalignedMem : Feature<"sse-unaligned-mem", "SSE instructions take unaligned memory operands">;

// ---- AVX

def FeatureAvx : Feature<"avx", "The 256-bit ymm registers for floats, and three-operand forms", [FeatureSse4_2]>;
def FeatureAvx2 : Feature<"avx2", "Integers in ymm registers, shifts by lane, and gathers", [FeatureAvx]>;
def FeatureF16c : Feature<"f16c", "Conversions between half and single precision", [FeatureAvx]>;
def FeatureFma : Feature<"fma", "Fused multiply-add that overwrites an operand", [FeatureAvx]>;
def FeatureFma4 : Feature<"fma4", "AMD's fused multiply-add with a destination of its own", [FeatureAvx, FeatureSse4a]>;
def FeatureXop : Feature<"xop", "AMD's vector rotates, comparisons and permutes", [FeatureFma4]>;
def FeatureAvxvnni : Feature<"avxvnni", "Dot products of 8- and 16-bit lanes, without AVX-512", [FeatureAvx2]>;
def FeatureAvxvnniint8 : Feature<"avxvnniint8", "Dot products of 8-bit lanes, for each pair of signs", [FeatureAvx2]>;
def FeatureAvxvnniint16 : Feature<"avxvnniint16", "Dot products of 16-bit lanes, unsigned or mixed", [FeatureAvx2]>;
def FeatureAvxifma : Feature<"avxifma", "52-bit multiply-add, without AVX-512", [FeatureAvx2]>;
def FeatureAvxneconvert : Feature<"avxneconvert",
    "Conversions from half precision and to and from bfloat16, without AVX-512",
    [FeatureAvx2]>;

// ---- AVX-512 and AVX10

def FeatureAvx512f : Feature<"avx512f", "The 512-bit zmm registers and mask registers",
    [FeatureAvx2, FeatureF16c, FeatureFma]>;
def FeatureAvx512vl : Feature<"avx512vl", "AVX-512's instructions on xmm and ymm registers", [FeatureAvx512f]>;
def FeatureAvx512bw : Feature<"avx512bw", "AVX-512 on 8- and 16-bit lanes", [FeatureAvx512f]>;
def FeatureAvx512dq : Feature<"avx512dq", "64-bit multiplies and conversions, and float logic, in AVX-512",
    [FeatureAvx512f]>;
def FeatureAvx512cd : Feature<"avx512cd", "Leading zeros and finding equal lanes, in AVX-512", [FeatureAvx512f]>;
def FeatureAvx512ifma : Feature<"avx512ifma", "52-bit multiply-add in AVX-512", [FeatureAvx512f]>;
def FeatureAvx512vbmi : Feature<"avx512vbmi", "Byte permutes across a whole register", [FeatureAvx512bw]>;
def FeatureAvx512vbmi2 : Feature<"avx512vbmi2", "Funnel shifts, and packing of 8- and 16-bit lanes by a mask",
    [FeatureAvx512bw]>;
def FeatureAvx512vnni : Feature<"avx512vnni", "Dot products of 8- and 16-bit lanes in AVX-512", [FeatureAvx512f]>;
def FeatureAvx512bitalg : Feature<"avx512bitalg", "Counts of set bits in 8- and 16-bit lanes, and bit gathers",
    [FeatureAvx512bw]>;
def FeatureAvx512vpopcntdq : Feature<"avx512vpopcntdq", "Counts of set bits in 32- and 64-bit lanes", [FeatureAvx512f]>;
def FeatureAvx512vp2intersect : Feature<"avx512vp2intersect", "Masks of the lanes that two vectors share",
    [FeatureAvx512f]>;
def FeatureAvx512bf16 : Feature<"avx512bf16", "Dot products and conversions for bfloat16", [FeatureAvx512bw]>;
def FeatureAvx512fp16 : Feature<"avx512fp16", "Arithmetic in half precision", [FeatureAvx512bw]>;
def FeatureEvex512 : Feature<"evex512", "No effect: AVX-512 always has its 512-bit forms">;

def FeatureAvx10_1 : Feature<"avx10.1", "All of Sapphire Rapids' AVX-512 under one name",
    [FeatureAvx512bf16, FeatureAvx512bitalg, FeatureAvx512cd, FeatureAvx512dq, FeatureAvx512fp16, FeatureAvx512ifma,
      FeatureAvx512vbmi, FeatureAvx512vbmi2, FeatureAvx512vl, FeatureAvx512vnni, FeatureAvx512vpopcntdq]>;
def FeatureAvx10_2 : Feature<"avx10.2", "Arithmetic on bfloat16, IEEE minimums and saturating conversions",
    [FeatureAvx10_1]>;
def FeatureAvx10_1_512 : Feature<"avx10.1-512", "An older name for avx10.1", [FeatureAvx10_1]>;
def FeatureAvx10_2_512 : Feature<"avx10.2-512", "An older name for avx10.2", [FeatureAvx10_2]>;

// ---- Cryptography

def FeatureAes : Feature<"aes", "AES rounds", [FeatureSse2]>;
def FeatureVaes : Feature<"vaes", "AES rounds on wider vectors", [FeatureAes, FeatureAvx2]>;
def FeaturePclmul : Feature<"pclmul", "Carry-less multiply", [FeatureSse2]>;
def FeatureVpclmulqdq : Feature<"vpclmulqdq", "Carry-less multiply on wider vectors", [FeatureAvx, FeaturePclmul]>;
def FeatureGfni : Feature<"gfni", "Products, inverses and affine maps of bytes in GF(256)", [FeatureSse2]>;
def FeatureSha : Feature<"sha", "SHA-1 and SHA-256 rounds", [FeatureSse2]>;
def FeatureSha512 : Feature<"sha512", "SHA-512 rounds", [FeatureAvx2]>;
def FeatureSm3 : Feature<"sm3", "SM3 rounds", [FeatureAvx]>;
def FeatureSm4 : Feature<"sm4", "SM4 rounds", [FeatureAvx2]>;
def FeatureKl : Feature<"kl", "AES by handles that hide the key", [FeatureSse2]>;
def FeatureWidekl : Feature<"widekl", "AES by key handles on eight blocks at once", [FeatureKl]>;

// ---- AMX

def FeatureAmxTile : Feature<"amx-tile", "The tile registers, with their loads and stores">;
def FeatureAmxInt8 : Feature<"amx-int8", "Tile products of 8-bit integers", [FeatureAmxTile]>;
def FeatureAmxBf16 : Feature<"amx-bf16", "Tile products of bfloat16", [FeatureAmxTile]>;
def FeatureAmxFp16 : Feature<"amx-fp16", "Tile products of half precision", [FeatureAmxTile]>;
def FeatureAmxFp8 : Feature<"amx-fp8", "Tile products of 8-bit floats", [FeatureAmxTile]>;
def FeatureAmxTf32 : Feature<"amx-tf32", "Tile products of 19-bit floats", [FeatureAmxTile]>;
def FeatureAmxComplex : Feature<"amx-complex", "Tile products of complex numbers", [FeatureAmxTile]>;
def FeatureAmxAvx512 : Feature<"amx-avx512", "Moving a tile's rows to zmm registers", [FeatureAmxTile]>;
def FeatureAmxMovrs : Feature<"amx-movrs", "Tile loads hinted to be shared with other readers", [FeatureAmxTile]>;
