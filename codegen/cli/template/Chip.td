// A small machine to start from. After each edit, `cargo test` or `tdgen check Chip.td` says what is wrong.
include "tdgen/Target.td"

def : Target<"@package@">;

// Features, and what each implies. A CPU is a named set of them.
def Simd : Feature<"simd", "128-bit vectors">;
def Abs  : Feature<"abs", "Absolute values in one instruction", [Simd]>;

def : Cpu<"small", []>;
def : Cpu<"medium", [Simd]>;
def : Cpu<"large", [Abs]>;

// The types that registers hold. Every other type is promoted, split, widened or expanded to fit these.
def GPR : RegisterClass<32>;
def VR  : RegisterClass<128>;

def : Legal<GPR, [i32]>;
let When = (all_of Simd) in def : Legal<VR, [v4i32]>;

// An instruction says what it computes. One that computes a single operation is a lowering of it.
multiclass Arithmetic<string prefix, Type type> {
  def ADD : Instruction<prefix # "add $dst, $a, $b", type, (ins type:$a, type:$b), (add $a, $b)>;
  def SUB : Instruction<prefix # "sub $dst, $a, $b", type, (ins type:$a, type:$b), (sub $a, $b)>;
  def MAX : Instruction<prefix # "max $dst, $a, $b", type, (ins type:$a, type:$b), (smax $a, $b)>;
}
defm S : Arithmetic<"", i32>;
let When = (all_of Simd) in defm V : Arithmetic<"v", v4i32>;
let When = (all_of Abs) in def VABS : Instruction<"vabs $dst, $a", v4i32, (ins v4i32:$a), (abs $a)>;

// A rule applies wherever all that it uses is available, and the cheapest sequence wins.
// Change the 0 to a 1, and the crate no longer compiles: the error shows an input on which the rule is wrong.
foreach type = [i32, v4i32] in
  def : Lowering<(abs type:$a), (smax $a, (sub (type 0), $a))>;

// Checked for every feature set: remove an instruction that this needs, and the error names the gap.
def : Guarantee<[add, sub, abs], [i32, v4i32, v8i32]>;
