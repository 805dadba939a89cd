// The encodings of the core instructions: in 16 bits of Thumb, in 32 bits of Thumb-2, and in A32.

class ArmCoreFormat<int unit, dag mode> : Format {
  let UnitBits = unit;
  let When = mode;
  bits<16> op; bit s; bits<4> d; bits<4> n; bits<4> m; bits<4> a;
}

defvar ArmConditionCodes = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];
defvar ArmOnTwo = (ins ArmR:$d, ArmR:$m);
defvar ArmOnThree = (ins ArmR:$d, ArmR:$n, ArmR:$m);
defvar ArmOnFour = !con(ArmOnThree, (ins ArmR:$a));
defvar ArmByte = Imm<i32, 0, 255>;
defvar ArmCount = Imm<i32, 1, 31>;
defvar ArmShifts = ["lsl", "lsr", "asr", "ror"];

// ---- 16 bits, in which most fields reach only r0 to r7

class ThumbFormat : ArmCoreFormat<16, (all_of FeatureThumbMode)>;
def ThumbArithmetic : ThumbFormat { bits<16> Inst = {0b010000, op{3...0}, m{2...0}, d{2...0}}; }
def ThumbAddSubtract : ThumbFormat { bits<16> Inst = {0b00011, op{1...0}, m{2...0}, n{2...0}, d{2...0}}; }
def ThumbShift : ThumbFormat { bits<5> i; bits<16> Inst = {0b000, op{1...0}, i, m{2...0}, d{2...0}}; }
def ThumbImmediate : ThumbFormat { bits<8> i; bits<16> Inst = {0b001, op{1...0}, d{2...0}, i}; }
def ThumbAnyRegisters : ThumbFormat { bits<16> Inst = {0b010001, op{1...0}, d{3}, m, d{2...0}}; }
def ThumbRearrange : ThumbFormat { bits<16> Inst = {0b1011, op{5...0}, m{2...0}, d{2...0}}; }
def ThumbIfThen : ThumbFormat { bits<16> Inst = {0b10111111, op{3...0}, 0b1000}; }

defm : Opcodes<"{} $d, $d, $m", ArmOnTwo, [[ThumbArithmetic]],
               (ins 0:$ands, 1:$eors, 2:$lsls, 3:$lsrs, 4:$asrs, 5:$adcs, 6:$sbcs, 7:$rors, 12:$orrs)>;
defm : Opcodes<"{} $d, $m, $d", ArmOnTwo, [[ThumbArithmetic]], (ins 13:$muls)>;
defm : Opcodes<"{} $d, $m", ArmOnTwo, [[ThumbArithmetic]], (ins 10:$cmp, 15:$mvns)>;
defm : Opcodes<"{} $d, $m, #0", ArmOnTwo, [[ThumbArithmetic]], (ins 9:$rsbs)>;
defm : Opcodes<"{} $d, $n, $m", ArmOnThree, [[ThumbAddSubtract]], (ins 0:$adds, 1:$subs)>;
defm : Opcodes<"{} $d, $n, #$m", (ins ArmR:$d, ArmR:$n, Imm<i32, 0, 7>:$m), [[ThumbAddSubtract]],
               (ins 2:$adds, 3:$subs)>;
defm : Opcodes<"{} $d, $d, #$i", (ins ArmR:$d, ArmByte:$i), [[ThumbImmediate]], (ins 2:$adds, 3:$subs)>;
defm : Opcodes<"{} $d, #$i", (ins ArmR:$d, ArmByte:$i), [[ThumbImmediate]], (ins 1:$cmp)>;
defm : Opcodes<"{} $d, $m, #$i", !con(ArmOnTwo, (ins ArmCount:$i)), [[ThumbShift]], (ins 0:$lsls, 1:$lsrs, 2:$asrs)>;
defm : Opcodes<"{} $d, $d, $m", ArmOnTwo, [[ThumbAnyRegisters]], (ins 0:$add)>;
defm : Opcodes<"{} $d, $m", ArmOnTwo, [[ThumbAnyRegisters]], (ins 1:$cmp)>;
defm : Opcodes<"{} $d, $m", ArmOnTwo, [[ThumbRearrange]],
               (ins 8:$sxth, 9:$sxtb, 10:$uxth, 11:$uxtb, 40:$rev, 41:$rev16)>;
