// The instructions on general registers and scalar floats that only selection over many operations uses.

class A64Selected<string asm, Type type, dag operands, dag semantics>
    : Instruction<asm, type, operands, semantics>, ForSelection;
class A64SelectedTest<string asm, dag operands, dag flags> : Instruction<asm, ?, operands, ?>, ForSelection {
  let Sets = flags;
  let Clobbers = ArmFlags;
}

// A number of `ones` set bits, rotated right by `$r`, in each `size` bits of a type.
class A64Bitmask<Type T, int size> {
  defvar each = (T !foldl(0, !range(0, T.ElementBits, size), sum, at, !or(sum, !shl(1, at))));
  defvar ones = "((1<<$n)-1)";
  defvar twice = !if(!eq(size, 64), "(" # ones # ">>$r)|(" # ones # "<<1<<(63-$r))",
                     "(((" # ones # "*" # !add(!shl(1, size), 1) # ")>>$r)&" # !sub(!shl(1, size), 1) # ")");
  string Text = "#" # twice # !if(!eq(size, T.ElementBits), "", "*" # !getdagarg<int>(each, 0));
  dag Operands = (ins Imm<T, 1, !sub(size, 1)>:$n, Imm<T, 0, !sub(size, 1)>:$r);
  dag Value = (rotr (sub (shl each, $n), each), $r);

  // `$n` and `$r` for a constant `$k`. The first is out of range if there are none.
  defvar count = (lshr (ctpop $k), !logtwo(!div(T.ElementBits, size)));
  dag Rotation = (and (sub 0, (cttz (and $k, (xor (rotl $k, 1), -1)))), !sub(size, 1));
  dag Count = (select (icmp_eq (rotr (sub (shl each, (and count, !sub(size, 1))), each), Rotation), $k), count, 0);
}

defvar A64Shifts = (ins shl:$lsl, lshr:$lsr, ashr:$asr, rotr:$ror);

foreach T = [i32, i64] in {
  defvar width = T.ElementBits;
  defvar top = !sub(width, 1);
  defvar Count = Imm<T, 1, top>;
  defvar Any = Imm<T, !shl(-1, top), !xor(!shl(-1, top), -1)>;
  defvar two = (ins T:$a, T:$b);
  defvar three = (ins T:$a, T:$b, T:$c);

  // ---- Products, and immediates

  def MADD_#T : A64Selected<"madd $dst, $a, $b, $c", T, three, (add (mul $a, $b), $c)>;
  def MNEG_#T : A64Selected<"mneg $dst, $a, $b", T, two, (sub 0, (mul $a, $b))>;
  def ORN_#T : A64Selected<"orn $dst, $a, $b", T, two, (or $a, (xor $b, -1))>;
  def EON_#T : A64Selected<"eon $dst, $a, $b", T, two, (xor (xor $a, $b), -1)>;
  def : Lowering<(add T:$a, Imm<T, -4095, -1>:$k), (ArmMember<"SUB_imm", T>.Of $a, (sub 0, $k))>, ForSelection;
  foreach op = [add, sub] in {
    defvar name = !toupper(!cast<string>(op));
    def ""#name#_pages_#T : A64Selected<!cast<string>(op) # " $dst, $a, #4096*$n", T, (ins T:$a, Imm<T, 1, 4095>:$n),
                                        (op $a, (shl $n, 12))>;
    defvar amount = !if(!eq(op, add), (T $k), (sub 0, $k));
    def : Lowering<(add T:$a, Any:$k), (ArmMember<name # "_pages", T>.Of $a, (rotr amount, 12))>;
  }

  foreach size = !filter(size, [2, 4, 8, 16, 32, 64], !le(size, width)) in {
    defvar mask = A64Bitmask<T, size>;
    foreach row = [(ins and:$and), (ins or:$orr), (ins xor:$eor)] in {
      defvar name = !toupper(!getdagname(row, 0)) # "_mask" # size;
      defvar op = !getdagarg<Operation>(row, 0);
      def ""#name#_#T : A64Selected<!getdagname(row, 0) # " $dst, $a, " # mask.Text, T, !con((ins T:$a), mask.Operands),
                                    (op $a, mask.Value)>;
      def : Lowering<(op T:$a, Any:$k), (ArmMember<name, T>.Of $a, mask.Count, mask.Rotation)>;
    }
  }

  // ---- With a shifted or an extended operand

  foreach at = !range(!size(A64Shifts)) in {
    defvar shift = !getdagname(A64Shifts, at);
    defvar shifted = (!getdagarg<Operation>(A64Shifts, at) $b, $n);
    defvar logical = (ins (and $a, shifted):$and, (or $a, shifted):$orr, (xor $a, shifted):$eor,
                          (andnot $a, shifted):$bic, (or $a, (xor shifted, -1)):$orn, (xor (xor $a, shifted), -1):$eon);
    defvar all = !if(!eq(shift, "ror"), logical, !con(logical, (ins (add $a, shifted):$add, (sub $a, shifted):$sub)));
    foreach row = !range(!size(all)) in
    def ""#!toupper(!getdagname(all, row) # "_" # shift)#_#T
        : A64Selected<!getdagname(all, row) # " $dst, $a, $b, " # shift # " #$n", T, !con(two, (ins Count:$n)),
                      !getdagarg<dag>(all, row)>;
    def MVN_#!toupper(shift)#_#T
        : A64Selected<"mvn $dst, $b, " # shift # " #$n", T, (ins T:$b, Count:$n), (xor shifted, -1)>;
    if !ne(shift, "ror") then
    def NEG_#!toupper(shift)#_#T
        : A64Selected<"neg $dst, $b, " # shift # " #$n", T, (ins T:$b, Count:$n), (sub 0, shifted)>;
  }
  foreach Narrow = !filter(narrow, [i8, i16, i32], !lt(narrow.ElementBits, width)) in {
    defvar size = !substr("bhw", !sub(!logtwo(Narrow.ElementBits), 3), 1);
    defvar cut = (T !sub(width, Narrow.ElementBits));
    foreach op = [add, sub] in foreach extend = [sext, zext] in {
      defvar extension = !if(!eq(extend, sext), "sxt", "uxt") # size;
      defvar name = !toupper(!cast<string>(op) # "_" # extension);
      let Regs = (ins GPR:$b) in
      def ""#name#_#T : A64Selected<!cast<string>(op) # " $dst, $a, $b, " # extension # " #$n", T,
                                    (ins T:$a, Narrow:$b, Imm<T, 0, 4>:$n),
                                    (op $a, (shl (T (extend $b)), $n))>;
      defvar in_place = !if(!eq(extend, sext), (ashr (shl T:$b, cut), cut),
                            (and T:$b, !sub(!shl(1, Narrow.ElementBits), 1)));
      def : Lowering<(op T:$a, (T (extend Narrow:$b))), (ArmMember<name, T>.Of $a, $b, 0)>;
      def : Lowering<(op T:$a, in_place), (ArmMember<name, T>.Of $a, (Narrow (trunc $b)), 0)>;
    }
  }

  // ---- Fields of bits. These take the bits of `$b` up to `$s`, and rotate them right by `$r`.

  defvar bounds = (ins T:$b, Imm<T, 0, top>:$r, Imm<T, 0, top>:$s);
  defvar at_top = (shl $b, (sub (T top), $s));
  defvar distance = (and (add (sub (T top), $s), $r), top);
  defvar placed = (lshr (shl (T -1), (sub (T top), $s)), distance);
  defvar whole = (select (icmp_uge $s, $r), (lshr (T -1), distance), placed);
  def UBFM_#T : A64Selected<"ubfm $dst, $b, #$r, #$s", T, bounds, (lshr at_top, distance)>;
  def SBFM_#T : A64Selected<"sbfm $dst, $b, #$r, #$s", T, bounds, (ashr at_top, distance)>;
  let Tied = "a" in
  def BFM_#T : A64Selected<"bfm $dst, $b, #$r, #$s", T, !con((ins T:$a), bounds),
                           (or (andnot $a, whole), (lshr at_top, distance))>;

  defvar unsigned = ArmMember<"UBFM", T>.Of;
  defvar insert = ArmMember<"BFM", T>.Of;
  // The highest bit of a mask `$k` of low bits. It is out of range for any other constant.
  defvar highest = (select (and (icmp_eq (and $k, (add $k, 1)), 0), (icmp_ne $k, 0)), (add (ctpop $k), -1), 127);
  foreach pair = [(ins lshr:$UBFM), (ins ashr:$SBFM)] in
  def : Lowering<(!getdagarg<Operation>(pair, 0) (shl T:$b, Count:$m), Count:$n),
                 (ArmMember<!getdagname(pair, 0), T>.Of $b, (and (sub $n, $m), top), (sub top, $m))>;
  def : Lowering<(and (lshr T:$b, Count:$n), Any:$k), (unsigned $b, $n, (add highest, $n))>;
  def : Lowering<(shl (and T:$b, Any:$k), Count:$n),
                 (unsigned $b, (sub width, $n), (select (icmp_ult (add highest, $n), width), highest, -1))>;
  defvar moved = (lshr $k, $n);
  defvar is_moved_mask = (icmp_eq (and moved, (add moved, 1)), 0);
  def : Lowering<(and (shl T:$b, Count:$n), Any:$k),
                 (unsigned $b, (sub width, $n), (select is_moved_mask, (add (ctpop moved), -1), -1))>;
  def : Lowering<(or (and T:$a, Any:$l), (and T:$b, Any:$k)),
                 (insert $a, $b, 0, (select (icmp_eq (xor $k, $l), -1), highest, -1))>;
  def : Lowering<(or (and T:$a, Any:$l), (and (lshr T:$b, Count:$n), Any:$k)),
                 (insert $a, $b, $n, (select (icmp_eq (xor $k, $l), -1), (add highest, $n), -1))>;
  def : Lowering<(or (and T:$a, Any:$l), (and (shl T:$b, Count:$n), Any:$k)),
                 (insert $a, $b, (sub width, $n),
                         (select (and is_moved_mask, (icmp_eq (xor (shl moved, $n), $l), -1)), (add (ctpop moved), -1),
                                 -1))>;
  def : Lowering<(or (and T:$a, Any:$l), (shl (and T:$b, Any:$k), Count:$n)),
                 (insert $a, $b, (sub width, $n),
                         (select (and (icmp_eq (xor (shl $k, $n), $l), -1), (icmp_ult (add highest, $n), width)),
                                 highest, -1))>;
  def : Lowering<(or (and T:$a, Any:$l), (shl T:$b, Count:$n)),
                 (insert $a, $b, (sub width, $n), (select (icmp_eq (xor (shl -1, $n), $l), -1), (sub top, $n), -1))>;

  def : Lowering<(ashr (and T:$b, Any:$k), Count:$n),
                 (ArmMember<"SBFM", T>.Of $b, $n, (select (icmp_eq (ashr $k, $n), -1), top, -1))>;

  // ---- Flags

  def CMN_imm_#T : A64SelectedTest<"cmn $a, #0-$b", (ins T:$a, Imm<T, -4095, -1>:$b),
                                   !dag(ins, !foreach(test, ArmIntTests, (test.Holds (test.Comparison $a, $b))), ?)>;
  def TST_#T : A64SelectedTest<"tst $a, $b", two,
                               (ins (CondEQ (icmp_eq (and $a, $b), 0)), (CondNE (icmp_ne (and $a, $b), 0)))>;
  foreach flag = ArmFlags in {
    defvar cc = !substr(!cast<string>(flag), 4);
    defvar last = ", " # !tolower(cc);
    defvar choice = (ins flag:$c, T:$a, T:$b);
    if !empty(!filter(known, ["NE", "LT", "HS", "VS"], !eq(known, cc))) then
    def CSEL_#cc#_#T : A64Select<"csel", T, cc>, ForSelection;
    def CSETM_#cc#_#T : A64Selected<"csetm $dst" # last, T, (ins flag:$c), (sext $c)>;
    def CSEL_zero_#cc#_#T : A64Selected<"csel $dst, $a, " # !if(!eq(T, i32), "wzr", "xzr") # last, T,
                                        (ins flag:$c, T:$a), (select $c, $a, 0)>;
    def CSINV_zero_#cc#_#T : A64Selected<"csinv $dst, $a, " # !if(!eq(T, i32), "wzr", "xzr") # last, T,
                                         (ins flag:$c, T:$a), (select $c, $a, -1)>;
    def CSINC_#cc#_#T : A64Selected<"csinc $dst, $a, $b" # last, T, choice, (select $c, $a, (add $b, 1))>;
    def CSINV_#cc#_#T : A64Selected<"csinv $dst, $a, $b" # last, T, choice, (select $c, $a, (xor $b, -1))>;
    def CSNEG_#cc#_#T : A64Selected<"csneg $dst, $a, $b" # last, T, choice, (select $c, $a, (sub 0, $b))>;
  }
}

foreach row = [(ins smul_wide:$s), (ins umul_wide:$u)] in {
  defvar sign = !getdagname(row, 0);
  defvar product = (!getdagarg<Operation>(row, 0) $a, $b);
  defvar operands = (ins i32:$a, i32:$b, i64:$c);
  def ""#!toupper(sign)#MADDL : A64Selected<sign # "maddl $dst, $a, $b, $c", i64, operands, (add product, $c)>;
  def ""#!toupper(sign)#MSUBL : A64Selected<sign # "msubl $dst, $a, $b, $c", i64, operands, (sub $c, product)>;
}

def REV16_i32 : A64Selected<"rev16 $dst, $a", i32, (ins i32:$a), (rotl (bswap $a), 16)>;

// ---- Floats

let When = A64Fp in foreach T = [f32, f64] in {
  defvar three = (ins T:$a, T:$b, T:$c);
  def FNMUL_#T : A64Selected<"fnmul $dst, $a, $b", T, (ins T:$a, T:$b), (fneg (fmul $a, $b))>;
  def FMSUB_#T : A64Selected<"fmsub $dst, $a, $b, $c", T, three, (fma (fneg $a), $b, $c)>;
  def FNMADD_#T : A64Selected<"fnmadd $dst, $a, $b, $c", T, three, (fma (fneg $a), $b, (fneg $c))>;
  def FNMSUB_#T : A64Selected<"fnmsub $dst, $a, $b, $c", T, three, (fma $a, $b, (fneg $c))>;
  def FCMP_zero_#T : A64SelectedTest<"fcmp $a, #0.0", (ins T:$a),
                                     !dag(ins, !foreach(test, ArmFloatTests, (test.Holds (test.Comparison $a, 0))), ?)>;
  foreach cc = !filter(cc, !foreach(flag, ArmFlags, !substr(!cast<string>(flag), 4)), !ne(cc, "NE")) in
  def FCSEL_#cc#_#T : A64Select<"fcsel", T, cc>, ForSelection;
}
