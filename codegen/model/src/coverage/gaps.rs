//! Looks for a feature set under which a goal does not lower.
//!
//! A search that succeeds under one feature set succeeds under all that agree with it on the conditions and types that
//! it relied on. So each success covers a region, and the solver is asked for a set outside the regions so far.

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::condition::Truths;
use tdgen_runtime::isa::tables::LoweringTables;
use tdgen_runtime::legalize::{Declared, TypeGroups};
use tdgen_runtime::lower::{self, Findings, Machine, Probe};
use tdgen_runtime::{Legalizer, Op, Operation, Type, TypeTables};

use super::goals::Goal;
use super::space::{FeatureSpace, Point, Region};
use crate::Target;

/// Independent conditions can multiply the cases without end.
pub(super) const MAX_CASES: usize = 2048;
/// How many further feature sets are tried, in the hope of a gap under a smaller one.
const MAX_SHRINKS: usize = 256;

/// How a goal fares over a region.
#[derive(Clone)]
pub(super) enum Outcome {
    /// With the greatest weight of the sequences that were found.
    Lowers(u32),
    /// The operation does not suit the type, so nothing is promised.
    Unsuited,
    Fails(Gap),
    TooManyCases,
}

/// A feature set under which a goal does not lower.
#[derive(Clone)]
pub(super) struct Gap {
    case: usize,
    pub(super) dead_end: String,
}

/// A feature set, with all that has been searched for under it. Goals share cases, and so share their inner operations.
struct Case<'a> {
    point: Point,
    legalizer: &'a Legalizer<'a>,
    probe: Probe<'a>,
    /// Where these types are declared as they are here.
    alike: FxHashMap<TypeGroups, Region>,
}

pub(super) struct GapFinder<'a, 's> {
    target: &'a Target,
    space: &'s mut FeatureSpace<'a>,
    arena: &'a Bump,
    lowering: &'a LoweringTables<'a>,
    types: &'a TypeTables<'a>,
    findings: Findings,
    cases: Vec<Case<'a>>,
    outcomes: FxHashMap<(Region, Goal), Outcome>,
    /// Lists of regions with no set in common. Most goals end with the same few.
    disjoint: FxHashSet<Vec<Region>>,
}

impl<'a, 's> GapFinder<'a, 's> {
    pub(super) fn new(target: &'a Target, space: &'s mut FeatureSpace<'a>, arena: &'a Bump) -> Self {
        let types = &*arena.alloc(target.types.tables(arena));
        Self {
            target,
            space,
            arena,
            lowering: arena.alloc(target.lowerings.tables(&target.types, arena)),
            types,
            findings: Findings::new(types),
            cases: Vec::new(),
            outcomes: FxHashMap::default(),
            disjoint: FxHashSet::default(),
        }
    }

