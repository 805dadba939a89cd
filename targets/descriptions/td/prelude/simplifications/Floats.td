// Floats. None of these changes how a result is rounded.

def : Identity<(fneg (fneg $a)), (as_result $a)>;
def : Identity<(fabs (fabs $a):$s), (as_result $s)>;
def : Identity<(fabs (fneg $a)), (fabs $a)>;
def : Rewrite<(fabs (fcopysign $a, $b)), (fabs $a)>;
foreach op = [fabs, fneg] in def : Identity<(fcopysign (op $a), $b), (fcopysign $a, $b)>;
def : Rewrite<(fcopysign (fcopysign $a, $c), $b), (fcopysign $a, $b)>;
def : Rewrite<(fcopysign $a, (fcopysign $c, $b)), (fcopysign $a, $b)>;
def : Rewrite<(fcopysign $a, (fabs $b)), (fabs $a)>;
def : Rewrite<(fadd $a, (fneg $b)), (fsub $a, $b)>;
def : Rewrite<(fsub $a, (fneg $b)), (fadd $a, $b)>;
foreach op = [fmul, fdiv] in def : Rewrite<(op (fneg $a), (fneg $b)), (op $a, $b)>;
def : Rewrite<(fma (fneg $a), (fneg $b), $c), (fma $a, $b, $c)>;
def : Rewrite<(fsub least_signed, $a), (fneg $a)>;
def : Rewrite<(fadd $a, least_signed), (as_result $a)>;
def : Rewrite<(fsub $a, 0), (as_result $a)>;

def : Identity<(select (fcmp_olt $b, $a), $b, $a), (fpmin $a, $b)>;
def : Identity<(select (fcmp_olt $a, $b), $b, $a), (fpmax $a, $b)>;
def : Identity<(select (fcmp_ule $a, $b), $a, $b), (fpmin $a, $b)>;
def : Identity<(select (fcmp_ule $b, $a), $a, $b), (fpmax $a, $b)>;

def : Alternative<(uitofp $a), (sitofp $a), (icmp_slt (zeros_of $a), 0)>;
foreach pair = [[sext, sitofp], [zext, uitofp]] in def : Alternative<(pair[1] (pair[0] $a)), (pair[1] $a)>;
