//! The interface for a user who wants instructions alone, with no move or constant left to choose.

use super::builder::Call;
use super::state::MachineState;
use crate::{Instruction, Operand, Register};

/// Receives the steps of a lowered operation, each of which is an instruction of the description or a call.
///
/// Each value is written once, by the step that follows its [`new_value`](Self::new_value). An instruction may read or
/// write more bits of a register than the value's type has, and those bits do not matter. A value of a class that
/// is taken from another, such as a fixed register, may stand where an instruction declares that other class.
pub trait MachineBuilder<I: Instruction> {
    /// A virtual register, or whatever else stands for one.
    type Value: Copy;

    /// A value that the next step will write.
    fn new_value(&mut self, register: Register<I::Class>) -> Self::Value;

    /// An instruction, with one entry for each of `inst.results()` and of `inst.operands()`.
    ///
    /// If the instruction is tied, the builder copies that operand first wherever it is still needed.
    fn instruction(&mut self, inst: I, results: &[Self::Value], operands: &[Operand<Self::Value>]);

    /// A load whose only operand is in memory. The builder puts `bytes` in its constant pool, in this order, and gives
    /// the instruction their address.
    fn load_constant(&mut self, load: I, result: Self::Value, bytes: &[u8]);

    /// Calls a library function. `results` are the parts of its result.
    fn call(&mut self, results: &[Self::Value], call: Call<'_, Self::Value, I::Convention>);

    /// The machine's state after the steps so far, for a builder that keeps it from one call to the next.
    ///
    /// Without it, each call sets up all that its instructions need.
    fn machine_state(&mut self) -> Option<&mut MachineState> {
        None
    }

    /// Whether it takes instructions with no state set for them, and with the vectors that each works on.
    #[doc(hidden)]
    fn sets_state_itself(&self) -> bool {
        false
    }
}

/// The instructions that a register allocator needs for one kind of register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spill<I> {
    /// It has a result and an operand, both in such registers.
    pub copy: I,
    /// It has a result, and an operand in memory.
    pub load: I,
    /// It has no result. Its operands are the register, and then the place in memory.
    pub store: I,
    /// How many bytes the load and the store take.
    pub bytes: usize,
    /// Whether they take a multiple of that, by as much as the machine's scalable vectors exceed their least length.
    pub is_scalable: bool,
}

impl<I> Spill<I> {
    pub(crate) fn map<Other>(self, convert: impl Fn(I) -> Other) -> Spill<Other> {
        let Self { copy, load, store, bytes, is_scalable } = self;
        Spill { copy: convert(copy), load: convert(load), store: convert(store), bytes, is_scalable }
    }
}
