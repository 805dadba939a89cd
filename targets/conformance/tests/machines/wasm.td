def Divide : Instruction<"i64.div_s $dst, $a, $b", i64, (ins i64:$a, i64:$b), (sdiv $a, $b)>;

let When = (all_of FeatureSimd128) in
def Insert : Instruction<"f32x4.replace_lane $dst, $v, $x, $n", v4f32, (ins v4f32:$v, f32:$x, Imm<i32, 0, 3>:$n),
                         (insert_lane $v, $x, $n)>;

// fails: $dst is in truth
def Swapped : Instruction<"f64.sub $dst, $b, $a", f64, (ins f64:$a, f64:$b), (fsub $a, $b)>;

// fails: the program stopped
def Traps : Instruction<"i32.trunc_f32_s $dst, $a", i32, (ins f32:$a), (freeze (fptosi $a))>;
