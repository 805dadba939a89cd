// The encodings of moves, constants, loads and stores.

def SystemZFormatRIa : Format { bits<4> op; bits<4> a; bits<16> i; bits<32> Inst = {0b10100111, a, op, i}; }
def SystemZFormatVRIa : Format {
  bits<5> a; bits<16> i; bits<4> size; bits<8> op;
  bits<48> Inst = {0b11100111, a{3...0}, 0b0000, i, size, a{4}, 0b000, op};
}

defvar SystemZHalfword = Imm<i32, -32768, 0x7fff>;

def : Opcode<"lghi $a, $i", (ins SystemZR:$a, SystemZHalfword:$i, 9:$op), [[SystemZFormatRIa]]>;
def : Opcode<"lgfi $a, $i", (ins SystemZR:$a, Imm<i32, -2147483648, 0x7fffffff>:$i, 0xc01:$op), [[SystemZFormatRIL]]>;
defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i64, 0, 0xffffffff>:$i), [[SystemZFormatRIL]],
               (ins 0xc09:$iilf, 0xc0e:$llihf, 0xc0f:$llilf)>;

def : Opcode<"ldr $a, $b", (ins SystemZF:$a, SystemZF:$b, 0x28:$op), [[SystemZFormatRR]]>;
def : Opcode<"lzdr $a", (ins SystemZF:$a, 0xb375:$op), [[SystemZFormatRRF]]>;
def : Opcode<"ldgr $a, $b", (ins SystemZF:$a, SystemZR:$b, 0xb3c1:$op), [[SystemZFormatRRF]]>;
def : Opcode<"lgdr $a, $b", (ins SystemZR:$a, SystemZF:$b, 0xb3cd:$op), [[SystemZFormatRRF]]>;

def : Opcode<"vlr $a, $b", (ins SystemZV:$a, SystemZV:$b, 0x56:$op), [[SystemZFormatVRR]]>;
def : Opcode<"vlvgp $a, $b, $c", (ins SystemZV:$a, SystemZR:$b, SystemZR:$c, 0x62:$op), [[SystemZFormatVRR]]>;
foreach size = !range(4) in {
  defvar letter = !substr("bhfg", size, 1);
  defvar lane = (ins SystemZOffset:$i, size:$size);
  def : Opcode<"vrepi" # letter # " $a, $i", (ins SystemZV:$a, SystemZHalfword:$i, size:$size, 0x45:$op),
               [[SystemZFormatVRIa]]>;
  def : Opcode<"vlgv" # letter # " $a, $b, $i", !con((ins SystemZR:$a, SystemZV:$b, 0x21:$op), lane),
               [[SystemZFormatVRS]]>;
  def : Opcode<"vlvg" # letter # " $a, $b, $i", !con((ins SystemZV:$a, SystemZR:$b, 0x22:$op), lane),
               [[SystemZFormatVRS]]>;
}

// ---- Memory. An index is never scaled, and with none its field is zero.

class SystemZAccess : Format { bits<5> a; bits<4> base; bits<4> index; bit indexed; bits<1> Ignored = {indexed}; }
def SystemZFormatRXY : SystemZAccess {
  bits<16> op; bits<20> signed_offset;
  bits<48> Inst = {op{15...8}, a{3...0}, index, base, signed_offset{11...0}, signed_offset{19...12}, op{7...0}};
}
def SystemZFormatVRX : SystemZAccess {
  bits<8> op; bits<4> size; bits<12> offset;
  bits<48> Inst = {0b11100111, a{3...0}, index, base, offset, size, a{4}, 0b000, op};
}

multiclass SystemZAccesses<RegisterBank bank, int bytes, dag table, Format format = SystemZFormatRXY, int size = 0>
    : Opcodes<"{} $a, $base", (ins bank:$a, InMemory<bytes>:$base, size:$size), [[format]], table>;
defm : SystemZAccesses<SystemZR, 4, (ins 0xe358:$ly, 0xe350:$sty)>;
defm : SystemZAccesses<SystemZR, 8, (ins 0xe304:$lg, 0xe324:$stg)>;
defm : SystemZAccesses<SystemZF, 4, (ins 0xed64:$ley, 0xed66:$stey)>;
defm : SystemZAccesses<SystemZF, 8, (ins 0xed65:$ldy, 0xed67:$stdy)>;
defm : SystemZAccesses<SystemZV, 16, (ins 0x06:$vl, 0x0e:$vst), SystemZFormatVRX>;
foreach size = !range(4) in
defm : SystemZAccesses<SystemZV, !shl(1, size), !dag(ins, [5], ["vlrep" # !substr("bhfg", size, 1)]), SystemZFormatVRX,
                       size>;
