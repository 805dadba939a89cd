//! Takes the instructions of a selection.

use regalloc2::{PReg, VReg};
use smallvec::SmallVec;
use tdgen_runtime::isa::states::vectors_as_number;
use tdgen_runtime::{Address, Call, ConventionId, InstId, MachineBuilder, Operand, SelectionBuilder};

use super::writer::Writer;
use crate::error::Result;
use crate::program::{Memory, StepKind};
use crate::target::Holder;

/// Adds a library call. That needs selections of its own, and so builders.
pub(super) type LibraryCall<'a> = fn(&mut Writer<'_, 'a>, &[VReg], Call<'_, VReg, ConventionId>) -> Result;

pub(super) struct Builder<'b, 'w, 'a> {
    pub writer: &'b mut Writer<'w, 'a>,
    pub library_call: LibraryCall<'a>,
}

impl MachineBuilder<InstId> for Builder<'_, '_, '_> {
    type Value = VReg;

    #[inline]
    fn new_value(&mut self, holder: Holder) -> VReg {
        self.writer.register(holder)
    }

    #[inline]
    fn instruction(&mut self, inst: InstId, results: &[VReg], operands: &[Operand<VReg>]) {
        if let ([result], &[Operand::Register(from)]) = (results, operands)
            && self.writer.target.changes_only_group(inst)
        {
            self.writer.renamed.insert(*result, self.writer.resolved(from));
            return;
        }
        self.writer
            .add_instruction(inst, (results, operands), None, |slots| StepKind::Instruction(inst, slots, Memory::None));
    }

    fn load_constant(&mut self, load: InstId, result: VReg, bytes: &[u8]) {
        let vectors = self.writer.target.isa.lowerer.machine.tables.states.loaded_vectors(load, bytes.len());
        let vectors = vectors.map(|vectors| Operand::Immediate(vectors_as_number(vectors)));
        let operands: SmallVec<[_; 2]> = [Operand::Memory].into_iter().chain(vectors).collect();
        self.instruction_on_constant(load, &[result], &operands, bytes);
    }

    fn call(&mut self, results: &[VReg], call: Call<'_, VReg, ConventionId>) {
        let added = (self.library_call)(self.writer, results, call);
        self.writer.keep_error(added);
    }

    /// The allocator's moves may need some state too, so it is all set afterwards.
    #[inline]
    fn sets_state_itself(&self) -> bool {
        true
    }
}

impl SelectionBuilder<InstId> for Builder<'_, '_, '_> {
    fn instruction_at(&mut self, inst: InstId, results: &[VReg], operands: &[Operand<VReg>], address: Address<VReg>) {
        let memory = Memory::At(address.offset, address.index.map(|_| address.scale));
        self.writer.add_instruction(inst, (results, operands), Some(address), |slots| {
            StepKind::Instruction(inst, slots, memory)
        });
    }

    fn instruction_on_constant(&mut self, inst: InstId, results: &[VReg], operands: &[Operand<VReg>], bytes: &[u8]) {
        let offset = self.writer.program.pool.add(bytes);
        self.writer.add_on_pool(inst, (results, operands), offset);
    }

    fn branch(&mut self, inst: InstId, operands: &[Operand<VReg>]) {
        self.writer.add_instruction(inst, (&[], operands), None, |slots| StepKind::Branch(inst, slots));
    }

    /// A constant of a loop is made before it, until half of a file's registers hold such constants.
    fn held_constant(&mut self, holder: Holder, bytes: &[u8]) -> Option<VReg> {
        let Writer { hoisting, target, program, .. } = &mut *self.writer;
        let (block, file) = (hoisting.block?, target.files.class(holder.class)?);
        let key = (block, holder, bytes.into());
        if let Some(&held) = hoisting.constants.get(&key) {
            return Some(held);
        }
        let is_usable = |it: &PReg| it.class() == file && !program.unreached.contains(*it);
        let room = target.files.allocatable.into_iter().filter(is_usable).count().div_ceil(2);
        let count = hoisting.counts.entry((block, file)).or_default();
        ((*count as usize) < room).then(|| *count += 1)?;

        let (first, lowerer) = (program.steps.len() as u32, target.isa.lowerer);
        let held = lowerer.constant_to_machine(holder, bytes, self).ok()?;
        let Writer { hoisting, program, .. } = &mut *self.writer;
        program.blocks[block as usize].hoisted.extend(first..program.steps.len() as u32);
        hoisting.steps.extend(first..program.steps.len() as u32);
        hoisting.constants.insert(key, held);
        Some(held)
    }
}
