//! What is known of the bits of an integer, in each lane that is not poison.

use crate::select::terms::{lane_mask, signed};
use crate::semantics::NARROW_BITS;
use crate::{Op, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known {
    /// The bits that are zero.
    pub zeros: u64,
    /// How many bits below the sign are copies of it, at least.
    pub signs: u32,
}

/// What is known of an operand, the width of its lanes, and what they all hold if it is such a constant.
type Operand = (Known, u32, Option<u64>);

impl Known {
    pub(super) const NOTHING: Self = Self { zeros: 0, signs: 0 };

    pub(super) fn of_lanes(width: u32, lanes: impl Iterator<Item = u64>) -> Self {
        let of_lane = |lane: u64| {
            let number = signed(lane, width);
            let signs = (number ^ (number >> 63)).leading_zeros() + width - NARROW_BITS - 1;
            Self { zeros: !lane & lane_mask(width), signs }
        };
        lanes.take_while(|_| width <= NARROW_BITS).map(of_lane).reduce(Self::either).unwrap_or(Self::NOTHING)
    }

    #[inline]
    pub(super) fn of_operation(op: Op, ty: Type, count: usize, operand: impl Fn(usize) -> Operand) -> Self {
        let width = ty.element_bits();
        if !ty.is_int() || width > NARROW_BITS || count == 0 {
            return Self::NOTHING;
        }
        let ((a, from, _), (b, _, constant)) = (operand(0), operand(count - 1));
        if from > NARROW_BITS {
            return Self::NOTHING;
        }
        let shift = constant.filter(|&count| count < width.into()).map(|count| count as u32);
        let (length_a, length_b) = (a.length(from), b.length(from));
        // Zeros above this many bits, and below that many.
        let within = |length: u32, low: u32| Self { zeros: !ones(length) | ones(low), signs: 0 };
        let signs = |signs: u32| Self { zeros: 0, signs };
        let (low_a, low_b, fewer_signs) = (a.zeros.trailing_ones(), b.zeros.trailing_ones(), a.signs.min(b.signs));
        let known = match (op, shift) {
            (Op::And, _) => Self { zeros: a.zeros | b.zeros, signs: fewer_signs },
            (Op::AndNot, _) => Self { signs: fewer_signs, ..a },
            (Op::Or | Op::Xor | Op::UMax | Op::SMin | Op::SMax | Op::Shuffle, _) => a.either(b).bounded(op, b, width),
            (Op::UMin, _) => a.either(b).and(within(length_a.min(length_b), 0)),
            (Op::Select | Op::BitSelect, _) if op == Op::Select || a.signs + 1 == width => operand(1).0.either(b),
            (Op::InsertLane, _) => a.either(operand(1).0),
            (Op::Splat | Op::ExtractLane, _) => a,
            (Op::BuildVector | Op::Concat, _) if from == width => {
                (1..count).fold(a, |all, position| all.either(operand(position).0))
            }
            (Op::Add, _) => {
                within(length_a.max(length_b) + 1, low_a.min(low_b)).and(signs(fewer_signs.saturating_sub(1)))
            }
            (Op::Sub, _) => within(width, low_a.min(low_b)).and(signs(fewer_signs.saturating_sub(1))),
            (Op::Mul, _) => {
                within(length_a + length_b, low_a + low_b).and(signs((a.signs + b.signs).saturating_sub(width)))
            }
            (Op::UMulWide, _) => within(length_a + length_b, low_a + low_b),
            (Op::SMulWide, _) => signs(a.signs + b.signs),
            (Op::UMulH, _) => within((length_a + length_b).saturating_sub(width), 0),
            (Op::Shl, Some(count)) => {
                Self { zeros: a.zeros << count | ones(count), signs: a.signs.saturating_sub(count) }
            }
            (Op::Shl, None) => within(width, low_a),
            (Op::LShr, Some(count)) => Self { zeros: a.zeros >> count | !ones(width - count), signs: 0 },
            (Op::AShr, Some(count)) => Self { zeros: (signed(a.zeros, width) >> count) as u64, signs: a.signs + count },
            (Op::AShr, None) => signs(a.signs),
            (Op::LShr | Op::UDiv | Op::USubSat, _) => within(length_a, 0),
            (Op::URem, _) => within(length_a.min(length_b), 0),
            (Op::UAbd | Op::UAvgFloor | Op::UAvgCeil, _) => within(length_a.max(length_b), 0),
            (Op::Ctpop | Op::Ctlz | Op::Cttz, _) => within(width.ilog2() + 1, 0),
            (Op::AnyTrue | Op::AllTrue, _) => within(1, 0),
            (Op::SExt | Op::ZExt, _) => a.extended(op, from, width),
            (Op::Trunc, _) => Self { zeros: a.zeros, signs: a.signs.saturating_sub(from - width) },
            _ => Self::NOTHING,
        };
        known.settled(width)
    }

    /// What is known once a value of `from` bits is extended to `width`.
    pub(super) fn extended(self, extension: Op, from: u32, width: u32) -> Self {
        match extension {
            _ if width > NARROW_BITS => Self::NOTHING,
            Op::SExt => {
                Self { zeros: signed(self.zeros, from) as u64, signs: self.signs + width - from }.settled(width)
            }
            _ => Self { zeros: self.zeros | !ones(from), signs: 0 }.settled(width),
        }
    }

    /// A signed maximum with a value that is not negative is not negative either.
    fn bounded(self, op: Op, other: Self, width: u32) -> Self {
        if op == Op::SMax { Self { zeros: self.zeros | other.zeros & 1 << (width - 1), ..self } } else { self }
    }

    /// Cuts it to a lane, and counts leading zeros as signs and the reverse.
    #[inline]
    fn settled(self, width: u32) -> Self {
        let signs = self.signs.min(width - 1);
        let is_positive = self.zeros >> (width - 1) & 1 != 0;
        let zeros = (self.zeros | if is_positive { !ones(width - 1 - signs) } else { 0 }) & lane_mask(width);
        let settled = Self { zeros, signs };
        Self { signs: signs.max((width - settled.length(width)).saturating_sub(1)), ..settled }
    }

    /// How many low bits may be set.
    #[inline]
    fn length(self, width: u32) -> u32 {
        NARROW_BITS - (!self.zeros & lane_mask(width)).leading_zeros()
    }

    fn either(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, signs: self.signs.min(other.signs) }
    }

    fn and(self, other: Self) -> Self {
        Self { zeros: self.zeros | other.zeros, signs: self.signs.max(other.signs) }
    }
}

fn ones(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}
