include "tdgen/Target.td"

def R : RegisterClass<32>;
def : Legal<R, [i32]>;
def W0 : Register<"w0", RegisterBank<32>, 0>;
def : LibCall<(udiv i32:$a, i32:$b), "divide">;

// $ check {}

#ifdef NO_CPU
def : Platform<[Architecture<["wren"], [], "huge">], ["none"]>;
#endif
// $ check {} -D NO_CPU
// ~ its default `huge` is not a CPU
// exit 1

#ifdef TWICE
foreach copy = [1, 2] in def : Platform<[Architecture<["wren"]>], ["none"]>;
#endif
// $ check {} -D TWICE
// ~ an earlier platform has the triple `wren-none`
// exit 1

#ifdef DASH
def : Platform<[Architecture<["wren-2"]>], ["none"]>;
#endif
// $ check {} -D DASH
// ~ no triple could hold the name "wren-2"
// exit 1

#ifdef NO_SYSTEM
def : Platform<[Architecture<["wren"]>], []>;
#endif
// $ check {} -D NO_SYSTEM
// ~ `Systems` needs at least one name
// exit 1

#ifdef NO_CALL
def : Platform<[Architecture<["wren"]>], ["none"], [], [CallName<"divde", "div">]>;
#endif
// $ check {} -D NO_CALL
// ~ did you mean `divide`?
// exit 1

#ifdef NARROW_CALL
def : Platform<[Architecture<["wren"]>], ["none"], [], [CallNameOn<"divide", "div", i8, i32>]>;
#endif
// $ check {} -D NARROW_CALL
// ~ i8 is neither a wider scalar of the kind of i32, nor its bits
// exit 1

#ifdef RESULT_ON_STACK
def : SignatureConv<"c", i32, [], [OnStack<(ins i32), 4>], []>;
#endif
// $ check {} -D RESULT_ON_STACK
// ~ a rule for results can only put them in registers
// exit 1

#ifdef ODD_SLOT
def : SignatureConv<"c", i32, [OnStack<(ins i32), 3>], [], []>;
#endif
// $ check {} -D ODD_SLOT
// ~ `Slot` is a power of two, which 3 is not
// exit 1

#ifdef NO_STEP
def : SignatureConv<"c", i32, [InRegisters<(ins i32), R, [W0], step = 0>], [], []>;
#endif
// $ check {} -D NO_STEP
// ~ `Step` is from 1 to 65536, not 0
// exit 1

#ifdef SAME_REGISTER
def : SignatureConv<"c", i32, [InRegisters<(ins i32), R, [W0, W0]>], [], []>;
#endif
// $ check {} -D SAME_REGISTER
// ~ `w0` overlaps an earlier register of this rule
// exit 1

#ifdef NO_TYPE
def : SignatureConv<"c", i32, [OnStack<(ins R), 4>], [], []>;
#endif
// $ check {} -D NO_TYPE
// ~ `R` is no type
// exit 1

#ifdef NO_ADDRESS
def : SignatureConv<"c", f32, [], [], []>;
#endif
// $ check {} -D NO_ADDRESS
// ~ an address is a legal integer, which f32 is not
// exit 1

#ifdef BAD_VERSION
def : MarchExtension<"more", [], "1p0">;
#endif
// $ check {} -D BAD_VERSION
// ~ a version is written as "2.1", not as "1p0"
// exit 1

#ifdef LOST_EXTENSION
def : IsaBase<"wren", [], "i">;
def : MarchExtension<"more", []>;
#endif
// $ check {} -D LOST_EXTENSION
// ~ no ISA string could name the extension `more`
// exit 1
