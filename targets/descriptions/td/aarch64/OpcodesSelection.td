// The encodings of the instructions that only selection over many operations uses.

// ---- General registers

class A64Shifted : A64Sized { bits<2> shift; bits<6> i; }
def A64AddShifted : A64Shifted { bits<32> Inst = {sf, op{1...0}, 0b01011, shift, 0, m, i, n, d}; }
def A64LogicalShifted : A64Shifted { bits<32> Inst = {sf, op{2...1}, 0b01010, shift, op{0}, m, i, n, d}; }
def A64AddExtended : A64Sized {
  bits<3> option;
  bits<3> i;
  bits<32> Inst = {sf, op{1...0}, 0b01011001, m, option, i, n, d};
}
def A64LogicalImmediate : A64Sized {
  bit whole;
  bits<6> r;
  bits<6> s;
  bits<32> Inst = {sf, op{1...0}, 0b100100, whole, r, s, n, d};
}

foreach sf = [0, 1] in {
  defvar R = !if(sf, A64X, A64W);
  defvar top = !sub(R.Bits, 1);
  defvar two = (ins R:$d, R:$n, sf:$sf);
  defvar three = !con(two, (ins R:$m));
  defvar sources = (ins 31:$d, R:$n, R:$m, sf:$sf);

  def : Opcode<"mneg $d, $n, $m", !con(three, (ins 31:$a, 1:$op)), [[A64ThreeSources]]>;
  defm : Opcodes<"{} $d, $n, $m", three, [[A64Logical]], (ins 3:$orn, 5:$eon)>;
  def : Opcode<"tst $n, $m", !con(sources, (ins 6:$op)), [[A64Logical]]>;
  def : Opcode<"cmn $n, #$i", (ins 31:$d, R:$n, Imm<i32, 0, 4095>:$i, sf:$sf, 1:$op), [[A64AddImmediate]]>;
  defm : Opcodes<"{} $d, $n, #$r, #$s", !con(two, (ins Imm<i32, 0, top>:$r, Imm<i32, 0, top>:$s)), [[A64Bitfield]],
                 (ins 0:$sbfm, 1:$bfm, 2:$ubfm)>;

  // The high bits of `s` say how wide an element is.
  foreach size = !filter(size, [2, 4, 8, 16, 32, 64], !le(size, R.Bits)) in {
    defvar text = !subst("$n", "$count", A64Bitmask<!if(sf, i64, i32), size>.Text);
    defvar mask = (ins Imm<i32, 1, !sub(size, 1)>:$count, Imm<i32, 0, !sub(size, 1)>:$r,
                       !if(!eq(size, 64), 1, 0):$whole,
                       (Linear $count, 1, !sub(!and(!mul(size, -2), 63), 1)):$s);
    defm : Opcodes<"{} $d, $n, " # !subst("63-$r", "$rest", text),
                   !con(two, mask, !if(!eq(size, 64), (ins (Linear $r, -1, 63):$rest), (ins))),
                   [[A64LogicalImmediate]], (ins 0:$and, 1:$orr, 2:$eor)>;
  }

  foreach shift = !range(4) in {
    defvar last = ", " # !getdagname(A64Shifts, shift) # " #$i";
    defvar shifted = (ins R:$d, R:$m, Imm<i32, 1, top>:$i, shift:$shift, sf:$sf);
    defm : Opcodes<"{} $d, $n, $m" # last, !con(shifted, (ins R:$n)), [[A64LogicalShifted]],
                   (ins 0:$and, 1:$bic, 2:$orr, 3:$orn, 4:$eor, 5:$eon)>;
    def : Opcode<"mvn $d, $m" # last, !con(shifted, (ins 31:$n, 3:$op)), [[A64LogicalShifted]]>;
    if !lt(shift, 3) then {
      defm : Opcodes<"{} $d, $n, $m" # last, !con(shifted, (ins R:$n)), [[A64AddShifted]], (ins 0:$add, 2:$sub)>;
      def : Opcode<"neg $d, $m" # last, !con(shifted, (ins 31:$n, 2:$op)), [[A64AddShifted]]>;
    }
  }
  foreach option = [0, 1, 2, 4, 5, 6] in
  defm : Opcodes<"{} $d, $n, $m, " # !if(!lt(option, 4), "uxt", "sxt") # !substr("bhw", !and(option, 3), 1) # " #$i",
                 !con(two, (ins A64W:$m, Imm<i32, 0, 4>:$i, option:$option)), [[A64AddExtended]], (ins 0:$add, 2:$sub)>;

  foreach cond = !range(A64ConditionCodes) in {
    defvar condition = A64ConditionCodes[cond];
    defm : Opcodes<"{} $d, $n, $m, " # condition, !con(three, (ins cond:$cond)), [[A64Choice]],
                   (ins 1:$csinc, 2:$csinv, 3:$csneg)>;
    defm : Opcodes<"{} $d, $n, " # !if(sf, "xzr", "wzr") # ", " # condition, !con(two, (ins 31:$m, cond:$cond)),
                   [[A64Choice]],
                   (ins 0:$csel, 2:$csinv)>;
    def : Opcode<"csetm $d, " # condition, (ins R:$d, 31:$n, 31:$m, !xor(cond, 1):$cond, 2:$op, sf:$sf), [[A64Choice]]>;
  }
}
defm : Opcodes<"{} $d, $n, $m, $a", (ins A64X:$d, A64W:$n, A64W:$m, A64X:$a, 1:$sf), [[A64ThreeSources]],
               (ins 2:$smaddl, 3:$smsubl, 10:$umaddl, 11:$umsubl)>;

