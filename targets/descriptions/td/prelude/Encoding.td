// Physical registers, and the bytes that assembly stands for.

// Registers of one width that assembly writes alike. An operand is written in the narrowest bank of its class that
// holds its type, and `$a:VIEW` is the register of that view which starts where `$a` does.
class RegisterBank<int width, string view = ""> {
  int Bits = width;
  string View = view;
  string Prefix = "";  // what assembly writes before a name
  string Before = "";  // an operand that this text follows is in this bank, and no other operand is
}

class Register<string name, RegisterBank bank, int number, list<Register> parts = []> : Guarded {
  string Name = name;
  list<string> Aliases = [];
  RegisterBank Bank = bank;
  int Number = number;
  int Code = number;             // what a field of an encoding gets
  list<Register> Parts = parts;  // the registers within it, lowest first; `$a:lo` and `$a:hi` are the first two
  bit IsReserved = false;        // it can be encoded, and must not be allocated
}

// The registers that may stand for an operand of a class.
class Members<RegisterClass registers, list<Register> members> {
  RegisterClass Class = registers;
  list<Register> Registers = members;
}

// Add this to an instruction that writes a result before it has read every operand.
class EarlyClobber<dag when = (all_of)> { dag EarlyClobberWhen = when; }

// Some bytes of an encoding. Give it `bits<N> Inst`, made of constants and of bits of its own unset fields. A field
// called `not_r` is the inverse of `r`. A bit of a field must be zero unless `Inst` has it, or `bits<N> Ignored` does.
class Format : Guarded {
  int UnitBits = 8;     // `Inst` is stored as little-endian units of this size, its highest unit first
  dag Except = (ins);   // values that a field must not have: (ins 4:$base)
}

// In a form, this stands for the first of its own forms that fits.
class OneOf<list<list<Format>> forms> : Format { list<list<Format>> Forms = forms; }

// The encoding of one piece of assembly. `operands` gives each `$name` of the syntax a RegisterBank, a Register, an Imm
// or an InMemory, and may give other fields a number. Each form is a list of formats, and the first that fits is taken.
// With no forms, the opcode is its own format.
class Opcode<string syntax, dag operands, list<list<Format>> forms = []> : Format {
  string Syntax = syntax;
  dag Operands = operands;
  list<list<Format>> Forms = forms;
}

// Among an opcode's operands, (Between BANK, lo, hi) takes only the registers with those codes, and
// (Linear $i, factor, offset) is a field that follows from another.
def Between;
def Linear;

// An opcode for each `number:$mnemonic` of the table. The mnemonic goes in place of `{}`, and the number in `$op`.
multiclass Opcodes<string syntax, dag operands, list<list<Format>> forms, dag table> {
  foreach table_row = !range(!size(table)) in
  def : Opcode<!subst("{}", !getdagname(table, table_row), syntax),
               !con(operands, (ins !getdagarg<int>(table, table_row):$op)), forms>;
}

// An operand of an opcode that is in memory. A form for it has the field `offset` or `signed_offset`, and may have
// `index`, `indexed` and `scale`. The operand's own field is the base.
class InMemory<int bytes, int alignment = 1> {
  int Bytes = bytes;
  int Alignment = alignment;
  RegisterBank Bank = ?;
}
// In a form with no such field, it is a register of this bank.
class InRegisterOrMemory<RegisterBank bank, int bytes, int alignment = 1> : InMemory<bytes, alignment> {
  let Bank = bank;
}

// Add this to the format of an address that is a base alone. `Asm` then writes the operand `$m` as `$m:base`.
class WithoutOffset {
  bit offset;
  bits<1> Ignored = {offset};
  dag Except = (ins 1:$offset);
}

// The registers that an address may have, and how assembly writes it. The first whose `When` holds is used.
// The syntax may name $base, $offset, $index, $scale, $shift and $size.
class Addressing<string syntax, list<Register> bases, string indexedSyntax = "", list<Register> indices = []>
    : Guarded {
  string Syntax = syntax;
  list<Register> Bases = bases;
  string IndexedSyntax = indexedSyntax;
  string ScaledSyntax = indexedSyntax;  // for a scale other than 1
  list<Register> Indices = indices;
  list<string> Sizes = [];  // $size for 1, 2, 4 and more bytes
}
