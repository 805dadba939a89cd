// Each machine has all of the one before it, and goes by the edition of its architecture too.

defvar Arch9Features = [FeatureDistinctOps, FeatureFastSerialization, FeatureFpExtension, FeatureHighWord,
    FeatureInterlockedAccess1, FeatureLoadStoreOnCond, FeatureMessageSecurityAssistExtension3,
    FeatureMessageSecurityAssistExtension4, FeaturePopulationCount, FeatureResetReferenceBitsMultiple];
defvar Arch10Features = !listconcat(Arch9Features, [FeatureDfpZonedConversion, FeatureEnhancedDat2,
    FeatureExecutionHint, FeatureLoadAndTrap, FeatureMiscellaneousExtensions, FeatureProcessorAssist,
    FeatureTransactionalExecution]);
defvar Arch11Features = !listconcat(Arch10Features, [FeatureDfpPackedConversion, FeatureLoadAndZeroRightmostByte,
    FeatureLoadStoreOnCond2, FeatureMessageSecurityAssistExtension5, FeatureVector]);
defvar Arch12Features = !listconcat(Arch11Features, [FeatureGuardedStorage, FeatureInsertReferenceBitsMultiple,
    FeatureMessageSecurityAssistExtension7, FeatureMessageSecurityAssistExtension8, FeatureMiscellaneousExtensions2,
    FeatureTestPendingExternalInterruption, FeatureVectorEnhancements1, FeatureVectorPackedDecimal]);
defvar Arch13Features = !listconcat(Arch12Features, [FeatureDeflateConversion, FeatureEnhancedSort,
    FeatureMessageSecurityAssistExtension9, FeatureMiscellaneousExtensions3, FeatureVectorEnhancements2,
    FeatureVectorPackedDecimalEnhancement]);
defvar Arch14Features = !listconcat(Arch13Features, [FeatureBearEnhancement, FeatureNnpAssist,
    FeatureProcessorActivityInstrumentation, FeatureResetDatProtection, FeatureVectorPackedDecimalEnhancement2]);
defvar Arch15Features = !listconcat(Arch14Features, [FeatureConcurrentFunctions,
    FeatureMessageSecurityAssistExtension12, FeatureMiscellaneousExtensions4, FeatureVectorEnhancements3,
    FeatureVectorPackedDecimalEnhancement3]);

foreach name = ["generic", "arch8", "z10"] in
  def : Cpu<name, []>;
foreach name = ["arch9", "z196"] in
  def : Cpu<name, Arch9Features>;
foreach name = ["arch10", "zEC12"] in
  def : Cpu<name, Arch10Features>;
foreach name = ["arch11", "z13"] in
  def : Cpu<name, Arch11Features>;
foreach name = ["arch12", "z14"] in
  def : Cpu<name, Arch12Features>;
foreach name = ["arch13", "z15"] in
  def : Cpu<name, Arch13Features>;
foreach name = ["arch14", "z16"] in
  def : Cpu<name, Arch14Features>;
foreach name = ["arch15", "z17"] in
  def : Cpu<name, Arch15Features>;
