include "tdgen/Target.td"

// Its records would be passed over.
class Instruction<string asm> { string Asm = asm; }

// $ check {}
// ~ `Instruction` is already defined
// exit 1
