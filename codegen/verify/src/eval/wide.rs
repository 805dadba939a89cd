//! Operations on one integer lane of any width.

use num_bigint::{BigInt, BigUint};
use tdgen_runtime::semantics::{self, Number};
use tdgen_runtime::{Op, Type};

use super::float;
use crate::format::Format;

/// The result as the bits of a lane of `to`, or `None` if it is poison or undefined.
pub(super) fn wide(op: Op, a: BigUint, b: BigUint, from: Type, to: Type) -> Option<BigUint> {
    let (a, modulus) = (BigInt::from(a), BigInt::from(1) << to.element_bits());
    let number = match op {
        Op::FpToSi | Op::FpToUi => {
            let number = float::to_big(Format::of(from), a.try_into().ok()?)?;
            let least = if op == Op::FpToSi { -(&modulus >> 1u32) } else { BigInt::ZERO };
            (least <= number && number < least + &modulus).then_some(number)?
        }
        Op::SiToFp => float::from_big(Format::of(to), &a.signed(from.element_bits())).into(),
        Op::UiToFp => float::from_big(Format::of(to), &a).into(),
        Op::SExt => a.signed(from.element_bits()),
        Op::ZExt | Op::Trunc => a,
        _ => semantics::integer(op.integer().expect("the rest are on integers"), a, b.into(), from.element_bits())?,
    };
    (number & (modulus - 1u32)).to_biguint()
}
