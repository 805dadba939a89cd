//! Refuses an operation that must pass the limit on steps, before any time goes into building its sequence.

use super::emitter::{Emitted, Emitter};
use crate::isa::tables::subject;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::signature::Signature;
use crate::lower::ir::step::Step;
use crate::lower::ir::stop::{MAX_STEPS, Stop};
use crate::{Assumptions, Op, OpShape, Type};

/// With fewer registers than this, finding out is as quick as trying.
const MANY_REGISTERS: usize = 512;

pub(super) fn check(
    e: &Emitter<'_, '_>,
    signature: &Signature,
    constants: &[Option<Constant>],
    granted: Assumptions,
) -> Emitted<()> {
    let count = |&ty: &Type| Ok(e.layout(ty)?.count() as usize);
    let registers = signature.operands.iter().map(count).sum::<Emitted<usize>>()?;
    // A constant can make some lanes free.
    let is_uniform = constants.iter().all(Option::is_none) && registers >= MANY_REGISTERS;
    let is_too_long = registers > MAX_STEPS || is_uniform && least_steps(e, signature, granted)? > MAX_STEPS;
    if is_too_long { Err(Stop::TooLarge) } else { Ok(()) }
}

/// The steps that an operation on long vectors takes at least, or 0 if that is not known.
fn least_steps(e: &Emitter<'_, '_>, signature: &Signature, granted: Assumptions) -> Emitted<usize> {
    let &Signature { op, written_operands: ref operands, written_result: result, .. } = signature;
    let (vector, mut lanes_a_register) = (operands[0], 1);
    for &ty in operands.iter().chain([&result]) {
        lanes_a_register = e.layout(ty)?.register.ty.lanes().max(lanes_a_register);
    }
    let pieces = (vector.lanes() / lanes_a_register) as usize;
    let holds_halves_wider = signature.operands.iter().zip(operands).any(|(held, own)| held.is_float() && held != own);
    let mut rules = e.machine.tables.rules_for(op, subject(op, operands, result));
    let has_longer_rule = rules.any(|(_, rule)| {
        rule.operands.of(e.machine.tables.patterns).iter().any(|pattern| pattern.ty().lanes() > lanes_a_register)
    });
    if pieces < 2 || holds_halves_wider || has_longer_rule || op == Op::Freeze || vector.is_scalable() {
        return Ok(0);
    }

    let of_piece = |ty: Type| ty.with_lanes(lanes_a_register).expect("it is shorter than the operands");
    let steps = |op: Op, operands: &[Type], result: Type| -> Emitted<usize> {
        let key = Key::new(op, operands.iter().copied().map(of_piece).collect(), of_piece(result));
        let plan = e.plan_for(Key { assumptions: granted, ..key })?;
        let nodes = plan.steps.iter().flat_map(|steps| &steps.nodes);
        Ok(nodes.filter(|node| !matches!(node.step, Step::Input(_) | Step::Constant(_) | Step::Padding)).count())
    };
    let works_by_lane = op.is_lanewise(operands, result) || e.machine.intrinsic(op).is_some_and(|row| row.any_lanes);
    let registers = e.layout(vector)?.count() as usize;
    Ok(match op.reduces_by() {
        Some(join) => steps(join, &[vector; 2], vector)? * (pieces - 1) + registers,
        // Each register of the result looks into each register of the table.
        None if op == Op::Swizzle => registers * pieces,
        // A conversion of more lanes can fill its registers better.
        None if works_by_lane && op.shape() == OpShape::Conversion => steps(op, operands, result)? * pieces / 2,
        None if works_by_lane => steps(op, operands, result)? * pieces + registers,
        None => 0,
    })
}
