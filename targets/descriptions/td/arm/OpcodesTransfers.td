// The encodings of moves, constants, loads and stores.

// ---- Core registers

def Thumb2MoveWide : Thumb2Format {
  bits<16> i;
  bits<32> Inst = {0b11110, i{11}, 0b10, op{0}, 0b100, i{15...12}, 0, i{10...8}, d, i{7...0}};
}
def A32MoveWide : A32Format { bits<16> i; bits<32> Inst = {0b111000110, op{0}, 0b00, i{15...12}, d, i{11...0}}; }
def Thumb2Insert : Thumb2Format {
  bits<5> i; bits<5> top;
  bits<32> Inst = {0b111100110110, n, 0, i{4...2}, d, i{1...0}, 0, top};
}
def A32Insert : A32Format { bits<5> i; bits<5> top; bits<32> Inst = {0b11100111110, top, d, i, 0b001, n}; }

def : Opcode<"mov $d, $m", !con(ArmOnTwo, (ins 2:$op)), [[ThumbAnyRegisters]]>;
def : Opcode<"mov $d, $m", !con(ArmOnTwo, (ins 14:$cond, 13:$op)), [[A32Data]]>;
def : Opcode<"movs $d, $m", ArmOnTwo, [[ThumbShift]]>;
def : Opcode<"movs $d, #$i", (ins ArmR:$d, ArmByte:$i), [[ThumbImmediate]]>;
defm : Opcodes<"{} $d, #$i", (ins ArmR:$d, 15:$n, ArmByte:$i), [[Thumb2Immediate]], (ins 2:$mov, 3:$mvn)>;
defm : Opcodes<"{} $d, #$i", (ins ArmR:$d, ArmByte:$i), [[A32Immediate]], (ins 13:$mov, 15:$mvn)>;
defm : Opcodes<"{} $d, #$i", (ins ArmR:$d, Imm<i32, 0, 0xffff>:$i), [[Thumb2MoveWide], [A32MoveWide]],
               (ins 0:$movw, 1:$movt)>;
foreach width = [8, 16] in
def : Opcode<"bfi $d, $n, #$i, #" # width,
             (ins ArmR:$d, ArmR:$n, Imm<i32, 0, !sub(32, width)>:$i, (Linear $i, 1, !sub(width, 1)):$top),
             [[Thumb2Insert], [A32Insert]]>;

// ---- Their loads and stores, where `op` is 1 for a load. No form takes a negative offset.

def ThumbAtOffset : ThumbFormat { bits<7> offset; bits<16> Inst = {0b0110, op{0}, offset{6...2}, n{2...0}, d{2...0}}; }
def ThumbOnStack : ThumbFormat {
  bits<10> offset;
  bits<16> Inst = {0b1001, op{0}, d{2...0}, offset{9...2}};
  bits<4> Ignored = n;
  let Except = !dag(ins, !filter(other, !range(16), !ne(other, 13)), !listsplat("n", 15));
}

class ArmIndexed { bits<4> index; bits<3> scale; bit indexed; bit offset; }
def ThumbIndexed : ThumbFormat, ArmIndexed {
  bits<16> Inst = {0b0101, op{0}, 0b00, index{2...0}, n{2...0}, d{2...0}};
  bits<1> Ignored = {indexed};
  let Except = (ins 0:$indexed);
}
def Thumb2AtOffset : Thumb2Format { bits<12> offset; bits<32> Inst = {0b11111000110, op{0}, n, d, offset}; }
def Thumb2Indexed : Thumb2Format, ArmIndexed {
  bits<32> Inst = {0b11111000010, op{0}, n, d, 0b000000, scale{1...0}, index};
  bits<1> Ignored = {indexed};
  let Except = (ins 0:$indexed);
}
def A32AtOffset : A32Format { bits<12> offset; bits<32> Inst = {0b11100101100, op{0}, n, d, offset}; }
def A32Indexed : A32Format, ArmIndexed {
  bits<32> Inst = {0b11100111100, op{0}, n, d, 0b00, scale, 0b000, index};
  bits<1> Ignored = {indexed};
  let Except = (ins 0:$indexed);
}

defm : Opcodes<"{} $d, $n", (ins ArmR:$d, InMemory<4>:$n),
               [[OneOf<[[ThumbAtOffset], [ThumbOnStack], [ThumbIndexed], [Thumb2AtOffset], [Thumb2Indexed],
                        [A32AtOffset], [A32Indexed]]>]], (ins 0:$str, 1:$ldr)>;

