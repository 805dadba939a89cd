// Extensions that user programs run: floats, NEON, integers, memory and control flow.

// ---- Scalar floats

def FeatureFpArmv8 : Feature<"fp-armv8", "Float registers, with single and double precision">;
def FeatureFullfp16 : Feature<"fullfp16", "Arithmetic in half precision", [FeatureFpArmv8]>;
def FeatureJsconv : Feature<"jsconv", "fjcvtzs, JavaScript's conversion from double to integer", [FeatureFpArmv8]>;
def FeatureFptoint : Feature<"fptoint", "Rounding of floats to values that fit 32- or 64-bit integers",
    [FeatureFpArmv8]>;
def FeatureFprcvt : Feature<"fprcvt", "Conversions between floats and integers that stay in float registers",
    [FeatureFpArmv8]>;

// ---- NEON

def FeatureNeon : Feature<"neon", "Advanced SIMD on 64- and 128-bit vectors", [FeatureFpArmv8]>;
def FeatureRdm : Feature<"rdm", "Rounding, doubling multiply-add of fixed-point lanes", [FeatureNeon]>;
def FeatureComplxnum : Feature<"complxnum", "Sums and products of complex numbers in pairs of lanes", [FeatureNeon]>;
def FeatureDotprod : Feature<"dotprod", "Dot products of 8-bit lanes", [FeatureNeon]>;
def FeatureI8mm : Feature<"i8mm", "Matrix products of 8-bit lanes", [FeatureNeon]>;
def FeatureBf16 : Feature<"bf16", "Dot products, matrix products and conversions for bfloat16", [FeatureNeon]>;
def FeatureFp16fml : Feature<"fp16fml", "Multiply-add of half-precision lanes into single precision",
    [FeatureFullfp16, FeatureNeon]>;
def FeatureF16f32dot : Feature<"f16f32dot", "Dot products of half precision into single precision",
    [FeatureFullfp16, FeatureNeon]>;
def FeatureF16f32mm : Feature<"f16f32mm", "Matrix products of half precision into single precision",
    [FeatureFullfp16, FeatureNeon]>;
def FeatureF16mm : Feature<"f16mm", "Matrix products that stay in half precision", [FeatureFullfp16, FeatureNeon]>;
def FeatureFaminmax : Feature<"faminmax", "Minimum and maximum of absolute values", [FeatureNeon]>;
def FeatureLut : Feature<"lut", "Table lookup by 2- and 4-bit indices", [FeatureNeon]>;

def FeatureFp8 : Feature<"fp8", "Conversions and scaling for 8-bit floats", [FeatureNeon]>;
def FeatureFp8fma : Feature<"fp8fma", "Multiply-add of 8-bit floats", [FeatureFp8]>;
def FeatureFp8dot2 : Feature<"fp8dot2", "Dot products of two 8-bit floats into half precision", [FeatureFp8]>;
def FeatureFp8dot4 : Feature<"fp8dot4", "Dot products of four 8-bit floats into single precision", [FeatureFp8]>;
def FeatureF8f16mm : Feature<"f8f16mm", "Matrix products of 8-bit floats into half precision",
    [FeatureFp8, FeatureNeon]>;
def FeatureF8f32mm : Feature<"f8f32mm", "Matrix products of 8-bit floats into single precision",
    [FeatureFp8, FeatureNeon]>;

// ---- Cryptography

def FeatureAes : Feature<"aes", "AES rounds and 64-bit polynomial multiply", [FeatureNeon]>;
def FeatureSha2 : Feature<"sha2", "SHA-1 and SHA-256 rounds", [FeatureNeon]>;
def FeatureSha3 : Feature<"sha3", "SHA-512 and SHA-3 steps", [FeatureNeon, FeatureSha2]>;
def FeatureSm4 : Feature<"sm4", "SM3 and SM4 rounds", [FeatureNeon]>;
def FeatureCrypto : Feature<"crypto", "AES and SHA-2 together", [FeatureAes, FeatureNeon, FeatureSha2]>;
def FeatureCrc : Feature<"crc", "CRC-32 and CRC-32C steps">;
def FeatureRand : Feature<"rand", "Random numbers from the hardware">;
def FeatureDit : Feature<"dit", "A mode in which timing does not depend on data">;

