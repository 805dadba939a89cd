// NEON between integer lanes and those twice as wide. The forms that end in 2 use the high half of a full register.

foreach types = [[v8i8, v16i8, v8i16], [v4i16, v8i16, v4i32], [v2i32, v4i32, v2i64]] in {
  defvar Half = types[0];
  defvar Full = types[1];
  defvar Wide = types[2];
  defvar a = NeonHalves<(Full $a), Full.Lanes>;
  defvar b = NeonHalves<(Full $b), Full.Lanes>;
  let When = A64Neon in def XTN_#Half : NeonUnary<"xtn", Half, Wide, (trunc $a)>;

  foreach mnemonic = ["SQXTN", "UQXTN", "SQXTUN"] in let When = A64Neon in {
    defvar narrow = !cond(!eq(mnemonic, "SQXTN"): trunc_ssat, !eq(mnemonic, "UQXTN"): trunc_usat, true: trunc_ssat_u);
    defvar narrowed = (Half (narrow $a));
    def mnemonic#_#Half : NeonUnary<!tolower(mnemonic), Half, Wide, narrowed>;
    if !and(!eq(Full, v4i32), !ne(narrow, trunc_ssat_u)) then let Result = Full in
    def mnemonic#_zero_#Full : NeonUnary<!tolower(mnemonic), Half, Wide, (concat narrowed, (Half 0))>;
    let Tied = "low", Operands = (ins Half:$low, Wide:$a) in
    def mnemonic#"2_"#Full : NeonUnary<!tolower(mnemonic) # "2", Full, Wide, (concat $low, narrowed)>;

    defvar first = ArmMember<mnemonic, Half>.Of;
    defvar second = ArmMember<mnemonic # "2", Full>.Of;
    defvar Both = !cast<Type>("v" # Full.Lanes # "i" # Wide.ElementBits);
    defvar wide = NeonHalves<(Both $a), Both.Lanes>;
    def : Lowering<(Full (narrow Both:$a)), (second (first wide.Low), wide.High)>;
    if !ne(narrow, trunc_usat) then
    def : Lowering<(!cast<Operation>(!if(!eq(narrow, trunc_ssat), narrow_ssat, narrow_ssat_u)) Wide:$a, Wide:$b),
                   (second (first $a), $b)>;
  }

  defvar pairs = ArmPermutes<Wide.Lanes, 0>.Unzip;
  defvar partners = ArmPermutes<Wide.Lanes, 1>.Unzip;
  let When = A64Neon in
  def ADDP_pairs_#Wide : NeonBinary<"addp", Wide, (add (shuffle $a, $b, pairs), (shuffle $a, $b, partners))>;
  def : Lowering<(sdot2 Full:$a, Full:$b), (ArmMember<"ADDP_pairs", Wide>.Of (smul_low $a, $b), (smul_high $a, $b))>;

  foreach sign = ["S", "U"] in {
    defvar extend = !if(!eq(sign, "S"), sext, zext);
    defvar extend_high = !if(!eq(sign, "S"), sext_high, zext_high);
    defvar prefix = !tolower(sign);
    let When = A64Neon in {
      def sign#XTL_#Half : NeonUnary<prefix # "xtl", Wide, Half, (extend $a)>;
      def sign#XTL2_#Full : NeonUnary<prefix # "xtl2", Wide, Full, (extend_high $a)>;
      def sign#MULL_#Half : NeonBinary<prefix # "mull", Half, (!cast<Operation>(prefix # "mul_wide") $a, $b), Wide>;
      def sign#MULL2_#Full : NeonBinary<prefix # "mull2", Full, (!cast<Operation>(prefix # "mul_high") $a, $b), Wide>;
    }
    defvar Both = !cast<Type>("v" # Full.Lanes # "i" # Wide.ElementBits);
    def : Lowering<(Both (extend Full:$a)), (concat (ArmMember<sign # "XTL", Half>.Of a.Low),
                                                    (ArmMember<sign # "XTL2", Full>.Of $a))>;

    defvar high_product = !if(!eq(sign, "S"), smulh, umulh);
    defvar multiply = ArmMember<sign # "MULL", Half>.Of;
    def : Lowering<(!cast<Operation>(prefix # "mul_low") Full:$a, Full:$b), (multiply a.Low, b.Low)>;
    defvar products = (Full (multiply $a, $b));
    def : Lowering<(high_product Half:$a, Half:$b), (shuffle products, products, ArmPermutes<Half.Lanes, 1>.Unzip)>;
    def : Lowering<(high_product Full:$a, Full:$b),
                   (shuffle (Full (multiply a.Low, b.Low)), (Full (ArmMember<sign # "MULL2", Full>.Of $a, $b)),
                            ArmPermutes<Full.Lanes, 1>.Unzip)>;
  }
}

// Without an instruction for it, a dot product adds neighbours twice.
foreach ops = [[sdot4_add, smul_low, smul_high, sadd_pairs], [udot4_add, umul_low, umul_high, uadd_pairs]] in
def : Lowering<(ops[0] v16i8:$a, v16i8:$b, v4i32:$c),
               (add (ADDP_pairs_v4i32 (ops[3] (ops[1] $a, $b)), (ops[3] (ops[2] $a, $b))), $c)>;
