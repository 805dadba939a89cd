def CF : Flag;

let Sets = (ins (CF (icmp_uge $a, $b))) in
def Subtract : Instruction<"subs $dst, $a, $b", i32, (ins i32:$a, i32:$b), (sub $a, $b)>;

// fails: in Thumb-1 mode
def NotInThumb1 : Instruction<"eor $dst, $a, $b", i32, (ins i32:$a, i32:$b), (xor $a, $b)>;

let When = (all_of FeatureNeon), Assumes = [NoDenormals] in
def Add : Instruction<"vadd.f32 $dst, $a, $b", v2f32, (ins v2f32:$a, v2f32:$b), (fadd $a, $b)>;
def Narrow : Instruction<"vmov $dst, $a:hi", v2i32, (ins v4i32:$a), (shuffle $a, $a, [2, 3])>;

// fails: $dst is in truth
def FlushesDenormals : Instruction<"vadd.f32 $dst, $a, $b", v4f32, (ins v4f32:$a, v4f32:$b), (fadd $a, $b)>;
