//! What the search finds for a key.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::formula::TestId;
use super::key::KeyId;
use super::step::Fragment;
use super::stop::Stop;
use crate::condition::ConditionId;
use crate::legalize::TypeGroups;

/// A way to do a key, from the registers of its operands that are not constant.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// `None` where the only question was whether a plan exists.
    pub steps: Option<Fragment>,
    /// For a plan without steps, its weight: a bound on its cost and its length together.
    pub cost: u32,
    /// How many constants and moves it leaves to the builder, if its key has constants or a mask. On a tie, an
    /// instruction that takes those as they are is the better.
    pub loads: u32,
    pub priority: u32,
    pub reliance: Reliance,
}

impl Plan {
    /// The better of two plans has the lesser rank.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        (self.cost, self.loads, Reverse(self.priority))
    }
}

/// All that a plan rests on, through the plans within it too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reliance {
    pub keys: SortedSet<KeyId>,
    /// The conditions that must hold.
    pub conditions: SortedSet<ConditionId>,
    /// The types whose declarations matter.
    pub types: TypeGroups,
    /// What must be true of the caller's constants.
    pub tests: SortedSet<TestId>,
}

impl Reliance {
    pub(crate) fn add(&mut self, other: &Self) {
        self.keys.extend(other.keys.items().iter().copied());
        self.conditions.extend(other.conditions.items().iter().copied());
        self.types |= other.types;
        self.tests.extend(other.tests.items().iter().copied());
    }
}

/// A set of a few items.
#[derive(Clone, Debug)]
pub(crate) struct SortedSet<T>(Vec<T>);

impl<T> Default for SortedSet<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord> SortedSet<T> {
    pub(crate) fn items(&self) -> &[T] {
        &self.0
    }

    pub(crate) fn contains(&self, item: &T) -> bool {
        self.0.binary_search(item).is_ok()
    }

    pub(crate) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            if let Err(position) = self.0.binary_search(&item) {
                self.0.insert(position, item);
            }
        }
    }
}

/// What is known of a key when a recipe asks.
pub(crate) struct Answer {
    /// The key's position in the search, if plans are to remember which keys they hold.
    pub key: Option<KeyId>,
    pub plan: Result<Rc<Plan>, Stop>,
    /// Whether no greater budget would give a better plan.
    pub is_settled: bool,
}
