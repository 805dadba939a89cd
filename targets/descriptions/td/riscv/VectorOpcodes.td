// The encodings of vector instructions. `op` is funct6, `kind` is funct3, `a` is vs2, and `b` is vs1 or rs1.

class RiscvVectorFormat : RiscvFormat { bits<3> kind; bit masked; }
def RiscvOpV : RiscvVectorFormat {
  bit not_masked;
  bits<32> Inst = {op{5...0}, not_masked, a, b, kind, d, 0b1010111};
}
def RiscvOpVI : RiscvVectorFormat {
  bit not_masked;
  bits<5> i;
  bits<32> Inst = {op{5...0}, not_masked, a, i, 0b011, d, 0b1010111};
}
// `vror.vi` has a sixth bit for its count.
def RiscvOpRotate : RiscvVectorFormat {
  bits<6> i;
  bits<32> Inst = {0b01010, i{5}, 1, a, i{4...0}, 0b011, d, 0b1010111};
}

defvar RiscvIvv = 0;
defvar RiscvFvv = 1;
defvar RiscvMvv = 2;
defvar RiscvIvx = 4;
defvar RiscvFvf = 5;
defvar RiscvMvx = 6;

multiclass RiscvVectorOpcodes<string form, int kind, RegisterBank second, dag table>
    : Opcodes<"{}." # form # " $d, $a, $b", (ins RiscvV:$d, RiscvV:$a, second:$b, kind:$kind), [[RiscvOpV]], table>;

multiclass RiscvVectorImmediates<string form, int lo, int hi, dag table>
    : Opcodes<"{}." # form # " $d, $a, $i", (ins RiscvV:$d, RiscvV:$a, Imm<i32, lo, hi>:$i), [[RiscvOpVI]], table>;

// The table gives what stands in place of a second source.
multiclass RiscvVectorUnary<string form, int kind, int funct6, dag table, RegisterBank to = RiscvV> {
  foreach row = !range(!size(table)) in
    def : Opcode<!subst("_", ".", !getdagname(table, row)) # "." # form # " $d, $a",
                 (ins to:$d, RiscvV:$a, !getdagarg<int>(table, row):$b, kind:$kind, funct6:$op), [[RiscvOpV]]>;
}

// ---- Integers and masks

defvar RiscvInEveryForm = (ins 0x00:$vadd, 0x09:$vand, 0x0a:$vor, 0x0b:$vxor, 0x18:$vmseq, 0x19:$vmsne, 0x1c:$vmsleu,
                               0x1d:$vmsle, 0x20:$vsaddu, 0x21:$vsadd);
defvar RiscvShifts = (ins 0x25:$vsll, 0x28:$vsrl, 0x29:$vsra);
defvar RiscvSlideOpcodes = (ins 0x0e:$vslideup, 0x0f:$vslidedown);
defvar RiscvNotOnVectors = (ins 0x03:$vrsub, 0x1e:$vmsgtu, 0x1f:$vmsgt);
defvar RiscvOnRegisters = !con(RiscvInEveryForm, RiscvShifts,
                               (ins 0x02:$vsub, 0x04:$vminu, 0x05:$vmin, 0x06:$vmaxu, 0x07:$vmax, 0x1a:$vmsltu,
                                    0x1b:$vmslt, 0x22:$vssubu, 0x23:$vssub));
defvar RiscvProducts = (ins 0x24:$vmulhu, 0x25:$vmul, 0x27:$vmulh);

defm : RiscvVectorOpcodes<"vv", RiscvIvv, RiscvV,
                          !con(RiscvOnRegisters,
                               (ins 0x01:$vandn, 0x0c:$vrgather, 0x14:$vror, 0x15:$vrol, 0x27:$vsmul))>;
defm : RiscvVectorOpcodes<"vx", RiscvIvx, RiscvX, !con(RiscvOnRegisters, RiscvNotOnVectors, RiscvSlideOpcodes)>;
defm : RiscvVectorImmediates<"vi", -16, 15, !con(RiscvInEveryForm, RiscvNotOnVectors)>;
defm : RiscvVectorImmediates<"vi", 0, 31, !con(RiscvShifts, RiscvSlideOpcodes)>;
defm : RiscvVectorImmediates<"wi", 0, 31, (ins 0x2c:$vnsrl, 0x2e:$vnclipu, 0x2f:$vnclip)>;
def : Opcode<"vror.vi $d, $a, $i", (ins RiscvV:$d, RiscvV:$a, Imm<i32, 0, 63>:$i), [[RiscvOpRotate]]>;

