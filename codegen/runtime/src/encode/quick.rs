//! Computes the inputs of a usual instruction, and only notices if something is wrong. This is a JIT's inner loop.

use super::address::Address;
use super::encoder::{Encoder, Values};
use super::tables::{QuickRow, ViewId};
use crate::isa::tables::Run;
use crate::{InstId, Operand, RegId};

impl Encoder<'_, '_> {
    /// Gives the instruction's first forms. It gives none if the checked way must decide.
    #[inline(always)]
    pub(super) fn quick_inputs<R: Copy + Into<RegId>>(
        &self,
        inst: InstId,
        results: &[R],
        operands: &[Operand<R>],
        address: Option<&Address<R>>,
        values: &mut Values,
    ) -> Option<Run> {
        let row = self.tables.quick.get(usize::from(inst.0))?;
        (operands.len() == usize::from(row.count) && self.truths.hold(row.when)).then_some(())?;
        let overwritten = match *results {
            [result] if row.result < QuickRow::FLAG => {
                let entry = self.entry(ViewId(row.result), result.into())?;
                values.set(0_u8, entry.input.into());
                entry.start
            }
            [] if row.result == QuickRow::NO_RESULT => RegId(0),
            _ => return None,
        };
        let mut forms = address.is_none().then_some(row.forms);
        for (position, (operand, &kind)) in (0..).zip(operands.iter().zip(&row.operands)) {
            let value = if let (&Operand::Register(register), ..QuickRow::FLAG) = (operand, kind) {
                let entry = self.entry(ViewId(kind), register.into())?;
                (position != row.tied || entry.start == overwritten).then_some(entry.input.into())?
            } else if let (&Operand::Immediate(value), QuickRow::IMMEDIATE) = (operand, kind) {
                (row.range.0 <= value && value <= row.range.1).then_some(value)?
            } else if matches!(operand, Operand::Memory) && position == row.memory {
                forms = Some(row.memory_forms);
                self.address_inputs(address?, values)?
            } else {
                (matches!(operand, Operand::Flag) && kind == QuickRow::FLAG).then_some(0)?
            };
            values.set(results.len() + usize::from(position), value);
        }
        forms
    }
}
