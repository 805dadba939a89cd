// Profiles: the sets of extensions that software may count on. None implies another, so each is built from lists.

def FeatureRvi20u32 : Feature<"rvi20u32", "The least that a 32-bit program may count on", [Feature32bit, FeatureI]>;
def FeatureRvi20u64 : Feature<"rvi20u64", "The least that a 64-bit program may count on", [Feature64bit, FeatureI]>;
def FeatureExperimentalRvm23u32 : Feature<"experimental-rvm23u32", "The RVM23 profile, for microcontrollers",
    [Feature32bit, FeatureB, FeatureI, FeatureM, FeatureZce, FeatureZcmop, FeatureZicbop, FeatureZicond,
      FeatureZihintntl, FeatureZihintpause, FeatureZimop]>;

// ---- User mode

defvar RvaUser = [Feature64bit, FeatureA, FeatureC, FeatureD, FeatureF, FeatureI, FeatureM, FeatureZiccamoa,
    FeatureZiccif, FeatureZicclsm, FeatureZiccrse, FeatureZicntr, FeatureZicsr];
defvar Rva22Additions = [FeatureB, FeatureZa64rs, FeatureZic64b, FeatureZicbom, FeatureZicbop, FeatureZicboz,
    FeatureZihintpause, FeatureZihpm, FeatureZkt];
defvar Rva22User = !listconcat(RvaUser, Rva22Additions, [FeatureZfhmin]);
defvar Rvb23User = !listconcat(RvaUser, Rva22Additions, [FeatureZawrs, FeatureZcb, FeatureZcmop, FeatureZfa,
    FeatureZicond, FeatureZihintntl, FeatureZimop]);
defvar Rva23User = !listconcat(Rvb23User, [FeatureSupm, FeatureV, FeatureZfhmin, FeatureZvbb, FeatureZvfhmin,
    FeatureZvkt]);

def FeatureRva20u64 : Feature<"rva20u64", "The RVA20 profile, for applications",
    !listconcat(RvaUser, [FeatureZa128rs])>;
def FeatureRva22u64 : Feature<"rva22u64", "The RVA22 profile, for applications", Rva22User>;
def FeatureRvb23u64 : Feature<"rvb23u64", "The RVB23 profile, for applications", Rvb23User>;
def FeatureRva23u64 : Feature<"rva23u64", "The RVA23 profile, for applications", Rva23User>;

// ---- Supervisor mode

defvar Rva20Supervisor = [FeatureSsccptr, FeatureSstvala, FeatureSstvecd, FeatureSvade, FeatureSvbare, FeatureZifencei];
defvar Rva22Supervisor = !listconcat(Rva20Supervisor, [FeatureSscounterenw, FeatureSvinval, FeatureSvpbmt]);
defvar Rvb23Supervisor = !listconcat(Rva22Supervisor, [FeatureSscofpmf, FeatureSstc, FeatureSsu64xl, FeatureSvnapot]);
defvar Rva23Supervisor = !listconcat(Rvb23Supervisor, [FeatureSha, FeatureSsnpm]);

def FeatureRva20s64 : Feature<"rva20s64", "The RVA20 profile, for kernels",
    !listconcat(RvaUser, Rva20Supervisor, [FeatureZa128rs])>;
def FeatureRva22s64 : Feature<"rva22s64", "The RVA22 profile, for kernels", !listconcat(Rva22User, Rva22Supervisor)>;
def FeatureRvb23s64 : Feature<"rvb23s64", "The RVB23 profile, for kernels", !listconcat(Rvb23User, Rvb23Supervisor)>;
def FeatureRva23s64 : Feature<"rva23s64", "The RVA23 profile, for kernels", !listconcat(Rva23User, Rva23Supervisor)>;
