// The standard extensions for firmware, kernels and hypervisors.

// ---- Supervisor mode

def FeatureSsaia : Feature<"ssaia", "The newer interrupt architecture, for a kernel">;
def FeatureSsccfg : Feature<"ssccfg", "A kernel sets up the counters that it is handed">;
def FeatureSsccptr : Feature<"ssccptr", "Page tables may be anywhere in main memory">;
def FeatureSscofpmf : Feature<"sscofpmf", "Counters interrupt on overflow, and count by mode">;
def FeatureSscounterenw : Feature<"sscounterenw", "A kernel can expose any counter that counts">;
def FeatureSscsrind : Feature<"sscsrind", "Control registers reached by index, for a kernel">;
def FeatureSsctr : Feature<"ssctr", "A record of recent branches, for a kernel", [FeatureSscsrind]>;
def FeatureSsdbltrp : Feature<"ssdbltrp", "A trap within a kernel's trap handler is caught", [FeatureZicsr]>;
def FeatureSsnpm : Feature<"ssnpm", "A kernel can have the next mode ignore the top bits of pointers">;
def FeatureSspm : Feature<"sspm", "Supervisor mode can ignore the top bits of pointers">;
def FeatureSupm : Feature<"supm", "User mode can ignore the top bits of pointers">;
def FeatureSsqosid : Feature<"ssqosid", "Tags that share out cache and bandwidth">;
def FeatureSsstateen : Feature<"ssstateen", "A kernel controls access to the state of extensions">;
def FeatureSsstrict : Feature<"ssstrict", "Reserved encodings trap">;
def FeatureSstc : Feature<"sstc", "A timer of the kernel's own">;
def FeatureSstvala : Feature<"sstvala", "stval holds the address or instruction of every fault">;
def FeatureSstvecd : Feature<"sstvecd", "stvec can send all traps to one address">;
def FeatureSsu64xl : Feature<"ssu64xl", "User mode can have 64-bit registers">;

// ---- Virtual memory

def FeatureSvbare : Feature<"svbare", "Translation can be off">;
def FeatureSvade : Feature<"svade", "A clear accessed or dirty bit faults">;
def FeatureSvadu : Feature<"svadu", "The hardware sets accessed and dirty bits">;
def FeatureSvinval : Feature<"svinval", "Invalidating translations apart from the fence">;
def FeatureSvnapot : Feature<"svnapot", "One translation for an aligned run of pages">;
def FeatureSvpbmt : Feature<"svpbmt", "Pages say whether they are cached">;
def FeatureSvvptc : Feature<"svvptc", "A page becomes valid without a fence">;
def FeatureExperimentalSvukte : Feature<"experimental-svukte",
    "User access to kernel addresses faults in constant time">;

// ---- Hypervisors

def FeatureH : Feature<"h", "Hypervisor mode, with two stages of translation">;
def FeatureShcounterenw : Feature<"shcounterenw", "A hypervisor can expose any counter that counts">;
def FeatureShgatpa : Feature<"shgatpa", "The second stage has every mode that the first has">;
def FeatureShlcofideleg : Feature<"shlcofideleg", "A guest can take the interrupts of overflowing counters">;
def FeatureShtvala : Feature<"shtvala", "htval holds the guest address of every fault">;
def FeatureShvsatpa : Feature<"shvsatpa", "A guest has every translation mode that the host has">;
def FeatureShvstvala : Feature<"shvstvala", "vstval holds all that stval would">;
def FeatureShvstvecd : Feature<"shvstvecd", "vstvec can send all traps to one address">;
def FeatureSha : Feature<"sha", "h, with all that the RVA23 profile asks of it",
    [FeatureH, FeatureShcounterenw, FeatureShgatpa, FeatureShtvala, FeatureShvsatpa, FeatureShvstvala, FeatureShvstvecd,
      FeatureSsstateen]>;

// ---- Machine mode

def FeatureSmaia : Feature<"smaia", "The newer interrupt architecture, for firmware">;
def FeatureSmcdeleg : Feature<"smcdeleg", "Firmware can hand counters to a kernel">;
def FeatureSmcntrpmf : Feature<"smcntrpmf", "Cycles and instructions are counted by mode">;
def FeatureSmcsrind : Feature<"smcsrind", "Control registers reached by index, for firmware">;
def FeatureSmctr : Feature<"smctr", "A record of recent branches, for firmware", [FeatureSscsrind]>;
def FeatureSmdbltrp : Feature<"smdbltrp", "A trap within firmware's trap handler is caught", [FeatureZicsr]>;
def FeatureSmepmp : Feature<"smepmp", "Memory protection that binds firmware too">;
def FeatureSmmpm : Feature<"smmpm", "Machine mode can ignore the top bits of pointers">;
def FeatureSmnpm : Feature<"smnpm", "Firmware can have the next mode ignore the top bits of pointers">;
def FeatureSmrnmi : Feature<"smrnmi", "Returning from an interrupt that cannot be masked">;
def FeatureSmstateen : Feature<"smstateen", "Firmware controls access to the state of extensions">;
def FeatureExperimentalSmpmpmt : Feature<"experimental-smpmpmt", "Protected regions say whether they are cached">;

// ---- Debugging

def FeatureSdext : Feature<"sdext", "A mode for an outside debugger">;
def FeatureSdtrig : Feature<"sdtrig", "Breakpoints and watchpoints in hardware">;