// ---- Floats

def A64FloatNegated : A64Typed { bits<32> Inst = {0b00011111, type, op{1}, m, op{0}, a, n, d}; }
def A64FloatCompareZero : A64Typed { bits<32> Inst = {0b00011110, type, 1, 0b00000, 0b001000, n, 0b01000}; }

foreach type = [0, 1] in {
  defvar F = A64FloatBanks[type];
  defvar three = (ins F:$d, F:$n, F:$m, type:$type);
  def : Opcode<"fnmul $d, $n, $m", !con(three, (ins 8:$op)), [[A64FloatTwoSources]]>;
  defm : Opcodes<"{} $d, $n, $m, $a", !con(three, (ins F:$a)), [[A64FloatNegated]],
                 (ins 1:$fmsub, 2:$fnmadd, 3:$fnmsub)>;
  def : Opcode<"fcmp $n, #0.0", (ins F:$n, type:$type), [[A64FloatCompareZero]]>;
}

// ---- NEON

def A64ByLane : A64NeonFormat {
  bits<2> i;
  bits<32> Inst = {0, q, op{4}, 0b01111, size, i{0}, m, op{3...0}, i{1}, 0, n, d};
}
def A64ScalarByLane : A64NeonFormat {
  bits<2> i;
  bits<32> Inst = {0b01011111, size, i{0}, m, op{3...0}, i{1}, 0, n, d};
}
def A64LogicalVectorImmediate : A64NeonFormat {
  bits<8> i;
  bits<32> Inst = {0, q, op{4}, 0b0111100000, i{7...5}, op{3...0}, 0b01, i{4...0}, d};
}
def A64InsertLane : A64Format { bits<5> lane; bits<4> from; bits<32> Inst = {0b01101110000, lane, 0, from, 1, n, d}; }

// `registers` has `$d`, `$n` and the constants of the shape, and `T` follows each register.
multiclass A64SelectedOnIntegers<dag registers, RegisterBank M, string T, int width> {
  defvar on_two = "{} $d" # T # ", $n" # T;
  defvar sized = !con(registers, (ins !sub(!logtwo(width), 3):$size));
  defvar shifting = !con(registers, (ins Imm<i32, 1, !sub(width, 1)>:$i));
  defm "" : Opcodes<on_two # ", $m" # T, !con(sized, (ins M:$m)), [[A64ThreeSame]],
                    (ins 0x0f:$saba, 0x11:$cmtst, 0x12:$mla, 0x2f:$uaba, 0x32:$mls)>;
  defm "" : Opcodes<on_two # ", #0", sized, [[A64TwoRegisters]],
                    (ins 0x08:$cmgt, 0x09:$cmeq, 0x0a:$cmlt, 0x28:$cmge, 0x29:$cmle)>;
  defm "" : Opcodes<on_two # ", #$i", !con(shifting, (ins (Linear $i, -1, !mul(2, width)):$shift)),
                    [[A64ShiftByImmediate]],
                    (ins 0x02:$ssra, 0x22:$usra)>;
  defm "" : Opcodes<on_two # ", #$i", !con(shifting, (ins (Linear $i, 1, width):$shift)), [[A64ShiftByImmediate]],
                    (ins 0x2a:$sli)>;
}
defm : A64SelectedOnIntegers<(ins A64D:$d, A64D:$n, 1:$q, 1:$scalar), A64D, "", 64>;

foreach size = !range(4) in {
  defvar letter = "." # A64Lane<size>.Letter;
  defvar Index = Imm<i32, 0, !srl(15, size)>;
  def : Opcode<"ins $d" # letter # "[$i], $n" # letter # "[$j]",
               (ins A64V:$d, A64V:$n, Index:$i, Index:$j, (Linear $i, !shl(2, size), !shl(1, size)):$lane,
                    (Linear $j, !shl(1, size), 0):$from),
               [[A64InsertLane]]>;
}

foreach size = [2, 3] in {
  defvar F = A64FloatBanks[!sub(size, 2)];
  defm : Opcodes<"{} $d, $n, $m." # A64Lane<size>.Letter # "[$j]",
                 (ins F:$d, F:$n, A64V:$m, size:$size, Imm<i32, 0, !srl(15, size)>:$j,
                      (Linear $j, !sub(size, 1), 0):$i),
                 [[A64ScalarByLane]], (ins 0x01:$fmla, 0x05:$fmls, 0x09:$fmul)>;
}

