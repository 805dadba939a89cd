// The bytes that an x86 instruction is made of.
//
// `r` and `m` are the operands of the ModRM byte, `v` that of VEX and EVEX, and `k` the write mask. Where `m` is in
// memory, it is the base of the address.

class X86Fixed<bits<8> byte> : Format { bits<8> Inst = byte; }

def X86Operation : Format { bits<16> op; bits<8> Inst = op{7...0}; }
// A comparison has its predicate above its opcode in `op`.
def X86Predicate : Format { bits<16> op; bits<8> Inst = op{15...8}; }
def X86OperationOnRegister : Format { bits<8> op; bits<6> m; bits<8> Inst = {op{7...3}, m{2...0}}; }
def X86ModRm : Format { bits<6> r; bits<6> m; bits<8> Inst = {0b11, r{2...0}, m{2...0}}; }

def X86Immediate8 : Format { bits<8> i; bits<8> Inst = i; }
def X86Immediate16 : Format { let UnitBits = 16; bits<16> i; bits<16> Inst = i; }
def X86Immediate32 : Format { let UnitBits = 32; bits<32> i; bits<32> Inst = i; }
def X86Immediate64 : Format { let UnitBits = 64; bits<64> i; bits<64> Inst = i; }
def X86FourthRegister : Format { bits<6> s; bits<8> Inst = {s{3...0}, 0b0000}; }

// ---- Addresses

// With no offset, the code 5 means that there is no base. The code 4 means that a SIB byte follows.
class X86AtBase<bits<2> mode> : Format {
  bits<6> r; bits<6> m;
  bits<8> Inst = {mode, r{2...0}, m{2...0}};
  let Except = !con((ins 4:$m, 12:$m, 16:$m), !if(!eq(mode, 0), (ins 5:$m, 13:$m), (ins)));
}
class X86WithSib<bits<2> mode> : Format {
  bits<6> r; bits<6> m;
  bits<16> Inst = {mode, r{2...0}, 0b100, 0b00100, m{2...0}};
  let Except = !con((ins 16:$m), !if(!eq(mode, 0), (ins 5:$m, 13:$m), (ins)));
}
class X86WithIndex<bits<2> mode> : Format {
  bits<6> r; bits<6> m; bits<6> index; bits<2> scale; bit indexed;
  bits<16> Inst = {mode, r{2...0}, 0b100, scale, index{2...0}, m{2...0}};
  bits<1> Ignored = {indexed};
  let Except = !con((ins 4:$index, 16:$m), !if(!eq(mode, 0), (ins 5:$m, 13:$m), (ins)));
}

def X86AtCounter : Format {
  let When = (all_of Feature64bitMode);
  bits<6> r; bits<6> m;
  bits<8> Inst = {0b00, r{2...0}, 0b101};
  bits<1> Ignored = {m{4}};
  let Except = !dag(ins, !range(16), !listsplat("m", 16));
}

def X86Offset32 : Format { let UnitBits = 32; bits<32> signed_offset; bits<32> Inst = signed_offset; }
// Under EVEX, an offset of one byte counts in units of the operand's size.
def X86Offset8_1 : Format { bits<8> signed_offset; bits<8> Inst = signed_offset; }
def X86Offset8_2 : Format { bits<9> signed_offset; bits<8> Inst = signed_offset{8...1}; }
def X86Offset8_4 : Format { bits<10> signed_offset; bits<8> Inst = signed_offset{9...2}; }
def X86Offset8_8 : Format { bits<11> signed_offset; bits<8> Inst = signed_offset{10...3}; }
def X86Offset8_16 : Format { bits<12> signed_offset; bits<8> Inst = signed_offset{11...4}; }
def X86Offset8_32 : Format { bits<13> signed_offset; bits<8> Inst = signed_offset{12...5}; }
def X86Offset8_64 : Format { bits<14> signed_offset; bits<8> Inst = signed_offset{13...6}; }

