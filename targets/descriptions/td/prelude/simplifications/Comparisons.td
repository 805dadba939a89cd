// Comparisons of integers, and logic on conditions.

defvar SimplifyOpposites = [[icmp_eq, icmp_ne], [icmp_slt, icmp_sge], [icmp_ult, icmp_uge], [fcmp_oeq, fcmp_une],
                            [fcmp_olt, fcmp_uge], [fcmp_ole, fcmp_ugt], [fcmp_one, fcmp_ueq], [fcmp_ord, fcmp_uno]];
foreach pair = SimplifyOpposites in foreach side = [0, 1] in {
  defvar own = pair[side];
  defvar opposite = pair[!sub(1, side)];
  def : Identity<(xor (own $a, $b), -1), (opposite $a, $b)>;
  def : Alternative<(select (own $a, $b), $c, $d), (select (opposite $a, $b), $d, $c)>;
  def : Alternative<(xor (sext (own $a, $b)), -1), (sext (opposite $a, $b))>;
  def : Alternative<(and (sext (own $a, $b)), $c), (andnot $c, (sext (opposite $a, $b)))>;
}

foreach op = [icmp_eq, icmp_sle, icmp_ule] in def : Rewrite<(op $a, $a), (as_result -1)>;
foreach op = [icmp_ne, icmp_slt, icmp_ult] in def : Rewrite<(op $a, $a), (as_result 0)>;

foreach ops = [[icmp_eq, icmp_eq], [icmp_ne, icmp_ne], [icmp_slt, icmp_sgt], [icmp_sle, icmp_sge],
               [icmp_ult, icmp_ugt], [icmp_ule, icmp_uge]] in {
  def : Alternative<(sext (ops[0] (xor $a, -1), (xor $b, -1))), (sext (ops[1] $a, $b))>;
  if !ne(ops[0], ops[1]) then foreach side = [0, 1] in
  def : Alternative<(sext (ops[side] (xor $a, -1), $k)), (sext (ops[!sub(1, side)] $a, (xor $k, -1)))>;
}

foreach op = [fcmp_olt, fcmp_one] in def : Rewrite<(op $a, $a), (as_result 0)>;
foreach op = [fcmp_ule, fcmp_ueq] in def : Rewrite<(op $a, $a), (as_result -1)>;

// ---- With a constant. It is strict, unless that would wrap.

def : Rewrite<(icmp_ult $a, 0), (as_result 0)>;
def : Rewrite<(icmp_uge $a, 0), (as_result -1)>;
def : Rewrite<(icmp_slt $a, least_signed), (as_result 0)>;
def : Rewrite<(icmp_sge $a, least_signed), (as_result -1)>;
def : Rewrite<(icmp_sgt $a, greatest_signed), (as_result 0)>;
def : Rewrite<(icmp_sle $a, greatest_signed), (as_result -1)>;
def : Rewrite<(icmp_ule $a, $k), (as_result -1), (icmp_ule (xor (zeros_of $a), -1), $k)>;
def : Rewrite<(icmp_ugt $a, $k), (as_result 0), (icmp_ule (xor (zeros_of $a), -1), $k)>;
def : Rewrite<(icmp_ult $a, $k), (as_result -1), (icmp_ult (xor (zeros_of $a), -1), $k)>;
def : Rewrite<(icmp_eq $a, $k), (as_result 0), (icmp_ne (and (zeros_of $a), $k), 0)>;
def : Rewrite<(icmp_ne $a, $k), (as_result -1), (icmp_ne (and (zeros_of $a), $k), 0)>;
def : Rewrite<(icmp_slt $a, 0), (as_result 0), (icmp_slt (zeros_of $a), 0)>;
def : Identity<(icmp_ule $a, $k), (icmp_ult $a, (add $k, 1)), (icmp_ne $k, -1)>;
def : Identity<(icmp_uge $a, $k), (icmp_ugt $a, (add $k, -1)), (icmp_ne $k, 0)>;
def : Identity<(icmp_sle $a, $k), (icmp_slt $a, (add $k, 1)), (icmp_ne $k, greatest_signed)>;
def : Identity<(icmp_sge $a, $k), (icmp_sgt $a, (add $k, -1)), (icmp_ne $k, least_signed)>;
def : Identity<(icmp_ult $a, 1), (icmp_eq $a, 0)>;
def : Alternative<(sext (icmp_slt $a, $k)), (sext (icmp_eq $a, (add $k, -1))), (icmp_eq (add $k, -1), least_signed)>;
def : Alternative<(sext (icmp_sgt $a, $k)), (sext (icmp_eq $a, (add $k, 1))), (icmp_eq (add $k, 1), greatest_signed)>;
def : Identity<(icmp_ugt $a, 0), (icmp_ne $a, 0)>;
def : Identity<(icmp_ugt $a, greatest_signed), (icmp_slt $a, 0)>;
def : Identity<(icmp_ult $a, least_signed), (icmp_sgt $a, -1)>;

