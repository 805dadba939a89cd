include "tdgen/x86.td"

// AES needs more than SSE2, and is not in this list.
let When = (all_of FeatureSse2) in def : Guarantee<!instances<Operation>(), [i32, v2i64]>;

// $ check {}
