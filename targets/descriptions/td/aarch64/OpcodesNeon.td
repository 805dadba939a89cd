// The encodings of NEON, by the groups of Arm's manual.
//
// `q` is 1 for 128 bits, `size` is the width of a lane, and `scalar` is 1 for the forms on one lane. The highest bit
// of a group's `op` is the manual's U, so a number from 0x20 on is unsigned where `op` has six bits.

class A64NeonFormat : A64Format { bit q; bit scalar; bits<2> size; }
def A64ThreeSame : A64NeonFormat { bits<32> Inst = {0, q, op{5}, scalar, 0b1110, size, 1, m, op{4...0}, 1, n, d}; }
def A64ThreeDifferent : A64NeonFormat { bits<32> Inst = {0, q, op{5}, 0b01110, size, 1, m, op{3...0}, 0b00, n, d}; }
def A64TwoRegisters : A64NeonFormat {
  bits<32> Inst = {0, q, op{5}, scalar, 0b1110, size, 0b10000, op{4...0}, 0b10, n, d};
}
def A64AcrossLanes : A64NeonFormat {
  bits<32> Inst = {0, q, op{5}, scalar, 0b1110, size, 0b11000, op{4...0}, 0b10, n, d};
}
def A64DotProduct : A64NeonFormat { bits<32> Inst = {0, q, op{5}, 0b01110100, m, 1, op{3...0}, 1, n, d}; }
def A64Permute : A64NeonFormat { bits<32> Inst = {0, q, 0b001110, size, 0, m, 0, op{2...0}, 0b10, n, d}; }
def A64ByteWindow : A64NeonFormat { bits<4> i; bits<32> Inst = {0, q, 0b101110000, m, 0, i, 0, n, d}; }
def A64TableLookup : A64NeonFormat { bits<32> Inst = {0, q, 0b001110000, m, 0b000, op{0}, 0b00, n, d}; }
def A64LaneCopy : A64NeonFormat { bits<5> lane; bits<32> Inst = {0, q, 0b001110000, lane, 0, op{3...0}, 1, n, d}; }
def A64ShiftByImmediate : A64NeonFormat {
  bits<7> shift; bits<32> Inst = {0, q, op{5}, scalar, 0b11110, shift, op{4...0}, 1, n, d};
}
def A64Aes : A64NeonFormat { bits<32> Inst = {0b010011100010100, op{4...0}, 0b10, n, d}; }

// On floats, bit 6 of `op` is the manual's U, and bit 5 tells apart pairs such as `fadd` and `fsub`.
def A64FloatThreeSame : A64NeonFormat {
  bits<32> Inst = {0, q, op{6}, scalar, 0b1110, op{5}, size{0}, 1, m, 0b11, op{2...0}, 1, n, d};
}
def A64HalfThreeSame : A64NeonFormat {
  bits<32> Inst = {0, q, op{6}, scalar, 0b1110, op{5}, 0b10, m, 0b00, op{2...0}, 1, n, d};
}
def A64FloatTwoRegisters : A64NeonFormat {
  bits<32> Inst = {0, q, op{6}, scalar, 0b1110, op{5}, size{0}, 0b10000, op{4...0}, 0b10, n, d};
}
def A64HalfTwoRegisters : A64NeonFormat {
  bits<32> Inst = {0, q, op{6}, scalar, 0b1110, op{5}, 0b111100, op{4...0}, 0b10, n, d};
}

class A64Lane<int size> { string Letter = !substr("bhsdq", size, 1); }
defvar A64LaneBanks = [A64B, A64H, A64S, A64D];

