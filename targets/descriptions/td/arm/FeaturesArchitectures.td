// Versions of the architecture. `v7` is the instructions of a version alone; `armv7-a` is a whole architecture, with
// its profile and usual extensions.

// ---- Instructions by version

def FeatureV4t : Feature<"v4t", "What Armv4T adds: Thumb and bx">;
def FeatureV5t : Feature<"v5t", "What Armv5T adds: blx and clz", [FeatureV4t]>;
def FeatureV5te : Feature<"v5te", "What Armv5TE adds: halfword multiplies, ldrd and strd", [FeatureV5t]>;
def FeatureV6 : Feature<"v6", "What Armv6 adds: rev, extends and exclusive access", [FeatureV5te]>;
def FeatureV6k : Feature<"v6k", "What Armv6K adds: exclusive access at every width, and hints", [FeatureV6]>;
def FeatureV6m : Feature<"v6m", "The Thumb subset of Armv6-M", [FeatureV6]>;
def FeatureV8m : Feature<"v8m", "The Thumb subset of Armv8-M Baseline", [FeatureV6m]>;
def FeatureV6t2 : Feature<"v6t2", "What Armv6T2 adds: bit fields, rbit, movw and movt",
    [FeatureThumb2, FeatureV6k, FeatureV8m]>;
def FeatureV7 : Feature<"v7", "The base instructions of Armv7", [FeatureV6t2, FeatureV7clrex]>;
def FeatureV8m_main : Feature<"v8m.main", "The base instructions of Armv8-M Mainline", [FeatureV7]>;
def FeatureV8_1m_main : Feature<"v8.1m.main", "The base instructions of Armv8.1-M Mainline", [FeatureV8m_main]>;
def FeatureV8 : Feature<"v8", "The base instructions of Armv8", [FeatureAcquireRelease, FeaturePerfmon, FeatureV7]>;
def FeatureV8_1a : Feature<"v8.1a", "The base instructions of Armv8.1-A", [FeatureV8]>;
def FeatureV8_2a : Feature<"v8.2a", "The base instructions of Armv8.2-A", [FeatureV8_1a]>;
def FeatureV8_3a : Feature<"v8.3a", "The base instructions of Armv8.3-A", [FeatureV8_2a]>;
def FeatureV8_4a : Feature<"v8.4a", "The base instructions of Armv8.4-A", [FeatureV8_3a, FeatureDotprod]>;
def FeatureV8_5a : Feature<"v8.5a", "The base instructions of Armv8.5-A", [FeatureV8_4a, FeatureSb]>;
def FeatureV8_6a : Feature<"v8.6a", "The base instructions of Armv8.6-A", [FeatureV8_5a, FeatureBf16, FeatureI8mm]>;
def FeatureV8_7a : Feature<"v8.7a", "The base instructions of Armv8.7-A", [FeatureV8_6a]>;
def FeatureV8_8a : Feature<"v8.8a", "The base instructions of Armv8.8-A", [FeatureV8_7a]>;
def FeatureV8_9a : Feature<"v8.9a", "The base instructions of Armv8.9-A", [FeatureV8_8a, FeatureClrbhb]>;
def FeatureV9a : Feature<"v9a", "The base instructions of Armv9-A", [FeatureV8_5a]>;
def FeatureV9_1a : Feature<"v9.1a", "The base instructions of Armv9.1-A", [FeatureV8_6a, FeatureV9a]>;
def FeatureV9_2a : Feature<"v9.2a", "The base instructions of Armv9.2-A", [FeatureV8_7a, FeatureV9_1a]>;
def FeatureV9_3a : Feature<"v9.3a", "The base instructions of Armv9.3-A", [FeatureV8_8a, FeatureV9_2a]>;
def FeatureV9_4a : Feature<"v9.4a", "The base instructions of Armv9.4-A", [FeatureV8_9a, FeatureV9_3a]>;
def FeatureV9_5a : Feature<"v9.5a", "The base instructions of Armv9.5-A", [FeatureV9_4a]>;
def FeatureV9_6a : Feature<"v9.6a", "The base instructions of Armv9.6-A", [FeatureV9_5a]>;
def FeatureV9_7a : Feature<"v9.7a", "The base instructions of Armv9.7-A", [FeatureV9_6a]>;

// ---- Extensions of the M profile, which need a version

