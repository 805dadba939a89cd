// Binary floats in the floating-point registers. Arithmetic takes the current rounding mode, which must be to nearest.

// The roundings to a whole number, with the number of each mode.
class SystemZRounding<Operation op, int mode> {
  Operation Op = op;
  int Mode = mode;
}
defvar SystemZRoundings = [SystemZRounding<fround, 1>, SystemZRounding<froundeven, 4>, SystemZRounding<ftrunc, 5>,
                           SystemZRounding<fceil, 6>, SystemZRounding<ffloor, 7>];

// NAME is the format's letter in a mnemonic.
multiclass SystemZFloats<Type F> {
  let When = SystemZHasFloats in {
    let Clobbers = SystemZFlags in {
      def A # NAME # BR : SystemZInPlace<F, (fadd $a, $b)>;
      def S # NAME # BR : SystemZInPlace<F, (fsub $a, $b)>;
    }
    def M # !if(!eq(F, f32), "E", "") # NAME # BR : SystemZInPlace<F, (fmul $a, $b)>;
    let Cost = SlowCosts<F>.Division in def D # NAME # BR : SystemZInPlace<F, (fdiv $a, $b)>;
    let Cost = SlowCosts<F>.SquareRoot in def SQ # NAME # BR : SystemZUnary<F, F, (fsqrt $a)>;
    foreach it = SystemZRoundings in
    def FI # NAME # BR_ # it.Mode : SystemZUnary<F, F, (it.Op $a), "$dst, " # it.Mode # ", $a">;
    let Tied = "c" in def MA # NAME # BR : SystemZ<"$dst, $a, $b", F, (ins F:$a, F:$b, F:$c), (fma $a, $b, $c)>;
  }

  // Rounding mode 5 is toward zero.
  foreach I = [i32, i64] in {
    defvar integer = !if(!eq(I, i32), "F", "G");
    let When = SystemZHasFloats in {
      def C # NAME # integer # BR : SystemZUnary<F, I, (sitofp $a)>;
      let Clobbers = SystemZFlags in def C # integer # NAME # BR : SystemZUnary<I, F, (fptosi $a), "$dst, 5, $a">;
    }
    let When = (all_of SystemZHasFloats, FeatureFpExtension) in {
      def C # NAME # L # integer # BR : SystemZUnary<F, I, (uitofp $a), "$dst, 0, $a, 0">;
      let Clobbers = SystemZFlags in def CL # integer # NAME # BR : SystemZUnary<I, F, (fptoui $a), "$dst, 5, $a, 0">;
    }
  }
}
defm E : SystemZFloats<f32>;
defm D : SystemZFloats<f64>;

let When = SystemZHasFloats in {
  def LDEBR : SystemZUnary<f64, f32, (fpext $a)>;
  def LEDBR : SystemZUnary<f32, f64, (fptrunc $a)>;

  // Every format has its sign in the register's top bit.
  foreach F = [f16, f32, f64] in {
    def LCDFR_ # F : SystemZUnary<F, F, (fneg $a)>;
    def LPDFR_ # F : SystemZUnary<F, F, (fabs $a)>;
    def CPSDR_ # F : SystemZBinary<F, (fcopysign $a, $b), "$dst, $b, $a">;
  }
}
