// The encodings of SVE. `top` is the highest byte, and `size` the logarithm of a lane's bytes.

class A64SveFormat : A64Format { bits<8> top; bits<2> size; bits<3> kind; bits<4> g; }

// `bit21` parts groups that are otherwise alike.
def A64SveThree : A64SveFormat { bit bit21; bits<32> Inst = {top, size, bit21, m, op{5...0}, n, d}; }
// These reach the first eight predicates.
def A64SveGoverned : A64SveFormat { bits<32> Inst = {top, size, op{5...0}, kind, g{2...0}, n, d}; }
def A64SveMultiplyAdd : A64SveFormat { bits<32> Inst = {0b01100101, size, 1, a, 0b100, g{2...0}, n, d}; }
def A64SveCompare : A64SveFormat { bits<32> Inst = {top, size, 0, m, op{3...1}, g{2...0}, n, op{0}, d{3...0}}; }
def A64SveSelect : A64SveFormat { bits<32> Inst = {0b00000101, size, 1, m, 0b11, g, n, d}; }
def A64SveCopy : A64SveFormat { bits<8> i; bits<32> Inst = {0b00000101, size, 0b01, g, 0b000, i, d}; }
def A64SveImmediate : A64SveFormat {
  bit shifted; bits<8> i;
  bits<32> Inst = {0b00100101, size, op{5...0}, 0b11, shifted, i, d};
}
def A64SveShift : A64SveFormat {
  bits<7> count;
  bits<32> Inst = {0b00000100, count{6...5}, 1, count{4...0}, 0b1001, op{1...0}, n, d};
}
def A64SveMask : A64SveFormat { bits<13> pattern; bits<32> Inst = {0b00000101100000, pattern, d}; }
def A64SveLogic : A64SveFormat {
  bits<32> Inst = {0b00100101, op{2}, 0b000, m{3...0}, 0b01, g, op{1}, n{3...0}, op{0}, d{3...0}};
}
def A64SveCount : A64SveFormat { bits<32> Inst = {0b00100101, size, 0b10000010, g, 0, n{3...0}, d}; }
def A64SveAccess : A64SveFormat, WithoutOffset { bits<32> Inst = {top, 0b10000000, kind, 0b000, n, d}; }

multiclass A64SveOnTwo<string to, string from, dag fields, dag table>
    : Opcodes<"{} $d" # to # ", $n" # from # ", $m" # from, !con((ins A64Z:$d, A64Z:$n, A64Z:$m), fields),
              [[A64SveThree]], table>;

multiclass A64SveInPlace<int size, int top, int kind, dag table, string lane = SveSuffix<!shl(8, size)>.Text>
    : Opcodes<"{} $d" # lane # ", $g/m, $d" # lane # ", $n" # lane,
              (ins A64Z:$d, A64P:$g, A64Z:$n, top:$top, size:$size, kind:$kind), [[A64SveGoverned]], table>;

multiclass A64SveOnOne<string to, string from, int size, int top, int kind, dag table>
    : Opcodes<"{} $d" # to # ", $g/m, $n" # from, (ins A64Z:$d, A64P:$g, A64Z:$n, top:$top, size:$size, kind:$kind),
              [[A64SveGoverned]], table>;

multiclass A64SveAcross<RegisterBank to, int size, int top, dag table>
    : Opcodes<"{} $d, $g, $n" # SveSuffix<!shl(8, size)>.Text,
              (ins to:$d, A64P:$g, A64Z:$n, top:$top, size:$size, 1:$kind), [[A64SveGoverned]], table>;