defm : RiscvVectorOpcodes<"vv", RiscvMvv, RiscvV,
                          !con(RiscvProducts, (ins 0x08:$vaaddu, 0x09:$vaadd, 0x20:$vdivu, 0x21:$vdiv, 0x22:$vremu,
                                                   0x23:$vrem, 0x38:$vwmulu, 0x3b:$vwmul))>;
defm : RiscvVectorOpcodes<"vx", RiscvMvx, RiscvX, RiscvProducts>;
defm : RiscvVectorOpcodes<"vs", RiscvMvv, RiscvV, (ins 0:$vredsum, 1:$vredand, 2:$vredor, 3:$vredxor, 4:$vredminu,
                                                       5:$vredmin, 6:$vredmaxu, 7:$vredmax)>;
defm : RiscvVectorOpcodes<"mm", RiscvMvv, RiscvV,
                          (ins 0x18:$vmandn, 0x19:$vmand, 0x1a:$vmor, 0x1b:$vmxor, 0x1e:$vmnor, 0x1f:$vmxnor)>;
defm : Opcodes<"{}.m $d", (ins RiscvV:$d, (Linear $d, 1, 0):$a, (Linear $d, 1, 0):$b, RiscvMvv:$kind), [[RiscvOpV]],
               (ins 0x1b:$vmclr, 0x1f:$vmset)>;

defm : RiscvVectorUnary<"vf8", RiscvMvv, 0x12, (ins 2:$vzext, 3:$vsext)>;
defm : RiscvVectorUnary<"vf4", RiscvMvv, 0x12, (ins 4:$vzext, 5:$vsext)>;
defm : RiscvVectorUnary<"vf2", RiscvMvv, 0x12, (ins 6:$vzext, 7:$vsext)>;
defm : RiscvVectorUnary<"v", RiscvMvv, 0x12, (ins 9:$vrev8, 10:$vbrev, 12:$vclz, 13:$vctz, 14:$vcpop)>;
defm : RiscvVectorUnary<"m", RiscvMvv, 0x10, (ins 16:$vcpop), RiscvX>;

// The result of a merge must not overwrite its mask.
defvar RiscvMerge = (ins (Between RiscvV, 1, 31):$d, RiscvV:$a, Reg_v0:$c, 1:$masked, 0x17:$op);
def : Opcode<"vmerge.vvm $d, $a, $b, $c", !con(RiscvMerge, (ins RiscvV:$b)), [[RiscvOpV]]>;
def : Opcode<"vmerge.vim $d, $a, $i, $c", !con(RiscvMerge, (ins Imm<i32, -16, 15>:$i)), [[RiscvOpVI]]>;

// ---- Floats

defm : RiscvVectorOpcodes<"vv", RiscvFvv, RiscvV,
                          (ins 0x00:$vfadd, 0x02:$vfsub, 0x04:$vfmin, 0x06:$vfmax, 0x08:$vfsgnj, 0x09:$vfsgnjn,
                               0x0a:$vfsgnjx, 0x18:$vmfeq, 0x19:$vmfle, 0x1b:$vmflt, 0x1c:$vmfne, 0x20:$vfdiv,
                               0x24:$vfmul)>;
// Only a comparison may overwrite its mask.
defvar RiscvMasked = (ins RiscvV:$a, RiscvV:$b, Reg_v0:$c, 1:$masked, RiscvFvv:$kind);
defm : Opcodes<"{}.vv $d, $a, $b, $c.t", !con(RiscvMasked, (ins (Between RiscvV, 1, 31):$d)), [[RiscvOpV]],
               (ins 0x04:$vfmin, 0x06:$vfmax, 0x08:$vfsgnj)>;
defm : Opcodes<"{}.vv $d, $a, $b, $c.t", !con(RiscvMasked, (ins RiscvV:$d)), [[RiscvOpV]], (ins 0x18:$vmfeq)>;
defm : RiscvVectorOpcodes<"vs", RiscvFvv, RiscvV, (ins 3:$vfredosum, 5:$vfredmin, 7:$vfredmax)>;
def : Opcode<"vfmadd.vv $d, $b, $a", (ins RiscvV:$d, RiscvV:$a, RiscvV:$b, RiscvFvv:$kind, 0x28:$op), [[RiscvOpV]]>;
defm : RiscvVectorUnary<"v", RiscvFvv, 0x13, (ins 0:$vfsqrt)>;
defm : RiscvVectorUnary<"v", RiscvFvv, 0x12,
                        (ins 1:$vfcvt_x_f, 2:$vfcvt_f_xu, 3:$vfcvt_f_x, 6:$vfcvt_rtz_xu_f, 7:$vfcvt_rtz_x_f,
                             10:$vfwcvt_f_xu, 11:$vfwcvt_f_x, 12:$vfwcvt_f_f, 13:$vfwcvtbf16_f_f, 14:$vfwcvt_rtz_xu_f,
                             15:$vfwcvt_rtz_x_f)>;
