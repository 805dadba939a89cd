// The standard vector extensions.

// ---- Length and elements

def FeatureZvl32b : Feature<"zvl32b", "Vector registers have at least 32 bits">;
foreach log = 6...16 in {
  defvar width = !shl(1, log);
  def FeatureZvl#width#b : Feature<"zvl"#width#"b", "Vector registers have at least "#width#" bits",
      [!cast<Feature>("FeatureZvl"#!div(width, 2)#"b")]>;
}

def FeatureZve32x : Feature<"zve32x", "Vectors of integers up to 32 bits", [FeatureZicsr, FeatureZvl32b]>;
def FeatureZve32f : Feature<"zve32f", "Vectors of 32-bit integers and single precision", [FeatureF, FeatureZve32x]>;
def FeatureZve64x : Feature<"zve64x", "Vectors of integers up to 64 bits", [FeatureZve32x, FeatureZvl64b]>;
def FeatureZve64f : Feature<"zve64f", "Vectors of 64-bit integers and single precision",
    [FeatureZve32f, FeatureZve64x]>;
def FeatureZve64d : Feature<"zve64d", "Vectors of 64-bit integers and double precision", [FeatureD, FeatureZve64f]>;
def FeatureV : Feature<"v", "Vectors of every element type, on at least 128 bits", [FeatureZve64d, FeatureZvl128b]>;

def FeatureZvfhmin : Feature<"zvfhmin", "Conversions of half-precision vectors", [FeatureZve32f]>;
def FeatureZvfh : Feature<"zvfh", "Arithmetic on half-precision vectors", [FeatureZfhmin, FeatureZvfhmin]>;
def FeatureZvfbfmin : Feature<"zvfbfmin", "Conversions of bfloat16 vectors", [FeatureZve32f]>;
def FeatureZvfbfwma : Feature<"zvfbfwma", "Multiply-add of bfloat16 vectors into single precision",
    [FeatureZfbfmin, FeatureZvfbfmin]>;
def FeatureExperimentalZvfbfa : Feature<"experimental-zvfbfa", "Arithmetic on bfloat16 vectors",
    [FeatureZfbfmin, FeatureZve32f]>;
def FeatureExperimentalZvfofp8min : Feature<"experimental-zvfofp8min", "Conversions of vectors of 8-bit floats",
    [FeatureZve32f]>;
def FeatureExperimentalZvqdotq : Feature<"experimental-zvqdotq", "Dot products of four 8-bit lanes", [FeatureZve32x]>;

// ---- Bits and cryptography

def FeatureZvkb : Feature<"zvkb", "Vector rotates, byte reversal and and-not, for ciphers", [FeatureZve32x]>;
def FeatureZvbb : Feature<"zvbb", "zvkb, with bit counts, bit reversal and widening shifts", [FeatureZvkb]>;
def FeatureZvbc : Feature<"zvbc", "Carry-less multiply of 64-bit lanes", [FeatureZve64x]>;
def FeatureExperimentalZvbc32e : Feature<"experimental-zvbc32e", "Carry-less multiply of lanes up to 32 bits",
    [FeatureZve32x]>;
def FeatureZvkg : Feature<"zvkg", "GHASH steps on vectors", [FeatureZve32x]>;
def FeatureExperimentalZvkgs : Feature<"experimental-zvkgs", "GHASH steps with one key for the whole vector",
    [FeatureZvkg]>;
def FeatureZvkned : Feature<"zvkned", "AES rounds on vectors", [FeatureZve32x]>;
def FeatureZvknha : Feature<"zvknha", "SHA-256 rounds on vectors", [FeatureZve32x]>;
def FeatureZvknhb : Feature<"zvknhb", "SHA-256 and SHA-512 rounds on vectors", [FeatureZve64x]>;
def FeatureZvksed : Feature<"zvksed", "SM4 rounds on vectors", [FeatureZve32x]>;
def FeatureZvksh : Feature<"zvksh", "SM3 rounds on vectors", [FeatureZve32x]>;
def FeatureZvkt : Feature<"zvkt", "The timing of listed vector instructions does not depend on data">;

def FeatureZvkn : Feature<"zvkn", "AES and SHA-2 on vectors, in constant time",
    [FeatureZvkb, FeatureZvkned, FeatureZvknhb, FeatureZvkt]>;
def FeatureZvknc : Feature<"zvknc", "zvkn and zvbc together", [FeatureZvbc, FeatureZvkn]>;
def FeatureZvkng : Feature<"zvkng", "zvkn and zvkg together", [FeatureZvkg, FeatureZvkn]>;
def FeatureZvks : Feature<"zvks", "SM3 and SM4 on vectors, in constant time",
    [FeatureZvkb, FeatureZvksed, FeatureZvksh, FeatureZvkt]>;
def FeatureZvksc : Feature<"zvksc", "zvks and zvbc together", [FeatureZvbc, FeatureZvks]>;
def FeatureZvksg : Feature<"zvksg", "zvks and zvkg together", [FeatureZvkg, FeatureZvks]>;
