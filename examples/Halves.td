// Two ways to keep a vector of halves in one register on a machine that cannot compute with it.
//
// Left alone, the legalizer splits v4f16 down to four scalars, each in a register of its own, as LLVM does on `arm`
// without `fullfp16`.
include "tdgen/Target.td"

def Soft : Feature<"soften", "Hold v4f16 as v4i16">;
def Held : Feature<"legal", "Hold v4f16 as itself, with no arithmetic of its own">;

def GPR : RegisterClass<32>;
def VR  : RegisterClass<128>;
def : Legal<GPR, [i32]>;
def : Legal<VR, [f32, v4i16, v4f32]>;

// Softened, it is an integer vector to everything that only moves lanes.
let When = (all_of Soft) in def : TypeAction<Soften, [v4f16]>;

// Legal, it keeps its own type. No table marks its operations as expanded: they are, since no instruction does them.
let When = (all_of Held) in def : Legal<VR, [v4f16]>;

// Either way, arithmetic goes through f32.
def VWIDEN  : Instruction<"vwiden $dst, $a", v4f32, (ins v4f16:$a), (fpext $a)>;
def VNARROW : Instruction<"vnarrow $dst, $a", v4f16, (ins v4f32:$a), (fptrunc $a)>;
def VFADD   : Instruction<"vfadd $dst, $a, $b", v4f32, (ins v4f32:$a, v4f32:$b), (fadd $a, $b)>;

let When = (any_of Soft, Held) in {
  def : Lowering<(fadd v4f16:$a, v4f16:$b), (VNARROW (VFADD (VWIDEN $a), (VWIDEN $b)))>;
  def : Guarantee<[fadd], [v4f16]>;
}
