//! Conditions over features: the `When` of a record, and what a constraint demands.

use core::cmp::Ordering;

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

/// Which of a target's conditions hold under one feature set, a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Truths<'a>(pub &'a [u64]);

impl Truths<'_> {
    /// Sets the bit of each condition that holds.
    #[inline]
    pub fn fill<C>(truths: &mut [u64], conditions: &[C], holds: impl Fn(&C) -> bool) {
        for (word, conditions) in truths.iter_mut().zip(conditions.chunks(64)) {
            *word = conditions.iter().rev().fold(0, |word, condition| word << 1 | u64::from(holds(condition)));
        }
    }

    /// The position of their class in a table of programs.
    ///
    /// `classes` holds a bit for each condition that lowering asks about, and then, in order, each class's truths of
    /// those.
    pub fn class(self, classes: &[u64]) -> Option<u32> {
        let (asked, classes) = classes.split_at_checked(self.0.len())?;
        let own = || self.0.iter().zip(asked).map(|(truths, asked)| truths & asked);
        let mut candidates = 0..classes.len() / asked.len();
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            match own().cmp(classes[middle * asked.len()..][..asked.len()].iter().copied()) {
                Ordering::Less => candidates.end = middle,
                Ordering::Equal => return Some(middle as u32),
                Ordering::Greater => candidates.start = middle + 1,
            }
        }
        None
    }

    /// Whether this condition is one of them.
    #[inline]
    pub fn hold(self, condition: ConditionId) -> bool {
        self.0[usize::from(condition.0 / 64)] >> (condition.0 % 64) & 1 != 0
    }
}
