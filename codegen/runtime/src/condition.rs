//! Conditions over features: the `When` of a record, and what a constraint demands.

/// A position in a target's table of distinct conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConditionId(pub u16);

impl ConditionId {
    /// The condition that always holds.
    pub const ALWAYS: Self = Self(0);
}

/// A Boolean formula over features.
#[derive(Clone, Copy, Debug)]
pub enum Condition<'a> {
    /// The feature with this bit is on.
    Feature(u16),
    /// The inner condition fails.
    Not(&'a Condition<'a>),
    /// Each of these holds.
    All(&'a [Condition<'a>]),
    /// At least one of these holds.
    Any(&'a [Condition<'a>]),
}

impl Condition<'_> {
    /// Whether it holds for the feature set with these words, lowest bit first.
    pub fn holds(&self, features: &[u64]) -> bool {
        match self {
            Self::Feature(bit) => features[usize::from(bit / 64)] >> (bit % 64) & 1 != 0,
            Self::Not(inner) => !inner.holds(features),
            Self::All(parts) => parts.iter().all(|part| part.holds(features)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(features)),
        }
    }
}
