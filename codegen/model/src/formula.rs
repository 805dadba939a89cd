//! Boolean formulas over features.

use bumpalo::Bump;
use tdgen_runtime::condition::Condition;
use tdgen_runtime::features::set;

/// A Boolean formula over features: the owned form of a [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    /// The feature with this bit is on.
    Feature(u16),
    /// The inner formula fails.
    Not(Box<Formula>),
    /// Each of these holds.
    All(Vec<Formula>),
    /// At least one of these holds.
    Any(Vec<Formula>),
}

impl Formula {
    /// Whether it holds for a feature set.
    pub fn holds(&self, features: &[u64]) -> bool {
        match self {
            Self::Feature(bit) => set::contains(features, usize::from(*bit)),
            Self::Not(inner) => !inner.holds(features),
            Self::All(parts) => parts.iter().all(|part| part.holds(features)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(features)),
        }
    }

    /// The form that the runtime reads.
    pub fn table<'a>(&self, arena: &'a Bump) -> Condition<'a> {
        let all = |parts: &[Self]| &*arena.alloc_slice_fill_iter(parts.iter().map(|part| part.table(arena)));
        match self {
            Self::Feature(bit) => Condition::Feature(*bit),
            Self::Not(inner) => Condition::Not(arena.alloc(inner.table(arena))),
            Self::All(parts) => Condition::All(all(parts)),
            Self::Any(parts) => Condition::Any(all(parts)),
        }
    }
}