foreach cond = !range(ArmConditionCodes) in {
  defvar condition = ArmConditionCodes[cond];
  def : Opcode<"it " # condition, (ins cond:$op), [[ThumbIfThen]]>;
  def : Opcode<"mov" # condition # " $d, $m", !con(ArmOnTwo, (ins 2:$op)), [[ThumbAnyRegisters]]>;
}

// ---- 32 bits of Thumb-2. Register 15 stands for none.

class Thumb2Format : ArmCoreFormat<16, (all_of FeatureThumbMode, FeatureThumb2)>;
def Thumb2Data : Thumb2Format {
  bits<5> i; bits<2> shift;
  bits<32> Inst = {0b1110101, op{3...0}, s, n, 0, i{4...2}, d, i{1...0}, shift, m};
}
def Thumb2Immediate : Thumb2Format { bits<8> i; bits<32> Inst = {0b1111000, op{3...0}, s, n, 0b0000, d, i}; }
def Thumb2Other : Thumb2Format { bits<32> Inst = {0b11111, op{10...4}, n, a, d, op{3...0}, m}; }

foreach s = [0, 1] in {
  defvar mnemonic = !if(s, "{}s", "{}");
  defvar table = (ins 0:$and, 1:$bic, 2:$orr, 4:$eor, 8:$add, 10:$adc, 11:$sbc, 13:$sub, 14:$rsb);
  defm : Opcodes<mnemonic # " $d, $n, $m", !con(ArmOnThree, (ins s:$s)), [[Thumb2Data]], table>;
  defm : Opcodes<mnemonic # " $d, $n, #$i", (ins ArmR:$d, ArmR:$n, ArmByte:$i, s:$s), [[Thumb2Immediate]], table>;
}
def : Opcode<"mvn $d, $m", !con(ArmOnTwo, (ins 15:$n, 3:$op)), [[Thumb2Data]]>;
def : Opcode<"cmp $n, #$i", (ins 15:$d, ArmR:$n, ArmByte:$i, 1:$s, 13:$op), [[Thumb2Immediate]]>;
foreach shift = !range(4) in {
  def : Opcode<ArmShifts[shift] # " $d, $m, #$i", !con(ArmOnTwo, (ins ArmCount:$i, shift:$shift, 15:$n, 2:$op)),
               [[Thumb2Data]]>;
  def : Opcode<ArmShifts[shift] # " $d, $n, $m", !con(ArmOnThree, (ins 15:$a, !add(0x200, !shl(shift, 5)):$op)),
               [[Thumb2Other]]>;
}
defm : Opcodes<"{} $d, $m", !con(ArmOnTwo, (ins 15:$n, 15:$a)), [[Thumb2Other]],
               (ins 0x208:$sxth, 0x218:$uxth, 0x248:$sxtb, 0x258:$uxtb)>;
defm : Opcodes<"{} $d, $m", !con(ArmOnTwo, (ins (Linear $m, 1, 0):$n, 15:$a)), [[Thumb2Other]],
               (ins 0x298:$rev, 0x299:$rev16, 0x29a:$rbit, 0x2b8:$clz)>;
defm : Opcodes<"{} $d, $m, $n", !con(ArmOnThree, (ins 15:$a)), [[Thumb2Other]], (ins 0x288:$qadd, 0x28a:$qsub)>;
defm : Opcodes<"{} $d, $n, $m", !con(ArmOnThree, (ins 15:$a)), [[Thumb2Other]],
               (ins 0x300:$mul, 0x39f:$sdiv, 0x3bf:$udiv)>;
defm : Opcodes<"{} $d, $n, $m, $a", ArmOnFour, [[Thumb2Other]], (ins 0x300:$mla, 0x301:$mls)>;
defm : Opcodes<"{} $a, $d, $n, $m", ArmOnFour, [[Thumb2Other]], (ins 0x380:$smull, 0x3a0:$umull)>;

