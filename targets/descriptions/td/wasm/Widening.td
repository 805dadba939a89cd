// The instructions of simd128 that change the width of lanes, and the conversions and products built on them.

// Some of the lanes of a vector, and a half-sized vector in the low lanes of a whole one.
class WasmHalves<Type T> {
  defvar half = !div(T.Lanes, 2);
  Type Half = Vec<half, WasmShape<T>.Lane>;
  list<int> Low = !range(half);
  list<int> High = !range(half, T.Lanes);
  list<int> Even = !range(0, T.Lanes, 2);
  list<int> Odd = !range(1, T.Lanes, 2);
  list<int> Padded = !foreach(lane, !range(T.Lanes), !if(!lt(lane, half), lane, ?));
}

let When = (all_of FeatureSimd128) in {

// ---- Integers

foreach pair = [[v16i8, v8i16], [v8i16, v4i32], [v4i32, v2i64]] in foreach is_signed = [true, false] in {
  defvar T = pair[0];
  defvar Wide = pair[1];
  defvar lanes = WasmHalves<T>;
  defvar Half = lanes.Half;
  defvar extend = !if(is_signed, sext, zext);
  defvar prefix = !toupper(WasmShape<Wide>.Name) # "_";
  defvar suffix = "_" # WasmShape<T>.Name # !if(is_signed, "_s", "_u");

  foreach half = ["low", "high"] in {
    defvar widen = !cast<Operation>(!cast<string>(extend) # "_" # half);
    defvar multiply = !cast<Operation>(!if(is_signed, "smul_", "umul_") # half);
    def prefix # !toupper("extend_" # half # suffix) : WasmUnary<"extend_" # half # suffix, Wide, T, (widen $a)>;
    def prefix # !toupper("extmul_" # half # suffix)
        : WasmBinary<"extmul_" # half # suffix, Wide, T, (multiply $a, $b)>;
  }
  defvar extend_low = !cast<Instruction>(prefix # !toupper("extend_low" # suffix));
  defvar extend_high = !cast<Instruction>(prefix # !toupper("extend_high" # suffix));
  defvar Double = Vec<T.Lanes, WasmShape<Wide>.Lane>;
  def : Lowering<(Wide (extend Half:$a)), (extend_low (shuffle $a, $a, lanes.Padded))>;
  def : Lowering<(Double (extend T:$a)), (concat (extend_low $a), (extend_high $a))>;

  // The full products, of which a shuffle keeps one half of each.
  defvar low = (T (bitcast (!cast<Instruction>(prefix # !toupper("extmul_low" # suffix)) $a, $b)));
  defvar high = (T (bitcast (!cast<Instruction>(prefix # !toupper("extmul_high" # suffix)) $a, $b)));
  defvar mulh = !if(is_signed, smulh, umulh);
  def : Lowering<(mulh T:$a, T:$b), (shuffle low, high, !range(1, !mul(T.Lanes, 2), 2))>;
  if !and(!eq(T, v16i8), !not(is_signed)) then
    def : Lowering<(mul T:$a, T:$b), (shuffle low, high, !range(0, 32, 2))>;

  defvar multiply = !if(is_signed, smul_wide, umul_wide);
  def : Lowering<(multiply Half:$a, Half:$b), (!cast<Instruction>(prefix # !toupper("extmul_low" # suffix))
                                                  (shuffle $a, $a, lanes.Padded), (shuffle $b, $b, lanes.Padded))>;

  if !ne(T, v4i32) then {
    def prefix # !toupper("extadd_pairwise" # suffix)
        : WasmUnary<"extadd_pairwise" # suffix, Wide, T, (!cast<Operation>(!if(is_signed, sadd_pairs, uadd_pairs)) $a)>;

    defvar name = "narrow_" # WasmShape<Wide>.Name # !if(is_signed, "_s", "_u");
    defvar narrow = !if(is_signed, narrow_ssat, narrow_ssat_u);
    defvar saturate = !if(is_signed, trunc_ssat, trunc_ssat_u);
    def !toupper(WasmShape<T>.Name # "_" # name) : WasmBinary<name, T, Wide, (narrow $a, $b)>;
    def : Lowering<(Half (saturate Wide:$a)), (shuffle (narrow $a, $a), (narrow $a, $a), lanes.Low)>;
    def : Lowering<(T (saturate Double:$a)), (narrow (shuffle $a, $a, lanes.Low), (shuffle $a, $a, lanes.High))>;
  }
}

def I32X4_DOT_I16X8_S : WasmBinary<"dot_i16x8_s", v4i32, v8i16, (sdot2 $a, $b)>;

// ---- Two doubles, to and from two lanes of 32 bits

defvar WasmLowPair = (shuffle $a, $a, [0, 1]);
defvar WasmPaddedPair = (shuffle $a, $a, [0, 1, ?, ?]);

multiclass WasmToDoubles<string name, Type From, Operation convert> {
  defvar Pair = WasmHalves<From>.Half;
  def "" : WasmUnary<name, v2f64, From, (!cast<Operation>(!cast<string>(convert) # "_low") $a)>;
  def : Lowering<(v2f64 (convert Pair:$a)), (!cast<Instruction>(NAME) WasmPaddedPair)>;
}
defm F64X2_PROMOTE_LOW_F32X4 : WasmToDoubles<"promote_low_f32x4", v4f32, fpext>;
defm F64X2_CONVERT_LOW_I32X4_S : WasmToDoubles<"convert_low_i32x4_s", v4i32, sitofp>;
defm F64X2_CONVERT_LOW_I32X4_U : WasmToDoubles<"convert_low_i32x4_u", v4i32, uitofp>;

multiclass WasmFromDoubles<string name, Type To, Operation convert> {
  defvar Pair = WasmHalves<To>.Half;
  defvar result = (!cast<Instruction>(NAME) $a);
  def "" : WasmUnary<name, To, v2f64, (!cast<Operation>(!cast<string>(convert) # "_zero") $a)>;
  def : Lowering<(Pair (convert v2f64:$a)), (shuffle result, result, [0, 1])>;
}
defm F32X4_DEMOTE_F64X2_ZERO : WasmFromDoubles<"demote_f64x2_zero", v4f32, fptrunc>;
defm I32X4_TRUNC_SAT_F64X2_S_ZERO : WasmFromDoubles<"trunc_sat_f64x2_s_zero", v4i32, fptosi_sat>;
defm I32X4_TRUNC_SAT_F64X2_U_ZERO : WasmFromDoubles<"trunc_sat_f64x2_u_zero", v4i32, fptoui_sat>;
def : Lowering<(v2i32 (fptosi v2f64:$a)), (v2i32 (fptosi_sat $a))>;
def : Lowering<(v2i32 (fptoui v2f64:$a)), (v2i32 (fptoui_sat $a))>;

}
