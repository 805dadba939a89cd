// The vocabulary that target descriptions are written in.
#ifndef TDGEN_TARGET_TD
#define TDGEN_TARGET_TD

// What a caller may promise or accept, in return for a cheaper sequence.
class Assumption;

// Optional, at most one. Without it the target is named after its file.
class Target<string name> {
  string Name = name;
  list<Assumption> Assumes = [];  // the platform's own conventions, granted to every caller
}

// A rule under AnyNaN whose NaN has neither the machine's default payload nor an operand's.
class MakesUpNaN;
// A target whose grant of AnyNaN does not reach such rules. A caller's grant still does.
class MakesUpNoNaN;

include "prelude/Features.td"
include "prelude/Operations.td"
include "prelude/Derived.td"
include "prelude/Types.td"
include "prelude/Lowering.td"
include "prelude/States.td"
include "prelude/Transfers.td"
include "prelude/Encoding.td"
include "prelude/Conventions.td"
include "prelude/Platforms.td"
include "prelude/Selection.td"
include "prelude/Control.td"
include "prelude/expansions/All.td"
include "prelude/simplifications/All.td"

// Ends the prelude, and tells its vocabulary from LLVM's, whose `Instruction` and `RegisterClass` have other fields.
def tdgen_prelude;

#endif
