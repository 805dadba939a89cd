// Extensions and truncations, and what is computed in wider lanes than it needs.

// Here an extension to lanes that are no wider keeps them, or cuts them down.
foreach extend = [sext, zext] in let WidestLane = 128 in {
  def : Identity<(extend (extend $a)), (extend $a)>;
  def : Identity<(trunc (extend $a)), (extend $a)>;
}
def : Identity<(sext (zext $a)), (zext $a)>;
def : Identity<(trunc (trunc $a)), (trunc $a)>;

// The bits that an operand of this type has, within the type of `$s`.
defvar SimplifyNarrowOnes = (as_type_of $s, (zext (as_type_of $a, -1)));

// ---- Needless steps

def : Rewrite<(zext (trunc $s):$a), (zext $s), (icmp_eq (or (zeros_of $s), SimplifyNarrowOnes), -1)>;
def : Rewrite<(sext (trunc $s):$a), (sext $s), (icmp_uge (add (signs_of $s), (width_of $a)), lane_width)>;
def : Alternative<(zext (trunc $s):$a), (zext (and $s, SimplifyNarrowOnes))>;
defvar SimplifyCut = (sub (as_type_of $s, lane_width), (width_of $a));
def : Alternative<(sext (trunc $s):$a), (sext (ashr (shl $s, SimplifyCut), SimplifyCut))>;
def : Alternative<(and (zext (trunc $s):$a), $k), (and (zext $s), (and $k, (zext (as_type_of $a, -1))))>;
def : Alternative<(sext $a), (zext $a), (icmp_slt (zeros_of $a), 0)>;
def : Alternative<(zext $a), (sext $a), (icmp_slt (zeros_of $a), 0)>;
def : Rewrite<(and (sext $a):$s, $k), (and (zext $a), $k), (icmp_eq (and $k, SimplifyNarrowOnes), $k)>;
def : Rewrite<(trunc (and $b, $k)), (trunc $b), (icmp_eq (as_result (trunc $k)), -1)>;
foreach op = [or, xor, add] in def : Rewrite<(trunc (op $b, $k)), (trunc $b), (icmp_eq (as_result (trunc $k)), 0)>;

// ---- In narrower lanes, or in wider ones

foreach op = [add, sub, mul, and, or, xor] in {
  def : Alternative<(trunc (op $a, $b)), (op (trunc $a), (trunc $b))>;
  def : Alternative<(op (trunc $a), (trunc $b)), (trunc (op $a, $b))>;
}
def : Alternative<(trunc (shl $a, $k)), (shl (trunc $a), (trunc $k)), (icmp_ult $k, (zext (as_result lane_width)))>;
def : Alternative<(trunc (select $c, $a, $b)), (select $c, (trunc $a), (trunc $b))>;
foreach extend = [sext, zext] in {
  foreach op = [and, or, xor] in {
    def : Alternative<(op (extend $a), (extend $b)), (extend (op $a, $b))>;
    def : Alternative<(extend (op $a, $k)), (op (extend $a), (extend $k))>;
  }
  def : Alternative<(extend (select $c, $a, $b)), (select $c, (extend $a), (extend $b))>;
}
def : Alternative<(and (zext $a), $k), (zext (and $a, (trunc $k)))>;
def : Alternative<(zext (lshr $a, $k)), (lshr (zext $a), (zext $k))>;
def : Alternative<(sext (ashr $a, $k)), (ashr (sext $a), (zext $k))>;

// A value that fits is narrowed alike by a pack that saturates.
def : Alternative<(trunc $a), (trunc_ssat $a),
                  (icmp_uge (add (signs_of $a), (zext (as_result lane_width))), lane_width)>;
def : Alternative<(trunc $a), (trunc_ssat_u $a), (icmp_eq (or (zeros_of $a), (zext (as_result -1))), -1)>;

// ---- Operations that are written in wider lanes

