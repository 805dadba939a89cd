//! What is known of the machine's state at one point of the code.

use crate::Type;

/// What the machine is known to be set up for, such as the vector length and the rounding mode of RISC-V.
///
/// A builder that keeps one spares each call the instructions that would set what holds already. It starts as
/// [`UNKNOWN`](Self::UNKNOWN), and the builder must make it so again wherever other code may have run, as after a
/// label or a call of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MachineState {
    /// The integer vector that it is set up for.
    pub(crate) vectors: Option<Type>,
    /// A bit for each setting that holds.
    pub(crate) settings: u64,
}

impl MachineState {
    /// Nothing is known.
    pub const UNKNOWN: Self = Self { vectors: None, settings: 0 };

    /// What is known where code with this state and code with `other` join.
    #[must_use]
    pub fn meet(self, other: Self) -> Self {
        let vectors = self.vectors.filter(|_| self.vectors == other.vectors);
        Self { vectors, settings: self.settings & other.settings }
    }
}
