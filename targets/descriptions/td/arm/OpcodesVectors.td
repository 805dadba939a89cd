// The encodings of VFP and NEON. They differ between A32 and Thumb only in their first byte and their byte order.

class ArmVectorFormat<bit thumb> : Format {
  let UnitBits = !if(thumb, 16, 32);
  let When = !if(thumb, (all_of FeatureThumbMode), (not FeatureThumbMode));
  bits<8> op; bits<2> size; bit q; bit u; bits<5> d; bits<5> n; bits<5> m;
}

class ArmNeonFormat<bit thumb> : ArmVectorFormat<thumb> {
  bits<8> First = !if(thumb, {0b111, u, 0b1111}, {0b1111001, u});
}

// The forms of the formats with this name.
class ArmEitherMode<string name> { list<list<Format>> Forms = [[!cast<Format>(name # 0)], [!cast<Format>(name # 1)]]; }

foreach thumb = [0, 1] in {
  // Thumb takes a condition from `it`. The newer instructions have none, and set `unconditional`.
  def ArmVfpData#thumb : ArmVectorFormat<thumb> {
    bits<4> cond; bit unconditional;
    bits<4> First = !if(thumb, {0b111, unconditional}, cond);
    bits<32> Inst = {First, 0b1110, op{3}, d{4}, op{2...1}, n{3...0}, d{3...0}, 0b10, size, n{4}, op{0}, m{4}, 0,
                     m{3...0}};
    bits<5> Ignored = {cond, unconditional};
  }
  def ArmVfpStatus#thumb : ArmVectorFormat<thumb> { bits<32> Inst = 0xeef1fa10; }
  def ArmNeonFromCore#thumb : ArmVectorFormat<thumb> {
    bits<32> Inst = {0b111011101, op{1}, q, 0, d{3...0}, m{3...0}, 0b1011, d{4}, 0, op{0}, 0b10000};
  }
  def ArmNeonDot#thumb : ArmVectorFormat<thumb> {
    bits<32> Inst = {0b11111100, op{1}, d{4}, 0b10, n{3...0}, d{3...0}, 0b1101, n{4}, q, m{4}, op{0}, m{3...0}};
  }
  def ArmNeonSame#thumb : ArmNeonFormat<thumb> {
    bits<32> Inst = {First, 0, d{4}, size, n{3...0}, d{3...0}, op{4...1}, n{4}, q, m{4}, op{0}, m{3...0}};
  }
  // Long products, and with the size 3 `vext` and `vtbl`.
  def ArmNeonOther#thumb : ArmNeonFormat<thumb> {
    bits<32> Inst = {First, 1, d{4}, size, n{3...0}, d{3...0}, op{3...0}, n{4}, q, m{4}, 0, m{3...0}};
  }
  def ArmNeonOnOne#thumb : ArmNeonFormat<thumb> {
    bits<32> Inst = {First, 1, d{4}, 0b11, size, op{5...4}, d{3...0}, 0, op{3...0}, q, m{4}, 0, m{3...0}};
  }
  def ArmNeonFromLane#thumb : ArmNeonFormat<thumb> {
    bits<4> lane;
    bits<32> Inst = {First, 1, d{4}, 0b11, lane, d{3...0}, 0b11000, q, m{4}, 0, m{3...0}};
  }
  def ArmNeonShift#thumb : ArmNeonFormat<thumb> {
    bits<7> shift;
    bits<32> Inst = {First, 1, d{4}, shift{5...0}, d{3...0}, op{3...0}, shift{6}, q, m{4}, 1, m{3...0}};
  }
}

// ---- VFP

defvar ArmVfpForms = ArmEitherMode<"ArmVfpData">.Forms;
defvar ArmAlways = (ins 14:$cond);
defvar ArmUnconditional = (ins 15:$cond, 1:$unconditional);

