// The standard extensions that user programs run, and choices of ABI. An `experimental-` name is not yet ratified.

// ---- The base

def Feature32bit : Feature<"32bit", "Registers of 32 bits">;
def Feature64bit : Feature<"64bit", "Registers of 64 bits">;
def FeatureI : Feature<"i", "The base integer instructions, on 32 registers">;
def FeatureE : Feature<"e", "The base integer instructions, on 16 registers">;

def FeatureZicsr : Feature<"zicsr", "Reading and writing control registers">;
def FeatureZifencei : Feature<"zifencei", "fence.i, which makes stored code visible">;
def FeatureZicntr : Feature<"zicntr", "Counters of cycles, time and instructions", [FeatureZicsr]>;
def FeatureZihpm : Feature<"zihpm", "Further performance counters", [FeatureZicsr]>;
def FeatureZicond : Feature<"zicond", "Zeroing a value on a condition">;
def FeatureZilsd : Feature<"zilsd", "Loads and stores of register pairs on RV32">;
def FeatureZimop : Feature<"zimop", "Encodings that write zero until an extension gives them a meaning">;
def FeatureZihintpause : Feature<"zihintpause", "A hint that the program is spinning">;
def FeatureZihintntl : Feature<"zihintntl", "Hints that data will not be used again soon">;
def FeatureExperimentalZibi : Feature<"experimental-zibi", "Branches that compare with an immediate">;
def FeatureExperimentalZicfilp : Feature<"experimental-zicfilp", "Landing pads for indirect branches", [FeatureZicsr]>;
def FeatureExperimentalZicfiss : Feature<"experimental-zicfiss", "A shadow stack of return addresses",
    [FeatureZicsr, FeatureZimop]>;
def FeatureExperimentalP : Feature<"experimental-p", "Packed arithmetic in integer registers">;

// ---- Multiplication and bits

def FeatureZmmul : Feature<"zmmul", "Integer multiplication, without division">;
def FeatureM : Feature<"m", "zmmul, with quotients and remainders", [FeatureZmmul]>;

def FeatureZba : Feature<"zba", "Shift-and-add for addresses">;
def FeatureZbb : Feature<"zbb", "Bit counts, rotates, minimum, maximum, extension and complemented logic">;
def FeatureZbc : Feature<"zbc", "Carry-less multiply">;
def FeatureZbs : Feature<"zbs", "Setting, clearing, flipping and testing one bit">;
def FeatureB : Feature<"b", "zba, zbb and zbs together", [FeatureZba, FeatureZbb, FeatureZbs]>;

// ---- Atomics and memory

def FeatureZaamo : Feature<"zaamo", "Atomic read-modify-write">;
def FeatureZalrsc : Feature<"zalrsc", "Reserved loads and conditional stores">;
def FeatureA : Feature<"a", "zaamo and zalrsc together", [FeatureZaamo, FeatureZalrsc]>;
def FeatureZabha : Feature<"zabha", "Atomics on bytes and halfwords", [FeatureZaamo]>;
def FeatureZacas : Feature<"zacas", "Compare-and-swap", [FeatureZaamo]>;
def FeatureZalasr : Feature<"zalasr", "Loads that acquire and stores that release">;
def FeatureZawrs : Feature<"zawrs", "Waiting until a reservation is lost">;
def FeatureZa64rs : Feature<"za64rs", "A reservation covers at most 64 aligned bytes">;
def FeatureZa128rs : Feature<"za128rs", "A reservation covers at most 128 aligned bytes">;
def FeatureZama16b : Feature<"zama16b", "An unaligned access within 16 aligned bytes is atomic">;
def FeatureZtso : Feature<"ztso", "Stores are seen in one order">;

def FeatureZic64b : Feature<"zic64b", "Cache blocks have 64 bytes">;
def FeatureZicbom : Feature<"zicbom", "Cleaning, flushing and invalidating a cache block">;
def FeatureZicbop : Feature<"zicbop", "Prefetching a cache block">;
def FeatureZicboz : Feature<"zicboz", "Zeroing a cache block">;
def FeatureZiccamoa : Feature<"ziccamoa", "Main memory takes every atomic read-modify-write">;
def FeatureZiccamoc : Feature<"ziccamoc", "Main memory takes compare-and-swap">;
def FeatureZiccif : Feature<"ziccif", "Fetching an aligned instruction from main memory is atomic">;
def FeatureZicclsm : Feature<"zicclsm", "Main memory takes unaligned accesses">;
def FeatureZiccrse : Feature<"ziccrse", "A loop of reserved load and conditional store ends in time">;

// ---- Floats

def FeatureF : Feature<"f", "Float registers, with single precision", [FeatureZicsr]>;
def FeatureD : Feature<"d", "Arithmetic in double precision", [FeatureF]>;
def FeatureQ : Feature<"q", "Arithmetic in quadruple precision", [FeatureD]>;
def FeatureZfhmin : Feature<"zfhmin", "Moves and conversions of half precision", [FeatureF]>;
def FeatureZfh : Feature<"zfh", "Arithmetic in half precision", [FeatureZfhmin]>;
def FeatureZfbfmin : Feature<"zfbfmin", "Moves and conversions of bfloat16", [FeatureF]>;
def FeatureZfa : Feature<"zfa", "Float immediates, rounding, quiet comparisons, and minimums that keep NaNs",
    [FeatureF]>;

