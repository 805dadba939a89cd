// Scalable vectors (SVE) and matrices (SME). An `sve-` feature adds instructions that run with either; the `ssve-`
// form makes them run in streaming mode.

// ---- SVE

def FeatureSve : Feature<"sve", "Vectors and predicates whose length the machine chooses", [FeatureFullfp16]>;
def FeatureSve2 : Feature<"sve2", "NEON's integer operations on scalable vectors", [FeatureSve]>;
def FeatureSve2p1 : Feature<"sve2p1", "Version 2.1 of SVE", [FeatureSve2]>;
def FeatureSve2p2 : Feature<"sve2p2", "Version 2.2 of SVE", [FeatureSve2p1]>;
def FeatureSve2p3 : Feature<"sve2p3", "Version 2.3 of SVE", [FeatureSve2p2]>;

def FeatureF32mm : Feature<"f32mm", "Matrix products of single precision on scalable vectors", [FeatureSve]>;
def FeatureF64mm : Feature<"f64mm", "Matrix products of double precision on scalable vectors", [FeatureSve]>;
def FeatureSveF16f32mm : Feature<"sve-f16f32mm", "Matrix products of half into single precision on scalable vectors",
    [FeatureSve]>;
def FeatureSveB16b16 : Feature<"sve-b16b16", "Arithmetic that stays in bfloat16 on scalable vectors">;
def FeatureSveB16mm : Feature<"sve-b16mm", "Matrix products that stay in bfloat16 on scalable vectors", [FeatureSve]>;
def FeatureSveBfscale : Feature<"sve-bfscale", "Scaling scalable vectors of bfloat16 by powers of two">;
def FeatureSveBitperm : Feature<"sve-bitperm", "Bit deposit, extract and group on scalable vectors">;
def FeatureSveAes : Feature<"sve-aes", "AES rounds on scalable vectors", [FeatureAes]>;
def FeatureSveAes2 : Feature<"sve-aes2", "AES rounds on several scalable vectors at once">;
def FeatureSveSha3 : Feature<"sve-sha3", "SHA-3 steps on scalable vectors", [FeatureSha3]>;
def FeatureSveSm4 : Feature<"sve-sm4", "SM4 rounds on scalable vectors", [FeatureSm4]>;

def FeatureSve2Aes : Feature<"sve2-aes", "sve2 and sve-aes together", [FeatureSve2, FeatureSveAes]>;
def FeatureSve2Bitperm : Feature<"sve2-bitperm", "sve2 and sve-bitperm together", [FeatureSve2, FeatureSveBitperm]>;
def FeatureSve2Sha3 : Feature<"sve2-sha3", "sve2 and sve-sha3 together", [FeatureSve2, FeatureSveSha3]>;
def FeatureSve2Sm4 : Feature<"sve2-sm4", "sve2 and sve-sm4 together", [FeatureSve2, FeatureSveSm4]>;

// ---- SME

def FeatureSme : Feature<"sme", "The matrix tiles, outer products and streaming mode", [FeatureBf16, FeatureFullfp16]>;
def FeatureSme2 : Feature<"sme2", "Operations on groups of vectors, and the lookup register", [FeatureSme]>;
def FeatureSme2p1 : Feature<"sme2p1", "Version 2.1 of SME", [FeatureSme2]>;
def FeatureSme2p2 : Feature<"sme2p2", "Version 2.2 of SME", [FeatureSme2p1]>;
def FeatureSme2p3 : Feature<"sme2p3", "Version 2.3 of SME", [FeatureSme2p2]>;

def FeatureSmeFa64 : Feature<"sme-fa64", "Every instruction runs in streaming mode", [FeatureSme, FeatureSve2]>;
def FeatureSmeI16i64 : Feature<"sme-i16i64", "Outer products of 16-bit integers into 64 bits", [FeatureSme]>;
def FeatureSmeF64f64 : Feature<"sme-f64f64", "Outer products in double precision", [FeatureSme]>;
def FeatureSmeF16f16 : Feature<"sme-f16f16", "Tile arithmetic that stays in half precision", [FeatureSme2]>;
def FeatureSmeB16b16 : Feature<"sme-b16b16", "Tile arithmetic that stays in bfloat16", [FeatureSme2, FeatureSveB16b16]>;
def FeatureSmeF8f16 : Feature<"sme-f8f16", "Tile arithmetic on 8-bit floats into half precision",
    [FeatureFp8, FeatureSme2]>;
def FeatureSmeF8f32 : Feature<"sme-f8f32", "Tile arithmetic on 8-bit floats into single precision",
    [FeatureFp8, FeatureSme2]>;
def FeatureSmeLutv2 : Feature<"sme-lutv2", "Table lookup into four vectors", [FeatureSme2]>;
def FeatureSmeMop4 : Feature<"sme-mop4", "Outer products on a quarter of a tile", [FeatureSme2]>;
def FeatureSmeTmop : Feature<"sme-tmop", "Outer products of sparse matrices", [FeatureSme2]>;

def FeatureSsveAes : Feature<"ssve-aes", "AES rounds in streaming mode", [FeatureSme2, FeatureSveAes]>;
def FeatureSsveBitperm : Feature<"ssve-bitperm", "Bit deposit, extract and group in streaming mode",
    [FeatureSme2, FeatureSveBitperm]>;
def FeatureSsveFexpa : Feature<"ssve-fexpa", "fexpa, a step of the exponential, in streaming mode", [FeatureSme2]>;
def FeatureSsveFp8fma : Feature<"ssve-fp8fma", "Multiply-add of 8-bit floats in streaming mode",
    [FeatureFp8, FeatureSme2]>;
def FeatureSsveFp8dot2 : Feature<"ssve-fp8dot2", "Dot products of two 8-bit floats in streaming mode",
    [FeatureFp8, FeatureSme2]>;
def FeatureSsveFp8dot4 : Feature<"ssve-fp8dot4", "Dot products of four 8-bit floats in streaming mode",
    [FeatureFp8, FeatureSme2]>;
