// Float signs and comparisons, from one another and by integer operations alone, and the conversions of bf16.

// A float type seen as an integer: its fields, and the operands `$a` and `$b`.
class ExpansionFloatBits<Type float> {
  defvar width = float.ElementBits;
  defvar I = !cast<Type>("i" # width);
  defvar exponent = !cond(!eq(float, f16): 5, !eq(width, 64): 11, !eq(width, 128): 15, true: 8);
  defvar fraction = !sub(!sub(width, 1), exponent);
  defvar exponent_ones = !sub(!shl(1, exponent), 1);
  // A number in a dag has 64 bits, so wider masks are computed.
  defvar is_wide = !gt(width, 64);

  Type Int = I;
  dag Sign = !if(is_wide, (shl (I 1), (I 127)), (I !shl(-1, !and(!sub(width, 1), 63))));
  dag Magnitude = !if(is_wide, (lshr (I -1), (I 1)), (I !srl(-1, !and(!sub(65, width), 63))));
  dag Infinity = !if(is_wide, (shl (I exponent_ones), (I fraction)), (I !shl(exponent_ones, !and(fraction, 63))));
  dag A = (I (bitcast $a));
  dag B = (I (bitcast $b));
  dag SizeA = (and A, Magnitude);
  dag SizeB = (and B, Magnitude);
  dag AIsNaN = (icmp_sgt SizeA, Infinity);
  dag BIsNaN = (icmp_sgt SizeB, Infinity);
  dag AIsNumber = (icmp_sgt (add Infinity, (I 1)), SizeA);
  dag BIsNumber = (icmp_sgt (add Infinity, (I 1)), SizeB);
}

foreach F = [f16, bf16, f32, f64, f128] in {
  defvar it = ExpansionFloatBits<F>;
  defvar I = it.Int;

  def : Expansion<(fneg F:$a), (F (bitcast (xor it.A, it.Sign)))>;
  def : Expansion<(fabs F:$a), (F (bitcast it.SizeA))>;
  def : Expansion<(fcopysign F:$a, F:$b), (F (bitcast (or it.SizeA, (and it.B, it.Sign))))>;

  // As signed integers, these are in the order of the floats, with the two zeros equal.
  defvar top = (I !sub(F.ElementBits, 1));
  defvar rank_a = (sub (xor it.SizeA, (ashr it.A, top)), (ashr it.A, top));
  defvar rank_b = (sub (xor it.SizeB, (ashr it.B, top)), (ashr it.B, top));
  defvar ordered = (and it.AIsNumber, it.BIsNumber);
  defvar both_zero = (icmp_eq (or it.SizeA, it.SizeB), (I 0));
  def : Expansion<(fcmp_ord F:$a, F:$b), ordered>;
  def : Expansion<(fcmp_uno F:$a, F:$b), (or it.AIsNaN, it.BIsNaN)>;
  def : Expansion<(fcmp_oeq F:$a, F:$b), (or (and (icmp_eq it.A, it.B), it.AIsNumber), both_zero)>;
  def : Expansion<(fcmp_olt F:$a, F:$b), (and (icmp_slt rank_a, rank_b), ordered)>;
  def : Expansion<(fcmp_ole F:$a, F:$b), (and (icmp_sle rank_a, rank_b), ordered)>;

  foreach pair = [[fcmp_olt, fcmp_ogt], [fcmp_ole, fcmp_oge], [fcmp_ult, fcmp_ugt], [fcmp_ule, fcmp_uge]] in {
    defvar less = pair[0];
    defvar greater = pair[1];
    def : Expansion<(less F:$a, F:$b), (greater $b, $a)>;
    def : Expansion<(greater F:$a, F:$b), (less $b, $a)>;
  }
  foreach pair = [[fcmp_oeq, fcmp_une], [fcmp_ord, fcmp_uno]] in {
    defvar yes = pair[0];
    defvar no = pair[1];
    def : Expansion<(yes F:$a, F:$b), (xor (no $a, $b), (i1 1))>;
    def : Expansion<(no F:$a, F:$b), (xor (yes $a, $b), (i1 1))>;
  }
  def : Expansion<(fcmp_ord F:$a, F:$b), (and (fcmp_oeq $a, $a), (fcmp_oeq $b, $b))>;
  def : Expansion<(fcmp_ole F:$a, F:$b), (or (fcmp_olt $a, $b), (fcmp_oeq $a, $b))>;
  def : Expansion<(fcmp_ueq F:$a, F:$b), (or (fcmp_oeq $a, $b), (fcmp_uno $a, $b))>;
}

def : Expansion<(f32 (fpext bf16:$a)), (f32 (bitcast (shl (i32 (zext (i16 (bitcast $a)))), (i32 16))))>;

foreach it = [ExpansionFloatBits<f32>] in {
  // Adding just under a half, and the last bit that is kept, rounds a tie to even.
  defvar rounded = (add it.A, (add (and (lshr it.A, (i32 16)), (i32 1)), (i32 0x7fff)));
  defvar guarded = (select it.AIsNaN, (i32 0x7fc00000), rounded);
  def : Expansion<(bf16 (fptrunc f32:$a)), (bf16 (bitcast (i16 (trunc (lshr guarded, (i32 16))))))>;
  let Assumes = [NoNaNs] in
  def : Expansion<(bf16 (fptrunc f32:$a)), (bf16 (bitcast (i16 (trunc (lshr rounded, (i32 16))))))>;
}
