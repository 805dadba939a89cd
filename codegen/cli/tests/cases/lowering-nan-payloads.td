include "tdgen/riscv.td"

// The machine keeps no payload. It gives its default NaN, and no sequence makes up another.
// $ eval {} fminimum f64 7ff8000000000123 3ff0000000000000 --cpu sifive-u74
// > 7ff8000000000000
// $ eval {} fmaximum f32 80000000 00000000 --cpu sifive-u74
// > 00000000
// $ lower {} fminimum f64 --cpu sifive-u74 --explain
// ~ assumes AnyNaN, from the caller
