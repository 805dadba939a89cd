//! The machine state that instructions read, and the instructions that set it.
//!
//! Within the engine, an instruction that reads the vector state may have one operand more than it declares. That is the
//! type which it works on, as an immediate. No builder outside the engine sees it.

#![allow(missing_docs)]

use super::Operand;
use crate::condition::ConditionId;
use crate::{InstId, Type};

/// The most settings that a target may declare: sets of them are words.
pub const MAX_SETTINGS: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct StateTables<'a> {
    /// A row for each instruction, or none at all if no instruction reads any state.
    pub needs: &'a [Needs],
    /// Sorted by the width of the lanes, and then by length.
    pub vector_setters: &'a [VectorSetter],
    pub setters: &'a [Setter],
    /// How many times their least length scalable vectors are known to have, where a condition holds. Greatest first.
    pub scales: &'a [(u32, ConditionId)],
}

/// What must be set before one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// A bit for each setting.
    pub settings: u64,
    /// The integer vector that the machine must be set up for.
    pub vectors: Option<Type>,
    /// Whether the width of that vector's lanes matters.
    pub heeds_element: bool,
    /// Whether the number of its lanes matters.
    pub heeds_lanes: bool,
    /// Whether each scalable type of the instruction stands for a vector of any number of lanes.
    pub is_any_length: bool,
}

impl Needs {
    pub const NONE: Self =
        Self { settings: 0, vectors: None, heeds_element: false, heeds_lanes: false, is_any_length: false };
}

/// An instruction that sets the machine up for vectors which fit in `longest`.
#[derive(Clone, Copy, Debug)]
pub struct VectorSetter {
    pub inst: InstId,
    pub when: ConditionId,
    pub longest: Type,
    /// The lane counts that its immediate can give. Without one, it is for the scalable type `longest` itself.
    pub counts: Option<(u32, u32)>,
}

/// An instruction that makes one setting hold.
#[derive(Clone, Copy, Debug)]
pub struct Setter {
    pub inst: InstId,
    pub when: ConditionId,
    /// The bit of that setting.
    pub sets: u64,
    /// The bits of all the settings of the same state.
    pub replaces: u64,
}

impl<'a> StateTables<'a> {
    /// What an instruction needs, if it needs anything.
    #[inline]
    pub fn needs_of(&self, inst: InstId) -> Option<&'a Needs> {
        self.needs.get(usize::from(inst.0)).filter(|needs| needs.settings != 0 || needs.vectors.is_some())
    }

    #[inline]
    pub fn is_any_length(&self, inst: InstId) -> bool {
        self.needs.get(usize::from(inst.0)).is_some_and(|needs| needs.is_any_length)
    }

    /// The vectors that a load of any length works on, when it reads this many bytes.
    pub fn loaded_vectors(&self, load: InstId, bytes: usize) -> Option<Type> {
        let lane = self.needs_of(load).filter(|needs| needs.is_any_length)?.vectors?.element();
        lane.vector(8 * bytes as u32 / lane.bits())
    }
}

/// The immediate that says which vectors an instruction works on.
#[inline]
pub fn vectors_as_number(vectors: Type) -> i64 {
    vectors.code() as i64
}

/// The vectors that such an immediate names.
#[inline]
pub fn number_as_vectors(number: i64) -> Type {
    Type::from_code(number as u64)
}

/// An instruction's own operands, of which it has `count`, and the vectors that any further one names.
#[inline]
pub fn split_vectors<V>(operands: &[Operand<V>], count: usize) -> (&[Operand<V>], Option<Type>) {
    match operands.split_at(count) {
        (own, &[Operand::Immediate(number)]) => (own, Some(number_as_vectors(number))),
        (own, _) => (own, None),
    }
}
