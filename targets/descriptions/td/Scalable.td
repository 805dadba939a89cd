// Names for the usual scalable vectors. They are not in the prelude, so that `!instances<Type>()` has them only in a
// description that asks for them.

#ifndef TDGEN_SCALABLE_TD
#define TDGEN_SCALABLE_TD

include "tdgen/Target.td"

foreach element = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in
  foreach lanes = [1, 2, 4, 8, 16, 32, 64] in def nxv#lanes#element : Vec<lanes, element, true>;

class ScalableOf<int lanes, Type element> { Vec Of = !cast<Vec>("nxv" # lanes # element); }

// What a target can promise on scalable vectors. On some types, the rest need a loop over the lanes, lanes of 128
// bits, or a move of bits from one lane to another.
defvar ScalableOperations = !listremove(!instances<Operation>(), [reduce_mul, reduce_fadd, smul_fraction, bitcast]);

#endif
