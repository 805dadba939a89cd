// The operations that the engine knows by name; Derived.td has the rest. On vectors they work lane by lane.
//
// In a dag, (TYPE value) pins a type, (TYPE 5) is that bit pattern in every lane, and (v4i32 0, 1, 1, 2) gives each
// lane. Comparisons give i1 lanes. Equal sub-dags are one value, so `defvar` names a step.

class Operation;
foreach name = ["add", "sub", "mul", "smulh", "umulh", "sdiv", "udiv", "srem", "urem",
                "and", "or", "xor", "shl", "lshr", "ashr", "rotl", "rotr",
                "abs", "smin", "smax", "umin", "umax", "sadd_sat", "uadd_sat", "ssub_sat", "usub_sat",
                "ctpop", "ctlz", "cttz", "bswap", "bitreverse",
                "icmp_eq", "icmp_ne", "icmp_slt", "icmp_sle", "icmp_sgt", "icmp_sge",
                "icmp_ult", "icmp_ule", "icmp_ugt", "icmp_uge",
                "fadd", "fsub", "fmul", "fdiv", "fsqrt", "fma", "fneg", "fabs", "fcopysign",
                "ffloor", "fceil", "ftrunc", "froundeven", "fround",
                "fminimum", "fmaximum", "fminimumnum", "fmaximumnum", "fminnum", "fmaxnum",
                "fcmp_oeq", "fcmp_une", "fcmp_olt", "fcmp_ole", "fcmp_ogt", "fcmp_oge", "fcmp_ord", "fcmp_uno",
                "select", "bitcast", "sext", "zext", "trunc", "fpext", "fptrunc", "freeze",
                "sitofp", "uitofp", "fptosi", "fptoui",
                "splat", "build_vector", "insert_lane", "extract_lane",  // the index may be a variable
                "concat",   // of integers or vectors, low part first
                "swizzle",  // lanes picked by a vector of indices; one out of range gives 0
                "shuffle",  // (shuffle $a, $b, [0, 5, ?, 7]): the mask is no operand, and a ? lane is poison
                "reduce_add", "reduce_mul", "reduce_and", "reduce_or", "reduce_xor",
                "reduce_smin", "reduce_smax", "reduce_umin", "reduce_umax",
                "reduce_fminimum", "reduce_fmaximum", "reduce_fadd"] in
  def ""#name : Operation;

// Heads a list of operands: (ins v4i32:$a, v4i32:$b).
def ins;
