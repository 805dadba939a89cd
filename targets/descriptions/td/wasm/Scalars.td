// The core instructions, on i32, i64, f32 and f64.

// A comparison of 64 bits gives an i32 too, which is not as wide as its operands. So it is held as an i1.
def : Booleans<[i32, f32], zext>;

// ---- Integers

multiclass WasmIntegers<Type T> {
  def _ADD : WasmBinary<"add", T, T, (add $a, $b)>;
  def _SUB : WasmBinary<"sub", T, T, (sub $a, $b)>;
  def _MUL : WasmBinary<"mul", T, T, (mul $a, $b)>;
  let Cost = SlowCosts<T>.Division in {
    def _DIV_S : WasmBinary<"div_s", T, T, (sdiv $a, $b)>;
    def _DIV_U : WasmBinary<"div_u", T, T, (udiv $a, $b)>;
    def _REM_S : WasmBinary<"rem_s", T, T, (srem $a, $b)>;
    def _REM_U : WasmBinary<"rem_u", T, T, (urem $a, $b)>;
  }
  def _AND : WasmBinary<"and", T, T, (and $a, $b)>;
  def _OR : WasmBinary<"or", T, T, (or $a, $b)>;
  def _XOR : WasmBinary<"xor", T, T, (xor $a, $b)>;
  def _ROTL : WasmBinary<"rotl", T, T, (rotl $a, $b)>;
  def _ROTR : WasmBinary<"rotr", T, T, (rotr $a, $b)>;
  def _CLZ : WasmUnary<"clz", T, T, (ctlz $a)>;
  def _CTZ : WasmUnary<"ctz", T, T, (cttz $a)>;
  def _POPCNT : WasmUnary<"popcnt", T, T, (ctpop $a)>;

  defvar count = (and $b, (T !sub(T.ElementBits, 1)));
  def _SHL : WasmBinary<"shl", T, T, (shl $a, count)>;
  def _SHR_S : WasmBinary<"shr_s", T, T, (ashr $a, count)>;
  def _SHR_U : WasmBinary<"shr_u", T, T, (lshr $a, count)>;
  def : Lowering<(shl T:$a, T:$b), (!cast<Instruction>(NAME # "_SHL") $a, $b)>;
  def : Lowering<(ashr T:$a, T:$b), (!cast<Instruction>(NAME # "_SHR_S") $a, $b)>;
  def : Lowering<(lshr T:$a, T:$b), (!cast<Instruction>(NAME # "_SHR_U") $a, $b)>;

  defm "" : WasmSignedCompares<T>, WasmUnsignedCompares<T>;
  def _EQZ : Instruction<WasmShape<T>.Name # ".eqz $dst, $a", i32, (ins T:$a), (zext (icmp_eq $a, (T 0)))>;
}
defm I32 : WasmIntegers<i32>;
defm I64 : WasmIntegers<i64>;

def I32_WRAP_I64 : WasmUnary<"wrap_i64", i32, i64, (trunc $a)>;
def I64_EXTEND_I32_S : WasmUnary<"extend_i32_s", i64, i32, (sext $a)>;
def I64_EXTEND_I32_U : WasmUnary<"extend_i32_u", i64, i32, (zext $a)>;

let When = (all_of FeatureSignExt) in {
  def I32_EXTEND8_S : WasmUnary<"extend8_s", i32, i8, (sext $a)>;
  def I32_EXTEND16_S : WasmUnary<"extend16_s", i32, i16, (sext $a)>;
}

// ---- Floats

defm F32 : WasmFloats<f32>;
defm F64 : WasmFloats<f64>;
def F32_COPYSIGN : WasmBinary<"copysign", f32, f32, (fcopysign $a, $b)>;
def F64_COPYSIGN : WasmBinary<"copysign", f64, f64, (fcopysign $a, $b)>;

def F64_PROMOTE_F32 : WasmUnary<"promote_f32", f64, f32, (fpext $a)>;
def F32_DEMOTE_F64 : WasmUnary<"demote_f64", f32, f64, (fptrunc $a)>;

// ---- Selects

foreach T = [i32, i64, f32, f64] in {
  defvar name = !toupper(WasmShape<T>.Name) # "_SELECT";
  def "" # name : Instruction<WasmShape<T>.Name # ".select $dst, $a, $b, $c", T, (ins T:$a, T:$b, i32:$c),
                              (select (icmp_ne $c, (i32 0)), $a, $b)>;
  def : Lowering<(select i1:$c, T:$a, T:$b), (!cast<Instruction>(name) $a, $b, (i32 (zext $c)))>;
}

// Straight from a comparison of 64 bits, the condition needs no mask.
def : Lowering<(smin i64:$a, i64:$b), (I64_SELECT $a, $b, (I64_LT_S $a, $b))>;
def : Lowering<(smax i64:$a, i64:$b), (I64_SELECT $a, $b, (I64_GT_S $a, $b))>;
def : Lowering<(umin i64:$a, i64:$b), (I64_SELECT $a, $b, (I64_LT_U $a, $b))>;
def : Lowering<(umax i64:$a, i64:$b), (I64_SELECT $a, $b, (I64_GT_U $a, $b))>;

defvar WasmAOrB = (F64_SELECT $a, $b, (F64_EQ $a, $a));
defvar WasmBOrA = (F64_SELECT $b, $a, (F64_EQ $b, $b));
def : Lowering<(fminimumnum f64:$a, f64:$b), (F64_MIN WasmAOrB, WasmBOrA)>;
def : Lowering<(fmaximumnum f64:$a, f64:$b), (F64_MAX WasmAOrB, WasmBOrA)>;
