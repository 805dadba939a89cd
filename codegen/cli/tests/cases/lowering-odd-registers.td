include "tdgen/Target.td"
def R : RegisterClass<24>;
defvar i24 = Int<24>;
def : Legal<R, [i24]>;
def OR : Instruction<"or $dst, $a, $b", i24, (ins i24:$a, i24:$b), (or $a, $b)>;
def : Guarantee<[or], [i8, i32, i64, v3i32]>;

// $ check {}
// $ eval {} or i64 0123456789abcdef f0000000000000f0
// > f123456789abcdff
// $ lower {} or i64 --json
// = cost 3
