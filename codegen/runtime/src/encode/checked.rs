//! Computes the inputs of any instruction, and says which operand is at fault if it cannot be encoded.

use super::address::Address;
use super::code::Sink;
use super::encoder::{Encoder, Values};
use super::error::{EncodeError, Reason};
use super::tables::{EncodingRow, Form, Input, ViewId, address_input};
use crate::isa::tables::{InstructionRow, Run, SlotKindRow, SlotRow};
use crate::{InstId, Operand, RegId};

/// What is wrong, and in which slot.
type Fault<'a> = (Option<u8>, Reason<'a>);

/// An instruction, with all that a caller gives it.
struct Given<'g, 'a, R> {
    declared: &'a InstructionRow<'a>,
    results: &'g [R],
    operands: &'g [Operand<R>],
    address: Option<Address<RegId>>,
}

impl<R: Copy + Into<RegId>> Given<'_, '_, R> {
    /// Slots count the results, and then the operands.
    fn slot(&self, slot: u8) -> Operand<RegId> {
        match usize::from(slot).checked_sub(self.results.len()) {
            None => Operand::Register(self.results[usize::from(slot)].into()),
            Some(position) => self.operands[position].map(Into::into),
        }
    }

    fn operand_slot(&self, position: impl Into<usize>) -> u8 {
        (self.results.len() + position.into()) as u8
    }
}

