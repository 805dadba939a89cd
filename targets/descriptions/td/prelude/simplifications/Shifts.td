// Shifts and rotates.

foreach op = [shl, lshr, ashr, rotl, rotr] in {
  def : Identity<(op $a, 0), (as_result $a)>;
  def : Rewrite<(op 0, $a), (as_result 0)>;
  let WidestLane = 1 in def : Rewrite<(op $a, $b), (as_result $a)>;
}
def : Rewrite<(ashr $a, $b), (as_result $a), (icmp_eq (signs_of $a), top_bit)>;
def : Rewrite<(ashr $a, $b), (lshr $a, $b), (icmp_slt (zeros_of $a), 0)>;
def : Rewrite<(lshr $a, $k), (as_result 0), (icmp_eq (lshr (xor (zeros_of $a), -1), $k), 0)>;
def : Rewrite<(shl $a, $k), (as_result 0), (icmp_eq (shl (xor (zeros_of $a), -1), $k), 0)>;
def : Alternative<(shl $a, 1), (add $a, $a)>;

// A count is less than the width, so a multiple of the width in it makes no difference. Many machines mask for free.
foreach op = [shl, lshr, ashr] in {
  defvar is_multiple = (and (icmp_eq (and $k, top_bit), 0), (icmp_ne $k, 0));
  def : Alternative<(op $a, (add $b, $k)), (op $a, (and $b, top_bit)), is_multiple>;
  def : Alternative<(op $a, (sub $k, $b)), (op $a, (and (sub 0, $b), top_bit)), is_multiple>;
  def : Alternative<(op $a, (sub top_bit, $b)), (op $a, (and (xor $b, -1), top_bit))>;
}

// Where such a guard gives zero, the shift gives poison.
foreach op = [shl, lshr] in {
  def : Rewrite<(op (select (icmp_ult $b, lane_width), $a, 0), $b), (op $a, $b)>;
  def : Rewrite<(op (select (icmp_ugt $b, top_bit), 0, $a), $b), (op $a, $b)>;
}

foreach ops = [[shl, lshr], [lshr, shl]] in {
  def : Rewrite<(bitreverse (ops[0] (bitreverse $a), $b)), (ops[1] $a, $b)>;
  def : Rewrite<(bswap (ops[0] (bswap $a), $k)), (ops[1] $a, $k), (icmp_eq (and $k, 7), 0)>;
}
def : Alternative<(xor (ashr $a, top_bit), -1), (sext (icmp_sgt $a, -1))>;

// ---- Two by constants

foreach op = [shl, lshr, ashr] in
  def : Rewrite<(op (op $a, $k), $l), (op $a, (add $k, $l)), (icmp_ult (uadd_sat $k, $l), lane_width)>;
def : Rewrite<(ashr (ashr $a, $k), top_bit), (ashr $a, top_bit)>;
let WidestLane = 32 in def : Rewrite<(ashr (ashr $a, $k), $l), (ashr $a, (umin (uadd_sat $k, $l), top_bit))>;
def : Rewrite<(lshr (ashr $a, $b), top_bit), (lshr $a, top_bit)>;
def : Rewrite<(ashr (shl $a, $k), $k), (as_result $a), (icmp_ule $k, (signs_of $a))>;
def : Identity<(sub 0, (lshr $a, top_bit)), (ashr $a, top_bit)>;
def : Identity<(sub 0, (ashr $a, top_bit)), (lshr $a, top_bit)>;
def : Identity<(and (ashr $a, top_bit), 1), (lshr $a, top_bit)>;
def : Alternative<(sub 0, (and $a, 1)), (ashr (shl $a, top_bit), top_bit)>;
def : Alternative<(and $a, 1), (lshr $a, top_bit), (icmp_eq (signs_of $a), top_bit)>;
def : Alternative<(and $a, $k), (lshr $a, (ctlz $k)),
                  (and (icmp_eq (signs_of $a), top_bit), (and (icmp_eq (ctpop (add $k, 1)), 1), (icmp_ne $k, 0)))>;
def : Rewrite<(and (ashr $a, $k), $l), (and (lshr $a, $k), $l), (icmp_uge (ctlz $l), $k)>;

