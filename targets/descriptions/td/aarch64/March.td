// Architecture strings, such as `armv8.2-a+fp16+nosve`.

// ---- Versions. Each has its feature, and the optional extensions that compilers take it to have.

class A64Defaults<int minor> {
  list<SubtargetFeature> Features = !listconcat([FeatureNeon], !if(!ge(minor, 3), [FeatureCcidx], []<Feature>),
                                                !if(!ge(minor, 5), [FeatureSsbs], []<Feature>),
                                                !if(!ge(minor, 7), [FeatureSpeEef], []<Feature>));
}
class A64Version<int major, int minor, list<SubtargetFeature> defaults> : March<[], []> {
  defvar number = major # !if(minor, "." # minor, "");
  let Names = ["armv" # number # "-a", "armv" # number # "a"];
  let Features = !listconcat([!cast<SubtargetFeature>("FeatureV" # !subst(".", "_", number) # "a")], defaults);
}
foreach minor = !range(10) in def : A64Version<8, minor, A64Defaults<minor>.Features>;

// What each version of Armv9 adds to the defaults of the one before.
defvar A64Additions = [[FeatureSve2], [FeatureRme], [FeatureMec], []<Feature>, [FeatureSve2p1],
                       [FeatureFaminmax, FeatureLut], []<Feature>, []<Feature>];
foreach minor = !range(A64Additions) in
def : A64Version<9, minor, !listconcat(A64Defaults<!add(minor, 5)>.Features,
                                       !listflatten(!foreach(earlier, !range(!add(minor, 1)), A64Additions[earlier])))>;

def : March<["armv8-r", "armv8r"], [FeatureV8r, FeatureCcidx, FeatureComplxnum, FeatureDotprod, FeatureFp16fml,
                                    FeatureJsconv, FeatureRdm, FeatureSb, FeatureSsbs]>;

// ---- Extensions

foreach feature = [
    FeatureAes, FeatureBf16, FeatureBrbe, FeatureBti, FeatureBtie, FeatureCmh, FeatureCmpbr, FeatureCpa, FeatureCrc,
    FeatureCssc, FeatureD128, FeatureDit, FeatureDotprod, FeatureF16f32dot, FeatureF16f32mm, FeatureF16mm,
    FeatureF32mm, FeatureF64mm, FeatureF8f16mm, FeatureF8f32mm, FeatureFaminmax, FeatureFlagm, FeatureFp16fml,
    FeatureFp8, FeatureFp8dot2, FeatureFp8dot4, FeatureFp8fma, FeatureFprcvt, FeatureGcie, FeatureGcs, FeatureHbc,
    FeatureI8mm, FeatureIte, FeatureLs64, FeatureLscp, FeatureLse, FeatureLse128, FeatureLsfe, FeatureLsui,
    FeatureLut, FeatureMops, FeatureMopsGo, FeatureMpamv2, FeatureMtetc, FeatureOccmo, FeaturePauth, FeaturePauthLr,
    FeaturePcdphint, FeaturePoe2, FeaturePops, FeaturePredres, FeatureRas, FeatureRasv2, FeatureRcpc, FeatureRcpc3,
    FeatureRdm, FeatureSb, FeatureSha2, FeatureSha3, FeatureSm4, FeatureSme, FeatureSmeB16b16, FeatureSmeF16f16,
    FeatureSmeF64f64, FeatureSmeF8f16, FeatureSmeF8f32, FeatureSmeFa64, FeatureSmeI16i64, FeatureSmeLutv2,
    FeatureSmeMop4, FeatureSmeTmop, FeatureSme2, FeatureSme2p1, FeatureSme2p2, FeatureSme2p3, FeatureSsbs,
    FeatureSsveAes, FeatureSsveBitperm, FeatureSsveFexpa, FeatureSsveFp8dot2, FeatureSsveFp8dot4, FeatureSsveFp8fma,
    FeatureSve, FeatureSveAes, FeatureSveAes2, FeatureSveB16b16, FeatureSveB16mm, FeatureSveBfscale,
    FeatureSveBitperm, FeatureSveF16f32mm, FeatureSveSha3, FeatureSveSm4, FeatureSve2, FeatureSve2p1, FeatureSve2p2,
    FeatureSve2p3, FeatureTev, FeatureThe, FeatureTlbid, FeatureTlbiw, FeatureWfxt] in
def : MarchExtension<feature.Name, [feature]>;

def : MarchExtension<"fcma", [FeatureComplxnum]>;
def : MarchExtension<"fp", [FeatureFpArmv8]>;
def : MarchExtension<"fp16", [FeatureFullfp16]>;
def : MarchExtension<"jscvt", [FeatureJsconv]>;
def : MarchExtension<"memtag", [FeatureMte]>;
def : MarchExtension<"pmuv3", [FeaturePerfmon]>;
def : MarchExtension<"predres2", [FeatureSpecres2]>;
def : MarchExtension<"profile", [FeatureSpe]>;
def : MarchExtension<"rdma", [FeatureRdm]>;
def : MarchExtension<"rng", [FeatureRand]>;
def : MarchExtension<"simd", [FeatureNeon]>;

// `crypto` means more from Armv8.4 on, and `nocrypto` always removes all that it can mean.
let Removes = [FeatureCrypto, FeatureAes, FeatureSha2, FeatureSha3, FeatureSm4] in
def : MarchExtension<"crypto", [FeatureCrypto]>;
let When = (all_of FeatureV8_4a) in def : MarchExtension<"crypto", [FeatureSha3, FeatureSm4]>;

// Each of these is SVE2 and one more extension. Its negation leaves SVE2 on.
foreach name = ["Aes", "Bitperm", "Sha3", "Sm4"] in {
  defvar both = !cast<SubtargetFeature>("FeatureSve2" # name);
  let Removes = [both, !cast<SubtargetFeature>("FeatureSve" # name)] in def : MarchExtension<both.Name, [both]>;
}

def : MarchImplies<(all_of FeatureFullfp16, FeatureV8_4a, (not FeatureV9a)), [FeatureFp16fml]>;
