//! Hands a builder the instructions that set the machine up, just before the instruction that needs them.

use core::marker::PhantomData;

use crate::isa::states::split_vectors;
use crate::lower::api::builder::Builder;
use crate::lower::api::machine::MachineBuilder;
use crate::lower::api::state::MachineState;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::state::SetUp;
use crate::{InstId, Instruction, Operand, Type};

/// What the two kinds of builder have in common here.
pub(crate) trait Receiver {
    fn sets_state_itself(&self) -> bool;
    fn kept_state(&mut self) -> Option<&mut MachineState>;
    fn set(&mut self, setter: SetUp);

    /// Notes that other code has run. `own` is the state for a builder that keeps none.
    #[inline]
    fn forget(&mut self, own: &mut MachineState) {
        *self.kept_state().unwrap_or(own) = MachineState::UNKNOWN;
    }

    /// Sets up for an instruction on these vectors.
    fn prepare(&mut self, machine: &Machine<'_>, own: &mut MachineState, inst: InstId, vectors: Option<Type>) {
        if !self.sets_state_itself() {
            let mut state = self.kept_state().map_or(*own, |kept| *kept);
            machine.set_up(&mut state, inst, vectors, |setter| self.set(setter));
            *self.kept_state().unwrap_or(own) = state;
        }
    }

    /// Sets up for an instruction with these operands, and gives those that the builder is to get.
    #[inline]
    fn before<'o, V>(
        &mut self,
        machine: &Machine<'_>,
        own: &mut MachineState,
        inst: InstId,
        operands: &'o [Operand<V>],
    ) -> &'o [Operand<V>] {
        if machine.tables.states.needs_of(inst).is_none() || self.sets_state_itself() {
            return operands;
        }
        let count = machine.tables.instructions[usize::from(inst.0)].operands.1;
        let (declared, vectors) = split_vectors(operands, count as usize);
        self.prepare(machine, own, inst, vectors);
        declared
    }
}

macro_rules! receiver {
    ($name:ident, $builder:ident) => {
        pub(crate) struct $name<'b, I, B>(&'b mut B, PhantomData<I>);

        impl<'b, I, B> $name<'b, I, B> {
            #[inline]
            pub(crate) fn new(builder: &'b mut B) -> Self {
                Self(builder, PhantomData)
            }
        }

        impl<I: Instruction, B: $builder<I>> Receiver for $name<'_, I, B> {
            #[inline]
            fn sets_state_itself(&self) -> bool {
                self.0.sets_state_itself()
            }

            #[inline]
            fn kept_state(&mut self) -> Option<&mut MachineState> {
                self.0.machine_state()
            }

            fn set(&mut self, SetUp { inst, count, scratch }: SetUp) {
                let scratch = scratch.map(|register| self.0.new_value(register.typed(I::class)));
                self.0.instruction(I::from_id(inst), scratch.as_slice(), count.map(Operand::Immediate).as_slice());
            }
        }
    };
}

receiver!(ForSteps, Builder);
receiver!(ForMachine, MachineBuilder);