foreach size = !range(4) in {
  defvar width = !shl(8, size);
  defvar lane = SveSuffix<width>.Text;
  defvar Scalar = [A64B, A64H, A64S, A64D][size];
  defvar sized = (ins size:$size);

  // ---- Integers

  defm : A64SveOnTwo<lane, lane, !con(sized, (ins 0x04:$top, 1:$bit21)),
                     (ins 0:$add, 1:$sub, 4:$sqadd, 5:$uqadd, 6:$sqsub, 7:$uqsub, 0x18:$mul, 0x1a:$smulh, 0x1b:$umulh,
                          0x1d:$sqrdmulh)>;
  defm : A64SveOnTwo<".d", ".d", !con(sized, (ins 0x04:$top, 1:$bit21)),
                     !dag(ins, [0x0c], [["and", "orr", "eor", "bic"][size]])>;
  defm : A64SveInPlace<size, 0x04, 0, (ins 8:$smax, 9:$umax, 10:$smin, 11:$umin, 12:$sabd, 13:$uabd, 0x10:$mul,
                                           0x12:$smulh, 0x13:$umulh, 0x14:$sdiv, 0x15:$udiv)>;
  defm : A64SveInPlace<size, 0x04, 4, (ins 0x10:$asr, 0x11:$lsr, 0x13:$lsl)>;
  defm : A64SveInPlace<size, 0x44, 4, (ins 0x10:$shadd, 0x11:$uhadd, 0x14:$srhadd, 0x15:$urhadd)>;
  defm : A64SveOnOne<lane, lane, size, 0x04, 5,
                     (ins 0x10:$sxtb, 0x12:$sxth, 0x14:$sxtw, 0x16:$abs, 0x19:$clz, 0x1a:$cnt, 0x1c:$fabs,
                          0x1d:$fneg)>;
  defm : A64SveOnOne<lane, lane, size, 0x05, 4, (ins 0x24:$revb, 0x27:$rbit)>;
  defm : A64SveAcross<A64D, size, 0x04, (ins 1:$uaddv)>;
  defm : A64SveAcross<Scalar, size, 0x04,
                      (ins 8:$smaxv, 9:$umaxv, 10:$sminv, 11:$uminv, 0x18:$orv, 0x19:$eorv, 0x1a:$andv)>;

  // ---- Immediates

  defvar in_place = "{} $d" # lane # ", $d" # lane # ", #$i";
  defvar signed_byte = !con(sized, (ins A64Z:$d, Imm<i32, -128, 127>:$i));
  defm : Opcodes<in_place, !con(sized, (ins A64Z:$d, Imm<i32, 0, 255>:$i)), [[A64SveImmediate]],
                 (ins 0x20:$add, 0x21:$sub, 0x23:$subr, 0x29:$umax, 0x2b:$umin)>;
  defm : Opcodes<in_place, signed_byte, [[A64SveImmediate]], (ins 0x28:$smax, 0x2a:$smin, 0x30:$mul)>;
  foreach shifted = !range(!if(size, 2, 1)) in
    def : Opcode<"dup $d" # lane # ", #$i" # !if(shifted, ", lsl #8", ""),
                 !con(signed_byte, (ins 0x38:$op, shifted:$shifted)), [[A64SveImmediate]]>;

  defvar shifting = "{} $d" # lane # ", $n" # lane # ", #$i";
  defvar shifted = (ins A64Z:$d, A64Z:$n, Imm<i32, 1, !sub(width, 1)>:$i);
  defm : Opcodes<shifting, !con(shifted, (ins (Linear $i, 1, width):$count)), [[A64SveShift]], (ins 3:$lsl)>;
  defm : Opcodes<shifting, !con(shifted, (ins (Linear $i, -1, !mul(width, 2)):$count)), [[A64SveShift]],
                 (ins 0:$asr, 1:$lsr)>;

  // A mask of the low bits of each lane. Its pattern says the width of the lanes, and then the number of ones.
  defvar of_width = [0x30, 0x20, 0, 0x1000][size];
  foreach ones = !listconcat([!add(size, 3)], !filter(ones, [8, 16, 32], !lt(ones, width))) in
    def : Opcode<"and $d" # lane # ", $d" # lane # ", #" # !sub(!shl(1, ones), 1),
                 (ins A64Z:$d, !add(of_width, !sub(ones, 1)):$pattern), [[A64SveMask]]>;

  // ---- Predicates

  defvar comparing = "{} $d" # lane # ", $g/z, $n" # lane # ", ";
  defvar compared = !con(sized, (ins A64P:$d, A64P:$g, A64Z:$n));
  defm : Opcodes<comparing # "$m" # lane, !con(compared, (ins A64Z:$m, 0x24:$top)), [[A64SveCompare]],
                 (ins 0:$cmphs, 1:$cmphi, 8:$cmpge, 9:$cmpgt, 10:$cmpeq, 11:$cmpne)>;
  defm : Opcodes<comparing # "#$m", !con(compared, (ins Imm<i32, -16, 15>:$m, 0x25:$top)), [[A64SveCompare]],
                 (ins 0:$cmpge, 1:$cmpgt, 2:$cmplt, 3:$cmple, 8:$cmpeq, 9:$cmpne)>;
  def : Opcode<"sel $d" # lane # ", $g, $n" # lane # ", $m" # lane,
               !con(sized, (ins A64Z:$d, A64P:$g, A64Z:$n, A64Z:$m)), [[A64SveSelect]]>;
  def : Opcode<"cpy $d" # lane # ", $g/z, #$i", !con(signed_byte, (ins A64P:$g)), [[A64SveCopy]]>;
  def : Opcode<"ptrue $d" # lane, !con(sized, (ins A64P:$d, 0x25:$top, 0x18:$m, 0x38:$op, 31:$n)), [[A64SveThree]]>;
  def : Opcode<"cntp $d, $g, $n" # lane, !con(sized, (ins A64X:$d, A64P:$g, A64P:$n)), [[A64SveCount]]>;

  // ---- Lanes

  defvar moving = !con(sized, (ins 0x05:$top, 1:$bit21));
  def : Opcode<"dup $d" # lane # ", $n", !con(moving, (ins A64Z:$d, !if(!eq(size, 3), A64X, A64W):$n, 0x0e:$op)),
               [[A64SveThree]]>;
  def : Opcode<"dup $d" # lane # ", $n" # lane # "[0]",
               (ins A64Z:$d, A64Z:$n, 0x05:$top, 1:$bit21, !shl(1, size):$m, 0x08:$op), [[A64SveThree]]>;
  defm : A64SveOnTwo<lane, lane, moving, (ins 0x1a:$uzp1)>;
  def : Opcode<"uzp1 $d" # lane # ", $n" # lane # ", $m" # lane,
               !con(moving, (ins A64P:$d, A64P:$n, A64P:$m, 0x12:$op)),
               [[A64SveThree]]>;

  if size then {
    defvar narrow = SveSuffix<!div(width, 2)>.Text;
    defvar one = (ins A64Z:$d, A64Z:$n);
    foreach row = !range(4) in
      def : Opcode<!if(!lt(row, 2), "s", "u") # "unpk" # !if(!and(row, 1), "hi", "lo") # " $d" # lane # ", $n" # narrow,
                   !con(moving, one, (ins !add(0x10, row):$m, 0x0e:$op)), [[A64SveThree]]>;
    defm : A64SveOnTwo<lane, narrow, !con(sized, (ins 0x45:$top)), (ins 0x1c:$smullb, 0x1e:$umullb)>;
    defm : Opcodes<"{} $d" # narrow # ", $n" # lane,
                   !con(one, (ins 0x45:$top, !eq(size, 3):$size, 1:$bit21, !and(!shl(4, size), 31):$m)),
                   [[A64SveThree]], (ins 0x10:$sqxtnb, 0x12:$uqxtnb, 0x14:$sqxtunb)>;

    // ---- Floats

    defm : A64SveOnTwo<lane, lane, !con(sized, (ins 0x65:$top)), (ins 0:$fadd, 1:$fsub, 2:$fmul)>;
    defm : A64SveInPlace<size, 0x65, 4, (ins 4:$fmaxnm, 5:$fminnm, 6:$fmax, 7:$fmin, 13:$fdiv)>;
    defm : A64SveOnOne<lane, lane, size, 0x65, 5,
                       (ins 0:$frintn, 1:$frintp, 2:$frintm, 3:$frintz, 4:$frinta, 13:$fsqrt)>;
    defm : A64SveAcross<Scalar, size, 0x65, (ins 6:$fmaxv, 7:$fminv)>;
    defm : Opcodes<comparing # "$m" # lane, !con(compared, (ins A64Z:$m, 0x65:$top)), [[A64SveCompare]],
                   (ins 4:$fcmge, 5:$fcmgt, 6:$fcmeq, 7:$fcmne, 12:$fcmuo)>;
    def : Opcode<"fmad $d" # lane # ", $g/m, $n" # lane # ", $a" # lane, !con(sized, one, (ins A64P:$g, A64Z:$a)),
                 [[A64SveMultiplyAdd]]>;
    def : Opcode<"fadda $d, $g, $d, $n" # lane,
                 !con(sized, (ins Scalar:$d, A64P:$g, A64Z:$n, 0x65:$top, 0x18:$op, 1:$kind)), [[A64SveGoverned]]>;
  }
}

