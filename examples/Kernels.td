// Intrinsics for `tdgen compile` to make C functions of. ARM picks aarch64 in place of x86.
#ifdef ARM
include "tdgen/aarch64.td"
#else
include "tdgen/x86.td"
#endif

// The mean of two bytes, rounded up.
def mean : Intrinsic<"mean", v16i8, (ins v16i8:$a, v16i8:$b),
                     (trunc (lshr (add (add (v16i16 (zext $a)), (v16i16 (zext $b))), 1), 1))>;
def muladd : Intrinsic<"muladd", v4f32, (ins v4f32:$a, v4f32:$b, v4f32:$c), (fadd (fmul $a, $b), $c)>;
