// A CPU with no features is a name for `--tune-cpu`.

defvar Rv32Base = [Feature32bit, FeatureI, FeatureZicsr, FeatureZifencei];
defvar Rv64Base = [Feature64bit, FeatureI, FeatureZicsr, FeatureZifencei];
defvar Rv32Imc = !listconcat(Rv32Base, [FeatureC, FeatureM]);
defvar Rv32Imac = !listconcat(Rv32Imc, [FeatureA]);
defvar Rv64Imac = !listconcat(Rv64Base, [FeatureA, FeatureC, FeatureM]);
defvar Rv32Gc = !listconcat(Rv32Imac, [FeatureD]);
defvar Rv64Gc = !listconcat(Rv64Imac, [FeatureD]);

def : Cpu<"generic", []>;
def : Cpu<"generic-ooo", []>;
def : Cpu<"generic-rv32", [Feature32bit, FeatureI], [FeatureOptimizedNf2SegmentLoadStore]>;
def : Cpu<"generic-rv64", [Feature64bit, FeatureI], [FeatureOptimizedNf2SegmentLoadStore]>;

def : Cpu<"rocket", []>;
def : Cpu<"rocket-rv32", Rv32Base>;
def : Cpu<"rocket-rv64", Rv64Base>;

// ---- Andes

defvar Andes45Tuning = [FeatureAndes45, FeatureNoDefaultUnroll, FeatureShortForwardBranchIalu,
    FeatureUsePostraScheduler];
def : Cpu<"andes-45-series", [], Andes45Tuning>;
def : Cpu<"andes-a25", !listconcat(Rv32Gc, [FeatureXandesperf])>;
def : Cpu<"andes-ax25", !listconcat(Rv64Gc, [FeatureXandesperf])>;
foreach name = ["andes-n45", "andes-a45"] in
  def : Cpu<name, !listconcat(Rv32Gc, [FeatureXandesperf]), Andes45Tuning>;
foreach name = ["andes-nx45", "andes-ax45"] in
  def : Cpu<name, !listconcat(Rv64Gc, [FeatureXandesperf]), Andes45Tuning>;
def : Cpu<"andes-ax45mpv", !listconcat(Rv64Gc, [FeatureV, FeatureXandesperf]), Andes45Tuning>;

// ---- SiFive

def : Cpu<"sifive-e20", Rv32Imc>;
foreach name = ["sifive-e21", "sifive-e31"] in
  def : Cpu<name, Rv32Imac>;
foreach name = ["sifive-e24", "sifive-e34"] in
  def : Cpu<name, !listconcat(Rv32Imac, [FeatureF])>;
foreach name = ["sifive-s21", "sifive-s51"] in
  def : Cpu<name, Rv64Imac>;
foreach name = ["sifive-s54", "sifive-u54"] in
  def : Cpu<name, Rv64Gc>;

defvar SiFive7Tuning = [FeatureNoDefaultUnroll, FeatureShortForwardBranchIalu, FeatureSifive7,
    FeatureUsePostraScheduler];
def : Cpu<"sifive-7-series", [], SiFive7Tuning>;
def : Cpu<"sifive-e76", !listconcat(Rv32Imac, [FeatureF]), SiFive7Tuning>;
def : Cpu<"sifive-s76", !listconcat(Rv64Gc, [FeatureZihintpause]), SiFive7Tuning>;
def : Cpu<"sifive-u74", Rv64Gc, SiFive7Tuning>;

defvar SiFiveX280Features = !listconcat(Rv64Gc, [FeatureV, FeatureZba, FeatureZbb, FeatureZfh, FeatureZvfh,
    FeatureZvl512b]);
defvar SiFiveX280Tuning = !listconcat(SiFive7Tuning, [FeatureDlenFactor2, FeatureOptimizedNf2SegmentLoadStore,
    FeatureOptimizedZeroStrideLoad, FeatureVlDependentLatency]);
