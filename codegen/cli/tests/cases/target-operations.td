// ---- Constants

// $ lower x86 sdiv v8i32 --const 1=800 --cpu haswell --features=+64bit-mode
// ~ vpsrad
// ! div
// $ lower aarch64 urem v4i32 --const 1=10 --cpu generic --json
// = cost 1
// $ lower x86 udiv i256 --const 1=2 --cpu haswell --features=+64bit-mode
// ! cmov

// ---- Conditions and masks

// $ lower x86 bitcast v16i1 --to i16 --cpu haswell --features=+64bit-mode
// ~ vpmovmskb
// $ lower aarch64 bitcast i16 --to v16i1 --cpu generic
// ! move
// $ lower aarch64 swizzle v32i8 --cpu generic
// ~ tbl
// $ lower x86 icmp_sgt v4i32 --as lanes --cpu skylake-avx512 --json
// = steps ["vpcmpgtd %2, %0, %1"]
// $ lower x86 icmp_slt v4i32 --as mask --cpu skylake-avx512 --json
// = steps ["vpcmpltd %2, %0, %1"]
// $ lower x86 icmp_slt v4i32 --as mask --cpu haswell
// ~ no mask register holds v4i1
// exit 1
// $ lower x86 sadd_overflow i32 --as flag --cpu haswell --json
// = result "CondO"
// = cost 1
// $ eval aarch64 fcmp_ult f32 7fc00000 0 --as flag --cpu generic
// > 1

// ---- Extensions

// $ lower x86 bitreverse v16i8 --cpu icelake-server
// ~ vgf2p8affineqb
// $ lower x86 usdot4_add v32i8 --cpu icelake-server --json
// = cost 1
// $ lower x86 swizzle v64i8 --cpu icelake-server
// ~ vpermb
// $ lower x86 fshl v8i16 --cpu icelake-server --json
// = cost 1
// $ lower x86 fptrunc v8f32 --to v8bf16 --assume NoDenormals --cpu cooperlake --json
// = cost 1
// $ lower wasm select v4i32 --features=+simd128,+relaxed-simd
// ~ i32x4.relaxed_laneselect
// $ lower arm fadd v4f16 --cpu cortex-a9 --features=+neon,+fp16,+half-vectors --json
// = cost 4

// ---- Intrinsics. The checksums are of one zero word, from all ones.

// $ eval x86 llvm.x86.sse42.crc32.32.32 i32 ffffffff 0 --cpu x86-64
// > b798b438
// $ eval aarch64 aarch64.crc32w i32 ffffffff 0 --cpu neoverse-n1
// > debb20e3
// $ lower x86 llvm.x86.aesni.aesenc v2i64 --cpu skylake --json
// = steps ["vaesenc %2, %0, %1"]
