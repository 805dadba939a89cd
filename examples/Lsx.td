// A little of LoongArch with its LSX vectors, and a machine to check its semantics on:
//
//     cargo run --release -p tdgen-conformance -- examples/Lsx.td

include "tdgen/Conformance.td"

def : Target<"loongarch">;
def Lsx : Feature<"lsx", "128-bit vectors">;
def : Cpu<"la464", [Lsx]>;

def GPR : RegisterClass<64>;
def VR : RegisterClass<128>;
def : Legal<GPR, [i64]>;
let When = (all_of Lsx) in def : Legal<VR, [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64]>;

let Prefix = "$" in {
  def General : RegisterBank<64>;
  def Vectors : RegisterBank<128>;
}
foreach n = !range(32) in {
  def R#n : Register<"r" # n, General, n>;
  def VR#n : Register<"vr" # n, Vectors, n>;
}
def : Members<GPR, !foreach(n, !range(4, 21), !cast<Register>("R" # n))>;
def : Members<VR, !foreach(n, !range(32), !cast<Register>("VR" # n))>;

class Binary<string mnemonic, Type T, dag semantics>
    : Instruction<mnemonic # " $dst, $a, $b", T, (ins T:$a, T:$b), semantics>;

def ADD_D : Binary<"add.d", i64, (add $a, $b)>;
def MULH_DU : Binary<"mulh.du", i64, (umulh $a, $b)>;

let When = (all_of Lsx) in {
  foreach T = [v16i8, v8i16, v4i32, v2i64] in {
    defvar size = "." # !switch(T.ElementBits, 8: "b", 16: "h", 32: "w", "d");
    def VADD_#T : Binary<"vadd" # size, T, (add $a, $b)>;
    def VSADD_#T : Binary<"vsadd" # size, T, (sadd_sat $a, $b)>;
    def VAVGR_U_#T : Binary<"vavgr" # size # "u", T, (uavg_ceil $a, $b)>;
    def VSLT_#T : Binary<"vslt" # size, T, (sext (icmp_slt $a, $b))>;
    // The machine takes the count modulo the width.
    def VSLL_#T : Binary<"vsll" # size, T, (shl $a, (and $b, !sub(T.ElementBits, 1)))>;
    def : Lowering<(shl T:$a, T:$b), (!cast<Instruction>("VSLL_" # T) $a, $b)>;
  }
  def VFMUL_S : Binary<"vfmul.s", v4f32, (fmul $a, $b)>;
  def VFRECIP_D : Instruction<"vfrecip.d $dst, $a", v2f64, (ins v2f64:$a), (fdiv "1.0", $a)>;
  def VREPLGR2VR_D : Instruction<"vreplgr2vr.d $dst, $a", v2i64, (ins i64:$a), (splat $a)>;
}

def : TestMachine<"loongarch64-linux-gnu", [
    TestedRegisters<"r", 12, 19, 8, "ld.d $r{number}, $r23, {offset}", "st.d $r{number}, $r23, {offset}">,
    TestedRegisters<"vr", 0, 7, 16, "vld $vr{number}, $r23, {offset}", "vst $vr{number}, $r23, {offset}">]> {
  let Emulator = ["qemu-loongarch64", "-cpu", "la464"];
  let AssemblerArguments = ["-target-abi=lp64s"];
  let RecordBase = "r23";
  let Return = "ret";
  let DriverFeatures = "+lsx";
  let Driver = [{
    .globl _start
    _start: la.local $s0, record; li.d $s1, 0; li.d $s2, {size}
    more:   li.d $a0, 0; add.d $a1, $s0, $s1; sub.d $a2, $s2, $s1; li.d $a7, 63; syscall 0
            blez $a0, done
            add.d $s1, $s1, $a0; bltu $s1, $s2, more
            ld.d $s1, $s0, 0; la.local $s3, cases; alsl.d $s1, $s1, $s3, 3; ld.d $s1, $s1, 0
            {load}
            jirl $ra, $s1, 0
            {store}
            li.d $a0, 1; move $a1, $s0; move $a2, $s2; li.d $a7, 64; syscall 0
            b _start
    done:   li.d $a0, 0; li.d $a7, 93; syscall 0
  }];
}