foreach unit = [1, 2, 4, 8, 16, 32, 64] in {
  defvar short = !cast<Format>("X86Offset8_" # unit);
  def X86Address#unit : OneOf<[[X86AtBase<0>], [X86WithSib<0>], [X86AtBase<1>, short], [X86WithSib<1>, short],
                               [X86AtBase<2>, X86Offset32], [X86WithSib<2>, X86Offset32],
                               [X86WithIndex<0>], [X86WithIndex<1>, short], [X86WithIndex<2>, X86Offset32],
                               [X86AtCounter, X86Offset32]]>;
}

// The same operands, where `$m` may also be this many bytes of memory. With none, it may not.
class X86OrMemory<dag operands, int bytes, int alignment = 1> {
  dag Operands = !if(bytes, !setdagarg(operands, "m",
                                       InRegisterOrMemory<!getdagarg<RegisterBank>(operands, "m"), bytes, alignment>),
                     operands);
}

// ---- Prefixes

def X86Rex : Format {
  bit w; bits<6> r; bits<6> index; bits<6> m;
  bits<8> Inst = {0b0100, w, r{3}, index{3}, m{3}};
  bits<2> Ignored = {r{5}, m{5}};
}

class X86VexFields : Format {
  bits<6> not_r; bits<6> not_m; bits<6> not_index; bits<6> not_v; bits<2> pp; bits<3> map; bits<2> l; bit w;
}
// It stands only for the map 0F.
def X86Vex2 : X86VexFields {
  bits<16> Inst = {0b11000101, not_r{3}, not_v{3...0}, l{0}, pp};
  bits<3> Ignored = map;
}
def X86Vex3 : X86VexFields {
  bits<24> Inst = {0b11000100, not_r{3}, not_index{3}, not_m{3}, 0b00, map, w, not_v{3...0}, l{0}, pp};
}
class X86Evex4<bit in_memory> : X86VexFields {
  bits<3> k;
  bits<1> X = !if(in_memory, {not_index{3}}, {not_m{4}});
  bits<32> Inst = {0b01100010, not_r{3}, X, not_m{3}, not_r{4}, 0, map, w, not_v{3...0}, 1, pp, 0, l, 0, not_v{4}, k};
}

// A mandatory prefix or an opcode map: its number under VEX, and its bytes without.
class X86Escape<int number, list<int> bytes> {
  int Number = number;
  list<Format> Bytes = !foreach(byte, bytes, X86Fixed<byte>);
}
def X86NP : X86Escape<0, []>;
def X86P66 : X86Escape<1, [0x66]>;
def X86PF3 : X86Escape<2, [0xf3]>;
def X86PF2 : X86Escape<3, [0xf2]>;
def X86Map0 : X86Escape<0, []>;
def X86Map0F : X86Escape<1, [0x0f]>;
def X86Map0F38 : X86Escape<2, [0x0f, 0x38]>;
def X86Map0F3A : X86Escape<3, [0x0f, 0x3a]>;
def X86Map5 : X86Escape<5, []>;
def X86Map6 : X86Escape<6, []>;
defvar X86W0 = 0;
defvar X86W1 = 1;

defvar X86Imm8 = Imm<i8, -128, 255>;
// k0 would mean that there is no mask.
defvar X86WriteMask = (Between X86Mask, 1, 7);

// ---- Forms

// Without a REX prefix, and then with one.
class X86LegacyForms<list<Format> prefixes, X86Escape map, list<Format> rest> {
  list<list<Format>> Forms = [!listconcat(prefixes, map.Bytes, rest), !listconcat(prefixes, [X86Rex], map.Bytes, rest)];
}

