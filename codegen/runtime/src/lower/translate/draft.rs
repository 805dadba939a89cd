//! A sequence of instructions and calls that no builder has seen yet, so that an error can still leave it with nothing.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::isa::states::split_vectors;
use crate::lower::api::builder::Values;
use crate::lower::api::machine::MachineBuilder;
use crate::lower::api::state::MachineState;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;
use crate::lower::replay::state::{ForMachine, Receiver};
use crate::{InstId, Instruction, Operand, Type};

/// A position among the registers of a draft.
pub(super) type ValueId = u32;

#[derive(Clone)]
pub(super) struct Step {
    pub results: SmallVec<[ValueId; 2]>,
    pub work: Work,
}

#[derive(Clone)]
pub(super) enum Work {
    Instruction(InstId, SmallVec<[Operand<ValueId>; 3]>),
    LoadConstant(InstId, SmallVec<[u8; 64]>),
    Call { position: u16, result: Type, shape: Vec<(Type, u32)>, parts: Vec<ValueId> },
}

#[derive(Default)]
pub(super) struct Draft {
    /// The inputs come first.
    pub registers: Vec<Reg>,
    pub steps: Vec<Step>,
}

impl Draft {
    pub(super) fn cost(&self, machine: Machine<'_>) -> u32 {
        let tables = machine.tables;
        let changes = machine.cost_of_changes(self.needs(machine).into_iter().flatten());
        let cost = |step: &Step| match step.work {
            Work::Instruction(inst, _) | Work::LoadConstant(inst, _) => tables.instructions[usize::from(inst.0)].cost,
            Work::Call { position, .. } => tables.calls[usize::from(position)].cost,
        };
        self.steps.iter().map(cost).fold(changes, u32::saturating_add)
    }

    /// For each step, its instruction and the vectors to set up for it. It is empty if the machine has no state.
    fn needs(&self, machine: Machine<'_>) -> Vec<Option<(InstId, Option<Type>)>> {
        let (tables, mut later) = (machine.tables, None);
        let need = |step: &Step| {
            let (inst, own) = match step.work {
                Work::Instruction(inst, ref operands) => {
                    (inst, split_vectors(operands, tables.instructions[usize::from(inst.0)].operands.1 as usize).1)
                }
                Work::LoadConstant(inst, ref bytes) => (inst, tables.states.loaded_vectors(inst, bytes.len())),
                Work::Call { .. } => return None,
            };
            let vectors = machine.shared_vectors(inst, own, later);
            later = vectors.or(later);
            Some((inst, vectors))
        };
        let steps = self.steps.iter().rev().take_while(|_| !tables.states.needs.is_empty());
        let mut needs: Vec<_> = steps.map(need).collect();
        needs.reverse();
        needs
    }

    /// Hands the steps to a builder, and gives its values for `results`.
    pub(super) fn replay<I: Instruction, B: MachineBuilder<I>>(
        &self,
        machine: Machine<'_>,
        inputs: &[B::Value],
        results: &[ValueId],
        (builder, state): (&mut B, &mut MachineState),
    ) -> Values<B::Value> {
        let mut values: SmallVec<[_; 32]> = inputs.iter().copied().map(Some).collect();
        values.resize(self.registers.len(), None);
        let read = |values: &[Option<B::Value>], id: ValueId| values[id as usize].expect("written before it is read");
        let mut needs = self.needs(machine).into_iter();
        for step in &self.steps {
            let mut receiver = ForMachine::<I, B>::new(builder);
            if let Some((inst, vectors)) = needs.next().flatten() {
                receiver.prepare(&machine, state, inst, vectors);
            }
            let given = match step.work {
                Work::Instruction(inst, ref operands) => receiver.before(&machine, state, inst, operands),
                Work::LoadConstant(..) => &[],
                Work::Call { .. } => {
                    receiver.forget(state);
                    &[]
                }
            };
            let new = |&id: &ValueId| {
                *values[id as usize].insert(builder.new_value(self.registers[id as usize].typed(I::class)))
            };
            let written: SmallVec<[_; 2]> = step.results.iter().map(new).collect();
            match step.work {
                Work::Instruction(inst, _) => {
                    let operands: SmallVec<[_; 4]> = given.iter().map(|it| it.map(|id| read(&values, id))).collect();
                    builder.instruction(I::from_id(inst), &written, &operands);
                }
                Work::LoadConstant(inst, ref bytes) => builder.load_constant(I::from_id(inst), written[0], bytes),
                Work::Call { position, result, ref shape, ref parts } => {
                    let parts: SmallVec<[_; 8]> = parts.iter().map(|&id| read(&values, id)).collect();
                    machine.with_call::<I, _>((position, result), shape, &parts, |call| builder.call(&written, call));
                }
            }
        }
        results.iter().map(|&id| read(&values, id)).collect()
    }
}
