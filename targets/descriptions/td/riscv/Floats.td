// F, D, Zfh, Zfhmin and Zfa. Arithmetic takes the dynamic rounding mode, which must be to nearest.

// `letter` names the format in a mnemonic, and `arithmetic` is the extension that computes in it.
multiclass RiscvFloats<Type F, string letter, SubtargetFeature arithmetic> {
  defvar I = !cast<Type>("i" # F.ElementBits);
  defvar two = (ins F:$a, F:$b);
  defvar on_two = "." # letter # " $dst, $a, $b";

  let When = (all_of arithmetic) in {
    foreach op = [fadd, fsub, fmul, fdiv] in let Cost = !if(!eq(op, fdiv), SlowCosts<F>.Division, 1) in
      def "" # !toupper(!cast<string>(op)) # _ # NAME : Instruction<!cast<string>(op) # on_two, F, two, (op $a, $b)>;
    let Cost = SlowCosts<F>.SquareRoot in
    def FSQRT_ # NAME : Instruction<"fsqrt." # letter # " $dst, $a", F, (ins F:$a), (fsqrt $a)>;
    def FMADD_ # NAME : Instruction<"fmadd" # on_two # ", $c", F, (ins F:$a, F:$b, F:$c), (fma $a, $b, $c)>;

    def FSGNJ_ # NAME : Instruction<"fsgnj" # on_two, F, two, (fcopysign $a, $b)>;
    def FSGNJN_ # NAME : Instruction<"fsgnjn" # on_two, F, two, (fcopysign $a, (fneg $b))>;
    def FSGNJX_ # NAME : Instruction<"fsgnjx" # on_two, F, two,
                                     (fcopysign $a, (F (bitcast (xor (I (bitcast $a)), (I (bitcast $b))))))>;
  }
  def : Lowering<(fneg F:$a), (!cast<Instruction>("FSGNJN_" # NAME) $a, $a)>;
  def : Lowering<(fabs F:$a), (!cast<Instruction>("FSGNJX_" # NAME) $a, $a)>;

  let When = (all_of arithmetic, FeatureZfa) in foreach at = !range(5) in {
    defvar op = [ffloor, fceil, ftrunc, froundeven, fround][at];
    defvar mode = ["rdn", "rup", "rtz", "rne", "rmm"][at];
    def FROUND_ # NAME # _ # mode : Instruction<"fround." # letter # " $dst, $a, " # mode, F, (ins F:$a), (op $a)>;
  }

  // A NaN from these is the canonical one.
  let Assumes = [AnyNaN] in {
    let When = (all_of arithmetic) in {
      def FMIN_ # NAME : Instruction<"fmin" # on_two, F, two, (fminimumnum $a, $b)>;
      def FMAX_ # NAME : Instruction<"fmax" # on_two, F, two, (fmaximumnum $a, $b)>;
    }
    let When = (all_of arithmetic, FeatureZfa) in {
      def FMINM_ # NAME : Instruction<"fminm" # on_two, F, two, (fminimum $a, $b)>;
      def FMAXM_ # NAME : Instruction<"fmaxm" # on_two, F, two, (fmaximum $a, $b)>;
    }
  }

  // Without Zfa, subtract +0, which changes no number, or else a NaN with the default payload.
  defvar if_unordered = (shl (add (I (zext (fcmp_ord $a, $b))), (I -1)), !sub(ExpansionFraction<F>.Bits, 1));
  foreach op = [fminimum, fmaximum] in {
    defvar ignoring = !cast<Instruction>(!if(!eq(op, fminimum), "FMIN_", "FMAX_") # NAME);
    def : Lowering<(op F:$a, F:$b), (fsub (ignoring $a, $b), (F (bitcast if_unordered)))>;
  }

  foreach form = RiscvWholeForms in let When = (all_of form.Base, arithmetic) in {
    def FEQ_ # NAME # form.Suffix : Instruction<"feq" # on_two, form.Of, two, (zext (fcmp_oeq $a, $b))>;
    def FLT_ # NAME # form.Suffix : Instruction<"flt" # on_two, form.Of, two, (zext (fcmp_olt $a, $b))>;
    def FLE_ # NAME # form.Suffix : Instruction<"fle" # on_two, form.Of, two, (zext (fcmp_ole $a, $b))>;
  }

  // The last part of these names is the width of the integer's register.
  foreach form = RiscvAllForms in foreach is_signed = [true, false] in {
    defvar integer = !if(!eq(form.Of, i32), "w", "l") # !if(is_signed, "", "u");
    defvar to_float = !if(is_signed, sitofp, uitofp);
    defvar to_integer = !if(is_signed, fptosi, fptoui);
    defvar saturating = !if(is_signed, fptosi_sat, fptoui_sat);
    defvar greatest = (form.Of !if(is_signed, !srl(-1, !sub(65, form.Of.ElementBits)), -1));
    defvar base = "_RV" # form.Registers.Bits;
    let When = (all_of form.Base, arithmetic) in {
      let Regs = (ins form.Registers:$a) in
      def FCVT_ # NAME # _ # !toupper(integer) # base
          : Instruction<"fcvt." # letter # "." # integer # " $dst, $a", F, (ins form.Of:$a), (to_float $a)>;
      let Regs = (ins form.Registers:$dst) in
      def FCVT_ # !toupper(integer) # _ # NAME # base
          : Instruction<"fcvt." # integer # "." # letter # " $dst, $a, rtz", form.Of, (ins F:$a),
                        (select (fcmp_uno $a, $a), greatest, (form.Of (saturating $a)))>;
    }
    defvar converted = (!cast<Instruction>("FCVT_" # !toupper(integer) # "_" # NAME # base) $a);
    def : Lowering<(form.Of (to_integer F:$a)), converted>;
    def : Lowering<(form.Of (saturating F:$a)), (and converted, (form.Of (sext (fcmp_oeq $a, $a))))>;
  }
}
defm H : RiscvFloats<f16, "h", FeatureZfh>;
defm S : RiscvFloats<f32, "s", FeatureF>;
defm D : RiscvFloats<f64, "d", FeatureD>;

class RiscvResize<string formats, Type to, Type from, dag needs>
    : Instruction<"fcvt." # formats # " $dst, $a", to, (ins from:$a),
                  !if(!gt(to.ElementBits, from.ElementBits), (fpext $a), (fptrunc $a))> {
  let When = needs;
}
def FCVT_S_H : RiscvResize<"s.h", f32, f16, (all_of FeatureZfhmin)>;
def FCVT_H_S : RiscvResize<"h.s", f16, f32, (all_of FeatureZfhmin)>;
def FCVT_D_H : RiscvResize<"d.h", f64, f16, (all_of FeatureZfhmin, FeatureD)>;
def FCVT_H_D : RiscvResize<"h.d", f16, f64, (all_of FeatureZfhmin, FeatureD)>;
def FCVT_D_S : RiscvResize<"d.s", f64, f32, (all_of FeatureD)>;
def FCVT_S_D : RiscvResize<"s.d", f32, f64, (all_of FeatureD)>;
