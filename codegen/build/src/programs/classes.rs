//! Sorts feature sets into classes. Lowering cannot tell the sets of one class apart.

use std::collections::HashSet;

use tdgen_model::Target;
use tdgen_runtime::TypeTables;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::tables::LoweringTables;

/// A bit for each condition of a description.
pub(super) type ConditionSet = Vec<u64>;

/// The conditions that lowering can ask about.
pub(super) struct Asked {
    pub all: ConditionSet,
    /// Those that decide how types are held.
    pub of_types: ConditionSet,
}

impl Asked {
    pub(super) fn new(target: &Target, types: &TypeTables<'_>, lowering: &LoweringTables<'_>) -> Self {
        let add = |mut set: ConditionSet, ConditionId(id)| {
            set[usize::from(id / 64)] |= 1 << (id % 64);
            set
        };
        let guards = (types.legal.iter().map(|entry| entry.guard))
            .chain(types.preferences.iter().map(|entry| entry.guard))
            .chain(types.booleans.iter().map(|entry| entry.guard));
        let of_types =
            guards.map(|guard| types.guards[usize::from(guard)]).fold(vec![0; target.conditions.words()], add);
        let of_rules = lowering.conditions.iter().copied().chain(lowering.vector_results.iter().map(|&(_, when)| when));
        Self { all: of_rules.fold(of_types.clone(), add), of_types }
    }

    /// The asked conditions that hold in each class, in the order in which the sets first reach it.
    pub(super) fn classes(&self, target: &Target, sets: &[Vec<u64>]) -> Vec<ConditionSet> {
        let mut seen = HashSet::new();
        let class = |set: &Vec<u64>| intersection(&target.conditions.truths(set), &self.all);
        sets.iter().map(class).filter(|class| seen.insert(class.clone())).collect()
    }
}

pub(super) fn intersection(a: &[u64], b: &[u64]) -> ConditionSet {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}
