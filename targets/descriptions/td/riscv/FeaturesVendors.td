// Extensions of single makers.

// ---- Andes

def FeatureXandesperf : Feature<"xandesperf", "Andes' bit fields, branches on a bit, and scaled addresses">;
def FeatureXandesbfhcvt : Feature<"xandesbfhcvt", "Andes' scalar conversions of bfloat16", [FeatureF]>;
def FeatureXandesvbfhcvt : Feature<"xandesvbfhcvt", "Andes' vector conversions of bfloat16", [FeatureZve32f]>;
def FeatureXandesvdot : Feature<"xandesvdot", "Andes' vector dot products", [FeatureZve32x]>;
def FeatureXandesvpackfph : Feature<"xandesvpackfph", "Andes' multiply-add by a pair of half-precision scalars",
    [FeatureF]>;
def FeatureXandesvsinth : Feature<"xandesvsinth", "Andes' conversions of 4-bit integer lanes", [FeatureZve32x]>;
def FeatureXandesvsintload : Feature<"xandesvsintload", "Andes' loads of 4-bit integer lanes", [FeatureZve32x]>;

// ---- CORE-V

def FeatureXcvalu : Feature<"xcvalu", "CORE-V's minimum, maximum, clipping and rounding sums">;
def FeatureXcvbi : Feature<"xcvbi", "CORE-V's branches that compare with an immediate">;
def FeatureXcvbitmanip : Feature<"xcvbitmanip", "CORE-V's bit fields and counts">;
def FeatureXcvelw : Feature<"xcvelw", "CORE-V's load that sleeps until an event">;
def FeatureXcvmac : Feature<"xcvmac", "CORE-V's multiply-add">;
def FeatureXcvmem : Feature<"xcvmem", "CORE-V's loads and stores that step their address">;
def FeatureXcvsimd : Feature<"xcvsimd", "CORE-V's packed arithmetic">;

// ---- MIPS

def FeatureXmipscbop : Feature<"xmipscbop", "MIPS' prefetch">;
def FeatureXmipscmov : Feature<"xmipscmov", "MIPS' select">;
def FeatureXmipsexectl : Feature<"xmipsexectl", "MIPS' pause and hazard barriers">;
def FeatureXmipslsp : Feature<"xmipslsp", "MIPS' loads and stores of pairs">;

// ---- Qualcomm

def FeatureXqccmp : Feature<"xqccmp", "Qualcomm's short pushes and pops that keep a frame pointer", [FeatureZca]>;
def FeatureXqcia : Feature<"xqcia", "Qualcomm's saturating and wrapping arithmetic">;
def FeatureXqciac : Feature<"xqciac", "Qualcomm's multiply-add and shift-add for addresses", [FeatureZca]>;
def FeatureXqcibi : Feature<"xqcibi", "Qualcomm's branches that compare with an immediate", [FeatureZca]>;
def FeatureXqcibm : Feature<"xqcibm", "Qualcomm's bit fields and counts", [FeatureZca]>;
def FeatureXqcicli : Feature<"xqcicli", "Qualcomm's conditional loads of an immediate">;
def FeatureXqcicm : Feature<"xqcicm", "Qualcomm's conditional moves", [FeatureZca]>;
def FeatureXqcics : Feature<"xqcics", "Qualcomm's selects">;
def FeatureXqcicsr : Feature<"xqcicsr", "Qualcomm's control registers reached by index">;
def FeatureXqciint : Feature<"xqciint", "Qualcomm's entry to and exit from interrupts", [FeatureZca]>;
def FeatureXqciio : Feature<"xqciio", "Qualcomm's port input and output">;
def FeatureXqcilb : Feature<"xqcilb", "Qualcomm's far jumps", [FeatureZca]>;
def FeatureXqcili : Feature<"xqcili", "Qualcomm's loads of wide immediates", [FeatureZca]>;
def FeatureXqcilia : Feature<"xqcilia", "Qualcomm's arithmetic with wide immediates", [FeatureZca]>;
def FeatureXqcilo : Feature<"xqcilo", "Qualcomm's loads and stores with wide offsets", [FeatureZca]>;
def FeatureXqcilsm : Feature<"xqcilsm", "Qualcomm's loads and stores of many words">;
def FeatureXqcisim : Feature<"xqcisim", "Qualcomm's hints to a simulator", [FeatureZca]>;
def FeatureXqcisls : Feature<"xqcisls", "Qualcomm's loads and stores with a scaled index">;
def FeatureXqcisync : Feature<"xqcisync", "Qualcomm's delays and waits for devices", [FeatureZca]>;
def FeatureXqci : Feature<"xqci", "All of Qualcomm's xqci extensions",
    [FeatureXqcia, FeatureXqciac, FeatureXqcibi, FeatureXqcibm, FeatureXqcicli, FeatureXqcicm, FeatureXqcics,
      FeatureXqcicsr, FeatureXqciint, FeatureXqciio, FeatureXqcilb, FeatureXqcili, FeatureXqcilia, FeatureXqcilo,
      FeatureXqcilsm, FeatureXqcisim, FeatureXqcisls, FeatureXqcisync]>;

// ---- Rivos

def FeatureExperimentalXrivosvisni : Feature<"experimental-xrivosvisni",
    "Rivos' moves between one lane and an integer register">;
def FeatureExperimentalXrivosvizip : Feature<"experimental-xrivosvizip", "Rivos' interleaving and separating of lanes">;

// ---- SiFive

def FeatureXsfcease : Feature<"xsfcease", "SiFive's instruction that stops a core for good">;
def FeatureXsifivecdiscarddlone : Feature<"xsifivecdiscarddlone",
    "SiFive's invalidation of the first-level data cache">;
