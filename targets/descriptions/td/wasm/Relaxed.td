// Relaxed SIMD. Engines differ on some inputs, and so can use their machine's own instruction.
//
// These come after their strict counterparts, and so win a tie wherever those inputs cannot arise.

class WasmTernary<string name, Type T, Type From, dag semantics>
    : Instruction<WasmShape<T>.Name # "." # name # " $dst, $a, $b, $c", T, (ins From:$a, From:$b, T:$c), semantics>;

// For a caller who accepts whatever the engine gives. These have LLVM's names.
class WasmRelaxed<string name, Type result, dag operands>
    : UnlistedIntrinsic<"llvm.wasm.relaxed." # name, result, operands, ?>;

def wasm_relaxed_swizzle : WasmRelaxed<"swizzle", v16i8, (ins v16i8:$a, v16i8:$b)>;
def wasm_relaxed_q15mulr : WasmRelaxed<"q15mulr.signed", v8i16, (ins v8i16:$a, v8i16:$b)>;
def wasm_relaxed_dot : WasmRelaxed<"dot.i8x16.i7x16.signed", v8i16, (ins v16i8:$a, v16i8:$b)>;
def wasm_relaxed_dot_add : WasmRelaxed<"dot.i8x16.i7x16.add.signed", v4i32, (ins v16i8:$a, v16i8:$b, v4i32:$c)>;
foreach T = [v4f32, v2f64] in foreach name = ["madd", "nmadd"] in
def wasm_relaxed_#name#_#T : WasmRelaxed<name, T, (ins T:$a, T:$b, T:$c)>;

let When = (all_of FeatureSimd128, FeatureRelaxedSimd) in {

def I8X16_RELAXED_SWIZZLE : WasmBinary<"relaxed_swizzle", v16i8, v16i8, (wasm_relaxed_swizzle $a, $b)>;
def I16X8_RELAXED_Q15MULR_S : WasmBinary<"relaxed_q15mulr_s", v8i16, v8i16, (wasm_relaxed_q15mulr $a, $b)>;
def I16X8_RELAXED_DOT_I8X16_I7X16_S : WasmBinary<"relaxed_dot_i8x16_i7x16_s", v8i16, v16i8, (wasm_relaxed_dot $a, $b)>;
def I32X4_RELAXED_DOT_I8X16_I7X16_ADD_S
    : WasmTernary<"relaxed_dot_i8x16_i7x16_add_s", v4i32, v16i8, (wasm_relaxed_dot_add $a, $b, $c)>;

foreach T = [v4f32, v2f64] in {
  defvar prefix = !toupper(WasmShape<T>.Name) # "_RELAXED_";
  foreach name = ["madd", "nmadd"] in
  def ""#prefix # !toupper(name)
      : WasmTernary<"relaxed_" # name, T, T, (!cast<WasmRelaxed>("wasm_relaxed_" # name # "_" # T) $a, $b, $c)>;

  let Assumes = [NoNaNs, NoSignedZeros] in {
    def ""#prefix # "MIN" : WasmBinary<"relaxed_min", T, T, (fminimum $a, $b)>;
    def ""#prefix # "MAX" : WasmBinary<"relaxed_max", T, T, (fmaximum $a, $b)>;
  }
}

// A mask that is neither all ones nor all zeros in a lane gives poison here.
foreach T = [v16i8, v8i16, v4i32, v2i64] in {
  defvar name = !toupper(WasmShape<T>.Name) # "_RELAXED_LANESELECT";
  def ""#name : WasmTernary<"relaxed_laneselect", T, T,
                            (select (icmp_eq $c, -1), $a, (select (icmp_eq $c, 0), $b, (shl (T 1), T.ElementBits)))>;
  defvar Condition = Vec<T.Lanes, i1>;
  foreach V = !cond(!eq(T, v4i32): [T, v4f32], !eq(T, v2i64): [T, v2f64], true: [T]) in
  def : Lowering<(select Condition:$c, V:$a, V:$b), (!cast<Instruction>(name) $a, $b, (T (sext (freeze $c))))>;
}

def I32X4_RELAXED_TRUNC_F32X4_S : WasmUnary<"relaxed_trunc_f32x4_s", v4i32, v4f32, (fptosi $a)>;
def I32X4_RELAXED_TRUNC_F32X4_U : WasmUnary<"relaxed_trunc_f32x4_u", v4i32, v4f32, (fptoui $a)>;

}
