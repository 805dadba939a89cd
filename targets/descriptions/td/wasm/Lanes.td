// The instructions of simd128 that move lanes, and the shuffles.

let When = (all_of FeatureSimd128) in {

multiclass WasmLanes<Type T> {
  defvar shape = WasmShape<T>.Name;
  defvar Lane = WasmShape<T>.Lane;
  defvar Index = Imm<i32, 0, !sub(T.Lanes, 1)>;

  // A narrow lane travels in an i32.
  defvar extract = !if(!lt(T.ElementBits, 32), "extract_lane_u", "extract_lane");

  def _SPLAT : WasmUnary<"splat", T, Lane, (splat $a)>;
  def "_" # !toupper(extract) : Instruction<shape # "." # extract # " $dst, $a, $n", Lane, (ins T:$a, Index:$n),
                                            (extract_lane $a, $n)>;
  def _REPLACE_LANE : Instruction<shape # ".replace_lane $dst, $a, $x, $n", T, (ins T:$a, Lane:$x, Index:$n),
                                  (insert_lane $a, $x, $n)>;

  if !lt(T.ElementBits, 32) then {
    def _EXTRACT_LANE_S : Instruction<shape # ".extract_lane_s $dst, $a, $n", i32, (ins T:$a, Index:$n),
                                      (sext_lane $a, $n)>;
    def _EXTRACT_LANE_U_I32 : Instruction<shape # ".extract_lane_u $dst, $a, $n", i32, (ins T:$a, Index:$n),
                                          (zext_lane $a, $n)>;
  }
}
defm I8X16 : WasmLanes<v16i8>;
defm I16X8 : WasmLanes<v8i16>;
defm I32X4 : WasmLanes<v4i32>;
defm I64X2 : WasmLanes<v2i64>;
defm F32X4 : WasmLanes<v4f32>;
defm F64X2 : WasmLanes<v2f64>;

def I8X16_SWIZZLE : WasmBinary<"swizzle", v16i8, v16i8, (swizzle $a, $b)>;

// A wider lane is its bytes. An index is first cut to just past the end, so that it stays out of range.
def : Lowering<(swizzle v8i16:$a, v8i16:$n),
               (I8X16_SWIZZLE $a, (add (mul (umin $n, (v8i16 8)), (v8i16 0x0202)), (v8i16 0x0100)))>;
foreach T = [v4i32, v4f32] in
  def : Lowering<(swizzle T:$a, v4i32:$n),
                 (I8X16_SWIZZLE $a, (add (mul (umin $n, (v4i32 4)), (v4i32 0x04040404)), (v4i32 0x03020100)))>;

// An index of 16 or more is out of range for the first swizzle, and one below that for the second.
def I8X16_SHUFFLE : Instruction<"i8x16.shuffle $dst, $a, $b, $m", v16i8,
                                (ins v16i8:$a, v16i8:$b, Imm<v16i8, 0, 31, true>:$m),
                                (or (swizzle $a, $m), (swizzle $b, (sub $m, (v16i8 16))))>;

// A shuffle of wider lanes is one of bytes too.
def : Lowering<(shuffle v16i8:$a, v16i8:$b, v16i8:$m), (I8X16_SHUFFLE $a, $b, $m)>;

}
