// The operations that follow from others. Each dag is both the meaning and the last lowering, for any types.
//
// The operands are `$a`, `$b` and `$c`. A number has the type of the last operand beside it that is no number.

class Derived<dag meaning> : Operation { dag Meaning = meaning; }

// These give a conversion, or a number, the lanes of the first operand or of the result. An extension to lanes that are
// no wider keeps them, or cuts them down.
def as_operand;
def as_result;
def as_wide;     // integers twice as wide as the first operand's lanes
def as_integer;  // one integer of all the bits

// Half of a vector's lanes.
def low_half;
def high_half;
def even_lanes;
def odd_lanes;

// Numbers. As floats, the last three are the bounds of a lane of the result: -2^(w-1), 2^(w-1) and 2^w.
def lane_width;  // of the first operand
def least_signed;
def greatest_signed;
def unsigned_bound;

// ---- Bits and shifts

def andnot : Derived<(and $a, (xor $b, -1))>;
def bitselect : Derived<(xor $c, (and $a, (xor $b, $c)))>;

// The other operand gives no bit if the count is zero.
defvar DerivedCount = (urem $c, lane_width);
defvar DerivedRest = (urem (sub lane_width, DerivedCount), lane_width);
defvar DerivedMoves = (as_result (sext (icmp_ne DerivedCount, 0)));
def fshl : Derived<(or (shl $a, DerivedCount), (and (lshr $b, DerivedRest), DerivedMoves))>;
def fshr : Derived<(or (lshr $b, DerivedCount), (and (shl $a, DerivedRest), DerivedMoves))>;

def shl_scalar : Derived<(shl $a, (splat (as_operand (zext (urem $b, lane_width)))))>;
def lshr_scalar : Derived<(lshr $a, (splat (as_operand (zext (urem $b, lane_width)))))>;
def ashr_scalar : Derived<(ashr $a, (splat (as_operand (zext (urem $b, lane_width)))))>;

// ---- Averages, distances and overflow

class DerivedAverage<Operation extend, int bias> {
  dag Value = (as_result (trunc (lshr (add (add (as_wide (extend $a)), (as_wide (extend $b))), bias), 1)));
}
def savg_floor : Derived<DerivedAverage<sext, 0>.Value>;
def savg_ceil : Derived<DerivedAverage<sext, 1>.Value>;
def uavg_floor : Derived<DerivedAverage<zext, 0>.Value>;
def uavg_ceil : Derived<DerivedAverage<zext, 1>.Value>;

def sabd : Derived<(sub (smax $a, $b), (smin $a, $b))>;
def uabd : Derived<(sub (umax $a, $b), (umin $a, $b))>;

// A signed result has wrapped if it is not on the side of `a` to which `b` should move it.
def sadd_overflow : Derived<(xor (icmp_slt $b, 0), (icmp_slt (add $a, $b), $a))>;
def ssub_overflow : Derived<(xor (icmp_sgt $b, 0), (icmp_slt (sub $a, $b), $a))>;
def uadd_overflow : Derived<(icmp_ult (add $a, $b), $a)>;
def usub_overflow : Derived<(icmp_ult $a, $b)>;
def smul_overflow : Derived<(icmp_ne (smulh $a, $b), (ashr (mul $a, $b), (sub (as_operand lane_width), 1)))>;
def umul_overflow : Derived<(icmp_ne (umulh $a, $b), 0)>;

// ---- Narrower lanes

def trunc_ssat : Derived<(as_result (trunc (smin (smax $a, (as_operand (sext (as_result least_signed)))),
                                                 (as_operand (sext (as_result greatest_signed))))))>;
def trunc_usat : Derived<(as_result (trunc (umin $a, (as_operand (zext (as_result -1))))))>;
def trunc_ssat_u : Derived<(as_result (trunc (smin (smax $a, 0), (as_operand (zext (as_result -1))))))>;
def narrow_ssat : Derived<(concat (as_result (trunc_ssat $a)), (as_result (trunc_ssat $b)))>;
def narrow_ssat_u : Derived<(concat (as_result (trunc_ssat_u $a)), (as_result (trunc_ssat_u $b)))>;

// ---- Wider lanes

def smul_wide : Derived<(mul (as_result (sext $a)), (as_result (sext $b)))>;
def umul_wide : Derived<(mul (as_result (zext $a)), (as_result (zext $b)))>;

defvar DerivedPoint = (sub (as_wide (zext (as_operand lane_width))), 1);
defvar DerivedHalfUnit = (lshr (shl 1, DerivedPoint), 1);
def smul_fraction : Derived<(as_result (trunc_ssat (ashr (add (smul_wide $a, $b), DerivedHalfUnit), DerivedPoint)))>;

