//! Offsets that no one instruction takes, by way of the scratch register.

use tdgen_runtime::isa::tables::SlotKindRow;
use tdgen_runtime::select::tables::Control;
use tdgen_runtime::{Address, Call, ConventionId, InstId, MachineBuilder, Operand, RegId};

use super::output::Output;
use crate::error::{CompileError, Result};
use crate::target::{Holder, Target};

/// An offset that takes more additions than this is made as a constant, where the target can add registers.
const MOST_ADDITIONS: usize = 3;

impl Target<'_> {
    pub(super) fn scratch(&self) -> Result<RegId> {
        self.frame
            .scratch
            .ok_or_else(|| CompileError::of_target("it needs a register of its own, and the `Frame` has no `Scratch`"))
    }

    /// The addition that goes furthest toward an offset, and how far that is.
    pub(super) fn addition(&self, offset: i64) -> Result<(InstId, i64)> {
        let reach = |(inst, step): (InstId, u32)| {
            let SlotKindRow::Immediate(lo, hi) = self.isa.operands(inst)[1].kind else { return None };
            let amount = offset.clamp(lo, hi) / i64::from(step) * i64::from(step);
            let is_toward = amount.signum() == offset.signum() && amount.abs() <= offset.abs();
            (is_toward && (lo..=hi).contains(&amount)).then_some((inst, amount))
        };
        let all = self.controls(|control| if let Control::AddOffset(step) = control { Some(step) } else { None });
        let furthest = all.filter_map(reach).min_by_key(|(_, amount)| -amount.abs());
        furthest.ok_or_else(|| {
            CompileError::of_target(format_args!("no `AddOffset` of the description goes toward {offset}"))
        })
    }
}

impl Output<'_> {
    /// Sets `to` to `from` plus an offset, by at least `least` additions. It gives how many.
    pub(super) fn add_in_steps(
        &mut self,
        target: &Target<'_>,
        (to, mut from): (RegId, RegId),
        mut offset: i64,
        least: usize,
    ) -> Result<usize> {
        let mut count = 0;
        while offset != 0 || from != to || count < least {
            let (inst, amount) = target.addition(offset)?;
            self.put(inst, &[to], &[Operand::Register(from), Operand::Immediate(amount)], None)?;
            (from, offset, count) = (to, offset - amount, count + 1);
        }
        Ok(count)
    }

    /// Sets a register to the stack pointer plus an offset.
    pub(super) fn stack_address(&mut self, target: &Target<'_>, to: RegId, offset: i64) -> Result {
        let (stack, (inst, amount)) = (target.frame.stack_pointer, target.addition(offset)?);
        if !self.isa.encoder.takes(inst, 0, to) {
            let (scratch, copy) =
                (target.scratch()?, self.isa.lowerer.machine.spill(target.word).map(|spill| spill.copy));
            let copy = copy
                .filter(|_| scratch != to)
                .ok_or_else(|| CompileError::of_target("no `AddOffset` gives the scratch register"))?;
            self.stack_address(target, scratch, offset)?;
            return self.put(copy, &[to], &[Operand::Register(scratch)], None);
        }
        if let Some(add) = target.all(Control::AddRegisters).next().filter(|_| offset > amount * MOST_ADDITIONS as i64)
        {
            let (lowerer, bytes) = (self.isa.lowerer, offset.to_le_bytes());
            let mut builder = InOneRegister { output: self, register: to, outcome: Ok(()) };
            lowerer.constant_to_machine(target.word, &bytes[..target.word.ty.bits() as usize / 8], &mut builder)?;
            builder.outcome?;
            return self.put(add, &[to], &[Operand::Register(stack), Operand::Register(to)], None);
        }
        self.add_in_steps(target, (to, stack), offset, 0).map(drop)
    }

    /// Adds a load or a store, at an offset from the stack pointer.
    pub(super) fn on_stack(
        &mut self,
        target: &Target<'_>,
        inst: InstId,
        (results, operands): (&[RegId], &[Operand<RegId>]),
        offset: u32,
    ) -> Result {
        let mut address = Address::new(target.frame.stack_pointer, offset.into());
        if !self.isa.encoder.takes_address(inst, None, address.offset) {
            address = Address::new(target.scratch()?, 0);
            self.stack_address(target, address.base, offset.into())?;
        }
        self.put(inst, results, operands, Some(address))
    }
}

/// Makes a constant in one register.
struct InOneRegister<'o, 'a> {
    output: &'o mut Output<'a>,
    register: RegId,
    outcome: Result,
}

impl MachineBuilder<InstId> for InOneRegister<'_, '_> {
    type Value = RegId;

    fn new_value(&mut self, _: Holder) -> RegId {
        self.register
    }

    fn instruction(&mut self, inst: InstId, results: &[RegId], operands: &[Operand<RegId>]) {
        let added = self.output.put(inst, results, operands, None);
        self.outcome = self.outcome.clone().and(added);
    }

    fn load_constant(&mut self, _: InstId, _: RegId, _: &[u8]) {
        self.outcome = Err(CompileError::of_target("an offset in the frame is no constant that immediates can make"));
    }

    fn call(&mut self, _: &[RegId], _: Call<'_, RegId, ConventionId>) {
        unreachable!("a constant is made by transfers");
    }
}
