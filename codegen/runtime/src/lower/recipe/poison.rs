//! Whether an operation on constants gives poison.
//!
//! Folding gives some bits for a poison lane. A rule is not proved where an immediate is poison, so it must not apply.

use smallvec::{SmallVec, smallvec};

use super::constants::all_within;
use super::emitter::{Emitted, Emitter};
use crate::lower::ir::constant::Constant;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::{Op, Type};

/// The operands whose poison would reach the result. It is a mismatch if the operation may make poison of its own.
pub(super) fn carriers(e: &Emitter<'_, '_>, op: Op, args: &[&Value]) -> Emitted<SmallVec<[usize; 4]>> {
    use Op::*;
    let is_within = |value: &Value, lo: i64, hi: i64| -> Emitted<bool> {
        let (constant, ty) = constant(e, value)?;
        Ok(e.passes(&constant, all_within(ty, lo, hi)))
    };
    let is_defined = match op {
        Freeze => return Ok(SmallVec::new()),
        Select if is_within(args[0], 1, 1) == Ok(true) => return Ok(smallvec![0, 1]),
        Select if is_within(args[0], 0, 0) == Ok(true) => return Ok(smallvec![0, 2]),
        Shl | LShr | AShr => is_within(args[1], 0, i64::from(args[1].operand_type().element_bits()) - 1)?,
        _ if op.traps() => is_within(&traps(e, op, args[0], args[1])?, 0, 0)?,
        _ if let Some(index) = op.index_operand() => is_within(args[index], 0, i64::from(args[0].ty().lanes()) - 1)?,
        _ => true,
    };
    if is_defined { Ok((0..args.len()).collect()) } else { Err(Stop::Mismatch) }
}

fn constant(e: &Emitter<'_, '_>, value: &Value) -> Emitted<(Constant, Type)> {
    let value = e.plain(value)?;
    Ok((e.constant_of(&value).ok_or(Stop::Mismatch)?, value.ty()))
}

/// The lanes in which a division of constants has undefined behaviour.
fn traps(e: &Emitter<'_, '_>, op: Op, dividend: &Value, divisor: &Value) -> Emitted {
    let ((_, ty), _) = (constant(e, dividend)?, constant(e, divisor)?);
    let by_zero = e.binary_with_number(Op::ICmpEq, divisor, 0)?;
    if matches!(op, Op::UDiv | Op::URem) {
        return Ok(by_zero);
    }
    let is_least = e.binary(Op::ICmpEq, dividend, &e.ones(ty, ty.element_bits() - 1, 1)?)?;
    let negates = e.binary(Op::ICmpEq, divisor, &e.ones(ty, 0, ty.element_bits())?)?;
    e.binary(Op::Or, &by_zero, &e.binary(Op::And, &is_least, &negates)?)
}
