// The combinations that the specifications forbid.

def : Constraint<(not (all_of Feature32bit, Feature64bit)), "registers have either 32 or 64 bits">;
def : Constraint<(not (all_of FeatureF, FeatureZfinx)), "floats are either in float registers (f) or in integer ones (zfinx)">;
def : Constraint<(any_of (not FeatureZvl32b), FeatureZve32x), "a vector length (zvl) needs a vector extension (v or zve)">;
def : Constraint<(any_of (not FeatureXsfvfbfexp16e), FeatureZvfbfmin, FeatureExperimentalZvfbfa),
    "xsfvfbfexp16e needs vectors of bfloat16 (zvfbfmin or experimental-zvfbfa)">;

// ---- Extensions of RV32 alone

foreach feature = [FeatureZcf, FeatureZilsd, FeatureXwchc, FeatureXqcia, FeatureXqciac, FeatureXqcibi,
                   FeatureXqcibm, FeatureXqcicli, FeatureXqcicm, FeatureXqcics, FeatureXqcicsr, FeatureXqciint,
                   FeatureXqciio, FeatureXqcilb, FeatureXqcili, FeatureXqcilia, FeatureXqcilo, FeatureXqcilsm,
                   FeatureXqcisim, FeatureXqcisls, FeatureXqcisync] in
  def : Constraint<(not (all_of feature, Feature64bit)), feature.Name#" exists only on RV32">;

// ---- Extensions that claim the same 16-bit encodings

// With d, c brings the instructions of zcd. With f on RV32, c and zce bring those of zcf.
defvar HasShortDoubleAccess = (any_of FeatureZcd, (all_of FeatureC, FeatureD));
defvar HasShortSingleAccess = (any_of FeatureZcf, (all_of (any_of FeatureC, FeatureZce), FeatureF));

foreach feature = [FeatureZcmp, FeatureZcmt, FeatureXqccmp, FeatureXqciac, FeatureXqcicm] in
  def : Constraint<(not (all_of feature, HasShortDoubleAccess)),
      feature.Name#" takes the encodings of zcd, which c brings with d">;
def : Constraint<(not (all_of FeatureZclsd, HasShortSingleAccess)),
    "zclsd takes the encodings of zcf, which c and zce bring with f">;
def : Constraint<(not (all_of FeatureZcmp, FeatureXqccmp)), "xqccmp takes the encodings of zcmp">;
def : Constraint<(not (all_of FeatureXwchc, (any_of FeatureD, FeatureZcb))), "xwchc takes encodings that d and zcb use">;
