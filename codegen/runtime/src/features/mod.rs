//! The feature resolver: from a CPU and a string of flags to a set of features, and back.
//!
//! A set is a slice of words, lowest bit first, and a feature's bit is its place in the byte order of names. Every
//! closure under implication is a row of a table, so a flag costs one hash lookup and one pass over the words.

mod error;
mod explain;
mod flags;
mod host;
mod isa_string;
mod march;
mod modifiers;
mod names;
mod request;
mod resolve;
mod rows;
pub mod set;
mod start;
mod strings_out;
mod triple;

pub use error::{ConstraintError, FeatureError, FeatureErrorKind};
pub use explain::{Cause, Explanation};
pub use flags::Flag;
pub use names::{NameTable, Strings};
pub use request::{FeatureRequest, Policy};
pub use rows::{MarchBase, MarchExtension, MarchTables, TripleRow};
pub use set::{FeatureIter, Words};

use crate::condition::Condition;
use set::Row;

/// All that the resolver knows of one target.
///
/// Rows are little-endian bytes, as rustc reads one long byte string far faster than as many numbers.
#[derive(Clone, Copy, Debug)]
pub struct FeatureTables<'a> {
    /// The target's name.
    pub target: &'a str,
    /// The number of words in a set, at least one.
    pub words: usize,
    /// The features' names, in byte order.
    pub features: NameTable<'a>,
    /// Two rows a feature: it and all that it implies, then it and all that implies it.
    pub feature_rows: &'a [u8],
    /// Each feature's direct implications, one list after another.
    pub implies: &'a [u16],
    /// Where each feature's list starts in `implies`, then where the last ends.
    pub implies_starts: &'a [u32],
    /// The CPUs' names in order of declaration, then their aliases.
    pub cpus: NameTable<'a>,
    /// Two closed rows a CPU name: its features, then its tuning.
    pub cpu_rows: &'a [u8],
    /// What a usable set satisfies, each with its reason.
    pub constraints: &'a [(Condition<'a>, &'a str)],
    /// The names that other tools have for features, each with its feature.
    pub other_names: &'a [(&'a str, u16)],
    /// The triples, of which the first that fits is taken.
    pub triples: &'a [TripleRow<'a>],
    /// Architecture strings.
    pub marches: MarchTables<'a>,
}

impl<'a> FeatureTables<'a> {
    #[inline]
    const fn row(rows: &'a [u8], index: usize, words: usize) -> Row<'a> {
        rows.as_chunks().0.split_at(index * words).1.split_at(words).0
    }

    /// The features that a flag decides: those that it turns on, or else off.
    #[inline]
    const fn reach(&self, feature: usize, enable: bool, words: usize) -> Row<'a> {
        Self::row(self.feature_rows, 2 * feature + !enable as usize, words)
    }

    /// Turns on `feature` and all that it implies, or turns off `feature` and all that implies it.
    #[inline]
    pub const fn apply(&self, set: &mut [u64], feature: usize, enable: bool) {
        set::assign(set, self.reach(feature, enable, set.len()), set::fill(enable));
    }

    fn enable_all(&self, set: &mut [u64], features: &[u16]) {
        features.iter().for_each(|&feature| self.apply(set, feature.into(), true));
    }

    /// Turns on what a CPU can run.
    #[inline]
    pub const fn add_cpu(&self, set: &mut [u64], cpu: usize) {
        set::assign(set, Self::row(self.cpu_rows, 2 * cpu, set.len()), set::fill(true));
    }

    /// Turns on a CPU's tuning.
    #[inline]
    pub const fn add_tuning(&self, set: &mut [u64], cpu: usize) {
        set::assign(set, Self::row(self.cpu_rows, 2 * cpu + 1, set.len()), set::fill(true));
    }

    /// Whether turning `feature` on turns `other` on. Each feature implies itself.
    pub const fn implies(&self, feature: usize, other: usize) -> bool {
        set::row_contains(self.reach(feature, true, self.words), other)
    }

    /// The features that the description lists as implied by `feature`.
    pub fn direct_implications(&self, feature: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (start, end) = (self.implies_starts[feature], self.implies_starts[feature + 1]);
        self.implies[start as usize..end as usize].iter().map(|&implied| implied.into())
    }

    /// The reasons of the constraints that `set` breaks.
    pub fn broken_constraints(&self, set: &[u64]) -> impl Iterator<Item = &'a str> {
        self.constraints.iter().filter(|(condition, _)| !condition.holds(set)).map(|&(_, reason)| reason)
    }

    /// Of the CPUs whose code `set` can run, the one with the most features.
    ///
    /// A tie goes to the CPU with the most tuning that is wholly in `set`, then to the first declared.
    pub fn best_cpu(&self, set: &[u64]) -> Option<usize> {
        let size_if_within = |index| {
            let row = Self::row(self.cpu_rows, index, self.words);
            set::row_is_within(row, set).then(|| set::row_len(row))
        };
        let ranks = (0..self.cpus.len())
            .filter_map(|cpu| Some((size_if_within(2 * cpu)?, size_if_within(2 * cpu + 1), core::cmp::Reverse(cpu))));
        ranks.max().map(|(_, _, cpu)| cpu.0)
    }
}

impl FeatureTables<'static> {
    /// Fails with the first constraint that `set` breaks.
    pub fn check(&self, set: &[u64]) -> Result<(), ConstraintError> {
        self.broken_constraints(set).next().map_or(Ok(()), |reason| Err(ConstraintError { reason }))
    }
}
