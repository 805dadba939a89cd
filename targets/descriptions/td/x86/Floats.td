// Float arithmetic, logic and comparisons, on scalars and vectors.

// Single and double precision, in every form.
defvar X86FloatShapes = !listflatten(!foreach(lane, [f32, f64],
    !listconcat([X86Shape<X86Sse, lane, true>, X86Shape<X86Xmm, lane, true>],
                !foreach(form, X86Forms, X86Shape<form, lane>))));
defvar X86HalfShapes = !listconcat([X86Shape<X86Xmm, f16, true>], !foreach(form, X86EvexForms, X86Shape<form, f16>));

class X86Predicate<string name, Operation op> {
  string Name = name;
  Operation Op = op;
}
defvar X86FloatPredicates = [X86Predicate<"EQ", fcmp_oeq>, X86Predicate<"NEQ", fcmp_une>, X86Predicate<"LT", fcmp_olt>,
                             X86Predicate<"LE", fcmp_ole>, X86Predicate<"ORD", fcmp_ord>,
                             X86Predicate<"UNORD", fcmp_uno>, X86Predicate<"NLT", fcmp_uge>,
                             X86Predicate<"NLE", fcmp_ugt>];
defvar X86AvxPredicates = !listconcat(X86FloatPredicates,
                                      [X86Predicate<"EQ_UQ", fcmp_ueq>, X86Predicate<"NEQ_OQ", fcmp_one>]);

