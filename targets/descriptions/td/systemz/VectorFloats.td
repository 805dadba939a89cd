// Float lanes in the vector registers, and the scalar minimum and maximum that came with them.

// Mode 1 propagates a NaN and mode 4 ignores it. Both put -0 below +0, and keep a NaN's payload.
multiclass SystemZExtremes<Type T, string format> {
  let When = SystemZHasVectors1 in {
    def MIN # format # _1 : SystemZBinary<T, (fminimum $a, $b), "$dst, $a, $b, 1">;
    def MAX # format # _1 : SystemZBinary<T, (fmaximum $a, $b), "$dst, $a, $b, 1">;
    def MIN # format # _4 : SystemZBinary<T, (fminimumnum $a, $b), "$dst, $a, $b, 4">;
    def MAX # format # _4 : SystemZBinary<T, (fmaximumnum $a, $b), "$dst, $a, $b, 4">;
  }
}
defm WF : SystemZExtremes<f32, "SB">;
defm WF : SystemZExtremes<f64, "DB">;
defm VF : SystemZExtremes<v4f32, "SB">;
defm VF : SystemZExtremes<v2f64, "DB">;

// NAME is the format's letters in a mnemonic.
multiclass SystemZFloatLanes<Type V, Type I> {
  def VFA # NAME : SystemZBinary<V, (fadd $a, $b)>;
  def VFS # NAME : SystemZBinary<V, (fsub $a, $b)>;
  def VFM # NAME : SystemZBinary<V, (fmul $a, $b)>;
  let Cost = SlowCosts<V>.Division in def VFD # NAME : SystemZBinary<V, (fdiv $a, $b)>;
  let Cost = SlowCosts<V>.SquareRoot in def VFSQ # NAME : SystemZUnary<V, V, (fsqrt $a)>;
  foreach it = SystemZRoundings in
  def VFI # NAME # _ # it.Mode : SystemZUnary<V, V, (it.Op $a), "$dst, $a, 4, " # it.Mode>;
  def VFMA # NAME : SystemZ<"$dst, $a, $b, $c", V, (ins V:$a, V:$b, V:$c), (fma $a, $b, $c)>;
  def VFLC # NAME : SystemZUnary<V, V, (fneg $a)>;
  def VFLP # NAME : SystemZUnary<V, V, (fabs $a)>;
  def VFCE # NAME : SystemZ<"$dst, $a, $b", I, (ins V:$a, V:$b), (sext (fcmp_oeq $a, $b))>;
  def VFCH # NAME : SystemZ<"$dst, $a, $b", I, (ins V:$a, V:$b), (sext (fcmp_ogt $a, $b))>;
  def VFCHE # NAME : SystemZ<"$dst, $a, $b", I, (ins V:$a, V:$b), (sext (fcmp_oge $a, $b))>;
}
let When = SystemZHasVectors in defm DB : SystemZFloatLanes<v2f64, v2i64>;
let When = SystemZHasVectors1 in defm SB : SystemZFloatLanes<v4f32, v4i32>;

foreach V = [v8f16, v4f32, v2f64] in
  def : Lowering<(fcopysign V:$a, V:$b), (VSEL $b, $a, (V !shl(-1, !sub(V.ElementBits, 1))))>;

// ---- Conversions. Rounding mode 5 is toward zero.

multiclass SystemZConversions<Type V, string float, Type I, string integer> {
  def "" # float # integer # B : SystemZUnary<V, I, (sitofp $a), "$dst, $a, 0, 0">;
  def "" # float # L # integer # B : SystemZUnary<V, I, (uitofp $a), "$dst, $a, 0, 0">;
  def "" # integer # float # B : SystemZUnary<I, V, (fptosi $a), "$dst, $a, 0, 5">;
  def L # integer # float # B : SystemZUnary<I, V, (fptoui $a), "$dst, $a, 0, 5">;
}
let When = SystemZHasVectors in defm VC : SystemZConversions<v2f64, "D", v2i64, "G">;
let When = SystemZHasVectors2 in defm VC : SystemZConversions<v4f32, "E", v4i32, "F">;

// These keep an f32 in the high half of each f64 lane.
let When = SystemZHasVectors in {
  def VLDEB : SystemZUnary<v2f64, v4f32, (fpext (shuffle $a, $a, [1, 3]))>;
  def VLEDB : SystemZUnary<v4f32, v2f64, (shuffle (v2f32 (fptrunc $a)), (v2f32 (fptrunc $a)), [?, 0, ?, 1]),
                           "$dst, $a, 0, 0">;
}
def : Lowering<(v2f64 (fpext v2f32:$a)), (VLDEB (shuffle $a, $a, [?, 0, ?, 1]))>;
def : Lowering<(v2f32 (fptrunc v2f64:$a)), (shuffle (VLEDB $a), (VLEDB $a), [1, 3])>;
