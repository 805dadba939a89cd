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
    defvar mask = !if(!eq(half, "low"), lanes.Low, lanes.High);
    defvar a = (Wide (extend (shuffle $a, $a, mask)));
    defvar b = (Wide (extend (shuffle $b, $b, mask)));
    def prefix # !toupper("extend_" # half # suffix) : WasmUnary<"extend_" # half # suffix, Wide, T, a>;
    def prefix # !toupper("extmul_" # half # suffix) : WasmBinary<"extmul_" # half # suffix, Wide, T, (mul a, b)>;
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

  if !and(!ne(T, v4i32), !not(is_signed)) then
    def prefix # !toupper("extadd_pairwise" # suffix) : WasmUnary<"extadd_pairwise" # suffix, Wide, T,
        (add (Wide (extend (shuffle $a, $a, lanes.Even))), (Wide (extend (shuffle $a, $a, lanes.Odd))))>;
}

// ---- Two doubles, to and from two lanes of 32 bits

defvar WasmLowPair = (shuffle $a, $a, [0, 1]);
defvar WasmPaddedPair = (shuffle $a, $a, [0, 1, ?, ?]);

multiclass WasmToDoubles<string name, Type From, Operation convert> {
  defvar Pair = WasmHalves<From>.Half;
  def "" : WasmUnary<name, v2f64, From, (convert WasmLowPair)>;
  def : Lowering<(v2f64 (convert Pair:$a)), (!cast<Instruction>(NAME) WasmPaddedPair)>;
}
defm F64X2_PROMOTE_LOW_F32X4 : WasmToDoubles<"promote_low_f32x4", v4f32, fpext>;
defm F64X2_CONVERT_LOW_I32X4_S : WasmToDoubles<"convert_low_i32x4_s", v4i32, sitofp>;
defm F64X2_CONVERT_LOW_I32X4_U : WasmToDoubles<"convert_low_i32x4_u", v4i32, uitofp>;

multiclass WasmFromDoubles<string name, Type To, Operation convert> {
  defvar Pair = WasmHalves<To>.Half;
  defvar result = (!cast<Instruction>(NAME) $a);
  def "" : WasmUnary<name, To, v2f64, (concat (Pair (convert $a)), (Pair 0))>;
  def : Lowering<(Pair (convert v2f64:$a)), (shuffle result, result, [0, 1])>;
}
defm F32X4_DEMOTE_F64X2_ZERO : WasmFromDoubles<"demote_f64x2_zero", v4f32, fptrunc>;
defm I32X4_TRUNC_SAT_F64X2_S_ZERO : WasmFromDoubles<"trunc_sat_f64x2_s_zero", v4i32, fptosi>;
defm I32X4_TRUNC_SAT_F64X2_U_ZERO : WasmFromDoubles<"trunc_sat_f64x2_u_zero", v4i32, fptoui>;

}