foreach q = [0, 1] in foreach size = [1, 2] in foreach byte = !range(!shl(1, size)) in {
  defvar mode = !add(!if(!eq(size, 1), 9, 1), !mul(byte, 2));
  defm : Opcodes<"{} $d" # A64Arrangement<size, q>.Suffix # ", #$i, lsl #" # !mul(byte, 8),
                 (ins A64V:$d, Imm<i32, 0, 255>:$i, q:$q), [[A64LogicalVectorImmediate]],
                 (ins mode:$orr, !add(16, mode):$bic)>;
}

foreach q = [0, 1] in {
  defvar two = (ins A64V:$d, A64V:$n, q:$q);
  defvar upper = !if(q, "2", "");
  defvar B = A64Arrangement<0, q>.Suffix;
  foreach row = [(ins 3:$orn, 0x03), (ins 2:$bit, 0x23), (ins 3:$bif, 0x23)] in
  def : Opcode<!getdagname(row, 0) # " $d" # B # ", $n" # B # ", $m" # B,
               !con(two, (ins A64V:$m, !getdagarg<int>(row, 0):$size, !getdagarg<int>(row, 1):$op)), [[A64ThreeSame]]>;

  foreach size = !range(4) in {
    defvar T = A64Arrangement<size, q>.Suffix;
    defvar Wide = A64Arrangement<!add(size, 1), 1>.Suffix;
    defvar width = !shl(8, size);
    defvar three = !con(two, (ins A64V:$m, size:$size));
    defm : A64SelectedOnIntegers<two, A64V, T, width>;

    if !lt(size, 3) then {
      defm : Opcodes<"{}" # upper # " $d" # Wide # ", $n" # T # ", $m" # T, three, [[A64ThreeDifferent]],
                     (ins 0x00:$saddl, 0x02:$ssubl, 0x05:$sabal, 0x07:$sabdl, 0x08:$smlal, 0x0a:$smlsl, 0x20:$uaddl,
                          0x22:$usubl,
                          0x25:$uabal, 0x27:$uabdl, 0x28:$umlal, 0x2a:$umlsl)>;
      defm : Opcodes<"{}" # upper # " $d" # Wide # ", $n" # Wide # ", $m" # T, three, [[A64ThreeDifferent]],
                     (ins 0x01:$saddw, 0x03:$ssubw, 0x21:$uaddw, 0x23:$usubw)>;
      defm : Opcodes<"{}" # upper # " $d" # T # ", $n" # Wide # ", $m" # Wide, three, [[A64ThreeDifferent]],
                     (ins 0x04:$addhn, 0x06:$subhn)>;
      defm : Opcodes<"{}" # upper # " $d" # Wide # ", $n" # T # ", #$i",
                     !con(two, (ins Imm<i32, 1, !sub(width, 1)>:$i, (Linear $i, 1, width):$shift)),
                     [[A64ShiftByImmediate]], (ins 0x14:$sshll, 0x34:$ushll)>;
      defm : Opcodes<"{}" # upper # " $d" # T # ", $n" # Wide # ", #$i",
                     !con(two, (ins Imm<i32, 1, width>:$i, (Linear $i, -1, !mul(2, width)):$shift)),
                     [[A64ShiftByImmediate]], (ins 0x10:$shrn, 0x11:$rshrn, 0x12:$sqshrn, 0x30:$sqshrun, 0x32:$uqshrn)>;
      defm : Opcodes<"{} $d" # A64Arrangement<!add(size, 1), q>.Suffix # ", $n" # T, !con(two, (ins size:$size)),
                     [[A64TwoRegisters]],
                     (ins 0x06:$sadalp, 0x26:$uadalp)>;
    }
    if !ge(size, 2) then {
      defvar precise = !con(two, (ins !sub(size, 2):$size));
      defm : Opcodes<"{} $d" # T # ", $n" # T # ", $m" # T, !con(precise, (ins A64V:$m)), [[A64FloatThreeSame]], 
                     (ins 0x21:$fmls, 0x42:$faddp, 0x45:$facge, 0x62:$fabd, 0x65:$facgt)>;
      defm : Opcodes<"{} $d" # T # ", $n" # T # ", #0.0", precise, [[A64FloatTwoRegisters]],
                     (ins 0x2c:$fcmgt, 0x2d:$fcmeq, 0x2e:$fcmlt, 0x6c:$fcmge, 0x6d:$fcmle)>;
      defm : Opcodes<"{} $d" # T # ", $n" # T # ", $m." # A64Lane<size>.Letter # "[$j]",
                     !con(three, (ins Imm<i32, 0, !srl(15, size)>:$j, (Linear $j, !sub(size, 1), 0):$i)), [[A64ByLane]],
                     (ins 0x01:$fmla, 0x05:$fmls, 0x08:$mul, 0x09:$fmul, 0x10:$mla, 0x14:$mls)>;
    }
  }
}
