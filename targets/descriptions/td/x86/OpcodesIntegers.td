// The opcodes on general registers. Of those for one piece of assembly, the shortest comes first.

// `size` is the bank that decides the operand-size prefix and REX.W. `bodies` are the ways to write `$m`.
multiclass X86IntegerOpcodes<RegisterBank size, string syntax, dag operands, dag table, list<Format> immediate = [],
                             X86Escape map = X86Map0, X86Escape prefix = X86NP,
                             list<list<Format>> bodies = [[X86Operation, X86ModRm], [X86Operation, X86Address1]]> {
  defvar prefixes = !listconcat(!if(!eq(size, X86Word), X86P66.Bytes, []<Format>), prefix.Bytes);
  defvar has_memory = !gt(!size(!listflatten(bodies)), 1);
  defvar bytes = !if(has_memory, !div(!getdagarg<RegisterBank>(operands, "m").Bits, 8), 0);
  defvar forms = !foreach(body, bodies, X86LegacyForms<prefixes, map, !listconcat(body, immediate)>.Forms);
  defm "" : Opcodes<syntax, !con(X86OrMemory<operands, bytes>.Operands, (ins !if(!eq(size, X86Qword), 1, 0):$w)),
                    !listflatten(forms), table>;
}

// The same, where ModRM has a number from the table in place of a register.
multiclass X86GroupOpcodes<RegisterBank size, string syntax, dag operands, int op, dag table,
                           list<Format> immediate = []> {
  foreach at = !range(!size(table)) in
  defm "" : X86IntegerOpcodes<size, syntax, !con(operands, (ins !getdagarg<int>(table, at):$r)),
                              !dag(ins, [op], [!getdagname(table, at)]), immediate>;
}

// The numbers of a table, times a factor and plus an offset.
class X86Scaled<dag table, int factor, int offset> {
  defvar positions = !range(!size(table));
  dag Table = !dag(ins, !foreach(at, positions, !add(!mul(!getdagarg<int>(table, at), factor), offset)),
                   !foreach(at, positions, !getdagname(table, at)));
}

defvar X86ArithmeticGroup = (ins 0:$add, 1:$or, 2:$adc, 3:$sbb, 4:$and, 5:$sub, 6:$xor, 7:$cmp);
defvar X86ShiftGroup = (ins 0:$rol, 1:$ror, 4:$shl, 5:$shr, 7:$sar);
defvar X86ConditionCodes = (ins 0:$o, 1:$no, 2:$b, 3:$ae, 4:$e, 5:$ne, 6:$be, 7:$a, 8:$s, 9:$ns, 10:$p, 11:$np, 12:$l,
                                13:$ge, 14:$le, 15:$g);
defvar X86SignedByte = Imm<i8, -128, 127>;

