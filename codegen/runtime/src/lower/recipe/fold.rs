//! Operations that need no step: integer arithmetic on constants, and identities.
//!
//! A shift count or a mask must still be a constant after a rule has computed with it, or no immediate could take it.

use smallvec::SmallVec;

use super::emitter::{Emitted, Emitter};
use super::{derived, placement};
use crate::lower::ir::compute::{Check, Computation};
use crate::lower::ir::constant::Constant;
use crate::lower::ir::value::Value;
use crate::op::facts::Neutral;
use crate::parts::Layout;
use crate::{Assumptions, Op, Type};

/// `constants` has an entry for each operand, or none if no operand is constant.
pub(crate) fn simplify(
    e: &Emitter<'_, '_>,
    op: Op,
    args: &[Value],
    constants: &[Option<Constant>],
    result: Type,
) -> Emitted<Option<Value>> {
    let known: SmallVec<[&Constant; 3]> = constants.iter().flatten().collect();
    let is_constant = !known.is_empty() && known.len() == args.len();
    if is_constant && let Some(computation) = Computation::new(op, args[0].ty(), result) {
        let folded = e.formulas().compute(computation, &known);
        return e.constant_value(result, &folded).map(Some);
    }
    if args.iter().any(|arg| arg.ty().is_scalable()) {
        // What else follows from constants may depend on the length.
        if keeps_registers(e, op, args, result)? {
            return Ok(Some(Value::new(e.layout(result)?, args[0].parts.clone())));
        }
        return if is_constant && op == Op::ExtractLane {
            e.lane(&args[0], 0).map(Some)
        } else {
            identity(e, op, args, constants, result)
        };
    }
    if is_constant && result.is_int() && args[0].ty().is_int() {
        if let Some(join) = op.reduces_by() {
            let next = |so_far, lane| e.binary(join, &so_far, &e.lane(&args[0], lane)?);
            return (1..args[0].ty().lanes()).try_fold(e.lane(&args[0], 0)?, next).map(Some);
        }
        if e.machine.definition(op).is_some() {
            return derived::by_definition(e, op, args, result, Assumptions::NONE).map(Some);
        }
    }
    if (is_constant && placement::only_moves_bits(op)) || keeps_registers(e, op, args, result)? {
        return placement::by_moves(e, op, args, result).map(Some);
    }
    identity(e, op, args, constants, result)
}

/// Whether the result of a bitcast or truncation is already in the operand's registers.
fn keeps_registers(e: &Emitter<'_, '_>, op: Op, args: &[Value], result: Type) -> Emitted<bool> {
    if !matches!(op, Op::Bitcast | Op::Trunc) {
        return Ok(false);
    }
    let (from, to) = (args[0].layout, e.layout(result)?);
    let fills = |layout: Layout| layout.ty.element_bits().is_multiple_of(layout.stride);
    let alike = e.graph().can_stand_for(args[0].parts[0], to.register);
    let same_lanes = from.register.ty.as_int() == to.register.ty.as_int() && from.ty.lanes() == to.ty.lanes();
    Ok(alike && (same_lanes || (op == Op::Bitcast && fills(from) && fills(to))))
}

fn identity(
    e: &Emitter<'_, '_>,
    op: Op,
    args: &[Value],
    constants: &[Option<Constant>],
    result: Type,
) -> Emitted<Option<Value>> {
    use Op::*;
    let is = |operand: usize, number: i64| {
        let constant = constants.get(operand).and_then(Option::as_ref);
        constant.is_some_and(|constant| e.is_splat_of(constant, args[operand].ty(), number))
    };
    let is_past_width = |operand: usize| {
        let (lane_bits, lanes) = (result.element_bits(), result.lanes());
        let any_within = Check::Within { lane_bits, lanes, needed: 1, lo: 0, hi: i64::from(lane_bits) - 1 };
        constants.get(operand).and_then(Option::as_ref).is_some_and(|constant| e.fails(constant, any_within))
    };
    let neutral = match op.row().neutral {
        Neutral::Zero => Some(0),
        Neutral::One => Some(1),
        Neutral::Ones => Some(-1),
        // These are seldom written, and each test of a constant lengthens its templates.
        Neutral::Least | Neutral::Greatest | Neutral::Lacking => None,
    };
    let kept = match op {
        _ if neutral.is_some_and(|neutral| is(1, neutral)) => 0,
        Shl | LShr | AShr if is(0, 0) => 0,
        AShr if is(0, -1) => 0,
        // The result is poison.
        Shl | LShr | AShr if is_past_width(1) => return e.zero(result).map(Some),
        And | Mul | UMulH | SMulH if is(1, 0) => 1,
        Or if is(1, -1) => 1,
        Select if args[1] == args[2] || is(0, 0) => 2,
        Select if is(0, if args[0].extension == Some(SExt) { -1 } else { 1 }) => 1,
        ICmpUlt if is(1, 0) => return e.zero(result).map(Some),
        _ => return Ok(None),
    };
    Ok(Some(args[kept].clone()))
}