def FeatureMve : Feature<"mve", "Helium vectors of integers",
    [FeatureV8_1m_main, FeatureDsp, FeatureFpregs16, FeatureFpregs64]>;
def FeatureMve_fp : Feature<"mve.fp", "Helium vectors of floats", [FeatureFpArmv8d16sp, FeatureFullfp16, FeatureMve]>;
def FeatureCde : Feature<"cde", "Instructions that the chip's maker defines", [FeatureV8m_main]>;
foreach n = 0...7 in
  def FeatureCdecp#n : Feature<"cdecp"#n, "Coprocessor "#n#" holds the maker's own instructions", [FeatureCde]>;

// ---- Before the profiles

def FeatureArmv4 : Feature<"armv4", "All of Armv4">;
def FeatureArmv4t : Feature<"armv4t", "All of Armv4T", [FeatureV4t]>;
def FeatureArmv5t : Feature<"armv5t", "All of Armv5T", [FeatureV5t]>;
def FeatureArmv5te : Feature<"armv5te", "All of Armv5TE", [FeatureV5te]>;
def FeatureArmv5tej : Feature<"armv5tej", "All of Armv5TEJ", [FeatureV5te]>;
def FeatureXscale : Feature<"xscale", "Armv5TE as XScale has it", [FeatureArmv5te]>;
def FeatureIwmmxt : Feature<"iwmmxt", "Armv5TE with Wireless MMX", [FeatureArmv5te]>;
def FeatureIwmmxt2 : Feature<"iwmmxt2", "Armv5TE with Wireless MMX 2", [FeatureArmv5te]>;
def FeatureArmv6 : Feature<"armv6", "All of Armv6", [FeatureDsp, FeatureV6]>;
def FeatureArmv6j : Feature<"armv6j", "All of Armv6 with Jazelle", [FeatureArmv6]>;
def FeatureArmv6k : Feature<"armv6k", "All of Armv6K", [FeatureV6k]>;
def FeatureArmv6kz : Feature<"armv6kz", "All of Armv6K with TrustZone", [FeatureTrustzone, FeatureV6k]>;
def FeatureArmv6t2 : Feature<"armv6t2", "All of Armv6T2", [FeatureDsp, FeatureV6t2]>;

// ---- M profile

defvar ArmMProfile = [FeatureDb, FeatureMclass, FeatureNoarm, FeatureThumbMode];
defvar ArmV8MProfile = !listconcat(ArmMProfile, [Feature8msecext, FeatureAcquireRelease, FeatureHwdiv]);

def FeatureArmv6M : Feature<"armv6-m", "All of Armv6-M", !listconcat(ArmMProfile, [FeatureStrictAlign, FeatureV6m])>;
def FeatureArmv6sM : Feature<"armv6s-m", "All of Armv6-M with supervisor calls",
    !listconcat(ArmMProfile, [FeatureStrictAlign, FeatureV6m])>;
def FeatureArmv7M : Feature<"armv7-m", "All of Armv7-M",
    !listconcat(ArmMProfile, [FeatureHwdiv, FeatureThumb2, FeatureV7])>;
def FeatureArmv7eM : Feature<"armv7e-m", "All of Armv7E-M",
    !listconcat(ArmMProfile, [FeatureDsp, FeatureHwdiv, FeatureThumb2, FeatureV7])>;
def FeatureArmv8M_base : Feature<"armv8-m.base", "All of Armv8-M Baseline",
    !listconcat(ArmV8MProfile, [FeatureStrictAlign, FeatureV7clrex, FeatureV8m])>;
def FeatureArmv8M_main : Feature<"armv8-m.main", "All of Armv8-M Mainline",
    !listconcat(ArmV8MProfile, [FeatureV8m_main])>;
def FeatureArmv8_1M_main : Feature<"armv8.1-m.main", "All of Armv8.1-M Mainline",
    !listconcat(ArmV8MProfile, [FeatureV8_1m_main, FeatureLob, FeatureRas])>;

// ---- R profile

def FeatureArmv7R : Feature<"armv7-r", "All of Armv7-R",
    [FeatureDb, FeatureDsp, FeatureHwdiv, FeaturePerfmon, FeatureRclass, FeatureV7]>;
def FeatureArmv8R : Feature<"armv8-r", "All of Armv8-R",
    [FeatureCrc, FeatureDb, FeatureDfb, FeatureDsp, FeatureFpArmv8d16sp, FeatureMp, FeatureRclass, FeatureV8,
      FeatureVirtualization]>;

