// The choices of the aarch64 back end that users rely on.
include "tdgen/aarch64.td"

// $ lower {} fminimum v8f16 --cpu generic --features=+fullfp16
// ~ fmin %

// `fminnm` gives back a signalling NaN, which `fminimumnum` must ignore.
// $ eval {} fminimumnum v2f32 7f800001,3f800000 40000000,7fc00000 --cpu generic
// > 40000000,3f800000

// A shuffle takes an instruction that fits its defined lanes, and else table lookups.
// $ lower {} shuffle v8i16 --mask 1,?,3,4,?,6,7,8 --cpu generic
// ~ ext %
// $ lower {} shuffle v4f32 --mask 3,5,0,6 --cpu generic
// ~ tbx %
// $ eval {} shuffle v4i32 00000000,00000001,00000002,00000003 00000004,00000005,00000006,00000007 --mask 3,5,0,6 --cpu generic
// > 00000003,00000005,00000000,00000006

// $ lower {} rotr v4i32 --const 1=00000010 --cpu generic
// ~ rev32 %
// $ lower {} ctpop i64 --cpu generic --features=+cssc
// ~ ; cost 1
