// Triples, and other tools' names for features. An architecture string is the name of a CPU.

class X86LongMode<string cpu> : Architecture<["x86_64", "amd64"], [Feature64bitMode, FeatureSse2], cpu>;
defvar X86Architectures64 = [X86LongMode<"x86-64">]<Architecture>;
defvar X86Architectures32 = [Architecture<["i686", "i386", "i486"], [Feature32bitMode], "pentium4">,
                             Architecture<["i586"], [Feature32bitMode], "pentium">];

defvar X86GnuNames = LibmGnuNames<"f128">.Names;
def : Platform<X86Architectures64, GnuLinuxSystems, [X86SysV64], X86GnuNames>;
def : Platform<X86Architectures32, GnuLinuxSystems, [X86I386], X86GnuNames>;
foreach systems = [MuslLinuxSystems, BareSystems] in {
  def : Platform<X86Architectures64, systems, [X86SysV64]>;
  def : Platform<X86Architectures32, systems, [X86I386]>;
}

// Apple's library had its conversions before halves went in vector registers.
def : Platform<[X86LongMode<"core2">, Architecture<["x86_64h"], [Feature64bitMode, FeatureSse2], "haswell">],
               MacSystems, [X86SysV64Apple],
               [CallNameOn<"__extendhfsf2", "__extendhfsf2", i16, f32>,
                CallNameOn<"__truncsfhf2", "__truncsfhf2", f32, i16>,
                CallNameOn<"__truncdfhf2", "__truncdfhf2", f64, i16>]>;

foreach systems = [MsvcSystems, MingwSystems] in def : Platform<X86Architectures64, systems, [X86Win64]>;
def : Platform<X86Architectures32, MingwSystems, [X86I386Windows]>;

// Microsoft's 32-bit library has its own names for long arithmetic, and leaves some float functions to its headers.
def : Platform<X86Architectures32, MsvcSystems, [X86I386Windows],
               [CallNameBy<"__muldi3", "_allmul", X86Stdcall>,
                CallNameBy<"__divdi3", "_alldiv", X86Stdcall>, CallNameBy<"__udivdi3", "_aulldiv", X86Stdcall>,
                CallNameBy<"__moddi3", "_allrem", X86Stdcall>, CallNameBy<"__umoddi3", "_aullrem", X86Stdcall>,
                CallNameOn<"floorf", "floor", f64, f64>,
                CallNameOn<"ceilf", "ceil", f64, f64>]>;

// ---- The names of rustc, GCC and Linux

def : OtherNames<FeatureBmi, ["bmi1"]>;
def : OtherNames<FeatureCx16, ["cmpxchg16b"]>;
def : OtherNames<FeatureEgpr, ["apxf"]>;
def : OtherNames<FeatureErmsb, ["erms"]>;
def : OtherNames<FeatureLzcnt, ["abm"]>;
def : OtherNames<FeaturePclmul, ["pclmulqdq"]>;
def : OtherNames<FeatureRdrnd, ["rdrand"]>;
def : OtherNames<FeatureSahf, ["lahfsahf", "lahf_lm"]>;
def : OtherNames<FeatureSha, ["sha_ni"]>;
def : OtherNames<FeatureSse3, ["pni"]>;
def : OtherNames<FeatureSse4_1, ["sse4_1", "sse41"]>;
def : OtherNames<FeatureSse4_2, ["sse4_2", "sse42", "sse4"]>;
