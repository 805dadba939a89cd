// Instructions, and the rules that lower operations to them.

// An intrinsic that is not among `!instances<Operation>()`, and so in no guarantee of everything.
class UnlistedIntrinsic<string name, Type result, dag operands, dag semantics> {
  string Name = name;
  Type Result = result;
  dag Operands = operands;
  dag Semantics = semantics;
}

// Its semantics is also its lowering of last resort. If that works lane by lane, any lane count is accepted.
// With ? for semantics it is opaque: an unknown function of its operands. Several may share a name, on different types.
class Intrinsic<string name, Type result, dag operands, dag semantics>
    : Operation, UnlistedIntrinsic<name, result, operands, semantics>;

// A result that follows the first of `of`. It is an intrinsic of its own too, on the same operands.
class FurtherResult<UnlistedIntrinsic of, string name, Type result, dag semantics>
    : UnlistedIntrinsic<of.Name # "." # name, result, of.Operands, semantics> {
  UnlistedIntrinsic Of = of;
}

def NoNaNs : Assumption;
def NoSignedZeros : Assumption;
def NoDenormals : Assumption;  // for fmul and fma, not before rounding either
def AnyNaN : Assumption;  // without it, a NaN from a minimum or maximum is one of the inputs, quieted or not

// An operand that must be one constant in this range, in every lane: (ins v8i16:$a, Imm<v8i16, 0, 15>:$n).
class Imm<Type type, int lo, int hi, bit perLane = false> {
  Type Of = type;
  int Lo = lo;
  int Hi = hi;
  bit PerLane = perLane;  // the lanes may differ; only for an instruction's operand of at most 128 bits
}

// A further result. (ins Carry:$c) reads a flag, and (Carry step) picks that result of a step.
class Output<Type type> { Type Of = type; }
class Flag : Output<i1>;

// Semantics that is a single operation on the operands makes the instruction a lowering of that operation. So does
// semantics that only picks lanes of its operands by an immediate: it is a shuffle for each value of that.
// An operand, or a rule's result, takes any value of its width and register class, with no bitcast written.
// An instruction that only sets flags has ? for its result and semantics.
class Instruction<string asm, Type result, dag operands, dag semantics> : Guarded {
  string Asm = asm;  // $dst is the result
  Type Result = result;
  dag Operands = operands;
  dag Semantics = semantics;
  int Cost = 1;                // at least 1
  list<Assumption> Assumes = [];
  string Tied = "";            // the operand that $dst overwrites
  dag Regs = (ins);            // classes other than the type's own, fixed registers too: (ins XMM0:$m)
  dag Sets = (ins);            // (ins (Carry (icmp_ult (add $a, $b), $a)))
  list<Output> Clobbers = [];  // no step of a sequence may clobber a flag that is still needed
  list<int> Encoding = [];     // handed to the user's encoder untouched
}

// Rough costs of the slow instructions on a type, in simple instructions. Past 128 bits, a divider works in turns.
class SlowCosts<Type type> {
  defvar turns = !if(!gt(!mul(type.Lanes, type.ElementBits), 128), !div(!mul(type.Lanes, type.ElementBits), 128), 1);
  defvar is_long = !gt(type.ElementBits, 32);
  int Division = !mul(turns, !if(!eq(type.Kind, "int"), !if(is_long, 24, 16), !if(is_long, 10, 6)));
  int SquareRoot = !mul(turns, !if(is_long, 14, 8));
}

// `to` mixes instructions and operations. It applies wherever all that it uses is available: `When` only narrows.
// A rule from (shuffle T:$a, T:$b, T:$m) gets any mask as the constant $m.
class Lowering<dag from, dag to> : Guarded {
  dag From = from;
  dag To = to;
  list<Assumption> Assumes = [];
}

// A lowering of lane-wise operations that is written on scalars, and stands for vectors of any lane count too.
class Expansion<dag from, dag to> : Lowering<from, to>;

class LibCall<dag from, string symbol> : Guarded {
  dag From = from;
  string Symbol = symbol;
  int Cost = 20;
  CallingConv Conv = ?;
}

// A promise, checked when the description compiles: each operation lowers on each type that suits it, under
// every feature set that meets `When`. A conversion is promised between the listed types.
class Guarantee<list<Operation> operations, list<Type> types> : Guarded {
  list<Operation> Operations = operations;
  list<Type> Types = types;
}
