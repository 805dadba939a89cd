//! Multiplication, division and remainder by a constant, as shifts and high products.
//!
//! The multipliers are those of Granlund and Montgomery, "Division by invariant integers using multiplication". Each
//! form is a candidate of its own, whose guard says for which constants it is right.

use super::kinds::{Product, Quotient};
use crate::lower::ir::compute::{Check, Computation, Function};
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::{Op, Type};

pub(super) fn multiply(e: &Emitter<'_, '_>, form: Product, a: &Value, factor: &Value) -> Emitted {
    let shifted = |power: &Value| e.binary(Op::Shl, a, &exponent(e, power)?);
    let lowest = || e.binary(Op::And, factor, &e.negate(factor)?);
    match form {
        Product::Power => shifted(factor),
        Product::NegatedPower => e.negate(&shifted(&e.negate(factor)?)?),
        Product::Sum => e.binary(Op::Add, &shifted(&e.binary(Op::Sub, factor, &lowest()?)?)?, &shifted(&lowest()?)?),
        Product::Difference => {
            e.binary(Op::Sub, &shifted(&e.binary(Op::Add, factor, &lowest()?)?)?, &shifted(&lowest()?)?)
        }
    }
}

pub(super) fn divide(e: &Emitter<'_, '_>, op: Op, form: Quotient, a: &Value, divisor: &Value) -> Emitted {
    // A division by zero stays one, and so traps where the machine does.
    if !e.fails(&e.constant_of(divisor).ok_or(Stop::Mismatch)?, some_lane_is_zero(divisor.ty())) {
        return Err(Stop::Mismatch);
    }
    match op {
        Op::URem if form == Quotient::Power => {
            exponent(e, divisor)?;
            e.binary(Op::And, a, &e.binary_with_number(Op::Sub, divisor, 1)?)
        }
        Op::UDiv => unsigned(e, form, a, divisor),
        _ => signed(e, form, a, divisor),
    }
}

/// What a quotient by the same constant leaves.
pub(super) fn remainder(e: &Emitter<'_, '_>, op: Op, a: &Value, divisor: &Value) -> Emitted {
    let quotient = e.binary(if op == Op::SRem { Op::SDiv } else { Op::UDiv }, a, divisor)?;
    e.binary(Op::Sub, a, &e.binary(Op::Mul, &quotient, divisor)?)
}

fn unsigned(e: &Emitter<'_, '_>, form: Quotient, a: &Value, divisor: &Value) -> Emitted {
    use Op::*;
    let ty = a.ty();
    match form {
        Quotient::Power => e.binary(LShr, a, &exponent(e, divisor)?),
        Quotient::Short => {
            let shift = floor_log2(e, divisor)?;
            let multiplier = multiplier(e, divisor, &shift)?;
            // The low half of this product is the error of the multiplier.
            let error = e.binary(Mul, &multiplier, divisor)?;
            require(e, &e.binary(LShr, &error, &shift)?, 0, 0)?;
            e.binary(LShr, &e.binary(UMulH, a, &multiplier)?, &shift)
        }
        // With its lowest bit gone, the dividend leaves room for any error.
        Quotient::Even => {
            let zeros = e.unary(Cttz, divisor)?;
            let odd = e.binary(LShr, divisor, &zeros)?;
            let shift = floor_log2(e, &odd)?;
            require(e, &e.binary(UMin, &zeros, &shift)?, 1, ty.element_bits().into())?;
            let high = e.binary(UMulH, &e.binary(LShr, a, &zeros)?, &multiplier(e, &odd, &shift)?)?;
            e.binary(LShr, &high, &shift)
        }
        Quotient::General => {
            let bits = ceiling_log2(e, divisor)?;
            let first_shift = e.binary_with_number(UMin, &bits, 1)?;
            let high = e.binary(UMulH, a, &multiplier(e, divisor, &bits)?)?;
            let sum = e.binary(Add, &e.binary(LShr, &e.binary(Sub, a, &high)?, &first_shift)?, &high)?;
            e.binary(LShr, &sum, &e.binary(Sub, &bits, &first_shift)?)
        }
    }
}

