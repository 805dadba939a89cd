// A small machine with registers, transfers and encodings.
include "tdgen/Target.td"

def Many : Feature<"many", "Eight more registers">;

def R : RegisterClass<32>;
def : Legal<R, [i32]>;
def Accumulator : RegisterClass<32>;

def Halves : RegisterBank<16, "h">;
def Words : RegisterBank<32, "w">;
foreach n = !range(16) in let When = !if(!lt(n, 8), (all_of), (all_of Many)), IsReserved = !eq(n, 7) in {
  def H#n : Register<"h" # n, Halves, n>;
  let Aliases = !if(!eq(n, 7), ["sp"], []<string>) in def W#n : Register<"w" # n, Words, n, [!cast<Register>("H" # n)]>;
}
def : Members<R, !instances<Register>()>;
def : Members<Accumulator, [H0, W0]>;
def : Addressing<"[$base + $offset]", [W6, W7]>;

def ADD : Instruction<"add $dst, $a, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;
def MUL : Instruction<"mul $dst, $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>, EarlyClobber;
let Regs = (ins Accumulator:$n) in
def SHL : Instruction<"shl $dst, $a, $n:h", i32, (ins i32:$a, i32:$n), (shl $a, (and $n, 31))>;
def : Lowering<(shl i32:$a, i32:$n), (SHL $a, $n)>;

// The guarantee needs these to move bits within a register.
def AND : Instruction<"and $dst, $a, $b", i32, (ins i32:$a, i32:$b), (and $a, $b)>;
def OR : Instruction<"or $dst, $a, $b", i32, (ins i32:$a, i32:$b), (or $a, $b)>;
def SHR : Instruction<"shr $dst, $a, $b", i32, (ins i32:$a, i32:$b), (lshr $a, $b)>;

def MOV : MoveBits<"mov $dst, $a", R, R, i32>, FreeCopy;
def LI : MoveNumber<"li $dst, $i", R, i32, -128, 127>;
let Cost = 3 in def LOAD : Load<"load $dst, $m", R, i32>;
def STORE : Store<"store $a, $dst", R, i32>;
def : MachineGuarantee;

def Three : Format { bits<4> op; bits<4> d; bits<4> a; bits<4> b; bits<16> Inst = {op, d, a, b}; }
def WithNumber : Format { bits<4> op; bits<4> d; bits<8> i; bits<16> Inst = {op, d, i}; }
def WithAddress : Format {
  bits<4> op; bits<4> d; bits<4> m; bits<12> signed_offset;
  bits<24> Inst = {op, d, m, signed_offset};
}

defm : Opcodes<"{} $d, $a, $b", (ins Words:$d, Words:$a, Words:$b), [[Three]], (ins 1:$add, 8:$and, 9:$or, 10:$shr)>;
def : Opcode<"mul $d, $a, $b", (ins Words:$d, Words:$a, (Between Words, 0, 3):$b, 2:$op), [[Three]]>;
def : Opcode<"shl $d, $a, $b", (ins Words:$d, Words:$a, Halves:$b, 3:$op), [[Three]]>;
def : Opcode<"mov $d, $a", (ins Words:$d, Words:$a, 4:$op), [[Three]]>;
def : Opcode<"li $d, $i", (ins Words:$d, Imm<i32, -128, 127>:$i, 5:$op), [[WithNumber]]>;
defm : Opcodes<"{} $d, $m", (ins Words:$d, InMemory<4>:$m), [[WithAddress]], (ins 6:$load, 7:$store)>;
