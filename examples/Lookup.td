// An intrinsic that picks bytes from two vectors, and a machine that can pick from only one.

include "tdgen/Target.td"

def V : RegisterClass<128>;
def : Legal<V, [v16i8]>;

class Binary<string mnemonic, Operation op>
    : Instruction<mnemonic # " $dst, $a, $b", v16i8, (ins v16i8:$a, v16i8:$b), (op $a, $b)>;
def TBL : Binary<"tbl", swizzle>;
def SUB : Binary<"sub", sub>;
def OR : Binary<"or", or>;

def lookup2 : Intrinsic<"lookup2", v16i8, (ins v16i8:$low, v16i8:$high, v16i8:$index),
                        (select (icmp_ult $index, 16), (swizzle $low, $index), (swizzle $high, (sub $index, 16)))>;

def : Lowering<(lookup2 v16i8:$low, v16i8:$high, v16i8:$index),
               (OR (TBL $low, $index), (TBL $high, (SUB $index, 16)))>;
