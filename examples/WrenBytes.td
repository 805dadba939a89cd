// The registers and encodings that docs/tutorial-encodings.md gives Wren. CARELESS turns on its deliberate mistake.
include "Wren.td"

def Scalars : RegisterBank<32>;
def Vectors : RegisterBank<128>;
foreach n = !range(16) in {
  def R#n : Register<"r" # n, Scalars, n>;
  let When = (all_of Vector) in def V#n : Register<"v" # n, Vectors, n>;
  def : Members<R, [!cast<Register>("R" # n)]>;
  def : Members<V, [!cast<Register>("V" # n)]>;
}

def Short : Format { bit op; bits<3> d; bits<3> b; bits<8> Inst = {op, d, b, 0}; }
def Long : Format {
  let UnitBits = 24;
  bits<8> op; bits<4> d; bits<4> a; bits<4> b;
  bits<24> Inst = {b, a, d, op, 0b1111};
}

defm : Opcodes<"{} $d, $d, $b", (ins Scalars:$d, Scalars:$b), [[Short]], (ins 0:$add, 1:$sub)>;
defm : Opcodes<"{} $d, $a, $b", (ins Scalars:$d, Scalars:$a, Scalars:$b), [[Long]],
               (ins 0:$add, 1:$sub, 2:$and, 3:$or, 4:$xor, 5:$sltu, 6:$seq)>;
defm : Opcodes<"{} $d, $a, $b", (ins Vectors:$d, Vectors:$a, Vectors:$b), [[Long]],
               (ins 16:$vadd, 17:$vsub, 18:$vand, 19:$vor, 20:$vxor, 21:$vmin)>;
#ifdef CARELESS
def : Opcode<"xor $d, $a, $b", (ins Scalars:$d, Scalars:$a, Scalars:$b), [[Short]]>;
#endif

def LI : MoveNumber<"li $dst, $i", R, i32, 0, 0xffff>;
let Tied = "a" in
def LHI : Transfer<"lhi $dst, $i", i32, (ins i32:$a, Imm<i32, 0, 0xffff>:$i), (or (and $a, 0xffff), (shl $i, 16))>;
def WithNumber : Format {
  let UnitBits = 32;
  bits<8> op; bits<4> d; bits<16> i;
  bits<32> Inst = {i, d, op, 0b1111};
}
defm : Opcodes<"{} $d, $i", (ins Scalars:$d, Imm<i32, 0, 0xffff>:$i), [[WithNumber]], (ins 32:$li, 33:$lhi)>;
