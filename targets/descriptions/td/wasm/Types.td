// Legal types. WebAssembly has typed locals for registers, so each value type is a class.

def I32 : RegisterClass<32>;
def I64 : RegisterClass<64>;
def F32 : RegisterClass<32>;
def F64 : RegisterClass<64>;
def V128 : RegisterClass<128>;

def : Legal<I32, [i32]>;
def : Legal<I64, [i64]>;
def : Legal<F32, [f32]>;
def : Legal<F64, [f64]>;

// `relaxed-simd` does not imply `simd128`, but brings its types.
let When = (any_of FeatureSimd128, FeatureRelaxedSimd) in
def : Legal<V128, [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64]>;
let When = (all_of FeatureFp16) in def : Legal<V128, [v8f16]>;

// Short vectors are padded and keep their lanes' width.
def : TypeAction<Widen, [v1i8, v2i8, v4i8, v8i8, v1i16, v2i16, v4i16, v1i32, v2i32, v1i64, v1f32, v1f64]>;
