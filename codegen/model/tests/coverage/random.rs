//! Random conditions on the test machine, and the feature sets to try them on.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::Legalizer;
use tdgen_runtime::condition::Truths;
use tdgen_runtime::lower::{Lowerer, Machine, ProgramCache};

const FEATURES: [&str; 4] = ["Fp", "Simd", "Half", "Tiny"];

pub(crate) fn rounds(usual: usize) -> usize {
    std::env::var("TDGEN_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

pub(crate) fn condition(rng: &mut Rng) -> String {
    let (count, operator) = (rng.usize(..3), if rng.bool() { "all_of" } else { "any_of" });
    let literal = |_| format!("({} {})", if rng.u8(..3) == 0 { "not" } else { "all_of" }, FEATURES[rng.usize(..4)]);
    let literals: Vec<_> = (0..count).map(literal).collect();
    format!("({} {})", if count == 0 { "all_of" } else { operator }, literals.join(", "))
}

/// What `ask` gives under each feature set that the implications and constraints allow.
pub(crate) fn under_each_set<T>(target: &Target, ask: impl Fn(u64, Lowerer<'_>) -> T) -> Vec<T> {
    let arena = Bump::new();
    let (tables, types) = (target.lowerings.tables(&target.types, &arena), target.types.tables(&arena));
    let is_allowed = |&set: &u64| {
        let bits: Vec<u16> = (0..4).filter(|bit| set >> bit & 1 != 0).collect();
        target.features.closure(&bits) == [set]
            && target.features.constraints.iter().all(|constraint| constraint.holds.holds(&[set]))
    };
    let answer = |set: u64| {
        let (truths, cache) = (target.conditions.truths(&[set]), ProgramCache::default());
        let legalizer = Legalizer::new(&types, |guard| Truths(&truths).hold(guard));
        ask(set, Lowerer::searching(Machine::new(&tables, &legalizer, Truths(&truths)), &cache))
    };
    (0..16).filter(is_allowed).map(answer).collect()
}
