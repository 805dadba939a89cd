include "tdgen/x86.td"

// A description keeps the names that the bundled text has gained, and its own platform comes before a bundled one.
class March;
def Integers;
def Win64 : CallingConv<"win64", [PassIn<XMM, [v4f32]>]>;
def : Platform<[Architecture<["x86_64"], [Feature64bitMode], "haswell">], ["linux-gnu"], [Win64]>;

// $ legalize {} v4f32 --cpu x86-64 --cc win64 --tsv
// > v4f32 legal v4f32 1 XMM
// $ legalize {} v4f32 --triple x86_64-linux-gnu --cc tdgen.win64 --tsv
// > v4f32 legal v4f32 1 *GPR
// $ explain {} avx2 --triple x86_64-linux-gnu
// ~ the CPU haswell
