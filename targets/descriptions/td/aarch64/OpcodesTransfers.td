// The encodings of moves, constants, loads and stores.

def A64MoveWide : A64Sized { bits<16> i; bits<2> hw; bits<32> Inst = {sf, op{1...0}, 0b100101, hw, i, d}; }
def A64Insert : A64Format { bits<5> lane; bits<32> Inst = {0b01, op{4}, 0b01110000, lane, 0, op{3...0}, 1, n, d}; }
// `op` is the manual's, and then its `cmode`.
def A64VectorImmediate : A64Format {
  bits<8> i;
  bits<32> Inst = {0b01, op{4}, 0b0111100000, i{7...5}, op{3...0}, 0b01, i{4...0}, d};
}

foreach sf = [0, 1] in {
  defvar R = !if(sf, A64X, A64W);
  foreach hw = !range(!div(R.Bits, 16)) in
  defm : Opcodes<"{} $d, #$i, lsl #" # !mul(hw, 16), (ins R:$d, Imm<i32, 0, 0xffff>:$i, hw:$hw, sf:$sf),
                 [[A64MoveWide]], (ins 0:$movn, 2:$movz, 3:$movk)>;
  defvar F = !if(sf, A64D, A64S);
  def : Opcode<"fmov $d, $n", (ins F:$d, R:$n, sf:$type, sf:$sf, 7:$op), [[A64FloatAndInteger]]>;
  def : Opcode<"fmov $d, $n", (ins R:$d, F:$n, sf:$type, sf:$sf, 6:$op), [[A64FloatAndInteger]]>;
}

def A64FixedBits : A64Format { bits<22> fixed; bits<32> Inst = {fixed, n, d}; }
def : Opcode<"fmov $d, $n", (ins A64D:$d, A64D:$n, 0x79810:$fixed), [[A64FixedBits]]>;
def : Opcode<"fmov $d, $n.d[1]", (ins A64X:$d, A64V:$n, 0x27ab80:$fixed), [[A64FixedBits]]>;
def : Opcode<"fmov $d.d[1], $n", (ins A64V:$d, A64X:$n, 0x27abc0:$fixed), [[A64FixedBits]]>;
def : Opcode<"str $d, [sp, #-16]!", (ins A64Q:$d, 31:$n, 0xf27c3:$fixed), [[A64FixedBits]]>;
def : Opcode<"ldr $d, [sp], #16", (ins A64Q:$d, 31:$n, 0xf3041:$fixed), [[A64FixedBits]]>;

// The field `r` is the position, negated modulo 64.
foreach width = [8, 16, 32] in {
  defvar inserting = (ins A64X:$d, A64X:$n, !sub(width, 1):$s, 1:$sf, 1:$op);
  defvar syntax = "bfi $d, $n, #$i, #" # width;
  def : Opcode<syntax, !con(inserting, (ins Imm<i32, 0, 0>:$i)), [[A64Bitfield]]>;
  def : Opcode<syntax, !con(inserting, (ins Imm<i32, 1, !sub(64, width)>:$i, (Linear $i, -1, 64):$r)), [[A64Bitfield]]>;
}

def : Opcode<"mov $d.16b, $n.16b", (ins A64V:$d, A64V:$n, (Linear $n, 1, 0):$m, 1:$q, 2:$size, 3:$op),
             [[A64ThreeSame]]>;
def : Opcode<"movi $d.2d, #0", (ins A64V:$d, 0x1e:$op), [[A64VectorImmediate]]>;
def : Opcode<"movi $d.16b, #$i", (ins A64V:$d, Imm<i32, 0, 255>:$i, 0x0e:$op), [[A64VectorImmediate]]>;
foreach size = [1, 2] in foreach byte = !range(!shl(1, size)) in {
  defvar cmode = !add(!if(!eq(size, 1), 8, 0), !mul(byte, 2));
  defm : Opcodes<"{} $d" # A64Arrangement<size, 1>.Suffix # ", #$i, lsl #" # !mul(byte, 8),
                 (ins A64V:$d, Imm<i32, 0, 255>:$i), [[A64VectorImmediate]], (ins cmode:$movi, !add(16, cmode):$mvni)>;
}

