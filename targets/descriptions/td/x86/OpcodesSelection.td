// The opcodes of the instructions that only selection over many operations uses.

// ---- General registers

def X86WithoutBase : Format {
  bits<6> r; bits<6> index; bits<2> scale;
  bits<16> Inst = {0b00, r{2...0}, 0b100, scale, index{2...0}, 0b101};
  let Except = (ins 4:$index);
}

// `modes` are the bytes after the opcode.
class X86Sum<RegisterBank bank, string address, dag operands, list<list<Format>> modes>
    : Opcode<"lea $r, [" # address # "]", !con((ins bank:$r, 0x8d:$op, !if(!eq(bank, X86Qword), 1, 0):$w), operands),
             !listflatten(!foreach(mode, modes, X86LegacyForms<[], X86Map0, !listconcat([X86Operation], mode)>.Forms))>;

defvar X86SignedWord = Imm<i32, -2147483648, 0x7fffffff>;
foreach R = [X86Dword, X86Qword] in {
  foreach mode = [1, 2] in {
    defvar last = !if(!eq(mode, 1), X86Immediate8, X86Immediate32);
    def : X86Sum<R, "$m + $i", (ins X86Qword:$m, !if(!eq(mode, 1), X86SignedByte, X86SignedWord):$i),
                 [[X86AtBase<mode>, last], [X86WithSib<mode>, last]]>;
  }
  foreach scale = !range(4) in {
    defvar index = !if(scale, !shl(1, scale) # "*$index", "$index");
    defvar both = (ins X86Qword:$m, X86Qword:$index, scale:$scale);
    def : X86Sum<R, "$m + " # index, both, [[X86WithIndex<0>], [X86WithIndex<1>, X86Fixed<0>]]>;
    def : X86Sum<R, "$m + " # index # " + $i", !con(both, (ins X86SignedByte:$i)), [[X86WithIndex<1>, X86Immediate8]]>;
    def : X86Sum<R, "$m + " # index # " + $i", !con(both, (ins X86SignedWord:$i)), [[X86WithIndex<2>, X86Immediate32]]>;
    if scale then
    def : X86Sum<R, index # " + $i", (ins X86Qword:$index, X86SignedWord:$i, scale:$scale),
                 [[X86WithoutBase, X86Immediate32]]>;
  }

  defvar on_vex = (ins 0:$pp, 2:$map, !if(!eq(R, X86Qword), 1, 0):$w);
  defvar forms = [[X86Vex3, X86Operation, X86ModRm]];
  foreach row = [(ins 1:$blsr), (ins 2:$blsmsk), (ins 3:$blsi)] in
  def : Opcode<!getdagname(row, 0) # " $v, $m", !con((ins R:$v, R:$m, !getdagarg<int>(row, 0):$r, 0xf3:$op), on_vex),
               forms>;
  def : Opcode<"bzhi $r, $m, $v", !con((ins R:$r, R:$m, R:$v, 0xf5:$op), on_vex), forms>;
}

// On memory, these would count bits beyond the operand, so they take only registers.
foreach R = [X86Dword, X86Qword] in
defm : X86IntegerOpcodes<R, "{} $m, $r", (ins R:$m, R:$r), (ins 0xa3:$bt, 0xab:$bts, 0xb3:$btr, 0xbb:$btc),
                         map = X86Map0F, bodies = [[X86Operation, X86ModRm]]>;

// ---- Vector registers

defvar X86ThreeVectors = (ins X86Full:$r, X86Full:$v, X86Full:$m);

// The mnemonics of a table, between two texts, with a number added to each opcode.
class X86Respelt<dag table, string before, string after = "", int step = 0> {
  defvar rows = !range(!size(table));
  dag Table = !dag(ins, !foreach(at, rows, !add(!getdagarg<int>(table, at), step)),
                   !foreach(at, rows, before # !getdagname(table, at) # after));
}

multiclass X86SseAndVexOpcodes<X86Escape prefix, X86Escape map, dag table> {
  defm "" : X86SseOpcodes<prefix, map, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 16, table>;
  defm "" : X86VexOpcodes<[128, 256], prefix, map, X86W0, X86ThreeVectors, [16, 32], X86Respelt<table, "v">.Table>;
}
defm : X86SseAndVexOpcodes<X86PF2, X86Map0F, (ins 0x7c:$haddps, 0x7d:$hsubps, 0xd0:$addsubps)>;
defm : X86SseAndVexOpcodes<X86P66, X86Map0F, (ins 0x7c:$haddpd, 0x7d:$hsubpd, 0xd0:$addsubpd)>;
defm : X86SseAndVexOpcodes<X86P66, X86Map0F38, (ins 0x01:$phaddw, 0x02:$phaddd, 0x05:$phsubw, 0x06:$phsubd)>;

foreach w = [X86W0, X86W1] in {
  defvar fused = (ins 0xaa:$fmsub213, 0xae:$fnmsub213, 0xb8:$fmadd231, 0xbc:$fnmadd231);
  defvar packed = X86Respelt<!con(fused, (ins 0xa6:$fmaddsub213, 0xa7:$fmsubadd213)), "v", !if(w, "pd", "ps")>.Table;
  defvar scalar = X86Respelt<fused, "v", !if(w, "sd", "ss"), 1>.Table;
  defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, w, X86ThreeVectors, [16, 32], packed>;
  defm : X86VexOpcodes<[128], X86P66, X86Map0F38, w, X86ThreeVectors, [!shl(4, w)], scalar>;
  defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, w, X86ThreeVectors, [64], packed>;
  let When = (all_of FeatureAvx512vl) in
  defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, w, X86ThreeVectors, [16, 32], packed>;
  let When = (all_of FeatureAvx512f) in
  defm : X86EvexOpcodes<[128], X86P66, X86Map0F38, w, X86ThreeVectors, [!shl(4, w)], scalar>;
}

foreach row = [(ins X86W0, (ins 0x26:$vptestnmb, 0x27:$vptestnmd)),
               (ins X86W1, (ins 0x26:$vptestnmw, 0x27:$vptestnmq))] in
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, !getdagarg<int>(row, 0),
                      (ins X86Mask:$r, X86Full:$v, X86Full:$m), [16, 32, 64], !getdagarg<dag>(row, 1)>;