impl<'a> Encoder<'a, '_> {
    #[cold]
    #[inline(never)]
    pub(super) fn write_checked<R: Copy + Into<RegId>>(
        self,
        inst: InstId,
        results: &[R],
        operands: &[Operand<R>],
        address: Option<&Address<R>>,
        code: &mut impl Sink,
    ) -> Result<(), EncodeError<'a>> {
        let declared = &self.lowering.instructions[usize::from(inst.0)];
        let given = Given { declared, results, operands, address: address.map(|it| it.map(Into::into)) };
        let mut values = Values::default();
        let written = self.checked_inputs(inst, &given, &mut values).and_then(|(row, forms)| {
            let misfit = |forms| self.misfit(&given, row, forms, &values).unwrap_or((None, Reason::NoEncoding));
            self.write(forms, &values, code).map_err(misfit)
        });
        written.map_err(|(slot, reason)| {
            let operand = slot.map(|slot| self.declared_slot(declared, slot).name);
            EncodeError { instruction: declared.name, operand, reason }
        })
    }

    fn declared_slot(&self, declared: &InstructionRow<'a>, slot: u8) -> &'a SlotRow<'a> {
        let mut slots = [declared.results, declared.operands].into_iter().flat_map(|run| run.of(self.lowering.slots));
        slots.nth(slot.into()).expect("an input comes from a slot")
    }

    /// Gives the instruction's row, and its first forms.
    fn checked_inputs<R: Copy + Into<RegId>>(
        &self,
        inst: InstId,
        given: &Given<'_, 'a, R>,
        values: &mut Values,
    ) -> Result<(&'a EncodingRow, Run), Fault<'a>> {
        let (results, operands) = (given.declared.results.1 as usize, given.declared.operands.1 as usize);
        if (given.results.len(), given.operands.len()) != (results, operands) {
            return Err((None, Reason::Counts { results, operands }));
        }
        if !self.truths.hold(given.declared.when) {
            return Err((None, Reason::Unsupported));
        }
        let row = self.row(inst).filter(|row| row.inputs.1 as usize >= results + operands);
        let row = row.ok_or((None, Reason::NoEncoding))?;

        let (mut forms, mut in_memory) = (row.forms, None);
        if let Some(address) = &given.address {
            let memory = row.memory.ok_or((None, Reason::NoMemory))?;
            let slot = given.operand_slot(memory.position);
            let base =
                self.checked_address(given.slot(slot), address, values).map_err(|reason| (Some(slot), reason))?;
            values.set(slot, base);
            (forms, in_memory) = (memory.forms, Some(slot));
        }
        let inputs = row.inputs.of(self.tables.inputs);
        for (position, &input) in (0..).zip(inputs).filter(|&(position, _)| Some(position) != in_memory) {
            let value = self.value(given, input, values);
            values.set(position, value.map_err(|reason| (Some(Input::origin(inputs, position)), reason))?);
        }
        self.check_sharing(given, row).map(|()| (row, forms))
    }

    fn checked_address(
        &self,
        operand: Operand<RegId>,
        address: &Address<RegId>,
        values: &mut Values,
    ) -> Result<i64, Reason<'a>> {
        let addressing = self.tables.addressings.iter().find(|it| self.truths.hold(it.when)).ok_or(Reason::NoMemory)?;
        if operand != Operand::Memory {
            return Err(Reason::Kind("the operand that is in memory"));
        }
        self.checked_register(addressing.bases, address.base)?;
        address.index.map(|index| self.checked_register(addressing.indices, index)).transpose()?;
        self.address_inputs(address, values).ok_or(Reason::UnfitNumber("scale", address.scale.into()))
    }

    fn value<R: Copy + Into<RegId>>(
        &self,
        given: &Given<'_, 'a, R>,
        input: Input,
        values: &Values,
    ) -> Result<i64, Reason<'a>> {
        match input {
            Input::Register(slot, view) => {
                self.checked_register(view, given.slot(slot).register().ok_or(Reason::Kind("a register"))?)
            }
            Input::Immediate(slot, lo, hi) => {
                within(given.slot(slot).immediate().ok_or(Reason::Kind("an immediate"))?, lo, hi)
            }
            Input::Lanes(slot, is_high) => {
                let Operand::Lanes(bytes) = given.slot(slot) else {
                    return Err(Reason::Kind("a constant for each lane"));
                };
                let lanes = u128::from_le_bytes(bytes);
                check_lanes(self.declared_slot(given.declared, slot), lanes)?;
                Ok((lanes >> if is_high { 64 } else { 0 }) as i64)
            }
            Input::Flag(slot) => (given.slot(slot) == Operand::Flag).then_some(0).ok_or(Reason::Kind("a flag")),
            Input::Memory(_) => Err(Reason::Kind("in memory, at an address")),
            Input::Linear(of, factor, offset) => Ok(values.get(of).wrapping_mul(factor).wrapping_add(offset)),
            Input::Difference(a, b) => Ok(values.get(a).wrapping_sub(values.get(b))),
        }
    }

    fn checked_register(&self, view: ViewId, given: RegId) -> Result<i64, Reason<'a>> {
        let name = |register| self.tables.register(register).name;
        self.entry(view, given).map(|entry| entry.input.into()).ok_or_else(|| match self.tables.viewed(view, given) {
            Some(viewed) => Reason::Features(name(if self.has_register(given) { viewed } else { given })),
            None => Reason::Class(name(given)),
        })
    }

    /// A tied operand is where the first result is. No two results share a register, and an early clobber shares none
    /// with any other operand.
    fn check_sharing<R: Copy + Into<RegId>>(
        &self,
        given: &Given<'_, 'a, R>,
        row: &EncodingRow,
    ) -> Result<(), Fault<'a>> {
        let tied = given.declared.tied.map(|tied| given.operand_slot(tied));
        let start = |slot| given.slot(slot).register().map(|register| self.tables.register(register).start);
        if tied.is_some_and(|tied| start(tied) != start(0)) {
            return Err((tied, Reason::Untied));
        }
        let end = given.operand_slot(if self.is_early_clobber(row) { given.operands.len() } else { 0 });
        for (result, &register) in (0..).zip(given.results) {
            let overlaps = |other: RegId| self.tables.overlap(register.into(), other);
            let is_shared = |&other: &u8| match (given.slot(other), given.address) {
                (Operand::Register(other), _) => overlaps(other),
                (Operand::Memory, Some(address)) => address.index.into_iter().chain([address.base]).any(overlaps),
                _ => false,
            };
            if let Some(other) = (result + 1..end).filter(|&other| Some(other) != tied).find(is_shared) {
                return Err((Some(other), Reason::Overlaps(self.declared_slot(given.declared, result).name)));
            }
        }
        Ok(())
    }

    /// The first misfit of the form that comes nearest to fitting.
    fn misfit<R: Copy + Into<RegId>>(
        &self,
        given: &Given<'_, 'a, R>,
        row: &EncodingRow,
        forms: Run,
        values: &Values,
    ) -> Option<Fault<'a>> {
        let failed = |form: &'a Form| self.misfits(form, |input| Some(values.get(input)));
        // Later forms are the more general ones.
        let possible = forms.of(self.tables.forms).iter().rev().filter(|form| self.truths.hold(form.when));
        let misfit = failed(possible.min_by_key(|form| failed(form).count())?).next()?;
        let origin = Input::origin(row.inputs.of(self.tables.inputs), misfit);

        let unfit = |register: RegId| Reason::UnfitRegister(self.tables.register(register).name);
        if let Some((address, memory)) = given.address.zip(row.memory).filter(|_| origin >= address_input::FIRST) {
            let reason = match (origin, address.index) {
                (address_input::SCALE, _) => Reason::UnfitNumber("scale", address.scale.into()),
                (address_input::INDEX | address_input::INDEXED, Some(index)) => unfit(index),
                _ => Reason::UnfitNumber("offset", address.offset),
            };
            return Some((Some(given.operand_slot(memory.position)), reason));
        }
        let reason = match (given.slot(origin), given.address) {
            (Operand::Register(register), _) => unfit(register),
            (Operand::Memory, Some(address)) => unfit(address.base),
            _ => Reason::UnfitNumber("value", values.get(origin)),
        };
        Some((Some(origin), reason))
    }
}

fn within<'a>(value: i64, lo: i64, hi: i64) -> Result<i64, Reason<'a>> {
    if (lo..=hi).contains(&value) { Ok(value) } else { Err(Reason::Range { value, lo, hi }) }
}

fn check_lanes<'a>(slot: &SlotRow<'_>, lanes: u128) -> Result<(), Reason<'a>> {
    let (SlotKindRow::Lanes(lo, hi), width) = (slot.kind, slot.ty.element_bits()) else { return Ok(()) };
    let lane = |index: u32| {
        let at_top = lanes << (u128::BITS - (index + 1) * width);
        if lo < 0 { (at_top as i128 >> (u128::BITS - width)) as i64 } else { (at_top >> (u128::BITS - width)) as i64 }
    };
    (0..slot.ty.lanes()).try_for_each(|index| within(lane(index), lo, hi).map(drop))
}
