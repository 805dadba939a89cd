//! Sorts feature sets into classes. Lowering cannot tell the sets of one class apart.

use std::collections::HashSet;

use tdgen_model::Target;
use tdgen_model::lowering::NodeKind;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::states::StateTables;
use tdgen_runtime::isa::tables::LoweringTables;
use tdgen_runtime::{Op, TypeTables};

/// A bit for each condition of a description.
pub(super) type ConditionSet = Vec<u64>;

/// The conditions that the entries of a table can depend on.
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
        let left_out = left_out(target);
        let rules = lowering.rules.iter().filter(|rule| !left_out.contains(&rule.op));
        let of_rules = rules.flat_map(|rule| rule.when.of(lowering.conditions)).copied();
        let of_vectors = lowering.vector_results.iter().map(|&(_, when)| when);
        let StateTables { vector_setters, setters, scales, .. } = lowering.states;
        let of_states = (vector_setters.iter().map(|setter| setter.when))
            .chain(setters.iter().map(|setter| setter.when))
            .chain(scales.iter().map(|&(_, when)| when));
        Self { all: of_rules.chain(of_vectors).chain(of_states).fold(of_types.clone(), add), of_types }
    }

    /// The asked conditions that hold in each class, in the order in which the sets first reach it.
    pub(super) fn classes(&self, target: &Target, sets: &[Vec<u64>]) -> Vec<ConditionSet> {
        let mut seen = HashSet::new();
        let class = |set: &Vec<u64>| intersection(&target.conditions.truths(set), &self.all);
        sets.iter().map(class).filter(|class| seen.insert(class.clone())).collect()
    }
}

/// The operations that a table has no entries for: the shipped intrinsics, unless the author's own rules use one.
///
/// Features such as AES come and go on their own, and would multiply the classes for the sake of a few instructions.
pub(super) fn left_out(target: &Target) -> Vec<Op> {
    let lowerings = &target.lowerings;
    let is_shipped = |op: &Op| lowerings.is_bundled_intrinsic(*op);
    let mut steps = lowerings.rules.iter().filter(|rule| !is_shipped(&rule.op())).flat_map(|rule| &rule.expr.nodes);
    let are_used = steps.any(|step| matches!(&step.kind, NodeKind::Operation(op) if is_shipped(op)));
    lowerings.operations().filter(|op| is_shipped(op) && !are_used).collect()
}

pub(super) fn intersection(a: &[u64], b: &[u64]) -> ConditionSet {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}
