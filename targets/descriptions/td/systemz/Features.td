// Facilities, by the machine that brought them. As in LLVM, none implies another.

// ---- ABI and code generation

def FeatureSoftFloat : Feature<"soft-float", "Keep floats in general registers, and use no vector register">;
def FeatureBackchain : Feature<"backchain", "Each stack frame points to its caller's">;
def FeatureUnalignedSymbols : Feature<"unaligned-symbols", "A symbol may be at an odd address">;

// ---- z196

def FeatureDistinctOps : Feature<"distinct-ops", "Arithmetic that leaves both operands intact">;
def FeatureHighWord : Feature<"high-word", "The upper halves of general registers as operands">;
def FeatureLoadStoreOnCond : Feature<"load-store-on-cond", "Loads, stores and moves that depend on the condition code">;
def FeaturePopulationCount : Feature<"population-count", "A count of the set bits in each byte">;
def FeatureFpExtension : Feature<"fp-extension",
    "Conversions between floats and unsigned integers, and more rounding modes">;
def FeatureInterlockedAccess1 : Feature<"interlocked-access1", "Atomic fetch-and-add and its bitwise kin">;
def FeatureFastSerialization : Feature<"fast-serialization", "A cheap memory barrier">;
def FeatureResetReferenceBitsMultiple : Feature<"reset-reference-bits-multiple",
    "Clearing the reference bits of many pages at once">;
def FeatureMessageSecurityAssistExtension3 : Feature<"message-security-assist-extension3",
    "Ciphers under wrapped keys">;
def FeatureMessageSecurityAssistExtension4 : Feature<"message-security-assist-extension4",
    "The CFB, OFB and counter modes of ciphers">;

// ---- zEC12

def FeatureMiscellaneousExtensions : Feature<"miscellaneous-extensions",
    "risbgn, and traps on a comparison with memory">;
def FeatureLoadAndTrap : Feature<"load-and-trap", "Loads that trap on zero">;
def FeatureExecutionHint : Feature<"execution-hint", "Hints of coming branches and accesses">;
def FeatureTransactionalExecution : Feature<"transactional-execution", "Transactions on memory">;
def FeatureProcessorAssist : Feature<"processor-assist", "ppa, which tells the processor of an aborted transaction">;
def FeatureDfpZonedConversion : Feature<"dfp-zoned-conversion",
    "Conversions between decimal floats and zoned decimals">;
def FeatureEnhancedDat2 : Feature<"enhanced-dat-2", "Pages of 2 GiB">;

// ---- z13

def FeatureVector : Feature<"vector", "32 registers of 128 bits, with integer, string and f64 lanes">;
def FeatureLoadStoreOnCond2 : Feature<"load-store-on-cond-2", "Conditional loads of immediates and high words">;
def FeatureLoadAndZeroRightmostByte : Feature<"load-and-zero-rightmost-byte", "Loads that clear the low byte">;
def FeatureDfpPackedConversion : Feature<"dfp-packed-conversion",
    "Conversions between decimal floats and packed decimals">;
def FeatureMessageSecurityAssistExtension5 : Feature<"message-security-assist-extension5",
    "Deterministic random numbers">;

// ---- z14

def FeatureMiscellaneousExtensions2 : Feature<"miscellaneous-extensions-2",
    "Signed 128-bit products, and more halfword arithmetic">;
def FeatureVectorEnhancements1 : Feature<"vector-enhancements-1",
    "f32 and f128 in vector registers, float minimum and maximum, and more logic">;
def FeatureVectorPackedDecimal : Feature<"vector-packed-decimal", "Decimal arithmetic in vector registers">;
def FeatureGuardedStorage : Feature<"guarded-storage",
    "Loads that report pointers into guarded ranges, for garbage collectors">;
def FeatureInsertReferenceBitsMultiple : Feature<"insert-reference-bits-multiple",
    "Reading the reference bits of many pages at once">;
def FeatureTestPendingExternalInterruption : Feature<"test-pending-external-interruption",
    "Polling for external interruptions">;
def FeatureMessageSecurityAssistExtension7 : Feature<"message-security-assist-extension7", "True random numbers">;
def FeatureMessageSecurityAssistExtension8 : Feature<"message-security-assist-extension8",
    "AES in Galois/counter mode">;

// ---- z15

def FeatureMiscellaneousExtensions3 : Feature<"miscellaneous-extensions-3",
    "Selects, complemented logic, and a count of all set bits">;
def FeatureVectorEnhancements2 : Feature<"vector-enhancements-2",
    "Byte-reversed vector access, shifts by bits, and conversions of 32-bit lanes">;
def FeatureVectorPackedDecimalEnhancement : Feature<"vector-packed-decimal-enhancement",
    "Control of overflow in vector decimal arithmetic">;
def FeatureDeflateConversion : Feature<"deflate-conversion", "DEFLATE compression in hardware">;
def FeatureEnhancedSort : Feature<"enhanced-sort", "Sorting and merging lists in hardware">;
def FeatureMessageSecurityAssistExtension9 : Feature<"message-security-assist-extension9",
    "Signatures on elliptic curves">;

// ---- z16

def FeatureNnpAssist : Feature<"nnp-assist", "The neural-network accelerator, and conversions for its floats">;
def FeatureVectorPackedDecimalEnhancement2 : Feature<"vector-packed-decimal-enhancement-2",
    "Conversions between vector decimals and hexadecimal floats">;
def FeatureBearEnhancement : Feature<"bear-enhancement", "Loading and storing the address of the last branch">;
def FeatureProcessorActivityInstrumentation : Feature<"processor-activity-instrumentation",
    "Counters of the use of accelerators">;
def FeatureResetDatProtection : Feature<"reset-dat-protection", "Making a page writable without a full purge">;

// ---- z17

def FeatureMiscellaneousExtensions4 : Feature<"miscellaneous-extensions-4",
    "Counts of leading and trailing zeros, and bit deposit and extract">;
def FeatureVectorEnhancements3 : Feature<"vector-enhancements-3",
    "128-bit integer lanes, vector division, and three-input logic">;
def FeatureVectorPackedDecimalEnhancement3 : Feature<"vector-packed-decimal-enhancement-3",
    "Conversions between decimals and 128-bit integers">;
def FeatureConcurrentFunctions : Feature<"concurrent-functions", "Compare-and-load, and more locked operations">;
def FeatureMessageSecurityAssistExtension12 : Feature<"message-security-assist-extension12",
    "Faster forms of the SHA-3 digests">;