foreach size = !range(4) in {
  defvar letter = "." # A64Lane<size>.Letter;
  defvar R = !if(!eq(size, 3), A64X, A64W);
  defvar lane = (ins Imm<i32, 0, !srl(15, size)>:$i, (Linear $i, !shl(2, size), !shl(1, size)):$lane);
  def : Opcode<"ins $d" # letter # "[$i], $n", !con((ins A64V:$d, R:$n, 0x03:$op), lane), [[A64Insert]]>;
  def : Opcode<"ins $d" # letter # "[$i], $n" # letter # "[0]", !con((ins A64V:$d, A64V:$n, 0x10:$op), lane),
               [[A64Insert]]>;
  if !ge(size, 2) then
  def : Opcode<"umov $d, $n" # letter # "[$i]", !con((ins R:$d, A64V:$n, !sub(size, 2):$q, 7:$op), lane),
               [[A64LaneCopy]]>;
}

// ---- Memory. `size` is the logarithm of the bytes, and `op` is 1 for a load, and 2 or 3 for a load that
// extends the sign.

class A64Access<bits<3> size> : A64Format {
  bit vector;
  bits<7> Top = {size{1...0}, 0b111, vector, 0};
  bits<2> Opc = {!if(!eq(size, 4), 1, op{1}), op{0}};
}
class A64ScaledOffset<int size> : A64Access<size> {
  bits<16> offset;
  bits<32> Inst = {Top, 1, Opc,
                   !cond(!eq(size, 0): offset{11...0}, !eq(size, 1): offset{12...1}, !eq(size, 2): offset{13...2},
                         !eq(size, 3): offset{14...3}, true: offset{15...4}), n, d};
}
class A64SmallOffset<int size> : A64Access<size> {
  bits<9> signed_offset;
  bits<32> Inst = {Top, 0, Opc, 0, signed_offset, 0b00, n, d};
}
// The index is either not scaled, or scaled by the size.
class A64Indexed<int size, bit is_scaled> : A64Access<size> {
  bits<5> index; bits<3> scale; bit indexed; bit offset;
  bits<32> Inst = {Top, 0, Opc, 1, index, 0b011, is_scaled, 0b10, n, d};
  bits<4> Ignored = {indexed, scale};
  let Except = !dag(ins, !filter(other, !range(8), !ne(other, !mul(size, is_scaled))), !listsplat("scale", 7));
}

class A64AnyAddress<int size>
    : OneOf<!foreach(form, [A64ScaledOffset<size>, A64SmallOffset<size>, A64Indexed<size, true>,
                            A64Indexed<size, false>][!range(!if(size, 4, 3))], [form]<Format>)>;

foreach R = [A64W, A64X, A64H, A64S, A64D, A64Q] in {
  defvar size = !sub(!logtwo(R.Bits), 3);
  defm : Opcodes<"{} $d, $n", (ins R:$d, InMemory<!shl(1, size)>:$n, !not(!or(!eq(R, A64W), !eq(R, A64X))):$vector),
                 [[A64AnyAddress<size>]], (ins 0:$str, 1:$ldr)>;
}
foreach size = !range(3) in {
  defvar syntax = "{}" # !substr("bhw", size, 1) # " $d, $n";
  defvar memory = (ins InMemory<!shl(1, size)>:$n);
  defm : Opcodes<syntax, !con((ins A64X:$d), memory), [[A64AnyAddress<size>]], (ins 2:$ldrs)>;
  if !lt(size, 2) then
  defm : Opcodes<syntax, !con((ins A64W:$d), memory), [[A64AnyAddress<size>]], (ins 0:$str, 1:$ldr, 3:$ldrs)>;
}
