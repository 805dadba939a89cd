// ISA strings, such as `rv64gc_zba` and `rva22u64_zfa`.

def : IsaBase<"rv32", [Feature32bit], "ieg">;
def : IsaBase<"rv64", [Feature64bit], "ieg">;
foreach profile = [FeatureRvi20u32, FeatureRvi20u64, FeatureRva20u64, FeatureRva20s64, FeatureRva22u64, FeatureRva22s64,
                   FeatureRva23u64, FeatureRva23s64, FeatureRvb23u64, FeatureRvb23s64] in
def : March<[profile.Name], profile.Implies>;

def : MarchExtension<"g", [FeatureI, FeatureM, FeatureA, FeatureF, FeatureD, FeatureZifencei]>;

// Each entry is a name, and its version unless that is 1.0. An experimental extension is taken only with its version.
multiclass RiscvExtensions<list<string> entries> {
  foreach entry = entries in {
    defvar blank = !find(entry # " ", " ");
    defvar name = !substr(entry, 0, blank);
    defvar capitalized = !toupper(!substr(name, 0, 1)) # !substr(name, 1);
    defvar is_ratified = !exists<SubtargetFeature>("Feature" # capitalized);
    defvar feature = !cast<SubtargetFeature>("Feature" # !if(is_ratified, "", "Experimental") # capitalized);
    let NeedsVersion = !not(is_ratified) in
    def : MarchExtension<name, [feature], !if(!eq(name, entry), "1.0", !subst(name # " ", "", entry))>;
  }
}

// ---- The extensions, in the order that the specification gives a string

defm : RiscvExtensions<[
    "i 2.1", "e 2.0", "m 2.0", "a 2.1", "f 2.2", "d 2.2", "q 2.2", "c 2.0", "b", "p 0.18", "v", "h"]>;

defm : RiscvExtensions<[
    "zibi 0.1", "zic64b", "zicbom", "zicbop", "zicboz", "ziccamoa", "ziccamoc", "ziccif", "zicclsm", "ziccrse",
    "zicfilp", "zicfiss", "zicntr 2.0", "zicond", "zicsr 2.0", "zifencei 2.0", "zihintntl", "zihintpause 2.0",
    "zihpm 2.0", "zilsd", "zimop", "zmmul", "za128rs", "za64rs", "zaamo", "zabha", "zacas", "zalasr", "zalrsc",
    "zama16b", "zawrs", "zfa", "zfbfmin", "zfh", "zfhmin", "zfinx", "zdinx", "zca", "zcb", "zcd", "zce", "zcf",
    "zclsd", "zcmop", "zcmp", "zcmt", "zba", "zbb", "zbc", "zbkb", "zbkc", "zbkx", "zbs", "zk", "zkn", "zknd",
    "zkne", "zknh", "zkr", "zks", "zksed", "zksh", "zkt", "ztso", "zvbb", "zvbc", "zvbc32e 0.7", "zve32f", "zve32x",
    "zve64d", "zve64f", "zve64x", "zvfbfa 0.1", "zvfbfmin", "zvfbfwma", "zvfh", "zvfhmin", "zvfofp8min 0.2", "zvkb",
    "zvkg", "zvkgs 0.7", "zvkn", "zvknc", "zvkned", "zvkng", "zvknha", "zvknhb", "zvks", "zvksc", "zvksed", "zvksg",
    "zvksh", "zvkt", "zvl1024b", "zvl128b", "zvl16384b", "zvl2048b", "zvl256b", "zvl32768b", "zvl32b", "zvl4096b",
    "zvl512b", "zvl64b", "zvl65536b", "zvl8192b", "zvqdotq 0.0", "zhinx", "zhinxmin"]>;

defm : RiscvExtensions<[
    "sdext", "sdtrig", "sha", "shcounterenw", "shgatpa", "shlcofideleg", "shtvala", "shvsatpa", "shvstvala",
    "shvstvecd", "smaia", "smcdeleg", "smcntrpmf", "smcsrind", "smctr", "smdbltrp", "smepmp", "smmpm", "smnpm",
    "smpmpmt 0.6", "smrnmi", "smstateen", "ssaia", "ssccfg", "ssccptr", "sscofpmf", "sscounterenw", "sscsrind",
    "ssctr", "ssdbltrp", "ssnpm", "sspm", "ssqosid", "ssstateen", "ssstrict", "sstc", "sstvala", "sstvecd",
    "ssu64xl", "supm", "svade", "svadu", "svbare", "svinval", "svnapot", "svpbmt", "svukte 0.3", "svvptc"]>;

defm : RiscvExtensions<[
    "xandesbfhcvt 5.0", "xandesperf 5.0", "xandesvbfhcvt 5.0", "xandesvdot 5.0", "xandesvpackfph 5.0",
    "xandesvsinth 5.0", "xandesvsintload 5.0", "xcvalu", "xcvbi", "xcvbitmanip", "xcvelw", "xcvmac", "xcvmem",
    "xcvsimd", "xmipscbop", "xmipscmov", "xmipsexectl", "xmipslsp", "xqccmp 0.3", "xqci 0.13", "xqcia 0.7",
    "xqciac 0.3", "xqcibi 0.2", "xqcibm 0.8", "xqcicli 0.3", "xqcicm 0.2", "xqcics 0.2", "xqcicsr 0.4",
    "xqciint 0.10", "xqciio 0.1", "xqcilb 0.2", "xqcili 0.2", "xqcilia 0.2", "xqcilo 0.3", "xqcilsm 0.6",
    "xqcisim 0.2", "xqcisls 0.2", "xqcisync 0.3", "xrivosvisni 0.1", "xrivosvizip 0.1", "xsfcease", "xsfmclic 0.1",
    "xsfmm128t 0.6", "xsfmm16t 0.6", "xsfmm32a16f 0.6", "xsfmm32a32f 0.6", "xsfmm32a8f 0.6", "xsfmm32a8i 0.6",
    "xsfmm32t 0.6", "xsfmm64a64f 0.6", "xsfmm64t 0.6", "xsfmmbase 0.6", "xsfsclic 0.1", "xsfvcp",
    "xsfvfbfexp16e 0.5", "xsfvfexp16e 0.5", "xsfvfexp32e 0.5", "xsfvfexpa 0.2", "xsfvfexpa64e 0.2",
    "xsfvfnrclipxfqf", "xsfvfwmaccqqq", "xsfvqmaccdod", "xsfvqmaccqoq", "xsifivecdiscarddlone",
    "xsifivecflushdlone", "xsmtvdot", "xtheadba", "xtheadbb", "xtheadbs", "xtheadcmo", "xtheadcondmov",
    "xtheadfmemidx", "xtheadmac", "xtheadmemidx", "xtheadmempair", "xtheadsync", "xtheadvdot", "xventanacondops",
    "xwchc 2.2"]>;

// ---- What extensions mean together

def : MarchImplies<(all_of FeatureC, FeatureD), [FeatureZcd]>;
def : MarchImplies<(all_of Feature32bit, FeatureF, (any_of FeatureC, FeatureZce)), [FeatureZcf]>;

// `c` and `zce` are on if all the short encodings that they stand for are.
defvar RiscvHasShortSingles = (any_of FeatureZcf, Feature64bit, (not FeatureF));
def : MarchImplies<(all_of FeatureZca, RiscvHasShortSingles, (any_of FeatureZcd, (not FeatureD))), [FeatureC]>;
def : MarchImplies<(all_of FeatureZcb, FeatureZcmp, FeatureZcmt, RiscvHasShortSingles), [FeatureZce]>;

// Each of these is only a name for its parts.
foreach whole = [FeatureA, FeatureB, FeatureZk, FeatureZkn, FeatureZks, FeatureZvkn, FeatureZvknc, FeatureZvkng,
                 FeatureZvks, FeatureZvksc, FeatureZvksg] in
def : MarchImplies<!dag(all_of, whole.Implies, ?), [whole]>;
