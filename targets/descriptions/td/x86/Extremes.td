// The float minimums and maximums.

class X86Extreme<bit minimum> {
  bit IsMinimum = minimum;
  string Mnemonic = !if(minimum, "MIN", "MAX");
  Operation Propagating = !if(minimum, fminimum, fmaximum);
  Operation Ignoring = !if(minimum, fminimumnum, fmaximumnum);
  Operation Lax = !if(minimum, fminnum, fmaxnum);
}
defvar X86Extremes = [X86Extreme<true>, X86Extreme<false>];

// By `min` and `max`, which give `b` where `a` may be wanted: on a NaN, and on two zeros.
foreach v = !listconcat(X86FloatShapes, X86HalfShapes) in foreach extreme = X86Extremes in {
  defvar T = v.Of;
  defvar pick = X86Find<v, extreme.Mnemonic # v.Size>.Inst;
  defvar picked = (pick $a, $b);
  let Assumes = [NoNaNs] in def : Lowering<(extreme.Lax T:$a, T:$b), picked>;

  if !and(!lt(v.Bits, 512), !gt(v.LaneBits, 16)) then {
    defvar it = X86FloatInstructions<v>;
    defvar blend = X86Find<v, !if(!eq(v.LaneBits, 32), "BLENDVPS", "BLENDVPD")>.Inst;
    defvar unordered = X86Find<v, "CMPUNORD" # v.Size>.Inst;

    // A minimum is negative if `a` is, and a maximum only if `a` is.
    defvar signed = !if(extreme.IsMinimum, (it.Or picked, (it.And $a, it.Sign)),
                        (it.And picked, (it.Or $a, it.Magnitude)));
    let Assumes = [NoNaNs] in def : Lowering<(extreme.Propagating T:$a, T:$b), signed>;
    let Assumes = [AnyNaN] in
    if extreme.IsMinimum then
      def : Lowering<(fminimum T:$a, T:$b), (it.Or picked, (pick $b, $a))>;
    else if !not(v.IsVex) then
      def : Lowering<(fmaximum T:$a, T:$b), (it.Or signed, (unordered $a, $a))>;

    foreach propagates = [true, false] in {
      defvar op = !if(propagates, extreme.Propagating, extreme.Ignoring);
      defvar wants_a = !if(propagates, (unordered $a, $a), (unordered $b, $b));

      // This is right but for the sign of a zero.
      defvar mended = !if(v.IsVex, [(blend picked, $a, wants_a)],
                          [(it.Or (it.AndNot wants_a, picked), (it.And wants_a, $a)), (blend picked, $a, wants_a)]);
      foreach to = mended in {
        let Assumes = [NoSignedZeros] in def : Lowering<(op T:$a, T:$b), to>;
        if !not(propagates) then def : Lowering<(extreme.Lax T:$a, T:$b), to>;
      }

      // With logic alone: `a` is merged in where the two are equal, and stands alone where a NaN asks for it.
      if !not(v.IsVex) then {
        defvar leaves_a = (it.Xor (X86Find<v, "CMPNEQ" # v.Size>.Inst $a, $b), wants_a);
        def : Lowering<(op T:$a, T:$b),
                       !if(extreme.IsMinimum, (it.Or (it.AndNot wants_a, picked), (it.AndNot leaves_a, $a)),
                           (it.And (it.Or wants_a, picked), (it.Or leaves_a, $a)))>;
      }

      // With blends: the operand whose zero should win goes second.
      if !or(!eq(v.LaneBits, 64), !eq(v.Bits, 256)) then {
        defvar first = !if(extreme.IsMinimum, (blend $a, $b, $a), (blend $b, $a, $a));
        defvar second = !if(extreme.IsMinimum, (blend $b, $a, $a), (blend $a, $b, $a));
        defvar tested = !if(propagates, first, second);
        def : Lowering<(op T:$a, T:$b), (blend (pick first, second), first, (unordered tested, tested))>;
      }
    }
  }
}

// By the order of the bits as integers, in which a NaN is above every number of its sign.
//
// Take the greater of the two as signed integers. If it is a positive number, then it is the maximum, and the other is
// the minimum or a negative NaN. If not, it is a NaN or the minimum. So one test of it gives `fminimum`, or the other
// way round `fmaximumnum`. Unsigned integers put the negative floats on top, and give the other two operations.
class X86ByOrder<Operation op, bit signed, bit propagates> {
  Operation Op = op;
  bit Propagates = propagates;
  bit IsSigned = signed;
  string Sign = !if(signed, "S", "U");
  Operation Lesser = !if(signed, smin, umin);
  Operation Greater = !if(signed, smax, umax);
}
defvar X86Orders = [X86ByOrder<fminimum, true, true>, X86ByOrder<fmaximumnum, true, false>,
                    X86ByOrder<fmaximum, false, true>, X86ByOrder<fminimumnum, false, false>];

// Whether `greater` is a number of the sign that is on top.
class X86IsNumberOnTop<X86ByOrder order, Type float, Type holder, dag greater> {
  defvar infinity = !cond(!eq(float, f16): 0x7c00, !eq(float, bf16): 0x7f80, !eq(float, f32): 0x7f800000,
                          true: 0x7ff0000000000000);
  defvar bound = !add(infinity, 1);
  dag Holds = !if(order.IsSigned, (icmp_ult greater, (holder bound)),
                  (icmp_slt greater, (holder !add(bound, !shl(-1, !sub(float.ElementBits, 1))))));
  dag Fails = !if(order.IsSigned, (icmp_ugt greater, (holder infinity)),
                  (icmp_sgt greater, (holder !add(infinity, !shl(-1, !sub(float.ElementBits, 1))))));
}

// The prelude has the other two.
foreach float = [f16, bf16] in foreach order = !filter(order, X86Orders, !not(order.Propagates)) in {
  defvar a = (i16 (bitcast $a));
  defvar b = (i16 (bitcast $b));
  defvar lesser = (order.Lesser a, b);
  defvar greater = (order.Greater a, b);
  defvar on_top = X86IsNumberOnTop<order, float, i16, greater>.Holds;
  def : Expansion<(order.Op float:$a, float:$b), (float (bitcast (select on_top, greater, lesser)))>;
}

foreach v = !filter(v, X86FloatShapes, !and(!lt(v.Bits, 512), !or(!eq(v.LaneBits, 32), !and(v.IsScalar, v.IsVex)))) in
foreach order = X86Orders in {
  defvar T = v.Of;
  defvar size = !if(!eq(v.LaneBits, 32), "D", "Q");

  // A scalar borrows the packed instructions.
  if !and(v.IsScalar, order.Propagates) then
  let When = !cond(!eq(v.LaneBits, 64): !con(v.Evex, (all_of FeatureAvx512vl)), v.IsVex: v.Needs,
                   true: !con((all_of FeatureSse4_1), v.Needs)) in {
    defvar a = (v.Int (bitcast $a));
    defvar b = (v.Int (bitcast $b));
    defm "" : X86Binary<v, "PMIN" # order.Sign # size, (order.Lesser a, b)>;
    defm "" : X86Binary<v, "PMAX" # order.Sign # size, (order.Greater a, b)>;
  }

  defvar lesser = (X86Find<v, "PMIN" # order.Sign # size>.Inst $a, $b);
  defvar greater = (X86Find<v, "PMAX" # order.Sign # size>.Inst $a, $b);
  defvar at_most = X86Find<v, "CMPLE" # v.Size>.Inst;
  defvar on_top = !if(order.IsSigned, (at_most 0, greater), (at_most greater, 0));
  defvar blend = X86Find<v, !if(!eq(v.LaneBits, 32), "BLENDVPS", "BLENDVPD")>.Inst;
  def : Lowering<(order.Op T:$a, T:$b),
                 !if(order.Propagates, (blend greater, lesser, on_top), (blend lesser, greater, on_top))>;
}

// Under a mask, the lesser and the blend are one instruction.
foreach form = X86EvexForms in foreach float = [f16, bf16, f32, f64] in foreach order = X86Orders in {
  defvar v = X86Shape<form, !cast<Type>("i" # float.ElementBits)>;
  defvar I = v.Of;
  defvar T = !cast<Type>("v" # v.Lanes # !cast<string>(float));
  defvar mnemonic = "PMIN" # order.Sign # v.Size;

  if !and(order.Propagates, !ne(float, bf16)) then
  let When = v.Evex, Tied = "rest", Asm = "v" # !tolower(mnemonic) # " $dst {$c}, $a, $b" in
  defm "" : X86Simd<v, mnemonic, (ins I:$rest, v.Mask:$c, I:$a, I:$b), (select $c, (order.Lesser $a, $b), $rest),
                    variant = "_masked">;

  defvar a = (I (bitcast $a));
  defvar b = (I (bitcast $b));
  defvar greater = (order.Greater (freeze a), (freeze b));
  defvar on_top = X86IsNumberOnTop<order, float, I, greater>;
  defvar wants_lesser = !if(order.Propagates, on_top.Holds, on_top.Fails);
  def : Lowering<(order.Op T:$a, T:$b),
                 (T (bitcast (X86Find<v, mnemonic, "_masked">.Inst greater, wants_lesser, a, b)))>;
}

// `vrange` orders the zeros and ignores a quiet NaN. Its immediate is 4 for the minimum, and 5 for the maximum.
foreach v = !filter(v, X86FloatShapes, v.IsVex) in {
  defvar T = v.Of;
  defvar I = v.Int;
  defvar quiet = (I !shl(1, !if(!eq(v.LaneBits, 32), 22, 51)));
  defvar number = (select (icmp_eq $n, 4), (fminimumnum $a, $b), (fmaximumnum $a, $b));
  let When = !con(v.Evex, (all_of FeatureAvx512dq)) in
  defm "" : X86Simd<v, "RANGE" # v.Size, (ins T:$a, T:$b, Imm<I, 4, 5>:$n),
                    !foldl(number, [(T $b), (T $a)], rest, x,
                           (select (and (fcmp_uno x, x), (icmp_eq (and (I (bitcast x)), quiet), 0)),
                                   (T (bitcast (or (I (bitcast x)), quiet))), rest))>;

  foreach extreme = X86Extremes in {
    defvar range = (X86Find<v, "RANGE" # v.Size>.Inst $a, $b, !if(extreme.IsMinimum, 4, 5));
    def : Lowering<(extreme.Lax T:$a, T:$b), range>;
    let Assumes = [NoNaNs] in def : Lowering<(extreme.Propagating T:$a, T:$b), range>;
  }
}
