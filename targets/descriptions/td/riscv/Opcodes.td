// The encodings. In a table, the last three bits of a number are funct3, and those before them funct7.

class RiscvFormat : Format {
  let UnitBits = 32;
  bits<7> major; bits<10> op; bits<5> d; bits<5> a; bits<5> b;
}
def RiscvTypeR : RiscvFormat { bits<32> Inst = {op{9...3}, b, a, op{2...0}, d, major}; }
def RiscvTypeR4 : RiscvFormat { bits<5> c; bits<32> Inst = {c, op{4...3}, b, a, op{2...0}, d, major}; }
def RiscvTypeI : RiscvFormat { bits<12> i; bits<32> Inst = {i, a, op{2...0}, d, major}; }
def RiscvTypeShift : RiscvFormat { bits<6> i; bits<32> Inst = {op{9...4}, i, a, op{2...0}, d, major}; }

// ---- Compressed forms, which come first as they are shorter

class RiscvCompressed : Format {
  let UnitBits = 16;
  let When = (any_of FeatureC, FeatureZca);
  bits<6> op; bits<5> d; bits<5> b; bits<6> i;
}
def RiscvTypeCR : RiscvCompressed { bits<16> Inst = {op{3...0}, d, b, 0b10}; }
def RiscvTypeCI : RiscvCompressed { bits<16> Inst = {op{4...2}, i{5}, d, i{4...0}, op{1...0}}; }
// These reach x8 to x15.
def RiscvTypeCB : RiscvCompressed {
  bits<16> Inst = {0b100, i{5}, op{1...0}, d{2...0}, i{4...0}, 0b01};
  bits<1> Ignored = {d{3}};
}
def RiscvTypeCA : RiscvCompressed {
  bits<16> Inst = {0b100, op{2}, 0b11, d{2...0}, op{1...0}, b{2...0}, 0b01};
  bits<2> Ignored = {d{3}, b{3}};
}

defvar RiscvNotZero = (Between RiscvX, 1, 31);
defvar RiscvPopular = (Between RiscvX, 8, 15);
defvar RiscvShort = Imm<i32, -32, 31>;
defvar RiscvShortShift = Imm<i32, 1, 63>;

defm : Opcodes<"{} $d, $d, $b", (ins RiscvNotZero:$d, RiscvNotZero:$b), [[RiscvTypeCR]], (ins 0b1001:$add)>;
defm : Opcodes<"{} $d, $d, $b", (ins RiscvPopular:$d, RiscvPopular:$b), [[RiscvTypeCA]],
               (ins 0:$sub, 1:$xor, 2:$or, 3:$and, 4:$subw, 5:$addw)>;
// Adding zero would be a hint.
foreach Step = [Imm<i32, -32, -1>, Imm<i32, 1, 31>] in
defm : Opcodes<"{} $d, $d, $i", (ins RiscvNotZero:$d, Step:$i), [[RiscvTypeCI]], (ins 0b00001:$addi)>;
defm : Opcodes<"{} $d, $d, $i", (ins RiscvNotZero:$d, RiscvShort:$i), [[RiscvTypeCI]], (ins 0b00101:$addiw)>;
defm : Opcodes<"{} $d, $d, $i", (ins RiscvNotZero:$d, RiscvShortShift:$i), [[RiscvTypeCI]], (ins 0b00010:$slli)>;
defm : Opcodes<"{} $d, $d, $i", (ins RiscvPopular:$d, RiscvShortShift:$i), [[RiscvTypeCB]], (ins 0:$srli, 1:$srai)>;
defm : Opcodes<"{} $d, $d, $i", (ins RiscvPopular:$d, RiscvShort:$i), [[RiscvTypeCB]], (ins 2:$andi)>;

// ---- Integers

class RiscvFunct<int funct7, int funct3> { int Both = !or(!shl(funct7, 3), funct3); }

// A table of the operations that share a funct7.
multiclass RiscvRow<string syntax, dag operands, Format format, int funct7, dag table> {
  foreach at = !range(!size(table)) in
  def : Opcode<!subst("{}", !getdagname(table, at), syntax),
               !con(operands, (ins RiscvFunct<funct7, !getdagarg<int>(table, at)>.Both:$op)), [[format]]>;
}

multiclass RiscvOnTwo<int major, int funct7, dag table>
    : RiscvRow<"{} $d, $a, $b", (ins RiscvX:$d, RiscvX:$a, RiscvX:$b, major:$major), RiscvTypeR, funct7, table>;