// On one source, `n` holds the operation.
multiclass ArmVfpOnOne<string suffix, RegisterBank to, RegisterBank from, int size, dag table,
                       dag condition = ArmAlways> {
  foreach at = !range(!size(table)) in
  def : Opcode<!getdagname(table, at) # suffix # " $d, $m",
               !con((ins to:$d, from:$m, !getdagarg<int>(table, at):$n, size:$size, 15:$op), condition), ArmVfpForms>;
}

foreach size = [1, 2, 3] in {
  defvar F = !if(!eq(size, 3), ArmD, ArmS);
  defvar T = ".f" # !shl(8, size);
  defvar three = (ins F:$d, F:$n, F:$m, size:$size);
  defm : Opcodes<"{}" # T # " $d, $n, $m", !con(three, ArmAlways), ArmVfpForms,
                 (ins 4:$vmul, 6:$vadd, 7:$vsub, 8:$vdiv, 12:$vfma)>;
  defm : Opcodes<"{}" # T # " $d, $n, $m", !con(three, ArmUnconditional), ArmVfpForms,
                 (ins 0:$vseleq, 2:$vselvs, 8:$vmaxnm, 9:$vminnm)>;
  defm : ArmVfpOnOne<T, F, F, size, (ins 0x01:$vneg, 0x04:$vcmp, 0x10:$vabs, 0x11:$vsqrt, 0x16:$vrintz)>;
  defm : ArmVfpOnOne<T, F, F, size, (ins 0x08:$vrinta, 0x09:$vrintn, 0x0a:$vrintp, 0x0b:$vrintm), ArmUnconditional>;
  defm : ArmVfpOnOne<T, F, F, size, (ins 0:$vmovne), (ins 1:$cond)>;
  foreach is_signed = [0, 1] in {
    defvar I = !if(is_signed, ".s32", ".u32");
    defm : ArmVfpOnOne<T # I, F, ArmS, size, (ins !if(is_signed, 0x18, 0x08):$vcvt)>;
    defm : ArmVfpOnOne<I # T, ArmS, F, size, (ins !add(0x1c, is_signed):$vcvt)>;
  }
  if !gt(size, 1) then {
    defm : ArmVfpOnOne<T # ".f16", F, ArmS, size, (ins 2:$vcvtb)>;
    defm : ArmVfpOnOne<".f16" # T, ArmS, F, size, (ins 3:$vcvtb)>;
  }
}
defm : ArmVfpOnOne<".f64.f32", ArmD, ArmS, 2, (ins 0x17:$vcvt)>;
defm : ArmVfpOnOne<".f32.f64", ArmS, ArmD, 3, (ins 0x17:$vcvt)>;
defm : ArmVfpOnOne<".bf16.f32", ArmS, ArmS, 1, (ins 3:$vcvtb)>;
def : Opcode<"vmrs APSR_nzcv, fpscr", (ins), ArmEitherMode<"ArmVfpStatus">.Forms>;

// ---- NEON. `u` is 1 for unsigned lanes, and also tells other pairs apart.

defvar ArmSameForms = ArmEitherMode<"ArmNeonSame">.Forms;
defvar ArmOtherForms = ArmEitherMode<"ArmNeonOther">.Forms;
defvar ArmOnOneForms = ArmEitherMode<"ArmNeonOnOne">.Forms;
defvar ArmShiftForms = ArmEitherMode<"ArmNeonShift">.Forms;

multiclass ArmSameOpcodes<string suffix, int q, int u, int size, dag table>
    : Opcodes<"{}" # suffix # " $d, $n, $m",
              (ins !if(q, ArmQ, ArmD):$d, !if(q, ArmQ, ArmD):$n, !if(q, ArmQ, ArmD):$m, q:$q, u:$u, size:$size),
              ArmSameForms, table>;

multiclass ArmOnOneOpcodes<string suffix, int q, int size, dag table, RegisterBank to = !if(q, ArmQ, ArmD),
                           RegisterBank from = to>
    : Opcodes<"{}" # suffix # " $d, $m", (ins to:$d, from:$m, q:$q, 1:$u, size:$size), ArmOnOneForms, table>;

