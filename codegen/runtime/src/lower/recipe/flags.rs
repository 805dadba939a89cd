//! A comparison that is left in a flag, for a caller who branches on it.
//!
//! The sequence for its value mostly ends in an instruction that turns a flag into a number. That one is left out.

use alloc::vec;

use smallvec::smallvec;

use super::emitter::{Emitted, Emitter};
use super::graph::Graph;
use crate::isa::tables::{FlagUse, LoweringTables};
use crate::lower::api::builder::Move;
use crate::lower::ir::key::Key;
use crate::lower::ir::step::{NodeId, Step, Use};
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::{Op, Type};

/// The result of an instruction that only reads a flag which holds the condition.
pub(super) fn end_in_flag(e: &Emitter<'_, '_>, condition: &Value) -> Emitted {
    let reader = |value: &Value| flag_reader(e.machine.tables, &e.graph(), value.parts[0]);
    let node = match reader(condition) {
        Some(node) => node,
        None => {
            // The key is asked for directly, as a constant condition must not fold again.
            let args = [e.convert(Op::ZExt, condition, Type::I32)?, e.constant(Type::I32, 1u8)?];
            let constants = vec![None, e.constant_of(&args[1])];
            let test = Key { constants, ..Key::new(Op::ICmpEq, smallvec![Type::I32; 2], Type::I1) };
            reader(&e.ask(test, &args)?).ok_or(Stop::NoFlag)?
        }
    };
    e.ends_in_flag.set(true);
    Ok(Value::new(condition.layout, smallvec![node]))
}

/// The instruction that has made this register's lowest bit from a flag.
fn flag_reader(tables: &LoweringTables<'_>, graph: &Graph, mut id: NodeId) -> Option<NodeId> {
    while let Step::Move(Move { from, from_bit: 0, to_bit: 0, .. }) = graph.nodes()[id as usize].step {
        id = from;
    }
    let Step::Instruction { inst, operands, .. } = &graph.nodes()[id as usize].step else { return None };
    let lowest_bit = |position: u16| match operands[usize::from(position)] {
        Use::Immediate(number) => Some(number & 1 != 0),
        Use::Register(source) => Some(graph.constant_of(source)?.literal()?.bytes()[0] & 1 != 0),
        _ => None,
    };
    match tables.instructions[usize::from(inst.0)].flag_use {
        FlagUse::Other => None,
        FlagUse::Extends => Some(id),
        FlagUse::Selects(if_set, if_clear) => (lowest_bit(if_set)? && !lowest_bit(if_clear)?).then_some(id),
    }
}
