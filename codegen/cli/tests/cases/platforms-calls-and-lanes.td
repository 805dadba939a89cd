// $ lower arm fadd f16 --triple armv7a-linux-gnueabihf --cpu cortex-a8
// ~ __gnu_h2f_ieee
// $ lower arm fadd f16 --triple armv7a-none-eabi --cpu cortex-a8
// ~ __aeabi_h2f
// $ lower aarch64 fsqrt f128 --triple aarch64-linux-gnu --machine
// ~ sqrtl
// $ lower aarch64 fsqrt f128 --cpu generic
// ~ sqrtf128
// $ lower x86 sdiv i64 --triple i686-pc-windows-msvc
// ~ _alldiv

// $ lower systemz fadd f128 --cpu z10
// ~ axbr
// $ lower systemz fcmp_olt f128 --cpu z15
// ~ wfcxb
// $ eval systemz fptrunc f128 3fff8000000000000000000000000000 --to f32 --cpu z15
// > 3fc00000

// $ eval systemz bitcast v2i32 1,2 --to i64 --triple s390x-linux-gnu --cpu z15
// > 0000000100000002
// $ eval systemz bitcast v2i32 1,2 --to i64 --cpu z15
// > 0000000200000001
// $ eval systemz bitmask v4i32 80000000,0,0,0 --triple s390x-linux-gnu --cpu z15
// > 00000001
// $ lower systemz extract_lane v4i32 --lane 1 --triple s390x-linux-gnu --cpu z15 --machine
// ~ lghi %1, 1
// ~ vlgvf %2, %0, 0(%1)
// $ lower systemz add v4i32 --const 1=1,2,3,4 --triple s390x-linux-gnu --cpu z15 --machine
// ~ 00 00 00 01 00 00 00 02 00 00 00 03 00 00 00 04
