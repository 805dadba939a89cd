// The choices of the x86 back end that users rely on.
include "tdgen/x86.td"

// With AVX on, the VEX forms are chosen.
// $ lower {} fminimum v4f32 --cpu haswell
// ~ vpmaxsd %
// ~ vblendvps %
// ~ ; cost 4

// `minps` alone would give the second operand in the first three lanes.
// $ eval {} fminimum v4f32 80000000,7fc00001,ffc00002,3f800000 00000000,bf800000,3f800000,7fc00003 --cpu x86-64
// > 80000000,7fc00001,ffc00002,7fc00003

// A shuffle takes an immediate that fits its defined lanes.
// $ lower {} shuffle v8i16 --mask 6,?,?,5,2,3,?,1 --cpu haswell
// ~ vpshufd %

// Under soft-float, a float is in a general register, out of the reach of `addss`.
// $ lower {} fadd f32 --cpu x86-64 --features=+soft-float
// ~ __addsf3
