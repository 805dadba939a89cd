// Every construct that LLVM 22 shares with us. A line `//= RECORD.FIELD VALUE` states a result.
#ifndef TOUR
#define TOUR
/* Comments /* nest */ too. */
deftype Byte = bits<8>;
defvar Widths = [8, 16];
def ops;
def other;

class Reg<string name, int number = 7> { string Name = name; int Number = number; }
class Inst<Byte opcode, dag operands = (ops)> {
  string Self = NAME;
  dag Operands = operands;
  bits<2> Rd;
  field bits<12> Word;
  let Word{11-4} = opcode;
  let Word{1...0} = Rd;
  int Size = 4;
  int Twice = !mul(Size, 2);
  assert !ge(Size, 1), "empty " # NAME;
}

defset list<Reg> Regs = {
  foreach n = {0-1, 10, 2} in def R#n : Reg<"r" # n, number = n>;
}
let Size = 2 in def Short : Inst<0x81, (ops R0:$a, $b, "s", [1])>;
//= Short.Twice 4
//= Short.Self "Short"
//= Short.Word { 1, 0, 0, 0, 0, 0, 0, 1, ?, ?, Rd{1}, Rd{0} }
//= Short.Operands (ops R0:$a, ?:$b, "s", [1])

class Tagged { bit Tag = true; }
multiclass Sized<int base> {
  foreach width = Widths in {
    defvar opcode = !add(base, width);
    if !eq(width, 8) then def _b : Inst<opcode>; else def Wide#NAME : Inst<opcode> { let Rd = 0b10; }
  }
}
multiclass Twice<int base> : Sized<base> { defm _again : Sized<!shl(base, 1)>, Tagged; }
defm Add : Twice<1>;
//= Add_b.Self "Add_b"
//= WideAdd_again.Word { 0, 0, 0, 1, 0, 0, 1, 0, ?, ?, 1, 0 }
//= Add_again_b.Tag 1

class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
def Numbers {
  int Recursion = Factorial<3>.Value;
  list<int> Arithmetic = [!div(-7, 2), !sra(-8, 1), !srl(-1, 60), !xor(5, 1, 2), !and(6, 3), !or(4, 1), !logtwo(9), !not(3)];
  int Large = 0x7fffffffffffffff;
  string Choice = !cond(!lt(Recursion, 6) : "few", !ne(Recursion, 7) : "six", true : "many");
}
//= Numbers.Recursion 6
//= anonymous_2.Value 1
//= Numbers.Arithmetic [-3, -4, 15, 6, 2, 5, 3, 0]
//= Numbers.Large 9223372036854775807
//= Numbers.Choice "six"

def Lists {
  list<int> All = !range(1, 8, 2) # !listsplat(0, 2);
  list<int> Slice = All[3...2, 0];
  list<string> Names = !foreach(r, !filter(r, Regs, !gt(r.Number, 1)), r.Name);
  int Sum = !foldl(0, All, total, x, !add(total, x));
  list<int> Rest = !listremove(!tail(!listflatten([[1], All])), [0, 3]);
  list<Reg> Found = !instances<Reg>("^R[12]");
  list<int> Facts = [!size(All), !empty(All), !head(All), !isa<Reg>(R0), !exists<Reg>("R3"), !initialized(?)];
}
//= Lists.Slice [7, 5, 1]
//= Lists.Names ["r10", "r2"]
//= Lists.Sum 16
//= Lists.Rest [1, 5, 7]
//= Lists.Found [R1, R2, R10]
//= Lists.Facts [6, 0, 1, 1, 0, 0]

def Strings {
  string Joined = !interleave([!toupper("a" "b"), !tolower("C"), !substr("hello", 1, 3), !subst("l", "L", "all")], "-");
  list<int> Search = [!find("abab", "b", 2), !match("r10", "^r[[:digit:]]+$")];
  string Verbatim = "x" # Widths # !cast<Reg>("R" # 1).Number;
  code Text = [{ a "b" }];
  string Shown = !repr([1, 2]);
}
//= Strings.Joined "AB-c-ell-aLL"
//= Strings.Search [3, 1]
//= Strings.Verbatim "xWidths1"
//= Strings.Shown "[1, 2]"

def Dags {
  dag Both = !con((ops 1:$a), !dag(ops, [2, 3], ["b", ?]));
  dag Edited = !setdagopname(!setdagname(!setdagarg(!setdagop(Both, other), "a", R0), 2, "c"), "top");
  dag Mapped = !foreach(x, (ops R0, (ops R0)), !subst(R0, R1, x));
  dag Parts = (!getdagop(Edited) !getdagarg<int>(Both, "b"), !getdagname(Both, 0), !getdagopname(Edited), Dags);
}
//= Dags.Edited (other:$top R0:$a, 2:$b, 3:$c)
//= Dags.Mapped (ops R1, (ops R1))
//= Dags.Parts (other 2, "a", "top", Dags)

// A parent multiclass gets its arguments unconverted, so these two make different anonymous records.
class Flagged<bit flag> { bit Flag = flag; }
multiclass Flag<bit flag = 0> { def "" { Flagged Of = Flagged<flag>; } }
multiclass Explicit : Flag<0>;
defm Implied : Flag;
defm Given : Explicit;
//= Implied.Of anonymous_4
//= Given.Of anonymous_3
#else
never read
#endif