// ---- A profile

defvar ArmAProfile = [FeatureAclass, FeatureDb, FeatureDsp];
defvar ArmVirtualized = !listconcat(ArmAProfile, [FeatureMp, FeatureNeon, FeatureTrustzone, FeatureVirtualization]);
defvar ArmV8A = !listconcat(ArmVirtualized, [FeatureCrc, FeatureFpArmv8]);
defvar ArmV82A = !listconcat(ArmV8A, [FeatureCrypto, FeatureRas]);
defvar ArmV84A = !listconcat(ArmV82A, [FeatureDotprod]);
defvar ArmV9A = !listconcat(ArmV8A, [FeatureDotprod, FeatureRas]);

def FeatureArmv7A : Feature<"armv7-a", "All of Armv7-A",
    !listconcat(ArmAProfile, [FeaturePerfmon, FeatureV7, FeatureVfp3, FeatureVfp3d16])>;
def FeatureArmv7k : Feature<"armv7k", "Armv7-A as Apple's watches have it", [FeatureArmv7A]>;
def FeatureArmv7s : Feature<"armv7s", "Armv7-A as Apple's Swift core has it", [FeatureArmv7A]>;
def FeatureArmv7ve : Feature<"armv7ve", "All of Armv7-A with virtualization",
    !listconcat(ArmVirtualized, [FeaturePerfmon, FeatureV7])>;
def FeatureArmv8A : Feature<"armv8-a", "All of Armv8-A", !listconcat(ArmV8A, [FeatureCrypto, FeatureV8])>;
def FeatureArmv8_1A : Feature<"armv8.1-a", "All of Armv8.1-A", !listconcat(ArmV8A, [FeatureV8_1a, FeatureCrypto])>;
def FeatureArmv8_2A : Feature<"armv8.2-a", "All of Armv8.2-A", !listconcat(ArmV82A, [FeatureV8_2a])>;
def FeatureArmv8_3A : Feature<"armv8.3-a", "All of Armv8.3-A", !listconcat(ArmV82A, [FeatureV8_3a])>;
def FeatureArmv8_4A : Feature<"armv8.4-a", "All of Armv8.4-A", !listconcat(ArmV84A, [FeatureV8_4a])>;
def FeatureArmv8_5A : Feature<"armv8.5-a", "All of Armv8.5-A", !listconcat(ArmV84A, [FeatureV8_5a])>;
def FeatureArmv8_6A : Feature<"armv8.6-a", "All of Armv8.6-A", !listconcat(ArmV84A, [FeatureV8_6a])>;
def FeatureArmv8_7A : Feature<"armv8.7-a", "All of Armv8.7-A", !listconcat(ArmV84A, [FeatureV8_7a])>;
def FeatureArmv8_8A : Feature<"armv8.8-a", "All of Armv8.8-A", !listconcat(ArmV84A, [FeatureV8_8a])>;
def FeatureArmv8_9A : Feature<"armv8.9-a", "All of Armv8.9-A", !listconcat(ArmV84A, [FeatureV8_9a])>;
def FeatureArmv9A : Feature<"armv9-a", "All of Armv9-A", !listconcat(ArmV9A, [FeatureV9a])>;
def FeatureArmv9_1A : Feature<"armv9.1-a", "All of Armv9.1-A", !listconcat(ArmV9A, [FeatureV9_1a])>;
def FeatureArmv9_2A : Feature<"armv9.2-a", "All of Armv9.2-A", !listconcat(ArmV9A, [FeatureV9_2a])>;
def FeatureArmv9_3A : Feature<"armv9.3-a", "All of Armv9.3-A", !listconcat(ArmV9A, [FeatureV9_3a, FeatureCrypto])>;
def FeatureArmv9_4A : Feature<"armv9.4-a", "All of Armv9.4-A", !listconcat(ArmV9A, [FeatureV9_4a])>;
def FeatureArmv9_5A : Feature<"armv9.5-a", "All of Armv9.5-A", !listconcat(ArmV9A, [FeatureV9_5a])>;
def FeatureArmv9_6A : Feature<"armv9.6-a", "All of Armv9.6-A", !listconcat(ArmV9A, [FeatureV9_6a])>;
def FeatureArmv9_7A : Feature<"armv9.7-a", "All of Armv9.7-A", !listconcat(ArmV9A, [FeatureV9_7a])>;
