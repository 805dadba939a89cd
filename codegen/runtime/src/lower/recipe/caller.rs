//! From a caller's operation, with its options and its ways of holding values, to keys.

use alloc::vec::Vec;

use super::emitter::{Emitted, Emitter};
use super::{flags, length};
use crate::isa::tables::{POISON_LANE, SlotKindRow};
use crate::lower::api::operation::{ConditionForm, Operation};
use crate::lower::ir::constant::Constant;
use crate::lower::ir::signature::Signature;
use crate::lower::ir::value::Value;
use crate::{Assumptions, Op, OpShape, Type};

/// The steps of an operation, from fresh inputs for each operand that has no entry in `constants`.
pub(crate) fn emit(
    e: &Emitter<'_, '_>,
    operation: Operation<'_>,
    signature: &Signature,
    constants: &[Option<Constant>],
) -> Emitted {
    length::check(e, signature, constants, granted(e, operation))?;
    let mut args = Vec::new();
    for (position, &ty) in signature.operands.iter().enumerate() {
        let constant = constants.get(position).and_then(Option::as_ref);
        let value = constant.map_or_else(|| e.input(ty), |constant| e.constant_value(ty, constant))?;
        args.push(match signature.extension.filter(|_| (operation.op(), position) == (Op::Select, 0)) {
            Some(_) if constant.is_some() => e.convert(Op::Trunc, &value, Type::I1)?,
            extension => value.extended_by(extension),
        });
    }
    args.extend(operation.options.lane.map(|lane| e.constant(Type::I32, lane)).transpose()?);

    let slots = e.machine.intrinsic_operands(signature.op);
    for ((slot, &ty), constant) in slots.iter().zip(&signature.operands).zip(constants) {
        if let (SlotKindRow::Immediate(lo, hi), Some(constant)) = (slot.kind, constant) {
            e.immediate(constant, ty, lo, hi)?;
        }
    }

    e.compares_in_lanes.set(operation.options.condition == ConditionForm::Lanes);
    let result = apply_to_held(e, operation, signature, args.clone())?;
    if operation.is_in_flag() {
        return flags::end_in_flag(e, &result);
    }
    let extension = signature.extension.filter(|_| operation.op().is_comparison());
    let mut result = e.in_own_registers(&e.reform(&result, signature.result, extension)?)?;
    for further in &signature.further {
        result.parts.extend(e.in_own_registers(&apply_to_held(e, operation, further, args.clone())?)?.parts);
    }
    Ok(result)
}

/// Applies the operation to operands of which some may be halves that are held as `f32`.
fn apply_to_held(
    e: &Emitter<'_, '_>,
    operation: Operation<'_>,
    signature: &Signature,
    mut args: Vec<Value>,
) -> Emitted {
    let &Signature { op, ref written_operands, ref written_result, .. } = signature;
    let held_result = if op.is_comparison() { *written_result } else { signature.result };
    let held_operands: Vec<Type> = args.iter().map(Value::operand_type).collect();
    let rounds = held_result != *written_result
        && (matches!(op, Op::SiToFp | Op::UiToFp | Op::FpTrunc) || op.shape() == OpShape::Across);
    if op == Op::FpExt && held_operands[0] == held_result {
        return Ok(args.swap_remove(0));
    }
    if !rounds && op != Op::Bitcast && op.accepts(&held_operands, held_result) {
        return apply(e, operation, op, &args, held_result);
    }
    for (arg, &written) in
        args.iter_mut().zip(written_operands).filter(|(arg, written)| arg.operand_type() != **written)
    {
        *arg = e.convert(Op::FpTrunc, arg, written)?;
    }
    let result = apply(e, operation, op, &args, *written_result)?;
    if held_result == *written_result { Ok(result) } else { e.convert(Op::FpExt, &result, held_result) }
}

fn apply(e: &Emitter<'_, '_>, operation: Operation<'_>, op: Op, args: &[Value], result: Type) -> Emitted {
    let Some(mask) = operation.mask else {
        let granted = granted(e, operation);
        return e.apply(op, &args.iter().collect::<Vec<_>>(), result, granted);
    };
    let mask: Vec<u16> = mask.iter().map(|lane| lane.map_or(POISON_LANE, |lane| lane as u16)).collect();
    e.shuffle(&args[0], &args[1], &mask)
}

fn granted(e: &Emitter<'_, '_>, operation: Operation<'_>) -> Assumptions {
    operation.options.assumptions.with_consequences() | e.machine.tables.assumes
}
