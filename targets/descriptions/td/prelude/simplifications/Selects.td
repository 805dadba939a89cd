// `select`, and the operations that it spells out.

def : Rewrite<(select -1, $a, $b), (as_result $a)>;
def : Rewrite<(select 0, $a, $b), (as_result $b)>;
def : Rewrite<(select $c, $a, $a), (as_result $a)>;
def : Identity<(select (xor $c, -1), $a, $b), (select $c, $b, $a)>;
def : Identity<(select $c, (select $c, $a, $b), $d), (select $c, $a, $d)>;
def : Identity<(select $c, $a, (select $c, $b, $d)), (select $c, $a, $d)>;
def : Rewrite<(select (icmp_eq $a, $b), $a, $b), (as_result $b)>;
def : Rewrite<(select (icmp_ne $a, $b), $a, $b), (as_result $a)>;
def : Identity<(select $c, -1, 0), (sext $c)>;
def : Identity<(select $c, 1, 0), (zext $c)>;
def : Identity<(select $c, 0, -1), (sext (xor $c, -1))>;
def : Identity<(select $c, 0, 1), (zext (xor $c, -1))>;

// ---- Minima, maxima, distances and saturation

foreach ops = [[icmp_slt, icmp_sle, smin, smax, sabd, icmp_sgt], [icmp_ult, icmp_ule, umin, umax, uabd, icmp_ugt]] in {
  foreach less = ops[0...1] in {
    def : Identity<(select (less $a, $b), $a, $b), (ops[2] $a, $b)>;
    def : Identity<(select (less $a, $b), $b, $a), (ops[3] $a, $b)>;
    def : Identity<(select (less $a, $b), (sub $b, $a), (sub $a, $b)), (ops[4] $a, $b)>;
  }
  // The second bound of a clamp may be tested on the value itself.
  def : Identity<(select (ops[0] $a, $k), $k, (ops[2] $a, $l):$s), (ops[3] $s, $k), (ops[1] $k, $l)>;
  def : Identity<(select (ops[5] $a, $k), $k, (ops[3] $a, $l):$s), (ops[2] $s, $k), (ops[1] $l, $k)>;
  // The bound of a comparison that was made strict is off by one.
  defvar is_above = (and (icmp_eq (add $l, 1), $k), (ops[0] $l, $k));
  defvar is_below = (and (icmp_eq (add $k, 1), $l), (ops[0] $k, $l));
  def : Identity<(select (ops[0] $a, $k), $a, $l), (ops[2] $a, $l), is_above>;
  def : Identity<(select (ops[0] $a, $k), $l, $a), (ops[3] $a, $l), is_above>;
  def : Identity<(select (ops[5] $a, $k), $a, $l), (ops[3] $a, $l), is_below>;
  def : Identity<(select (ops[5] $a, $k), $l, $a), (ops[2] $a, $l), is_below>;
}
foreach bounds = [[0, -1], [1, 0]] in {
  def : Rewrite<(select (icmp_slt $a, bounds[0]), (sub 0, $a), $a), (abs $a)>;
  def : Rewrite<(select (icmp_sgt $a, bounds[1]), $a, (sub 0, $a)), (abs $a)>;
  def : Rewrite<(select (icmp_slt $a, bounds[0]), $a, (sub 0, $a)), (sub 0, (abs $a))>;
  def : Rewrite<(select (icmp_sgt $a, bounds[1]), (sub 0, $a), $a), (sub 0, (abs $a))>;
  def : Rewrite<(select (icmp_slt (sub $a, $b):$s, bounds[0]), (sub $b, $a), $s), (abs $s)>;
  def : Rewrite<(select (icmp_sgt (sub $a, $b):$s, bounds[1]), $s, (sub $b, $a)), (abs $s)>;
}
foreach less = [icmp_ult, icmp_ule] in {
  def : Identity<(select (less $b, $a), (sub $a, $b), 0), (usub_sat $a, $b)>;
  def : Identity<(select (less $a, $b), 0, (sub $a, $b)), (usub_sat $a, $b)>;
  def : Identity<(select (less (xor $b, -1), $a), -1, (add $a, $b)), (uadd_sat $a, $b)>;
  def : Identity<(select (less $a, (xor $b, -1)), (add $a, $b), -1), (uadd_sat $a, $b)>;
}
def : Identity<(select (icmp_ult (add $a, $b):$s, $a), -1, $s), (uadd_sat $a, $b)>;
def : Identity<(select (icmp_ule $a, (add $a, $b):$s), $s, -1), (uadd_sat $a, $b)>;
def : Identity<(select (icmp_ugt $a, $k), -1, (add $a, $l)), (uadd_sat $a, $l), (icmp_eq (xor $k, $l), -1)>;
def : Identity<(select (icmp_ugt $a, $k), (add $a, $l), 0), (usub_sat $a, (sub 0, $l)),
               (or (icmp_eq (add $k, $l), 0), (and (icmp_eq (add $k, $l), -1), (icmp_ne $l, 0)))>;
def : Identity<(select (icmp_slt $a, 0), (xor $a, least_signed), 0), (usub_sat $a, least_signed)>;
foreach count = [ctlz, cttz] in {
  def : Identity<(select (icmp_eq $a, 0), lane_width, (count $a):$s), (as_result $s)>;
  def : Identity<(select (icmp_ne $a, 0), (count $a):$s, lane_width), (as_result $s)>;
}

// ---- As arithmetic

def : Alternative<(select (icmp_sgt $c, -1), $a, $b), (select (icmp_slt $c, 0), $b, $a)>;
def : Alternative<(select $c, $a, 0), (and (sext $c), (freeze $a))>;
def : Alternative<(select $c, 0, $a), (andnot (freeze $a), (sext $c))>;
def : Alternative<(select $c, -1, $a), (or (sext $c), (freeze $a))>;
def : Alternative<(select $c, $a, -1), (or (sext (xor $c, -1)), (freeze $a))>;
def : Alternative<(select $c, $k, $l), (add (zext $c), $l), (icmp_eq (add $l, 1), $k)>;
def : Alternative<(select $c, $k, $l), (add (sext $c), $l), (icmp_eq (add $k, 1), $l)>;
def : Alternative<(select $c, $k, $l), (add (shl (zext $c), (cttz (sub $k, $l))), $l),
                  (icmp_eq (ctpop (sub $k, $l)), 1)>;
def : Alternative<(select $c, $k, $l), (xor (sext $c), $l), (icmp_eq (xor $k, $l), -1)>;
def : Alternative<(select $c, $k, $l), (xor (and (sext $c), (xor $k, $l)), $l)>;
def : Alternative<(select $c, (sub 0, $a), $a), (sub (xor $a, (sext $c)), (sext $c))>;
foreach op = [add, sub, or, xor] in {
  def : Alternative<(select $c, (op $a, $b), $a), (op $a, (and (freeze $b), (sext $c)))>;
  def : Alternative<(select $c, $a, (op $a, $b)), (op $a, (andnot (freeze $b), (sext $c)))>;
}
foreach op = [add, sub, and, or, xor, mul] in {
  def : Rewrite<(op (select $c, $k, $l), $m), (select $c, (op $k, $m), (op $l, $m))>;
  def : Alternative<(select $c, (op $a, $b), (op $a, $d)), (op $a, (select $c, $b, $d))>;
}
foreach op = [sext, zext, trunc] in def : Rewrite<(op (select $c, $k, $l)), (select $c, (op $k), (op $l))>;
