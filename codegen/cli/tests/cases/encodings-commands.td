include "../../../../examples/WrenBytes.td"

// $ check {}
// The first opcode that fits is taken.
// $ encode {} S_add r1 r1 r2
// > 14
// $ encode {} S_add r1 r2 r9
// > 0f 10 92
// $ encode {} S_add r9 r9 r1
// > 0f 90 19
// $ encode {} LI r3 0x1234
// > 0f 32 34 12
// $ encode {} LHI r3 r3 4660
// > 1f 32 34 12

// $ encode {} LI r3 65536
// ~ `$i` is from 0 to 65535, not 65536
// exit 1
// $ encode {} LHI r3 r4 1
// ~ `$a` must be in the register of `$dst`, which overwrites it
// exit 1
// $ encode {} S_add r1 r2
// ~ S_add takes 3 arguments ($dst $a $b), not 2
// exit 1
// $ encode {} S_add r1 r2 r16
// ~ for `$b`: `r16` is not a register
// exit 1
// $ encode {} S_add r1 r2 v3 --cpu w2
// ~ `$b` cannot be in `v3`
// exit 1
// $ encode {} V_add v1 v2 v3
// ~ needs a feature that is off
// exit 1

// $ lower {} xor i32 --const 1=12345678 --machine --json
// = steps ["li %1, 22136","lhi %2, 4660  ; %2 starts as %1","xor %3, %0, %2"]
// = cost 3
// $ list {} registers
// ~ r15
// $ list {} instructions
// ~ lhi $dst, $i
