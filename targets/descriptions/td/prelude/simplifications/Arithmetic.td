// Sums, products, quotients, minima and maxima.

foreach op = [add, sub, sadd_sat, uadd_sat, ssub_sat, usub_sat, umax] in def : Identity<(op $a, 0), (as_result $a)>;
foreach op = [mul, udiv, sdiv] in def : Rewrite<(op $a, 1), (as_result $a)>;
foreach op = [mul, umin, umulh, smulh] in def : Rewrite<(op $a, 0), (as_result 0)>;
foreach op = [sub, urem, srem, usub_sat, ssub_sat] in def : Rewrite<(op $a, $a), (as_result 0)>;
foreach op = [udiv, sdiv, urem, srem, usub_sat] in def : Rewrite<(op 0, $a), (as_result 0)>;
foreach op = [udiv, sdiv] in def : Rewrite<(op $a, $a), (as_result 1)>;
foreach op = [smin, smax, umin, umax] in {
  def : Identity<(op $a, $a), (as_result $a)>;
  def : Identity<(op (op $a, $k), $l), (op $a, (op $k, $l))>;
  def : Identity<(op (op $a, $b):$s, $a), (as_result $s)>;
}
foreach pair = [[smin, smax], [smax, smin], [umin, umax], [umax, umin]] in
def : Rewrite<(pair[0] (pair[1] $a, $b), $a), (as_result $a)>;

foreach op = [urem, srem] in def : Rewrite<(op $a, 1), (as_result 0)>;
let WidestLane = 1 in {
  foreach op = [add, sub] in def : Identity<(op $a, $b), (xor $a, $b)>;
  def : Identity<(mul $a, $b), (and $a, $b)>;
}

// ---- Sums

def : Identity<(sub $a, $k), (add $a, (sub 0, $k))>;
def : Identity<(add (add $a, $k), $l), (add $a, (add $k, $l))>;
def : Identity<(add (sub $k, $a), $l), (sub (add $k, $l), $a)>;
def : Identity<(sub $k, (add $a, $l)), (sub (sub $k, $l), $a)>;
def : Identity<(sub $k, (sub $l, $a)), (add $a, (sub $k, $l))>;
def : Identity<(add (xor $a, -1), $k), (sub (add $k, -1), $a)>;
def : Identity<(sub $k, (xor $a, -1)), (add $a, (add $k, 1))>;
def : Identity<(sub -1, $a), (xor $a, -1)>;
def : Identity<(add $a, (sub 0, $b)), (sub $a, $b)>;
def : Identity<(sub $a, (sub 0, $b)), (add $a, $b)>;
def : Identity<(sub 0, (sub $a, $b)), (sub $b, $a)>;
def : Rewrite<(add (sub $a, $b), $b), (as_result $a)>;
def : Rewrite<(sub (add $a, $b), $b), (as_result $a)>;
def : Rewrite<(sub $a, (sub $a, $b)), (as_result $b)>;
def : Rewrite<(sub $a, (add $a, $b)), (sub 0, $b)>;
def : Rewrite<(sub (sub $a, $b), $a), (sub 0, $b)>;
def : Rewrite<(add (sub $a, $b), (sub $b, $c)), (sub $a, $c)>;
def : Rewrite<(sub (add $a, $b), (add $a, $c)), (sub $b, $c)>;
def : Rewrite<(add (sub $a, (add $b, $c)), $b), (sub $a, $c)>;
def : Rewrite<(add (add (sub $a, $b), $c), $b), (add $a, $c)>;
def : Rewrite<(add (sub (sub $a, $b), $c), $b), (sub $a, $c)>;
def : Rewrite<(sub (add $a, (add $b, $c)), $b), (add $a, $c)>;
def : Rewrite<(sub (add $a, (sub $b, $c)), $b), (sub $a, $c)>;
def : Rewrite<(sub (sub $a, (sub $b, $c)), $c), (sub $a, $b)>;
def : Rewrite<(sub (sub $a, $b), (sub $a, $c)), (sub $c, $b)>;
def : Rewrite<(add (xor $a, -1), $a), (as_result -1)>;

