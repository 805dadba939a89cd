// Versions of the architecture, each with the extensions that it makes mandatory.

def FeatureV8a : Feature<"v8a", "All that Armv8.0-A requires", [FeatureEl2vmsa, FeatureEl3]>;
def FeatureV8_1a : Feature<"v8.1a", "All that Armv8.1-A requires",
    [FeatureV8a, FeatureCrc, FeatureLor, FeatureLse, FeaturePan, FeatureRdm, FeatureVh]>;
def FeatureV8_2a : Feature<"v8.2a", "All that Armv8.2-A requires",
    [FeatureV8_1a, FeatureCcpp, FeaturePanRwv, FeatureRas, FeatureUaops]>;
def FeatureV8_3a : Feature<"v8.3a", "All that Armv8.3-A requires",
    [FeatureV8_2a, FeatureComplxnum, FeatureJsconv, FeaturePauth, FeatureRcpc]>;
def FeatureV8_4a : Feature<"v8.4a", "All that Armv8.4-A requires",
    [FeatureV8_3a, FeatureAm, FeatureDit, FeatureDotprod, FeatureFlagm, FeatureLse2, FeatureMpam, FeatureNv,
      FeatureRcpcImmo, FeatureSel2, FeatureTlbRmi, FeatureTracev8_4]>;
def FeatureV8_5a : Feature<"v8.5a", "All that Armv8.5-A requires",
    [FeatureV8_4a, FeatureAltnzcv, FeatureBti, FeatureCcdp, FeatureFptoint, FeaturePredres, FeatureSb,
      FeatureSpecrestrict]>;
def FeatureV8_6a : Feature<"v8.6a", "All that Armv8.6-A requires",
    [FeatureV8_5a, FeatureAmvs, FeatureBf16, FeatureEcv, FeatureFgt, FeatureI8mm]>;
def FeatureV8_7a : Feature<"v8.7a", "All that Armv8.7-A requires", [FeatureV8_6a, FeatureHcx, FeatureWfxt, FeatureXs]>;
def FeatureV8_8a : Feature<"v8.8a", "All that Armv8.8-A requires", [FeatureV8_7a, FeatureHbc, FeatureMops, FeatureNmi]>;
def FeatureV8_9a : Feature<"v8.9a", "All that Armv8.9-A requires",
    [FeatureV8_8a, FeatureChk, FeatureClrbhb, FeatureCssc, FeaturePrfmSlcTarget, FeatureRasv2, FeatureSpecres2]>;

def FeatureV9a : Feature<"v9a", "All that Armv9.0-A requires", [FeatureV8_5a]>;
def FeatureV9_1a : Feature<"v9.1a", "All that Armv9.1-A requires", [FeatureV8_6a, FeatureV9a]>;
def FeatureV9_2a : Feature<"v9.2a", "All that Armv9.2-A requires", [FeatureV8_7a, FeatureV9_1a]>;
def FeatureV9_3a : Feature<"v9.3a", "All that Armv9.3-A requires", [FeatureV8_8a, FeatureV9_2a]>;
def FeatureV9_4a : Feature<"v9.4a", "All that Armv9.4-A requires", [FeatureV8_9a, FeatureV9_3a]>;
def FeatureV9_5a : Feature<"v9.5a", "All that Armv9.5-A requires", [FeatureV9_4a, FeatureCpa]>;
def FeatureV9_6a : Feature<"v9.6a", "All that Armv9.6-A requires",
    [FeatureV9_5a, FeatureCmpbr, FeatureLsui, FeatureOccmo]>;
def FeatureV9_7a : Feature<"v9.7a", "All that Armv9.7-A requires",
    [FeatureV9_6a, FeatureF16f32dot, FeatureFprcvt, FeatureSve2p3]>;

def FeatureV8r : Feature<"v8r", "All that Armv8-R requires",
    [FeatureCONTEXTIDREL2, FeatureCcpp, FeatureCrc, FeatureDit, FeatureFlagm, FeatureLse, FeaturePan, FeaturePanRwv,
      FeaturePauth, FeatureRas, FeatureRcpc, FeatureRcpcImmo, FeatureSel2, FeatureSpecrestrict, FeatureTlbRmi,
      FeatureTracev8_4, FeatureUaops]>;
