// The vocabulary that target descriptions are written in.
#ifndef TDGEN_TARGET_TD
#define TDGEN_TARGET_TD

// Tells this vocabulary from LLVM's, whose `Instruction` and `RegisterClass` have other fields.
def tdgen_prelude;

// What a caller may promise or accept, in return for a cheaper sequence.
class Assumption;

// Optional, at most one. Without it the target is named after its file.
class Target<string name> {
  string Name = name;
  list<Assumption> Assumes = [];  // the platform's own conventions, granted to every caller
}

include "prelude/Features.td"
class Operation;
include "prelude/Types.td"

#endif
