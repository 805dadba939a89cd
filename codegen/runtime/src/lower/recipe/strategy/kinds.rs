//! The strategies by name.

use core::fmt;

use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    LoadConstants,
    Moves,
    Definition,
    /// A comparison in the form that the target has for it, and then in lanes.
    NativeForm,

    Split,
    /// To this many lanes.
    Widen(u32),
    Unroll,
    /// The same bits as this vector type.
    Recast(Type),

    /// To lanes of this integer.
    Promote(Type),
    Expand,
    LongDivision,
    Multiply(Product),
    Divide(Quotient),
    Remainder,
    Soften,
    /// Computed in lanes of this wider float.
    InWiderFloat(Type),

    /// Two conversions, by way of lanes of this type.
    Through(Type),
    ExtendInPlace,
    /// A change of the lanes' width as a shuffle of their pieces.
    Interleave,
    RoundToOdd,
    BySigned,
    ByIntegers,

    /// Each register on its own.
    ByParts,
    BySelects,
    ByShuffle,
    BySplat,
    BySwizzle,
    PermuteAndBlend,
    ReduceHalves,
    SwizzleHalves,

    MaskToInteger,
    IntegerToMask,
    WeighLanes,
    TestHalves,
    ReduceAsInteger,
}

/// A constant factor, in terms of powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Power,
    NegatedPower,
    Sum,
    Difference,
}

/// A way to divide by a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quotient {
    Power,
    /// By a multiplier that fits in a lane.
    Short,
    /// The same, after shifting the divisor's trailing zeros out.
    Even,
    /// By a multiplier of one bit more, which suits every divisor.
    General,
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Widen(lanes) => return write!(f, "widen to {lanes} lanes"),
            Self::Recast(ty) => return write!(f, "take the bits as {ty}"),
            Self::Promote(ty) => return write!(f, "promote to {ty}"),
            Self::InWiderFloat(ty) => return write!(f, "compute in {ty}"),
            Self::Through(ty) => return write!(f, "convert by way of {ty}"),
            Self::LoadConstants => "load the constants into registers",
            Self::Moves => "move the lanes",
            Self::Split => "split",
            Self::Unroll => "unroll",
            Self::Expand => "expand",
            Self::LongDivision => "divide bit by bit",
            Self::Soften => "soften",
            Self::ExtendInPlace => "extend by masks or shifts",
            Self::Interleave => "shuffle the pieces of the lanes",
            Self::RoundToOdd => "round to odd in f32 first",
            Self::BySigned => "convert as signed",
            Self::ByIntegers => "convert by integer operations",
            Self::ByParts => "take each register on its own",
            Self::BySelects => "select",
            Self::ByShuffle => "shuffle from lane 0",
            Self::BySplat => "splat one lane",
            Self::BySwizzle => "swizzle",
            Self::PermuteAndBlend => "permute each operand, then blend",
            Self::ReduceHalves | Self::TestHalves => "join the halves first",
            Self::Definition => "its definition",
            Self::NativeForm => "compare in the target's own form",
            Self::Multiply(Product::Power) | Self::Divide(Quotient::Power) => "shift by the exponent",
            Self::Multiply(Product::NegatedPower) => "shift and negate",
            Self::Multiply(Product::Sum) => "add two shifts",
            Self::Multiply(Product::Difference) => "subtract two shifts",
            Self::Divide(Quotient::Short) => "multiply by the reciprocal",
            Self::Divide(Quotient::Even) => "shift, then multiply by the reciprocal",
            Self::Divide(Quotient::General) => "multiply by a longer reciprocal",
            Self::Remainder => "subtract the quotient's multiple",
            Self::SwizzleHalves => "look up each half of the table",
            Self::MaskToInteger => "gather the lanes' bits",
            Self::IntegerToMask => "test one bit in each lane",
            Self::WeighLanes => "add a weight for each lane",
            Self::ReduceAsInteger => "compare the mask as an integer",
        })
    }
}
