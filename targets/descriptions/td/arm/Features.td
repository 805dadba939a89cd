// Extensions of the instruction set, and choices of mode and ABI.

// ---- Instruction sets and profiles

def FeatureThumb2 : Feature<"thumb2", "32-bit encodings in the Thumb instruction set">;
def FeatureThumbMode : Feature<"thumb-mode", "Emit Thumb code instead of A32">;
def FeatureNoarm : Feature<"noarm", "The core runs Thumb code only">;
def FeatureAclass : Feature<"aclass", "The application profile">;
def FeatureRclass : Feature<"rclass", "The real-time profile">;
def FeatureMclass : Feature<"mclass", "The microcontroller profile">;

def : Constraint<(any_of (not FeatureNoarm), FeatureThumbMode), "a core without the A32 instruction set needs Thumb mode">;

// ---- Scalar floats
//
// Each VFP version comes in four sizes: `d16` has 16 double registers where the full one has 32, and `sp` computes in
// single precision only.

def FeatureFpregs : Feature<"fpregs", "The float register file, with its moves, loads and stores">;
def FeatureFpregs16 : Feature<"fpregs16", "Moves, loads and stores of 16-bit float registers", [FeatureFpregs]>;
def FeatureFpregs64 : Feature<"fpregs64", "Moves, loads and stores of 64-bit float registers", [FeatureFpregs]>;
def FeatureFp64 : Feature<"fp64", "Arithmetic in double precision", [FeatureFpregs64]>;
def FeatureD32 : Feature<"d32", "Registers d16 to d31">;
def FeatureFp16 : Feature<"fp16", "Conversions between half and single precision">;

def FeatureVfp2sp : Feature<"vfp2sp", "VFPv2, single precision only", [FeatureFpregs]>;
def FeatureVfp2 : Feature<"vfp2", "VFPv2 float arithmetic", [FeatureFp64, FeatureVfp2sp]>;

def FeatureVfp3d16sp : Feature<"vfp3d16sp", "VFPv3 on d0 to d15, single precision only", [FeatureVfp2sp]>;
def FeatureVfp3sp : Feature<"vfp3sp", "VFPv3, single precision only", [FeatureD32, FeatureVfp3d16sp]>;
def FeatureVfp3d16 : Feature<"vfp3d16", "VFPv3 on d0 to d15", [FeatureFp64, FeatureVfp2, FeatureVfp3d16sp]>;
def FeatureVfp3 : Feature<"vfp3", "VFPv3, which adds float immediates and fixed-point conversions",
    [FeatureVfp3d16, FeatureVfp3sp]>;

def FeatureVfp4d16sp : Feature<"vfp4d16sp", "VFPv4 on d0 to d15, single precision only",
    [FeatureFp16, FeatureVfp3d16sp]>;
def FeatureVfp4sp : Feature<"vfp4sp", "VFPv4, single precision only",
    [FeatureD32, FeatureFp16, FeatureVfp3sp, FeatureVfp4d16sp]>;
def FeatureVfp4d16 : Feature<"vfp4d16", "VFPv4 on d0 to d15",
    [FeatureFp16, FeatureFp64, FeatureVfp3d16, FeatureVfp4d16sp]>;
def FeatureVfp4 : Feature<"vfp4", "VFPv4, which adds fused multiply-add",
    [FeatureFp16, FeatureVfp3, FeatureVfp4d16, FeatureVfp4sp]>;

def FeatureFpArmv8d16sp : Feature<"fp-armv8d16sp", "Armv8 floats on d0 to d15, single precision only",
    [FeatureVfp4d16sp]>;
def FeatureFpArmv8sp : Feature<"fp-armv8sp", "Armv8 floats, single precision only",
    [FeatureD32, FeatureFpArmv8d16sp, FeatureVfp4sp]>;
def FeatureFpArmv8d16 : Feature<"fp-armv8d16", "Armv8 floats on d0 to d15",
    [FeatureFp64, FeatureFpArmv8d16sp, FeatureVfp4d16]>;
def FeatureFpArmv8 : Feature<"fp-armv8", "Armv8 floats, which add vminnm, vsel and directed rounding",
    [FeatureFpArmv8d16, FeatureFpArmv8sp, FeatureVfp4]>;

def FeatureFullfp16 : Feature<"fullfp16", "Arithmetic in half precision", [FeatureFpArmv8d16sp, FeatureFpregs16]>;
def FeatureFp16fml : Feature<"fp16fml", "Multiply-add of half-precision lanes into single precision",
    [FeatureFullfp16]>;

// ---- NEON

