//! Operations on one integer lane of any width.

use num_bigint::{BigInt, BigUint, Sign};
use tdgen_runtime::{Op, Type};

use super::float;
use crate::format::Format;

/// The result as the bits of a lane of `to`, or `None` if it is poison or undefined.
pub(super) fn wide(op: Op, a: BigUint, b: BigUint, from: Type, to: Type) -> Option<BigUint> {
    let modulus = BigInt::from(1) << to.element_bits();
    let number = match op {
        Op::FpToSi | Op::FpToUi => {
            let number = float::to_big(Format::of(from), a.try_into().ok()?)?;
            let least = if op == Op::FpToSi { -(&modulus >> 1u32) } else { BigInt::ZERO };
            (least <= number && number < least + &modulus).then_some(number)?
        }
        Op::SiToFp => float::from_big(Format::of(to), &signed(&a.into(), from.element_bits())).into(),
        Op::UiToFp => float::from_big(Format::of(to), &a.into()).into(),
        _ => integer(op, a.into(), b.into(), from.element_bits())?,
    };
    (number & (modulus - 1u32)).to_biguint()
}

fn signed(bits: &BigInt, width: u32) -> BigInt {
    if bits.bit((width - 1).into()) { bits - (BigInt::from(1) << width) } else { bits.clone() }
}

fn integer(op: Op, a: BigInt, b: BigInt, width: u32) -> Option<BigInt> {
    let (signed_a, signed_b) = (signed(&a, width), signed(&b, width));
    let top = BigInt::from(1) << (width - 1);
    let saturate = |number: BigInt| number.clamp(-&top, &top - 1);
    let count = || u32::try_from(&b).ok().filter(|&count| count < width);
    let rotate = |count: u32| &a << count | &a >> (width - count);
    let reverse = |radix: u32| {
        let mut digits = a.magnitude().to_radix_le(radix);
        digits.resize((width / radix.ilog2()) as usize, 0);
        BigInt::from_radix_be(Sign::Plus, &digits, radix)
    };
    Some(match op {
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::UMulH => (a * b) >> width,
        Op::SMulH => (signed_a * signed_b) >> width,
        Op::UDiv | Op::URem | Op::SDiv | Op::SRem if b == BigInt::ZERO => return None,
        Op::SDiv | Op::SRem if a == top && signed_b == BigInt::from(-1) => return None,
        Op::UDiv => a / b,
        Op::URem => a % b,
        Op::SDiv => signed_a / signed_b,
        Op::SRem => signed_a % signed_b,
        Op::Shl => a << count()?,
        Op::LShr => a >> count()?,
        Op::AShr => signed_a >> count()?,
        Op::RotL => rotate((b % width).try_into().ok()?),
        Op::RotR => rotate(width - u32::try_from(b % width).ok()?),
        Op::UMin => a.min(b),
        Op::UMax => a.max(b),
        Op::SMin => signed_a.min(signed_b),
        Op::SMax => signed_a.max(signed_b),
        Op::UAddSat => (a + b).min(top * 2 - 1),
        Op::USubSat => (a - b).max(BigInt::ZERO),
        Op::SAddSat => saturate(signed_a + signed_b),
        Op::SSubSat => saturate(signed_a - signed_b),
        Op::Abs => signed_a.magnitude().clone().into(),
        Op::Ctpop => a.magnitude().count_ones().into(),
        Op::Ctlz => (u64::from(width) - a.bits()).into(),
        Op::Cttz => a.trailing_zeros().unwrap_or(width.into()).into(),
        Op::BSwap => reverse(256)?,
        Op::BitReverse => reverse(2)?,
        Op::ICmpEq => (a == b).into(),
        Op::ICmpNe => (a != b).into(),
        Op::ICmpUlt => (a < b).into(),
        Op::ICmpUle => (a <= b).into(),
        Op::ICmpUgt => (a > b).into(),
        Op::ICmpUge => (a >= b).into(),
        Op::ICmpSlt => (signed_a < signed_b).into(),
        Op::ICmpSle => (signed_a <= signed_b).into(),
        Op::ICmpSgt => (signed_a > signed_b).into(),
        Op::ICmpSge => (signed_a >= signed_b).into(),
        Op::SExt => signed_a,
        Op::ZExt | Op::Trunc => a,
        _ => unreachable!("{op:?} is no integer operation"),
    })
}
