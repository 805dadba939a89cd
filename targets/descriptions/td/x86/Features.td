// Extensions of the instruction set, and choices of mode and ABI.

// ---- Modes

def Feature64bit : Feature<"64bit", "The processor has long mode">;
def Feature16bitMode : Feature<"16bit-mode", "Emit code for 16-bit mode">;
def Feature32bitMode : Feature<"32bit-mode", "Emit code for 32-bit mode">;
def Feature64bitMode : Feature<"64bit-mode", "Emit code for 64-bit mode">;
def FeatureX32 : Feature<"x32", "Pointers have 32 bits in 64-bit mode">;

def : Constraint<(any_of (not Feature64bitMode), Feature64bit), "64-bit code needs a processor with long mode">;

// ---- Integers

def FeatureCmov : Feature<"cmov", "Moves that depend on the flags">;
def FeatureNopl : Feature<"nopl", "No-ops of several bytes">;
def FeatureSahf : Feature<"sahf", "Long mode keeps lahf and sahf, which copy flags through ah">;
def FeaturePopcnt : Feature<"popcnt", "A count of set bits">;
def FeatureLzcnt : Feature<"lzcnt", "A count of leading zeros">;
def FeatureBmi : Feature<"bmi", "andn, bextr, tzcnt, and operations on the lowest set bit">;
def FeatureBmi2 : Feature<"bmi2", "Bit deposit and extract, and shifts and multiplies that leave the flags">;
def FeatureTbm : Feature<"tbm", "AMD's operations on trailing bits">;
def FeatureAdx : Feature<"adx", "Two independent carry chains">;
def FeatureMovbe : Feature<"movbe", "Loads and stores that swap bytes">;
def FeatureCrc32 : Feature<"crc32", "CRC-32C steps">;
def FeatureRdrnd : Feature<"rdrnd", "Random numbers from the hardware">;
def FeatureRdseed : Feature<"rdseed", "Random seeds from the hardware">;

// ---- APX

def FeatureEgpr : Feature<"egpr", "Registers r16 to r31">;
def FeatureNdd : Feature<"ndd", "Integer instructions with a destination of their own">;
def FeatureNf : Feature<"nf", "Integer instructions that leave the flags">;
def FeatureZu : Feature<"zu", "setcc and imul that clear the rest of their destination">;
def FeatureCcmp : Feature<"ccmp", "Comparisons and tests that depend on the flags">;
def FeatureCf : Feature<"cf", "Conditional loads and stores that do not fault when skipped">;
def FeaturePush2pop2 : Feature<"push2pop2", "Pushing and popping two registers at once">;
def FeaturePpx : Feature<"ppx", "Hints that pair a push with its pop">;

// ---- Memory

def FeatureCx8 : Feature<"cx8", "Compare-and-swap on 8 bytes">;
def FeatureCx16 : Feature<"cx16", "Compare-and-swap on 16 bytes", [FeatureCx8]>;
def FeatureCmpccxadd : Feature<"cmpccxadd", "An atomic add that depends on a comparison">;
def FeatureRaoint : Feature<"raoint", "Atomic updates that return nothing">;
def FeatureRtm : Feature<"rtm", "Transactions on memory">;
def FeatureTsxldtrk : Feature<"tsxldtrk", "Loads that a transaction does not track">;
def FeatureErmsb : Feature<"ermsb", "rep movsb and rep stosb are fast on long strings">;
def FeatureFsrm : Feature<"fsrm", "rep movsb is fast on short strings">;
def FeaturePrfchw : Feature<"prfchw", "Prefetch for writing">;
def FeaturePrefetchi : Feature<"prefetchi", "Prefetch of code">;
def FeatureMovrs : Feature<"movrs", "Loads hinted to be shared with other readers">;
def FeatureClflushopt : Feature<"clflushopt", "Flushing a cache line, weakly ordered">;
def FeatureClwb : Feature<"clwb", "Writing back a cache line and keeping it">;
def FeatureCldemote : Feature<"cldemote", "Moving a cache line to a farther cache">;
def FeatureClzero : Feature<"clzero", "Zeroing a cache line">;
def FeatureMovdiri : Feature<"movdiri", "Stores of 4 or 8 bytes that bypass the cache">;
def FeatureMovdir64b : Feature<"movdir64b", "Atomic stores of 64 bytes that bypass the cache">;
def FeatureEnqcmd : Feature<"enqcmd", "Handing a 64-byte command to a device">;

