//! Float operations as integer ones, and in a wider float where that rounds the same.

use alloc::vec::Vec;

use crate::lower::ir::key::Key;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::{Assumptions, Op, Type};

pub(super) fn soften_select(e: &Emitter<'_, '_>, args: &[Value]) -> Emitted {
    let ty = args[1].ty();
    e.bitcast(&e.select(&args[0], &e.bitcast(&args[1], ty.as_int())?, &e.bitcast(&args[2], ty.as_int())?)?, ty)
}

/// An operation on 16-bit floats.
///
/// An `f32` has over twice their precision, so a sum, product, quotient or root rounds twice as it would once. That is
/// not so for `fma`, which is computed in `f64`.
pub(super) fn in_wider(e: &Emitter<'_, '_>, key: &Key, args: &[Value], lane: Type) -> Emitted {
    let (wide, is_f16) = (key.ty().with_element(lane), key.ty().element() == Type::F16);
    let of_operands = key.assumptions.difference(Assumptions::NO_SIGNED_ZEROS);
    let args: Vec<Value> =
        args.iter().map(|arg| e.apply(Op::FpExt, &[arg], wide, of_operands)).collect::<Emitted<_>>()?;
    // Nothing that one operation makes of f16 values is denormal in f32. A normal bf16 may be a denormal rounded up.
    let inner = if is_f16 {
        key.assumptions | Assumptions::NO_DENORMALS
    } else {
        key.assumptions.difference(Assumptions::NO_DENORMALS)
    };
    let result = match &args[..] {
        [a, b] if key.op.is_comparison() => return e.apply(key.op, &[a, b], key.result, inner),
        [a, b, c] => {
            let product = e.binary(Op::FMul, a, b)?;
            // Where an f64 cannot hold the sum of f16 terms, the product is too small to reach a tie.
            if is_f16 { e.binary(Op::FAdd, &product, c)? } else { add_to_odd(e, &product, c)? }
        }
        args => e.apply(key.op, &args.iter().collect::<Vec<_>>(), wide, inner)?,
    };
    let of_result = if is_f16 { key.assumptions } else { inner };
    e.apply(Op::FpTrunc, &[&result], key.result, of_result)
}

/// The sum rounded to odd, which a narrower rounding then takes as it would the exact sum.
fn add_to_odd(e: &Emitter<'_, '_>, a: &Value, b: &Value) -> Emitted {
    let (ty, sum) = (a.ty(), e.binary(Op::FAdd, a, b)?);
    // Knuth's two-sum. The error is a NaN if the sum is not finite, and then neither comparison holds.
    let from_b = e.binary(Op::FSub, &sum, a)?;
    let from_a = e.binary(Op::FSub, &sum, &from_b)?;
    let error = e.binary(Op::FAdd, &e.binary(Op::FSub, a, &from_a)?, &e.binary(Op::FSub, b, &from_b)?)?;
    let is_inexact = e.binary_with_number(Op::FCmpOgt, &e.unary(Op::FAbs, &error)?, 0)?;
    let signs = e.binary(Op::Xor, &e.bitcast(&sum, ty.as_int())?, &e.bitcast(&error, ty.as_int())?)?;
    let went_outward = e.binary(Op::And, &is_inexact, &e.binary_with_number(Op::ICmpSlt, &signs, 0)?)?;
    to_odd(e, &sum, &is_inexact, &went_outward)
}

/// Narrows to a 16-bit float by way of `f32`, without rounding twice.
pub(super) fn truncate_by_odd(e: &Emitter<'_, '_>, value: &Value, result: Type) -> Emitted {
    let nearest = e.convert(Op::FpTrunc, value, Type::F32)?;
    let back = e.convert(Op::FpExt, &nearest, value.ty())?;
    let is_inexact = e.binary(Op::FCmpUne, &back, value)?;
    let went_outward = e.binary(Op::FCmpOgt, &e.unary(Op::FAbs, &back)?, &e.unary(Op::FAbs, value)?)?;
    e.convert(Op::FpTrunc, &to_odd(e, &nearest, &is_inexact, &went_outward)?, result)
}

/// Turns a rounding to nearest into one toward zero, with the last bit set if it was inexact.
fn to_odd(e: &Emitter<'_, '_>, nearest: &Value, is_inexact: &Value, went_outward: &Value) -> Emitted {
    let int = nearest.ty().as_int();
    let truncated = e.binary(Op::Add, &e.bitcast(nearest, int)?, &e.convert(Op::SExt, went_outward, int)?)?;
    e.bitcast(&e.binary(Op::Or, &truncated, &e.convert(Op::ZExt, is_inexact, int)?)?, nearest.ty())
}
