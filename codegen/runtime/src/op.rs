//! The operations that can be lowered, and the types that suit each.

// Only lowering reads most columns.
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) mod facts;
mod table;
mod typing;

pub use table::{IntegerOp, IntrinsicId, Op};
pub use typing::{OpShape, Role};

use self::facts::{Fill, Nature, Widening};
use self::typing::Domain;
use crate::Type;

impl Op {
    /// Its name in descriptions. Only the target knows that of an intrinsic, which gives `"intrinsic"` here.
    pub const fn name(self) -> &'static str {
        self.row().name
    }
}

#[doc(hidden)]
impl Op {
    #[inline]
    pub const fn shape(self) -> OpShape {
        self.row().typing.shape
    }

    /// None are listed for an intrinsic, or where their number varies.
    #[inline]
    pub const fn operand_roles(self) -> &'static [Role] {
        self.row().typing.operands
    }

    pub const fn result_role(self) -> Role {
        self.row().typing.result
    }

    /// The position of the operand that is a lane's index.
    #[inline]
    pub const fn index_operand(self) -> Option<usize> {
        if let [before @ .., Role::Index] = self.operand_roles() { Some(before.len()) } else { None }
    }

    /// The position of the operand whose type it is named with. Without one, that is the type of its result.
    #[inline]
    pub const fn named_operand(self) -> Option<usize> {
        match self {
            Self::Splat | Self::BuildVector => None,
            Self::Select => Some(1),
            _ => Some(0),
        }
    }

    /// Whether a caller says what type its result has.
    #[inline]
    pub const fn has_chosen_result(self) -> bool {
        matches!(self.result_role(), Role::Chosen(_)) || matches!(self, Self::Concat)
    }

    /// Its position in [`DERIVED`](Self::DERIVED), if it has one.
    pub fn derived_position(self) -> Option<usize> {
        let position = (self.code() as usize).checked_sub(Self::ALL.len() - Self::DERIVED.len());
        position.filter(|&position| position < Self::DERIVED.len())
    }

    /// Whether its two operands may change places.
    pub const fn commutes(self) -> bool {
        matches!(self.row().nature, Nature::Commutes)
    }

    /// Whether some second operand is undefined behaviour.
    pub const fn traps(self) -> bool {
        matches!(self.row().nature, Nature::Traps)
    }

    /// Whether a C function for it would declare its integers signed.
    pub const fn is_signed(self) -> bool {
        use Op::*;
        match self.row().widening {
            Widening::By(fill) | Widening::Shift(fill) | Widening::Clamped(fill, _) | Widening::HighProduct(fill) => {
                !matches!(fill, Fill::Zeros)
            }
            Widening::Rotation | Widening::Reversal | Widening::LeadingZeros | Widening::TrailingZeros => false,
            Widening::Never => matches!(
                self,
                SExt | SiToFp
                    | FpToSi
                    | FpToSiSat
                    | SAddOverflow
                    | SSubOverflow
                    | SMulOverflow
                    | SMulWide
                    | SMulFraction
                    | TruncSSat
                    | TruncSSatU
            ),
        }
    }

    /// Whether it gives `i1` lanes.
    pub const fn is_comparison(self) -> bool {
        matches!(self.result_role(), Role::Condition)
    }

    /// Whether it is a float minimum or maximum, whose NaN is one of its inputs.
    pub const fn is_float_extremum(self) -> bool {
        use Op::*;
        let op = if let Some(join) = self.reduces_by() { join } else { self };
        matches!(op, FMinimum | FMaximum | FMinimumNum | FMaximumNum | FMinNum | FMaxNum)
    }

    /// Whether it rounds a float to a whole number.
    pub const fn is_rounding(self) -> bool {
        matches!(self, Self::FFloor | Self::FCeil | Self::FTrunc | Self::FRoundEven | Self::FRound)
    }

    /// Whether each lane of the result depends only on that lane of the operands. False for intrinsics.
    pub fn is_lanewise(self, operands: &[Type], result: Type) -> bool {
        !matches!(self.shape(), OpShape::Lanes | OpShape::Reduction | OpShape::Across | OpShape::Intrinsic)
            && operands.iter().all(|&operand| operand.with_element(result) == result)
    }

    /// Whether it may be named with this type. A conversion also needs a result that suits.
    pub fn suits(self, ty: Type) -> bool {
        let has_result = matches!(self.result_role(), Role::Chosen(_)) || self.result_role().of(ty).is_some();
        match self {
            Self::BuildVector => ty.is_vector() && !ty.is_scalable(),
            Self::Concat => ty.is_vector() || ty.is_int(),
            _ => self.row().typing.domain.has(ty) && has_result,
        }
    }

    /// The same bits in lanes of the kind that it computes on.
    pub fn reinterpreted(self, ty: Type) -> Type {
        match self.row().typing.domain {
            Domain::Int | Domain::WholeBytes | Domain::IntVector | Domain::NarrowVector => ty.as_int(),
            Domain::Float | Domain::FloatVector if ty.is_int() => {
                Type::float(ty.element_bits()).map_or(ty, |float| ty.with_element(float))
            }
            Domain::Float | Domain::FloatVector | Domain::Every | Domain::Vector => ty,
        }
    }

    /// Whether operands of these types can give this result. False for intrinsics.
    pub fn accepts(self, operands: &[Type], result: Type) -> bool {
        let shares_element = |vector: &Type| vector.is_vector() && vector.with_lanes(1) == result.with_lanes(1);
        match (self, operands) {
            (_, &[a, b]) if self.shape() == OpShape::IntBinary => a.is_int() && a == b && a == result,
            (Self::Intrinsic(_), _) => false,
            (Self::BuildVector, _) => {
                let are_lanes = operands.iter().all(|&scalar| scalar == result.element());
                self.suits(result) && operands.len() == result.lanes() as usize && are_lanes
            }
            (Self::Concat, [_, _, ..]) => {
                let is_integer = |ty: &Type| ty.is_int() && !ty.is_vector();
                let joins = |part| if result.is_vector() { shares_element(part) } else { is_integer(part) };
                operands.iter().chain([&result]).all(joins)
                    && operands.iter().map(|part| u64::from(part.bits())).sum::<u64>() == u64::from(result.bits())
            }
            (Self::Concat, _) => false,
            (Self::Shuffle, [a, b]) => a == b && shares_element(a) && result.is_vector(),
            _ => {
                let roles = || self.operand_roles().iter().zip(operands);
                let ty = roles().find(|(role, _)| **role == Role::Same).map_or(result, |(_, &ty)| ty);
                operands.len() == self.operand_roles().len()
                    && self.suits(ty)
                    && roles().all(|(role, &own)| role.allows(ty, own))
                    && self.result_role().allows(ty, result)
            }
        }
    }
}
