// Wrong on one input of four billion, which the search on edge values misses and the prover finds.
include "Toy.td"
def : Lowering<(abs i32:$a), (select (icmp_eq $a, (i32 0x12345678)), (i32 0), (smax $a, (sub (i32 0), $a)))>;

// $ check {} --no-verify
// $ verify {} --only abs --json
// = refuted 1
// = rules.0.inputs ["12345678"]
// exit 1
// $ verify {} --only triple --only fminimum --budget 2
// ~ 3 proved, 0 tested, 0 refuted
// $ verify {} --prelude --only "(ctpop i8"
// ~ 1 proved, 0 tested, 0 refuted
// $ verify {} --only nothing
// ~ no rule's pattern or place holds `nothing`
// exit 1
// $ verify {} --smt {}
// ~ cannot write
// exit 1
