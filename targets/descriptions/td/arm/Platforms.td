// Triples, and architecture strings.

// A version of the architecture, as `arm` or `thumb` and each of `suffixes`. With no CPU named, it has `version`, and
// under a hard-float triple `floats` too.
class ArmVersion<list<string> suffixes, SubtargetFeature version, list<SubtargetFeature> floats = []> {
  list<string> Suffixes = suffixes;
  SubtargetFeature Version = version;
  list<SubtargetFeature> Floats = floats;
}
defvar ArmApplicationVersions = [
  ArmVersion<["v4t"], FeatureArmv4t>,
  ArmVersion<["v5te"], FeatureArmv5te, [FeatureVfp2]>,
  ArmVersion<["", "v6"], FeatureArmv6, [FeatureVfp2]>,
  ArmVersion<["v7a", "v7", "v7l"], FeatureArmv7A, [FeatureVfp3d16]>,
  ArmVersion<["v7neon"], FeatureArmv7A, [FeatureNeon]>,
  ArmVersion<["v8a", "v8", "v8l"], FeatureArmv8A, [FeatureNeon]>];
defvar ArmEmbeddedVersions = [
  ArmVersion<["v7r"], FeatureArmv7R, [FeatureVfp3d16]>,
  ArmVersion<["v8r"], FeatureArmv8R, [FeatureFpArmv8d16sp]>,
  ArmVersion<["v6m"], FeatureArmv6M>,
  ArmVersion<["v7m"], FeatureArmv7M>,
  ArmVersion<["v7em"], FeatureArmv7eM, [FeatureVfp4d16sp]>,
  ArmVersion<["v8m.base"], FeatureArmv8M_base>,
  ArmVersion<["v8m.main"], FeatureArmv8M_main, [FeatureFpArmv8d16sp]>,
  ArmVersion<["v8.1m.main"], FeatureArmv8_1M_main, [FeatureFpArmv8d16sp]>];

class ArmArchitecture<ArmVersion of, string mode, bit isHard>
    : Architecture<!foreach(suffix, of.Suffixes, mode # suffix), !if(!eq(mode, "thumb"), [FeatureThumbMode], []), "",
                   !listconcat([of.Version], !if(isHard, of.Floats, []))>;

multiclass ArmPlatforms<list<ArmVersion> versions, list<string> systems, list<CallName> calls> {
  foreach isHard = [false, true] in
  def : Platform<!listconcat(!foreach(version, versions, ArmArchitecture<version, "arm", isHard>),
                             !foreach(version, versions, ArmArchitecture<version, "thumb", isHard>)),
                 !foreach(system, systems, system # !if(isHard, "hf", "")), [!if(isHard, AapcsHard, AapcsSoft)], calls>;
}

// Each of these functions takes or gives a half as a `short`.
class ArmHelperNames<string fromHalf, string toHalf> {
  list<CallName> Names = [
    CallNameOn<"__aeabi_h2f", fromHalf, i16, f32>, CallNameOn<"__aeabi_f2h", toHalf, f32, i16>,
    CallNameOn<"__aeabi_d2h", "__aeabi_d2h", f64, i16>,
    CallNameBy<"__modsi3", "__aeabi_idivmod", AeabiRemainder>,
    CallNameBy<"__umodsi3", "__aeabi_uidivmod", AeabiRemainder>,
    CallNameBy<"__moddi3", "__aeabi_ldivmod", AeabiLongRemainder>,
    CallNameBy<"__umoddi3", "__aeabi_uldivmod", AeabiLongRemainder>];
}
defvar ArmLinuxNames = ArmHelperNames<"__gnu_h2f_ieee", "__gnu_f2h_ieee">.Names;

defm : ArmPlatforms<ArmApplicationVersions, ["linux-gnueabi"], !listconcat(ArmLinuxNames, LibmGnuNames<"f128">.Names)>;
defm : ArmPlatforms<ArmApplicationVersions, ["linux-musleabi"], ArmLinuxNames>;
defm : ArmPlatforms<!listconcat(ArmApplicationVersions, ArmEmbeddedVersions), ["none-eabi", "eabi"],
                    ArmHelperNames<"__aeabi_h2f", "__aeabi_f2h">.Names>;

// An architecture string is a version alone, with or without its dash. Flags add any extension.
foreach version = !instances<SubtargetFeature>("^FeatureArmv") in
def : March<!listconcat([version.Name], !listremove([!subst("-", "", version.Name)], [version.Name])), [version]>;