foreach op = [icmp_eq, icmp_ne] in {
  defvar is_equal = !eq(op, icmp_eq);
  defvar opposite = !if(is_equal, icmp_ne, icmp_eq);
  foreach difference = [sub, xor] in
    def : Alternative<(select (op (difference $a, $b), 0), $c, $d), (select (op $a, $b), $c, $d)>;
  def : Identity<(op (xor $a, $b), 0), (op $a, $b)>;
  def : Identity<(op (sub $a, $b), 0), (op $a, $b)>;
  def : Identity<(op (xor $a, $k), $l), (op $a, (xor $k, $l))>;
  foreach same = [add, xor] in def : Rewrite<(op (same $a, $b), $a), (op $b, 0)>;
  foreach same = [abs, bswap, bitreverse, ctpop, sext, zext] in def : Identity<(op (same $a), 0), (op $a, 0)>;
  def : Identity<(op (rotl $a, $k), 0), (op $a, 0)>;
  def : Identity<(op (and $a, $k), $k), (opposite (and $a, $k), 0), (icmp_eq (ctpop $k), 1)>;
  def : Identity<(op (and $a, least_signed), 0), !if(is_equal, (icmp_sgt $a, -1), (icmp_slt $a, 0))>;
  foreach shift = [lshr, ashr] in
  def : Identity<(op (shift $a, top_bit), 0), !if(is_equal, (icmp_sgt $a, -1), (icmp_slt $a, 0))>;
  def : Identity<(op $a, 0), !if(is_equal, (xor $a, -1), (as_result $a)), SimplifyIsTruth>;
}
def : Identity<(icmp_eq (ashr $a, top_bit), -1), (icmp_slt $a, 0)>;
def : Rewrite<(icmp_slt (sext $a), 1), (as_result -1), SimplifyIsTruth>;
def : Identity<(icmp_sgt (sext $a), -1), (icmp_sgt $a, -1)>;
def : Identity<(icmp_sgt $a, -1), (xor $a, -1), SimplifyIsTruth>;
def : Identity<(icmp_ult (ctpop $a), 2), (icmp_eq (and $a, (add $a, -1)), 0), (xor SimplifyIsTruth, -1)>;
def : Identity<(icmp_ugt (ctpop $a), 1), (icmp_ne (and $a, (add $a, -1)), 0)>;
foreach ops = [[icmp_eq, icmp_ult], [icmp_ne, icmp_uge]] in foreach extend = [sext, zext] in
def : Alternative<(extend (ops[0] (ctpop $a), 1)), (extend (ops[1] (add $a, -1), (xor $a, (add $a, -1))))>;
def : Identity<(icmp_slt (sext $a), 0), (icmp_slt $a, 0)>;
def : Identity<(icmp_slt $a, 0), (as_result $a), SimplifyIsTruth>;
def : Rewrite<(icmp_slt (ashr $a, $b), 0), (icmp_slt $a, 0)>;

// ---- The sign as a number

def : Alternative<(sext (icmp_slt $a, 0)), (sext (ashr $a, top_bit))>;
def : Alternative<(zext (icmp_slt $a, 0)), (zext (lshr $a, top_bit))>;
def : Alternative<(sext (icmp_sgt $a, -1)), (sext (ashr (xor $a, -1), top_bit))>;
def : Alternative<(zext (icmp_sgt $a, -1)), (zext (lshr (xor $a, -1), top_bit))>;
def : Alternative<(ashr $a, top_bit), (sext (icmp_slt $a, 0))>;
def : Alternative<(zext (icmp_ne (and $a, $k), 0)), (zext (and (lshr $a, (cttz $k)), 1)), (icmp_eq (ctpop $k), 1)>;
def : Alternative<(sext (icmp_ne (and $a, $k), 0)), (sext (ashr (shl $a, (ctlz $k)), top_bit)),
                  (icmp_eq (ctpop $k), 1)>;
def : Alternative<(sext (icmp_ne (and $a, $k):$s, 0)), (sext (icmp_ugt $s, (add $k, -1))), (icmp_eq (ctpop $k), 1)>;

