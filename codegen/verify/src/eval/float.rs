//! Float operations on one lane. They round to nearest even, and give the positive quiet NaN.

use num_bigint::{BigInt, BigUint, Sign};
use tdgen_runtime::Op;

use crate::format::{Format, ones};

/// A finite magnitude as `significand * 2^exponent`.
fn decode(format: Format, x: u128) -> (u128, i32) {
    let (field, fraction) = ((format.magnitude(x) >> format.fraction) as i32, x & ones(format.fraction));
    let least = 1 - format.bias() - format.fraction as i32;
    if field == 0 { (fraction, least) } else { (fraction | 1 << format.fraction, least + field - 1) }
}

/// The float nearest to `significand * 2^exponent`.
fn round(format: Format, negative: bool, significand: u128, exponent: i32) -> u128 {
    let sign = if negative { format.sign() } else { 0 };
    if significand == 0 {
        return sign;
    }
    let spare = significand.leading_zeros();
    let (significand, leading) = (significand << spare, exponent + 127 - spare as i32);
    if leading > format.bias() {
        return sign | format.infinity();
    }
    let field = leading + format.bias();
    let dropped = 127 - format.fraction + if field < 1 { (1 - field) as u32 } else { 0 };
    if dropped > 128 {
        return sign;
    }
    let (kept, rest, half) = (significand >> 1 >> (dropped - 1), significand & ones(dropped), 1 << (dropped - 1));
    let up = rest > half || rest == half && kept & 1 == 1;
    // The implicit one, and any carry from rounding, add to the exponent field.
    let below = if field < 1 { 0 } else { ((field - 1) as u128) << format.fraction };
    sign | (below + kept + up as u128)
}

fn round_big(format: Format, negative: bool, significand: &BigUint, exponent: i32) -> u128 {
    let excess = significand.bits().saturating_sub(128);
    let sticky = significand.trailing_zeros().is_some_and(|zeros| zeros < excess);
    let top = u128::try_from(significand >> excess).expect("128 bits are left");
    round(format, negative, top | u128::from(sticky), exponent + excess as i32)
}

pub(crate) fn convert(from: Format, to: Format, x: u128) -> u128 {
    if from.is_finite(x) {
        let (significand, exponent) = decode(from, x);
        round(to, from.is_negative(x), significand, exponent)
    } else if from.is_nan(x) {
        to.default_nan()
    } else {
        to.infinity() | if from.is_negative(x) { to.sign() } else { 0 }
    }
}

pub(crate) fn to_f64(format: Format, x: u128) -> f64 {
    f64::from_bits(convert(format, Format::F64, x) as u64)
}

pub(crate) fn from_integer(format: Format, negative: bool, magnitude: u128) -> u128 {
    round(format, negative, magnitude, 0)
}

pub(super) fn from_big(format: Format, number: &BigInt) -> u128 {
    round_big(format, number.sign() == Sign::Minus, number.magnitude(), 0)
}

/// Toward zero, as an integer of up to 128 bits, if it fits.
pub(super) fn to_integer(format: Format, x: u128, width: u32, is_signed: bool) -> Option<u128> {
    let (significand, exponent) = decode(format, x);
    if !format.is_finite(x) || exponent > significand.leading_zeros() as i32 {
        return None;
    }
    let magnitude = if exponent >= 0 { significand << exponent } else { significand.unbounded_shr(-exponent as u32) };
    match (format.is_negative(x), is_signed) {
        (false, _) => (magnitude <= ones(width - is_signed as u32)).then_some(magnitude),
        (true, true) => (magnitude <= 1 << (width - 1)).then_some(magnitude.wrapping_neg()),
        (true, false) => (magnitude == 0).then_some(0),
    }
}

/// Toward zero, if it is finite.
pub(super) fn to_big(format: Format, x: u128) -> Option<BigInt> {
    let (significand, exponent) = decode(format, x);
    let magnitude = BigInt::from(significand) << exponent.max(0) >> (-exponent).max(0);
    format.is_finite(x).then(|| if format.is_negative(x) { -magnitude } else { magnitude })
}

/// One of the five roundings to a whole number.
pub(crate) fn to_whole(op: Op, format: Format, x: u128) -> u128 {
    let ((significand, exponent), negative) = (decode(format, x), format.is_negative(x));
    if exponent >= 0 {
        return if format.is_nan(x) { format.default_nan() } else { x };
    }
    // No significand has 126 bits, so more places than that all leave less than a half.
    let places = exponent.unsigned_abs().min(127);
    let (whole, rest, half) = (significand >> places, significand & ones(places), 1 << (places - 1));
    let grows = match op {
        Op::FFloor => negative && rest != 0,
        Op::FCeil => !negative && rest != 0,
        Op::FRoundEven => rest > half || rest == half && whole & 1 == 1,
        Op::FRound => rest >= half,
        _ => false,
    };
    from_integer(format, negative, whole + u128::from(grows))
}