// ---- Conversions. A row has the two widths, and the manual's `opc` and `opc2`.

class A64SvePair<string first, string second, int opc, int opc2> {
  string First = first;
  string Second = second;
  int Opc = opc;
  int Opc2 = opc2;
}

foreach it = [A64SvePair<".h", ".s", 2, 0>, A64SvePair<".h", ".d", 3, 0>, A64SvePair<".s", ".d", 3, 2>] in {
  defm : A64SveOnOne<it.First, it.Second, it.Opc, 0x65, 5, (ins !add(8, it.Opc2):$fcvt)>;
  defm : A64SveOnOne<it.Second, it.First, it.Opc, 0x65, 5, (ins !add(9, it.Opc2):$fcvt)>;
}

// The float is first.
foreach it = [A64SvePair<".h", ".h", 1, 1>, A64SvePair<".h", ".s", 1, 2>, A64SvePair<".h", ".d", 1, 3>,
              A64SvePair<".s", ".s", 2, 2>, A64SvePair<".d", ".s", 3, 0>, A64SvePair<".s", ".d", 3, 2>,
              A64SvePair<".d", ".d", 3, 3>] in {
  defvar op = !add(0x10, !mul(it.Opc2, 2));
  defm : A64SveOnOne<it.First, it.Second, it.Opc, 0x65, 5, (ins op:$scvtf, !add(op, 1):$ucvtf)>;
  defm : A64SveOnOne<it.Second, it.First, it.Opc, 0x65, 5, (ins !add(op, 8):$fcvtzs, !add(op, 9):$fcvtzu)>;
}