foreach ops = [[lshr, shl], [shl, lshr]] in {
  defvar outer = ops[0];
  defvar inner = ops[1];
  defvar kept = (outer (inner -1, $k), $l);
  def : Alternative<(outer (inner $a, $k), $l), (and (inner $a, (sub $k, $l)), kept), (icmp_uge $k, $l)>;
  def : Alternative<(outer (inner $a, $k), $l), (and (outer $a, (sub $l, $k)), kept), (icmp_ult $k, $l)>;
  def : Alternative<(outer (inner $a, $b), $b), (and $a, (outer -1, $b))>;
  def : Alternative<(and $a, (outer -1, $b)), (outer (inner $a, $b), $b)>;
  def : Alternative<(outer (and $a, $k), $l), (and (outer $a, $l), (outer $k, $l))>;
  def : Rewrite<(and (outer (and $a, $k), $l), $m), (and (outer $a, $l), (and (outer $k, $l), $m))>;
}
def : Alternative<(shl (ashr $a, $k), $k), (and $a, (shl -1, $k))>;
foreach op = [or, xor] in def : Alternative<(op (shl (op $a, $k), $l), $m), (op (shl $a, $l), (op (shl $k, $l), $m))>;
foreach op = [and, or, xor] in foreach shift = [shl, lshr, ashr] in
def : Alternative<(op (shift $a, $c), (shift $b, $c)), (shift (op $a, $b), $c)>;
foreach op = [and, or, xor] in foreach shift = [shl, lshr, ashr] in
def : Alternative<(op (op (shift $a, $c), $d), (shift $b, $c)), (op (shift (op $a, $b), $c), $d)>;
def : Alternative<(add $a, (lshr $b, top_bit)), (sub $a, (ashr $b, top_bit))>;
def : Alternative<(add (lshr (xor $a, -1), top_bit), $k), (add (ashr $a, top_bit), (add $k, 1))>;
def : Alternative<(sub $k, (lshr (xor $a, -1), top_bit)), (add (lshr $a, top_bit), (add $k, -1))>;

// ---- Rotates and funnel shifts

def : Identity<(fshl $a, $a, $b), (rotl $a, $b)>;
def : Identity<(fshr $a, $a, $b), (rotr $a, $b)>;
def : Rewrite<(fshl $a, $b, $k), (as_result $a), (icmp_eq (and $k, top_bit), 0)>;
def : Rewrite<(fshr $a, $b, $k), (as_result $b), (icmp_eq (and $k, top_bit), 0)>;
def : Rewrite<(fshl $a, 0, $b), (shl $a, (and $b, top_bit))>;
def : Rewrite<(fshr 0, $a, $b), (lshr $a, (and $b, top_bit))>;
def : Alternative<(fshl $a, $b, $k), (or (shl $a, (and $k, top_bit)), (lshr $b, (and (sub 0, $k), top_bit))),
                  (icmp_ne (and $k, top_bit), 0)>;
foreach op = [or, xor, add] in {
  def : Rewrite<(op (shl $a, $k), (lshr $a, $l)), (rotl $a, $k), (icmp_eq (uadd_sat $k, $l), lane_width)>;
  def : Alternative<(op (shl $a, $k), (lshr $b, $l)), (fshl $a, $b, $k), (icmp_eq (uadd_sat $k, $l), lane_width)>;
}
def : Alternative<(or (and (shl $a, $k), $m), (and (lshr $a, $l), $n)),
                  (and (rotl $a, $k), (or (and (shl -1, $k), $m), (and (lshr -1, $l), $n))),
                  (icmp_eq (uadd_sat $k, $l), lane_width)>;
foreach ops = [[rotl, shl, lshr, rotr, fshl], [rotr, lshr, shl, rotl, fshr]] in {
  defvar rotate = ops[0];
  def : Rewrite<(or (ops[1] $a, $b), (ops[2] $a, (sub lane_width, $b))), (rotate $a, $b)>;
  def : Rewrite<(or (ops[1] $a, $b), (ops[2] $a, (and (sub 0, $b), top_bit))), (rotate $a, $b)>;
  def : Identity<(or (ops[1] $a, (and $b, top_bit)), (ops[2] $a, (and (sub 0, $b), top_bit))), (rotate $a, $b)>;
  def : Identity<(rotate $a, (and $b, $k)), (rotate $a, $b), (icmp_eq (and $k, top_bit), top_bit)>;
  def : Identity<(ops[4] $a, $c, (and $b, $k)), (ops[4] $a, $c, $b), (icmp_eq (and $k, top_bit), top_bit)>;
  def : Identity<(rotate (rotate $a, $k), $l), (rotate $a, (and (add $k, $l), top_bit))>;
  def : Alternative<(rotate $a, (sub $k, $b)), (ops[3] $a, $b), (icmp_eq (and $k, top_bit), 0)>;
  def : Alternative<(rotate $a, $k), (ops[3] $a, (and (sub 0, $k), top_bit))>;
}
def : Alternative<(or (shl $a, $c), (lshr $b, (sub lane_width, $c))), (fshl $a, $b, $c)>;
def : Alternative<(or (shl $a, (sub lane_width, $c)), (lshr $b, $c)), (fshr $a, $b, $c)>;