// A constant moves outward, where it may meet another.
def : Alternative<(add (add (add $a, $k), $b), $l), (add (add $a, $b), (add $k, $l))>;
def : Alternative<(add (sub (add $a, $k), $b), $l), (add (sub $a, $b), (add $k, $l))>;
def : Alternative<(add (sub $a, (add $b, $k)), $l), (add (sub $a, $b), (sub $l, $k))>;
def : Alternative<(add (add $a, $k), (add $b, $l)), (add (add $a, $b), (add $k, $l))>;
def : Alternative<(sub (add $a, $k), (add $b, $l)), (add (sub $a, $b), (sub $k, $l))>;
def : Alternative<(sub $a, (sub $k, $b)), (add (add $a, $b), (sub 0, $k))>;
def : Alternative<(sub (sub $k, $a), $b), (sub $k, (add $a, $b))>;
def : Alternative<(add (sub $k, $a), $b), (add (sub $b, $a), $k)>;
def : Alternative<(add (add (xor $a, -1), $b), $k), (add (sub $b, $a), (add $k, -1))>;
def : Alternative<(add (add $a, $b), 1), (sub $a, (xor $b, -1))>;
def : Alternative<(sub $a, (xor $b, -1)), (add (add $a, $b), 1)>;
def : Alternative<(xor $a, least_signed), (add $a, least_signed)>;
def : Alternative<(add (add $a, 1), $b), (sub $b, (xor $a, -1))>;
def : Alternative<(add (sub $a, $b), -1), (add $a, (xor $b, -1))>;
def : Alternative<(add $a, 1), (sub $a, (freeze -1))>;
def : Alternative<(add (or $a, $k), $l), (add $a, (add $k, $l)), (icmp_eq (and (zeros_of $a), $k), $k)>;

// ---- Products and quotients

def : Identity<(mul $a, -1), (sub 0, $a)>;
def : Rewrite<(sdiv $a, -1), (sub 0, $a)>;
def : Identity<(mul (mul $a, $k), $l), (mul $a, (mul $k, $l))>;
def : Rewrite<(mul $a, $k), (shl $a, (cttz $k)), (icmp_eq (ctpop $k), 1)>;
// The prover does not finish these on wider lanes, where lowering has the same rules.
let WidestLane = 16 in {
  def : Rewrite<(udiv $a, $k), (lshr $a, (cttz $k)), (icmp_eq (ctpop $k), 1)>;
  def : Rewrite<(urem $a, $k), (and $a, (add $k, -1)), (icmp_eq (ctpop $k), 1)>;
}
foreach count = [1, 2, 3, 4] in {
  defvar power = !shl(1, count);
  defvar shifted = (shl $a, count);
  defvar is_number = (xor SimplifyIsTruth, -1);
  def : Alternative<(mul $a, !add(power, 1)), (add shifted, $a), is_number>;
  def : Alternative<(mul $a, !sub(0, power)), (sub 0, shifted), is_number>;
  if !gt(count, 1) then def : Alternative<(mul $a, !sub(1, power)), (sub $a, shifted), is_number>;
  if !gt(count, 2) then def : Alternative<(mul $a, !sub(power, 1)), (sub shifted, $a), is_number>;
}
// Many machines have a sum with a small shift, so each of these takes two steps.
foreach first = [1, 2, 3] in {
  defvar factor = !add(!shl(1, first), 1);
  defvar product = (add (shl $a, first), $a);
  defvar is_number = (xor SimplifyIsTruth, -1);
  def : Alternative<(mul $a, !sub(0, factor)), (sub 0, product), is_number>;
  foreach second = [1, 2, 3] in {
    defvar shifted = (shl product, second);
    def : Alternative<(mul $a, !shl(factor, second)), shifted, is_number>;
    def : Alternative<(mul $a, !add(!shl(factor, second), 1)), (add shifted, $a), is_number>;
    if !le(first, second) then
    def : Alternative<(mul $a, !add(!shl(factor, second), factor)), (add shifted, product), is_number>;
  }
}
def : Alternative<(mul (add $a, $k), $l), (add (mul $a, $l), (mul $k, $l))>;
def : Alternative<(add (mul $a, $k), $a), (mul $a, (add $k, 1))>;
def : Alternative<(add (mul $a, $k), (mul $a, $l)), (mul $a, (add $k, $l))>;
def : Alternative<(add (mul $a, $b), (mul $a, $c)), (mul $a, (add $b, $c))>;
def : Alternative<(sub 0, (mul $a, $k)), (mul $a, (sub 0, $k))>;
def : Alternative<(add (mul $a, $k), $b), (sub $b, (mul $a, (sub 0, $k))), (icmp_slt $k, 0)>;