// ---- System

def FeatureFxsr : Feature<"fxsr", "Saving and restoring the x87 and SSE registers">;
def FeatureXsave : Feature<"xsave", "Saving and restoring any chosen register state">;
def FeatureXsaveopt : Feature<"xsaveopt", "Saving only the state that changed", [FeatureXsave]>;
def FeatureXsavec : Feature<"xsavec", "Saving state without gaps", [FeatureXsave]>;
def FeatureXsaves : Feature<"xsaves", "Saving the kernel's state too", [FeatureXsave]>;
def FeatureFsgsbase : Feature<"fsgsbase", "Reading and writing the bases of fs and gs">;
def FeatureRdpid : Feature<"rdpid", "Reading the processor's number">;
def FeatureRdpru : Feature<"rdpru", "Reading AMD's clock counters from user mode">;
def FeatureUsermsr : Feature<"usermsr", "Model-specific registers that user mode may access">;
def FeatureMwaitx : Feature<"mwaitx", "AMD's timed wait on an address">;
def FeatureWaitpkg : Feature<"waitpkg", "Intel's timed pause and wait on an address">;
def FeatureUintr : Feature<"uintr", "Interrupts between user programs">;
def FeatureSerialize : Feature<"serialize", "serialize, which drains the pipeline">;
def FeatureHreset : Feature<"hreset", "Clearing the history that guides the scheduler's hints">;
def FeatureInvpcid : Feature<"invpcid", "Invalidating the translations of one address space">;
def FeatureWbnoinvd : Feature<"wbnoinvd", "Writing back all caches and keeping them">;
def FeaturePku : Feature<"pku", "Protection keys on user pages">;
def FeatureShstk : Feature<"shstk", "A shadow stack of return addresses">;
def FeatureSgx : Feature<"sgx", "Enclaves">;
def FeaturePconfig : Feature<"pconfig", "Setting the keys that encrypt memory">;
def FeaturePtwrite : Feature<"ptwrite", "Putting a value in the processor's trace">;
def FeatureLwp : Feature<"lwp", "AMD's profiling from user mode">;

// ---- ABI and code generation

def FeatureSoftFloat : Feature<"soft-float", "Keep floats in general registers and compute them by library calls">;
def FeatureTaggedGlobals : Feature<"tagged-globals", "Addresses of globals carry a tag in their top bits">;
def FeatureInlineAsmUseGpr32 : Feature<"inline-asm-use-gpr32", "Inline assembly may be given r16 to r31">;

// ---- Hardening

def FeatureRetpolineIndirectBranches : Feature<"retpoline-indirect-branches",
    "Make indirect jumps in a way that cannot be speculated">;
def FeatureRetpolineIndirectCalls : Feature<"retpoline-indirect-calls",
    "Make indirect calls in a way that cannot be speculated">;
def FeatureRetpoline : Feature<"retpoline", "Make indirect jumps and calls in a way that cannot be speculated",
    [FeatureRetpolineIndirectBranches, FeatureRetpolineIndirectCalls]>;
def FeatureRetpolineExternalThunk : Feature<"retpoline-external-thunk", "The program brings its own retpoline thunks",
    [FeatureRetpolineIndirectCalls]>;
def FeatureLviCfi : Feature<"lvi-cfi", "Fence indirect branches against injected load values">;
def FeatureLviLoadHardening : Feature<"lvi-load-hardening", "Fence loads against injected values">;
def FeatureSeses : Feature<"seses", "Fence every memory access and branch against speculation", [FeatureLviCfi]>;
def FeatureHardenSlsIjmp : Feature<"harden-sls-ijmp", "Stop speculation past indirect jumps">;
def FeatureHardenSlsRet : Feature<"harden-sls-ret", "Stop speculation past returns">;
