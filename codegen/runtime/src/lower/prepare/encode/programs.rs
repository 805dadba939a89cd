//! Writes a sequence as a program.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::pools::{Bytes, Encoder};
use super::rounds::Rounds;
use crate::InstId;
use crate::lower::ir::constant::FormulaId;
use crate::lower::ir::format::{operand_kind, step_kind};
use crate::lower::ir::step::Use;
use crate::lower::prepare::sequence::{Action, Scheduled, Sequence};

/// For each formula, its first word in the scratch and its width.
pub(super) type Slots = BTreeMap<FormulaId, (u32, u32)>;

impl Encoder {
    pub(super) fn program(&mut self, out: &mut Bytes, sequence: &Sequence, slots: &Slots) {
        if let [only] = &sequence.steps[..]
            && sequence.outputs.iter().eq(only.results.iter().map(|(cell, _)| cell))
            && let Some(block) = self.short_step(only, slots)
        {
            out.numbers([sequence.cost, 0]).record(self.record(block));
            return;
        }
        let (mut steps, mut rest) = (Vec::new(), &sequence.steps[..]);
        while let Some(first) = rest.first() {
            let (bytes, covered) = match Rounds::at_start_of(rest) {
                Some(rounds) => (self.rounds(&rounds, slots), rounds.steps()),
                None => (self.short_step(first, slots).unwrap_or_else(|| self.step(first, slots)), 1),
            };
            steps.push(self.record(bytes));
            rest = &rest[covered..];
        }
        out.numbers([sequence.cost, sequence.cells.max(1)]).records(&steps);
        out.count(sequence.outputs.len()).numbers(sequence.outputs.iter().copied());
    }

    /// Adds a program of its own, and gives its offset.
    pub(super) fn shared_program(&mut self, sequence: &Sequence, slots: &Slots) -> u32 {
        let mut out = Bytes::default();
        self.program(&mut out, sequence, slots);
        self.code(out)
    }

    fn rounds(&mut self, rounds: &Rounds<'_>, slots: &Slots) -> Bytes {
        let mut out = Bytes::of_kind(step_kind::ROUNDS);
        out.count(rounds.count).count(rounds.body().len());
        for (step, strides) in rounds.body() {
            let short = if strides.is_none() { self.short_step(step, slots) } else { None };
            let bytes = short.unwrap_or_else(|| self.step(step, slots));
            out.number(self.record(bytes)).numbers(strides.into_iter().flatten());
        }
        out
    }

    /// The step in one block, if it has a short form and each field fits in a byte.
    fn short_step(&mut self, step: &Scheduled, slots: &Slots) -> Option<Bytes> {
        let &[(cell, register)] = &step.results[..] else { return None };
        let (kind, fields) = match &step.action {
            Action::Computed(formula) => {
                let (slot, width) = slots[formula];
                (step_kind::SHORT_COMPUTED, [slot, width.div_ceil(8), 0, 0, 0])
            }
            Action::Move(it) if (it.from_bit | it.to_bit | it.width).is_multiple_of(8) => {
                let into = it.into.map_or(0, |into| into + 1);
                (step_kind::SHORT_MOVE, [it.from, into, it.from_bit / 8, it.to_bit / 8, it.width / 8])
            }
            Action::Instruction(InstId(id), operands) => {
                let (kind, [a, b, c]) = short_operands(operands, slots)?;
                (kind, [a, b, c, u32::from(id & 0xff), u32::from(id >> 8)])
            }
            Action::Move(_) | Action::Literal(_) | Action::Flag(_) | Action::Call { .. } => return None,
        };
        Bytes::block(kind, [self.register(register), cell].into_iter().chain(fields))
    }

    fn step(&mut self, step: &Scheduled, slots: &Slots) -> Bytes {
        let results: Vec<[u32; 2]> =
            step.results.iter().map(|&(cell, register)| [cell, self.register(register)]).collect();
        let with_one_result = |kind| {
            let (mut out, [cell, register]) = (Bytes::of_kind(kind), results[0]);
            out.numbers([register, cell]);
            out
        };
        let mut out;
        match &step.action {
            Action::Literal(bits) => {
                out = with_one_result(step_kind::LITERAL);
                out.count(bits.bytes().len()).number(self.code(bits.bytes().to_vec()));
            }
            Action::Computed(formula) => {
                let (slot, width) = slots[formula];
                out = with_one_result(step_kind::COMPUTED);
                out.numbers([width.div_ceil(8), slot]);
            }
            Action::Move(bits) => {
                out = with_one_result(step_kind::MOVE);
                out.numbers([bits.from, bits.into.map_or(0, |into| into + 1), bits.from_bit, bits.to_bit, bits.width]);
            }
            Action::Instruction(inst, operands) => {
                out = Bytes::of_kind(step_kind::INSTRUCTION);
                out.bytes(&inst.0.to_le_bytes()).count(operands.len());
                operands.iter().for_each(|&used| operand(&mut out, used, slots));
                out.count(results.len()).numbers(results.into_iter().flatten());
            }
            Action::Flag(flag) => {
                out = Bytes::of_kind(step_kind::FLAG);
                out.byte(*flag);
            }
            Action::Call { call, shape, parts, result } => {
                out = Bytes::of_kind(step_kind::CALL);
                out.bytes(&call.to_le_bytes()).ty(*result).count(shape.len());
                shape.iter().fold(&mut out, |out, &(ty, count)| out.ty(ty).number(count));
                out.count(parts.len()).numbers(parts.iter().copied());
                out.count(results.len()).numbers(results.into_iter().flatten());
            }
        }
        out
    }
}

fn short_operands(operands: &[Use], slots: &Slots) -> Option<(u8, [u32; 3])> {
    use Use::{Register, VaryingImmediate};
    Some(match *operands {
        [Register(a)] => (1, [a, 0, 0]),
        [Register(a), Register(b)] => (2, [a, b, 0]),
        [Register(a), Register(b), Register(c)] => (step_kind::MOST_REGISTERS, [a, b, c]),
        [Register(a), VaryingImmediate(formula, is_signed)] => {
            let (slot, width) = slots[&formula];
            let unused_bits = u64::BITS.checked_sub(width)?;
            (step_kind::WITH_IMMEDIATE, [a, slot, if is_signed { unused_bits } else { 0 }])
        }
        _ => return None,
    })
}

fn operand(out: &mut Bytes, used: Use, slots: &Slots) {
    match used {
        Use::Register(cell) => out.byte(operand_kind::REGISTER).number(cell),
        Use::Immediate(number) => out.byte(operand_kind::IMMEDIATE).signed(number),
        Use::VaryingImmediate(formula, is_signed) => {
            let (slot, width) = slots[&formula];
            out.byte(operand_kind::COMPUTED_IMMEDIATE).numbers([slot, width]).byte(is_signed.into())
        }
        Use::Lanes(bytes) => out.byte(operand_kind::LANES).bytes(&bytes),
        Use::VaryingLanes(formula) => out.byte(operand_kind::COMPUTED_LANES).number(slots[&formula].0),
        Use::Flag(..) => out.byte(operand_kind::FLAG),
    };
}
