// Branches, calls and the frame.

// `sp` is in no class of values. Offsets from it are added here, and a far one goes by way of `x16`.
def A64Stack : RegisterClass<64>;
def : Members<A64Stack, [Reg_x16, Reg_sp]>;

def B : Jump<"b $to", 28>;
foreach flag = ArmFlags in {
  defvar cc = !substr(!cast<string>(flag), 4);
  def B_#cc : Branch<"b." # !tolower(cc) # " $to", (ins flag:$c), (i1 $c), 21>;
}
foreach T = [i32, i64] in {
  def CBZ_#T : Branch<"cbz $a, $to", (ins T:$a), (icmp_eq $a, 0), 21>;
  def CBNZ_#T : Branch<"cbnz $a, $to", (ins T:$a), (icmp_ne $a, 0), 21>;
}
// The relocation is R_AARCH64_CALL26.
def BL : CallSymbol<"bl $to", 283>;
def BLR : CallRegister<"blr $a", i64>;
def RET : Return<"ret">;

def ADD_stack : AddOffset<"add $dst, $a, #$n", A64Stack, i64, 0, 4095>;
def SUB_stack : AddOffset<"sub $dst, $a, #0-$n", A64Stack, i64, -4095, 0>;
def ADD_stack_pages : AddOffset<"add $dst, $a, #$n", A64Stack, i64, 4096, 0xfff000, 4096>;
def SUB_stack_pages : AddOffset<"sub $dst, $a, #0-$n", A64Stack, i64, -16773120, -4096, 4096>;
def ADR : CodeAddress<"adr $dst, $to", i64, 21>;
let When = A64Fp in foreach T = [i32, i64, i128] in def LDR_near_#T : NearLoad<"ldr $dst, $to", FPR, T, 21>;

// Some platforms keep `x18` for themselves, and want `x29` to point to a frame at all times.
foreach convention = [Aapcs64, Aapcs64Apple, Aapcs64Windows] in
let Link = Reg_x30, Scratch = Reg_x16, Unused = [Reg_x18, Reg_x29],
    ElfMachine = !if(!eq(convention, Aapcs64), 183, 0) in
def : Frame<[convention], Reg_sp>;

// ---- Encodings

def A64Far : A64Format { bits<28> to; bits<32> Inst = {op{0}, 0b00101, to{27...2}}; }
def A64Near : A64Format { bits<21> to; bits<32> Inst = {op, to{20...2}, d}; }
def A64Relative : A64Format { bits<21> to; bits<32> Inst = {0, to{1...0}, 0b10000, to{20...2}, d}; }
def A64AddPages : A64Sized { bits<24> i; bits<32> Inst = {sf, op{1...0}, 0b1000101, i{23...12}, n, d}; }

defm : Opcodes<"{} $to", (ins Distance<28>:$to), [[A64Far]], (ins 0:$b, 1:$bl)>;
foreach cond = !range(A64ConditionCodes) in {
  defvar condition = A64ConditionCodes[cond];
  def : Opcode<"b." # condition # " $to", (ins Distance<21>:$to, cond:$d, 0x54:$op), [[A64Near]]>;
}
defm : Opcodes<"{} $d, $to", (ins A64W:$d, Distance<21>:$to), [[A64Near]], (ins 0x34:$cbz, 0x35:$cbnz)>;
defm : Opcodes<"{} $d, $to", (ins A64X:$d, Distance<21>:$to), [[A64Near]], (ins 0xb4:$cbz, 0xb5:$cbnz)>;
foreach size = !range(3) in
def : Opcode<"ldr $d, $to", (ins A64FloatBanks[size]:$d, Distance<21>:$to, !or(!shl(size, 6), 0x1c):$op), [[A64Near]]>;
def : Opcode<"adr $d, $to", (ins A64X:$d, Distance<21>:$to), [[A64Relative]]>;
def : Opcode<"blr $n", (ins A64X:$n, 0x358fc0:$fixed), [[A64FixedBits]]>;
def : Opcode<"ret", (ins 30:$n, 0x3597c0:$fixed), [[A64FixedBits]]>;
foreach sf = [0, 1] in
defm : Opcodes<"{} $d, $n, #$i",
               (ins !if(sf, A64X, A64W):$d, !if(sf, A64X, A64W):$n, Imm<i32, 4096, 0xfff000>:$i, sf:$sf),
               [[A64AddPages]], (ins 0:$add, 2:$sub)>;