foreach q = [0, 1] in {
  defvar V = !if(q, ArmQ, ArmD);
  defvar two = (ins V:$d, V:$m, q:$q);
  foreach size = !range(4) in {
    defvar width = !shl(8, size);
    defvar shifting = !con(two, (ins Imm<i32, 1, !sub(width, 1)>:$i));
    foreach u = [0, 1] in {
      defvar T = !if(u, ".u", ".s") # width;
      defm : ArmSameOpcodes<T, q, u, size,
                            (ins 0:$vhadd, 1:$vqadd, 2:$vrhadd, 5:$vqsub, 6:$vcgt, 7:$vcge, 12:$vmax, 13:$vmin,
                                 14:$vabd)>;
      def : Opcode<"vshl" # T # " $d, $m, $n", !con(two, (ins V:$n, u:$u, size:$size, 8:$op)), ArmSameForms>;
      def : Opcode<"vshr" # T # " $d, $m, #$i", !con(shifting, (ins (Linear $i, -1, !mul(2, width)):$shift, u:$u)),
                   ArmShiftForms>;
      defm : ArmOnOneOpcodes<T, q, size, (ins !add(4, u):$vpaddl)>;
    }
    defm : ArmSameOpcodes<".i" # width, q, 0, size, (ins 16:$vadd, 19:$vmul)>;
    defm : ArmSameOpcodes<".i" # width, q, 1, size, (ins 16:$vsub, 17:$vceq)>;
    defm : ArmSameOpcodes<".s" # width, q, 1, size, (ins 22:$vqrdmulh)>;
    def : Opcode<"vshl.i" # width # " $d, $m, #$i", !con(shifting, (ins (Linear $i, 1, width):$shift, 5:$op)),
                 ArmShiftForms>;

    if !lt(size, 3) then {
      defm : ArmOnOneOpcodes<"." # width, q, size,
                             (ins 0x00:$vrev64, 0x01:$vrev32, 0x02:$vrev16, 0x0a:$vcnt, 0x21:$vtrn, 0x22:$vuzp,
                                  0x23:$vzip)>;
      defm : ArmOnOneOpcodes<".i" # width, q, size, (ins 0x09:$vclz)>;
      defm : ArmOnOneOpcodes<".s" # width, q, size, (ins 0x16:$vabs, 0x17:$vneg)>;
      def : Opcode<"vdup." # width # " $d, $m", (ins V:$d, ArmR:$m, q:$q, !sub(2, size):$op),
                   ArmEitherMode<"ArmNeonFromCore">.Forms>;
      def : Opcode<"vdup." # width # " $d, $m[$i]",
                   (ins V:$d, ArmD:$m, Imm<i32, 0, !srl(7, size)>:$i, (Linear $i, !shl(2, size), !shl(1, size)):$lane,
                        q:$q, 1:$u),
                   ArmEitherMode<"ArmNeonFromLane">.Forms>;

      // The result of these is a D register, and `q` is part of the operation.
      defvar wide = !mul(width, 2);
      defm : ArmOnOneOpcodes<!if(q, ".s", ".i") # wide, q, size, !if(q, (ins 0x24:$vqmovun), (ins 0x24:$vmovn)), ArmD,
                             ArmQ>;
      defm : ArmOnOneOpcodes<!if(q, ".u", ".s") # wide, q, size, (ins 0x25:$vqmovn), ArmD, ArmQ>;
    }
  }

  foreach is_half = [0, 1] in {
    defvar width = !srl(32, is_half);
    defvar T = ".f" # width;
    defm : ArmSameOpcodes<T, q, 0, is_half, (ins 25:$vfma, 26:$vadd, 28:$vceq, 30:$vmax)>;
    defm : ArmSameOpcodes<T, q, 0, !add(2, is_half), (ins 26:$vsub, 30:$vmin)>;
    defm : ArmSameOpcodes<T, q, 1, is_half, (ins 27:$vmul, 28:$vcge, 31:$vmaxnm)>;
    defm : ArmSameOpcodes<T, q, 1, !add(2, is_half), (ins 28:$vcgt, 31:$vminnm)>;
    defm : ArmOnOneOpcodes<T, q, !sub(2, is_half),
                           (ins 0x1e:$vabs, 0x1f:$vneg, 0x28:$vrintn, 0x2a:$vrinta, 0x2b:$vrintz, 0x2d:$vrintm,
                                0x2f:$vrintp)>;
    foreach u = [0, 1] in {
      defvar I = !if(u, ".u", ".s") # width;
      defm : ArmOnOneOpcodes<T # I, q, !sub(2, is_half), (ins !add(0x3c, u):$vcvt)>;
      defm : ArmOnOneOpcodes<I # T, q, !sub(2, is_half), (ins !add(0x3e, u):$vcvt)>;
    }
  }

  // On bits, `size` is part of the operation.
  defm : ArmSameOpcodes<"", q, 0, 0, (ins 3:$vand)>;
  defm : ArmSameOpcodes<"", q, 0, 1, (ins 3:$vbic)>;
  defm : ArmSameOpcodes<"", q, 0, 2, (ins 3:$vorr)>;
  defm : ArmSameOpcodes<"", q, 1, 0, (ins 3:$veor)>;
  defm : ArmSameOpcodes<"", q, 1, 1, (ins 3:$vbsl)>;
  def : Opcode<"vmov $d, $m", !con(two, (ins (Linear $m, 1, 0):$n, 2:$size, 3:$op)), ArmSameForms>;
  defm : ArmOnOneOpcodes<"", q, 0, (ins 0x0b:$vmvn)>;
  def : Opcode<"vext.8 $d, $n, $m, #$op", !con(two, (ins V:$n, Imm<i32, 0, !sub(!shl(8, q), 1)>:$op, 3:$size)),
               ArmOtherForms>;
  defm : Opcodes<"{} $d, $n, $m", !con(two, (ins V:$n)), ArmEitherMode<"ArmNeonDot">.Forms,
                 !dag(ins, [0, 1, 2], ["vsdot.s8", "vudot.u8", "vusdot.s8"])>;
}