// ---- A32. The condition 14 always holds.

class A32Format : ArmCoreFormat<32, (not FeatureThumbMode)>;
def A32Data : A32Format {
  bits<4> cond; bits<5> i; bits<2> shift;
  bits<32> Inst = {cond, 0b000, op{3...0}, s, n, d, i, shift, 0, m};
}
def A32Immediate : A32Format { bits<8> i; bits<32> Inst = {0b1110001, op{3...0}, s, n, d, 0b0000, i}; }
def A32ShiftByRegister : A32Format { bits<32> Inst = {0b1110000110100000, d, m, 0, op{1...0}, 1, n}; }
def A32Multiply : A32Format { bits<32> Inst = {0b1110, op{11...4}, d, a, m, op{3...0}, n}; }
def A32Other : A32Format { bits<32> Inst = {0b1110, op{15...8}, n, d, op{7...0}, m}; }

foreach s = [0, 1] in {
  defvar mnemonic = !if(s, "{}s", "{}");
  defvar table = (ins 0:$and, 1:$eor, 2:$sub, 3:$rsb, 4:$add, 5:$adc, 6:$sbc, 12:$orr, 14:$bic);
  defm : Opcodes<mnemonic # " $d, $n, $m", !con(ArmOnThree, (ins s:$s, 14:$cond)), [[A32Data]], table>;
  defm : Opcodes<mnemonic # " $d, $n, #$i", (ins ArmR:$d, ArmR:$n, ArmByte:$i, s:$s), [[A32Immediate]], table>;
}
def : Opcode<"mvn $d, $m", !con(ArmOnTwo, (ins 14:$cond, 15:$op)), [[A32Data]]>;
def : Opcode<"cmp $n, $m", (ins ArmR:$n, ArmR:$m, 14:$cond, 1:$s, 10:$op), [[A32Data]]>;
def : Opcode<"cmp $n, #$i", (ins ArmR:$n, ArmByte:$i, 1:$s, 10:$op), [[A32Immediate]]>;
foreach shift = !range(4) in {
  def : Opcode<ArmShifts[shift] # " $d, $m, #$i", !con(ArmOnTwo, (ins ArmCount:$i, shift:$shift, 14:$cond, 13:$op)),
               [[A32Data]]>;
  def : Opcode<ArmShifts[shift] # " $d, $n, $m", !con(ArmOnThree, (ins shift:$op)), [[A32ShiftByRegister]]>;
}
foreach cond = !range(ArmConditionCodes) in {
  defvar condition = ArmConditionCodes[cond];
  // Each instruction has its own condition, so `it` takes no bytes.
  let When = (not FeatureThumbMode) in def : Opcode<"it " # condition, (ins), [[]]>;
  def : Opcode<"mov" # condition # " $d, $m", !con(ArmOnTwo, (ins cond:$cond, 13:$op)), [[A32Data]]>;
}
defm : Opcodes<"{} $d, $m", !con(ArmOnTwo, (ins 15:$n)), [[A32Other]],
               (ins 0x16f1:$clz, 0x6a07:$sxtb, 0x6b07:$sxth, 0x6bf3:$rev, 0x6bfb:$rev16, 0x6e07:$uxtb, 0x6f07:$uxth,
                    0x6ff3:$rbit)>;
defm : Opcodes<"{} $d, $m, $n", ArmOnThree, [[A32Other]], (ins 0x1005:$qadd, 0x1205:$qsub)>;
defm : Opcodes<"{} $d, $n, $m", ArmOnThree, [[A32Multiply]], (ins 0x009:$mul)>;
defm : Opcodes<"{} $d, $n, $m", !con(ArmOnThree, (ins 15:$a)), [[A32Multiply]], (ins 0x711:$sdiv, 0x731:$udiv)>;
defm : Opcodes<"{} $d, $n, $m, $a", ArmOnFour, [[A32Multiply]], (ins 0x029:$mla, 0x069:$mls)>;
defm : Opcodes<"{} $a, $d, $n, $m", ArmOnFour, [[A32Multiply]], (ins 0x089:$umull, 0x0c9:$smull)>;