defm : RiscvOnTwo<0x33, 0x00, (ins 0:$add, 1:$sll, 2:$slt, 3:$sltu, 4:$xor, 5:$srl, 6:$or, 7:$and)>;
defm : RiscvOnTwo<0x33, 0x01, (ins 0:$mul, 1:$mulh, 3:$mulhu, 4:$div, 5:$divu, 6:$rem, 7:$remu)>;
defm : RiscvOnTwo<0x33, 0x05, (ins 4:$min, 5:$minu, 6:$max, 7:$maxu)>;
defm : RiscvOnTwo<0x33, 0x20, (ins 0:$sub, 5:$sra, 7:$andn)>;
defm : RiscvOnTwo<0x33, 0x30, (ins 1:$rol, 5:$ror)>;
defm : RiscvOnTwo<0x3b, 0x00, (ins 0:$addw, 1:$sllw, 5:$srlw)>;
defm : RiscvOnTwo<0x3b, 0x01, (ins 0:$mulw, 4:$divw, 5:$divuw, 6:$remw, 7:$remuw)>;
defm : RiscvOnTwo<0x3b, 0x20, (ins 0:$subw, 5:$sraw)>;
defm : RiscvOnTwo<0x3b, 0x30, (ins 1:$rolw, 5:$rorw)>;

multiclass RiscvOnImmediate<int major, dag table>
    : Opcodes<"{} $d, $a, $i", (ins RiscvX:$d, RiscvX:$a, Imm<i32, -2048, 2047>:$i, major:$major), [[RiscvTypeI]],
              table>;
defm : RiscvOnImmediate<0x13, (ins 0:$addi, 2:$slti, 3:$sltiu, 4:$xori, 6:$ori, 7:$andi)>;
defm : RiscvOnImmediate<0x1b, (ins 0:$addiw)>;

multiclass RiscvOnCount<int major, int funct7, dag table>
    : RiscvRow<"{} $d, $a, $i", (ins RiscvX:$d, RiscvX:$a, Imm<i32, 0, 63>:$i, major:$major), RiscvTypeShift, funct7,
               table>;
defm : RiscvOnCount<0x13, 0x00, (ins 1:$slli, 5:$srli)>;
defm : RiscvOnCount<0x13, 0x20, (ins 5:$srai)>;
defm : RiscvOnCount<0x13, 0x30, (ins 5:$rori)>;
defm : RiscvOnCount<0x1b, 0x00, (ins 1:$slliw, 5:$srliw)>;
defm : RiscvOnCount<0x1b, 0x20, (ins 5:$sraiw)>;
defm : RiscvOnCount<0x1b, 0x30, (ins 5:$roriw)>;

// `which` stands in place of a second source.
class RiscvOnOne<string syntax, int major, int funct7, int which, int funct3, RegisterBank to = RiscvX,
                 RegisterBank from = RiscvX>
    : Opcode<syntax, (ins to:$d, from:$a, which:$b, major:$major, RiscvFunct<funct7, funct3>.Both:$op), [[RiscvTypeR]]>;
defvar RiscvCounts = ["clz", "ctz", "cpop", "", "sext.b", "sext.h"];
foreach which = [0, 1, 2, 4, 5] in def : RiscvOnOne<RiscvCounts[which] # " $d, $a", 0x13, 0x30, which, 1>;
foreach which = !range(3) in def : RiscvOnOne<RiscvCounts[which] # "w $d, $a", 0x1b, 0x30, which, 1>;
def : RiscvOnOne<"sext.w $d, $a", 0x1b, 0, 0, 0>;
foreach is_64bit = [0, 1] in let When = !if(is_64bit, (all_of Feature64bit), (not Feature64bit)) in {
  def : RiscvOnOne<"rev8 $d, $a", 0x13, !add(0x34, is_64bit), 0x18, 5>;
  def : RiscvOnOne<"zext.h $d, $a", !if(is_64bit, 0x3b, 0x33), 0x04, 0, 4>;
}

// ---- Floats. Where funct3 is a rounding mode, 7 takes the dynamic one.

