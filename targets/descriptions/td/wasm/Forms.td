// The shapes of instructions. A record is named after its mnemonic: `i32x4.min_s` is I32X4_MIN_S.
//
// Assembly names the result and operands as if there were registers. The machine takes the operands from its stack, in
// the order written.

// The machine's name for a type (i32, or i32x4), the type of one lane, and the integers of its shape.
class WasmShape<Type T> {
  string Name = !if(!eq(T.Kind, "int"), "i", "f") # T.ElementBits # !if(T.Lanes, "x" # T.Lanes, "");
  Type Lane = !cast<Type>(!if(!eq(T.Kind, "int"), "i", "f") # T.ElementBits);
  Type Int = !cast<Type>(!if(T.Lanes, "v" # T.Lanes, "") # "i" # T.ElementBits);
}

// An instruction whose mnemonic starts with the name of its result's type.
class WasmUnary<string name, Type T, Type From, dag semantics>
    : Instruction<WasmShape<T>.Name # "." # name # " $dst, $a", T, (ins From:$a), semantics>;

class WasmBinary<string name, Type T, Type From, dag semantics>
    : Instruction<WasmShape<T>.Name # "." # name # " $dst, $a, $b", T, (ins From:$a, From:$b), semantics>;

// A scalar comparison gives an i32 of 0 or 1, and a vector one gives lanes of 0 or -1.
class WasmCompare<string name, Type T, Operation compare>
    : Instruction<WasmShape<T>.Name # "." # name # " $dst, $a, $b", !if(T.Lanes, WasmShape<T>.Int, i32),
                  (ins T:$a, T:$b), !if(T.Lanes, (sext (compare $a, $b)), (zext (compare $a, $b)))>;

multiclass WasmSignedCompares<Type T> {
  def _EQ : WasmCompare<"eq", T, icmp_eq>;
  def _NE : WasmCompare<"ne", T, icmp_ne>;
  def _LT_S : WasmCompare<"lt_s", T, icmp_slt>;
  def _LE_S : WasmCompare<"le_s", T, icmp_sle>;
  def _GT_S : WasmCompare<"gt_s", T, icmp_sgt>;
  def _GE_S : WasmCompare<"ge_s", T, icmp_sge>;
}

multiclass WasmUnsignedCompares<Type T> {
  def _LT_U : WasmCompare<"lt_u", T, icmp_ult>;
  def _LE_U : WasmCompare<"le_u", T, icmp_ule>;
  def _GT_U : WasmCompare<"gt_u", T, icmp_ugt>;
  def _GE_U : WasmCompare<"ge_u", T, icmp_uge>;
}

// What scalar and vector floats have alike.
multiclass WasmFloats<Type T> {
  def _ADD : WasmBinary<"add", T, T, (fadd $a, $b)>;
  def _SUB : WasmBinary<"sub", T, T, (fsub $a, $b)>;
  def _MUL : WasmBinary<"mul", T, T, (fmul $a, $b)>;
  let Cost = SlowCosts<T>.Division in def _DIV : WasmBinary<"div", T, T, (fdiv $a, $b)>;
  let Cost = SlowCosts<T>.SquareRoot in def _SQRT : WasmUnary<"sqrt", T, T, (fsqrt $a)>;
  def _NEG : WasmUnary<"neg", T, T, (fneg $a)>;
  def _ABS : WasmUnary<"abs", T, T, (fabs $a)>;
  def _FLOOR : WasmUnary<"floor", T, T, (ffloor $a)>;
  def _CEIL : WasmUnary<"ceil", T, T, (fceil $a)>;
  def _TRUNC : WasmUnary<"trunc", T, T, (ftrunc $a)>;
  def _NEAREST : WasmUnary<"nearest", T, T, (froundeven $a)>;

  // An engine may give any NaN.
  let Assumes = [AnyNaN] in {
    def _MIN : WasmBinary<"min", T, T, (fminimum $a, $b)>;
    def _MAX : WasmBinary<"max", T, T, (fmaximum $a, $b)>;
  }

  def _EQ : WasmCompare<"eq", T, fcmp_oeq>;
  def _NE : WasmCompare<"ne", T, fcmp_une>;
  def _LT : WasmCompare<"lt", T, fcmp_olt>;
  def _LE : WasmCompare<"le", T, fcmp_ole>;
  def _GT : WasmCompare<"gt", T, fcmp_ogt>;
  def _GE : WasmCompare<"ge", T, fcmp_oge>;
}