def sext_low : Derived<(as_result (sext (low_half $a)))>;
def sext_high : Derived<(as_result (sext (high_half $a)))>;
def zext_low : Derived<(as_result (zext (low_half $a)))>;
def zext_high : Derived<(as_result (zext (high_half $a)))>;
def smul_low : Derived<(mul (sext_low $a), (sext_low $b))>;
def smul_high : Derived<(mul (sext_high $a), (sext_high $b))>;
def umul_low : Derived<(mul (zext_low $a), (zext_low $b))>;
def umul_high : Derived<(mul (zext_high $a), (zext_high $b))>;

// ---- Sums of neighbouring lanes

// The two narrow lanes that lie in each lane of the result, extended in place by a right shift.
class DerivedPair<Operation extend, dag pairs> {
  dag Even = (extend (shl pairs, lane_width), lane_width);
  dag Odd = (extend pairs, lane_width);
}
defvar DerivedSignedA = DerivedPair<ashr, (as_result (bitcast $a))>;
defvar DerivedSignedB = DerivedPair<ashr, (as_result (bitcast $b))>;
def sadd_pairs : Derived<(add DerivedSignedA.Even, DerivedSignedA.Odd)>;
def uadd_pairs : Derived<(add (and (as_result (bitcast $a)), (lshr (as_result -1), lane_width)),
                              (lshr (as_result (bitcast $a)), lane_width))>;
def sdot2 : Derived<(add (mul DerivedSignedA.Even, DerivedSignedB.Even), (mul DerivedSignedA.Odd, DerivedSignedB.Odd))>;
def sdot2_add : Derived<(add (sdot2 $a, $b), $c)>;

// The four narrow lanes in each lane of the result, in the same way.
class DerivedQuad<Operation extend, dag quads> {
  defvar width = (as_result lane_width);
  list<dag> Lanes = !foreach(above, [3, 2, 1, 0], (extend (shl quads, (mul width, above)), (mul width, 3)));
}
class DerivedDot<Operation extendA, Operation extendB> {
  defvar a = DerivedQuad<extendA, (as_result (bitcast $a))>.Lanes;
  defvar b = DerivedQuad<extendB, (as_result (bitcast $b))>.Lanes;
  defvar products = !foreach(at, !range(4), (mul a[at], b[at]));
  dag Value = (add (add (add products[0], products[1]), (add products[2], products[3])), $c);
}
def sdot4_add : Derived<DerivedDot<ashr, ashr>.Value>;
def udot4_add : Derived<DerivedDot<lshr, lshr>.Value>;
def usdot4_add : Derived<DerivedDot<lshr, ashr>.Value>;

// ---- From lanes to a scalar

def sext_lane : Derived<(as_result (sext (extract_lane $a, $b)))>;
def zext_lane : Derived<(as_result (zext (extract_lane $a, $b)))>;
def bitmask : Derived<(as_result (zext (as_integer (bitcast (icmp_slt $a, 0)))))>;
def any_true : Derived<(as_result (zext (icmp_ne (reduce_or $a), 0)))>;
def all_true : Derived<(as_result (zext (reduce_and (icmp_ne $a, 0))))>;

// ---- Floats

def fcmp_one : Derived<(or (fcmp_olt $a, $b), (fcmp_olt $b, $a))>;
def fcmp_ueq : Derived<(xor (fcmp_one $a, $b), -1)>;
def fcmp_ult : Derived<(xor (fcmp_oge $a, $b), -1)>;
def fcmp_ule : Derived<(xor (fcmp_ogt $a, $b), -1)>;
def fcmp_ugt : Derived<(xor (fcmp_ole $a, $b), -1)>;
def fcmp_uge : Derived<(xor (fcmp_olt $a, $b), -1)>;

def fpmin : Derived<(select (fcmp_olt $b, $a), $b, $a)>;
def fpmax : Derived<(select (fcmp_olt $a, $b), $b, $a)>;

def fptosi_sat : Derived<(select (fcmp_uno $a, $a), 0,
                                 (select (fcmp_ole $a, least_signed), least_signed,
                                         (select (fcmp_oge $a, greatest_signed), greatest_signed,
                                                 (as_result (fptosi $a)))))>;
def fptoui_sat : Derived<(select (fcmp_oge $a, unsigned_bound), -1,
                                 (select (fcmp_ogt $a, 0), (as_result (fptoui $a)), 0))>;

def sitofp_low : Derived<(as_result (sitofp (low_half $a)))>;
def uitofp_low : Derived<(as_result (uitofp (low_half $a)))>;
def fpext_low : Derived<(as_result (fpext (low_half $a)))>;
def fptrunc_zero : Derived<(concat (as_result (fptrunc $a)), 0)>;
def fptosi_sat_zero : Derived<(concat (as_result (fptosi_sat $a)), 0)>;
def fptoui_sat_zero : Derived<(concat (as_result (fptoui_sat $a)), 0)>;