defm : RiscvVectorUnary<"w", RiscvFvv, 0x12,
                        (ins 18:$vfncvt_f_xu, 19:$vfncvt_f_x, 20:$vfncvt_f_f, 22:$vfncvt_rtz_xu_f, 23:$vfncvt_rtz_x_f,
                             29:$vfncvtbf16_f_f)>;

// ---- Moves

defm : RiscvVectorUnary<"s", RiscvMvv, 0x10, (ins 0:$vmv_x), RiscvX>;
defm : RiscvVectorUnary<"s", RiscvFvv, 0x10, (ins 0:$vfmv_f), RiscvF>;
def : Opcode<"vmv.s.x $d, $b", (ins RiscvV:$d, RiscvX:$b, RiscvMvx:$kind, 0x10:$op), [[RiscvOpV]]>;
def : Opcode<"vfmv.s.f $d, $b", (ins RiscvV:$d, RiscvF:$b, RiscvFvf:$kind, 0x10:$op), [[RiscvOpV]]>;
def : Opcode<"vmv.v.x $d, $b", (ins RiscvV:$d, RiscvX:$b, RiscvIvx:$kind, 0x17:$op), [[RiscvOpV]]>;
def : Opcode<"vfmv.v.f $d, $b", (ins RiscvV:$d, RiscvF:$b, RiscvFvf:$kind, 0x17:$op), [[RiscvOpV]]>;
def : Opcode<"vmv.v.i $d, $i", (ins RiscvV:$d, Imm<i32, -16, 15>:$i, 0x17:$op), [[RiscvOpVI]]>;

// ---- Loads and stores

def RiscvVectorAccess : RiscvFormat, WithoutOffset {
  bits<3> further_registers; bits<3> width;
  bits<32> Inst = {further_registers, 0b0001, b, a, width, d, major};
}

foreach log = !range(4) in {
  defvar size = !shl(1, log);
  defvar of_lanes = (ins RiscvV:$d, InMemory<size, size>:$a, !if(log, !add(log, 4), 0):$width);
  defvar of_registers = (ins RiscvV:$d, InMemory<!mul(size, 8)>:$a, 8:$b, !sub(size, 1):$further_registers);
  def : Opcode<"vle" # !mul(size, 8) # ".v $d, ($a)", !con(of_lanes, (ins 0x07:$major)), [[RiscvVectorAccess]]>;
  def : Opcode<"vse" # !mul(size, 8) # ".v $d, ($a)", !con(of_lanes, (ins 0x27:$major)), [[RiscvVectorAccess]]>;
  def : Opcode<"vl" # size # "re8.v $d, ($a)", !con(of_registers, (ins 0x07:$major)), [[RiscvVectorAccess]]>;
  def : Opcode<"vs" # size # "r.v $d, ($a)", !con(of_registers, (ins 0x27:$major)), [[RiscvVectorAccess]]>;
  def : Opcode<"vmv" # size # "r.v $d, $a", (ins RiscvV:$d, RiscvV:$a, !sub(size, 1):$i, 0x27:$op), [[RiscvOpVI]]>;
}

// ---- State

def RiscvSetLength : RiscvFormat {
  bits<2> form; bits<10> vtype;
  bits<32> Inst = {form, vtype, a, 0b111, d, 0b1010111};
}

// With x0 in both places, `vsetvli` would keep the length.
foreach T = RiscvLanes in foreach lanes = RiscvLaneCounts<T>.All in {
  defvar vtype = RiscvVtype<lanes, T.ElementBits>;
  foreach row = [(ins "vsetivli zero, $a, ", Imm<i32, 0, 31>:$a, 3:$form), (ins "vsetvli zero, $a, ", RiscvNotZero:$a),
                 (ins "vsetvli $d, zero, ", RiscvNotZero:$d)] in
    def : Opcode<!getdagarg<string>(row, 0) # vtype.Text,
                 !setdagname(!setdagarg(row, 0, vtype.Number), 0, "vtype"), [[RiscvSetLength]]>;
}

def : Opcode<"fsrmi $a", (ins Imm<i32, 0, 4>:$a, 0x002:$i, 5:$op, 0x73:$major), [[RiscvTypeI]]>;
def : Opcode<"csrwi vxrm, $a", (ins Imm<i32, 0, 3>:$a, 0x00a:$i, 5:$op, 0x73:$major), [[RiscvTypeI]]>;
