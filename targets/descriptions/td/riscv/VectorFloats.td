// Vector instructions on floats. Like those on scalars, they need the dynamic rounding mode to be to nearest.

class RiscvFloatLane<Type float> : RiscvLane<float> {
  dag Computes = (all_of !cond(!eq(float, f16): FeatureZvfh, !eq(float, f32): FeatureZve32f, true: FeatureZve64d));
}

// A conversion to integers gives the greatest one for a NaN. `whole` is the float that it converts.
class RiscvToInteger<Type integer, bit isSigned, dag whole> {
  defvar I = RiscvLane<integer>.Vector;
  defvar greatest = (I !if(isSigned, !srl(-1, !sub(65, integer.ElementBits)), -1));
  dag Value = (select (fcmp_uno $a, $a), greatest, (I (!if(isSigned, fptosi_sat, fptoui_sat) whole)));
}

// ---- What only moves bits is done on integers

foreach F = [f16, bf16, f32, f64] in {
  defvar it = RiscvLane<F>;
  defvar V = it.Vector;
  def : RiscvVectorRule<(select nxv1i1:$c, V:$a, V:$b),
                        (V (bitcast (select $c, (it.Integers (bitcast $a)), (it.Integers (bitcast $b)))))>;
  def : RiscvVectorRule<(V (splat F:$a)), (V (bitcast (it.Integers (splat (it.Integer (bitcast $a))))))>;
}

