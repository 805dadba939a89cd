// Types, the registers that hold them, and what becomes of those that no register holds.

// Two records of the same shape are the same type, whatever their names.
class Type<string kind, int elementBits> {
  string Kind = kind;  // "int", "float" or "bfloat"
  int ElementBits = elementBits;
  int Lanes = 0;  // 0 for a scalar
  bit Scalable = false;
}
class Int<int width> : Type<"int", width>;
class Vec<int lanes, Type element, bit scalable = false> : Type<element.Kind, element.ElementBits> {
  Type Element = element;
  let Lanes = lanes;
  let Scalable = scalable;
}
foreach width = [1, 8, 16, 32, 64, 128] in def i#width : Int<width>;
foreach width = [16, 32, 64, 128] in def f#width : Type<"float", width>;
def bf16 : Type<"bfloat", 16>;
foreach element = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in
  foreach lanes = [1, 2, 3, 4, 8, 16, 32, 64] in def v#lanes#element : Vec<lanes, element>;

// A class may be wider than a type that it holds. For scalable registers, the width is the least.
class RegisterClass<int width> { int Bits = width; }

// Of two that name one type, the later gives its class.
class Legal<RegisterClass registers, list<Type> types> : Guarded {
  RegisterClass Registers = registers;
  list<Type> Types = types;
}

// The action to prefer for types that are not legal. Where it cannot apply, LLVM's fallbacks do.
// Of two that name one type, the later holds.
class Action;
def Promote : Action;      // wider integer lanes; on f16 or bf16: no rounding between operations (__fp16)
def SoftPromote : Action;  // kept as bits, computed in f32, rounded after each operation (_Float16)
def Soften : Action;       // the integer type of the same shape: v4f16 -> v4i16
def Widen : Action;
def Split : Action;
def Scalarize : Action;
class TypeAction<Action action, list<Type> types> : Guarded {
  Action Prefer = action;
  list<Type> Types = types;
  bit InFloatRegister = false;  // with SoftPromote: pass f16 in the register of f32, not that of i16
}

// With no convention, these types are passed as `like` is, and not in the registers that they legalize to.
// One with more lanes takes several of it.
class PassedAs<Type like, list<Type> types> : Guarded {
  Type Like = like;
  list<Type> Types = types;
}

// With no convention, a value that would take more than `most` registers of the type `part` is passed by its address.
class PassedByReference<Type part, int most> : Guarded {
  Type Part = part;
  int Most = most;
}

// The first rule that names a type decides; other types travel in the registers that they legalize to.
class PassIn<RegisterClass registers, list<Type> types> {
  RegisterClass Registers = registers;
  list<Type> Types = types;
}
class CallingConv<string name, list<PassIn> rules> : Guarded {
  string Name = name;
  list<PassIn> Rules = rules;
  bit AppliesToParts = false;  // the rules then decide for each of those registers too, by its type
}

// How a register holds a comparison of these types, and how `select` on them takes it: integer lanes as wide
// as the operands', 0/1 by zext or 0/-1 by sext. So (sext (fcmp_olt $a, $b)) lowers fcmp_olt, with no trip
// through a legalized v4i1. Types not named here use i1 lanes, as in mask registers.
class Booleans<list<Type> types, Operation extend> : Guarded {
  list<Type> Types = types;
  Operation Extend = extend;
}
