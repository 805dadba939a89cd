// The encodings of instructions on general registers and on scalar floats, by the groups of Arm's manual.

class A64Format : Format {
  let UnitBits = 32;
  bits<8> op; bits<5> d; bits<5> n; bits<5> m; bits<5> a;
}

// ---- General registers. `sf` is 1 for 64 bits, and register 31 reads as zero.

class A64Sized : A64Format { bit sf; }
def A64AddSubtract : A64Sized { bits<32> Inst = {sf, op{1...0}, 0b01011000, m, 0b000000, n, d}; }
def A64WithCarry : A64Sized { bits<32> Inst = {sf, op{1...0}, 0b11010000, m, 0b000000, n, d}; }
def A64Logical : A64Sized { bits<32> Inst = {sf, op{2...1}, 0b0101000, op{0}, m, 0b000000, n, d}; }
def A64OneSource : A64Sized { bits<32> Inst = {sf, 0b1011010110, 0b00000, op{5...0}, n, d}; }
def A64TwoSources : A64Sized { bits<32> Inst = {sf, 0b0011010110, m, op{5...0}, n, d}; }
def A64ThreeSources : A64Sized { bits<32> Inst = {sf, 0b0011011, op{3...1}, m, op{0}, a, n, d}; }
def A64AddImmediate : A64Sized { bits<12> i; bits<32> Inst = {sf, op{1...0}, 0b1000100, i, n, d}; }
def A64Bitfield : A64Sized { bits<6> r; bits<6> s; bits<32> Inst = {sf, op{1...0}, 0b100110, sf, r, s, n, d}; }
def A64Extract : A64Sized { bits<6> i; bits<32> Inst = {sf, 0b00100111, sf, 0, m, i, n, d}; }
def A64Choice : A64Sized { bits<4> cond; bits<32> Inst = {sf, op{1}, 0b011010100, m, cond, 0, op{0}, n, d}; }

defvar A64ConditionCodes = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];

foreach sf = [0, 1] in {
  defvar R = !if(sf, A64X, A64W);
  defvar top = !sub(R.Bits, 1);
  defvar two = (ins R:$d, R:$n, sf:$sf);
  defvar three = !con(two, (ins R:$m));
  defvar from_zero = (ins R:$d, 31:$n, R:$m, sf:$sf);
  defvar Step = Imm<i32, 0, 4095>;
  defvar Count = Imm<i32, 1, top>;

  defm : Opcodes<"{} $d, $n, $m", three, [[A64AddSubtract]], (ins 0:$add, 1:$adds, 2:$sub, 3:$subs)>;
  defm : Opcodes<"{} $d, $m", from_zero, [[A64AddSubtract]], (ins 2:$neg)>;
  defm : Opcodes<"{} $n, $m", (ins 31:$d, R:$n, R:$m, sf:$sf), [[A64AddSubtract]], (ins 3:$cmp)>;
  defm : Opcodes<"{} $d, $n, #$i", !con(two, (ins Step:$i)), [[A64AddImmediate]], (ins 0:$add, 2:$sub)>;
  defm : Opcodes<"{} $n, #$i", (ins 31:$d, R:$n, Step:$i, sf:$sf), [[A64AddImmediate]], (ins 3:$cmp)>;
  defm : Opcodes<"{} $d, $n, $m", three, [[A64WithCarry]], (ins 0:$adc, 2:$sbc)>;
  defm : Opcodes<"{} $d, $n, $m", three, [[A64Logical]], (ins 0:$and, 1:$bic, 2:$orr, 4:$eor)>;
  defm : Opcodes<"{} $d, $m", from_zero, [[A64Logical]], (ins 2:$mov, 3:$mvn)>;
  defm : Opcodes<"{} $d, $n", two, [[A64OneSource]],
                 (ins 0:$rbit, 1:$rev16, !add(2, sf):$rev, 4:$clz, 6:$ctz, 7:$cnt, 8:$abs)>;
  defm : Opcodes<"{} $d, $n, $m", three, [[A64TwoSources]],
                 (ins 2:$udiv, 3:$sdiv, 8:$lsl, 9:$lsr, 10:$asr, 11:$ror, 24:$smax, 25:$umax, 26:$smin, 27:$umin)>;
  defm : Opcodes<"{} $d, $n, $m", (ins A64W:$d, A64W:$n, R:$m, sf:$sf), [[A64TwoSources]],
                 !if(sf, (ins 19:$crc32x, 23:$crc32cx),
                     (ins 16:$crc32b, 17:$crc32h, 18:$crc32w, 20:$crc32cb, 21:$crc32ch, 22:$crc32cw))>;
  defm : Opcodes<"{} $d, $n, $m", !con(three, (ins 31:$a)), [[A64ThreeSources]], (ins 0:$mul)>;
  defm : Opcodes<"{} $d, $n, $m, $a", !con(three, (ins R:$a)), [[A64ThreeSources]], (ins 0:$madd, 1:$msub)>;

  defm : Opcodes<"{} $d, $n, #$r", !con(two, (ins Count:$r, top:$s)), [[A64Bitfield]], (ins 0:$asr, 2:$lsr)>;
  defm : Opcodes<"{} $d, $n, #$i", !con(two, (ins Count:$i, (Linear $i, -1, R.Bits):$r, (Linear $i, -1, top):$s)),
                 [[A64Bitfield]], (ins 2:$lsl)>;
  foreach size = !range(!add(2, sf)) in
  defm : Opcodes<"{}xt" # !substr("bhw", size, 1) # " $d, $n", (ins R:$d, A64W:$n, !sub(!shl(8, size), 1):$s, sf:$sf),
                 [[A64Bitfield]], !if(sf, (ins 0:$s), (ins 0:$s, 2:$u))>;
  def : Opcode<"extr $d, $n, $m, #$i", !con(three, (ins Count:$i)), [[A64Extract]]>;
  def : Opcode<"ror $d, $n, #$i", !con(two, (ins Count:$i, (Linear $n, 1, 0):$m)), [[A64Extract]]>;

  foreach cond = !range(A64ConditionCodes) in {
    defvar condition = A64ConditionCodes[cond];
    defvar opposite = !xor(cond, 1);
    def : Opcode<"csel $d, $n, $m, " # condition, !con(three, (ins cond:$cond)), [[A64Choice]]>;
    def : Opcode<"cset $d, " # condition, (ins R:$d, 31:$n, 31:$m, opposite:$cond, 1:$op, sf:$sf), [[A64Choice]]>;
    def : Opcode<"cneg $d, $n, " # condition, !con(two, (ins (Linear $n, 1, 0):$m, opposite:$cond, 3:$op)),
                 [[A64Choice]]>;
  }
}
defm : Opcodes<"{} $d, $n, $m", (ins A64X:$d, A64W:$n, A64W:$m, 31:$a, 1:$sf), [[A64ThreeSources]],
               (ins 2:$smull, 10:$umull)>;