// What follows from the operands of a vector instruction. Those that are numbers are not written.
class X86VectorOperands<dag operands> {
  defvar names = !foreach(at, !range(!size(operands)), !getdagname(operands, at));
  defvar written = !filter(at, !range(!size(operands)), !not(!initialized(!getdagarg<int>(operands, at))));
  string Syntax = !subst(", $k", " {$k}", "{} " # !interleave(!foreach(at, written, "$" # names[at]), ", "));
  // The bytes after ModRM and any address.
  list<Format> Last = !listflatten(!foreach(name, names, !cond(!eq(name, "i"): [X86Immediate8],
                                                               !eq(name, "s"): [X86FourthRegister],
                                                               !eq(name, "predicate"): [X86Predicate],
                                                               true: []<Format>)));
}

// `bytes` is the size of `$m` in memory. SSE wants a whole vector to be aligned.
multiclass X86SseOpcodes<X86Escape prefix, X86Escape map, int w, dag operands, int bytes, dag table> {
  defvar it = X86VectorOperands<operands>;
  defvar modes = !if(bytes, [X86ModRm, X86Address1], [X86ModRm]);
  defvar forms = !foreach(mode, modes,
                          X86LegacyForms<prefix.Bytes, map, !listconcat([X86Operation, mode], it.Last)>.Forms);
  defm "" : Opcodes<it.Syntax, !con(X86OrMemory<operands, bytes, !if(!eq(bytes, 16), 16, 1)>.Operands, (ins w:$w)),
                    !listflatten(forms), table>;
}

// These stand for a register of the instruction's vector length, and for one of half that length.
def X86Full : RegisterBank<128>;
def X86Half : RegisterBank<128>;

// The same operands, with the banks that those stand for where a vector has `128 << l` bits.
class X86AtLength<dag operands, int l> {
  defvar banks = [X86Xmms, X86Xmms, X86Ymms, X86Zmms];
  defvar registers = !filter(n, !range(!size(operands)), !initialized(!getdagarg<RegisterBank>(operands, n)));
  dag Operands = !foldl(operands, registers, so_far, n,
                        !setdagarg(so_far, n, !subst(X86Full, banks[!add(l, 1)],
                                                     !subst(X86Half, banks[l],
                                                            !getdagarg<RegisterBank>(operands, n)))));
}

// The forms with a VEX or an EVEX prefix, for `$m` in a register and then in this many bytes of memory.
class X86VectorForms<bit is_evex, X86Escape map, int bytes, list<Format> last> {
  defvar vex = !if(!eq(map, X86Map0F), [X86Vex2, X86Vex3], [X86Vex3]);
  defvar address = !cast<Format>("X86Address" # !if(!and(is_evex, !gt(bytes, 0)), bytes, 1));
  list<list<Format>> InRegister = !foreach(prefix, !if(is_evex, [X86Evex4<false>], vex),
                                           !listconcat([prefix, X86Operation, X86ModRm], last));
  list<list<Format>> InMemory = !foreach(prefix, !cond(!not(bytes): []<Format>, is_evex: [X86Evex4<true>], true: vex),
                                         !listconcat([prefix, X86Operation, address], last));
}

// `bytes` has the size of `$m` in memory for each vector length.
multiclass X86VectorOpcodes<bit is_evex, list<int> lengths, X86Escape prefix, X86Escape map, int w, dag operands,
                            list<int> bytes, dag table, string hint> {
  defvar it = X86VectorOperands<operands>;
  foreach at = !range(lengths) in {
    defvar l = !sub(!logtwo(lengths[at]), 7);
    defvar sized = X86AtLength<operands, l>.Operands;
    defvar forms = X86VectorForms<is_evex, map, bytes[at], it.Last>;
    defm "" : Opcodes<hint # it.Syntax,
                      !con(X86OrMemory<sized, bytes[at]>.Operands,
                           (ins prefix.Number:$pp, map.Number:$map, w:$w, l:$l)),
                      !listconcat(forms.InRegister, forms.InMemory), table>;
  }
}

multiclass X86VexOpcodes<list<int> lengths, X86Escape prefix, X86Escape map, int w, dag operands, list<int> bytes,
                         dag table, string hint = "">
    : X86VectorOpcodes<false, lengths, prefix, map, w, operands, bytes, table, hint>;

multiclass X86EvexOpcodes<list<int> lengths, X86Escape prefix, X86Escape map, int w, dag operands, list<int> bytes,
                          dag table>
    : X86VectorOpcodes<true, lengths, prefix, map, w, operands, bytes, table, "">;
