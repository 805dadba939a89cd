// Moves, constants, loads and stores.

foreach R = [I32, I64, F32, F64] in {
  defvar name = !tolower(!cast<string>(R));
  // A value is on the stack between the builder's `local.get` and `local.set`, so a copy takes no bytes.
  def R#_COPY : MoveBits<"copy $dst, $a", R, R, Int<R.Bits>>, FreeCopy;
  let Cost = 3 in def R#_LOAD : Load<name # ".load $dst, $m", R, Int<R.Bits>>;
  def R#_STORE : Store<name # ".store $a, $dst", R, Int<R.Bits>>;
}
def I32_CONST : MoveNumber<"i32.const $dst, $i", I32, i32, -2147483648, 0x7fffffff>;
def I64_CONST : MoveNumber<"i64.const $dst, $i", I64, i64, 0x8000000000000000, 0x7fffffffffffffff>;

def I32_FROM_I64 : MoveBits<"i32.wrap_i64 $dst, $a", I32, I64, i32>;
def I64_FROM_I32 : MoveBits<"i64.extend_i32_u $dst, $a", I64, I32, i32>;
def I32_FROM_F32 : MoveBits<"i32.reinterpret_f32 $dst, $a", I32, F32, i32>;
def F32_FROM_I32 : MoveBits<"f32.reinterpret_i32 $dst, $a", F32, I32, i32>;
def I64_FROM_F64 : MoveBits<"i64.reinterpret_f64 $dst, $a", I64, F64, i64>;
def F64_FROM_I64 : MoveBits<"f64.reinterpret_i64 $dst, $a", F64, I64, i64>;

let When = (all_of FeatureSimd128) in {
  def V128_COPY : MoveBits<"copy $dst, $a", V128, V128, v2i64>, FreeCopy;
  let Cost = 3 in def V128_LOAD : Load<"v128.load $dst, $m", V128, v2i64>;
  def V128_STORE : Store<"v128.store $a, $dst", V128, v2i64>;
  def V128_CONST : Transfer<"v128.const $dst, $i", v16i8, (ins Imm<v16i8, 0, 255, true>:$i), (v16i8 $i)>;

  foreach at = !range(6) in {
    defvar shape = ["i8x16", "i16x8", "i32x4", "i64x2", "f32x4", "f64x2"][at];
    defvar T = [v16i8, v8i16, v4i32, v2i64, v4i32, v2i64][at];
    defvar R = [I32, I32, I32, I64, F32, F64][at];
    defvar extract = !if(!lt(T.ElementBits, 32), ".extract_lane_u", ".extract_lane");
    def !toupper(shape)#_FROM_LANE : MoveFromLane<shape # extract # " $dst, $a, $n", R, V128, T>;
    def !toupper(shape)#_TO_LANE : MoveToLane<shape # ".replace_lane $dst, $a, $b, $n", V128, R, T>;
    def !toupper(shape)#_TO_ALL_LANES : MoveToAllLanes<shape # ".splat $dst, $a", V128, R, T>;
  }
}

// Without `simd128`, the features that make a vector legal have no instruction that moves one.
let When = (any_of FeatureSimd128, (not (any_of FeatureRelaxedSimd, FeatureFp16))) in def : MachineGuarantee;
