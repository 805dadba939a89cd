// The machine that docs/tutorial.md builds. WRONG and GREEDY turn on its two deliberate mistakes.
include "tdgen/Target.td"

def Vector : Feature<"vector", "128-bit integer vectors">;
def Min    : Feature<"min", "The unsigned minimum of vectors", [Vector]>;
def : Cpu<"w1", []>;
def : Cpu<"w2", [Min]>;

def R : RegisterClass<32>;
def V : RegisterClass<128>;
def : Legal<R, [i32]>;
let When = (all_of Vector) in def : Legal<V, [v4i32]>;

multiclass Basics<string prefix, Type T> {
  foreach op = [add, sub, and, or, xor] in
    def _#op : Instruction<prefix # op # " $dst, $a, $b", T, (ins T:$a, T:$b), (op $a, $b)>;
}
defm S : Basics<"", i32>;
let When = (all_of Vector) in defm V : Basics<"v", v4i32>;
let When = (all_of Min) in
def VMIN : Instruction<"vmin $dst, $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (umin $a, $b)>;

def : Booleans<[i32], zext>;
def SLTU : Instruction<"sltu $dst, $a, $b", i32, (ins i32:$a, i32:$b), (zext (icmp_ult $a, $b))>;
def SEQ  : Instruction<"seq $dst, $a, $b", i32, (ins i32:$a, i32:$b), (zext (icmp_eq $a, $b))>;

#ifdef WRONG
def : Lowering<(umax v4i32:$a, v4i32:$b), (V_or $a, (V_xor $b, (VMIN $a, $b)))>;
#else
def : Lowering<(umax v4i32:$a, v4i32:$b), (V_xor $a, (V_xor $b, (VMIN $a, $b)))>;
#endif

def : Guarantee<[add, sub, umin, umax, uadd_sat], [i8, i32, i64, v4i32, v8i32]>;
#ifdef GREEDY
def : Guarantee<[mul], [v8i32]>;
#endif
