// The base integer instructions, and those of Zmmul and M.

def : Booleans<[i32, i64, f16, bf16, f32, f64], zext>;

foreach form = RiscvAllForms in {
  defvar T = form.Of;
  defvar top = !sub(T.ElementBits, 1);

  def ADD # form.Suffix : RiscvR<"add", form, (add $a, $b)>;
  def SUB # form.Suffix : RiscvR<"sub", form, (sub $a, $b)>;
  def ADDI # form.Suffix : RiscvI<"addi", form, (add $a, $b)>;
  def : Lowering<(sub T:$a, Imm<T, -2047, 2048>:$b), (!cast<Instruction>("ADDI" # form.Suffix) $a, (sub (T 0), $b))>;

  foreach op = [shl, lshr, ashr] in {
    defvar mnemonic = !cond(!eq(op, shl): "sll", !eq(op, lshr): "srl", true: "sra");
    defvar name = !toupper(mnemonic);
    def "" # name # form.Suffix : RiscvR<mnemonic, form, (op $a, (and $b, (T top)))>;
    def : Lowering<(op T:$a, T:$b), (!cast<Instruction>(name # form.Suffix) $a, $b)>;
    def "" # name # "I" # form.Suffix : RiscvI<mnemonic # "i", form, (op $a, $b), 0, top>;
  }

  def MUL # form.Suffix : RiscvR<"mul", form, (mul $a, $b), (all_of FeatureZmmul)>;
  let Cost = SlowCosts<T>.Division in {
    def DIV # form.Suffix : RiscvR<"div", form, (sdiv $a, $b), (all_of FeatureM)>;
    def DIVU # form.Suffix : RiscvR<"divu", form, (udiv $a, $b), (all_of FeatureM)>;
    def REM # form.Suffix : RiscvR<"rem", form, (srem $a, $b), (all_of FeatureM)>;
    def REMU # form.Suffix : RiscvR<"remu", form, (urem $a, $b), (all_of FeatureM)>;
  }
}

foreach form = RiscvWholeForms in {
  defvar T = form.Of;

  foreach op = [and, or, xor] in {
    defvar mnemonic = !cast<string>(op);
    def "" # !toupper(mnemonic) # form.Suffix : RiscvR<mnemonic, form, (op $a, $b)>;
    def "" # !toupper(mnemonic) # "I" # form.Suffix : RiscvI<mnemonic # "i", form, (op $a, $b)>;
  }

  def MULH # form.Suffix : RiscvR<"mulh", form, (smulh $a, $b), (all_of FeatureZmmul)>;
  def MULHU # form.Suffix : RiscvR<"mulhu", form, (umulh $a, $b), (all_of FeatureZmmul)>;

  def SLT # form.Suffix : RiscvR<"slt", form, (zext (icmp_slt $a, $b))>;
  def SLTU # form.Suffix : RiscvR<"sltu", form, (zext (icmp_ult $a, $b))>;
  def SLTI # form.Suffix : RiscvI<"slti", form, (zext (icmp_slt $a, $b))>;
  def SLTIU # form.Suffix : RiscvI<"sltiu", form, (zext (icmp_ult $a, $b))>;

  defvar sltu = !cast<Instruction>("SLTU" # form.Suffix);
  defvar slti = !cast<Instruction>("SLTI" # form.Suffix);
  defvar sltiu = !cast<Instruction>("SLTIU" # form.Suffix);
  def : Lowering<(T (zext (icmp_eq T:$a, T:$b))), (sltiu (xor $a, $b), 1)>;
  def : Lowering<(T (zext (icmp_ne T:$a, T:$b))), (sltu 0, (xor $a, $b))>;
  def SNEZ # form.Suffix : RiscvInteger<"sltu", form, "zero, $a", (ins T:$a), (zext (icmp_ne $a, 0)), (all_of)>;
  def : Lowering<(T (zext (icmp_ne T:$a, (T 0)))), (!cast<Instruction>("SNEZ" # form.Suffix) $a)>;
  def : Lowering<(T (zext (icmp_sle T:$a, Imm<T, -2049, 2046>:$b))), (slti $a, (add $b, (T 1)))>;
  def : Lowering<(T (zext (icmp_ule T:$a, Imm<T, 0, 2046>:$b))), (sltiu $a, (add $b, (T 1)))>;
}

def SEXT_W_i64 : RiscvUnary<"sext.w", Rv64, (sext $a), (all_of), i32>;

// Extending the difference of two words is shorter than extending both.
def : Lowering<(i64 (zext (icmp_eq i32:$a, i32:$b))), (SLTIU_i64 (SEXT_W_i64 (xor $a, $b)), 1)>;
def : Lowering<(i64 (zext (icmp_ne i32:$a, i32:$b))), (SLTU_i64 0, (SEXT_W_i64 (xor $a, $b)))>;