fn signed(e: &Emitter<'_, '_>, form: Quotient, a: &Value, divisor: &Value) -> Emitted {
    use Op::*;
    let size = e.unary(Abs, divisor)?;
    // The quotient by the divisor's size is `rounded - correction`.
    let (rounded, correction) = match form {
        Quotient::Even => return Err(Stop::Mismatch),
        Quotient::Power => {
            let shift = exponent(e, &size)?;
            let bias = e.binary(And, &e.sign_mask(a)?, &e.binary_with_number(Sub, &size, 1)?)?;
            (e.binary(AShr, &e.binary(Add, a, &bias)?, &shift)?, e.zero(a.ty())?)
        }
        Quotient::Short => {
            let bits = ceiling_log2(e, &size)?;
            let shift = e.binary_with_number(USubSat, &e.binary_with_number(USubSat, &bits, 1)?, 1)?;
            let multiplier = multiplier(e, &size, &shift)?;
            let allowed = e.binary_with_number(LShr, &e.binary(Shl, &e.constant(a.ty(), 1u8)?, &bits)?, 1)?;
            require(e, &e.binary(USubSat, &e.binary(Mul, &multiplier, &size)?, &allowed)?, 0, 0)?;
            (e.binary(AShr, &e.binary(SMulH, a, &multiplier)?, &shift)?, e.sign_mask(a)?)
        }
        Quotient::General => {
            let shift = e.binary_with_number(USubSat, &ceiling_log2(e, &size)?, 1)?;
            let high = e.binary(Add, &e.binary(SMulH, a, &multiplier(e, &size, &shift)?)?, a)?;
            (e.binary(AShr, &high, &shift)?, e.sign_mask(a)?)
        }
    };
    let signs = e.sign_mask(divisor)?;
    if e.constant_of(&signs).is_some_and(|signs| e.is_splat_of(&signs, a.ty(), -1)) {
        return e.binary(Sub, &correction, &rounded);
    }
    e.negate_where(&signs, &e.binary(Sub, &rounded, &correction)?)
}

/// Goes on only if every lane of this constant lies from `lo` to `hi`.
fn require(e: &Emitter<'_, '_>, value: &Value, lo: i64, hi: i64) -> Emitted<()> {
    let (lane_bits, lanes) = (value.ty().element_bits(), value.ty().lanes());
    let check = Check::Within { lane_bits, lanes, needed: lanes, lo, hi };
    e.constant_of(value).filter(|constant| e.passes(constant, check)).map(drop).ok_or(Stop::Mismatch)
}

fn some_lane_is_zero(ty: Type) -> Check {
    Check::Within { lane_bits: ty.element_bits(), lanes: ty.lanes(), needed: 1, lo: 0, hi: 0 }
}

/// The exponents of a constant, if each lane is a power of two.
fn exponent(e: &Emitter<'_, '_>, power: &Value) -> Emitted {
    require(e, &e.unary(Op::Ctpop, power)?, 1, 1)?;
    e.unary(Op::Cttz, power)
}

fn floor_log2(e: &Emitter<'_, '_>, number: &Value) -> Emitted {
    e.binary(Op::Sub, &e.constant(number.ty(), number.ty().element_bits() - 1)?, &e.unary(Op::Ctlz, number)?)
}

fn ceiling_log2(e: &Emitter<'_, '_>, number: &Value) -> Emitted {
    let zeros = e.unary(Op::Ctlz, &e.binary_with_number(Op::Sub, number, 1)?)?;
    e.binary(Op::Sub, &e.constant(number.ty(), number.ty().element_bits())?, &zeros)
}

/// The low bits of the first integer above `2^(width + shift) / divisor`.
fn multiplier(e: &Emitter<'_, '_>, divisor: &Value, shift: &Value) -> Emitted {
    let (ty, constant) = (divisor.ty(), |value| e.constant_of(value).ok_or(Stop::Mismatch));
    let operands = [&constant(divisor)?, &constant(shift)?];
    let reciprocal = e.formulas().compute(Computation::of(Function::Reciprocal, ty, ty), &operands);
    e.binary_with_number(Op::Add, &e.constant_value(ty, &reciprocal)?, 1)
}