foreach R = [X86Byte, X86Word, X86Dword, X86Qword] in {
  // The lowest bit of most opcodes says that the operands are wider than a byte.
  defvar wide = !if(!eq(R, X86Byte), 0, 1);
  defvar Whole = !cond(!eq(R, X86Byte): X86Imm8, !eq(R, X86Word): Imm<i16, -32768, 65535>,
                       !eq(R, X86Dword): Imm<i32, -2147483648, 0xffffffff>, true: Imm<i32, -2147483648, 0x7fffffff>);
  defvar whole = !cond(!eq(R, X86Byte): [X86Immediate8], !eq(R, X86Word): [X86Immediate16], true: [X86Immediate32]);
  defvar accumulator = (ins (Between R, 0, 0):$a, Whole:$i);

  defm : X86IntegerOpcodes<R, "{} $m, $r", (ins R:$m, R:$r), X86Scaled<X86ArithmeticGroup, 8, wide>.Table>;
  defm : X86IntegerOpcodes<R, "{} $m, $r", (ins R:$m, R:$r), X86Scaled<(ins 0x84:$test, 0x88:$mov), 1, wide>.Table>;
  // The second bit of these opcodes puts `$m` last, where it can be read from memory.
  defm : X86IntegerOpcodes<R, "{} $r, $m", (ins R:$r, R:$m),
                           !con(X86Scaled<X86ArithmeticGroup, 8, !add(2, wide)>.Table, (ins !add(0x8a, wide):$mov)),
                           bodies = [[X86Operation, X86Address1]]>;
  if wide then
  defm : X86GroupOpcodes<R, "{} $m, $i", (ins R:$m, X86SignedByte:$i), 0x83, X86ArithmeticGroup, [X86Immediate8]>;
  defm : X86IntegerOpcodes<R, "{} $a, $i", accumulator, X86Scaled<X86ArithmeticGroup, 8, !add(4, wide)>.Table, whole,
                           bodies = [[X86Operation]]>;
  defm : X86IntegerOpcodes<R, "{} $a, $i", accumulator, (ins !add(0xa8, wide):$test), whole, bodies = [[X86Operation]]>;
  defm : X86GroupOpcodes<R, "{} $m, $i", (ins R:$m, Whole:$i), !add(0x80, wide), X86ArithmeticGroup, whole>;
  defm : X86GroupOpcodes<R, "{} $m, $i", (ins R:$m, Whole:$i), !add(0xf6, wide), (ins 0:$test), whole>;
  defm : X86GroupOpcodes<R, "{} $m", (ins R:$m), !add(0xf6, wide),
                         (ins 2:$not, 3:$neg, 4:$mul, 5:$imul, 6:$div, 7:$idiv)>;

  defm : X86GroupOpcodes<R, "{} $m, $one", (ins R:$m, Imm<i8, 1, 1>:$one), !add(0xd0, wide), X86ShiftGroup>;
  defm : X86GroupOpcodes<R, "{} $m, $i", (ins R:$m, X86Imm8:$i), !add(0xc0, wide), X86ShiftGroup, [X86Immediate8]>;
  defm : X86GroupOpcodes<R, "{} $m, $c", (ins R:$m, Reg_cl:$c), !add(0xd2, wide), X86ShiftGroup>;

  defm : X86IntegerOpcodes<R, "{} $r, $m", (ins !if(!eq(R, X86Qword), R, X86Dword):$r, R:$m),
                           (ins !add(0xf0, wide):$crc32),
                           map = X86Map0F38, prefix = X86PF2>;
  if wide then {
    defvar two = (ins R:$r, R:$m);
    defm : X86IntegerOpcodes<R, "{} $r, $m", two, (ins 0xaf:$imul, 0xbc:$bsf, 0xbd:$bsr), map = X86Map0F>;
    defm : X86IntegerOpcodes<R, "{} $r, $m", two, (ins 0xb8:$popcnt, 0xbc:$tzcnt, 0xbd:$lzcnt), map = X86Map0F,
                             prefix = X86PF3>;
    defm : X86IntegerOpcodes<R, "cmov{} $r, $m", two, X86Scaled<X86ConditionCodes, 1, 0x40>.Table, map = X86Map0F>;
    defm : X86IntegerOpcodes<R, "{} $r, $m, $i", !con(two, (ins X86SignedByte:$i)), (ins 0x6b:$imul), [X86Immediate8]>;
    defm : X86IntegerOpcodes<R, "{} $r, $m, $i", !con(two, (ins Whole:$i)), (ins 0x69:$imul), whole>;
    defm : X86IntegerOpcodes<R, "{} $m, $r, $i", !con(two, (ins X86Imm8:$i)), (ins 0xa4:$shld, 0xac:$shrd),
                             [X86Immediate8], X86Map0F>;
    defm : X86IntegerOpcodes<R, "{} $m, $r, $c", !con(two, (ins Reg_cl:$c)), (ins 0xa5:$shld, 0xad:$shrd),
                             map = X86Map0F>;
    defm : X86IntegerOpcodes<R, "{} $r, $m", (ins R:$r, X86Byte:$m), (ins 0xb6:$movzx, 0xbe:$movsx), map = X86Map0F>;
  }
}

foreach R = [X86Dword, X86Qword] in {
  defm : X86IntegerOpcodes<R, "{} $r, $m", (ins R:$r, X86Word:$m), (ins 0xb7:$movzx, 0xbf:$movsx), map = X86Map0F>;
  defm : X86IntegerOpcodes<R, "{} $m", (ins R:$m), (ins 0xc8:$bswap), map = X86Map0F,
                           bodies = [[X86OperationOnRegister]]>;
}
defm : X86IntegerOpcodes<X86Qword, "{} $r, $m", (ins X86Qword:$r, X86Dword:$m), (ins 0x63:$movsxd)>;
defm : X86IntegerOpcodes<X86Byte, "set{} $m", (ins X86Byte:$m), X86Scaled<X86ConditionCodes, 1, 0x90>.Table,
                         map = X86Map0F>;
