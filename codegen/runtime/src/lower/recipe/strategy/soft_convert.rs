//! Conversions between any integer and any float, by integer operations alone.

use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::shorthand::int;
use crate::{Op, Type};

/// The fields of a float type.
pub(super) struct Format {
    pub fraction: u32,
    pub exponent: u32,
    pub bias: u32,
}

impl Format {
    pub(super) fn of(float: Type) -> Self {
        let fraction = float.fraction_bits().expect("only a float has a format");
        let exponent = float.element_bits() - 1 - fraction;
        Self { fraction, exponent, bias: (1 << (exponent - 1)) - 1 }
    }
}

pub(super) fn convert(e: &Emitter<'_, '_>, op: Op, value: &Value, result: Type) -> Emitted {
    let width = value.ty().element_bits().max(result.element_bits()).max(32).next_power_of_two();
    let work = result.with_element(int(width)?);
    match op {
        Op::SiToFp | Op::UiToFp => to_float(e, op == Op::SiToFp, value, work, result),
        _ => to_int(e, op == Op::FpToSi, value, work, result),
    }
}

fn to_float(e: &Emitter<'_, '_>, is_signed: bool, value: &Value, work: Type, result: Type) -> Emitted {
    use Op::*;
    let (Format { fraction, exponent, bias }, top) = (Format::of(result), work.element_bits() - 1);
    let value = e.resize(if is_signed { SExt } else { ZExt }, value, work)?;
    let magnitude = if is_signed { e.unary(Abs, &value)? } else { value.clone() };
    let zeros = e.unary(Ctlz, &magnitude)?;
    let normal = e.binary(Shl, &magnitude, &zeros)?;
    let significand = e.binary_with_number(LShr, &normal, top - fraction)?;
    // With the last kept bit below them, the dropped bits pass one half just when the rounding goes up.
    let dropped =
        e.binary(Or, &e.binary_with_number(Shl, &normal, fraction + 1)?, &e.binary_with_number(And, &significand, 1)?)?;
    let rounding = e.convert(ZExt, &e.binary(ICmpUgt, &dropped, &e.ones(work, top, 1)?)?, work)?;
    // The significand's leading one adds to the exponent, and so does a carry out of it.
    let scale = e.binary_with_number(Shl, &e.binary(Sub, &e.constant(work, bias + top - 1)?, &zeros)?, fraction)?;
    let mut bits = e.binary(Add, &e.binary(Add, &scale, &significand)?, &rounding)?;
    if top >= bias {
        bits = e.binary(UMin, &bits, &e.ones(work, fraction, exponent)?)?;
    }
    bits = e.select(&e.binary_with_number(ICmpEq, &value, 0)?, &e.zero(work)?, &bits)?;
    if is_signed {
        bits = e.binary(
            Or,
            &bits,
            &e.binary_with_number(Shl, &e.binary_with_number(LShr, &value, top)?, fraction + exponent)?,
        )?;
    }
    e.bitcast(&e.resize(ZExt, &bits, result.as_int())?, result)
}

fn to_int(e: &Emitter<'_, '_>, is_signed: bool, value: &Value, work: Type, result: Type) -> Emitted {
    use Op::*;
    let (Format { fraction, exponent, bias }, top) = (Format::of(value.ty()), work.element_bits() - 1);
    let bits = e.resize(SExt, &e.bitcast(value, value.ty().as_int())?, work)?;
    let biased = e.binary(And, &e.binary_with_number(LShr, &bits, fraction)?, &e.ones(work, 0, exponent)?)?;
    // With its leading one at the top, any significand that fits needs only a shift to the right.
    let normal = e.binary(Or, &e.binary_with_number(Shl, &bits, top - fraction)?, &e.ones(work, top, 1)?)?;
    let magnitude = e.binary(LShr, &normal, &e.binary(Sub, &e.constant(work, bias + top)?, &biased)?)?;
    let magnitude = e.select(&e.binary_with_number(ICmpUlt, &biased, bias)?, &e.zero(work)?, &magnitude)?;
    let whole = if is_signed { e.negate_where(&e.sign_mask(&bits)?, &magnitude)? } else { magnitude };
    e.resize(ZExt, &whole, result)
}
