// Target-independent simplifications, which `tdgen verify --simplifications` proves.

// That `$a` has lanes of one bit.
defvar SimplifyIsTruth = (icmp_eq (as_type_of $a, lane_width), 1);

include "Arithmetic.td"
include "Bits.td"
include "Shifts.td"
include "Comparisons.td"
include "Selects.td"
include "Widths.td"
include "Floats.td"
