//! Whether every move and constant of one kind of register has instructions: what a `MachineGuarantee` asks.
//!
//! Any move can be done one bit at a time, by way of a word. Any constant can be loaded. So it is enough that the
//! register can be spilled, and that each of its bits can go to a word and come back.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::draft::Work;
use super::translator::Translator;
use crate::condition::ConditionId;
use crate::isa::transfers::{Fill, Holder};
use crate::lower::api::builder::{Builder, Move};
use crate::lower::ir::step::Reg;
use crate::lower::lowerer::Lowerer;
use crate::lower::transfer::routes;

impl Lowerer<'_> {
    /// The conditions of instructions that between them serve a register, or else what is missing.
    pub fn transfers_for(&self, holder: Holder) -> Result<Vec<ConditionId>, String> {
        let (machine, register) = (self.machine, routes::register(holder));
        let word = machine.word().ok_or_else(|| "no integer type of up to 64 bits is legal".to_string())?;
        let name = machine.tables.class_names[usize::from(register.class.0)];
        let lacks_spill = || format!("{} in {name} lacks a copy, or a load and a store of one width", register.ty);
        let spill = machine.spill_routes(register).ok_or_else(lacks_spill)?;

        let mut translator = Translator::new(*self);
        let (own, other) = (translator.new_value(register), translator.new_value(word));
        for bit in self.boundaries(register) {
            let (out, back) = (translator.new_value(word), translator.new_value(register));
            translator.move_bits(out, Move { from: own, from_bit: bit, to_bit: 0, width: 1, into: None });
            translator.move_bits(back, Move { from: other, from_bit: 0, to_bit: bit, width: 1, into: Some(own) });
        }
        let draft = translator.finish()?;
        let used = draft.steps.iter().filter_map(|step| match step.work {
            Work::Instruction(inst, _) | Work::LoadConstant(inst, _) => Some(inst),
            Work::Call { .. } => None,
        });
        let used = used.chain(spill.map(|route| route.inst));
        let mut conditions: Vec<_> = used.map(|inst| machine.tables.instructions[usize::from(inst.0)].when).collect();
        conditions.sort_unstable();
        conditions.dedup();
        Ok(conditions)
    }

    /// The bits of a register at which some piece starts or ends. No route tells apart the bits between two of them.
    fn boundaries(&self, register: Reg) -> Vec<u32> {
        let width = register.ty.bits();
        if register.ty.is_scalable() {
            // Such a register is only ever moved whole.
            return Vec::new();
        }
        if self.machine.slides_in(register.class) {
            // Slides differ only in whether an immediate reaches that far.
            return alloc::vec![0, 8.min(width - 1), width - 1];
        }
        let ends = self.machine.tables.transfers.pieces.iter().flat_map(|piece| match piece.fill {
            Fill::Copy(_, from) => [piece.to, piece.to + piece.width, from, from + piece.width],
            _ => [0; 4],
        });
        // A route may meet a part of the register, so a boundary counts at each of its multiples.
        let step = 1 << ends.fold(width.next_power_of_two(), |all, end| all | end).trailing_zeros();
        (0..width).step_by(step).chain([width - 1]).collect()
    }
}