    pub(super) fn space(&mut self) -> &mut FeatureSpace<'a> {
        self.space
    }

    pub(super) fn features(&self, gap: &Gap) -> &[u64] {
        &self.cases[gap.case].point.features
    }

    /// Decides a goal for every allowed set in a region.
    pub(super) fn decide(&mut self, within: Region, goal: Goal) -> Outcome {
        if let Some(known) = self.outcomes.get(&(within, goal)) {
            return known.clone();
        }
        let outcome = self.cover(within, goal);
        self.outcomes.insert((within, goal), outcome.clone());
        outcome
    }

    fn cover(&mut self, within: Region, goal: Goal) -> Outcome {
        let (mut uncovered, mut heaviest) = (vec![within], 0);
        for case in 0..MAX_CASES {
            if case == self.cases.len() {
                match self.space.minimal_point(&uncovered) {
                    Some(point) => self.add_case(point),
                    None => {
                        self.disjoint.insert(uncovered);
                        return Outcome::Lowers(heaviest);
                    }
                }
            } else if !uncovered.iter().all(|&region| self.space.contains(region, &mut self.cases[case].point)) {
                continue;
            }
            match self.probe(case, goal) {
                Ok((covered, weight)) => {
                    uncovered.push(!covered);
                    heaviest = heaviest.max(weight);
                }
                Err(lower::Gap::Unsuited) => return Outcome::Unsuited,
                Err(lower::Gap::DeadEnd(dead_end)) => return Outcome::Fails(Gap { case, dead_end }),
            }
            if self.disjoint.contains(&uncovered) {
                return Outcome::Lowers(heaviest);
            }
        }
        if self.space.meet(&uncovered) { Outcome::TooManyCases } else { Outcome::Lowers(heaviest) }
    }

    /// The goal's gap with the fewest features. It tries each minimal set that is not yet known to lower.
    pub(super) fn smallest(&mut self, within: Region, goal: Goal, mut best: Gap) -> Gap {
        let mut untried = vec![within, !self.space.above(&self.cases[best.case].point)];
        for _ in 0..MAX_SHRINKS {
            let Some(point) = self.space.minimal_point(&untried) else { break };
            let mut settled = self.space.above(&point);
            if point.size() < self.cases[best.case].point.size() {
                let known = self.cases.iter().position(|case| case.point.features == point.features);
                let case = known.unwrap_or(self.cases.len());
                if known.is_none() {
                    self.add_case(point);
                }
                match self.probe(case, goal) {
                    Ok((covered, _)) => settled = covered,
                    Err(lower::Gap::DeadEnd(dead_end)) => best = Gap { case, dead_end },
                    Err(lower::Gap::Unsuited) => unreachable!("features do not change what suits a type"),
                }
            }
            untried.push(!settled);
        }
        best
    }

    fn add_case(&mut self, point: Point) {
        let truths = Truths(self.arena.alloc_slice_copy(&self.target.conditions.truths(&point.features)));
        let legalizer = &*self.arena.alloc(Legalizer::new(self.types, |guard| truths.hold(guard)));
        let probe = Probe::new(Machine::new(self.lowering, legalizer, truths), &self.findings);
        self.cases.push(Case { point, legalizer, probe, alike: FxHashMap::default() });
    }

    /// Searches under one case, and gives the region where the sequence that it found is as good, and its weight.
    fn probe(&mut self, case: usize, goal: Goal) -> Result<(Region, u32), lower::Gap> {
        // Moves can do any mask, so one mask that no rule is likely to have stands for all.
        let lanes = if goal.op == Op::Shuffle { goal.ty.lanes() } else { 0 };
        let mask: Vec<_> = (0..lanes).map(|lane| Some(2 * (lanes - lane) - 1 - lane % 2)).collect();
        let operation = if goal.op == Op::Shuffle { Operation::shuffle(&mask) } else { Operation::new(goal.op) };

        let Case { legalizer, probe, .. } = &mut self.cases[case];
        let support = probe.lowers(goal.to.map_or(operation, |to| operation.to(to)), goal.ty)?;
        // A half that is held as an f32 is never laid out, so the search does not count it.
        let types = support.types | legalizer.grounds(goal.ty) | legalizer.grounds(goal.to.unwrap_or(goal.ty));
        let mut needs: Vec<_> = support.conditions.iter().map(|&condition| self.space.condition(condition)).collect();
        needs.push(self.declared_alike(case, types));
        Ok((self.space.all(needs), support.weight))
    }

    /// Where these types have the classes, preferences and booleans that they have in this case.
    fn declared_alike(&mut self, case: usize, types: TypeGroups) -> Region {
        if let Some(&known) = self.cases[case].alike.get(&types) {
            return known;
        }
        let (declared, legalizer) = (&self.target.types, self.cases[case].legalizer);
        let matters = |ty| types.meets(TypeGroups::of(ty));
        let mut needs = Vec::new();
        self.pin(case, &declared.legal, matters, &mut needs);
        self.pin(case, &declared.booleans, matters, &mut needs);
        self.pin(case, &declared.preferences, |ty| matters(ty) && !legalizer.is_legal(ty), &mut needs);
        let region = self.space.all(needs);
        self.cases[case].alike.insert(types, region);
        region
    }

    /// Adds what keeps each type's declaration in force: that it holds, and that no later one with another value does.
    fn pin<T: Copy + PartialEq>(
        &mut self,
        case: usize,
        declared: &[Declared<T>],
        matters: impl Fn(Type) -> bool,
        needs: &mut Vec<Region>,
    ) {
        for rivals in declared.chunk_by(|a, b| a.ty == b.ty).filter(|rivals| matters(rivals[0].ty)) {
            let mut later = Vec::new();
            for entry in rivals.iter().rev() {
                let guard = self.space.condition(self.target.types.guards[usize::from(entry.guard)]);
                if self.space.contains(guard, &mut self.cases[case].point) {
                    later.retain(|&(_, value)| value != entry.value);
                    needs.push(guard);
                    break;
                }
                later.push((guard, entry.value));
            }
            needs.extend(later.into_iter().map(|(guard, _)| !guard));
        }
    }
}

/// The words for the feature set under which a gap lies.
pub(super) fn describe_features(target: &Target, features: &[u64]) -> String {
    let names: Vec<_> = target.features.names(features).collect();
    match names[..] {
        [] => "with no feature on".to_owned(),
        [name] => format!("with only the feature {name}"),
        _ => format!("with only the features {}", names.join(",")),
    }
}
