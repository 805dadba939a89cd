//! Decides each `Guarantee`, and words its gaps.

use bumpalo::Bump;
use tdgen_dsl::Diagnostic;
use tdgen_runtime::lower::Support;

use super::gaps::{Gap, GapFinder, MAX_CASES, Outcome, describe_features};
use super::goals::{Goal, Listed, Premises};
use super::space::{FeatureSpace, Region};
use crate::Target;
use crate::lowering::Guarantee;

/// One missing instruction can leave a gap in most operations. Past this many, they are only named.
const MAX_EXPLAINED: usize = 12;
const MAX_OTHER_TYPES: usize = 12;

pub(super) fn check<'a>(
    target: &'a Target,
    guarantees: &[&Guarantee],
    space: &mut FeatureSpace<'a>,
    arena: &'a Bump,
    found: &mut Vec<Diagnostic>,
) {
    if guarantees.is_empty() {
        return;
    }
    let finder = GapFinder::new(target, space, arena);
    let mut checker = Checker { target, finder, premises: Premises::new(target) };
    for guarantee in guarantees {
        checker.check(guarantee, found);
    }
}

struct Checker<'a, 's> {
    target: &'a Target,
    finder: GapFinder<'a, 's>,
    premises: Premises<'a>,
}

/// How one operation fares on a guarantee's types.
#[derive(Default)]
struct Findings {
    suits_any: bool,
    gaps: Vec<(Goal, Gap)>,
}

impl Checker<'_, '_> {
    fn check(&mut self, guarantee: &Guarantee, found: &mut Vec<Diagnostic>) {
        let origin = &guarantee.origin;
        let within = self.finder.space().condition(guarantee.when);
        if !self.finder.space().meet(&[within]) {
            return found.push(origin.warning("this guarantee promises nothing: no feature set meets its `When`"));
        }

        let listed = Listed::new(&guarantee.types);
        let (mut suits_any, mut explained, mut unexplained) = (false, 0, Vec::new());
        for &op in &guarantee.operations {
            let findings = match self.check_operation(within, listed.goals(op)) {
                Ok(findings) => findings,
                Err(goal) => {
                    let message = format!(
                        "cannot decide this guarantee: at {}, it passes the limit of {MAX_CASES} kinds of feature set",
                        self.describe(goal)
                    );
                    return found.push(origin.error(message).with_help("narrow its `When`, or add constraints"));
                }
            };
            suits_any |= findings.suits_any;
            if !findings.gaps.is_empty() && explained < MAX_EXPLAINED {
                explained += 1;
                found.push(self.explain(guarantee, within, &findings.gaps));
            } else if !findings.gaps.is_empty() {
                unexplained.push(self.target.lowerings.name_of(op));
            }
        }
        if !unexplained.is_empty() {
            found.push(origin.error(format!("this guarantee also fails for {}", unexplained.join(", "))));
        }
        if !suits_any {
            found
                .push(origin.warning("this guarantee promises nothing: none of its operations suits any of its types"));
        }
    }

    /// Decides these goals, or gives the one that has too many cases.
    fn check_operation(&mut self, within: Region, goals: Vec<Goal>) -> Result<Findings, Goal> {
        let mut findings = Findings::default();
        for goal in goals {
            let scalar = goal.on_elements();
            if self.follows(within, goal).is_some() {
                findings.suits_any = true;
                continue;
            }
            // One gap for each element is enough to act on, and a search that fails is the slowest kind.
            if findings.gaps.iter().any(|(other, _)| other.on_elements() == scalar) {
                continue;
            }
            match self.finder.decide(within, goal) {
                Outcome::Unsuited => continue,
                Outcome::Lowers(_) => {}
                Outcome::Fails(gap) => findings.gaps.push((goal, gap)),
                Outcome::TooManyCases => return Err(goal),
            }
            findings.suits_any = true;
        }
        Ok(findings)
    }

    /// The weight of a sequence for this goal, if simpler goals show that it has one. That spares a search.
    fn follows(&mut self, within: Region, goal: Goal) -> Option<u32> {
        let weight: u64 = if let Some(parts) = self.premises.parts(goal) {
            let weight = |part| self.follows(within, part).or_else(|| self.weight(within, part)).map(u64::from);
            parts.into_iter().map(weight).sum::<Option<_>>()?
        } else if self.premises.apply_to(goal) {
            let [always, sometimes] = self.premises.of(goal.on_elements());
            let mut weights = |goals: Vec<Goal>| -> Option<Vec<u64>> {
                goals.into_iter().map(|premise| self.weight(within, premise).map(u64::from)).collect()
            };
            let (always, sometimes) = (weights(always)?, weights(sometimes)?);
            (always.iter().sum::<u64>() + 2 * sometimes.iter().max().unwrap_or(&0)) * goal.unrolled_count()
        } else {
            return None;
        };
        u32::try_from(weight).ok().filter(|&weight| weight <= Support::SAFE_WEIGHT)
    }

    fn weight(&mut self, within: Region, goal: Goal) -> Option<u32> {
        if let Outcome::Lowers(weight) = self.finder.decide(within, goal) { Some(weight) } else { None }
    }

    fn explain(&mut self, guarantee: &Guarantee, within: Region, gaps: &[(Goal, Gap)]) -> Diagnostic {
        let (goal, gap) = gaps[0].clone();
        let gap = self.finder.smallest(within, goal, gap);
        let under = describe_features(self.target, self.finder.features(&gap));
        let message = format!("{} is guaranteed, but has no lowering {under}", self.describe(goal));
        let error = guarantee.origin.error(message).with_note(gap.dead_end);

        let mut others: Vec<_> = gaps[1..].iter().take(MAX_OTHER_TYPES).map(|&(goal, _)| types(goal)).collect();
        others.extend((gaps.len() > MAX_OTHER_TYPES + 1).then(|| "others".to_owned()));
        if others.is_empty() { error } else { error.with_note(format!("it also has gaps on {}", others.join(", "))) }
    }

    fn describe(&self, goal: Goal) -> String {
        format!("{} on {}", self.target.lowerings.name_of(goal.op), types(goal))
    }
}

fn types(goal: Goal) -> String {
    goal.to.map_or_else(|| goal.ty.to_string(), |to| format!("{} to {to}", goal.ty))
}
