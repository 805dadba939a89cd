include "tdgen/Target.td"
def R : RegisterClass<32>;
def V : RegisterClass<128>;
def : Legal<R, [i32]>;
def : Legal<V, [v4i32]>;
def ADDI : Instruction<"addi $dst, $a, $n", i32, (ins i32:$a, Imm<i32, 0, 31>:$n), (add $a, $n)>;
def NEG : Instruction<"neg $dst, $a", i32, (ins i32:$a), (sub 0, $a)>;
def PICK : Instruction<"pick $dst, $a, $second", i32, (ins v4i32:$a, i32:$second), (extract_lane $a, (and $second, 1))>;

// The ranges do not meet, an instruction gives no constant, and one bit cannot name four lanes.
def : Lowering<(sub i32:$a, Imm<i32, 40, 50>:$n), (ADDI $a, (sub 0, $n))>;
def : Lowering<(sub i32:$a, i32:$b), (ADDI $a, (NEG $b))>;
def : Lowering<(extract_lane v4i32:$a, i1:$i), (PICK $a, (zext $i))>;

// $ check {}
// ~ warning: the lowering of `(sub i32:$a, i32:$n)` can never apply
// $ verify {}
// ~ 0 proved, 0 tested, 0 refuted, 3 that can never apply
// $ eval {} extract_lane v4i32 a,b,c,d --lane 2
// > 0000000c
