//! A function's frame. From the stack pointer up, it has the arguments of calls, saved registers, spills and slots.

use regalloc2::{Edit, PRegSet};
use smallvec::SmallVec;
use tdgen_runtime::{InstId, Operand, RegId, Spill};

use super::output::Output;
use crate::error::{CompileError, Result};
use crate::program::{Area, Program, SPILL_UNIT};
use crate::target::{Holder, Target};

/// The largest frame.
const MOST_BYTES: u64 = 1 << 24;
/// A larger frame is touched this far apart as it grows, so that it cannot pass over the page which guards a stack.
const PAGE_BYTES: i64 = 4096;

pub(super) struct Frame {
    size: u32,
    /// Each register that is saved, with its instructions and its offset.
    saved: SmallVec<[(RegId, Spill<InstId>, u32); 4]>,
    spills: u32,
    locals: u32,
    /// The bytes of the return address, if a call pushes it.
    pushed: u32,
}

impl Frame {
    pub(super) fn new(target: &mut Target<'_>, program: &Program, allocation: &regalloc2::Output) -> Result<Self> {
        let moved = allocation.edits.iter().map(|&(_, Edit::Move { to, .. })| to);
        let allocated = allocation.allocs.iter().copied().chain(moved).filter_map(|it| it.as_reg());
        let mut written = allocated.fold(program.overwritten, PRegSet::with);
        written.intersect_from(target.preserved);

        let (mut saved, mut end) = (SmallVec::new(), u64::from(program.outgoing_bytes));
        let preserved = target.preserved_by(target.convention).take_while(|_| written != PRegSet::empty());
        let mut names: SmallVec<[_; 8]> =
            preserved.filter(|&name| target.files.of_name(name).is_some_and(|it| written.contains(it))).collect();
        names.extend(target.frame.link.filter(|_| program.has_calls));
        for name in names {
            let bits = target.isa.encoder.tables.register(name).bits;
            let holder =
                target.holder_in(name, bits).or_else(|error| narrower_holder(target, name, bits).ok_or(error))?;
            let (spill, name) = (
                target.spill(holder)?,
                target.files.of_name(name).map_or(Ok(name), |it| target.files.name(holder.class, it))?,
            );
            let offset = end.next_multiple_of(spill.bytes as u64);
            saved.push((name, spill, offset as u32));
            end = offset + spill.bytes as u64;
        }

        let alignment = u64::from(target.stack_alignment);
        let mut reserve = |bytes: u64| {
            let start = if bytes == 0 { end } else { end.next_multiple_of(alignment) };
            end = start + bytes;
            start as u32
        };
        let (spills, locals) =
            (reserve(allocation.num_spillslots as u64 * u64::from(SPILL_UNIT)), reserve(program.local_bytes.into()));
        let pushed = if target.frame.link.is_none() { target.word.ty.bits() / 8 } else { 0 };
        let size = if end > 0 || program.has_calls {
            (end + u64::from(pushed)).next_multiple_of(alignment) - u64::from(pushed)
        } else {
            0
        };
        if size > MOST_BYTES {
            return Err(CompileError::of_limit("its frame passes the limit of 16 MiB"));
        }
        Ok(Self { size: size as u32, saved, spills, locals, pushed })
    }

    pub(super) fn offset(&self, area: Area, offset: u32) -> i64 {
        let start = match area {
            Area::Outgoing => 0,
            Area::Local => self.locals,
            Area::Incoming => self.size + self.pushed,
        };
        i64::from(start) + i64::from(offset)
    }

    pub(super) fn spill_offset(&self, slot: regalloc2::SpillSlot) -> u32 {
        self.spills + slot.index() as u32 * SPILL_UNIT
    }

    pub(super) fn enter(&self, target: &mut Target<'_>, output: &mut Output<'_>) -> Result {
        let (stack, size) = (target.frame.stack_pointer, i64::from(self.size));
        let mut rest = size;
        while rest > 0 {
            rest -= self.step(target, output, -rest.min(PAGE_BYTES))?.abs();
            if size >= PAGE_BYTES {
                let any =
                    target.files.allocatable.into_iter().next().map(|it| target.files.name(target.word.class, it));
                let (store, any) = (target.spill(target.word)?.store, any.unwrap_or(Ok(stack))?);
                output.on_stack(target, store, (&[], &[Operand::Register(any), Operand::Memory]), 0)?;
            }
        }
        let save = |&(name, spill, offset): &(_, Spill<_>, _)| {
            output.on_stack(target, spill.store, (&[], &[Operand::Register(name), Operand::Memory]), offset)
        };
        self.saved.iter().try_for_each(save)
    }

    pub(super) fn leave(&self, target: &Target<'_>, output: &mut Output<'_>) -> Result {
        self.saved.iter().try_for_each(|&(name, spill, offset)| {
            output.on_stack(target, spill.load, (&[name], &[Operand::Memory]), offset)
        })?;
        let mut rest = i64::from(self.size);
        while rest > 0 {
            rest -= self.step(target, output, rest)?;
        }
        Ok(())
    }

    /// Moves the stack pointer toward an offset by one instruction, and gives how far. It stays aligned on the way.
    fn step(&self, target: &Target<'_>, output: &mut Output<'_>, offset: i64) -> Result<i64> {
        let (stack, alignment, (_, most)) =
            (target.frame.stack_pointer, i64::from(target.stack_alignment), target.addition(offset)?);
        let amount = if most == offset || most.abs() < alignment { most } else { most / alignment * alignment };
        output.add_in_steps(target, (stack, stack), amount, 0).map(|_| amount)
    }
}

/// The holder of a register that has more bits than any legal type, as a 64-bit name does in a 32-bit mode.
fn narrower_holder(target: &Target<'_>, name: RegId, bits: u32) -> Option<Holder> {
    (1..bits.ilog2()).rev().find_map(|power| target.holder_in(name, 1 << power).ok())
}
