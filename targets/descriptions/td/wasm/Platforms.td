// Triples. A call passes typed values and no registers, so there is no convention.

def : Platform<[Architecture<["wasm32"], [], "generic">,
                Architecture<["wasm32v1"], [], "mvp", [FeatureMutableGlobals]>],
               ["wasi", "wasip1", "wasip1-threads", "wasip2", "unknown", "none", ""], [], LibmLongDoubleNames>;
