//! What integer operations give on one lane. Constant folding and the evaluator both compute with this.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Rem, Shl, Shr, Sub};

use num_bigint::{BigInt, Sign};

use crate::Op;

/// The widest lane that `i128` can compute on, with room for a product.
pub const NARROW_BITS: u32 = 64;

/// An integer with room for any result of an operation on its lanes.
pub trait Number:
    Clone
    + Ord
    + From<u32>
    + TryInto<u32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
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
///
/// # Panics
/// If the operation is not one on integer lanes.
#[inline(always)]
pub fn integer<N: Number>(op: Op, a: N, b: N, width: u32) -> Option<N> {
    let number = N::from;
    let truth = |holds: bool| N::from(u32::from(holds));
    let power = |exponent: u32| number(1) << exponent;
    let saturated = |exact: N| exact.clamp(number(0) - power(width - 1), power(width - 1) - number(1));
    let count = |count: N| count.try_into().ok().filter(|&count| count < width);
    let rotated = |a: N, count: u32| a.clone() << count | a >> (width - count);
    Some(match op {
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a.product(b),
        Op::UMulH => a.product(b) >> width,
        Op::SMulH => a.signed(width).product(b.signed(width)) >> width,
        Op::UDiv | Op::URem | Op::SDiv | Op::SRem if b == number(0) => return None,
        Op::SDiv | Op::SRem if a == power(width - 1) && b.ones() == width => return None,
        Op::UDiv => a / b,
        Op::URem => a % b,
        Op::SDiv => a.signed(width) / b.signed(width),
        Op::SRem => a.signed(width) % b.signed(width),
        Op::Shl => a << count(b)?,
        Op::LShr => a >> count(b)?,
        Op::AShr => a.signed(width) >> count(b)?,
        Op::RotL => rotated(a, count(b % number(width))?),
        Op::RotR => rotated(a, width - count(b % number(width))?),
        Op::UMin => a.min(b),
        Op::UMax => a.max(b),
        Op::SMin => a.signed(width).min(b.signed(width)),
        Op::SMax => a.signed(width).max(b.signed(width)),
        Op::UAddSat => (a + b).min(power(width) - number(1)),
        Op::USubSat => (a - b).max(number(0)),
        Op::SAddSat => saturated(a.signed(width) + b.signed(width)),
        Op::SSubSat => saturated(a.signed(width) - b.signed(width)),
        Op::Abs => a.clone().min(power(width) - a),
        Op::Ctpop => number(a.ones()),
        Op::Ctlz => number(width - a.length()),
        Op::Cttz => {
            let stopped = a | power(width);
            number((stopped.clone() ^ (stopped - number(1))).length() - 1)
        }
        Op::BSwap => a.reversed(8, width),
        Op::BitReverse => a.reversed(1, width),
        Op::ICmpEq => truth(a == b),
        Op::ICmpNe => truth(a != b),
        Op::ICmpUlt => truth(a < b),
        Op::ICmpUle => truth(a <= b),
        Op::ICmpUgt => truth(a > b),
        Op::ICmpUge => truth(a >= b),
        Op::ICmpSlt => truth(a.signed(width) < b.signed(width)),
        Op::ICmpSle => truth(a.signed(width) <= b.signed(width)),
        Op::ICmpSgt => truth(a.signed(width) > b.signed(width)),
        Op::ICmpSge => truth(a.signed(width) >= b.signed(width)),
        Op::SExt => a.signed(width),
        Op::ZExt | Op::Trunc => a,
        _ => unreachable!("{op:?} is no integer operation"),
    })
}
