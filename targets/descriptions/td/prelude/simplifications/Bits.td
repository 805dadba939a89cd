// Bitwise operations.

foreach op = [or, xor, andnot] in def : Identity<(op $a, 0), (as_result $a)>;
def : Identity<(and $a, -1), (as_result $a)>;
def : Rewrite<(or $a, -1), (as_result -1)>;
def : Rewrite<(and $a, $k), (as_result 0), (icmp_eq (and (zeros_of $a), $k), $k)>;
def : Rewrite<(and $a, $k), (as_result $a), (icmp_eq (or (zeros_of $a), $k), -1)>;
def : Rewrite<(or $a, $k), (as_result $k), (icmp_eq (or (zeros_of $a), $k), -1)>;
foreach op = [xor, andnot] in def : Rewrite<(op $a, $a), (as_result 0)>;
foreach op = [and, or, xor] in def : Identity<(op (op $a, $k), $l), (op $a, (op $k, $l))>;
foreach op = [and, or] in {
  def : Identity<(op $a, $a), (as_result $a)>;
  def : Identity<(op (op $a, $b):$s, $a), (as_result $s)>;
}
def : Rewrite<(and (or $a, $b), $a), (as_result $a)>;
def : Rewrite<(or (and $a, $b), $a), (as_result $a)>;
def : Rewrite<(xor (xor $a, $b), $a), (as_result $b)>;
def : Rewrite<(or (xor $a, -1), $a), (as_result -1)>;

// ---- Masks that make an earlier step needless

def : Rewrite<(and (or $a, $k), $l), (as_result $l), (icmp_eq (and $k, $l), $l)>;
foreach op = [or, xor] in {
  def : Rewrite<(and (op $a, $b), $k), (and $a, $k), (icmp_eq (and (zeros_of $b), $k), $k)>;
  def : Rewrite<(and (op (and $a, $l), $b), $k), (and (op $a, $b), $k), (icmp_eq (and $k, $l), $k)>;
  def : Identity<(op (and $a, $k), (and $a, $l)), (and $a, (op $k, $l))>;
}
def : Identity<(or (and $a, $k), $l), (or $a, $l), (icmp_eq (or $k, $l), -1)>;
// The low bits of these follow from the low bits of their operands.
defvar SimplifyMaskCovers = (icmp_uge (cttz (xor $l, -1)), (sub lane_width, (ctlz $k)));
foreach op = [add, sub] in
  def : Alternative<(and (op (and $a, $l), $b), $k), (and (op $a, $b), $k), SimplifyMaskCovers>;
def : Alternative<(and (sub $b, (and $a, $l)), $k), (and (sub $b, $a), $k), SimplifyMaskCovers>;
def : Rewrite<(and (add $a, $l), $k), (and $a, $k), (icmp_uge (cttz $l), (sub lane_width, (ctlz $k)))>;
def : Rewrite<(and (sub $l, $a), $k), (and (sub 0, $a), $k),
              (and (icmp_ne $l, 0), (icmp_uge (cttz $l), (sub lane_width, (ctlz $k))))>;
def : Identity<(and (sub 0, $a), 1), (and $a, 1)>;

// ---- Inverses

