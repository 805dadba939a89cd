// Target-independent expansions, which `tdgen verify --prelude` proves. Of two that cost the same, the later is chosen.
include "Comparisons.td"
include "Arithmetic.td"
include "Averages.td"
include "Bits.td"
include "Floats.td"
include "Roundings.td"
include "Extremes.td"
include "Reductions.td"
