// The choices of the arm back end that users rely on.
include "tdgen/arm.td"

// Halves go through NEON where it converts them, and through the run-time ABI where there are no floats.
// $ lower {} fadd v3f16 --cpu cortex-a9 --features=+neon,+fp16
// ~ vcvt.f32.f16
// $ eval {} fadd v3f16 3c00,3c00,4000 3c00,4000,4200 --cpu cortex-a9 --features=+neon,+fp16
// > 4000,4200,4500
// $ lower {} fadd v3f16 --cpu cortex-m0
// ~ __aeabi_fadd
// $ eval {} fadd v3f16 3c00,3c00,4000 3c00,4000,4200 --cpu cortex-m0
// > 4000,4200,4500

// NEON flushes denormals and loses a NaN's payload, so its float instructions need the caller's leave.
// $ lower {} fminimum v4f32 --cpu cortex-a9 --features=+neon
// ~ vmin.s32
// $ lower {} fminimum v4f32 --cpu cortex-a9 --features=+neon --assume NoDenormals,AnyNaN
// ~ vmin.f32
// $ eval {} fminimum v4f32 00000002,80000000,7fc00001,3f800000 00000001,00000000,40000000,ffc00002 --cpu cortex-a9 --features=+neon
// > 00000001,80000000,7fc00001,ffc00002
// $ lower {} fminimum f32 --cpu cortex-a53
// ~ vminnm.f32

// Thumb-1 has no conditional move, and still needs no call for a minimum.
// $ lower {} fminimum f64 --cpu cortex-m0
// ~ sbcs
// $ eval {} fminimum f64 0000000000000000 8000000000000000 --cpu cortex-m0
// > 8000000000000000
// $ eval {} add i64 00000001ffffffff 0000000000000001 --cpu cortex-m0
// > 0000000200000000

// A core may divide in Thumb code only.
// $ lower {} sdiv i32 --cpu cortex-r4
// ~ __aeabi_idiv
// $ lower {} sdiv i32 --cpu cortex-r4 --features=+thumb-mode
// ~ sdiv %

// $ lower {} shuffle v4f32 --mask 1,?,3,4 --cpu cortex-a53
// ~ vext.8