// ---- Integers and branches

def FeatureCssc : Feature<"cssc", "abs, minimum, maximum and bit counts in general registers">;
def FeatureFlagm : Feature<"flagm", "Inverting the carry, and loading the flags from a register">;
def FeatureAltnzcv : Feature<"altnzcv", "Converting the flags of a float comparison to and from another form",
    [FeatureFlagm]>;
def FeatureCmpbr : Feature<"cmpbr", "Compare and branch in one instruction">;
def FeatureHbc : Feature<"hbc", "Branches hinted to go the same way each time">;
def FeatureWfxt : Feature<"wfxt", "Waits with a timeout">;

// ---- Memory

def FeatureLse : Feature<"lse", "Atomic read-modify-write and compare-and-swap">;
def FeatureLse2 : Feature<"lse2", "Unaligned and 16-byte accesses are atomic within 16 bytes">;
def FeatureLse128 : Feature<"lse128", "Atomic swap, set and clear on 128 bits", [FeatureLse]>;
def FeatureLsfe : Feature<"lsfe", "Atomic add, minimum and maximum on floats", [FeatureFpArmv8]>;
def FeatureLsui : Feature<"lsui", "Atomic and paired accesses with the rights of EL0">;
def FeatureLor : Feature<"lor", "Acquire and release that order only a region of memory">;
def FeatureRcpc : Feature<"rcpc", "Acquiring loads that may pass an earlier release">;
def FeatureRcpcImmo : Feature<"rcpc-immo", "Acquiring loads and releasing stores with an offset", [FeatureRcpc]>;
def FeatureRcpc3 : Feature<"rcpc3", "Acquire and release on pairs and vector registers", [FeatureRcpcImmo]>;
def FeatureLscp : Feature<"lscp", "Sequentially consistent loads and stores of pairs">;
def FeatureLs64 : Feature<"ls64", "Atomic 64-byte transfers to and from devices">;
def FeatureMops : Feature<"mops", "Copying and filling memory in three instructions">;
def FeaturePrfmSlcTarget : Feature<"prfm-slc-target", "Prefetch into the system-level cache">;
def FeaturePcdphint : Feature<"pcdphint", "Hints that another core will read a store">;
def FeatureCmh : Feature<"cmh", "Hints that a location is contended">;
def FeatureCcpp : Feature<"ccpp", "Cleaning a cache line to persistent memory">;
def FeatureCcdp : Feature<"ccdp", "Cleaning a cache line to memory that survives sudden power loss", [FeatureCcpp]>;

// ---- Safety of pointers and control flow

def FeaturePauth : Feature<"pauth", "Signed pointers">;
def FeaturePauthLr : Feature<"pauth-lr", "Return addresses signed with the program counter too">;
def FeatureFpac : Feature<"fpac", "A failed check of a signed pointer faults at once">;
def FeatureBti : Feature<"bti", "Landing pads for indirect branches">;
def FeatureBtie : Feature<"btie", "Further kinds of landing pad">;
def FeatureChk : Feature<"chk", "chkfeat, which asks whether a protection is on">;
def FeatureGcs : Feature<"gcs", "A guarded stack of return addresses", [FeatureChk]>;
def FeatureCpa : Feature<"cpa", "Pointer arithmetic that checks the top byte">;
def FeatureMte : Feature<"mte", "Tags on memory that pointers must match">;
def FeatureMtetc : Feature<"mtetc", "Cache maintenance for memory tags", [FeatureMte]>;
def FeatureMopsGo : Feature<"mops-go", "Filling memory tags alone", [FeatureMops, FeatureMte]>;

// ---- Speculation

def FeatureSb : Feature<"sb", "sb, a barrier to speculation">;
def FeatureSsbs : Feature<"ssbs", "A switch for whether loads may pass stores speculatively">;
def FeatureClrbhb : Feature<"clrbhb", "clrbhb, which clears the branch history">;
def FeaturePredres : Feature<"predres", "Instructions that drop a context's predictions">;
def FeatureSpecres2 : Feature<"specres2", "cosp, which drops a context's remaining predictions", [FeaturePredres]>;
def FeatureSpecrestrict : Feature<"specrestrict", "Limits on speculation between contexts">;
