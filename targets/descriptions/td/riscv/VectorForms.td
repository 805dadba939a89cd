// The state that vector instructions read, and their shapes. Each is declared once for a width of lanes, on a vector of
// one lane: VADD_VV_i32 adds any legal vectors of i32. None keeps the lanes past those that the machine is set up for.

defvar RiscvLanes = [i8, i16, i32, i64];

// What goes with lanes of one type.
class RiscvLane<Type element> {
  defvar width = element.ElementBits;
  Vec Vector = ScalableOf<1, element>.Of;
  Type Integer = !cast<Type>("i" # width);
  Vec Integers = ScalableOf<1, Integer>.Of;
  dag Exists = (all_of !if(!eq(width, 64), FeatureZve64x, FeatureZve32x));
  // A lane can then come from one integer register.
  dag FitsWord = !if(!eq(width, 64), (all_of FeatureZve64x, Feature64bit), Exists);
  // Zve64x lacks the instructions that need a product of 128 bits.
  dag HasProducts = !if(!eq(width, 64), (all_of FeatureV), Exists);
  dag Poison = (Integers (shl (Integers 0), width));
  Imm AnyConstant = Imm<Integers, !shl(-1, !sub(width, 1)), !xor(!shl(-1, !sub(width, 1)), -1)>;
}

// ---- vtype and vl

// How assembly writes the state for a scalable type, and the number that stands for it.
class RiscvVtype<int lanes, int width> {
  defvar log = !sub(!logtwo(!mul(lanes, width)), 6);
  string Text = "e" # width # !if(!lt(log, 0), ", mf" # !shl(1, !if(!lt(log, 0), !sub(0, log), 0)),
                                  ", m" # !shl(1, !if(!lt(log, 0), 0, log))) # ", ta, mu";
  int Number = !or(0x40, !shl(!sub(!logtwo(width), 3), 3), !and(log, 7));
}

class RiscvLaneCounts<Type element> {
  list<int> All = !filter(lanes, [1, 2, 4, 8, 16, 32, 64], !le(!mul(lanes, element.ElementBits), 512));
}

foreach T = RiscvLanes in foreach lanes = RiscvLaneCounts<T>.All in {
  defvar V = ScalableOf<lanes, T>.Of;
  defvar vtype = RiscvVtype<lanes, T.ElementBits>.Text;
  let When = !if(!eq(lanes, 1), (all_of FeatureZve64x), RiscvLane<T>.Exists) in {
    if !le(lanes, 16) then def VSETIVLI_#V : SetVectors<"vsetivli zero, $n, " # vtype, V, (ins Imm<i32, 1, 31>:$n)>;
    let Result = i16 in {
      if !ge(lanes, 2) then let Cost = 2 in
        def VSETVLI_count_#V : SetVectors<"addi $dst, zero, $n; vsetvli zero, $dst, " # vtype, V,
                                          (ins Imm<i32, 1, 2047>:$n)>;
      def VSETVLI_#V : SetVectors<"vsetvli $dst, zero, " # vtype, V>;
    }
  }
}

// ---- vxrm, which says how fixed-point instructions round

def RiscvVxrm : State;
def RiscvHalvesUp : Setting<RiscvVxrm>;
def RiscvDown : Setting<RiscvVxrm>;
let When = (all_of FeatureZve32x) in {
  def CSRWI_vxrm_rnu : SetState<"csrwi vxrm, 0", RiscvHalvesUp>;
  def CSRWI_vxrm_rdn : SetState<"csrwi vxrm, 2", RiscvDown>;
}

// ---- Shapes

// The machine is set up for lanes of `on`.
class RiscvVector<string asm, Type result, dag operands, dag semantics, Type on>
    : Instruction<asm, result, operands, semantics>, AnyLength, OnVectors<RiscvLane<on>.Integers>;

class RiscvVectorRule<dag from, dag to> : Lowering<from, to>, AnyLength;

class RiscvV1<string mnemonic, Type T, dag semantics, Type To = T, Type on = T>
    : RiscvVector<mnemonic # " $dst, $a", RiscvLane<To>.Vector, (ins RiscvLane<T>.Vector:$a), semantics, on>;

// `$b` is a vector in the form `vv`, a scalar in `vx`, and an immediate in `vi`.
class RiscvV2<string mnemonic, Type T, dag second, dag semantics, Type To = T>
    : RiscvVector<mnemonic # " $dst, $a, $b", RiscvLane<To>.Vector, !con((ins RiscvLane<T>.Vector:$a), second),
                  semantics, T>;

class RiscvVV<string mnemonic, Type T, dag semantics, Type To = T>
    : RiscvV2<mnemonic # ".vv", T, (ins RiscvLane<T>.Vector:$b), semantics, To>;

class RiscvVI<string mnemonic, Type T, dag semantics, int lo = -16, int hi = 15, Type To = T>
    : RiscvV2<mnemonic # ".vi", T, (ins Imm<RiscvLane<T>.Vector, lo, hi>:$b), semantics, To>;

// It writes only the lanes that `$c` turns on, and the others stay as in `$old`.
class RiscvMaskedVV<string mnemonic, Type T, dag semantics, Type V = RiscvLane<T>.Vector>
    : RiscvVector<mnemonic # ".vv $dst, $a, $b, $c.t", V, (ins nxv1i1:$c, V:$a, V:$b, V:$old),
                  (select $c, semantics, $old), T> {
  let Tied = "old";
  let Regs = (ins V0:$c);
}

class RiscvFind<string name, Type T> { Instruction Inst = !cast<Instruction>(name # "_" # T); }

// The form `vx`, which is used for a constant that no immediate holds. It then saves filling a vector register.
multiclass RiscvVX<string mnemonic, Type T, Operation op, bit isReversed = false, Type To = T> {
  defvar it = RiscvLane<T>;
  defvar spread = (it.Vector (splat $b));
  defvar step = (RiscvFind<NAME # "_VX", T>.Inst $a, (extract_lane $b, 0));
  def NAME#_VX_#T : RiscvV2<mnemonic # ".vx", T, (ins T:$b), !if(isReversed, (op spread, $a), (op $a, spread)), To>,
                    EarlyClobber<!if(!eq(To, T), (any_of), (all_of))>;
  def : RiscvVectorRule<!if(isReversed, (op it.AnyConstant:$b, it.Vector:$a), (op it.Vector:$a, it.AnyConstant:$b)),
                        step>;
}