// How assembly writes lanes of `8 << size` bits that fill `64 << q`.
class A64Arrangement<int size, int q> { string Suffix = "." # !srl(!shl(8, q), size) # A64Lane<size>.Letter; }

defvar A64SameOnAnyLanes = (ins 0x01:$sqadd, 0x05:$sqsub, 0x06:$cmgt, 0x07:$cmge, 0x08:$sshl, 0x10:$add, 0x21:$uqadd,
                                0x25:$uqsub, 0x26:$cmhi, 0x27:$cmhs, 0x28:$ushl, 0x30:$sub, 0x31:$cmeq);

// `registers` has `$d`, `$n` and the constants of the shape, and `T` follows each register.
multiclass A64OnIntegers<dag registers, RegisterBank M, string T, int width> {
  defm "" : Opcodes<"{} $d" # T # ", $n" # T # ", $m" # T, !con(registers, (ins M:$m, !sub(!logtwo(width), 3):$size)),
                    [[A64ThreeSame]], A64SameOnAnyLanes>;
  defm "" : Opcodes<"{} $d" # T # ", $n" # T, !con(registers, (ins !sub(!logtwo(width), 3):$size)), [[A64TwoRegisters]],
                    (ins 0x0b:$abs, 0x2b:$neg)>;
  defvar shifting = !con(registers, (ins Imm<i32, 1, !sub(width, 1)>:$i));
  defm "" : Opcodes<"{} $d" # T # ", $n" # T # ", #$i", !con(shifting, (ins (Linear $i, -1, !mul(2, width)):$shift)),
                    [[A64ShiftByImmediate]], (ins 0x00:$sshr, 0x20:$ushr, 0x28:$sri)>;
  defm "" : Opcodes<"{} $d" # T # ", $n" # T # ", #$i", !con(shifting, (ins (Linear $i, 1, width):$shift)),
                    [[A64ShiftByImmediate]], (ins 0x0a:$shl)>;
}
defm : A64OnIntegers<(ins A64D:$d, A64D:$n, 1:$q, 1:$scalar), A64D, "", 64>;

foreach q = [0, 1] in {
  defvar two = (ins A64V:$d, A64V:$n, q:$q);
  defvar three = !con(two, (ins A64V:$m));
  defvar upper = !if(q, "2", "");

  foreach size = !range(4) in {
    defvar T = A64Arrangement<size, q>.Suffix;
    defvar sized = (ins size:$size);
    defvar on_two = "{} $d" # T # ", $n" # T;
    defvar on_three = on_two # ", $m" # T;
    defvar lane = (ins Imm<i32, 0, !srl(15, size)>:$i, (Linear $i, !shl(2, size), !shl(1, size)):$lane);
    defm : A64OnIntegers<two, A64V, T, !shl(8, size)>;
    defm : Opcodes<on_three, !con(three, sized), [[A64ThreeSame]],
                   (ins 0x00:$shadd, 0x02:$srhadd, 0x0c:$smax, 0x0d:$smin, 0x0e:$sabd, 0x13:$mul, 0x17:$addp,
                        0x20:$uhadd,
                        0x22:$urhadd, 0x2c:$umax, 0x2d:$umin, 0x2e:$uabd, 0x33:$pmul, 0x36:$sqrdmulh)>;
    defm : Opcodes<on_three, !con(three, sized), [[A64Permute]],
                   (ins 1:$uzp1, 2:$trn1, 3:$zip1, 5:$uzp2, 6:$trn2, 7:$zip2)>;
    defm : Opcodes<on_two, !con(two, sized), [[A64TwoRegisters]],
                   (ins 0x00:$rev64, 0x01:$rev16, 0x05:$cnt, 0x20:$rev32, 0x24:$clz)>;
    defm : Opcodes<"{} $d, $n" # T, (ins A64LaneBanks[size]:$d, A64V:$n, q:$q, size:$size), [[A64AcrossLanes]],
                   (ins 0x0a:$smaxv, 0x1a:$sminv, 0x1b:$addv, 0x2a:$umaxv, 0x3a:$uminv)>;
    def : Opcode<"dup $d" # T # ", $n." # A64Lane<size>.Letter # "[$i]", !con(two, lane), [[A64LaneCopy]]>;
    def : Opcode<"dup $d" # T # ", $n",
                 (ins A64V:$d, !if(!eq(size, 3), A64X, A64W):$n, q:$q, !shl(1, size):$lane, 1:$op),
                 [[A64LaneCopy]]>;
    if !and(!not(q), !lt(size, 2)) then
    defm : Opcodes<"{} $d, $n." # A64Lane<size>.Letter # "[$i]", !con((ins A64W:$d, A64V:$n), lane), [[A64LaneCopy]],
                   (ins 5:$smov, 7:$umov)>;

    // Between these lanes and those of twice their width. A mnemonic that ends in 2 works on the upper half.
    defvar Wide = A64Arrangement<!add(size, 1), 1>.Suffix;
    defm : Opcodes<"{}" # upper # " $d" # Wide # ", $n" # T # ", $m" # T, !con(three, sized), [[A64ThreeDifferent]],
                   (ins 0x0c:$smull, 0x0e:$pmull, 0x2c:$umull)>;
    if !lt(size, 3) then {
      defvar narrowing = "{}" # upper # " $d" # T # ", $n" # Wide;
      defvar widening = "{}" # upper # " $d" # Wide # ", $n" # T;
      defm : Opcodes<narrowing, !con(two, sized), [[A64TwoRegisters]],
                     (ins 0x12:$xtn, 0x14:$sqxtn, 0x32:$sqxtun, 0x34:$uqxtn)>;
      defm : Opcodes<widening, !con(two, (ins !shl(8, size):$shift)), [[A64ShiftByImmediate]],
                     (ins 0x14:$sxtl, 0x34:$uxtl)>;
      defm : Opcodes<widening # ", #" # !shl(8, size), !con(two, sized), [[A64TwoRegisters]], (ins 0x33:$shll)>;
      defm : Opcodes<"{} $d" # A64Arrangement<!add(size, 1), q>.Suffix # ", $n" # T, !con(two, sized),
                     [[A64TwoRegisters]],
                     (ins 0x02:$saddlp, 0x22:$uaddlp)>;
      if size then {
        defm : Opcodes<narrowing, !con(two, (ins !sub(size, 1):$size)), [[A64TwoRegisters]], (ins 0x16:$fcvtn)>;
        defm : Opcodes<widening, !con(two, (ins !sub(size, 1):$size)), [[A64TwoRegisters]], (ins 0x17:$fcvtl)>;
      }
    }

    if size then {
      defvar is_half = !eq(size, 1);
      defvar precision = (ins !if(!eq(size, 3), 1, 0):$size);
      defm : Opcodes<on_three, !con(three, precision), [[!if(is_half, A64HalfThreeSame, A64FloatThreeSame)]],
                     (ins 0x00:$fmaxnm, 0x01:$fmla, 0x02:$fadd, 0x04:$fcmeq, 0x06:$fmax, 0x07:$frecps, 0x20:$fminnm,
                          0x22:$fsub, 0x26:$fmin, 0x27:$frsqrts, 0x43:$fmul, 0x44:$fcmge, 0x47:$fdiv, 0x64:$fcmgt)>;
      defm : Opcodes<on_two, !con(two, precision), [[!if(is_half, A64HalfTwoRegisters, A64FloatTwoRegisters)]],
                     (ins 0x18:$frintn, 0x19:$frintm, 0x1d:$scvtf, 0x2f:$fabs, 0x38:$frintp, 0x39:$frintz, 0x3b:$fcvtzs,
                          0x3c:$urecpe, 0x3d:$frecpe, 0x58:$frinta, 0x5d:$ucvtf, 0x6f:$fneg, 0x7b:$fcvtzu,
                          0x7c:$ursqrte,
                          0x7d:$frsqrte, 0x7f:$fsqrt)>;
      foreach is_minimum = [0, 1] in
      def : Opcode<!if(is_minimum, "fminv", "fmaxv") # " $d, $n" # T,
                   (ins A64LaneBanks[size]:$d, A64V:$n, q:$q, !mul(is_minimum, 2):$size, !if(is_half, 0x0f, 0x2f):$op),
                   [[A64AcrossLanes]]>;
    }
  }

  // On bits, `size` is part of the operation.
  defvar B = A64Arrangement<0, q>.Suffix;
  defvar logical = [(ins 0x03:$and, 0x23:$eor), (ins 0x03:$bic, 0x23:$bsl), (ins 0x03:$orr)];
  foreach size = !range(3) in
  defm : Opcodes<"{} $d" # B # ", $n" # B # ", $m" # B, !con(three, (ins size:$size)), [[A64ThreeSame]], logical[size]>;
  foreach size = [0, 1] in
  def : Opcode<!if(size, "rbit", "mvn") # " $d" # B # ", $n" # B, !con(two, (ins size:$size, 0x25:$op)),
               [[A64TwoRegisters]]>;
  def : Opcode<"ext $d" # B # ", $n" # B # ", $m" # B # ", #$i", !con(three, (ins Imm<i32, 0, !sub(!shl(8, q), 1)>:$i)),
               [[A64ByteWindow]]>;
  defm : Opcodes<"{} $d" # B # ", {$n.16b}, $m" # B, three, [[A64TableLookup]], (ins 0:$tbl, 1:$tbx)>;
  defm : Opcodes<"{} $d" # A64Arrangement<2, q>.Suffix # ", $n" # B # ", $m" # B, three, [[A64DotProduct]],
                 (ins 0x02:$sdot, 0x03:$usdot, 0x22:$udot)>;
}

// ---- On one lane

foreach size = [1, 2, 3] in {
  defvar F = A64LaneBanks[size];
  defvar is_double = !if(!eq(size, 3), 1, 0);
  defvar two = (ins F:$d, F:$n, 1:$q, 1:$scalar, is_double:$size);
  defm : Opcodes<"{} $d, $n, $m", !con(two, (ins F:$m)), [[!if(!eq(size, 1), A64HalfThreeSame, A64FloatThreeSame)]],
                 (ins 0x07:$frecps, 0x27:$frsqrts)>;
  defm : Opcodes<"{} $d, $n", two, [[!if(!eq(size, 1), A64HalfTwoRegisters, A64FloatTwoRegisters)]],
                 (ins 0x3d:$frecpe, 0x7d:$frsqrte)>;
  if !gt(size, 1) then foreach is_minimum = [0, 1] in
  defm : Opcodes<"{} $d, $n.2" # A64Lane<size>.Letter,
                 (ins F:$d, A64V:$n, 1:$q, 1:$scalar, !add(!mul(is_minimum, 2), is_double):$size), [[A64AcrossLanes]],
                 !if(is_minimum, (ins 0x2f:$fminp), (ins 0x2d:$faddp, 0x2f:$fmaxp))>;
}
def : Opcode<"addp $d, $n.2d", (ins A64D:$d, A64V:$n, 1:$q, 1:$scalar, 3:$size, 0x1b:$op), [[A64AcrossLanes]]>;

def : Opcode<"bfcvtn $d.4h, $n.4s", (ins A64V:$d, A64V:$n, 2:$size, 0x16:$op), [[A64TwoRegisters]]>;
defm : Opcodes<"{} $d.16b, $n.16b", (ins A64V:$d, A64V:$n), [[A64Aes]], (ins 4:$aese, 5:$aesd, 6:$aesmc, 7:$aesimc)>;
