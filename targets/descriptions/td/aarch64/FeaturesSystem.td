// Extensions for kernels, hypervisors and firmware, and choices of ABI.

// ---- Exception levels and virtualization

def FeatureEl2vmsa : Feature<"el2vmsa", "Page tables at EL2">;
def FeatureEl3 : Feature<"el3", "The firmware's exception level">;
def FeatureCONTEXTIDREL2 : Feature<"CONTEXTIDREL2", "A context identifier at EL2">;
def FeatureVh : Feature<"vh", "Running a host kernel at EL2", [FeatureCONTEXTIDREL2]>;
def FeatureSel2 : Feature<"sel2", "EL2 in the secure state">;
def FeatureNv : Feature<"nv", "Hypervisors within hypervisors">;
def FeatureFgt : Feature<"fgt", "Traps on single registers and instructions">;
def FeatureHcx : Feature<"hcx", "A second register of hypervisor controls">;
def FeatureEcv : Feature<"ecv", "Offsets and traps for a guest's timers">;
def FeatureRme : Feature<"rme", "Realms, which a hypervisor cannot read">;
def FeatureMec : Feature<"mec", "An encryption key for each realm", [FeatureRme]>;
def FeatureNmi : Feature<"nmi", "Interrupts that cannot be masked">;
def FeatureGcie : Feature<"gcie", "Instructions for version 5 of the interrupt controller">;

// ---- Address translation and caches

def FeaturePan : Feature<"pan", "Keeping a kernel from touching user memory">;
def FeaturePanRwv : Feature<"pan-rwv", "Address lookups that respect pan", [FeaturePan]>;
def FeatureUaops : Feature<"uaops", "A switch that gives unprivileged accesses the kernel's rights">;
def FeaturePoe2 : Feature<"poe2", "Permissions that depend on the code that is running">;
def FeatureTev : Feature<"tev", "Entering and leaving a poe2 domain without an exception">;
def FeatureThe : Feature<"the", "Page tables that only checked instructions can change">;
def FeatureD128 : Feature<"d128", "Page table entries and system registers of 128 bits", [FeatureLse128]>;
def FeatureTlbRmi : Feature<"tlb-rmi", "Invalidating translations by range, and across the outer domain">;
def FeatureTlbid : Feature<"tlbid", "Invalidating translations on a subset of cores">;
def FeatureTlbiw : Feature<"tlbiw", "Invalidating only the right to write, at the second stage">;
def FeatureXs : Feature<"xs", "Barriers and invalidations that skip slow devices">;
def FeatureCcidx : Feature<"ccidx", "Room for larger caches in the registers that describe them">;
def FeatureOccmo : Feature<"occmo", "Cleaning a line out of the outer cache">;
def FeaturePops : Feature<"pops", "Cleaning a line all the way to storage">;
def FeatureMpam : Feature<"mpam", "Shares of cache and bandwidth for each partition">;
def FeatureMpamv2 : Feature<"mpamv2", "Version 2 of mpam">;

// ---- Monitoring

def FeaturePerfmon : Feature<"perfmon", "Performance counters">;
def FeatureAm : Feature<"am", "Counters of a core's activity">;
def FeatureAmvs : Feature<"amvs", "Offsets to the activity counters for guests", [FeatureAm]>;
def FeatureSpe : Feature<"spe", "Sampling of instructions in the pipeline">;
def FeatureSpeEef : Feature<"spe-eef", "Leaving chosen events out of pipeline samples">;
def FeatureBrbe : Feature<"brbe", "A record of recent branches">;
def FeatureTracev8_4 : Feature<"tracev8.4", "Controls over what is traced">;
def FeatureTrbe : Feature<"trbe", "Tracing into memory">;
def FeatureEte : Feature<"ete", "The trace unit of Armv9", [FeatureTrbe]>;
def FeatureIte : Feature<"ite", "trcit, which puts a value in the trace", [FeatureEte, FeatureTrbe]>;
def FeatureRas : Feature<"ras", "Error records and the esb barrier">;
def FeatureRasv2 : Feature<"rasv2", "Version 2 of the error records", [FeatureRas]>;

// ---- ABI and code generation

def FeatureStrictAlign : Feature<"strict-align", "Never access memory at an unaligned address">;
def FeatureExecuteOnly : Feature<"execute-only", "Keep data out of code sections">;
def FeatureOutlineAtomics : Feature<"outline-atomics", "Do atomics by calls that pick lse at run time">;
def FeatureFmv : Feature<"fmv", "Pick among versions of a function at run time">;
def FeatureTaggedGlobals : Feature<"tagged-globals", "Addresses of globals carry a memory tag">;
def FeatureNoNegImmediates : Feature<"no-neg-immediates",
    "Do not let the assembler swap an instruction to fit a negated immediate">;
def FeatureAll : Feature<"all", "Let the assembler and disassembler take every instruction">;

def FeatureTpidrroEl0 : Feature<"tpidrro-el0", "The thread pointer is in TPIDRRO_EL0">;
foreach level = 1...3 in
  def FeatureTpidrEl#level : Feature<"tpidr-el"#level, "The thread pointer is in TPIDR_EL"#level>;

foreach n = {1...7, 9...15, 18, 20...28} in
  def FeatureReserveX#n : Feature<"reserve-x"#n, "Keep x"#n#" from the register allocator">;
def FeatureReserveLrForRa : Feature<"reserve-lr-for-ra", "Use the link register for return addresses alone">;

foreach n = {8...15, 18} in
  def FeatureCallSavedX#n : Feature<"call-saved-x"#n, "Calls preserve x"#n>;

// ---- Hardening and errata

def FeatureHardenSlsRetbr : Feature<"harden-sls-retbr", "Stop speculation past returns and indirect jumps">;
def FeatureHardenSlsBlr : Feature<"harden-sls-blr", "Stop speculation past indirect calls">;
def FeatureHardenSlsNocomdat : Feature<"harden-sls-nocomdat",
    "Give each object its own thunks against straight-line speculation">;
def FeatureNoBtiAtReturnTwice : Feature<"no-bti-at-return-twice",
    "Leave out the landing pad after calls such as setjmp">;
def FeatureFixCortexA53_835769 : Feature<"fix-cortex-a53-835769",
    "Work around a wrong multiply-add after a memory access on Cortex-A53">;
