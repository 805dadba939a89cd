//! One row for each operation.
//!
//! To add one that follows from others, give it a row under `derived`, and a `Derived` record in the prelude.

use super::facts::{Fill::*, Nature::*, Neutral::*, Row, Widening::*, operations};
use super::typing::{self, *};

/// An intrinsic of one target. A generated `Intrinsic` converts to the [`Op`] that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntrinsicId(#[doc(hidden)] pub u16);

// The columns are the typing, the way to compute in wider lanes, the neutral element, and the nature.
operations! {
    // `semantics` computes these on one lane.
    integer {
        /// Wrapping addition.
        Add = "add": INT_BINARY, By(Any), Zero, Commutes;
        /// Wrapping subtraction.
        Sub = "sub": INT_BINARY, By(Any), Zero, Ordered;
        /// The low half of the product.
        Mul = "mul": INT_BINARY, By(Any), One, Commutes;
        /// The high half of the signed product.
        SMulH = "smulh": INT_BINARY, HighProduct(Sign), Lacking, Commutes;
        /// The high half of the unsigned product.
        UMulH = "umulh": INT_BINARY, HighProduct(Zeros), Lacking, Commutes;
        /// Signed division, toward zero. A zero divisor and overflow are undefined behaviour.
        SDiv = "sdiv": INT_BINARY, By(Sign), One, Traps;
        /// Unsigned division. A zero divisor is undefined behaviour.
        UDiv = "udiv": INT_BINARY, By(Zeros), One, Traps;
        /// The remainder of `sdiv`.
        SRem = "srem": INT_BINARY, By(Sign), Lacking, Traps;
        /// The remainder of `udiv`.
        URem = "urem": INT_BINARY, By(Zeros), Lacking, Traps;
        /// Bitwise and.
        And = "and": INT_BINARY, By(Any), Ones, Commutes;
        /// Bitwise or.
        Or = "or": INT_BINARY, By(Any), Zero, Commutes;
        /// Bitwise exclusive or.
        Xor = "xor": INT_BINARY, By(Any), Zero, Commutes;
        /// Shift left. A count of the width or more gives poison.
        Shl = "shl": INT_BINARY, Shift(Any), Zero, Ordered;
        /// Shift right, filling with zeros. A count of the width or more gives poison.
        LShr = "lshr": INT_BINARY, Shift(Zeros), Zero, Ordered;
        /// Shift right, filling with the sign. A count of the width or more gives poison.
        AShr = "ashr": INT_BINARY, Shift(Sign), Zero, Ordered;
        /// Rotate left, by the count modulo the width.
        RotL = "rotl": INT_BINARY, Rotation, Zero, Ordered;
        /// Rotate right, by the count modulo the width.
        RotR = "rotr": INT_BINARY, Rotation, Zero, Ordered;
        /// Signed minimum.
        SMin = "smin": INT_BINARY, By(Sign), Greatest, Commutes;
        /// Signed maximum.
        SMax = "smax": INT_BINARY, By(Sign), Least, Commutes;
        /// Unsigned minimum.
        UMin = "umin": INT_BINARY, By(Zeros), Ones, Commutes;
        /// Unsigned maximum.
        UMax = "umax": INT_BINARY, By(Zeros), Zero, Commutes;
        /// Signed saturating addition.
        SAddSat = "sadd_sat": INT_BINARY, Clamped(Sign, Op::Add), Zero, Commutes;
        /// Unsigned saturating addition.
        UAddSat = "uadd_sat": INT_BINARY, Clamped(Zeros, Op::Add), Zero, Commutes;
        /// Signed saturating subtraction.
        SSubSat = "ssub_sat": INT_BINARY, Clamped(Sign, Op::Sub), Zero, Ordered;
        /// Unsigned saturating subtraction.
        USubSat = "usub_sat": INT_BINARY, By(Zeros), Zero, Ordered;
        /// Absolute value; the least integer is its own.
        Abs = "abs": INT_UNARY, By(Sign), Lacking, Ordered;
        /// The number of set bits.
        Ctpop = "ctpop": INT_UNARY, By(Zeros), Lacking, Ordered;
        /// The number of leading zeros; the width for zero.
        Ctlz = "ctlz": INT_UNARY, LeadingZeros, Lacking, Ordered;
        /// The number of trailing zeros; the width for zero.
        Cttz = "cttz": INT_UNARY, TrailingZeros, Lacking, Ordered;
        /// The bytes in reverse, for a width that is a multiple of 8.
        BSwap = "bswap": BYTES_UNARY, Reversal, Lacking, Ordered;
        /// The bits in reverse.
        BitReverse = "bitreverse": INT_UNARY, Reversal, Lacking, Ordered;
        /// Equal.
        ICmpEq = "icmp_eq": INT_COMPARE, By(Zeros), Lacking, Commutes;
        /// Not equal.
        ICmpNe = "icmp_ne": INT_COMPARE, By(Zeros), Lacking, Commutes;
        /// Signed less than.
        ICmpSlt = "icmp_slt": INT_COMPARE, By(Sign), Lacking, Ordered;
        /// Signed less or equal.
        ICmpSle = "icmp_sle": INT_COMPARE, By(Sign), Lacking, Ordered;
        /// Signed greater than.
        ICmpSgt = "icmp_sgt": INT_COMPARE, By(Sign), Lacking, Ordered;
        /// Signed greater or equal.
        ICmpSge = "icmp_sge": INT_COMPARE, By(Sign), Lacking, Ordered;
        /// Unsigned less than.
        ICmpUlt = "icmp_ult": INT_COMPARE, By(Zeros), Lacking, Ordered;
        /// Unsigned less or equal.
        ICmpUle = "icmp_ule": INT_COMPARE, By(Zeros), Lacking, Ordered;
        /// Unsigned greater than.
        ICmpUgt = "icmp_ugt": INT_COMPARE, By(Zeros), Lacking, Ordered;
        /// Unsigned greater or equal.
        ICmpUge = "icmp_uge": INT_COMPARE, By(Zeros), Lacking, Ordered;
    }
    // The engine and the verifier each know these by name.
    built_in {
        /// Float addition.
        FAdd = "fadd": FLOAT_BINARY, Never, Lacking, Ordered;
        /// Float subtraction.
        FSub = "fsub": FLOAT_BINARY, Never, Lacking, Ordered;
        /// Float multiplication.
        FMul = "fmul": FLOAT_BINARY, Never, Lacking, Ordered;
        /// Float division.
        FDiv = "fdiv": FLOAT_BINARY, Never, Lacking, Ordered;
        /// The first operand with the sign of the second.
        FCopySign = "fcopysign": FLOAT_BINARY, Never, Lacking, Ordered;
        /// The minimum: a NaN propagates, and -0 is below +0.
        FMinimum = "fminimum": FLOAT_BINARY, Never, Greatest, Ordered;
        /// The maximum: a NaN propagates, and -0 is below +0.
        FMaximum = "fmaximum": FLOAT_BINARY, Never, Least, Ordered;
        /// The minimum: a NaN is ignored, and -0 is below +0.
        FMinimumNum = "fminimumnum": FLOAT_BINARY, Never, Lacking, Ordered;
        /// The maximum: a NaN is ignored, and -0 is below +0.
        FMaximumNum = "fmaximumnum": FLOAT_BINARY, Never, Lacking, Ordered;
        /// The minimum: a quiet NaN is ignored, a signalling one may propagate, and either zero will do.
        FMinNum = "fminnum": FLOAT_BINARY, Never, Lacking, Ordered;
        /// The maximum: a quiet NaN is ignored, a signalling one may propagate, and either zero will do.
        FMaxNum = "fmaxnum": FLOAT_BINARY, Never, Lacking, Ordered;
        /// Square root.
        FSqrt = "fsqrt": FLOAT_UNARY, Never, Lacking, Ordered;
        /// Flips the sign bit.
        FNeg = "fneg": FLOAT_UNARY, Never, Lacking, Ordered;
        /// Clears the sign bit.
        FAbs = "fabs": FLOAT_UNARY, Never, Lacking, Ordered;
        /// Rounds down to a whole number.
        FFloor = "ffloor": FLOAT_UNARY, Never, Lacking, Ordered;
        /// Rounds up to a whole number.
        FCeil = "fceil": FLOAT_UNARY, Never, Lacking, Ordered;
        /// Rounds toward zero to a whole number.
        FTrunc = "ftrunc": FLOAT_UNARY, Never, Lacking, Ordered;
        /// The nearest whole number; a tie goes to the even one.
        FRoundEven = "froundeven": FLOAT_UNARY, Never, Lacking, Ordered;
        /// The nearest whole number; a tie goes away from zero.
        FRound = "fround": FLOAT_UNARY, Never, Lacking, Ordered;
        /// `a * b + c`, rounded once.
        Fma = "fma": FLOAT_TERNARY, Never, Lacking, Ordered;
        /// Equal, and neither is a NaN.
        FCmpOeq = "fcmp_oeq": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Not equal, or either is a NaN.
        FCmpUne = "fcmp_une": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Less than, and neither is a NaN.
        FCmpOlt = "fcmp_olt": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Less or equal, and neither is a NaN.
        FCmpOle = "fcmp_ole": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Greater than, and neither is a NaN.
        FCmpOgt = "fcmp_ogt": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Greater or equal, and neither is a NaN.
        FCmpOge = "fcmp_oge": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Neither is a NaN.
        FCmpOrd = "fcmp_ord": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Either is a NaN.
        FCmpUno = "fcmp_uno": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// The second operand where the first is true, else the third.
        Select = "select": SELECT, By(Any), Lacking, Ordered;
        /// The operand, with some fixed value in place of poison.
        Freeze = "freeze": FREEZE, Never, Lacking, Ordered;
        /// The same bits as another type, lowest lane first.
        Bitcast = "bitcast": SAME_BITS, Never, Lacking, Ordered;
        /// Widens an integer by its sign.
        SExt = "sext": WIDEN_INT, Never, Lacking, Ordered;
        /// Widens an integer with zeros.
        ZExt = "zext": WIDEN_INT, Never, Lacking, Ordered;
        /// The low bits of an integer.
        Trunc = "trunc": NARROW_INT, Never, Lacking, Ordered;
        /// Widens a float.
        FpExt = "fpext": WIDEN_FLOAT, Never, Lacking, Ordered;
        /// Rounds a float to a narrower one.
        FpTrunc = "fptrunc": NARROW_FLOAT, Never, Lacking, Ordered;
        /// Rounds a signed integer to a float.
        SiToFp = "sitofp": INT_TO_FLOAT, Never, Lacking, Ordered;
        /// Rounds an unsigned integer to a float.
        UiToFp = "uitofp": INT_TO_FLOAT, Never, Lacking, Ordered;
        /// A float as a signed integer, toward zero; poison if that does not fit.
        FpToSi = "fptosi": FLOAT_TO_INT, Never, Lacking, Ordered;
        /// A float as an unsigned integer, toward zero; poison if that does not fit.
        FpToUi = "fptoui": FLOAT_TO_INT, Never, Lacking, Ordered;
        /// A scalar in every lane.
        Splat = "splat": SPLAT, Never, Lacking, Ordered;
        /// A vector from one scalar a lane.
        BuildVector = "build_vector": ANY_COUNT, Never, Lacking, Ordered;
        /// `(vector, scalar, index)`: the vector with that lane replaced. An index out of range gives poison.
        InsertLane = "insert_lane": INSERT, Never, Lacking, Ordered;
        /// `(vector, index)`: that lane. An index out of range gives poison.
        ExtractLane = "extract_lane": EXTRACT, Never, Lacking, Ordered;
        /// Integers or vectors joined, low part first.
        Concat = "concat": ANY_COUNT, Never, Lacking, Ordered;
        /// `(vector, indices)`: the lanes that the indices pick; one out of range gives 0.
        Swizzle = "swizzle": SWIZZLE, Never, Lacking, Ordered;
        /// Lanes of two vectors, picked by a constant mask.
        Shuffle = "shuffle": SHUFFLE, Never, Lacking, Ordered;
    }
    // The second column is the operation that joins two lanes.
    reductions {
        /// The `add` of all lanes.
        ReduceAdd = "reduce_add": INT_REDUCTION, Add;
        /// The `umin` of all lanes.
        ReduceUMin = "reduce_umin": INT_REDUCTION, UMin;
        /// The `fminimum` of all lanes.
        ReduceFMinimum = "reduce_fminimum": FLOAT_REDUCTION, FMinimum;
        /// The `mul` of all lanes.
        ReduceMul = "reduce_mul": INT_REDUCTION, Mul;
        /// The `and` of all lanes.
        ReduceAnd = "reduce_and": INT_REDUCTION, And;
        /// The `or` of all lanes.
        ReduceOr = "reduce_or": INT_REDUCTION, Or;
        /// The `xor` of all lanes.
        ReduceXor = "reduce_xor": INT_REDUCTION, Xor;
        /// The `smin` of all lanes.
        ReduceSMin = "reduce_smin": INT_REDUCTION, SMin;
        /// The `smax` of all lanes.
        ReduceSMax = "reduce_smax": INT_REDUCTION, SMax;
        /// The `umax` of all lanes.
        ReduceUMax = "reduce_umax": INT_REDUCTION, UMax;
        /// The `fmaximum` of all lanes.
        ReduceFMaximum = "reduce_fmaximum": FLOAT_REDUCTION, FMaximum;
        /// The `fadd` of all lanes, one after another from lane 0.
        ReduceFAdd = "reduce_fadd": FLOAT_REDUCTION, FAdd;
    }
    // A dag in the prelude is both the meaning and the last lowering of these.
    derived {
        /// The bits of the first operand that the second lacks.
        AndNot = "andnot": INT_BINARY, By(Any), Zero, Ordered;
        /// Bits of the second operand where the first has ones, and else of the third.
        BitSelect = "bitselect": INT_TERNARY, By(Any), Lacking, Ordered;
        /// `(high, low, count)`: the high half of the pair, shifted left by the count modulo the width.
        FShl = "fshl": INT_TERNARY, Never, Lacking, Ordered;
        /// `(high, low, count)`: the low half of the pair, shifted right by the count modulo the width.
        FShr = "fshr": INT_TERNARY, Never, Lacking, Ordered;
        /// `(vector, i32)`: `shl` of every lane by one count, modulo the width.
        ShlScalar = "shl_scalar": BY_SCALAR, Never, Lacking, Ordered;
        /// `(vector, i32)`: `lshr` of every lane by one count, modulo the width.
        LShrScalar = "lshr_scalar": BY_SCALAR, Never, Lacking, Ordered;
        /// `(vector, i32)`: `ashr` of every lane by one count, modulo the width.
        AShrScalar = "ashr_scalar": BY_SCALAR, Never, Lacking, Ordered;
        /// The signed average, rounded down.
        SAvgFloor = "savg_floor": INT_BINARY, By(Sign), Lacking, Commutes;
        /// The signed average, rounded up.
        SAvgCeil = "savg_ceil": INT_BINARY, By(Sign), Lacking, Commutes;
        /// The unsigned average, rounded down.
        UAvgFloor = "uavg_floor": INT_BINARY, By(Zeros), Lacking, Commutes;
        /// The unsigned average, rounded up.
        UAvgCeil = "uavg_ceil": INT_BINARY, By(Zeros), Lacking, Commutes;
        /// The distance between two signed integers, as an unsigned one.
        SAbd = "sabd": INT_BINARY, By(Sign), Lacking, Commutes;
        /// The distance between two unsigned integers.
        UAbd = "uabd": INT_BINARY, By(Zeros), Zero, Commutes;
        /// Whether the signed sum wraps.
        SAddOverflow = "sadd_overflow": INT_COMPARE, Never, Lacking, Commutes;
        /// Whether the unsigned sum wraps.
        UAddOverflow = "uadd_overflow": INT_COMPARE, Never, Lacking, Commutes;
        /// Whether the signed difference wraps.
        SSubOverflow = "ssub_overflow": INT_COMPARE, Never, Lacking, Ordered;
        /// Whether the unsigned difference wraps.
        USubOverflow = "usub_overflow": INT_COMPARE, Never, Lacking, Ordered;
        /// Whether the signed product wraps.
        SMulOverflow = "smul_overflow": INT_COMPARE, Never, Lacking, Commutes;
        /// Whether the unsigned product wraps.
        UMulOverflow = "umul_overflow": INT_COMPARE, Never, Lacking, Commutes;
        /// The narrower signed integer that is nearest to a signed one.
        TruncSSat = "trunc_ssat": NARROW_INT, Never, Lacking, Ordered;
        /// The narrower unsigned integer that is nearest to an unsigned one.
        TruncUSat = "trunc_usat": NARROW_INT, Never, Lacking, Ordered;
        /// The narrower unsigned integer that is nearest to a signed one.
        TruncSSatU = "trunc_ssat_u": NARROW_INT, Never, Lacking, Ordered;
        /// `trunc_ssat` of two vectors to half their width, joined.
        NarrowSSat = "narrow_ssat": NARROW_TWO, Never, Lacking, Ordered;
        /// `trunc_ssat_u` of two vectors to half their width, joined.
        NarrowSSatU = "narrow_ssat_u": NARROW_TWO, Never, Lacking, Ordered;
        /// The whole signed product, in twice the width.
        SMulWide = "smul_wide": WIDE_PRODUCT, Never, Lacking, Commutes;
        /// The whole unsigned product, in twice the width.
        UMulWide = "umul_wide": WIDE_PRODUCT, Never, Lacking, Commutes;
        /// The product of signed fractions from -1 to 1, such as Q15. It rounds a tie up, and saturates.
        SMulFraction = "smul_fraction": INT_BINARY, Never, Lacking, Commutes;
        /// `sext` of the lower half of the lanes, to twice their width.
        SExtLow = "sext_low": WIDEN_HALF, Never, Lacking, Ordered;
        /// `sext` of the upper half of the lanes, to twice their width.
        SExtHigh = "sext_high": WIDEN_HALF, Never, Lacking, Ordered;
        /// `zext` of the lower half of the lanes, to twice their width.
        ZExtLow = "zext_low": WIDEN_HALF, Never, Lacking, Ordered;
        /// `zext` of the upper half of the lanes, to twice their width.
        ZExtHigh = "zext_high": WIDEN_HALF, Never, Lacking, Ordered;
        /// `smul_wide` of the lower half of the lanes.
        SMulLow = "smul_low": MULTIPLY_HALVES, Never, Lacking, Commutes;
        /// `smul_wide` of the upper half of the lanes.
        SMulHigh = "smul_high": MULTIPLY_HALVES, Never, Lacking, Commutes;
        /// `umul_wide` of the lower half of the lanes.
        UMulLow = "umul_low": MULTIPLY_HALVES, Never, Lacking, Commutes;
        /// `umul_wide` of the upper half of the lanes.
        UMulHigh = "umul_high": MULTIPLY_HALVES, Never, Lacking, Commutes;
        /// The signed sum of each two neighbouring lanes, in twice their width.
        SAddPairs = "sadd_pairs": PAIRS, Never, Lacking, Ordered;
        /// The unsigned sum of each two neighbouring lanes, in twice their width.
        UAddPairs = "uadd_pairs": PAIRS, Never, Lacking, Ordered;
        /// The sum of each two neighbouring signed products, in twice the width.
        SDot2 = "sdot2": DOT_2, Never, Lacking, Commutes;
        /// `(a, b, sum)`: `sdot2`, added to `sum`.
        SDot2Add = "sdot2_add": DOT_2_ADD, Never, Lacking, Ordered;
        /// `(a, b, sum)`: each four neighbouring signed products, added to a lane of four times the width.
        SDot4Add = "sdot4_add": DOT_4_ADD, Never, Lacking, Ordered;
        /// The same as `sdot4_add`, on unsigned lanes.
        UDot4Add = "udot4_add": DOT_4_ADD, Never, Lacking, Ordered;
        /// The same as `sdot4_add`, where `a` is unsigned and `b` signed.
        USDot4Add = "usdot4_add": DOT_4_ADD, Never, Lacking, Ordered;
        /// `(vector, index)`: that lane, of under 32 bits, widened to `i32` by its sign.
        SExtLane = "sext_lane": EXTRACT_TO_WORD, Never, Lacking, Ordered;
        /// `(vector, index)`: that lane, of under 32 bits, widened to `i32` with zeros.
        ZExtLane = "zext_lane": EXTRACT_TO_WORD, Never, Lacking, Ordered;
        /// The sign of each lane as one bit of an `i32`, lane 0 lowest. From 33 to 64 lanes give an `i64`.
        BitMask = "bitmask": SIGN_BITS, Never, Lacking, Ordered;
        /// An `i32` that is 1 if some lane is not zero, and else 0.
        AnyTrue = "any_true": TEST_LANES, Never, Lacking, Ordered;
        /// An `i32` that is 1 if no lane is zero, and else 0.
        AllTrue = "all_true": TEST_LANES, Never, Lacking, Ordered;
        /// Not equal, and neither is a NaN.
        FCmpOne = "fcmp_one": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Equal, or either is a NaN.
        FCmpUeq = "fcmp_ueq": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Less than, or either is a NaN.
        FCmpUlt = "fcmp_ult": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Less or equal, or either is a NaN.
        FCmpUle = "fcmp_ule": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Greater than, or either is a NaN.
        FCmpUgt = "fcmp_ugt": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// Greater or equal, or either is a NaN.
        FCmpUge = "fcmp_uge": FLOAT_COMPARE, Never, Lacking, Ordered;
        /// The second operand if it is less than the first, and else the first.
        FPMin = "fpmin": FLOAT_BINARY, Never, Lacking, Ordered;
        /// The second operand if it is greater than the first, and else the first.
        FPMax = "fpmax": FLOAT_BINARY, Never, Lacking, Ordered;
        /// A float as a signed integer, toward zero. It saturates, and a NaN gives 0.
        FpToSiSat = "fptosi_sat": FLOAT_TO_INT, Never, Lacking, Ordered;
        /// A float as an unsigned integer, toward zero. It saturates, and a NaN gives 0.
        FpToUiSat = "fptoui_sat": FLOAT_TO_INT, Never, Lacking, Ordered;
        /// `sitofp` of the lower half of the lanes, to floats of twice their width.
        SiToFpLow = "sitofp_low": HALF_TO_FLOAT, Never, Lacking, Ordered;
        /// `uitofp` of the lower half of the lanes, to floats of twice their width.
        UiToFpLow = "uitofp_low": HALF_TO_FLOAT, Never, Lacking, Ordered;
        /// `fpext` of the lower half of the lanes, to twice their width.
        FpExtLow = "fpext_low": WIDEN_FLOAT_HALF, Never, Lacking, Ordered;
        /// `fptrunc` to half the width, followed by as many lanes of zero.
        FpTruncZero = "fptrunc_zero": NARROW_FLOAT_PADDED, Never, Lacking, Ordered;
        /// `fptosi_sat` to half the width, followed by as many lanes of zero.
        FpToSiSatZero = "fptosi_sat_zero": TO_INT_PADDED, Never, Lacking, Ordered;
        /// `fptoui_sat` to half the width, followed by as many lanes of zero.
        FpToUiSatZero = "fptoui_sat_zero": TO_INT_PADDED, Never, Lacking, Ordered;
    }
}