def FeatureZfinx : Feature<"zfinx", "Single precision in integer registers", [FeatureZicsr]>;
def FeatureZdinx : Feature<"zdinx", "Double precision in integer registers", [FeatureZfinx]>;
def FeatureZhinxmin : Feature<"zhinxmin", "Conversions of half precision in integer registers", [FeatureZfinx]>;
def FeatureZhinx : Feature<"zhinx", "Half precision in integer registers", [FeatureZhinxmin]>;

// ---- 16-bit encodings

def FeatureZca : Feature<"zca", "Short forms of common integer instructions">;
def FeatureC : Feature<"c", "zca, and short float loads and stores where there are floats", [FeatureZca]>;
def FeatureZcb : Feature<"zcb", "Short forms of byte accesses, extension, not and multiply", [FeatureZca]>;
def FeatureZcf : Feature<"zcf", "Short single-precision loads and stores on RV32", [FeatureF, FeatureZca]>;
def FeatureZcd : Feature<"zcd", "Short double-precision loads and stores", [FeatureD, FeatureZca]>;
def FeatureZclsd : Feature<"zclsd", "Short loads and stores of register pairs on RV32", [FeatureZca, FeatureZilsd]>;
def FeatureZcmp : Feature<"zcmp", "Short pushes and pops of many registers", [FeatureZca]>;
def FeatureZcmt : Feature<"zcmt", "Short jumps through a table", [FeatureZca, FeatureZicsr]>;
def FeatureZcmop : Feature<"zcmop", "Short encodings that do nothing until an extension gives them a meaning",
    [FeatureZca]>;
def FeatureZce : Feature<"zce", "The short forms meant for microcontrollers",
    [FeatureZca, FeatureZcb, FeatureZcmp, FeatureZcmt]>;

// ---- Cryptography

def FeatureZbkb : Feature<"zbkb", "Rotates, packing and bit reversal for ciphers">;
def FeatureZbkc : Feature<"zbkc", "Carry-less multiply for ciphers">;
def FeatureZbkx : Feature<"zbkx", "Lookup of nibbles and bytes in a register">;
def FeatureZknd : Feature<"zknd", "AES decryption rounds">;
def FeatureZkne : Feature<"zkne", "AES encryption rounds">;
def FeatureZknh : Feature<"zknh", "SHA-2 steps">;
def FeatureZksed : Feature<"zksed", "SM4 rounds">;
def FeatureZksh : Feature<"zksh", "SM3 steps">;
def FeatureZkr : Feature<"zkr", "Random seeds from the hardware">;
def FeatureZkt : Feature<"zkt", "The timing of listed instructions does not depend on data">;
def FeatureZkn : Feature<"zkn", "AES and SHA-2, with the bit operations that they need",
    [FeatureZbkb, FeatureZbkc, FeatureZbkx, FeatureZknd, FeatureZkne, FeatureZknh]>;
def FeatureZks : Feature<"zks", "SM3 and SM4, with the bit operations that they need",
    [FeatureZbkb, FeatureZbkc, FeatureZbkx, FeatureZksed, FeatureZksh]>;
def FeatureZk : Feature<"zk", "zkn, zkr and zkt together", [FeatureZkn, FeatureZkr, FeatureZkt]>;

// ---- ABI and code generation

def FeatureExperimental : Feature<"experimental", "Allow intrinsics that are not yet stable">;
def FeatureRelax : Feature<"relax", "Let the linker shorten sequences">;
def FeatureExactAsm : Feature<"exact-asm", "Assemble each instruction as written, never a shorter or longer form">;
def FeatureSaveRestore : Feature<"save-restore", "Save and restore registers by calls to shared routines">;
def FeatureForcedAtomics : Feature<"forced-atomics", "Take atomics to be lock-free, even where they are calls">;
def FeatureNoTrailingSeqCstFence : Feature<"no-trailing-seq-cst-fence",
    "Leave out the fence after a sequentially consistent store">;
def FeaturePermissiveZalrsc : Feature<"permissive-zalrsc",
    "Any instruction may stand between a reserved load and its store">;
def FeatureTaggedGlobals : Feature<"tagged-globals", "Addresses of globals carry a tag in their top bits">;
def FeatureUnalignedScalarMem : Feature<"unaligned-scalar-mem", "Unaligned scalar accesses are fast">;
def FeatureUnalignedVectorMem : Feature<"unaligned-vector-mem", "Unaligned vector accesses are fast">;
def FeatureZilsd4byteAlign : Feature<"zilsd-4byte-align", "A register pair needs only 4-byte alignment">;
foreach n = 1...31 in
  def FeatureReserveX#n : Feature<"reserve-x"#n, "Keep x"#n#" from the register allocator">;