def : Cpu<"sifive-x280", SiFiveX280Features, SiFiveX280Tuning>;
def : Cpu<"sifive-x390",
    !listconcat(SiFiveX280Features, Rva22Additions, [FeatureExperimentalZicfilp, FeatureExperimentalZicfiss,
      FeatureXsifivecdiscarddlone, FeatureXsifivecflushdlone, FeatureZawrs, FeatureZcb, FeatureZcmop, FeatureZfa,
      FeatureZiccamoa, FeatureZiccif, FeatureZiccrse, FeatureZicntr, FeatureZicond, FeatureZihintntl, FeatureZkr,
      FeatureZvbb, FeatureZvfbfwma, FeatureZvkt, FeatureZvl1024b]),
    !listconcat(SiFiveX280Tuning, [FeatureSingleElementVecFp64])>;

defvar SiFiveP450Features = !listconcat(Rv64Gc, Rva22Additions, [FeatureUnalignedScalarMem, FeatureUnalignedVectorMem,
    FeatureZfhmin, FeatureZiccamoa, FeatureZiccif, FeatureZicclsm, FeatureZiccrse, FeatureZihintntl]);
defvar SiFiveP670Features = !listconcat(SiFiveP450Features, [FeatureV, FeatureZvbb, FeatureZvknc, FeatureZvkng,
    FeatureZvksc, FeatureZvksg]);
defvar SiFiveP450Tuning = [FeatureAuipcAddiFusion, FeatureConditionalCmvFusion, FeatureLuiAddiFusion,
    FeatureNoDefaultUnroll, FeatureUsePostraScheduler];
defvar SiFiveP670Tuning = !listconcat(SiFiveP450Tuning, [FeatureNoSinkSplatOperands, FeatureVxrmPipelineFlush]);
def : Cpu<"sifive-p450", SiFiveP450Features, SiFiveP450Tuning>;
def : Cpu<"sifive-p470",
    !listconcat(SiFiveP670Features, [FeatureXsifivecdiscarddlone, FeatureXsifivecflushdlone]),
    SiFiveP670Tuning>;
def : Cpu<"sifive-p550", !listconcat(Rv64Gc, [FeatureZba, FeatureZbb]), SiFiveP450Tuning>;
def : Cpu<"sifive-p670", SiFiveP670Features, SiFiveP670Tuning>;
def : Cpu<"sifive-p870",
    !listconcat(SiFiveP670Features, Rva23User, [FeatureZama16b, FeatureZfh, FeatureZkr, FeatureZvfbfwma, FeatureZvfh]),
    SiFiveP670Tuning>;

// ---- Syntacore

defvar SyntacoreTuning = [FeatureNoDefaultUnroll, FeatureUsePostraScheduler];
def : Cpu<"syntacore-scr1-base", !listconcat(Rv32Base, [FeatureC]), [FeatureNoDefaultUnroll]>;
def : Cpu<"syntacore-scr1-max", Rv32Imc, [FeatureNoDefaultUnroll]>;
def : Cpu<"syntacore-scr3-rv32", Rv32Imc, SyntacoreTuning>;
def : Cpu<"syntacore-scr3-rv64", Rv64Imac, SyntacoreTuning>;
def : Cpu<"syntacore-scr4-rv32", !listconcat(Rv32Imc, [FeatureD]), SyntacoreTuning>;
def : Cpu<"syntacore-scr5-rv32", Rv32Gc, SyntacoreTuning>;
foreach name = ["syntacore-scr4-rv64", "syntacore-scr5-rv64"] in
  def : Cpu<name, Rv64Gc, SyntacoreTuning>;
def : Cpu<"syntacore-scr7",
    !listconcat(Rv64Gc, [FeatureV, FeatureZba, FeatureZbb, FeatureZbc, FeatureZbs, FeatureZkn]),
    SyntacoreTuning>;

// ---- XiangShan

