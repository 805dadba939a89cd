// The shipped conventions. Each answer is clang-22's.

// $ legalize riscv v4i8 v2f32 v4f32 v8f32 --cpu sifive-u74 --cc lp64d --tsv
// > v4i8 split-vector v2i8 1 GPR64
// > v2f32 split-vector v1f32 1 GPR64
// > v4f32 split-vector v2f32 2 GPR64
// > v8f32 split-vector v4f32 1 *GPR64
// $ legalize arm v3f16 v4i8 --cpu cortex-a9 --features=+neon --cc hard --tsv
// > v3f16 widen-vector v4f16 1 DPR
// > v4i8 promote-integer v4i16 1 GPR
// $ legalize aarch64 v8f32 --cpu generic --cc aapcs64 --json
// = 0.passing.by_reference true
// $ legalize x86 v4f32 --triple x86_64-windows-msvc
// ~ GPR, by reference
// $ legalize x86 i32 --triple i686-linux-gnu --cc i386 --tsv
// > i32 legal i32 0 stack

// $ assign x86 v16f32 v8f32 v32f32 --result v32f32 --triple x86_64-linux-gnu --cpu x86-64-v4 --json
// = arguments.0.0.register "zmm0"
// = arguments.1.0.register "ymm1"
// = arguments.2.0.stack 0
// = result.1.register "zmm1"
// $ assign x86 i64 ... f64 --triple x86_64-pc-windows-msvc
// ~ xmm1; rdx
// $ assign x86 --result i64 i64 --triple i686-pc-windows-msvc --cc stdcall
// ~ of which the callee pops 8
// $ assign riscv u32 f32 --triple riscv64-linux-gnu
// ~ x10, extended to 64 bits with sign
// ~ f10, extended to 64 bits with ones
// $ assign systemz v2i32 --triple s390x-linux-gnu --cpu z15
// ~ v24 from bit 64

// $ assign x86 i32 --cpu haswell
// ~ give --cc, or a --triple
// exit 1
// $ assign aarch64 nxv4i32 --triple aarch64-linux-gnu
// ~ no rule of the calling convention places nxv4i32
// exit 1
// $ assign arm v8192i8192 --triple armv7a-linux-gnueabihf
// ~ the call passes the limit of 65536 places
// exit 1

// With no convention, each answer is llc-22's.
// $ legalize x86 v4f16 v16i1 bf16 --features=+64bit-mode --cpu x86-64-v4 --json
// = 0.passing.count 1
// = 1.passing.class "XMM"
// = 1.register_type "v16i1"
// = 2.passing.class "XMM"
// $ legalize riscv v4i32 --cpu sifive-u74
// ~ its address in GPR64
