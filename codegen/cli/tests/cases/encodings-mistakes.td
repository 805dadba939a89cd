include "../../../../examples/WrenBytes.td"

// $ check {} -D CARELESS
// ~ this encoding leaves out `$a`
// exit 1

#ifdef ODD_LENGTH
def Odd : Format { bits<4> d; bits<7> Inst = {d, 0b111}; }
def : Opcode<"clear $d", (ins Scalars:$d), [[Odd]]>;
#endif
// $ check {} -D ODD_LENGTH
// ~ `Inst` has 7 bits, and `UnitBits` is 8
// exit 1

#ifdef UNSET_BIT
def Unset : Format { bits<4> d; bits<8> Inst = {d, 0b111, ?}; }
def : Opcode<"clear $d", (ins Scalars:$d), [[Unset]]>;
#endif
// $ check {} -D UNSET_BIT
// ~ bit 0 of `Inst` is `?`
// exit 1

#ifdef NESTED_CHOICE
def Inner : OneOf<[[Short]]>;
def Outer : OneOf<[[Inner]]>;
def : Opcode<"both $d, $b", (ins Scalars:$d, Scalars:$b), [[Outer]]>;
#endif
// $ check {} -D NESTED_CHOICE
// ~ a form has at most one `OneOf`
// exit 1

#ifdef UNDECLARED
def : Opcode<"both $d, $b", (ins Scalars:$d), [[Short]]>;
#endif
// $ check {} -D UNDECLARED
// ~ `Operands` has no register or immediate `$b`
// exit 1

#ifdef NO_OPCODE
def MUL : Instruction<"mul $dst, $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>;
#endif
// $ check {} -D NO_OPCODE
// ~ warning: `MUL` has no encoding
// $ encode {} MUL r1 r2 r3 -D NO_OPCODE
// ~ it has no encoding with these features
// exit 1

#ifdef NO_VIEW
def MUL : Instruction<"add $dst, $a, $b:w", i32, (ins i32:$a, i32:$b), (mul $a, $b)>;
#endif
// $ check {} -D NO_VIEW
// ~ no `RegisterBank` has the view `w`

#ifdef NOT_IN_ASM
def SUBTRACT : Instruction<"sub $dst, $a, $a", i32, (ins i32:$a, i32:$b), (sub $a, $b)>;
#endif
// $ check {} -D NOT_IN_ASM
// ~ its `Asm` leaves out `$b`
// exit 1

#ifdef SAME_NAME
def Again : Register<"r1", Scalars, 1>;
#endif
// $ check {} -D SAME_NAME
// ~ there is already a register called `r1`
// exit 1

#ifdef BAD_NAME
def Quoted : Register<"r\"", Scalars, 16>;
#endif
// $ check {} -D BAD_NAME
// ~ a register's name has only letters, digits and `_`
// exit 1

#ifdef WIDE_PART
def Narrow : Register<"narrow", Scalars, 16, [V0]>;
#endif
// $ check {} -D WIDE_PART
// ~ the parts of `narrow` do not fit in its 32 bits
// exit 1

#ifdef NO_TRANSFER
def SUM : Transfer<"add $dst, $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>;
#endif
// $ check {} -D NO_TRANSFER
// ~ `SUM` is no transfer
// exit 1

#ifdef PROMISE
def : MachineGuarantee;
#endif
// $ check {} -D PROMISE
// ~ i32 in R lacks a copy, or a load and a store of one width
// exit 1