defvar SimplifyLeast = (as_type_of $k, (sext (as_result least_signed)));
defvar SimplifyGreatest = (as_type_of $k, (sext (as_result greatest_signed)));
defvar SimplifyFull = (as_type_of $k, (zext (as_result -1)));
defvar SimplifyAreSignedBounds = (and (icmp_eq $k, SimplifyLeast), (icmp_eq $l, SimplifyGreatest));
def : Identity<(trunc (smin (smax $a, $k), $l)), (trunc_ssat $a), SimplifyAreSignedBounds>;
def : Identity<(trunc (smax (smin $a, $l), $k)), (trunc_ssat $a), SimplifyAreSignedBounds>;
def : Identity<(trunc (smin (smax $a, 0), $k)), (trunc_ssat_u $a), (icmp_eq $k, SimplifyFull)>;
def : Identity<(trunc (smax (smin $a, $k), 0)), (trunc_ssat_u $a), (icmp_eq $k, SimplifyFull)>;
def : Identity<(trunc (umin $a, $k)), (trunc_usat $a), (icmp_eq $k, SimplifyFull)>;
def : Identity<(trunc_usat (smax $a, 0)), (trunc_ssat_u $a)>;
foreach ops = [[add, sadd_sat], [sub, ssub_sat]] in
def : Identity<(trunc_ssat (ops[0] (sext $a), (sext $b))), (ops[1] $a, $b)>;
def : Identity<(trunc_usat (add (zext $a), (zext $b))), (uadd_sat $a, $b)>;
def : Identity<(trunc (smax (sub (zext $a), (zext $b)), 0)), (usub_sat $a, $b)>;

foreach ops = [[sext, savg_floor, savg_ceil, sabd, smul_wide, smulh, ashr, smin, smax],
               [zext, uavg_floor, uavg_ceil, uabd, umul_wide, umulh, lshr, umin, umax]] in {
  defvar extend = ops[0];
  foreach shift = [lshr, ashr] in {
    let WidestLane = 128 in {
      def : Identity<(trunc (shift (add (extend $a), (extend $b)), 1)), (ops[1] $a, $b)>;
      def : Identity<(trunc (shift (add (add (extend $a), (extend $b)), 1), 1)), (ops[2] $a, $b)>;
      def : Identity<(trunc (shift (add (add (extend $a), 1), (extend $b)), 1)), (ops[2] $a, $b)>;
    }
    def : Alternative<(trunc (shift (add (extend $a), $k), 1)), (ops[2] $a, (trunc (add $k, -1))),
                      (icmp_eq (as_type_of $k, (extend (as_type_of $a, (trunc (add $k, -1))))), (add $k, -1))>;
    let WidestLane = 128 in
    def : Rewrite<(trunc (shift (ops[4] $a, $b), $k)), (ops[5] $a, $b),
                  (icmp_eq (as_type_of $a, (trunc $k)), lane_width)>;
  }
  defvar is_wide = (icmp_ugt (as_result lane_width), (add (as_result (width_of $a)), 1));
  def : Rewrite<(ops[6] (add (extend $a), (extend $b)), 1), (extend (ops[1] $a, $b))>;
  def : Rewrite<(ops[6] (add (add (extend $a), (extend $b)), 1), 1), (extend (ops[2] $a, $b)), is_wide>;
  def : Rewrite<(ops[6] (add (add (extend $a), 1), (extend $b)), 1), (extend (ops[2] $a, $b)), is_wide>;
  def : Alternative<(ops[6] (ops[4] $a, $b), $k), (extend (ops[5] $a, $b)),
                    (icmp_eq (as_type_of $k, (width_of $a)), $k)>;
  let WidestLane = 128 in def : Identity<(abs (sub (extend $a), (extend $b))), (zext (ops[3] $a, $b))>;
  let WidestLane = 128 in def : Identity<(mul (extend $a), (extend $b)), (ops[4] $a, $b)>;
  def : Alternative<(mul (extend $a), $k), (ops[4] $a, (trunc $k)),
                    (icmp_eq (as_result (extend (as_type_of $a, (trunc $k)))), $k)>;
  def : Alternative<(mul (extend $a), (extend $b)), (extend (ops[4] $a, $b))>;
  def : Identity<(trunc (ops[4] $a, $b)), (mul (trunc $a), (trunc $b))>;
  foreach op = ops[7...8] in def : Identity<(op (extend $a), (extend $b)), (extend (op $a, $b))>;
}
