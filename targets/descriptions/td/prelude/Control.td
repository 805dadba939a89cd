// What a whole function needs beyond operations: branches, calls, and a frame on the stack.
//
// `$to` is a distance in bytes from the start of the instruction. Its range is `width` bits wide, and signed. Where
// several instructions of a kind apply, the first that can be encoded is taken.

class Control<string asm, Type result, dag operands> : Instruction<asm, result, operands, ?>;

class Distance<int width> : Imm<i64, !sub(0, !shl(1, !sub(width, 1))), !sub(!shl(1, !sub(width, 1)), 1)>;

class Jump<string asm, int width> : Control<asm, ?, (ins Distance<width>:$to)>;

// It is taken if `condition` is true: a flag among its operands, or a comparison of them. Without flags, one branch
// must compare a whole register with `icmp_ne`.
class Branch<string asm, dag operands, dag condition, int width>
    : Control<asm, ?, !con(operands, (ins Distance<width>:$to))> {
  dag Condition = condition;
}

// A call for a linker to complete, by an ELF relocation of this type at this offset within it.
class CallSymbol<string asm, int relocation, int offset = 0, int addend = 0> : Control<asm, ?, (ins Distance<32>:$to)> {
  int Relocation = relocation;
  int RelocationOffset = offset;
  int Addend = addend;
}
class CallRegister<string asm, Type word> : Control<asm, ?, (ins word:$a)>;
class Return<string asm> : Control<asm, ?, (ins)>;

// `$dst` is `$a` plus `$n`, which is a multiple of `step`. The class has the stack pointer and any scratch register.
class AddOffset<string asm, RegisterClass registers, Type word, int lo, int hi, int step = 1>
    : Control<asm, word, (ins word:$a, Imm<word, lo, hi>:$n)> {
  let Regs = (ins registers:$dst, registers:$a);
  int Step = step;
}
// Optional, for an offset that would take many of those.
class AddRegisters<string asm, Type word> : Control<asm, word, (ins word:$a, word:$b)>;

// The address at a distance. With the scratch register, it reaches constants that nothing else does.
class CodeAddress<string asm, Type word, int width> : Control<asm, word, (ins Distance<width>:$to)>;
// Optional: a load from a distance.
class NearLoad<string asm, RegisterClass registers, Type type, int width>
    : Control<asm, type, (ins Distance<width>:$to)> {
  let Regs = (ins registers:$dst);
}

// Optional: it comes before each call and return of a function that has values of over `aboveBits`, unless one is
// passed.
class Leave<string asm, int aboveBits> : Control<asm, ?, (ins)> { int AboveBits = aboveBits; }

// The stack of functions under these conventions. It grows down.
class Frame<list<CallingConv> conventions, Register stackPointer> {
  list<CallingConv> Conventions = conventions;
  Register StackPointer = stackPointer;
  Register Link = ?;            // where a call leaves the return address; without one, it pushes it
  Register Scratch = ?;         // for far offsets and constants; it is not allocated
  Register ProgramCounter = ?;  // a base of addresses that stands for the end of the instruction
  list<Register> Unused = [];   // others that must not be allocated
  int ElfMachine = 0;           // 0 if the platform's objects are not ELF
  int ElfFlags = 0;
  string Directives = "";       // what a file of assembly starts with
}