// ---- Instructions with no width of lanes

def : Opcode<"bsl $d.d, $d.d, $m.d, $n.d", (ins A64Z:$d, A64Z:$m, A64Z:$n, 0x04:$top, 1:$bit21, 0x0f:$op),
             [[A64SveThree]]>;

defvar A64ThreePredicates = (ins A64P:$d, A64P:$g, A64P:$n, A64P:$m);
defm : Opcodes<"{} $d.b, $g/z, $n.b, $m.b", A64ThreePredicates, [[A64SveLogic]], (ins 0:$and, 1:$bic, 2:$eor, 4:$orr)>;
defm : Opcodes<"{} $d.b, $g, $n.b, $m.b", A64ThreePredicates, [[A64SveLogic]], (ins 3:$sel)>;
def : Opcode<"pfalse $d.b", (ins A64P:$d, 0x25:$top, 0x18:$m, 0x39:$op), [[A64SveThree]]>;
foreach is_high = [0, 1] in
  def : Opcode<"punpk" # !if(is_high, "hi", "lo") # " $d.h, $n.b",
               (ins A64P:$d, A64P:$n, 0x05:$top, 1:$bit21, !add(0x10, is_high):$m, 0x10:$op), [[A64SveThree]]>;

foreach R = [A64Z, A64P] in foreach is_store = [false, true] in
  def : Opcode<!if(is_store, "str", "ldr") # " $d, [$n]",
               (ins R:$d, InMemory<!div(R.Bits, 8)>:$n, !if(is_store, 0xe5, 0x85):$top, !if(!eq(R, A64Z), 2, 0):$kind),
               [[A64SveAccess]]>;