def FeatureNeon : Feature<"neon", "Advanced SIMD on 64- and 128-bit vectors", [FeatureVfp3]>;
// LLVM has no such feature. It changes where these vectors are held, and how they are passed with no convention.
def FeatureHalfVectors : Feature<"half-vectors", "Keep vectors of halves in D and Q registers, even without fullfp16">;
def FeatureAes : Feature<"aes", "AES rounds and 64-bit polynomial multiply", [FeatureNeon]>;
def FeatureSha2 : Feature<"sha2", "SHA-1 and SHA-256 rounds", [FeatureNeon]>;
def FeatureCrypto : Feature<"crypto", "AES and SHA together", [FeatureAes, FeatureNeon, FeatureSha2]>;
def FeatureDotprod : Feature<"dotprod", "Dot products of 8-bit lanes", [FeatureNeon]>;
def FeatureI8mm : Feature<"i8mm", "Matrix products of 8-bit lanes", [FeatureNeon]>;
def FeatureBf16 : Feature<"bf16", "Dot products, matrix products and conversions for bfloat16", [FeatureNeon]>;

// ---- Integers

def FeatureDsp : Feature<"dsp", "Saturating and packed arithmetic in core registers">;
def FeatureHwdiv : Feature<"hwdiv", "sdiv and udiv in Thumb code">;
def FeatureHwdivArm : Feature<"hwdiv-arm", "sdiv and udiv in A32 code">;
def FeatureCrc : Feature<"crc", "CRC-32 and CRC-32C steps">;
def FeatureLob : Feature<"lob", "Loops that run without a compare and branch">;

// ---- Memory ordering

def FeatureDb : Feature<"db", "The barriers dmb, dsb and isb">;
def FeatureDfb : Feature<"dfb", "The full data barrier, dfb">;
def FeatureV7clrex : Feature<"v7clrex", "clrex, which drops an exclusive reservation">;
def FeatureAcquireRelease : Feature<"acquire-release", "Loads that acquire and stores that release">;
def FeatureMp : Feature<"mp", "Multiprocessor additions, such as pldw">;
def FeatureAtomics32 : Feature<"atomics-32", "Take 32-bit atomics to be lock-free, even where they are calls">;

// ---- System and security

def FeatureTrustzone : Feature<"trustzone", "Secure monitor calls">;
def Feature8msecext : Feature<"8msecext", "Secure and non-secure states on Armv8-M">;
def FeatureVirtualization : Feature<"virtualization", "Hypervisor mode and its calls", [FeatureHwdiv, FeatureHwdivArm]>;
def FeaturePerfmon : Feature<"perfmon", "Performance counters">;
def FeatureRas : Feature<"ras", "Error records and the esb barrier">;
def FeatureSb : Feature<"sb", "sb, a barrier to speculation">;
def FeatureClrbhb : Feature<"clrbhb", "clrbhb, which clears the branch history">;
def FeaturePacbti : Feature<"pacbti", "Signed return addresses and branch landing pads on Armv8.1-M">;

// ---- ABI and code generation

def FeatureSoftFloat : Feature<"soft-float", "Keep floats in core registers and compute them by library calls">;
def FeatureStrictAlign : Feature<"strict-align", "Never access memory at an unaligned address">;
def FeatureBigEndianInstructions : Feature<"big-endian-instructions",
    "Store instructions with the high byte first (BE-32)">;
def FeatureExecuteOnly : Feature<"execute-only", "Keep data out of code sections">;
def FeatureLongCalls : Feature<"long-calls", "Call through a register, so that any address is in reach">;
def FeatureNoMovt : Feature<"no-movt", "Build 32-bit constants without movw and movt">;
def FeatureNoNegImmediates : Feature<"no-neg-immediates",
    "Do not let the assembler swap an instruction to fit a negated immediate">;
def FeatureReserveR9 : Feature<"reserve-r9", "Keep r9 from the register allocator">;
def FeatureAapcsFrameChain : Feature<"aapcs-frame-chain", "Link frame records as the AAPCS lays them out">;
def FeatureReadTpTpidrurw : Feature<"read-tp-tpidrurw", "The thread pointer is in TPIDRURW">;
def FeatureReadTpTpidruro : Feature<"read-tp-tpidruro", "The thread pointer is in TPIDRURO">;
def FeatureReadTpTpidrprw : Feature<"read-tp-tpidrprw", "The thread pointer is in TPIDRPRW">;

// ---- Hardening and errata

def FeatureHardenSlsRetbr : Feature<"harden-sls-retbr", "Stop speculation past returns and indirect jumps">;
def FeatureHardenSlsBlr : Feature<"harden-sls-blr", "Stop speculation past indirect calls">;
def FeatureHardenSlsNocomdat : Feature<"harden-sls-nocomdat",
    "Give each object its own thunks against straight-line speculation">;
def FeatureNoBtiAtReturnTwice : Feature<"no-bti-at-return-twice",
    "Leave out the landing pad after calls such as setjmp">;
def FeatureFixCmseCve2021_35465 : Feature<"fix-cmse-cve-2021-35465", "Work around the vlldm flaw, CVE-2021-35465">;
def FeatureFixCortexA57Aes1742098 : Feature<"fix-cortex-a57-aes-1742098",
    "Work around wrong AES results on Cortex-A57 and Cortex-A72">;
