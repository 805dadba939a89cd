def CC1 : Flag;

let Sets = (ins (CC1 (icmp_slt $a, $b))) in
def Compare : Instruction<"cr $a, $b", ?, (ins i32:$a, i32:$b), ?>;

let When = (all_of FeatureLoadStoreOnCond), Tied = "a" in
def Select : Instruction<"locgrl $dst, $b", i64, (ins CC1:$c, i64:$a, i64:$b), (select $c, $b, $a)>;

let Tied = "a" in
def Multiply : Instruction<"meebr $dst, $b", f32, (ins f32:$a, f32:$b), (fmul $a, $b)>;

def Lane : Instruction<"vlgvf $dst, $a, 3-$n", i32, (ins v4i32:$a, Imm<i32, 0, 3>:$n), (extract_lane $a, $n)>;

// fails: $dst is in truth
def LaneFromOtherEnd : Instruction<"vlgvf $dst, $a, $n", i32, (ins v4i32:$a, Imm<i32, 0, 3>:$n), (extract_lane $a, $n)>;
