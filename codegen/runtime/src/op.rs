//! The operations that can be lowered, and the types that suit each.

use crate::Type;

/// An intrinsic of one target. A generated `Intrinsic` converts to the [`Op`] that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntrinsicId(#[doc(hidden)] pub u16);

/// Operations whose operands and results are typed alike.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpShape {
    IntUnary,
    IntBinary,
    IntCompare,
    FloatUnary,
    FloatBinary,
    FloatTernary,
    FloatCompare,
    Select,
    Freeze,
    Conversion,
    Lanes,
    Reduction,
    Intrinsic,
}

macro_rules! operations {
    ($($shape:ident { $($(#[doc = $doc:literal])* $variant:ident = $name:literal,)* })*) => {
        /// An operation. On vectors it works lane by lane, unless it says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Op {
            $($($(#[doc = $doc])* $variant,)*)*
            /// An operation that the target's description declares.
            Intrinsic(IntrinsicId),
        }

        impl Op {
            /// Every operation of the prelude.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The prelude's operation of this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$variant),)*)*
                    _ => None,
                }
            }

            /// Its name in descriptions. Only the target knows that of an intrinsic, which gives `"intrinsic"` here.
            pub const fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                    Self::Intrinsic(_) => "intrinsic",
                }
            }

            /// Its position in [`ALL`](Self::ALL). Intrinsics follow those.
            #[cfg(feature = "alloc")]
            #[inline]
            pub(crate) const fn code(self) -> u32 {
                enum Position {
                    $($($variant,)*)*
                }
                match self {
                    $($(Self::$variant => Position::$variant as u32,)*)*
                    Self::Intrinsic(id) => Self::ALL.len() as u32 + id.0 as u32,
                }
            }

            #[doc(hidden)]
            pub const fn description(self) -> &'static str {
                match self {
                    $($(Self::$variant => concat!($($doc),*).trim_ascii(),)*)*
                    Self::Intrinsic(_) => "",
                }
            }

            #[doc(hidden)]
            pub const fn shape(self) -> OpShape {
                match self {
                    $($(Self::$variant)|* => OpShape::$shape,)*
                    Self::Intrinsic(_) => OpShape::Intrinsic,
                }
            }
        }
    };
}

operations! {
    IntBinary {
        /// Wrapping addition.
        Add = "add",
        /// Wrapping subtraction.
        Sub = "sub",
        /// The low half of the product.
        Mul = "mul",
        /// The high half of the signed product.
        SMulH = "smulh",
        /// The high half of the unsigned product.
        UMulH = "umulh",
        /// Signed division, toward zero. A zero divisor and overflow are undefined behaviour.
        SDiv = "sdiv",
        /// Unsigned division. A zero divisor is undefined behaviour.
        UDiv = "udiv",
        /// The remainder of `sdiv`.
        SRem = "srem",
        /// The remainder of `udiv`.
        URem = "urem",
        /// Bitwise and.
        And = "and",
        /// Bitwise or.
        Or = "or",
        /// Bitwise exclusive or.
        Xor = "xor",
        /// Shift left. A count of the width or more gives poison.
        Shl = "shl",
        /// Shift right, filling with zeros. A count of the width or more gives poison.
        LShr = "lshr",
        /// Shift right, filling with the sign. A count of the width or more gives poison.
        AShr = "ashr",
        /// Rotate left, by the count modulo the width.
        RotL = "rotl",
        /// Rotate right, by the count modulo the width.
        RotR = "rotr",
        /// Signed minimum.
        SMin = "smin",
        /// Signed maximum.
        SMax = "smax",
        /// Unsigned minimum.
        UMin = "umin",
        /// Unsigned maximum.
        UMax = "umax",
        /// Signed saturating addition.
        SAddSat = "sadd_sat",
        /// Unsigned saturating addition.
        UAddSat = "uadd_sat",
        /// Signed saturating subtraction.
        SSubSat = "ssub_sat",
        /// Unsigned saturating subtraction.
        USubSat = "usub_sat",
    }
    IntUnary {
        /// Absolute value; the least integer is its own.
        Abs = "abs",
        /// The number of set bits.
        Ctpop = "ctpop",
        /// The number of leading zeros; the width for zero.
        Ctlz = "ctlz",
        /// The number of trailing zeros; the width for zero.
        Cttz = "cttz",
        /// The bytes in reverse, for a width that is a multiple of 8.
        BSwap = "bswap",
        /// The bits in reverse.
        BitReverse = "bitreverse",
    }
    IntCompare {
        /// Equal.
        ICmpEq = "icmp_eq",
        /// Not equal.
        ICmpNe = "icmp_ne",
        /// Signed less than.
        ICmpSlt = "icmp_slt",
        /// Signed less or equal.
        ICmpSle = "icmp_sle",
        /// Signed greater than.
        ICmpSgt = "icmp_sgt",
        /// Signed greater or equal.
        ICmpSge = "icmp_sge",
        /// Unsigned less than.
        ICmpUlt = "icmp_ult",
        /// Unsigned less or equal.
        ICmpUle = "icmp_ule",
        /// Unsigned greater than.
        ICmpUgt = "icmp_ugt",
        /// Unsigned greater or equal.
        ICmpUge = "icmp_uge",
    }
    FloatBinary {
        /// Float addition.
        FAdd = "fadd",
        /// Float subtraction.
        FSub = "fsub",
        /// Float multiplication.
        FMul = "fmul",
        /// Float division.
        FDiv = "fdiv",
        /// The first operand with the sign of the second.
        FCopySign = "fcopysign",
        /// The minimum: a NaN propagates, and -0 is below +0.
        FMinimum = "fminimum",
        /// The maximum: a NaN propagates, and -0 is below +0.
        FMaximum = "fmaximum",
        /// The minimum: a NaN is ignored, and -0 is below +0.
        FMinimumNum = "fminimumnum",
        /// The maximum: a NaN is ignored, and -0 is below +0.
        FMaximumNum = "fmaximumnum",
        /// The minimum: a quiet NaN is ignored, a signalling one may propagate, and either zero will do.
        FMinNum = "fminnum",
        /// The maximum: a quiet NaN is ignored, a signalling one may propagate, and either zero will do.
        FMaxNum = "fmaxnum",
    }
    FloatUnary {
        /// Square root.
        FSqrt = "fsqrt",
        /// Flips the sign bit.
        FNeg = "fneg",
        /// Clears the sign bit.
        FAbs = "fabs",
    }
    FloatTernary {
        /// `a * b + c`, rounded once.
        Fma = "fma",
    }
    FloatCompare {
        /// Equal, and neither is a NaN.
        FCmpOeq = "fcmp_oeq",
        /// Not equal, or either is a NaN.
        FCmpUne = "fcmp_une",
        /// Less than, and neither is a NaN.
        FCmpOlt = "fcmp_olt",
        /// Less or equal, and neither is a NaN.
        FCmpOle = "fcmp_ole",
        /// Greater than, and neither is a NaN.
        FCmpOgt = "fcmp_ogt",
        /// Greater or equal, and neither is a NaN.
        FCmpOge = "fcmp_oge",
        /// Neither is a NaN.
        FCmpOrd = "fcmp_ord",
        /// Either is a NaN.
        FCmpUno = "fcmp_uno",
    }
    Select {
        /// The second operand where the first is true, else the third.
        Select = "select",
    }
    Freeze {
        /// The operand, with some fixed value in place of poison.
        Freeze = "freeze",
    }
    Conversion {
        /// The same bits as another type, lowest lane first.
        Bitcast = "bitcast",
        /// Widens an integer by its sign.
        SExt = "sext",
        /// Widens an integer with zeros.
        ZExt = "zext",
        /// The low bits of an integer.
        Trunc = "trunc",
        /// Widens a float.
        FpExt = "fpext",
        /// Rounds a float to a narrower one.
        FpTrunc = "fptrunc",
        /// Rounds a signed integer to a float.
        SiToFp = "sitofp",
        /// Rounds an unsigned integer to a float.
        UiToFp = "uitofp",
        /// A float as a signed integer, toward zero; poison if that does not fit.
        FpToSi = "fptosi",
        /// A float as an unsigned integer, toward zero; poison if that does not fit.
        FpToUi = "fptoui",
    }
    Lanes {
        /// A scalar in every lane.
        Splat = "splat",
        /// A vector from one scalar a lane.
        BuildVector = "build_vector",
        /// `(vector, scalar, index)`: the vector with that lane replaced. An index out of range gives poison.
        InsertLane = "insert_lane",
        /// `(vector, index)`: that lane. An index out of range gives poison.
        ExtractLane = "extract_lane",
        /// Integers or vectors joined, low part first.
        Concat = "concat",
        /// `(vector, indices)`: the lanes that the indices pick; one out of range gives 0.
        Swizzle = "swizzle",
        /// Lanes of two vectors, picked by a constant mask.
        Shuffle = "shuffle",
    }
    Reduction {
        /// The `add` of all lanes.
        ReduceAdd = "reduce_add",
        /// The `umin` of all lanes.
        ReduceUMin = "reduce_umin",
        /// The `fminimum` of all lanes.
        ReduceFMinimum = "reduce_fminimum",
    }
}

#[doc(hidden)]
impl Op {
    /// Whether it gives `i1` lanes.
    pub const fn is_comparison(self) -> bool {
        matches!(self.shape(), OpShape::IntCompare | OpShape::FloatCompare)
    }

    /// Whether it is a float minimum or maximum, whose NaN is one of its inputs.
    pub const fn is_float_extremum(self) -> bool {
        use Op::*;
        matches!(self, FMinimum | FMaximum | FMinimumNum | FMaximumNum | FMinNum | FMaxNum | ReduceFMinimum)
    }

    /// The operation with which a reduction joins two lanes.
    pub const fn reduces_by(self) -> Option<Self> {
        match self {
            Self::ReduceAdd => Some(Self::Add),
            Self::ReduceUMin => Some(Self::UMin),
            Self::ReduceFMinimum => Some(Self::FMinimum),
            _ => None,
        }
    }

    /// Whether each lane of the result depends only on that lane of the operands. False for intrinsics.
    pub fn is_lanewise(self, operands: &[Type], result: Type) -> bool {
        !matches!(self.shape(), OpShape::Lanes | OpShape::Reduction | OpShape::Intrinsic)
            && operands.iter().all(|&operand| same_lanes(operand, result))
    }

    /// Whether operands of these types can give this result. False for intrinsics.
    pub fn accepts(self, operands: &[Type], result: Type) -> bool {
        let alike = |count| operands.len() == count && operands.iter().all(|&operand| operand == result);
        let compares = |a: Type, b| a == b && result == a.with_element(Type::I1);
        match (self.shape(), operands) {
            (OpShape::IntUnary, _) => {
                result.is_int() && alike(1) && (self != Self::BSwap || result.element_bits().is_multiple_of(8))
            }
            (OpShape::IntBinary, _) => result.is_int() && alike(2),
            (OpShape::FloatUnary, _) => result.is_float() && alike(1),
            (OpShape::FloatBinary, _) => result.is_float() && alike(2),
            (OpShape::FloatTernary, _) => result.is_float() && alike(3),
            (OpShape::Freeze, _) => alike(1),
            (OpShape::IntCompare, &[a, b]) => a.is_int() && compares(a, b),
            (OpShape::FloatCompare, &[a, b]) => a.is_float() && compares(a, b),
            (OpShape::Select, &[condition, a, b]) => {
                a == result && b == result && condition == result.with_element(Type::I1)
            }
            (OpShape::Conversion, &[from]) => self.converts(from, result),
            (OpShape::Lanes, _) => self.arranges(operands, result),
            (OpShape::Reduction, &[vector]) => {
                vector.is_vector() && vector.element() == result && result.is_float() == (self == Self::ReduceFMinimum)
            }
            _ => false,
        }
    }

    fn converts(self, from: Type, to: Type) -> bool {
        let (narrower, wider) = (to.element_bits() < from.element_bits(), to.element_bits() > from.element_bits());
        match (self, from.is_int(), to.is_int()) {
            (Self::Bitcast, ..) => from.bits() == to.bits(),
            _ if !same_lanes(from, to) => false,
            (Self::SExt | Self::ZExt, true, true) | (Self::FpExt, false, false) => wider,
            (Self::Trunc, true, true) | (Self::FpTrunc, false, false) => narrower,
            (Self::SiToFp | Self::UiToFp, true, false) | (Self::FpToSi | Self::FpToUi, false, true) => true,
            _ => false,
        }
    }

    fn arranges(self, operands: &[Type], result: Type) -> bool {
        let is_index = |index: Type| index.is_int() && !index.is_vector();
        let fills = |scalar: Type| result.is_vector() && scalar == result.element();
        let shares_element = |vector: Type| vector.is_vector() && fills(vector.element());
        match (self, operands) {
            (Self::Splat, &[scalar]) => fills(scalar),
            (Self::BuildVector, _) => operands.len() == result.lanes() as usize && operands.iter().copied().all(fills),
            (Self::InsertLane, &[vector, scalar, index]) => vector == result && fills(scalar) && is_index(index),
            (Self::ExtractLane, &[vector, index]) => {
                vector.is_vector() && vector.element() == result && is_index(index)
            }
            (Self::Concat, [_, _, ..]) => {
                let joins = |part| if result.is_vector() { shares_element(part) } else { is_index(part) };
                (result.is_vector() || result.is_int())
                    && operands.iter().copied().all(joins)
                    && operands.iter().map(|part| u64::from(part.bits())).sum::<u64>() == u64::from(result.bits())
            }
            (Self::Swizzle, &[vector, indices]) => vector.is_vector() && vector == result && indices == vector.as_int(),
            (Self::Shuffle, &[a, b]) => a == b && shares_element(a),
            _ => false,
        }
    }
}

fn same_lanes(a: Type, b: Type) -> bool {
    a.with_element(b) == b
}
