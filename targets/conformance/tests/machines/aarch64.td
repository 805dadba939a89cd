def CondHI : Flag;

let Sets = (ins (CondHI (icmp_ugt $a, $b))) in
def Compare : Instruction<"cmp $a, $b", ?, (ins i64:$a, i64:$b), ?>;
def Select : Instruction<"csel $dst, $a, $b, hi", i32, (ins CondHI:$c, i32:$a, i32:$b), (select $c, $a, $b)>;
def Divide : Instruction<"sdiv $dst, $a, $b", i32, (ins i32:$a, i32:$b), (sdiv $a, $b)>;

let When = (all_of FeatureNeon) in {
  def Minimum : Instruction<"fmin $dst.4s, $a.4s, $b.4s", v4f32, (ins v4f32:$a, v4f32:$b), (fminimum $a, $b)>;
  def Broadcast : Instruction<"dup $dst.2d, $a.d[0]", v2f64, (ins f64:$a), (splat $a)>;
}

let When = (all_of FeatureFullfp16) in
def HalfAdd : Instruction<"fadd $dst, $a, $b", f16, (ins f16:$a, f16:$b), (fadd $a, $b)>;

// fails: instruction requires: fullfp16
def UndeclaredFeature : Instruction<"fadd $dst, $a, $b", f16, (ins f16:$a, f16:$b), (fadd $a, $b)>;

// fails: $dst is in truth
def SignallingNanWins : Instruction<"fminnm $dst, $a, $b", f32, (ins f32:$a, f32:$b), (fminimumnum $a, $b)>;

// fails: $dst is in truth
def HiddenEarlyClobber : Instruction<"mvn $dst, $a; and $dst, $dst, $b", i64, (ins i64:$a, i64:$b),
                                     (and (xor $a, -1), $b)>;
def WithEarlyClobber : Instruction<"mvn $dst, $a; and $dst, $dst, $b", i64, (ins i64:$a, i64:$b),
                                   (and (xor $a, -1), $b)>,
                       EarlyClobber;