defm : Opcodes<"{} $d, $n, $m", (ins A64X:$d, A64X:$n, A64X:$m, 31:$a, 1:$sf), [[A64ThreeSources]],
               (ins 4:$smulh, 12:$umulh)>;

// ---- Floats

class A64Typed : A64Format { bits<2> type; }
def A64FloatOneSource : A64Typed { bits<32> Inst = {0b00011110, type, 1, op{5...0}, 0b10000, n, d}; }
def A64FloatTwoSources : A64Typed { bits<32> Inst = {0b00011110, type, 1, m, op{3...0}, 0b10, n, d}; }
def A64FloatThreeSources : A64Typed { bits<32> Inst = {0b00011111, type, 0, m, 0, a, n, d}; }
def A64FloatCompare : A64Typed { bits<32> Inst = {0b00011110, type, 1, m, 0b001000, n, 0b00000}; }
def A64FloatChoice : A64Typed { bits<32> Inst = {0b00011110, type, 1, m, op{3...0}, 0b11, n, d}; }
def A64FloatAndInteger : A64Typed { bit sf; bits<32> Inst = {sf, 0b0011110, type, 1, op{4...0}, 0b000000, n, d}; }

defvar A64FloatBanks = [A64S, A64D, A64Q, A64H];
foreach type = [0, 1, 3] in {
  defvar F = A64FloatBanks[type];
  defvar two = (ins F:$d, F:$n, type:$type);
  defvar three = !con(two, (ins F:$m));
  defm : Opcodes<"{} $d, $n", two, [[A64FloatOneSource]],
                 (ins 1:$fabs, 2:$fneg, 3:$fsqrt, 8:$frintn, 9:$frintp, 10:$frintm, 11:$frintz, 12:$frinta)>;
  foreach to = !filter(to, [0, 1, 3], !ne(to, type)) in
  def : Opcode<"fcvt $d, $n", (ins A64FloatBanks[to]:$d, F:$n, type:$type, !add(4, to):$op), [[A64FloatOneSource]]>;
  defm : Opcodes<"{} $d, $n, $m", three, [[A64FloatTwoSources]],
                 (ins 0:$fmul, 1:$fdiv, 2:$fadd, 3:$fsub, 4:$fmax, 5:$fmin, 6:$fmaxnm, 7:$fminnm)>;
  def : Opcode<"fmadd $d, $n, $m, $a", !con(three, (ins F:$a)), [[A64FloatThreeSources]]>;
  def : Opcode<"fcmp $n, $m", (ins F:$n, F:$m, type:$type), [[A64FloatCompare]]>;
  defm : Opcodes<"fcsel $d, $n, $m, {}", three, [[A64FloatChoice]],
                 !dag(ins, !range(A64ConditionCodes), A64ConditionCodes)>;
  foreach sf = [0, 1] in {
    defvar R = !if(sf, A64X, A64W);
    defm : Opcodes<"{} $d, $n", (ins F:$d, R:$n, type:$type, sf:$sf), [[A64FloatAndInteger]], (ins 2:$scvtf, 3:$ucvtf)>;
    defm : Opcodes<"{} $d, $n", (ins R:$d, F:$n, type:$type, sf:$sf), [[A64FloatAndInteger]],
                   (ins 24:$fcvtzs, 25:$fcvtzu)>;
  }
}
def : Opcode<"bfcvt $d, $n", (ins A64H:$d, A64S:$n, 1:$type, 6:$op), [[A64FloatOneSource]]>;
