//! A derived operation, by its definition.

use alloc::vec::Vec;

use super::emitter::{Emitted, Emitter};
use crate::definition::{Sink, write_out};
use crate::lower::ir::bits::Bits;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::{Assumptions, Op, Type};

pub(super) fn by_definition(
    e: &Emitter<'_, '_>,
    op: Op,
    args: &[Value],
    result: Type,
    granted: Assumptions,
) -> Emitted {
    let terms = e.machine.definition(op).ok_or(Stop::Mismatch)?;
    let promised = granted.intersection(Assumptions::NO_NANS | Assumptions::NO_DENORMALS);
    write_out(&mut Steps { e, args, promised }, terms, args, result)
}

struct Steps<'e, 's, 'a> {
    e: &'e Emitter<'s, 'a>,
    args: &'e [Value],
    /// What the caller has promised of the operands.
    promised: Assumptions,
}

impl Sink for Steps<'_, '_, '_> {
    type Value = Value;
    type Error = Stop;

    fn too_large() -> Stop {
        Stop::TooLarge
    }

    fn ty(&self, value: &Value) -> Type {
        value.operand_type()
    }

    fn constant(&mut self, ty: Type, number: i64) -> Emitted {
        self.e.literal(ty, Bits::from_numbers(ty, &[number]))
    }

    fn apply(&mut self, op: Op, args: &[&Value], result: Type) -> Emitted {
        let compares_operands = op.is_comparison() && args.iter().all(|arg| self.args.contains(arg));
        self.e.apply(op, args, result, if compares_operands { self.promised } else { Assumptions::NONE })
    }

    fn pick(&mut self, vector: &Value, lanes: &[u32]) -> Emitted {
        self.e.shuffle(vector, vector, &lanes.iter().map(|&lane| lane as u16).collect::<Vec<_>>())
    }
}
