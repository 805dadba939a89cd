// The shapes of SVE's instructions. Most need a governing predicate, which here always turns every lane on.

defvar A64Sve = (all_of FeatureSve);
defvar A64Sve2 = (all_of FeatureSve2);
defvar SveInts = [nxv16i8, nxv8i16, nxv4i32, nxv2i64];

class SveSuffix<int width> { string Text = "." # !substr("bhsd", !sub(!logtwo(width), 3), 1); }

// What goes with vectors of one type. Each lane lies in the low bits of a container, and containers fill a register.
class SveShape<Type vector> {
  defvar container = !div(128, vector.Lanes);
  string Lane = SveSuffix<!if(!eq(vector.ElementBits, 1), container, vector.ElementBits)>.Text;
  string Container = SveSuffix<container>.Text;
  Vec Containers = !cast<Vec>("nxv" # vector.Lanes # "i" # container);
  Vec Int = !cast<Vec>("nxv" # vector.Lanes # "i" # vector.ElementBits);
  Vec Mask = !cast<Vec>("nxv" # vector.Lanes # "i1");
}

foreach T = SveInts in let When = A64Sve in {
  defvar Mask = SveShape<T>.Mask;
  def PTRUE_#Mask : Instruction<"ptrue $dst" # SveShape<T>.Lane, Mask, (ins), (Mask 1)>;
}

// The last operand of an instruction on this many lanes.
class SveGoverned<int lanes> {
  dag Operand = (ins Governing<!cast<Instruction>("PTRUE_nxv" # lanes # "i1")>:$g);
}

class SveUnary<string mnemonic, Type T, dag semantics, Type To = T, string from = SveShape<T>.Lane>
    : Instruction<mnemonic # " $dst" # SveShape<To>.Lane # ", $g/m, $a" # from, To,
                  !con((ins T:$a), SveGoverned<T.Lanes>.Operand), semantics>;

// It needs no predicate.
class SveBinary<string mnemonic, Type T, dag semantics, Type To = T, string lane = SveShape<T>.Lane>
    : Instruction<mnemonic # " $dst" # SveShape<To>.Lane # ", $a" # lane # ", $b" # lane, To, (ins T:$a, T:$b),
                  semantics>;

class SveInPlace<string mnemonic, Type T, dag semantics, string lane = SveShape<T>.Lane>
    : Instruction<mnemonic # " $dst" # lane # ", $g/m, $a" # lane # ", $b" # lane, T,
                  !con((ins T:$a, T:$b), SveGoverned<T.Lanes>.Operand), semantics> {
  let Tied = "a";
}

class SveImmediate<string mnemonic, Type T, int lo, int hi, dag semantics, string lane = SveShape<T>.Lane>
    : Instruction<mnemonic # " $dst" # lane # ", $a" # lane # ", #$b", T, (ins T:$a, Imm<T, lo, hi>:$b), semantics>;

class SveCompare<string mnemonic, Type T, Operation comparison, dag second = (ins T:$b),
                 string text = "$b" # SveShape<T>.Lane>
    : Instruction<mnemonic # " $dst" # SveShape<T>.Lane # ", $g/z, $a" # SveShape<T>.Lane # ", " # text,
                  SveShape<T>.Mask, !con((ins T:$a), second, SveGoverned<T.Lanes>.Operand), (comparison $a, $b)>;

class SveReduce<string mnemonic, Vec T, Operation reduction, string view = "">
    : Instruction<mnemonic # " $dst" # view # ", $g, $a" # SveShape<T>.Lane, T.Element,
                  !con((ins T:$a), SveGoverned<T.Lanes>.Operand), (reduction $a)> {
  let Regs = (ins FPR:$dst);
}

// One row of a table of operations, each of which is named with its mnemonic.
class SveRow<dag table, int row> {
  Operation Op = !getdagarg<Operation>(table, row);
  string Mnemonic = !getdagname(table, row);
  string Record = !toupper(Mnemonic);
}
class SveRows<dag table> { list<SveRow> All = !foreach(row, !range(!size(table)), SveRow<table, row>); }
