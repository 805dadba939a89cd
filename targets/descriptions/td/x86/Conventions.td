// The C calling conventions. Where no standard says how a vector is passed, these say what clang does.

class X86Named<list<string> names> : RegistersNamed<"Reg_", names>;

defvar X86HasSse2 = (all_of FeatureSse2, (not FeatureSoftFloat));
defvar X86HasFloatStack = (all_of FeatureX87, (not FeatureSoftFloat));
defvar X86AllValues = (ins Integers<>, Floats<>, Vectors<>);

// Whole vector registers, by the first `count` of each width.
class X86InVectorRegisters<int count, Values wide = AllValues, Values of = AllValues> {
  list<PassingRule> Rules = [
    InRegisters<(ins Vectors<128, 128>), XMM, RegistersNumbered<"Reg_xmm", !range(count)>.List, of = of>,
    InRegisters<(ins Vectors<256, 256>), YMM, RegistersNumbered<"Reg_ymm", !range(count)>.List, of = wide,
                when = (all_of FeatureAvx)>,
    InRegisters<(ins Vectors<512, 512>), ZMM, RegistersNumbered<"Reg_zmm", !range(count)>.List, of = wide,
                when = (all_of FeatureAvx512f)>];
}

// A vector result that fits no register takes up to four, and its lanes may take those of x87.
defvar X86VectorResults = !listconcat([InParts<(ins Vectors<>)>], X86InVectorRegisters<4>.Rules);
defvar X86OnFloatStack = InRegisters<(ins f32, f64), X87, [Reg_st0, Reg_st1], when = X86HasFloatStack>;

// ---- System V x86-64

class X86SystemV<string name, dag vectorsAsIntegers, list<PassingRule> onStack> : SignatureConv<name, i64, [], [], []> {
  defvar integers = !con((ins Integers<1, 128>, Vectors<1, 32>), vectorsAsIntegers);
  defvar floats = (ins Floats<>, Vectors<64, 64>);
  let When = (all_of Feature64bitMode, X86HasSse2);
  let Arguments = !listconcat(
      [InRegisters<integers, GPR, X86Named<["rdi", "rsi", "rdx", "rcx", "r8", "r9"]>.List, extendTo = 32>,
       OnStack<!con(integers, (ins v1f64)), 8, 16, extendTo = 32>,
       InRegisters<floats, XMM, RegistersNumbered<"Reg_xmm", !range(8)>.List>],
      X86InVectorRegisters<8, FixedValues>.Rules,
      [OnStack<(ins Integers<>), 8>], onStack);
  let Results = !listconcat(
      [InRegisters<integers, GPR, [Reg_rax, Reg_rdx, Reg_rcx]>,
       InRegisters<floats, XMM, [Reg_xmm0, Reg_xmm1]>, X86OnFloatStack],
      X86VectorResults);
  let Preserved = X86Named<["rbx", "rbp", "r12", "r13", "r14", "r15"]>.List;
  let ReturnedAddress = Reg_rax;
  let CountRegister = Reg_al;
  let Counted = XMM;
}
def X86SysV64 : X86SystemV<"sysv64", (ins), [OnStack<X86AllValues, 8, 65536>]>;

// Apple aligns no vector to more than the widest register.
def X86SysV64Apple : X86SystemV<"sysv64-apple", (ins v1i64),
    [OnStack<X86AllValues, 8, 64, when = (all_of FeatureAvx512f)>,
     OnStack<X86AllValues, 8, 32, when = (all_of FeatureAvx)>, OnStack<X86AllValues, 8, 16>]>;

// ---- Win64. Each of the first four arguments has one register of each kind, and a slot that the callee may use.

defvar X86Win64Integers = X86Named<["rcx", "rdx", "r8", "r9"]>.List;
defvar X86Win64Floats = RegistersNumbered<"Reg_xmm", !range(4)>.List;
let When = (all_of Feature64bitMode, X86HasSse2), StackStart = 32, ReturnedAddress = Reg_rax in
def X86Win64 : SignatureConv<"win64", i64,
    [InRegisters<(ins Integers<1, 64>), GPR, X86Win64Integers, shadows = X86Win64Floats>,
     InRegisters<(ins Floats<16, 64>), XMM, X86Win64Floats, shadows = X86Win64Integers, of = FixedValues>,
     InRegisters<(ins Floats<16, 64>), XMM, X86Win64Floats, shadows = X86Win64Integers, copies = true>,
     OnStack<(ins Integers<1, 64>, Floats<16, 64>), 8>,
     InParts<(ins Vectors<>)>,
     ByReference<X86AllValues>],
    !listconcat([InRegisters<(ins Integers<1, 64>), GPR, X86Named<["rax", "rdx", "rcx"]>.List>,
                 InRegisters<(ins i128, Floats<>), XMM, [Reg_xmm0, Reg_xmm1]>, X86OnFloatStack],
                X86VectorResults),
    !listconcat(X86Named<["rbx", "rbp", "rsi", "rdi", "r12", "r13", "r14", "r15"]>.List,
                RegistersNumbered<"Reg_xmm", !range(6, 16)>.List)>;

// ---- 32-bit mode

class X86StackConv<string name> : SignatureConv<name, i32, [], [], X86Named<["ebx", "ebp", "esi", "edi"]>.List> {
  let When = (not Feature64bitMode);
  let Results = !listconcat(
      [InRegisters<(ins Integers<1, 64>), GPR, X86Named<["eax", "edx", "ecx"]>.List>, X86OnFloatStack,
       InRegisters<(ins Floats<16, 16>), XMM, RegistersNumbered<"Reg_xmm", !range(3)>.List, when = X86HasSse2>,
       InRegisters<(ins Floats<16, 64>), GPR, X86Named<["eax", "edx", "ecx"]>.List, when = (not X86HasFloatStack)>,
       InRegisters<(ins Floats<16, 16>), GPR, [Reg_eax], when = (not X86HasSse2)>],
      X86VectorResults);
  let ReturnedAddress = Reg_eax;
}

let PopsResultAddress = true,
    Arguments = !listconcat(
        [OnStack<(ins Integers<>, Floats<16, 64>, v8i8, v4i16, v2i32), 4, extendTo = 32>,
         OnStack<(ins f128), 4, of = UnnamedValues>, InParts<(ins Vectors<>)>],
        X86InVectorRegisters<3, FixedValues, FixedValues>.Rules,
        [OnStack<X86AllValues, 4, 64>]) in
def X86I386 : X86StackConv<"i386">;

// Windows passes three vectors in registers, of whichever kind holds their parts, and any more by reference.
let StackAlignment = 4,
    Arguments = !listconcat(
        [OnStack<(ins Vectors<>), 4, of = UnnamedValues>, InParts<(ins Vectors<1, 512>), most = 3>,
         InRegisters<(ins Integers<1, 32>), GPR, X86Named<["eax", "edx", "ecx"]>.List, of = FixedParts>,
         InRegisters<(ins Floats<16, 64>), XMM, RegistersNumbered<"Reg_xmm", !range(3)>.List, of = FixedParts,
                     when = X86HasSse2>],
        X86InVectorRegisters<3, FixedParts, FixedParts>.Rules,
        [OnStack<(ins Vectors<>), 4, 64, of = FixedParts>, OnStack<(ins Vectors<>), 4, of = AllParts>,
         OnStack<(ins Integers<>, Floats<16, 64>), 4, extendTo = 32>, ByReference<X86AllValues>]) in {
  def X86I386Windows : X86StackConv<"i386-windows">;
  let PopsArguments = true in def X86Stdcall : X86StackConv<"stdcall">;
}
