include "tdgen/arm.td"

// Each of these names is in the bundled text too.
class Derived<int number> { int Number = number; }
def ffloor : Intrinsic<"ffloor", i32, (ins i32:$a), (and $a, -16)>;
def BIC : Instruction<"mine $dst, $a", i32, (ins i32:$a), (ffloor $a)>;
def Mine : Feature<"half-vectors", "A feature of this description">;

// $ check {}
// $ lower {} ffloor i32 --cpu cortex-a9 --json
// = steps ["mine %1, %0"]
// $ lower {} andnot i32 --cpu cortex-a9 --json
// = steps ["bic %2, %0, %1"]
// $ list {} features
// ~ A feature of this description
// ~ tdgen.half-vectors
