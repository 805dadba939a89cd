// A small machine with platforms, a calling convention and architecture strings.
include "Encoded.td"

def Fp : Feature<"fp">;
def : Cpu<"large", [Many]>;
def : OtherNames<Many, ["sixteen"]>;
def : March<["linked1"], []>;
def : MarchExtension<"more", [Many]>;

def : LibCall<(udiv i32:$a, i32:$b), "divide">;
def : LibCall<(sdiv i16:$a, i16:$b), "divide_short">;

defvar Small = (ins Integers<1, 32>);
let StackAlignment = 8, CountRegister = W5, Counted = R in
def Usual : SignatureConv<"usual", i32,
    [InRegisters<Small, R, [W0, W1, W2], extendTo = 32>, InRegisters<(ins i64), R, [W0, W1, W2], maySplit = true>,
     OnStack<!con(Small, (ins i64)), 4>, ByReference<(ins Vectors<>)>],
    [InRegisters<Small, R, [W0]>], [W6, W8]>;
def Bare : CallingConv<"bare", []>;

def Little : Architecture<["linked"], [Fp], "large">;
def Big : Architecture<["linkedeb"]>, BigEndian;
def : Platform<[Little, Big], ["linux-gnu"], [Usual],
               [CallName<"divide", "__udiv">, CallNameOn<"divide_short", "__div", i32, i32>]>;
