//! What differs between two feature sets, or two versions of a description. Features are matched by name.

use std::collections::{BTreeMap, BTreeSet};

use super::Features;
use crate::Target;

/// The names that only one of two lists has, each in byte order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Those of the second list alone.
    pub added: Vec<String>,
    /// Those of the first list alone.
    pub removed: Vec<String>,
}

impl Change {
    /// The change from `old` to `new`.
    pub fn between<S: Into<String>>(old: impl IntoIterator<Item = S>, new: impl IntoIterator<Item = S>) -> Self {
        let old: BTreeSet<String> = old.into_iter().map(S::into).collect();
        let new: BTreeSet<String> = new.into_iter().map(S::into).collect();
        Self { added: new.difference(&old).cloned().collect(), removed: old.difference(&new).cloned().collect() }
    }

    /// Whether the lists hold the same names.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }
}

/// What a new version of a description changes about features. Only closures count, not how they are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diff {
    /// The features' names.
    pub features: Change,
    /// For each feature of both versions whose closure changes, how.
    pub implications: BTreeMap<String, Change>,
    /// The names of CPUs and their aliases.
    pub cpus: Change,
    /// For each CPU of both versions that can run other features, which.
    pub cpu_features: BTreeMap<String, Change>,
    /// For each CPU of both versions whose tuning changes, how.
    pub cpu_tuning: BTreeMap<String, Change>,
    /// The constraints, in words.
    pub constraints: Change,
}

/// A set for each of some names.
type Sets<'a> = BTreeMap<&'a str, Vec<u64>>;

impl Diff {
    /// The changes from `old` to `new`.
    pub fn between(old: &Target, new: &Target) -> Self {
        let constraints = |target: &Target| -> Vec<_> {
            target.features.constraints.iter().map(|it| target.conditions.describe(&it.holds).to_string()).collect()
        };
        let constraints = Change::between(constraints(old), constraints(new));
        let (old, new) = (&old.features, &new.features);
        let (features, implications) =
            compare(old, new, |all| all.features.iter().map(|it| (it.name.as_str(), it.implied.clone())).collect());
        let (cpus, cpu_features) = compare(old, new, |all| {
            all.cpu_names().map(|(name, cpu)| (name, all.closure(&all.cpus[cpu].features))).collect()
        });
        let (_, cpu_tuning) = compare(old, new, |all| {
            all.cpu_names().map(|(name, cpu)| (name, all.closure(&all.cpus[cpu].tuning))).collect()
        });
        Self { features, implications, cpus, cpu_features, cpu_tuning, constraints }
    }
}

/// How the names that `sets` gives differ, and how the set of each common name does.
fn compare(old: &Features, new: &Features, sets: fn(&Features) -> Sets<'_>) -> (Change, BTreeMap<String, Change>) {
    let (before, after) = (sets(old), sets(new));
    let changed = before.iter().filter_map(|(&name, was)| {
        let (was, is) = (|| old.names(was), after.get(name).map(|is| || new.names(is))?);
        was().ne(is()).then(|| (name.to_owned(), Change::between(was(), is())))
    });
    (Change::between(before.keys().copied(), after.keys().copied()), changed.collect())
}