foreach v = !listconcat(X86FloatShapes, X86HalfShapes) in {
  defvar T = v.Of;
  defvar since = !if(!eq(v.LaneBits, 32), FeatureSse, FeatureSse2);

  defm "" : X86Binary<v, "ADD" # v.Size, (fadd $a, $b), since>;
  defm "" : X86Binary<v, "SUB" # v.Size, (fsub $a, $b), since>;
  defm "" : X86Binary<v, "MUL" # v.Size, (fmul $a, $b), since>;
  let Cost = SlowCosts<T>.Division in defm "" : X86Binary<v, "DIV" # v.Size, (fdiv $a, $b), since>;
  // On a NaN, or on two zeros, these give the second operand as it is.
  defm "" : X86Binary<v, "MIN" # v.Size, (select (fcmp_olt $a, $b), $a, $b), since>;
  defm "" : X86Binary<v, "MAX" # v.Size, (select (fcmp_ogt $a, $b), $a, $b), since>;
  def : Lowering<(fpmin T:$a, T:$b), (X86Find<v, "MIN" # v.Size>.Inst $b, $a)>;
  def : Lowering<(fpmax T:$a, T:$b), (X86Find<v, "MAX" # v.Size>.Inst $b, $a)>;

  let Cost = SlowCosts<T>.SquareRoot in
  if !and(v.IsScalar, v.IsVex) then {
    // The extra operand gives the upper lanes.
    let Asm = "vsqrt" # !tolower(v.Size) # " $dst, $a, $a" in defm "" : X86Unary<v, "SQRT" # v.Size, (fsqrt $a)>;
  } else {
    defm "" : X86Unary<v, "SQRT" # v.Size, (fsqrt $a), since>;
  }

  if v.IsVex then
  let When = !con(v.Needs, (all_of FeatureFma)), Tied = "a", Asm = "vfmadd213" # !tolower(v.Size) # " $dst, $b, $c" in
  defm "" : X86Simd<v, "FMADD213" # v.Size, (ins T:$a, T:$b, T:$c), (fma $a, $b, $c)>;

  if v.IsScalar then {
    // An unordered pair sets the flags of less, equal and parity at once.
    def ""#v.Prefix # "UCOMI" # v.Size # v.Suffix
        : X86Test<!tolower(v.Prefix # "UCOMI" # v.Size) # " $a, $b", (ins T:$a, T:$b),
                  (ins (CondA (fcmp_ogt $a, $b)), (CondAE (fcmp_oge $a, $b)), (CondP (fcmp_uno $a, $b)),
                       (CondNP (fcmp_ord $a, $b)), (CondE (fcmp_ueq $a, $b)), (CondNE (fcmp_one $a, $b)),
                       (CondB (fcmp_ult $a, $b)), (CondBE (fcmp_ule $a, $b))),
                  !con((all_of since), v.Needs)>;
  }
}

// Logic, and comparisons that give lanes of ones. A scalar uses the packed logic, and so stays in its register.
foreach v = X86FloatShapes in {
  defvar T = v.Of;
  defvar I = v.Int;
  defvar since = !if(!eq(v.LaneBits, 32), FeatureSse, FeatureSse2);
  defvar packed = !if(!eq(v.LaneBits, 32), "PS", "PD");
  defvar a = (I (bitcast $a));
  defvar b = (I (bitcast $b));

  defvar bitwise = !cond(!eq(v.Bits, 512): (all_of FeatureAvx512dq), v.IsVex: v.Needs,
                         true: !con((all_of since), v.Needs));
  defm "" : X86Binary<v, "AND" # packed, (and a, b), when = bitwise>;
  defm "" : X86Binary<v, "ANDN" # packed, (and (xor a, -1), b), when = bitwise>;
  defm "" : X86Binary<v, "OR" # packed, (or a, b), when = bitwise>;
  defm "" : X86Binary<v, "XOR" # packed, (xor a, b), when = bitwise>;

  if !lt(v.Bits, 512) then {
    foreach predicate = !if(v.IsVex, X86AvxPredicates, X86FloatPredicates) in
    defm "" : X86Binary<v, "CMP" # predicate.Name # v.Size, (I (sext (predicate.Op $a, $b))), since>;

    let Regs = !if(v.IsVex, (ins), (ins XMM0:$m)) in
    defm "" : X86Simd<v, "BLENDV" # packed, (ins T:$a, T:$b, T:$m), (select (icmp_slt (I (bitcast $m)), 0), $b, $a),
                      FeatureSse4_1>;
  }
}

// The instructions of a float shape that rules are made of.
class X86FloatInstructions<X86Shape v> {
  defvar packed = !if(!eq(v.LaneBits, 32), "PS", "PD");
  Instruction And = X86Find<v, "AND" # packed>.Inst;
  Instruction AndNot = X86Find<v, "ANDN" # packed>.Inst;
  Instruction Or = X86Find<v, "OR" # packed>.Inst;
  Instruction Xor = X86Find<v, "XOR" # packed>.Inst;
  dag Sign = (v.Of !shl(-1, !sub(v.LaneBits, 1)));
  dag Magnitude = (v.Of !srl(-1, !sub(65, v.LaneBits)));
}

foreach v = X86FloatShapes in {
  defvar T = v.Of;
  defvar I = v.Int;
  defvar it = X86FloatInstructions<v>;

  def : Lowering<(fneg T:$a), (it.Xor $a, it.Sign)>;
  def : Lowering<(fabs T:$a), (it.And $a, it.Magnitude)>;
  def : Lowering<(fcopysign T:$a, T:$b), (it.Or (it.And $a, it.Magnitude), (it.And $b, it.Sign))>;

  if !lt(v.Bits, 512) then
  foreach predicate = !cond(v.IsScalar: X86FloatPredicates[0...1], v.IsVex: X86AvxPredicates,
                            true: X86FloatPredicates) in
  def : Lowering<(I (sext (predicate.Op T:$a, T:$b))),
                 (I (bitcast (X86Find<v, "CMP" # predicate.Name # v.Size>.Inst $a, $b)))>;
}

foreach v = !filter(v, !listconcat(X86FloatShapes, X86HalfShapes), v.IsScalar) in {
  defvar T = v.Of;
  defvar compare = (X86Find<v, "UCOMI" # v.Size>.Inst $a, $b);
  def : Lowering<(i8 (zext (fcmp_ogt T:$a, T:$b))), (SETA (CondA compare))>;
  def : Lowering<(i8 (zext (fcmp_oge T:$a, T:$b))), (SETAE (CondAE compare))>;
  def : Lowering<(i8 (zext (fcmp_uno T:$a, T:$b))), (SETP (CondP compare))>;
  def : Lowering<(i8 (zext (fcmp_ord T:$a, T:$b))), (SETNP (CondNP compare))>;
  def : Lowering<(i8 (zext (fcmp_ueq T:$a, T:$b))), (SETE (CondE compare))>;
  def : Lowering<(i8 (zext (fcmp_one T:$a, T:$b))), (SETNE (CondNE compare))>;
  def : Lowering<(i8 (zext (fcmp_ult T:$a, T:$b))), (SETB (CondB compare))>;
  def : Lowering<(i8 (zext (fcmp_ule T:$a, T:$b))), (SETBE (CondBE compare))>;
}

// AVX has no integer logic on 256 bits.
let When = (not FeatureAvx2) in {
  def : Lowering<(and v8i32:$a, v8i32:$b), (VANDPS_256 $a, $b)>;
  def : Lowering<(or v8i32:$a, v8i32:$b), (VORPS_256 $a, $b)>;
  def : Lowering<(xor v8i32:$a, v8i32:$b), (VXORPS_256 $a, $b)>;
}
