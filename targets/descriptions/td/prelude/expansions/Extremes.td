// The float minimum and maximum operations: by integer operations alone, from one another, and from comparisons.

foreach F = [f16, bf16, f32, f64, f128] in foreach is_minimum = [true, false] in {
  defvar it = ExpansionFloatBits<F>;
  defvar I = it.Int;
  defvar propagating = !if(is_minimum, fminimum, fmaximum);
  defvar ignoring = !if(is_minimum, fminimumnum, fmaximumnum);
  defvar lax = !if(is_minimum, fminnum, fmaxnum);

  // The bits of floats grow with their magnitude, and those of NaNs are greatest. Read as signed integers, the negative
  // floats come first, and read as unsigned ones last. So the result is always one of two integer extremes, and the
  // other is that of the opposite operation with the opposite rule for NaNs.
  defvar least = !if(is_minimum, (smin it.A, it.B), (umin it.A, it.B));
  defvar greatest = !if(is_minimum, (smax it.A, it.B), (umax it.A, it.B));
  defvar turns = !if(is_minimum, (icmp_ugt greatest, it.Infinity), (icmp_sgt greatest, (or it.Infinity, it.Sign)));
  defvar opposite = !if(is_minimum, fmaximumnum, fminimumnum);
  def : Expansion<(propagating F:$a, F:$b), (F (bitcast (select turns, greatest, least)))>;
  def : Expansion<(opposite F:$a, F:$b), (F (bitcast (select turns, least, greatest)))>;
  def : Expansion<(lax F:$a, F:$b), (ignoring $a, $b)>;
  let Assumes = [NoNaNs] in def : Expansion<(ignoring F:$a, F:$b), (propagating $a, $b)>;

  // The rest pays only where the machine compares the type itself.
  if !and(!ne(F, bf16), !ne(F, f128)) then {
    defvar float_order = !if(is_minimum, fcmp_olt, fcmp_ogt);
    defvar favours_a = (float_order $a, $b);
    defvar plain = (select favours_a, $a, $b);
    defvar keeping_nans = (select (or favours_a, (fcmp_une $a, $a)), $a, $b);
    defvar dropping_nans = (select (or favours_a, (fcmp_une $b, $b)), $a, $b);

    // Equal operands differ at most in the sign of a zero, which a minimum takes from either and a maximum from both.
    defvar merge = !if(is_minimum, or, and);
    defvar tie = !if(is_minimum, (and it.A, (I (sext (fcmp_oeq $a, $b)))), (or it.A, (I (sext (fcmp_une $a, $b)))));
    def : Expansion<(propagating F:$a, F:$b), (F (bitcast (merge (I (bitcast keeping_nans)), tie)))>;
    def : Expansion<(ignoring F:$a, F:$b), (F (bitcast (merge (I (bitcast dropping_nans)), tie)))>;
    def : Expansion<(lax F:$a, F:$b), dropping_nans>;

    defvar a_is_number = (fcmp_oeq $a, $a);
    defvar b_is_number = (fcmp_oeq $b, $b);
    def : Expansion<(propagating F:$a, F:$b), (select a_is_number, (select b_is_number, (ignoring $a, $b), $b), $a)>;
    def : Expansion<(ignoring F:$a, F:$b), (propagating (select a_is_number, $a, $b), (select b_is_number, $b, $a))>;

    let Assumes = [AnyNaN] in
    def : Expansion<(propagating F:$a, F:$b),
                    (F (bitcast (or (I (bitcast (ignoring $a, $b))), (I (sext (fcmp_uno $a, $b))))))>, MakesUpNaN;
    let Assumes = [NoSignedZeros] in {
      def : Expansion<(propagating F:$a, F:$b), keeping_nans>;
      def : Expansion<(ignoring F:$a, F:$b), dropping_nans>;
    }
    let Assumes = [NoNaNs] in {
      def : Expansion<(propagating F:$a, F:$b), (F (bitcast (merge (I (bitcast plain)), tie)))>;
      def : Expansion<(propagating F:$a, F:$b), (ignoring $a, $b)>;
      def : Expansion<(lax F:$a, F:$b), plain>;
    }
    let Assumes = [NoNaNs, NoSignedZeros] in def : Expansion<(propagating F:$a, F:$b), (lax $a, $b)>;
  }
}
