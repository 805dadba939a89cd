// Rounding to a whole number, and the conversions to integers that saturate.

class ExpansionFraction<Type float> {
  int Bits = !cond(!eq(float, f16): 10, !eq(float, bf16): 7, !eq(float, f32): 23, !eq(float, f64): 52, true: 112);
}

// The float that is 2^exponent.
class ExpansionPowerOfTwo<Type float, int exponent> {
  defvar I = ExpansionFloatBits<float>.Int;
  defvar fraction = ExpansionFraction<float>.Bits;
  defvar bias = !sub(!shl(1, !sub(!sub(float.ElementBits, 2), fraction)), 1);
  dag Bits = (shl (I !add(bias, exponent)), fraction);
  dag Value = (float (bitcast Bits));
}

foreach F = [f16, bf16, f32, f64, f128] in {
  defvar I = ExpansionFloatBits<F>.Int;

  // From this power on, every float is whole. So adding it to a smaller one rounds that.
  defvar whole = ExpansionPowerOfTwo<F, ExpansionFraction<F>.Bits>.Value;
  defvar size = (fabs $a);
  if !ne(F, f128) then
  def : Expansion<(froundeven F:$a),
                  (select (fcmp_olt size, whole), (fcopysign (fsub (fadd size, whole), whole), $a), $a)>;

  defvar nearest = (froundeven $a);
  defvar excess = (and (I (sext (fcmp_olt $a, nearest))), ExpansionPowerOfTwo<F, 0>.Bits);
  def : Expansion<(ffloor F:$a), (fsub nearest, (F (bitcast excess)))>;
  def : Expansion<(fceil F:$a), (fneg (ffloor (fneg $a)))>;
  def : Expansion<(ftrunc F:$a), (fcopysign (ffloor size), $a)>;

  // A half itself would also carry the float just below a half up to 1.
  defvar nearly_half = (F (bitcast (sub ExpansionPowerOfTwo<F, -1>.Bits, 1)));
  def : Expansion<(fround F:$a), (ftrunc (fadd $a, (fcopysign nearly_half, $a)))>;
}

// Sums of f128 are mostly calls. So the bits below the point are made to carry if it is to grow, and then cleared.
foreach it = [ExpansionFloatBits<f128>] in {
  defvar one = ExpansionPowerOfTwo<f128, 0>.Bits;
  defvar below_point = (lshr (lshr (i128 -1), 16), (sub (lshr it.SizeA, 112), 16383));
  defvar is_odd = (icmp_ne (and it.SizeA, (add below_point, 1)), 0);
  defvar large = (and (add it.SizeA, (add (lshr below_point, 1), (i128 (zext is_odd)))), (xor below_point, -1));
  defvar small = (select (icmp_ugt it.SizeA, ExpansionPowerOfTwo<f128, -1>.Bits), one, 0);
  defvar rounded = (or (select (icmp_ult it.SizeA, one), small, large), (and it.A, it.Sign));
  def : Expansion<(froundeven f128:$a),
                  (f128 (bitcast (select (icmp_ult it.SizeA, ExpansionPowerOfTwo<f128, 112>.Bits), rounded, it.A)))>;
}

foreach F = [f32, f64] in {
  defvar I = ExpansionFloatBits<F>.Int;
  defvar is_too_great = (fcmp_oge $a, ExpansionPowerOfTwo<F, F.ElementBits>.Value);
  def : Expansion<(I (fptoui_sat F:$a)), (or (freeze (I (fptoui (fpmax 0, $a)))), (I (sext is_too_great)))>;
}

// A double holds the bounds of an i32 exactly, so it can be brought into range first.
def : Expansion<(i32 (fptoui_sat f64:$a)), (fptoui (fpmin 0x41efffffffe00000, (fpmax 0, $a)))>;
foreach number = [(f64 (bitcast (and (i64 (bitcast $a)), (i64 (sext (fcmp_oeq $a, $a))))))] in
def : Expansion<(i32 (fptosi_sat f64:$a)), (fptosi (fpmin (fpmax number, 0xc1e0000000000000), 0x41dfffffffc00000))>;