defvar RiscvFloatLetters = ["s", "d", "h"];
foreach format = !range(3) in {
  defvar letter = RiscvFloatLetters[format];
  defvar sources = (ins RiscvF:$a, RiscvF:$b, 0x53:$major);
  defvar rows = [(ins 7:$fadd), (ins 7:$fsub), (ins 7:$fmul), (ins 7:$fdiv), (ins 0:$fsgnj, 1:$fsgnjn, 2:$fsgnjx),
                 (ins 0:$fmin, 1:$fmax, 2:$fminm, 3:$fmaxm)];
  foreach row = !range(6) in
  defm : RiscvRow<"{}." # letter # " $d, $a, $b", !con((ins RiscvF:$d), sources), RiscvTypeR,
                  !add(!mul(row, 4), format), rows[row]>;
  defm : RiscvRow<"{}." # letter # " $d, $a, $b", !con((ins RiscvX:$d), sources), RiscvTypeR, !add(0x50, format),
                  (ins 0:$fle, 1:$flt, 2:$feq)>;
  defm : RiscvRow<"{}." # letter # " $d, $a, $b, $c", (ins RiscvF:$d, RiscvF:$a, RiscvF:$b, RiscvF:$c, 0x43:$major),
                  RiscvTypeR4, format, (ins 7:$fmadd)>;
  def : RiscvOnOne<"fsqrt." # letter # " $d, $a", 0x53, !add(0x2c, format), 0, 7, RiscvF, RiscvF>;
  foreach mode = !range(5) in
  def : RiscvOnOne<"fround." # letter # " $d, $a, " # ["rne", "rtz", "rdn", "rup", "rmm"][mode], 0x53,
                   !add(0x20, format), 4, mode, RiscvF, RiscvF>;

  // A conversion that is always exact has the mode 0.
  foreach from = !filter(from, !range(3), !ne(from, format)) in
  def : RiscvOnOne<"fcvt." # letter # "." # !substr("sdh", from, 1) # " $d, $a", 0x53, !add(0x20, format), from,
                   !if(!or(!eq(from, 2), !eq(format, 1)), 0, 7), RiscvF, RiscvF>;
  foreach which = !range(4) in {
    defvar integer = ["w", "wu", "l", "lu"][which];
    def : RiscvOnOne<"fcvt." # integer # "." # letter # " $d, $a, rtz", 0x53, !add(0x60, format), which, 1, RiscvX,
                     RiscvF>;
    def : RiscvOnOne<"fcvt." # letter # "." # integer # " $d, $a", 0x53, !add(0x68, format), which,
                     !if(!and(!eq(format, 1), !lt(which, 2)), 0, 7), RiscvF, RiscvX>;
  }
}

// ---- Moves and constants

def RiscvTypeU : RiscvFormat { bits<20> i; bits<32> Inst = {i, d, major}; }

def : Opcode<"mv $d, $b", (ins RiscvNotZero:$d, RiscvNotZero:$b, 0b1000:$op), [[RiscvTypeCR]]>;
def : RiscvOnOne<"mv $d, $a", 0x13, 0, 0, 0>;
def : Opcode<"lui $d, $i", (ins RiscvX:$d, Imm<i32, 0, 0xfffff>:$i, 0x37:$major), [[RiscvTypeU]]>;
foreach format = !range(3) in {
  defvar letter = !substr("wdh", format, 1);
  def : RiscvOnOne<"fmv.x." # letter # " $d, $a", 0x53, !add(0x70, format), 0, 0, RiscvX, RiscvF>;
  def : RiscvOnOne<"fmv." # letter # ".x $d, $a", 0x53, !add(0x78, format), 0, 0, RiscvF, RiscvX>;
}

// ---- Loads and stores, where `op` is the logarithm of the bytes

class RiscvAccess : RiscvFormat { bits<12> signed_offset; }
def RiscvLoad : RiscvAccess { bits<32> Inst = {signed_offset, a, op{2...0}, d, major}; }
def RiscvStore : RiscvAccess { bits<32> Inst = {signed_offset{11...5}, d, a, op{2...0}, signed_offset{4...0}, major}; }
def RiscvTypeS : RiscvFormat { bits<12> i; bits<32> Inst = {i{11...5}, d, a, op{2...0}, i{4...0}, major}; }

foreach size = !range(4) in foreach is_float = !range(!if(size, 2, 1)) in foreach is_store = [0, 1] in {
  defvar mnemonic = !if(is_float, "f", "") # !if(is_store, "s", "l") # !substr("bhwd", size, 1);
  defvar operands = (ins !if(is_float, RiscvF, RiscvX):$d, size:$op,
                         !add(3, !shl(is_float, 2), !shl(is_store, 5)):$major);
  def : Opcode<mnemonic # " $d, $a", !con(operands, (ins InMemory<!shl(1, size)>:$a)),
               [[!if(is_store, RiscvStore, RiscvLoad)]]>;
  // An instruction may also write an address out.
  def : Opcode<mnemonic # " $d, $i($a)", !con(operands, (ins Imm<i32, -2048, 2047>:$i, RiscvX:$a)),
               [[!if(is_store, RiscvTypeS, RiscvTypeI)]]>;
}
foreach size = !range(3) in
def : Opcode<"l" # !substr("bhw", size, 1) # "u $d, $a",
             (ins RiscvX:$d, InMemory<!shl(1, size)>:$a, !add(4, size):$op, 3:$major),
             [[RiscvLoad]]>;