// Where a machine has only one order, the other may be had from it.
foreach pair = [[icmp_ult, icmp_slt], [icmp_ule, icmp_sle]] in
def : Alternative<(sext (pair[0] $a, $b)), (sext (pair[1] $a, $b)), SimplifyArePositive>;
def : Alternative<(sext (icmp_ult $a, $k)), (sext (icmp_eq (umin $a, (add $k, -1)), $a)), (icmp_ne $k, 0)>;
def : Alternative<(sext (icmp_ugt $a, $k)), (sext (icmp_eq (umax $a, (add $k, 1)), $a)), (icmp_ne $k, -1)>;
foreach op = [icmp_eq, icmp_ne, icmp_slt, icmp_sle] in def : Identity<(op (sext $a), (sext $b)), (op $a, $b)>;
foreach op = [icmp_eq, icmp_ne, icmp_ult, icmp_ule] in def : Identity<(op (zext $a), (zext $b)), (op $a, $b)>;

// ---- Two comparisons as one

foreach pair = SimplifyOpposites in {
  def : Rewrite<(or (pair[0] $a, $b), (pair[1] $a, $b)), (as_result -1)>;
  def : Rewrite<(and (pair[0] $a, $b), (pair[1] $a, $b)), (as_result 0)>;
}
// The third of each row holds where one of the first two does.
foreach row = [[icmp_slt, icmp_eq, icmp_sle], [icmp_ult, icmp_eq, icmp_ule], [fcmp_olt, fcmp_oeq, fcmp_ole],
               [fcmp_olt, fcmp_ogt, fcmp_one], [fcmp_olt, fcmp_uno, fcmp_ult], [fcmp_ole, fcmp_uno, fcmp_ule],
               [fcmp_oeq, fcmp_uno, fcmp_ueq], [fcmp_one, fcmp_uno, fcmp_une]] in
def : Identity<(or (row[0] $a, $b), (row[1] $a, $b)), (row[2] $a, $b)>;
def : Identity<(and (icmp_eq $a, 0), (icmp_eq $b, 0)), (icmp_eq (or $a, $b), 0)>;
def : Identity<(or (icmp_ne $a, 0), (icmp_ne $b, 0)), (icmp_ne (or $a, $b), 0)>;
def : Identity<(and (icmp_eq $a, -1), (icmp_eq $b, -1)), (icmp_eq (and $a, $b), -1)>;
def : Identity<(or (icmp_ne $a, -1), (icmp_ne $b, -1)), (icmp_ne (and $a, $b), -1)>;
foreach pair = [[and, or], [or, and]] in {
  def : Identity<(pair[0] (icmp_slt $a, 0), (icmp_slt $b, 0)), (icmp_slt (pair[0] $a, $b), 0)>;
  def : Identity<(pair[0] (icmp_sgt $a, -1), (icmp_sgt $b, -1)), (icmp_sgt (pair[1] $a, $b), -1)>;
}

// One comparison may choose by the flags of the other, so that neither truth need be in a register.
def : Alternative<(select (and $a, $b), $c, $d), (select $a, (select $b, $c, $d), $d)>;
def : Alternative<(select (or $a, $b), $c, $d), (select $a, $c, (select $b, $c, $d))>;
def : Alternative<(zext (and $a, $b)), (select $a, (zext $b), 0)>;
def : Alternative<(zext (or $a, $b)), (select $a, 1, (zext $b))>;
def : Rewrite<(select $a, $b, 0), (and $a, (freeze $b))>;
def : Rewrite<(select $a, -1, $b), (or $a, (freeze $b))>;

// ---- Conditions in wide lanes

foreach op = [and, or, xor] in foreach extend = [sext, zext] in
def : Alternative<(extend (op $a, $b)), (op (extend $a), (extend $b)), SimplifyIsTruth>;
foreach extend = [sext, zext] in
  def : Alternative<(extend (andnot $a, $b)), (andnot (extend $a), (extend $b)), SimplifyIsTruth>;
def : Identity<(sub 0, (zext $a)), (sext $a), SimplifyIsTruth>;
def : Identity<(sub 0, (sext $a)), (zext $a), SimplifyIsTruth>;
def : Identity<(and (sext $a), 1), (zext $a), SimplifyIsTruth>;
def : Identity<(add (zext $a), -1), (sext (xor $a, -1)), SimplifyIsTruth>;
def : Identity<(add (sext $a), 1), (zext (xor $a, -1)), SimplifyIsTruth>;
def : Identity<(xor (zext $a), 1), (zext (xor $a, -1)), SimplifyIsTruth>;
def : Identity<(mul (zext $a), $b), (and (sext $a), $b), SimplifyIsTruth>;
foreach pair = [[zext, sext], [sext, zext]] in {
  def : Alternative<(add $b, (pair[0] $a)), (sub $b, (pair[1] $a)), SimplifyIsTruth>;
  def : Alternative<(sub $b, (pair[0] $a)), (add $b, (pair[1] $a)), SimplifyIsTruth>;
}
def : Alternative<(add $b, (zext $a)), (select $a, (add $b, 1), $b)>;
def : Alternative<(and $b, (sext $a)), (select $a, $b, 0)>;
