//! What integer operations give on one lane. Constant folding and the evaluator both compute with this.

use core::ops;

use num_bigint::{BigInt, Sign};

use crate::IntegerOp;

/// The widest lane that `i128` can compute on, with room for a product.
pub const NARROW_BITS: u32 = 64;

/// An integer with room for any result of an operation on its lanes.
pub trait Number:
    Clone
    + Ord
    + From<u32>
    + TryInto<u32>
    + ops::Add<Output = Self>
    + ops::Sub<Output = Self>
    + ops::Mul<Output = Self>
    + ops::Div<Output = Self>
    + ops::Rem<Output = Self>
    + ops::BitAnd<Output = Self>
    + ops::BitOr<Output = Self>
    + ops::BitXor<Output = Self>
    + ops::Shl<u32, Output = Self>
    + ops::Shr<u32, Output = Self>
{
    /// A product, of which only twice the lane's width need be right.
    fn product(self, other: Self) -> Self;
    /// The lane's bits as a signed number.
    fn signed(self, width: u32) -> Self;
    /// The position of the highest set bit, plus one.
    fn length(&self) -> u32;
    /// How many bits are set.
    fn ones(&self) -> u32;
    /// The lane's groups of 1 or 8 bits, in reverse.
    fn reversed(&self, group: u32, width: u32) -> Self;
}

impl Number for i128 {
    #[inline]
    fn product(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline]
    fn signed(self, width: u32) -> Self {
        ((self as i64) << (64 - width) >> (64 - width)) as Self
    }

    #[inline]
    fn length(&self) -> u32 {
        128 - self.leading_zeros()
    }

    #[inline]
    fn ones(&self) -> u32 {
        self.count_ones()
    }

    #[inline]
    fn reversed(&self, group: u32, width: u32) -> Self {
        let bits = *self as u64;
        Self::from(if group == 1 { bits.reverse_bits() } else { bits.swap_bytes() } >> (64 - width))
    }
}

impl Number for BigInt {
    fn product(self, other: Self) -> Self {
        self * other
    }

    fn signed(self, width: u32) -> Self {
        if self.bit((width - 1).into()) { self - (Self::from(1) << width) } else { self }
    }

    fn length(&self) -> u32 {
        self.bits() as u32
    }

    fn ones(&self) -> u32 {
        self.magnitude().count_ones() as u32
    }

    fn reversed(&self, group: u32, width: u32) -> Self {
        let mut digits = self.magnitude().to_radix_le(1 << group);
        digits.resize((width / group) as usize, 0);
        Self::from_radix_be(Sign::Plus, &digits, 1 << group).expect("the digits came from that radix")
    }
}

/// An operation on lanes of `width` bits, given as unsigned numbers. The caller cuts the result to its own width.
///
/// It is `None` where the result is poison or the behaviour undefined.
#[inline(always)]
pub fn integer<N: Number>(op: IntegerOp, a: N, b: N, width: u32) -> Option<N> {
    use IntegerOp::*;
    let number = N::from;
    let truth = |holds: bool| N::from(u32::from(holds));
    let power = |exponent: u32| number(1) << exponent;
    let saturated = |exact: N| exact.clamp(number(0) - power(width - 1), power(width - 1) - number(1));
    let count = |count: N| count.try_into().ok().filter(|&count| count < width);
    let rotated = |a: N, count: u32| a.clone() << count | a >> (width - count);
    Some(match op {
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Add => a + b,
        Sub => a - b,
        Mul => a.product(b),
        UMulH => a.product(b) >> width,
        SMulH => a.signed(width).product(b.signed(width)) >> width,
        UDiv | URem | SDiv | SRem if b == number(0) => return None,
        SDiv | SRem if a == power(width - 1) && b.ones() == width => return None,
        UDiv => a / b,
        URem => a % b,
        SDiv => a.signed(width) / b.signed(width),
        SRem => a.signed(width) % b.signed(width),
        Shl => a << count(b)?,
        LShr => a >> count(b)?,
        AShr => a.signed(width) >> count(b)?,
        RotL => rotated(a, count(b % number(width))?),
        RotR => rotated(a, width - count(b % number(width))?),
        UMin => a.min(b),
        UMax => a.max(b),
        SMin => a.signed(width).min(b.signed(width)),
        SMax => a.signed(width).max(b.signed(width)),
        UAddSat => (a + b).min(power(width) - number(1)),
        USubSat => (a - b).max(number(0)),
        SAddSat => saturated(a.signed(width) + b.signed(width)),
        SSubSat => saturated(a.signed(width) - b.signed(width)),
        Abs => a.clone().min(power(width) - a),
        Ctpop => number(a.ones()),
        Ctlz => number(width - a.length()),
        Cttz => {
            let stopped = a | power(width);
            number((stopped.clone() ^ (stopped - number(1))).length() - 1)
        }
        BSwap => a.reversed(8, width),
        BitReverse => a.reversed(1, width),
        ICmpEq => truth(a == b),
        ICmpNe => truth(a != b),
        ICmpUlt => truth(a < b),
        ICmpUle => truth(a <= b),
        ICmpUgt => truth(a > b),
        ICmpUge => truth(a >= b),
        ICmpSlt => truth(a.signed(width) < b.signed(width)),
        ICmpSle => truth(a.signed(width) <= b.signed(width)),
        ICmpSgt => truth(a.signed(width) > b.signed(width)),
        ICmpSge => truth(a.signed(width) >= b.signed(width)),
    })
}

/// The low `width` bits of `2^(width + shift) / divisor`, from which the multiplier for a division follows.
pub(crate) fn narrow_reciprocal(divisor: u64, shift: u64, width: u32) -> u64 {
    // A division of 128 bits is a library call.
    if width < u32::BITS || width == u32::BITS && shift < width.into() {
        return (1u64 << (u64::from(width) + shift.min(width.into())))
            .checked_div(divisor)
            .map_or(0, |it| it & ((1 << width) - 1));
    }
    let power = 1u128 << shift.min(width.into());
    power.checked_rem(divisor.into()).map_or(0, |rest| ((rest << width) / u128::from(divisor)) as u64)
}

/// The same as [`narrow_reciprocal`], at any width. The caller cuts the result to that.
pub(crate) fn wide_reciprocal(divisor: BigInt, shift: BigInt, width: u32) -> BigInt {
    let power = BigInt::from(1) << (width + u32::try_from(shift).map_or(width, |shift| shift.min(width)));
    power.checked_div(&divisor).unwrap_or_default()
}
