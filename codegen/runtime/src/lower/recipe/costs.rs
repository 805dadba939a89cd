//! What steps cost.

use alloc::vec::Vec;

use super::schedule::schedule;
use crate::isa::states::number_as_vectors;
use crate::isa::tables::LoweringTables;
use crate::lower::api::builder::Move;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::{Fragment, Node, NodeId, Reg, Step, Use};

/// The cost of an instruction or a call, and nothing for any other step.
pub(crate) fn work_cost(tables: &LoweringTables<'_>, step: &Step) -> u32 {
    match step {
        Step::Instruction { inst, .. } => tables.instructions[usize::from(inst.0)].cost,
        Step::Call { call, .. } => tables.calls[usize::from(*call)].cost,
        _ => 0,
    }
}

/// The sum over a fragment's steps and its changes of state, or `None` if the steps have no order.
pub(crate) fn cost(machine: Machine<'_>, fragment: &Fragment) -> Option<u32> {
    let (tables, nodes) = (machine.tables, &fragment.nodes);
    let cost_of = |node: &Node| match (&node.step, node.register) {
        (Step::Move(bits), Some(to)) => {
            move_cost(machine, bits, nodes[bits.from as usize].register.expect("a move reads a register"), to)
        }
        (step, _) => work_cost(tables, step),
    };
    let with_vectors = |node: &Node| {
        let Step::Instruction { inst, ref operands, .. } = node.step else { return None };
        let further = operands.get(tables.instructions[usize::from(inst.0)].operands.1 as usize);
        Some((inst, if let Some(&Use::Immediate(number)) = further { Some(number_as_vectors(number)) } else { None }))
    };
    let total = |nodes: &mut dyn Iterator<Item = &Node>| nodes.map(cost_of).fold(0, u32::saturating_add);
    if nodes.iter().any(|node| node.step.reads_flag()) {
        let order: Vec<&Node> = schedule(tables, fragment)?.into_iter().map(|id| &nodes[id as usize]).collect();
        let changes = machine.cost_of_changes(order.iter().copied().filter_map(with_vectors));
        return Some(total(&mut order.into_iter()).saturating_add(changes));
    }
    Some(total(&mut nodes.iter()).saturating_add(machine.cost_of_changes(nodes.iter().filter_map(with_vectors))))
}

fn move_cost(machine: Machine<'_>, bits: &Move<NodeId>, from: Reg, to: Reg) -> u32 {
    let (from_slides, to_slides) = (machine.slides_in(from.class), machine.slides_in(to.class));
    if !from_slides && !to_slides {
        return u32::from(!(from.class == to.class && bits.into.is_none() && bits.from_bit == 0 && bits.to_bit == 0));
    }
    // The bits slide down, change class and slide up. Any lanes above them are then taken out and put back.
    let keeps_upper_lanes = to_slides && bits.into.is_some() && bits.to_bit + bits.width < to.ty.bits();
    u32::from(bits.from_bit > 0)
        + u32::from(from_slides != to_slides)
        + u32::from(bits.to_bit > 0)
        + 2 * u32::from(keeps_upper_lanes)
}

/// How many constants and moves a fragment leaves to the builder.
pub(crate) fn loads(machine: Machine<'_>, fragment: &Fragment) -> u32 {
    let count = |node: &Node| match (&node.step, node.register) {
        // Such a vector is made from a scalar, so an instruction that takes the scalar is the better.
        (Step::Constant(_), Some(register)) if machine.slides_in(register.class) => 2,
        (Step::Constant(_) | Step::Move(_), _) => 1,
        _ => 0,
    };
    fragment.nodes.iter().map(count).sum()
}