foreach F = [f16, f32, f64] in {
  defvar it = RiscvFloatLane<F>;
  defvar V = it.Vector;
  defvar I = it.Integers;
  defvar is_nan = (fcmp_une $a, $a);

  let When = it.Computes in {
    def VFMV_V_F_#F : RiscvVector<"vfmv.v.f $dst, $a", V, (ins F:$a), (splat $a), F>;

    // ---- Arithmetic

    foreach op = [fadd, fsub, fmul, fdiv] in let Cost = !if(!eq(op, fdiv), SlowCosts<F>.Division, 1) in
      def V#!toupper(!cast<string>(op))#_VV_#F : RiscvVV<"v" # op, F, (op $a, $b)>;
    let Cost = SlowCosts<F>.SquareRoot in def VFSQRT_V_#F : RiscvV1<"vfsqrt.v", F, (fsqrt $a)>;
    let Tied = "a" in
    def VFMADD_VV_#F : RiscvVector<"vfmadd.vv $dst, $b, $c", V, (ins V:$a, V:$b, V:$c), (fma $a, $b, $c), F>;

    def VFSGNJ_VV_#F : RiscvVV<"vfsgnj", F, (fcopysign $a, $b)>;
    def VFSGNJ_masked_#F : RiscvMaskedVV<"vfsgnj", F, (fcopysign $a, $b)>;
    def VFSGNJN_VV_#F : RiscvVV<"vfsgnjn", F, (fcopysign $a, (fneg $b))>;
    def VFSGNJX_VV_#F : RiscvVV<"vfsgnjx", F, (fcopysign $a, (V (bitcast (xor (I (bitcast $a)), (I (bitcast $b))))))>;
    def : RiscvVectorRule<(fneg V:$a), (RiscvFind<"VFSGNJN_VV", F>.Inst $a, $a)>;
    def : RiscvVectorRule<(fabs V:$a), (RiscvFind<"VFSGNJX_VV", F>.Inst $a, $a)>;

    let Assumes = [AnyNaN] in {
      def VFMIN_VV_#F : RiscvVV<"vfmin", F, (fminimumnum $a, $b)>;
      def VFMAX_VV_#F : RiscvVV<"vfmax", F, (fmaximumnum $a, $b)>;
    }

    // ---- Comparisons

    foreach row = [(ins fcmp_oeq:$vmfeq), (ins fcmp_une:$vmfne), (ins fcmp_olt:$vmflt), (ins fcmp_ole:$vmfle)] in
      def !toupper(!getdagname(row, 0))#_VV_#F
          : RiscvVV<!getdagname(row, 0), F, (!getdagarg<Operation>(row, 0) $a, $b), i1>, EarlyClobber;
    def : RiscvVectorRule<(fcmp_uno V:$a, V:$b), (or is_nan, (fcmp_une $b, $b))>;
    def : RiscvVectorRule<(fcmp_ueq V:$a, V:$b), (VMNOR_MM (fcmp_olt $a, $b), (fcmp_olt $b, $a))>;

    // ---- Extremes that keep a NaN. A sum gives the NaN, and where there is none the extreme overwrites that.

    let Tied = "c", Regs = (ins V0:$dst, V0:$c) in
    def VMFEQ_masked_#F : RiscvVector<"vmfeq.vv $dst, $a, $b, $c.t", nxv1i1, (ins nxv1i1:$c, V:$a, V:$b),
                                      (and $c, (fcmp_oeq $a, $b)), F>;
    defvar ordered = (RiscvFind<"VMFEQ_masked", F>.Inst (fcmp_oeq $a, $a), $b, $b);
    def : RiscvVectorRule<(fcmp_ord V:$a, V:$b), ordered>;
    foreach op = [fminimum, fmaximum] in let Assumes = [AnyNaN] in {
      defvar mnemonic = "v" # !substr(!cast<string>(op), 0, 4);
      def !toupper(mnemonic)#_masked_#F : RiscvMaskedVV<mnemonic, F, (!cast<Operation>(op # "num") $a, $b)>;
      def : RiscvVectorRule<(op V:$a, V:$b),
                            (RiscvFind<!toupper(mnemonic) # "_masked", F>.Inst ordered, $a, $b, (fadd $a, $b))>;
    }

    // ---- Reductions. Their semantics leaves out the cases that no operation describes.

    defvar unknown = (F (bitcast (it.Integer (shl (it.Integer 0), F.ElementBits))));
    defvar sign = !shl(-1, !sub(F.ElementBits, 1));
    defvar first = (extract_lane $b, 0);
    let Regs = (ins VR:$dst) in {
      def VFREDOSUM_VS_#F : RiscvVector<"vfredosum.vs $dst, $a, $b", F, (ins V:$a, V:$b),
                                        (select (icmp_eq (it.Integer (bitcast first)), sign), (reduce_fadd $a),
                                                unknown), F>;
      def VFREDMIN_VS_#F : RiscvVector<"vfredmin.vs $dst, $a, $a", F, (ins V:$a),
                                       (select (reduce_or is_nan), unknown, (reduce_fminimum $a)), F>;
      def VFREDMAX_VS_#F : RiscvVector<"vfredmax.vs $dst, $a, $a", F, (ins V:$a),
                                       (select (reduce_or is_nan), unknown, (reduce_fmaximum $a)), F>;
    }
    def : RiscvVectorRule<(reduce_fadd V:$a), (RiscvFind<"VFREDOSUM_VS", F>.Inst $a, (I sign))>;
    defvar default_nan = (F (bitcast (lshr (shl (it.Integer -1), ExpansionFraction<F>.Bits), 1)));
    foreach op = [reduce_fminimum, reduce_fmaximum] in let Assumes = [AnyNaN] in {
      defvar reduce = RiscvFind<!if(!eq(op, reduce_fminimum), "VFREDMIN_VS", "VFREDMAX_VS"), F>.Inst;
      def : RiscvVectorRule<(op V:$a), (select (reduce_or is_nan), default_nan, (reduce $a))>;
    }
  }

  // ---- To and from integers of the same width, of half of it, and of twice it

  foreach T = RiscvLanes in foreach is_signed = [true, false] in {
    defvar step = !sub(!logtwo(T.ElementBits), !logtwo(F.ElementBits));
    defvar x = !if(is_signed, "x", "xu");
    defvar to_floats = !cond(!lt(step, 0): "vfwcvt.f." # x # ".v", !gt(step, 0): "vfncvt.f." # x # ".w",
                             true: "vfcvt.f." # x # ".v");
    defvar to_integers = !cond(!lt(step, 0): "vfncvt.rtz." # x # ".f.w", !gt(step, 0): "vfwcvt.rtz." # x # ".f.v",
                               true: "vfcvt.rtz." # x # ".f.v");
    defvar narrower = !if(!lt(step, 0), T, F);
    defvar overlaps = !if(step, (all_of), (any_of));
    defvar J = RiscvLane<T>.Vector;
    defvar to_integer = "VFCVT_" # !toupper(x) # "_" # T;
    if !le(!mul(step, step), 1) then let When = (all_of it.Computes, RiscvLane<T>.Exists) in {
      def VFCVT_#F#_#!toupper(x)#_#T
          : RiscvV1<to_floats, T, (!if(is_signed, sitofp, uitofp) $a), F, narrower>, EarlyClobber<overlaps>;
      def ""#to_integer#_#F
          : RiscvV1<to_integers, F, RiscvToInteger<T, is_signed, (V $a)>.Value, T, narrower>, EarlyClobber<overlaps>;
      defvar converted = (RiscvFind<to_integer, F>.Inst $a);
      def : RiscvVectorRule<(J (!if(is_signed, fptosi, fptoui) V:$a)), converted>;
      def : RiscvVectorRule<(J (!if(is_signed, fptosi_sat, fptoui_sat) V:$a)), (select is_nan, (J 0), converted)>;
    }
  }

  // ---- Rounding to a whole number, by way of an integer. Floats from `whole` on have no fraction.

  defvar whole = (I (splat ExpansionPowerOfTwo<F, ExpansionFraction<F>.Bits>.Bits));
  defvar has_fraction = (icmp_ult (I (bitcast (fabs $a))), whole);
  defvar quieted = (RiscvFind<"VFMAX_VV", F>.Inst $a, $a);
  foreach mode = !range(5) in {
    defvar op = [froundeven, ftrunc, ffloor, fceil, fround][mode];
    defvar name = !if(!eq(op, ftrunc), "VFCVT_X_" # it.Integer,
                      "VFCVT_X_" # !substr("rnertzrdnruprmm", !mul(mode, 3), 3));
    defvar convert = "vfcvt.x.f.v $dst, $a";
    if !ne(op, ftrunc) then let When = it.Computes, Cost = !if(mode, 3, 1) in
      def ""#name#_#F : RiscvVector<!if(mode, "fsrmi " # mode # "; " # convert # "; fsrmi 0", convert), I, (ins V:$a),
                                    RiscvToInteger<it.Integer, true, (op $a)>.Value, F>;
    let Assumes = [AnyNaN] in
    def : RiscvVectorRule<(op V:$a),
                          (RiscvFind<"VFSGNJ_masked", F>.Inst has_fraction, (V (sitofp (RiscvFind<name, F>.Inst $a))),
                                                              $a, quieted)>;
  }
}

// ---- Between floats

foreach row = [(ins f16, f32, FeatureZvfhmin), (ins bf16, f32, FeatureZvfbfmin), (ins f32, f64, FeatureZve64d)] in {
  defvar F = !getdagarg<Type>(row, 0);
  defvar Wide = !getdagarg<Type>(row, 1);
  defvar kind = !if(!eq(F, bf16), "bf16", "");
  let When = (all_of !getdagarg<SubtargetFeature>(row, 2)) in {
    def VFWCVT_F_#F : RiscvV1<"vfwcvt" # kind # ".f.f.v", F, (fpext $a), Wide, F>, EarlyClobber;
    def VFNCVT_F_#F : RiscvV1<"vfncvt" # kind # ".f.f.w", Wide, (fptrunc $a), F, F>, EarlyClobber;
  }
}

// ---- Without Zvbb, the exponent of an integer's exact float tells its leading zeros

foreach row = [(ins i8, f32), (ins i16, f32), (ins i32, f64)] in {
  defvar T = !getdagarg<Type>(row, 0);
  defvar F = !getdagarg<Type>(row, 1);
  defvar V = RiscvLane<T>.Vector;
  defvar it = RiscvFloatLane<F>;
  defvar exponent = (V (trunc (lshr (it.Integers (bitcast (it.Vector (uitofp $a)))), ExpansionFraction<F>.Bits)));
  defvar of_top_bit = !add(!if(!eq(F, f32), 126, 1022), T.ElementBits);
  let When = it.Computes in def : RiscvVectorRule<(ctlz V:$a), (umin (sub (V of_top_bit), exponent), T.ElementBits)>;
}