defvar XiangShanTuning = [FeatureNoDefaultUnroll, FeatureShiftedZextwFusion, FeatureZexthFusion, FeatureZextwFusion];
def : Cpu<"xiangshan-nanhu",
    !listconcat(Rv64Gc, [FeatureSvinval, FeatureZba, FeatureZbb, FeatureZbc, FeatureZbs, FeatureZicbom, FeatureZicboz,
      FeatureZkn, FeatureZksed, FeatureZksh]),
    XiangShanTuning>;
def : Cpu<"xiangshan-kunminghu",
    !listconcat(Rva23User, Rva23Supervisor, [FeatureSmaia, FeatureSmcsrind, FeatureSmdbltrp, FeatureSmmpm, FeatureSmnpm,
      FeatureSmrnmi, FeatureSmstateen, FeatureSsaia, FeatureSscsrind, FeatureSsdbltrp, FeatureSspm, FeatureSsstrict,
      FeatureZacas, FeatureZbc, FeatureZfh, FeatureZkn, FeatureZks, FeatureZvfh]),
    XiangShanTuning>;

// ---- MIPS, Raspberry Pi, SpacemiT, Tenstorrent and Ventana

def : Cpu<"mips-p8700",
    !listconcat(Rv64Gc, [FeatureXmipscbop, FeatureXmipscmov, FeatureXmipsexectl, FeatureXmipslsp, FeatureZba,
      FeatureZbb]),
    [FeatureMipsP8700]>;
def : Cpu<"rp2350-hazard3",
    !listconcat(Rv32Imac, [FeatureZba, FeatureZbb, FeatureZbkb, FeatureZbs, FeatureZcb, FeatureZcmp])>;
def : Cpu<"spacemit-x60",
    !listconcat(Rva22User, Rva22Supervisor, [FeatureSscofpmf, FeatureSstc, FeatureSvnapot, FeatureUnalignedScalarMem,
      FeatureV, FeatureXsmtvdot, FeatureZbc, FeatureZbkc, FeatureZfh, FeatureZicond, FeatureZvfh, FeatureZvkt,
      FeatureZvl256b]),
    [FeatureDlenFactor2, FeatureOptimizedNf2SegmentLoadStore, FeatureOptimizedNf3SegmentLoadStore,
      FeatureOptimizedNf4SegmentLoadStore, FeatureVxrmPipelineFlush]>;
def : Cpu<"tt-ascalon-d8",
    !listconcat(Rva23User, Rva23Supervisor, [FeatureSmaia, FeatureSsaia, FeatureSsstrict, FeatureUnalignedScalarMem,
      FeatureUnalignedVectorMem, FeatureZfh, FeatureZvbc, FeatureZvfbfwma, FeatureZvfh, FeatureZvkng, FeatureZvl256b]),
    [FeatureLogVrgather, FeatureNoDefaultUnroll, FeatureOptimizedNf2SegmentLoadStore,
      FeatureOptimizedNf3SegmentLoadStore, FeatureOptimizedNf4SegmentLoadStore, FeatureOptimizedNf5SegmentLoadStore,
      FeatureOptimizedNf6SegmentLoadStore, FeatureOptimizedNf7SegmentLoadStore, FeatureOptimizedNf8SegmentLoadStore,
      FeatureOptimizedZeroStrideLoad, FeatureUsePostraScheduler]>;
def : Cpu<"veyron-v1",
    !listconcat(Rv64Gc, [FeatureXventanacondops, FeatureZba, FeatureZbb, FeatureZbc, FeatureZbs, FeatureZicbom,
      FeatureZicbop, FeatureZicboz, FeatureZicntr, FeatureZihintpause, FeatureZihpm]),
    [FeatureAddLoadFusion, FeatureAuipcAddiFusion, FeatureAuipcLoadFusion, FeatureDisableMischedLoadClustering,
      FeatureDisablePostmischedLoadClustering, FeatureDisablePostmischedStoreClustering, FeatureLuiAddiFusion,
      FeatureLuiLoadFusion, FeatureShiftedZextwFusion, FeatureVentanaVeyron, FeatureZexthFusion, FeatureZextwFusion]>;