foreach size = !range(3) in {
  defvar width = !shl(8, size);
  foreach u = [0, 1] in {
    defvar T = !if(u, ".u", ".s") # width;
    def : Opcode<"vmull" # T # " $d, $n, $m", (ins ArmQ:$d, ArmD:$n, ArmD:$m, u:$u, size:$size, 12:$op), ArmOtherForms>;
    def : Opcode<"vmovl" # T # " $d, $m", (ins ArmQ:$d, ArmD:$m, u:$u, width:$shift, 10:$op), ArmShiftForms>;
  }
  def : Opcode<"vshrn.i" # !mul(width, 2) # " $d, $m, #$i",
               (ins ArmD:$d, ArmQ:$m, Imm<i32, 1, width>:$i, (Linear $i, -1, !mul(width, 2)):$shift, 8:$op),
               ArmShiftForms>;
}
defm : ArmOnOneOpcodes<".f16.f32", 0, 1, (ins 0x2c:$vcvt), ArmD, ArmQ>;
defm : ArmOnOneOpcodes<".f32.f16", 0, 1, (ins 0x2e:$vcvt), ArmQ, ArmD>;
defvar ArmTable = (ins ArmD:$d, ArmD:$n, ArmD:$m, 1:$u, 3:$size);
def : Opcode<"vtbl.8 $d, {$n}, $m", !con(ArmTable, (ins 8:$op)), ArmOtherForms>;
def : Opcode<"vtbl.8 $d, {$n, $next}, $m", !con(ArmTable, (ins (Linear $n, 1, 1):$next, 9:$op)), ArmOtherForms>;
