def CF : Flag;
def CondL : Flag;
def High : Output<i64>;
foreach name = ["RAX", "RDX", "CL", "XMM0"] in def ""#name : RegisterClass<!if(!eq(name, "XMM0"), 128, 64)>;
def : Members<RAX, [Reg_eax, Reg_rax]>;
def : Members<RDX, [Reg_edx, Reg_rdx]>;
def : Members<CL, [Reg_ecx, Reg_rcx]>;
def : Members<XMM0, [Reg_xmm0]>;

let Tied = "a", Clobbers = [CondL] in {
  let Sets = (ins (CF (icmp_ult (add $a, $b), $a))) in
  def Add8 : Instruction<"add $dst, $b", i8, (ins i8:$a, i8:$b), (add $a, $b)>;

  // fails: $CF is in truth
  let Sets = (ins (CF (icmp_ule (add $a, $b), $a))) in
  def WrongCarry : Instruction<"add $dst, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;

  // fails: it changes CF
  def HiddenClobber : Instruction<"xor $dst, $b", i32, (ins i32:$a, i32:$b), (xor $a, $b)>;
}

let Sets = (ins (CondL (icmp_slt $a, $b)), (CF (icmp_ult $a, $b))) in
def Compare : Instruction<"cmp $a, $b", ?, (ins i16:$a, i16:$b), ?>;
def SetLess : Instruction<"setl $dst", i8, (ins CondL:$less), (zext $less)>;

let Clobbers = [CF, CondL] in {
  let Tied = "a", Regs = (ins CL:$n) in
  def Shift : Instruction<"shl $dst, $n:b", i32, (ins i32:$a, i32:$n), (shl $a, (and $n, (i32 31)))>;

  let Tied = "a", Regs = (ins RAX:$dst, RDX:$High), Sets = (ins (High (umulh $a, $b))) in
  def WideMultiply : Instruction<"mul $b", i64, (ins i64:$a, i64:$b), (mul $a, $b)>;

  // fails: which is not its result
  let Tied = "a", Regs = (ins RAX:$dst) in
  def HiddenOutput : Instruction<"mul $b", i64, (ins i64:$a, i64:$b), (mul $a, $b)>;
}

// fails: $dst is in truth
def ReadsUpperBits : Instruction<"mov $dst, $a:d", i32, (ins i8:$a), (zext $a)>;

// fails: needs a feature that is off
def OnlyIn64BitMode : Instruction<"mov $dst:q, $a:q", i32, (ins i32:$a), (freeze $a)>;

let Tied = "a" in {
  def Minimum : Instruction<"minps $dst, $b", v4f32, (ins v4f32:$a, v4f32:$b), (select (fcmp_olt $a, $b), $a, $b)>;

  let Assumes = [NoNaNs, NoSignedZeros] in
  def FastMinimum : Instruction<"minps $dst, $b", v4f32, (ins v4f32:$a, v4f32:$b), (fminimum $a, $b)>;

  // fails: $dst is in truth
  let Assumes = [NoNaNs] in
  def LosesSignOfZero : Instruction<"minss $dst, $b", f32, (ins f32:$a, f32:$b), (fminimum $a, $b)>;

  let When = (all_of FeatureSse4_1), Regs = (ins XMM0:$m) in
  def Blend : Instruction<"pblendvb $dst, $b, $m", v16i8, (ins v16i8:$a, v16i8:$b, v16i8:$m),
                          (select (icmp_slt $m, (v16i8 0)), $b, $a)>;

  // fails: illegal instruction
  def UndeclaredFeature : Instruction<"pminsb $dst, $b", v16i8, (ins v16i8:$a, v16i8:$b), (smin $a, $b)>;

  // fails: psrlw xmm1, 16
  def WrongAtEndOfRange : Instruction<"psrlw $dst, $n", v8i16, (ins v8i16:$a, Imm<v8i16, 0, 16>:$n),
                                      (lshr $a, (and $n, (v8i16 15)))>;
}

let When = (all_of FeatureAvx2) in
def WideAdd : Instruction<"vpaddd $dst, $a, $b", v8i32, (ins v8i32:$a, v8i32:$b), (add $a, $b)>;

def estimate : Intrinsic<"estimate", v4f32, (ins v4f32:$a), ?>;
def Estimate : Instruction<"rcpps $dst, $a", v4f32, (ins v4f32:$a), (estimate $a)>;

// fails: depends on more than its operands
def KeepsUpperLanes : Instruction<"rcpss $dst, $a", v4f32, (ins v4f32:$a), (estimate $a)>;