def : Identity<(and $a, (xor $b, -1)), (andnot $a, $b)>;
def : Identity<(andnot $a, $k), (and $a, (xor $k, -1))>;
def : Identity<(andnot $a, (xor $b, -1)), (and $a, $b)>;
def : Identity<(xor (and $a, $b), $a), (andnot $a, $b)>;
def : Identity<(xor (or $a, $b), $b), (andnot $a, $b)>;
def : Identity<(sub $a, (and $a, $b)), (andnot $a, $b)>;
def : Identity<(and (xor $a, $b), $a), (andnot $a, $b)>;
def : Identity<(andnot (or $a, $b), $b), (andnot $a, $b)>;
def : Identity<(or (andnot $a, $b), $b), (or $a, $b)>;
def : Identity<(or (xor $a, $b), $a), (or $a, $b)>;
def : Identity<(or (xor $a, $b), (and $a, $b)), (or $a, $b)>;
def : Identity<(or (xor $a, $b), (or $a, $b):$s), (as_result $s)>;
def : Identity<(add (and $c, $a):$s, (andnot $b, $c):$t), (or $s, $t)>;
def : Rewrite<(or (andnot $a, $b), (and $a, $b)), (as_result $a)>;
def : Identity<(xor (add $a, $k), -1), (sub (xor $k, -1), $a)>;
def : Identity<(xor (sub $k, $a), -1), (add $a, (xor $k, -1))>;
def : Alternative<(andnot (xor $a, -1), $b), (xor (or $a, $b), -1)>;
def : Alternative<(or (xor $a, -1), (xor $b, -1)), (xor (and $a, $b), -1)>;
def : Alternative<(xor (or (xor $a, -1), $b), -1), (andnot $a, $b)>;
def : Alternative<(xor (andnot $a, $b), -1), (or (xor $a, -1), $b)>;
def : Alternative<(xor (and $a, $k), $k), (andnot $k, $a)>;
def : Alternative<(xor (xor $a, -1), $b), (xor (xor $a, $b), -1)>;
def : Alternative<(and (and $a, $b), (xor $c, -1)), (and $a, (andnot $b, $c))>;

// ---- Common factors

foreach ops = [[or, and], [xor, and], [and, or]] in
def : Alternative<(ops[0] (ops[1] $a, $c), (ops[1] $b, $c)), (ops[1] (ops[0] $a, $b), $c)>;
foreach op = [and, or, xor] in {
  def : Alternative<(op (op $a, $k), (op $b, $l)), (op (op $a, $b), (op $k, $l))>;
  def : Alternative<(op (op (op $a, $k), $b), $l), (op (op $a, $b), (op $k, $l))>;
  foreach reversal = [bswap, bitreverse] in {
    def : Alternative<(op (reversal $a), (reversal $b)), (reversal (op $a, $b))>;
    def : Rewrite<(reversal (op (reversal $a), $b)), (op $a, (reversal $b))>;
  }
}
foreach reversal = [bswap, bitreverse] in def : Identity<(reversal (reversal $a)), (as_result $a)>;
def : Alternative<(or $a, $b), (add $a, $b), (icmp_eq (or (zeros_of $a), (zeros_of $b)), -1)>;
def : Alternative<(add $a, $b), (or $a, $b), (icmp_eq (or (zeros_of $a), (zeros_of $b)), -1)>;

// ---- Bits from one operand or another

foreach op = [or, xor] in def : Alternative<(op (and $c, $a), (andnot $b, $c)), (bitselect $c, $a, $b)>;
def : Alternative<(xor (and (xor $a, $b), $c), $b), (bitselect $c, $a, $b)>;
def : Alternative<(xor (andnot (xor $a, $b), $c), $b), (bitselect $c, $b, $a)>;
def : Alternative<(xor (and (xor $a, $b), $c), $b), (or (and $c, $a), (andnot $b, $c))>;
def : Alternative<(or (and $a, $k), (and $b, $l)), (bitselect $k, $a, $b), (icmp_eq (xor $k, $l), -1)>;
foreach op = [or, xor] in def : Alternative<(op (and (sext $a), $b), (andnot $c, (sext $a))), (select $a, $b, $c)>;
def : Alternative<(or (and $c, $a), (andnot $b, $c)), (select (icmp_slt $c, 0), $a, $b),
                  (icmp_eq (signs_of $c), top_bit)>;
def : Alternative<(and (and (sub 0, $a), $b), $a), (and (and (sub 0, $a), $a), $b)>;
foreach op = [and, xor] in def : Alternative<(op (op (add $a, -1), $b), $a), (op (op (add $a, -1), $a), $b)>;
