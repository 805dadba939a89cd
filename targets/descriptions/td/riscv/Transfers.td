// Moves, constants, loads and stores.

// ---- Integers

foreach form = RiscvWholeForms in let When = form.Base in {
  defvar T = form.Of;
  defvar R = form.Registers;
  defvar size = !if(!eq(T, i32), "w", "d");
  def MV_#T : MoveBits<"mv $dst, $a", R, R, T>, FreeCopy;
  def LI_#T : MoveNumber<"addi $dst, zero, $i", R, T, -2048, 2047>;
  def LUI_#T : MoveNumber<"lui $dst, $i", R, T, 0, 0xfffff,
                          (ashr (shl $i, (T !sub(T.ElementBits, 20))), (T !sub(T.ElementBits, 32)))>;
  def ADDI_low_#T : Transfer<"addi $dst, $a, $i", T, (ins T:$a, Imm<T, -2048, 2047>:$i), (add $a, $i),
                             (ins R:$dst, R:$a)>;
  let Cost = 3 in def LOAD_#T : Load<"l" # size # " $dst, $m", R, T>;
  def STORE_#T : Store<"s" # size # " $a, $dst", R, T>;

  // These lose every tie, so a constant is never loaded by one.
  foreach Narrow = !filter(narrow, [i8, i16, i32], !lt(narrow.ElementBits, T.ElementBits)) in let Cost = 5 in {
    defvar letter = !substr("bhw", !sub(!logtwo(Narrow.ElementBits), 3), 1);
    def LOAD_#T#_#Narrow : Load<"l" # letter # " $dst, $m", R, T, Narrow, (sext $m)>;
    def LOADU_#T#_#Narrow : Load<"l" # letter # "u $dst, $m", R, T, Narrow, (zext $m)>;
    def STORE_#T#_#Narrow : Store<"s" # letter # " $a, $dst", R, Narrow>;
  }
}

// These make masks, and the bit patterns of many doubles, from a small number.
let When = (all_of Feature64bit) in foreach op = [shl, lshr] in
def !if(!eq(op, shl), "SLLI", "SRLI") # _number
    : Transfer<!if(!eq(op, shl), "slli", "srli") # " $dst, $a, $n", i64, (ins i64:$a, Imm<i64, 1, 63>:$n), (op $a, $n),
               (ins GPR64:$dst, GPR64:$a)>;

// ---- Floats. A narrow one has ones above it, so each width has its own instructions.

foreach T = [i16, i32, i64] in {
  defvar size = !cond(!eq(T, i16): "h", !eq(T, i32): "w", true: "d");
  defvar needs = !cond(!eq(T, i16): (any_of FeatureZfhmin, FeatureZfbfmin), !eq(T, i32): (all_of FeatureF),
                       true: (all_of FeatureD));
  let When = needs in {
    def FMV_copy_#T : MoveBits<!if(!eq(T, i64), "fsgnj.d", "fsgnj.s") # " $dst, $a, $a", FPR, FPR, T>, FreeCopy;
    let Cost = 3 in def FLOAD_#T : Load<"fl" # size # " $dst, $m", FPR, T>;
    def FSTORE_#T : Store<"fs" # size # " $a, $dst", FPR, T>;
  }
  foreach form = !filter(form, RiscvWholeForms, !le(T.ElementBits, form.Of.ElementBits)) in
  let When = (all_of needs, form.Base) in {
    def FMV_zero_#T#form.Suffix : MoveConstant<"fmv." # size # ".x $dst, zero", FPR, T, 0>;
    def FMV_to_float_#T#form.Suffix : MoveBits<"fmv." # size # ".x $dst, $a", FPR, form.Registers, T>;
    def FMV_from_float_#T#form.Suffix : MoveBits<"fmv.x." # size # " $dst, $a", form.Registers, FPR, T>;
  }
}

// On RV32, the halves of a double go by way of the stack.
let When = (all_of FeatureD, (not Feature64bit)), Cost = 4 in {
  def FMV_halves : MoveHalves<"addi sp, sp, -16; sw $a, 0(sp); sw $b, 4(sp); fld $dst, 0(sp); addi sp, sp, 16",
                              FPR, GPR32, i32>;
  def FMV_from_half : MoveFromLane<"addi sp, sp, -16; fsd $a, 0(sp); lw $dst, 4*$n(sp); addi sp, sp, 16", GPR32, FPR,
                                   v2i32>;
}

// ---- Doubles in pairs of integer registers

let When = (all_of FeatureZdinx, (not Feature64bit)) in {
  def MV_pair : MoveBits<"mv $dst:lo, $a:lo; mv $dst:hi, $a:hi", GPRPair, GPRPair, i64>, FreeCopy;
  def MV_to_pair : MoveBits<"mv $dst:lo, $a", GPRPair, GPR32, i32>, FreeCopy;
  foreach n = [0, 1] in {
    defvar half = !if(n, ":hi", ":lo");
    def MV_from_pair_#n : MoveFromLane<"mv $dst, $a" # half, GPR32, GPRPair, v2i32, n, n>, FreeCopy;
    let Tied = "a" in
    def MV_into_pair_#n : MoveToLane<"mv $dst" # half # ", $b", GPRPair, GPR32, v2i32, n, n>, FreeCopy;
  }
  let Cost = 4 in def LOAD_pair : Load<"lw $dst:lo, $m; lw $dst:hi, $m+4", GPRPair, i64>, EarlyClobber;
  def STORE_pair : Store<"sw $a:lo, $dst; sw $a:hi, $dst+4", GPRPair, i64>;
}

// Andes' extension has no instruction that moves a half.
let When = (any_of FeatureZfhmin, FeatureZfbfmin, (not FeatureXandesbfhcvt)) in def : MachineGuarantee;
