// What Wren needs so that whole functions compile, as docs/compiling.md lists it.
include "WrenBytes.td"

// ---- A copy, a load and a store for each kind of register

def MOV : MoveBits<"mov $dst, $a", R, R, i32>, FreeCopy;
let Cost = 3 in def LD : Load<"ld $dst, $m", R, i32>;
def ST : Store<"st $a, $dst", R, i32>;
def : Addressing<"[$base, $offset]", !foreach(n, !range(16), !cast<Register>("R" # n))>;

// ---- A C convention, a triple that has it, and its frame

defvar Words = (ins Integers<1, 32>);
let StackAlignment = 4 in
def WrenC : SignatureConv<"c", i32, [InRegisters<Words, R, [R0, R1, R2, R3]>, OnStack<Words, 4>],
                          [InRegisters<Words, R, [R0]>], [R8, R9, R10, R11, R12]>;
def : Platform<[Architecture<["wren"], [], "w1">], BareSystems, [WrenC]>;
let Scratch = R13, Link = R14, ElfMachine = 0x5772 in def : Frame<[WrenC], R15>;

// ---- Control

def JUMP : Jump<"jump $to", 16>;
def BNZ : Branch<"bnz $a, $to", (ins i32:$a), (icmp_ne $a, 0), 16>;
def CALL : CallRegister<"call $a", i32>;
def RET : Return<"ret">;
def ADDI : AddOffset<"addi $dst, $a, $n", R, i32, -2048, 2047>;
def ADR : CodeAddress<"adr $dst, $to", i32, 16>;

// ---- Encodings

def WithOffset : Format {
  let UnitBits = 32;
  bits<8> op; bits<4> d; bits<4> a; bits<12> signed_offset;
  bits<32> Inst = {signed_offset, a, d, op, 0b1111};
}
def WithAddend : Format {
  let UnitBits = 32;
  bits<8> op; bits<4> d; bits<4> a; bits<12> i;
  bits<32> Inst = {i, a, d, op, 0b1111};
}
def : Opcode<"mov $d, $a", (ins Scalars:$d, Scalars:$a, 7:$op), [[Long]]>;
def : Opcode<"call $a", (ins Scalars:$a, 8:$op), [[Long]]>;
def : Opcode<"ret", (ins 9:$op), [[Long]]>;
def : Opcode<"jump $i", (ins Distance<16>:$i, 34:$op), [[WithNumber]]>;
defm : Opcodes<"{} $d, $i", (ins Scalars:$d, Distance<16>:$i), [[WithNumber]], (ins 35:$bnz, 36:$adr)>;
def : Opcode<"addi $d, $a, $i", (ins Scalars:$d, Scalars:$a, Imm<i32, -2048, 2047>:$i, 37:$op), [[WithAddend]]>;
defm : Opcodes<"{} $d, $a", (ins Scalars:$d, InMemory<4>:$a), [[WithOffset]], (ins 38:$ld, 39:$st)>;
