// Conversions between scalar floats and integers.

def I32_REINTERPRET_F32 : WasmUnary<"reinterpret_f32", i32, f32, (bitcast $a)>;
def I64_REINTERPRET_F64 : WasmUnary<"reinterpret_f64", i64, f64, (bitcast $a)>;
def F32_REINTERPRET_I32 : WasmUnary<"reinterpret_i32", f32, i32, (bitcast $a)>;
def F64_REINTERPRET_I64 : WasmUnary<"reinterpret_i64", f64, i64, (bitcast $a)>;

foreach I = [i32, i64] in foreach F = [f32, f64] in foreach is_signed = [true, false] in {
  defvar int_name = WasmShape<I>.Name;
  defvar float_name = WasmShape<F>.Name;
  defvar sign = !if(is_signed, "_s", "_u");
  defvar to_float = !if(is_signed, sitofp, uitofp);
  defvar to_int = !if(is_signed, fptosi, fptoui);

  defvar convert = "convert_" # int_name # sign;
  def !toupper(float_name # "_" # convert) : WasmUnary<convert, F, I, (to_float $a)>;

  defvar saturating = "trunc_sat_" # float_name # sign;
  let When = (all_of FeatureNontrappingFptoint) in
  def !toupper(int_name # "_" # saturating)
      : WasmUnary<saturating, I, F, (!cast<Operation>(!if(is_signed, fptosi_sat, fptoui_sat)) $a)>;
  def : Lowering<(I (to_int F:$a)), (!cast<Instruction>(!toupper(int_name # "_" # saturating)) $a)>;

  // The first version of the machine traps where the result does not fit. Only a division can say so: this one is by
  // 1, or else by poison.
  defvar trapping = "trunc_" # float_name # sign;
  defvar exact = (I (to_int $a));
  def !toupper(int_name # "_" # trapping) : WasmUnary<trapping, I, F, (udiv exact, (or (and exact, (I 0)), (I 1)))>;

  // So a value that is too large, or a NaN, is first replaced by the least that fits.
  defvar bound = !sub(I.ElementBits, is_signed);
  defvar limit = !if(!eq(F, f32), !shl(!add(127, bound), 23), !shl(!add(1023, bound), 52));
  defvar least = !if(is_signed, (fneg (F limit)), (F 0));
  defvar prefix = !toupper(float_name);
  defvar size = (!cast<Instruction>(prefix # "_ABS") $a);
  defvar fits = (!cast<Instruction>(prefix # "_LT") size, (F limit));
  defvar safe = (!cast<Instruction>(prefix # "_SELECT") !if(is_signed, (F $a), size), least, fits);
  def : Lowering<(I (to_int F:$a)), (!cast<Instruction>(!toupper(int_name # "_" # trapping)) safe)>;
}