// ---- Absolute values, distances and saturation

def : Identity<(abs (abs $a):$s), (as_result $s)>;
def : Identity<(abs (sub 0, $a)), (abs $a)>;
def : Rewrite<(abs $a), (as_result $a), (icmp_slt (zeros_of $a), 0)>;
def : Identity<(smax $a, (sub 0, $a)), (abs $a)>;
def : Identity<(umin $a, (sub 0, $a)), (abs $a)>;
def : Identity<(smin $a, (sub 0, $a)), (sub 0, (abs $a))>;
def : Identity<(xor (add $a, (ashr $a, top_bit)), (ashr $a, top_bit)), (abs $a)>;
def : Identity<(sub (xor $a, (ashr $a, top_bit)), (ashr $a, top_bit)), (abs $a)>;
def : Identity<(sub (smax $a, $b), (smin $a, $b)), (sabd $a, $b)>;
def : Identity<(sub (umax $a, $b), (umin $a, $b)), (uabd $a, $b)>;
foreach ops = [[sabd, icmp_slt], [uabd, icmp_ult]] in
def : Alternative<(ops[0] $a, $b), (sub (xor (sub $a, $b), (sext (ops[1] $a, $b))), (sext (ops[1] $a, $b)))>;
def : Identity<(or (usub_sat $a, $b), (usub_sat $b, $a)), (uabd $a, $b)>;
def : Identity<(sub (umax $a, $b), $b), (usub_sat $a, $b)>;
def : Identity<(sub $a, (umin $a, $b)), (usub_sat $a, $b)>;
def : Identity<(add (umax $a, $k), $l), (usub_sat $a, $k), (icmp_eq (add $k, $l), 0)>;
def : Identity<(add (umin $a, (xor $b, -1)), $b), (uadd_sat $a, $b)>;
def : Identity<(add (umin $a, $k), $l), (uadd_sat $a, $l), (icmp_eq (xor $k, $l), -1)>;

foreach ops = [[ashr, savg_floor, savg_ceil], [lshr, uavg_floor, uavg_ceil]] in {
  def : Alternative<(add (and $a, $b), (ops[0] (xor $a, $b), 1)), (ops[1] $a, $b)>;
  def : Alternative<(sub (or $a, $b), (ops[0] (xor $a, $b), 1)), (ops[2] $a, $b)>;
}

// Where neither is negative, the signed and the unsigned order agree.
defvar SimplifyArePositive = (icmp_slt (and (zeros_of $a), (zeros_of $b)), 0);
foreach pair = [[smin, umin], [smax, umax], [umin, smin], [umax, smax]] in
def : Alternative<(pair[0] $a, $b), (pair[1] $a, $b), SimplifyArePositive>;
def : Rewrite<(umin $a, $k), (as_result $a), (icmp_ule (xor (zeros_of $a), -1), $k)>;
def : Rewrite<(smax $a, 0), (as_result $a), (icmp_slt (zeros_of $a), 0)>;
def : Alternative<(smax $a, 0), (andnot $a, (ashr $a, top_bit))>;
def : Alternative<(smin $a, 0), (and $a, (ashr $a, top_bit))>;
def : Alternative<(smax $a, -1), (or $a, (ashr $a, top_bit))>;

// The comparison only tells which of two results is the extreme of all three.
foreach ops = [[icmp_slt, icmp_sle, smin, smax], [icmp_ult, icmp_ule, umin, umax]] in foreach less = ops[0...1] in {
  def : Identity<(select (less $a, $c), (ops[2] $a, $b):$s, (ops[2] $b, $c)), (ops[2] $s, $c)>;
  def : Identity<(select (less $c, $a), (ops[3] $a, $b):$s, (ops[3] $b, $c)), (ops[3] $s, $c)>;
}