pub(super) fn compare(op: Op, format: Format, a: u128, b: u128) -> bool {
    let (sign, infinity) = (format.sign(), format.infinity());
    let (size_a, size_b) = (a & (sign - 1), b & (sign - 1));
    if size_a > infinity || size_b > infinity {
        return matches!(op, Op::FCmpUne | Op::FCmpUno);
    }
    let a = if a < sign { size_a as i128 } else { -(size_a as i128) };
    let b = if b < sign { size_b as i128 } else { -(size_b as i128) };
    match op {
        Op::FCmpOeq => a == b,
        Op::FCmpUne => a != b,
        Op::FCmpOlt => a < b,
        Op::FCmpOle => a <= b,
        Op::FCmpOgt => a > b,
        Op::FCmpOge => a >= b,
        _ => matches!(op, Op::FCmpOrd),
    }
}

/// `fadd`, `fsub`, `fmul`, `fdiv`, `fsqrt` or `fma`.
pub(crate) fn arithmetic(op: Op, format: Format, [a, b, c]: [u128; 3]) -> u128 {
    let via = |x| to_f64(format, x);
    let result = match format.width {
        64 => native(op, f64::from_bits(a as u64), f64::from_bits(b as u64), f64::from_bits(c as u64)).to_bits().into(),
        32 if matches!(op, Op::Fma) => {
            f32::from_bits(a as u32).mul_add(f32::from_bits(b as u32), f32::from_bits(c as u32)).to_bits().into()
        }
        // With more than twice the precision, a second rounding of these operations changes nothing.
        32 => {
            let (a, b) = (f32::from_bits(a as u32), f32::from_bits(b as u32));
            (native(op, a as f64, b as f64, 0.0) as f32).to_bits().into()
        }
        16 if !matches!(op, Op::Fma) => convert(Format::F64, format, native(op, via(a), via(b), 0.0).to_bits().into()),
        _ => exact(op, format, [a, b, c]),
    };
    if format.is_nan(result) { format.default_nan() } else { result }
}

fn native(op: Op, a: f64, b: f64, c: f64) -> f64 {
    match op {
        Op::FAdd => a + b,
        Op::FSub => a - b,
        Op::FMul => a * b,
        Op::FDiv => a / b,
        Op::FSqrt => a.sqrt(),
        Op::Fma => a.mul_add(b, c),
        _ => unreachable!("{op:?} is no float arithmetic"),
    }
}

/// Computes in big integers, and rounds once.
fn exact(op: Op, format: Format, [a, b, c]: [u128; 3]) -> u128 {
    // Infinities, NaNs and the signs of zeros come out the same with 1 in place of every other number.
    let stand_in = |x| match format.is_finite(x) && !format.is_zero(x) {
        true => to_f64(format, x & format.sign() | format.power_of_two(0)),
        false => to_f64(format, x),
    };
    let outline = native(op, stand_in(a), stand_in(b), stand_in(c));
    let only_sums = matches!(op, Op::FAdd | Op::FSub | Op::Fma);
    if !outline.is_finite() || outline == 0.0 && (!only_sums || outline.is_sign_negative()) {
        return convert(Format::F64, format, outline.to_bits().into());
    }

    let (significand, exponent) = unrounded(op, format, [a, b, c]);
    round_big(format, significand.sign() == Sign::Minus, significand.magnitude(), exponent)
}

/// Whether `a * b + c` is denormal before rounding.
pub(crate) fn underflows(format: Format, operands: [u128; 3]) -> bool {
    let (significand, exponent) = unrounded(Op::Fma, format, operands);
    significand != BigInt::ZERO && exponent + significand.bits() as i32 <= 1 - format.bias()
}

/// The result of finite operands as `significand * 2^exponent`, with a sticky lowest bit where it is not exact.
fn unrounded(op: Op, format: Format, [a, b, c]: [u128; 3]) -> (BigInt, i32) {
    let number = |x| {
        let (significand, exponent) = decode(format, x);
        (if format.is_negative(x) { -BigInt::from(significand) } else { significand.into() }, exponent)
    };
    let sum = |(a, a_exponent): (BigInt, i32), (b, b_exponent): (BigInt, i32)| {
        let exponent = a_exponent.min(b_exponent);
        ((a << (a_exponent - exponent)) + (b << (b_exponent - exponent)), exponent)
    };
    const EXTRA: i32 = 256;
    let ((a, a_exponent), (b, b_exponent)) = (number(a), number(b));
    match op {
        Op::FAdd => sum((a, a_exponent), (b, b_exponent)),
        Op::FSub => sum((a, a_exponent), (-b, b_exponent)),
        Op::FMul => (a * b, a_exponent + b_exponent),
        Op::Fma => sum((a * b, a_exponent + b_exponent), number(c)),
        Op::FDiv => {
            let (dividend, divisor) = (a.magnitude() << EXTRA, b.magnitude());
            let quotient = (&dividend / divisor) | BigUint::from(dividend % divisor != BigUint::ZERO);
            (BigInt::from_biguint(a.sign() * b.sign(), quotient), a_exponent - b_exponent - EXTRA)
        }
        _ => {
            let square = a << (EXTRA + (a_exponent & 1));
            let root = square.sqrt();
            (BigInt::from(&root * &root != square) | root, (a_exponent >> 1) - EXTRA / 2)
        }
    }
}
