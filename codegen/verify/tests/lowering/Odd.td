// Registers whose widths are no power of two, as signal processors have.
include "tdgen/Target.td"
include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

def R : RegisterClass<48>;
def V : RegisterClass<96>;
def Simd : Feature<"simd", "Vectors of three lanes, and of four">;

multiclass Arithmetic<Type T> {
  foreach op = [add, sub, mul, and, or, xor, shl, lshr, ashr, udiv, sdiv] in
  def _#op : Instruction<!cast<string>(op) # " $dst, $a, $b", T, (ins T:$a, T:$b), (op $a, $b)>;
}

foreach width = [7, 12, 24, 40] in {
  def Has#width : Feature<"r" # width, "Registers of " # width # " bits">;
  def : Cpu<"cpu" # width, [!cast<Feature>("Has" # width)]>;
  defvar T = Int<width>;
  let When = (all_of !cast<Feature>("Has" # width)) in {
    def : Legal<R, [T]>;
    def : Booleans<[T], zext>;
    defm I#width : Arithmetic<T>;
    foreach op = [icmp_eq, icmp_ult] in
    def I#width#_#op : Instruction<!cast<string>(op) # " $dst, $a, $b", T, (ins T:$a, T:$b), (zext (op $a, $b))>;
  }
}

let When = (all_of Simd) in foreach T = [v3i32, Vec<4, Int<24>>] in {
  def : Legal<V, [T]>;
  defm V#T.Lanes : Arithmetic<T>;
}
