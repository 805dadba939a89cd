def Add32 : Instruction<"add $dst, $a, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;
def Add64 : Instruction<"addi $dst, $a, $n", i64, (ins i64:$a, Imm<i64, -2048, 2047>:$n), (add $a, $n)>;

// With no `When`, this is tried under zfinx too.
let Assumes = [AnyNaN] in
def Minimum : Instruction<"fmin.s $dst, $a, $b", f32, (ins f32:$a, f32:$b), (fminimumnum $a, $b)>;

// fails: $dst is in truth
let When = (all_of FeatureD) in
def LosesPayload : Instruction<"fmin.d $dst, $a, $b", f64, (ins f64:$a, f64:$b), (fminimumnum $a, $b)>;
