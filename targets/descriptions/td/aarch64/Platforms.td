// Triples, and rustc's names for features.

class A64Architecture<string cpu> : Architecture<["aarch64", "arm64"], [], cpu>;
defvar A64Generic = [A64Architecture<"generic">]<Architecture>;

def : Platform<A64Generic, GnuLinuxSystems, [Aapcs64], LibmGnuLongDoubleNames>;
foreach systems = [MuslLinuxSystems, BareSystems] in
def : Platform<A64Generic, systems, [Aapcs64], LibmLongDoubleNames>;
def : Platform<[A64Architecture<"apple-m1">], MacSystems, [Aapcs64Apple]>;
foreach systems = [MsvcSystems, MingwSystems] in def : Platform<A64Generic, systems, [Aapcs64Windows]>;

// The names of extensions in an architecture string, such as `fp16`, are hints too.
def : OtherNames<FeatureAltnzcv, ["flagm2"]>;
def : OtherNames<FeatureCcdp, ["dpb2"]>;
def : OtherNames<FeatureCcpp, ["dpb"]>;
def : OtherNames<FeatureFp16fml, ["fhm"]>;
def : OtherNames<FeatureFptoint, ["frintts"]>;
def : OtherNames<FeaturePauth, ["paca", "pacg"]>;
def : OtherNames<FeatureRcpcImmo, ["rcpc2"]>;