def FeatureXsifivecflushdlone : Feature<"xsifivecflushdlone", "SiFive's flush of the first-level data cache">;
def FeatureExperimentalXsfmclic : Feature<"experimental-xsfmclic", "SiFive's interrupt controller, for firmware">;
def FeatureExperimentalXsfsclic : Feature<"experimental-xsfsclic", "SiFive's interrupt controller, for a kernel">;

def FeatureXsfvcp : Feature<"xsfvcp", "SiFive's instructions for a vector coprocessor", [FeatureZve32x]>;
def FeatureXsfvfbfexp16e : Feature<"xsfvfbfexp16e", "SiFive's exponential of bfloat16 vectors">;
def FeatureXsfvfexp16e : Feature<"xsfvfexp16e", "SiFive's exponential of half-precision vectors", [FeatureZvfh]>;
def FeatureXsfvfexp32e : Feature<"xsfvfexp32e", "SiFive's exponential of single-precision vectors", [FeatureZve32f]>;
def FeatureXsfvfexpa : Feature<"xsfvfexpa", "SiFive's estimate of the exponential", [FeatureZve32f]>;
def FeatureXsfvfexpa64e : Feature<"xsfvfexpa64e", "SiFive's estimate of the exponential in double precision",
    [FeatureXsfvfexpa, FeatureZve64d]>;
def FeatureXsfvfnrclipxfqf : Feature<"xsfvfnrclipxfqf", "SiFive's clipping of single precision to 8-bit integers",
    [FeatureZve32f]>;
def FeatureXsfvfwmaccqqq : Feature<"xsfvfwmaccqqq", "SiFive's 4x4 matrix products of bfloat16",
    [FeatureZvfbfmin, FeatureZvl128b]>;
def FeatureXsfvqmaccdod : Feature<"xsfvqmaccdod", "SiFive's 2x8 by 8x2 matrix products of 8-bit integers",
    [FeatureZve32x, FeatureZvl128b]>;
def FeatureXsfvqmaccqoq : Feature<"xsfvqmaccqoq", "SiFive's 4x8 by 8x4 matrix products of 8-bit integers",
    [FeatureZve32x, FeatureZvl256b]>;

def FeatureXsfmmbase : Feature<"xsfmmbase", "SiFive's matrix tiles", [FeatureZve32x]>;
def FeatureXsfmm16t : Feature<"xsfmm16t", "SiFive's tiles have at least 16 rows", [FeatureXsfmmbase, FeatureZvl64b]>;
def FeatureXsfmm32t : Feature<"xsfmm32t", "SiFive's tiles have at least 32 rows", [FeatureXsfmmbase, FeatureZvl128b]>;
def FeatureXsfmm64t : Feature<"xsfmm64t", "SiFive's tiles have at least 64 rows", [FeatureXsfmmbase, FeatureZvl256b]>;
def FeatureXsfmm128t : Feature<"xsfmm128t", "SiFive's tiles have at least 128 rows",
    [FeatureXsfmmbase, FeatureZvl512b]>;
def FeatureXsfmm32a8i : Feature<"xsfmm32a8i", "SiFive's tile products of 8-bit integers", [FeatureXsfmmbase]>;
def FeatureXsfmm32a8f : Feature<"xsfmm32a8f", "SiFive's tile products of 8-bit floats",
    [FeatureXsfmmbase, FeatureZve32f]>;
def FeatureXsfmm32a16f : Feature<"xsfmm32a16f", "SiFive's tile products of 16-bit floats",
    [FeatureXsfmmbase, FeatureZve32f]>;
def FeatureXsfmm32a32f : Feature<"xsfmm32a32f", "SiFive's tile products of single precision",
    [FeatureXsfmmbase, FeatureZve32f]>;
def FeatureXsfmm64a64f : Feature<"xsfmm64a64f", "SiFive's tile products of double precision",
    [FeatureXsfmmbase, FeatureZve64d]>;

// ---- T-Head

def FeatureXtheadba : Feature<"xtheadba", "T-Head's shift-and-add for addresses">;
def FeatureXtheadbb : Feature<"xtheadbb", "T-Head's bit fields, rotates and searches">;
def FeatureXtheadbs : Feature<"xtheadbs", "T-Head's test of one bit">;
def FeatureXtheadcmo : Feature<"xtheadcmo", "T-Head's cache maintenance">;
def FeatureXtheadcondmov : Feature<"xtheadcondmov", "T-Head's conditional moves">;
def FeatureXtheadfmemidx : Feature<"xtheadfmemidx", "T-Head's float loads and stores with an index">;
def FeatureXtheadmac : Feature<"xtheadmac", "T-Head's multiply-add">;
def FeatureXtheadmemidx : Feature<"xtheadmemidx", "T-Head's integer loads and stores with an index">;
def FeatureXtheadmempair : Feature<"xtheadmempair", "T-Head's loads and stores of pairs">;
def FeatureXtheadsync : Feature<"xtheadsync", "T-Head's barriers across cores">;
def FeatureXtheadvdot : Feature<"xtheadvdot", "T-Head's vector dot products", [FeatureV]>;

// ---- SpacemiT, Ventana and WCH

def FeatureXsmtvdot : Feature<"xsmtvdot", "SpacemiT's matrix products of 8-bit integers", [FeatureZve32f]>;
def FeatureXventanacondops : Feature<"xventanacondops", "Ventana's zeroing of a value on a condition">;
def FeatureXwchc : Feature<"xwchc", "WCH's short loads and stores of bytes and halfwords", [FeatureZca]>;
