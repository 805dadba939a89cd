// f128, for which the libraries have no arithmetic. It is in a pair of float registers until the vector registers
// take it, and conversions to and from integers still use a pair then.

defvar SystemZInPairs = (all_of SystemZHasFloats, (not SystemZHasVectors1));

// Assembly names a pair by its first register, which has the high half.
class SystemZOnPairs<dag semantics> : SystemZInPlace<f128, semantics, "$dst:hi, $b:hi"> {
  let Regs = (ins FPRPair:$dst, FPRPair:$a, FPRPair:$b);
}

let When = SystemZInPairs in {
  let Clobbers = SystemZFlags, Cost = 4 in {
    def AXBR : SystemZOnPairs<(fadd $a, $b)>;
    def SXBR : SystemZOnPairs<(fsub $a, $b)>;
  }
  let Cost = 8 in def MXBR : SystemZOnPairs<(fmul $a, $b)>;
  let Cost = 19 in def DXBR : SystemZOnPairs<(fdiv $a, $b)>;
  let Regs = (ins FPRPair:$dst, FPRPair:$a) in {
    let Cost = 30 in def SQXBR : SystemZUnary<f128, f128, (fsqrt $a), "$dst:hi, $a:hi">;
    foreach it = SystemZRoundings in
    def FIXBR_ # it.Mode : SystemZUnary<f128, f128, (it.Op $a), "$dst:hi, " # it.Mode # ", $a:hi">;
  }
}

let When = SystemZHasVectors1 in {
  let Cost = 4 in {
    def WFAXB : SystemZBinary<f128, (fadd $a, $b)>;
    def WFSXB : SystemZBinary<f128, (fsub $a, $b)>;
  }
  let Cost = 8 in {
    def WFMXB : SystemZBinary<f128, (fmul $a, $b)>;
    def WFMAXB : SystemZ<"$dst, $a, $b, $c", f128, (ins f128:$a, f128:$b, f128:$c), (fma $a, $b, $c)>;
  }
  let Cost = 19 in def WFDXB : SystemZBinary<f128, (fdiv $a, $b)>;
  let Cost = 30 in def WFSQXB : SystemZUnary<f128, f128, (fsqrt $a)>;
  foreach it = SystemZRoundings in
  def WFIXB_ # it.Mode : SystemZUnary<f128, f128, (it.Op $a), "$dst, $a, 4, " # it.Mode>;
  def WFLLD : SystemZUnary<f128, f64, (fpext $a), "$dst, $a:v">;
  def WFLRX : SystemZUnary<f64, f128, (fptrunc $a), "$dst:v, $a, 0, 0">;
}

// ---- Conversions. Rounding mode 5 is toward zero.

let When = SystemZHasFloats in {
  let Regs = (ins FPRPair:$dst) in {
    def LXEBR : SystemZUnary<f128, f32, (fpext $a), "$dst:hi, $a">;
    def LXDBR : SystemZUnary<f128, f64, (fpext $a), "$dst:hi, $a">;
  }
  // These write a whole pair, and leave the narrow result in its first register.
  defvar high_single = (shuffle (v4f32 (splat (f32 (fptrunc $a)))), (v4f32 0), [?, ?, ?, 0]);
  defvar high_double = (shuffle (v2f64 (splat (f64 (fptrunc $a)))), (v2f64 0), [?, 0]);
  let Regs = (ins FPRPair:$dst, FPRPair:$a) in {
    def LEXBR : SystemZUnary<f128, f128, (bitcast (freeze high_single)), "$dst:hi, $a:hi">;
    def LDXBR : SystemZUnary<f128, f128, (bitcast (freeze high_double)), "$dst:hi, $a:hi">;
  }
  def : Lowering<(f32 (fptrunc f128:$a)), (extract_lane (v4f32 (bitcast (LEXBR $a))), 3)>;
  def : Lowering<(f64 (fptrunc f128:$a)), (extract_lane (v2f64 (bitcast (LDXBR $a))), 1)>;
}

foreach I = [i32, i64] in {
  defvar integer = !if(!eq(I, i32), "F", "G");
  let When = SystemZHasFloats in {
    let Regs = (ins FPRPair:$dst) in def CX # integer # BR : SystemZUnary<f128, I, (sitofp $a), "$dst:hi, $a">;
    let Regs = (ins FPRPair:$a), Clobbers = SystemZFlags in
    def C # integer # XBR : SystemZUnary<I, f128, (fptosi $a), "$dst, 5, $a:hi">;
  }
  let When = (all_of SystemZHasFloats, FeatureFpExtension) in {
    let Regs = (ins FPRPair:$dst) in def CXL # integer # BR : SystemZUnary<f128, I, (uitofp $a), "$dst:hi, 0, $a, 0">;
    let Regs = (ins FPRPair:$a), Clobbers = SystemZFlags in
    def CL # integer # XBR : SystemZUnary<I, f128, (fptoui $a), "$dst, 5, $a:hi, 0">;
  }
}
