//! The answers for common types, kept from their first use so that making a legalizer takes no time.

use core::sync::atomic::{AtomicU32, Ordering};

use super::{Action, Legalization};
use crate::Type;

const ACTION_BITS: u32 = 4;
const SLOT_BITS: u32 = 9;
const COUNT_SHIFT: u32 = ACTION_BITS + 2 * SLOT_BITS;

/// In the order of their discriminants.
const ACTIONS: [Action; 9] = [
    Action::Legal,
    Action::PromoteInteger,
    Action::ExpandInteger,
    Action::SoftenFloat,
    Action::PromoteFloat,
    Action::SoftPromoteHalf,
    Action::ScalarizeVector,
    Action::SplitVector,
    Action::WidenVector,
];

/// A word for each common type: its action, the slots of its next type and its register's, and its register count.
///
/// Every thread would write the same word, so no order between them matters.
pub(super) struct Grid([AtomicU32; Type::SLOTS]);

impl Grid {
    const UNKNOWN: u32 = u32::MAX;

    #[inline]
    pub(super) fn new() -> Self {
        Self([const { AtomicU32::new(Self::UNKNOWN) }; Type::SLOTS])
    }

    #[inline]
    pub(super) fn get(&self, ty: Type) -> Option<Legalization> {
        let word = self.0.get(ty.slot())?.load(Ordering::Relaxed);
        let field = |shift: u32, bits: u32| (word >> shift & ((1 << bits) - 1)) as usize;
        Some(Legalization {
            action: *ACTIONS.get(field(0, ACTION_BITS))?,
            next: *Type::COMMON.get(field(ACTION_BITS, SLOT_BITS))?,
            register_type: *Type::COMMON.get(field(ACTION_BITS + SLOT_BITS, SLOT_BITS))?,
            register_count: word >> COUNT_SHIFT,
        })
    }

    /// Keeps an answer if it fits in a word.
    #[inline]
    pub(super) fn remember(&self, ty: Type, answer: Legalization) {
        let (next, register) = (answer.next.slot(), answer.register_type.slot());
        if let Some(word) = self.0.get(ty.slot())
            && next.max(register) < Type::SLOTS
            && answer.register_count <= u32::MAX >> COUNT_SHIFT
        {
            let slots = (register << SLOT_BITS | next) as u32;
            let packed = answer.register_count << COUNT_SHIFT | slots << ACTION_BITS | answer.action as u32;
            word.store(packed, Ordering::Relaxed);
        }
    }
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self::new()
    }
}
