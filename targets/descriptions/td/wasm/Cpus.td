// These name levels of support in engines, not processors.

defvar WasmCommonFeatures = [FeatureBulkMemoryOpt, FeatureCallIndirectOverlong, FeatureMultivalue,
    FeatureMutableGlobals, FeatureNontrappingFptoint, FeatureSignExt];
defvar WasmGenericFeatures = !listconcat(WasmCommonFeatures, [FeatureBulkMemory, FeatureReferenceTypes]);

def : Cpu<"mvp", []>;
def : Cpu<"lime1", !listconcat(WasmCommonFeatures, [FeatureExtendedConst])>;
def : Cpu<"generic", WasmGenericFeatures>;
def : Cpu<"bleeding-edge",
    !listconcat(WasmGenericFeatures, [FeatureAtomics, FeatureExceptionHandling, FeatureExtendedConst, FeatureFp16,
      FeatureGc, FeatureMultimemory, FeatureRelaxedSimd, FeatureSimd128, FeatureTailCall])>;