// ---- VFP and NEON

foreach thumb = [0, 1] in {
  // `op` is 1 toward the core register, which is `m`.
  def ArmVfpSingle#thumb : ArmVectorFormat<thumb> {
    bits<32> Inst = {0b11101110000, op{0}, n{3...0}, m{3...0}, 0b1010, n{4}, 0b0010000};
  }
  def ArmVfpLane#thumb : ArmVectorFormat<thumb> {
    bits<4> lane;
    bits<32> Inst = {0b11101110, u, lane{3...2}, op{0}, n{3...0}, m{3...0}, 0b1011, n{4}, lane{1...0}, 0b10000};
  }
  def ArmVfpPair#thumb : ArmVectorFormat<thumb> {
    bits<32> Inst = {0b111011000100, m{3...0}, n{3...0}, 0b101100, d{4}, 1, d{3...0}};
  }
  def ArmVfpAccess#thumb : ArmVectorFormat<thumb> {
    bits<10> offset;
    bits<32> Inst = {0b111011011, d{4}, 0, op{0}, n{3...0}, d{3...0}, 0b10, size, offset{9...2}};
  }
  // `op` is 1 for the inverse. Each format takes the immediate from another byte of the lane.
  foreach byte = !range(4) in def ArmNeonNumber#byte#_#thumb : ArmVectorFormat<thumb> {
    bits<32> i; bits<4> cmode;
    bits<8> Byte = !cond(!eq(byte, 0): i{7...0}, !eq(byte, 1): i{15...8}, !eq(byte, 2): i{23...16}, true: i{31...24});
    bits<8> First = !if(thumb, {0b111, Byte{7}, 0b1111}, {0b1111001, Byte{7}});
    bits<32> Inst = {First, 1, d{4}, 0b000, Byte{6...4}, d{3...0}, cmode, 0, q, op{0}, 1, Byte{3...0}};
  }
}

def : Opcode<"vmov $n, $m", (ins ArmS:$n, ArmR:$m), ArmEitherMode<"ArmVfpSingle">.Forms>;
def : Opcode<"vmov $m, $n", (ins ArmS:$n, ArmR:$m, 1:$op), ArmEitherMode<"ArmVfpSingle">.Forms>;
def : Opcode<"vmov $d, $n, $m", (ins ArmD:$d, ArmR:$n, ArmR:$m), ArmEitherMode<"ArmVfpPair">.Forms>;
defm : ArmVfpOnOne<".f32", ArmS, ArmS, 2, (ins 0:$vmov)>;
defm : ArmVfpOnOne<".f64", ArmD, ArmD, 3, (ins 0:$vmov)>;

foreach size = !range(3) in {
  defvar width = !shl(8, size);
  defvar operands = (ins ArmD:$n, ArmR:$m, Imm<i32, 0, !srl(7, size)>:$i,
                         (Linear $i, !shl(1, size), [8, 1, 0][size]):$lane);
  defvar is_narrow = !lt(size, 2);
  def : Opcode<"vmov." # width # " $n[$i], $m", operands, ArmEitherMode<"ArmVfpLane">.Forms>;
  def : Opcode<"vmov." # !if(is_narrow, "u", "") # width # " $m, $n[$i]", !con(operands, (ins is_narrow:$u, 1:$op)),
               ArmEitherMode<"ArmVfpLane">.Forms>;

  defvar cmodes = [14, 8, 0];
  foreach q = [0, 1] in foreach byte = !range(!shl(1, size)) in
  defm : Opcodes<"{}.i" # width # " $d, #$i",
                 (ins !if(q, ArmQ, ArmD):$d, Imm<i64, !if(byte, !shl(1, !mul(byte, 8)), 0), 0xffffffff>:$i, q:$q,
                      !add(cmodes[size], !mul(byte, 2)):$cmode),
                 ArmEitherMode<"ArmNeonNumber" # byte # "_">.Forms, !if(size, (ins 0:$vmov, 1:$vmvn), (ins 0:$vmov))>;
}

foreach size = [2, 3] in
defm : Opcodes<"{} $d, $n", (ins !if(!eq(size, 2), ArmS, ArmD):$d, InMemory<!shl(1, size), 4>:$n, size:$size),
               ArmEitherMode<"ArmVfpAccess">.Forms, (ins 0:$vstr, 1:$vldr)>;
