// Which feature sets have a table of sequences.
include "Toy.td"
def : Constraint<(any_of (not Min), Half), "min needs half">;

// $ table {} --cpu micro
// > these features have a table
// $ table {} --cpu big --precompute micro
// > these features have no table: each sequence is searched for on its first use
// $ table {} --cpu micro --precompute mikro
// ~ cannot precompute `mikro`: unknown CPU `mikro`; did you mean `micro`?
// exit 1
// $ table {} --cpu micro --precompute +min
// ~ cannot precompute `+min`: these features break a constraint: min needs half
// exit 1
// $ table {} --cpu micro --programs missing.programs
// ~ cannot read missing.programs
// exit 1
// $ table x86 --cpu icelake-server --features=+64bit-mode,-avx512f,-aes --json
// = has_table true
// $ table x86 --cpu haswell --features=+64bit-mode,+soft-float --json
// = has_table false
