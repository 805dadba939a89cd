// The instructions of simd128 that keep the width of their lanes.

let When = (all_of FeatureSimd128) in {

def : Booleans<[v16i8, v8i16, v4i32, v2i64, v4f32, v2f64], sext>;

// ---- Bits

class WasmBits<string asm, dag operands, dag semantics> : Instruction<"v128." # asm, v16i8, operands, semantics>;

def V128_AND : WasmBits<"and $dst, $a, $b", (ins v16i8:$a, v16i8:$b), (and $a, $b)>;
def V128_OR : WasmBits<"or $dst, $a, $b", (ins v16i8:$a, v16i8:$b), (or $a, $b)>;
def V128_XOR : WasmBits<"xor $dst, $a, $b", (ins v16i8:$a, v16i8:$b), (xor $a, $b)>;
def V128_NOT : WasmBits<"not $dst, $a", (ins v16i8:$a), (xor $a, (v16i8 -1))>;
def V128_ANDNOT : WasmBits<"andnot $dst, $a, $b", (ins v16i8:$a, v16i8:$b), (and $a, (xor $b, (v16i8 -1)))>;
def V128_BITSELECT : WasmBits<"bitselect $dst, $a, $b, $m", (ins v16i8:$a, v16i8:$b, v16i8:$m),
                              (or (and $a, $m), (and $b, (xor $m, (v16i8 -1))))>;

def V128_ANY_TRUE : Instruction<"v128.any_true $dst, $a", i32, (ins v16i8:$a), (any_true $a)>;

def : Lowering<(andnot v16i8:$a, v16i8:$b), (V128_ANDNOT $a, $b)>;
def : Lowering<(bitselect v16i8:$m, v16i8:$a, v16i8:$b), (V128_BITSELECT $a, $b, $m)>;
foreach T = [v8i16, v4i32, v2i64] in {
  def : Lowering<(any_true T:$a), (V128_ANY_TRUE $a)>;
  def : Lowering<(and T:$a, T:$b), (V128_AND $a, $b)>;
  def : Lowering<(or T:$a, T:$b), (V128_OR $a, $b)>;
  def : Lowering<(xor T:$a, T:$b), (V128_XOR $a, $b)>;
  def : Lowering<(xor T:$a, (T -1)), (V128_NOT $a)>;
}
foreach T = [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64] in {
  defvar Mask = WasmShape<T>.Int;
  defvar Condition = Vec<T.Lanes, i1>;
  def : Lowering<(select Condition:$c, T:$a, T:$b), (V128_BITSELECT $a, $b, (Mask (sext $c)))>;
}

// ---- Integers

multiclass WasmShift<string name, Type T, Operation shift> {
  def "" : Instruction<WasmShape<T>.Name # "." # name # " $dst, $a, $n", T, (ins T:$a, i32:$n),
                       (!cast<Operation>(!cast<string>(shift) # "_scalar") $a, $n)>;

  // All lanes move by one count, which is a scalar.
  defvar first = (extract_lane $n, (i32 0));
  defvar scalar = !cond(!lt(T.ElementBits, 32): (zext first), !eq(T.ElementBits, 32): first, true: (trunc first));
  def : Lowering<(shift T:$a, Imm<T, 0, !sub(T.ElementBits, 1)>:$n), (!cast<Instruction>(NAME) $a, (i32 scalar))>;
}

multiclass WasmIntegerLanes<Type T> {
  def _ADD : WasmBinary<"add", T, T, (add $a, $b)>;
  def _SUB : WasmBinary<"sub", T, T, (sub $a, $b)>;
  def _NEG : WasmUnary<"neg", T, T, (sub (T 0), $a)>;
  def _ABS : WasmUnary<"abs", T, T, (abs $a)>;
  defm _SHL : WasmShift<"shl", T, shl>;
  defm _SHR_S : WasmShift<"shr_s", T, ashr>;
  defm _SHR_U : WasmShift<"shr_u", T, lshr>;
  defm "" : WasmSignedCompares<T>;
  def _ALL_TRUE : Instruction<WasmShape<T>.Name # ".all_true $dst, $a", i32, (ins T:$a), (all_true $a)>;
  def _BITMASK : Instruction<WasmShape<T>.Name # ".bitmask $dst, $a", i32, (ins T:$a), (bitmask $a)>;

  if !ge(T.ElementBits, 16) then def _MUL : WasmBinary<"mul", T, T, (mul $a, $b)>;
  if !le(T.ElementBits, 16) then {
    def _ADD_SAT_S : WasmBinary<"add_sat_s", T, T, (sadd_sat $a, $b)>;
    def _ADD_SAT_U : WasmBinary<"add_sat_u", T, T, (uadd_sat $a, $b)>;
    def _SUB_SAT_S : WasmBinary<"sub_sat_s", T, T, (ssub_sat $a, $b)>;
    def _SUB_SAT_U : WasmBinary<"sub_sat_u", T, T, (usub_sat $a, $b)>;
    def _AVGR_U : WasmBinary<"avgr_u", T, T, (uavg_ceil $a, $b)>;
  }
  if !le(T.ElementBits, 32) then {
    def _MIN_S : WasmBinary<"min_s", T, T, (smin $a, $b)>;
    def _MIN_U : WasmBinary<"min_u", T, T, (umin $a, $b)>;
    def _MAX_S : WasmBinary<"max_s", T, T, (smax $a, $b)>;
    def _MAX_U : WasmBinary<"max_u", T, T, (umax $a, $b)>;
    defm "" : WasmUnsignedCompares<T>;
  }
}
defm I8X16 : WasmIntegerLanes<v16i8>;
defm I16X8 : WasmIntegerLanes<v8i16>;
defm I32X4 : WasmIntegerLanes<v4i32>;
defm I64X2 : WasmIntegerLanes<v2i64>;

def I8X16_POPCNT : WasmUnary<"popcnt", v16i8, v16i8, (ctpop $a)>;
def I16X8_Q15MULR_SAT_S : WasmBinary<"q15mulr_sat_s", v8i16, v8i16, (smul_fraction $a, $b)>;

// ---- Floats

multiclass WasmFloatLanes<Type T> : WasmFloats<T> {
  // These pick an operand and keep its bits: the first, unless the second is strictly better.
  def _PMIN : WasmBinary<"pmin", T, T, (fpmin $a, $b)>;
  def _PMAX : WasmBinary<"pmax", T, T, (fpmax $a, $b)>;
}
defm F32X4 : WasmFloatLanes<v4f32>;
defm F64X2 : WasmFloatLanes<v2f64>;

def F32X4_CONVERT_I32X4_S : WasmUnary<"convert_i32x4_s", v4f32, v4i32, (sitofp $a)>;
def F32X4_CONVERT_I32X4_U : WasmUnary<"convert_i32x4_u", v4f32, v4i32, (uitofp $a)>;
def I32X4_TRUNC_SAT_F32X4_S : WasmUnary<"trunc_sat_f32x4_s", v4i32, v4f32, (fptosi_sat $a)>;
def I32X4_TRUNC_SAT_F32X4_U : WasmUnary<"trunc_sat_f32x4_u", v4i32, v4f32, (fptoui_sat $a)>;
def : Lowering<(v4i32 (fptosi v4f32:$a)), (I32X4_TRUNC_SAT_F32X4_S $a)>;
def : Lowering<(v4i32 (fptoui v4f32:$a)), (I32X4_TRUNC_SAT_F32X4_U $a)>;

}
