// The least that a machine needs, in as many shapes as the engine tells apart. All else is left to the engine.
include "tdgen/Target.td"
include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

def Narrow : Feature<"narrow", "16-bit registers alone">;
def Wide   : Feature<"wide", "64-bit registers">;
def Bytes  : Feature<"bytes", "8-bit registers too">;
def Carry  : Feature<"carry", "A carry flag">;
def Fp     : Feature<"fp", "Floats">;
def Simd   : Feature<"simd", "128-bit vectors", [Fp]>;
def Short  : Feature<"short", "64-bit vectors", [Simd]>;
def Masks  : Feature<"masks", "Comparisons go to mask registers", [Simd]>;
def Widens : Feature<"widens", "Short vectors widen, and are not promoted">;
def Soft   : Feature<"soft", "Vectors of halves are held as integers">;
def Table  : Feature<"table", "Shuffles", [Simd]>;
def : Constraint<(not (all_of Narrow, (any_of Wide, Carry))), "registers have one width">;

def R : RegisterClass<64>;
def F : RegisterClass<64>;
def D : RegisterClass<64>;
def Q : RegisterClass<128>;
def K : RegisterClass<16>;

// Each instruction is called after what it does.
class Binary<Operation op, Type T, dag semantics = (op $a, $b)>
    : Instruction<!cast<string>(op) # "." # T # " $dst, $a, $b", T, (ins T:$a, T:$b), semantics>;
class Compare<Operation op, Type T, Type result, dag semantics>
    : Instruction<!cast<string>(op) # "." # T # " $dst, $a, $b", result, (ins T:$a, T:$b), semantics>;

def CF : Flag;

multiclass Arithmetic<Type T> {
  let Clobbers = [CF] in
  foreach op = [add, sub, mul, and, or, xor, shl, lshr, ashr, udiv, sdiv] in def _#op : Binary<op, T>;
  foreach op = [shl, lshr, ashr] in
  def _#op#_by : Instruction<!cast<string>(op) # "." # T # " $dst, $a, #$n", T,
                             (ins T:$a, Imm<T, 0, !sub(T.ElementBits, 1)>:$n), (op $a, $n)>;
}

multiclass Scalar<Type T> : Arithmetic<T> {
  def : Legal<R, [T]>;
  def : Booleans<[T], zext>;
  let Clobbers = [CF] in
  foreach op = [icmp_eq, icmp_ult] in def _#op : Compare<op, T, T, (zext (op $a, $b))>;
}

let When = (all_of Bytes) in defm I8 : Scalar<i8>;
let When = (all_of Narrow) in defm I16 : Scalar<i16>;
let When = (not Narrow) in defm I32 : Scalar<i32>;
let When = (all_of Wide) in defm I64 : Scalar<i64>;

def High : Output<i32>;
let When = (all_of Carry) in {
  let Sets = (ins (CF (icmp_ult (add $a, $b), $a))) in
  def ADDS : Instruction<"adds $dst, $a, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;
  def ADC : Instruction<"adc $dst, $a, $b", i32, (ins i32:$a, i32:$b, CF:$c), (add (add $a, $b), (zext $c))>;
  let Sets = (ins (High (umulh $a, $b))) in
  def MULL : Instruction<"mull $dst, $High, $a, $b", i32, (ins i32:$a, i32:$b), (mul $a, $b)>;
}
defvar low_sum = (ADDS (trunc $a), (trunc $b));
def : Lowering<(add i64:$a, i64:$b), (concat low_sum, (ADC (trunc (lshr $a, 32)), (trunc (lshr $b, 32)), (CF low_sum)))>;
def : Lowering<(umulh i32:$a, i32:$b), (High (MULL $a, $b))>;

let When = (all_of Fp) in {
  def : Legal<F, [f32, f64]>;
  foreach T = [f32, f64] in {
    foreach op = [fadd, fsub, fmul, fdiv] in def op#_#T : Binary<op, T>;
    foreach op = [fcmp_oeq, fcmp_olt] in def op#_#T : Compare<op, T, i1, (op $a, $b)>;
  }
}

multiclass Vector<Type T, RegisterClass registers, Feature feature> {
  defvar I = !cast<Type>("v" # T.Lanes # "i" # T.ElementBits);
  defvar M = !cast<Type>("v" # T.Lanes # "i1");
  defvar comparisons = !if(!eq(T, I), [icmp_eq, icmp_sgt], [fcmp_oeq, fcmp_olt]);
  let When = (all_of feature) in {
    def : Legal<registers, [T]>;
    if !eq(T, I) then defm NAME : Arithmetic<T>;
    else foreach op = [fadd, fmul] in def _#op : Binary<op, T>;
  }
  let When = (all_of feature, (not Masks)) in {
    def : Booleans<[T], sext>;
    foreach op = comparisons in def _#op : Compare<op, T, I, (sext (op $a, $b))>;
  }
  let When = (all_of feature, Masks) in {
    foreach op = comparisons in def _#op#_k : Compare<op, T, M, (op $a, $b)>;
    def _select : Instruction<"blend $dst, $k, $a, $b", T, (ins M:$k, T:$a, T:$b), (select $k, $a, $b)>;
  }
}

foreach T = [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64] in defm V#T : Vector<T, Q, Simd>;
foreach T = [v8i8, v4i16, v2i32] in defm V#T : Vector<T, D, Short>;
let When = (all_of Masks) in def : Legal<K, [v2i1, v4i1, v8i1, v16i1]>;
let When = (all_of Widens) in def : TypeAction<Widen, [v2i8, v4i8, v8i8, v2i16, v4i16, v2i32, v2f32]>;
let When = (all_of Soft) in def : TypeAction<Soften, [v4f16, v8f16, v8bf16]>;

let When = (all_of Table) in {
  def TBL : Instruction<"tbl $dst, $a, $b", v16i8, (ins v16i8:$a, v16i8:$b), (swizzle $a, $b)>;
  def ZIP : Instruction<"zip $dst, $a, $b", v8i16, (ins v8i16:$a, v8i16:$b), (shuffle $a, $b, [0, 8, 1, 9, 2, 10, 3, 11])>;
  def PERM : Instruction<"perm $dst, $a, #$n", v4i32, (ins v4i32:$a, Imm<i32, 0, 255>:$n),
                         (swizzle $a, (and (lshr (splat $n), (v4i32 0, 2, 4, 6)), (v4i32 3)))>;
}

def ratio : Intrinsic<"plain.ratio", v4i32, (ins v4i32:$a, v4i32:$b), (add (udiv $a, $b), (v4i32 1))>;
