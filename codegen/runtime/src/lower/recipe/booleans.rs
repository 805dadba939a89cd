//! The results of comparisons, which operations see as `i1` lanes and registers may hold in wider ones.

use super::emitter::{Emitted, Emitter};
use crate::lower::ir::value::Value;
use crate::{Op, Type};

impl Emitter<'_, '_> {
    /// A value as `ty`, which for a condition may hold it in another form.
    pub(crate) fn reform(&self, value: &Value, ty: Type, extension: Option<Op>) -> Emitted {
        let bits = value.clone().extended_by(None);
        let reformed = match (value.extension, extension) {
            (None, None) => bits,
            (Some(held), None) | (None, Some(held)) => self.resize(held, &bits, ty)?,
            (Some(held), Some(wanted)) => {
                let resized = self.resize(held, &bits, ty)?;
                match (held, wanted) {
                    (Op::SExt, Op::ZExt) => self.binary_with_number(Op::And, &resized, 1)?,
                    (Op::ZExt, Op::SExt) => self.negate(&resized)?,
                    _ => resized,
                }
            }
        };
        Ok(reformed.extended_by(extension))
    }

    /// The value, with `i1` lanes if it is a condition.
    pub(crate) fn plain(&self, value: &Value) -> Emitted {
        if value.extension.is_none() { Ok(value.clone()) } else { self.reform(value, value.operand_type(), None) }
    }

    /// A condition as `select` on this type takes it.
    pub(crate) fn condition_for(&self, condition: &Value, ty: Type) -> Emitted {
        let (held, extension) = self.machine.condition_form(ty)?;
        self.reform(condition, held, extension)
    }

    /// Does those operations that need not narrow a condition first.
    pub(crate) fn apply_to_conditions(&self, op: Op, args: &[&Value], result: Type) -> Emitted<Option<Value>> {
        let Some(held) = args.iter().find(|arg| arg.extension.is_some()) else { return Ok(None) };
        Ok(match op {
            Op::SExt | Op::ZExt => Some(self.reform(held, result, Some(op))?.extended_by(None)),
            Op::And | Op::Or | Op::Xor => {
                let bits = |arg| self.reform(arg, held.ty(), held.extension).map(|arg| arg.extended_by(None));
                Some(self.binary(op, &bits(args[0])?, &bits(args[1])?)?.extended_by(held.extension))
            }
            _ => None,
        })
    }
}
