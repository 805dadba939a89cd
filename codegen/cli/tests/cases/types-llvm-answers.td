// A sample of LLVM 22's answers. The conformance crate compares them all.

// $ legalize arm f16 i65 v3i1 v2i8 v6i8 v3i64 v4i24 v2i128 v3f16 v8f32 --cpu cortex-a9 --features=+neon,+fp16 --tsv
// > f16 soft-promote-half f32 1 f32
// > i65 promote-integer i128 3 i32
// > v3i1 widen-vector v4i1 3 i32
// > v2i8 promote-integer v2i32 1 v2i32
// > v6i8 widen-vector v8i8 1 v8i8
// > v3i64 widen-vector v4i64 3 v1i64
// > v4i24 promote-integer v4i32 1 v4i32
// > v2i128 split-vector v1i128 8 i32
// > v3f16 widen-vector v4f16 3 f32
// > v8f32 split-vector v4f32 2 v4f32

// $ legalize arm f32 bf16 v32i1 v2f32 v3f16 v4f32 --cpu cortex-m55 --features=+soft-float --tsv
// > f32 soften-float i32 1 i32
// > bf16 soft-promote-half f32 1 i32
// > v32i1 split-vector v16i1 2 v16i1
// > v2f32 widen-vector v4f32 1 v4f32
// > v3f16 widen-vector v4f16 3 f16
// > v4f32 legal v4f32 1 v4f32

// $ legalize aarch64 i8 f128 v1i8 v1f16 v2bf16 nxv1i8 nxv2i8 nxv1f16 nxv32i1 nxv16f64 --cpu generic --features=+sve --tsv
// > i8 promote-integer i32 1 i32
// > f128 legal f128 1 f128
// > v1i8 widen-vector v8i8 1 v8i8
// > v1f16 scalarize-vector f16 1 f16
// > v2bf16 widen-vector v4bf16 1 v4bf16
// > nxv1i8 widen-vector nxv16i8 1 nxv16i8
// > nxv2i8 promote-integer nxv2i64 1 nxv2i64
// > nxv1f16 widen-vector nxv2f16 1 nxv2f16
// > nxv32i1 split-vector nxv16i1 2 nxv16i1
// > nxv16f64 split-vector nxv8f64 8 nxv2f64

// $ legalize x86 bf16 i1000 v4i1 v4i8 v6i32 v4f16 v5f16 v8f32 --cpu x86-64 --features=+64bit-mode --tsv
// > bf16 soft-promote-half f32 1 f32
// > i1000 promote-integer i1024 16 i64
// > v4i1 promote-integer v4i32 1 v4i32
// > v4i8 widen-vector v16i8 1 v16i8
// > v6i32 widen-vector v8i32 6 i32
// > v4f16 split-vector v2f16 4 f16
// > v5f16 widen-vector v8f16 1 v8f16
// > v8f32 split-vector v4f32 2 v4f32

// $ legalize x86 v32i1 v64i1 v4f16 v3f16 v64i7 v256i8 --cpu knl --features=+64bit-mode --tsv
// > v32i1 split-vector v16i1 2 v16i1
// > v64i1 split-vector v32i1 4 v16i1
// > v4f16 widen-vector v8f16 1 v8f16
// > v3f16 widen-vector v4f16 3 f16
// > v64i7 promote-integer v64i8 1 v64i8
// > v256i8 split-vector v128i8 4 v64i8

// $ legalize x86 i64 f16 f32 f128 v2f32 v4i32 --cpu pentium3 --features=-x87,+32bit-mode --tsv
// > i64 expand-integer i32 2 i32
// > f16 soft-promote-half f32 1 i16
// > f32 soften-float i32 1 i32
// > f128 soften-float i128 4 i32
// > v2f32 widen-vector v4f32 1 v4f32
// > v4i32 split-vector v2i32 4 i32

// $ legalize riscv i32 f64 v1i8 v3i32 v4i64 v128i32 v4i7 nxv1i8 nxv1i64 nxv2f32 --cpu generic-rv64 --features=+zve32x,+zvl256b --tsv
// > i32 promote-integer i64 1 i64
// > f64 soften-float i64 1 i64
// > v1i8 legal v1i8 1 v1i8
// > v3i32 widen-vector v4i32 1 v4i32
// > v4i64 split-vector v2i64 4 i64
// > v128i32 split-vector v64i32 2 v64i32
// > v4i7 promote-integer v4i8 1 v4i8
// > nxv1i8 widen-vector nxv2i8 1 nxv2i8
// > nxv1i64 scalarize-scalable-vector - - -
// > nxv2f32 split-vector nxv1f32 - -

// $ legalize wasm f16 v1i32 v2i8 v4i1 v1f16 v2f16 v3f16 --cpu mvp --features=+relaxed-simd,+fp16 --tsv
// > f16 soft-promote-half f32 1 i32
// > v1i32 widen-vector v4i32 1 v4i32
// > v2i8 widen-vector v16i8 1 v16i8
// > v4i1 promote-integer v4i32 1 v4i32
// > v1f16 scalarize-vector f16 1 i32
// > v2f16 widen-vector v8f16 1 v8f16
// > v3f16 widen-vector v4f16 3 i32

// $ legalize systemz i65 i256 v1i128 v2i16 v4f16 v1f64 --cpu z14 --tsv
// > i65 promote-integer i128 1 i128
// > i256 expand-integer i128 2 i128
// > v1i128 scalarize-vector i128 1 i128
// > v2i16 widen-vector v8i16 1 v8i16
// > v4f16 split-vector v2f16 4 f16
// > v1f64 widen-vector v2f64 1 v2f64

// $ legalize systemz i128 f16 v4i32 --cpu z14 --features=+soft-float --tsv
// > i128 expand-integer i64 2 i64
// > f16 soft-promote-half f32 1 i32
// > v4i32 split-vector v2i32 4 i32
