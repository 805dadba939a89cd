// The proposals that extend WebAssembly 1.0. As in LLVM, none implies another.

// ---- Numbers and vectors

def FeatureSignExt : Feature<"sign-ext", "Sign extension from 8, 16 and 32 bits within a value">;
def FeatureNontrappingFptoint : Feature<"nontrapping-fptoint", "Conversions from float to integer that saturate">;
def FeatureWideArithmetic : Feature<"wide-arithmetic", "128-bit sums, differences and products on pairs of i64">;
def FeatureSimd128 : Feature<"simd128", "Vectors of 128 bits">;
def FeatureRelaxedSimd : Feature<"relaxed-simd", "Vector instructions whose corner cases follow the host">;
def FeatureFp16 : Feature<"fp16", "Half-precision lanes, loads and stores">;

// ---- Memory

def FeatureAtomics : Feature<"atomics", "Shared memory, atomic access, wait and notify">;
def FeatureBulkMemory : Feature<"bulk-memory", "Copying and filling memories and tables, and passive segments">;
def FeatureBulkMemoryOpt : Feature<"bulk-memory-opt", "memory.copy and memory.fill alone">;
def FeatureMultimemory : Feature<"multimemory", "More than one memory in a module">;

// ---- Control

def FeatureMultivalue : Feature<"multivalue", "Functions and blocks with several results">;
def FeatureTailCall : Feature<"tail-call", "Calls that replace the caller's frame">;
def FeatureExceptionHandling : Feature<"exception-handling", "Throwing and catching exceptions">;
def FeatureCallIndirectOverlong : Feature<"call-indirect-overlong", "A padded table index in call_indirect">;

// ---- References and globals

def FeatureReferenceTypes : Feature<"reference-types", "References as values, and more than one table">;
def FeatureGc : Feature<"gc", "Garbage-collected structs and arrays">;
def FeatureMutableGlobals : Feature<"mutable-globals", "Importing and exporting globals that can change">;
def FeatureExtendedConst : Feature<"extended-const", "Integer arithmetic in constant expressions">;
