//! Proves rules right on every input, or finds one on which they are wrong.

mod cases;
mod formula;
mod lineage;
mod payloads;
mod smt;
mod symbolic;
mod witness;

use num_bigint::BigUint;
use tdgen_model::lowering::{Lowerings, Rule};

use self::formula::{Claim, Formula};
use self::symbolic::Unknown;
use crate::obligation::{Domain, Failure, Obligation, has_impossible_operand};
use crate::program::StepKind;
use crate::search::Searcher;
use crate::solve::{Answer, Budget, Solver};
use crate::{Counterexample, describe, parallel};

/// The rounds of the search that a rule passes before its proof is tried, and in all if that fails.
const ROUNDS_BEFORE: u64 = 2;
const ROUNDS: u64 = 256;
/// How many times less work a hasty prover does.
const HASTE: u32 = 8;
/// The most values of an immediate that are proved one by one.
const MOST_IMMEDIATES: i64 = 256;

/// What is known of a rule.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It is right on every input.
    Proved,
    /// It is right on all inputs that were tried, and the budget ran out before a proof was found.
    Tested,
    /// No operands meet what it asks of them, so there is nothing to prove.
    NeverApplies,
    /// It is wrong.
    Refuted(Box<Counterexample>),
}

impl Verdict {
    /// `proved`, `tested`, `dead` or `refuted`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Tested => "tested",
            Self::NeverApplies => "dead",
            Self::Refuted(_) => "refuted",
        }
    }

    /// What refutes the rule, if it is refuted.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let Self::Refuted(counterexample) = self { Some(counterexample) } else { None }
    }
}

/// Proves rules, and remembers the parts of proofs that later rules may share.
///
/// Budgets count work, not time. So a rule gets the same verdict on every machine, whatever is proved beside it.
pub struct Prover {
    solver: Solver,
    budget: Budget,
    /// How many rounds of the search a rule gets in all, if its proof fails.
    rounds: u64,
}

impl Default for Prover {
    fn default() -> Self {
        Self { solver: Solver::default(), budget: Budget::DEFAULT, rounds: ROUNDS }
    }
}

/// The rule's obligation as an SMT-LIB script, which is unsatisfiable if the rule is right.
///
/// For a rule that is proved at several lengths, it has a query for each, and all must be unsatisfiable.
pub fn smt(lowerings: &Lowerings, rule: &Rule) -> String {
    let title = describe(lowerings, rule);
    let query = |obligation| smt::script(Formula::new(&obligation, Claim::Refines), rule, &title);
    Obligation::all(lowerings, rule).map(query).collect::<Vec<_>>().join("(reset)\n")
}

impl Prover {
    /// Allows this many times the usual work on each rule.
    pub fn budget(self, factor: u32) -> Self {
        Self { budget: Budget::DEFAULT.times(factor), ..self }
    }

    /// Tries no inputs of its own, so that tests reach the prover with rules that the search would refute.
    #[doc(hidden)]
    pub fn without_search(self) -> Self {
        Self { rounds: 0, ..self }
    }

    /// Gives up on a hard case sooner, and then searches less.
    pub(crate) fn hasty(self) -> Self {
        Self { budget: self.budget.share(HASTE), rounds: self.rounds / u64::from(2 * HASTE), ..self }
    }

    /// The verdict on each rule, found on all cores. `done` is told of each rule as it is decided.
    pub fn verdicts(&self, lowerings: &Lowerings, rules: &[&Rule], done: impl Fn(&Rule) + Sync) -> Vec<Verdict> {
        parallel::map(rules, |searcher, rule| {
            let verdict = self.verdict(lowerings, rule, searcher);
            done(rule);
            verdict
        })
    }

    fn verdict(&self, lowerings: &Lowerings, rule: &Rule, searcher: &mut Searcher) -> Verdict {
        let mut verdict = Verdict::NeverApplies;
        if has_impossible_operand(lowerings, rule) {
            return verdict;
        }
        for obligation in Obligation::all(lowerings, rule).filter(|obligation| !self.never_applies(obligation)) {
            verdict = match (self.judge(&obligation, searcher), verdict) {
                (Answer::Satisfied(failure), _) => {
                    return Verdict::Refuted(Counterexample::new(lowerings, rule, &obligation, &failure).into());
                }
                (Answer::Unknown, _) | (_, Verdict::Tested) => Verdict::Tested,
                (Answer::Impossible, _) => Verdict::Proved,
            };
        }
        verdict
    }

    /// Whether the obligation can fail: by a short search, by proof, and if that runs out by a longer search.
    pub(crate) fn judge(&self, obligation: &Obligation, searcher: &mut Searcher) -> Answer<Failure> {
        self.search(obligation, searcher).or_else(|| self.decide(obligation)).or_else(|| {
            let later = (ROUNDS_BEFORE..self.rounds).find_map(|round| Searcher::default().round(obligation, round));
            later.map_or(Answer::Unknown, Answer::Satisfied)
        })
    }

    /// Only the short search.
    pub(crate) fn search(&self, obligation: &Obligation, searcher: &mut Searcher) -> Answer<Failure> {
        let found = (0..ROUNDS_BEFORE.min(self.rounds)).find_map(|round| searcher.round(obligation, round));
        found.map_or(Answer::Unknown, Answer::Satisfied)
    }

    /// Whether a small fraction of the budget proves it.
    pub(crate) fn glance(&self, obligation: &Obligation) -> Answer<Failure> {
        self.attempt(obligation, self.budget.share(HASTE))
    }

    fn never_applies(&self, obligation: &Obligation) -> bool {
        let mut steps = obligation.source.steps.iter().chain(&obligation.target.steps);
        steps.any(|step| matches!(step.kind, StepKind::Immediate { .. }))
            && !Formula::is_too_large(obligation)
            && matches!(
                cases::decide(&Formula::new(obligation, Claim::NeverApplies), &self.solver, self.budget),
                Answer::Impossible
            )
    }

    /// Whether a NaN in the result can have a payload that is neither the default nor an operand's.
    ///
    /// It is `None` where the source leaves no NaN free, so that refinement says it all.
    pub(crate) fn judge_payloads(&self, obligation: &Obligation) -> Option<Answer<Failure>> {
        payloads::are_free(obligation).then(|| payloads::decide(obligation, &self.solver, self.budget))
    }

    /// An immediate often makes a rule hard that is plain for each of its values.
    pub(crate) fn decide(&self, obligation: &Obligation) -> Answer<Failure> {
        if Formula::is_too_large(obligation) {
            return Answer::Unknown;
        }
        let few_values = obligation.operands.iter().enumerate().find_map(|(index, operand)| match operand.1 {
            Domain::Immediate { lo, hi } if (1..MOST_IMMEDIATES).contains(&hi.saturating_sub(lo)) => {
                Some((index, lo..=hi))
            }
            _ => None,
        });
        let Some((index, values)) = few_values else { return self.attempt(obligation, self.budget) };
        match self.attempt(obligation, Budget::GLANCE) {
            Answer::Unknown => {}
            answer => return answer,
        }
        let mut narrowed = obligation.clone();
        let mut answers = values.map(|value| {
            narrowed.operands[index].1 = Domain::Immediate { lo: value, hi: value };
            self.attempt(&narrowed, self.budget)
        });
        answers.find(|answer| !matches!(answer, Answer::Impossible)).unwrap_or(Answer::Impossible)
    }

    fn attempt(&self, obligation: &Obligation, budget: Budget) -> Answer<Failure> {
        let mut formula = Formula::new(obligation, Claim::Refines);
        let values = match cases::decide(&formula, &self.solver, budget) {
            Answer::Satisfied(values) => values,
            Answer::Impossible => return Answer::Impossible,
            Answer::Unknown => return Answer::Unknown,
        };
        let without_choices = || {
            formula.premise = formula.terms.and_not(formula.premise, formula.source_chooses);
            let Answer::Satisfied(values) = cases::decide(&formula, &self.solver, budget) else { return None };
            replay(obligation, &values)
        };
        replay(obligation, &values).or_else(without_choices).map_or(Answer::Unknown, Answer::Satisfied)
    }
}

/// A counterexample counts only if the evaluator agrees. It may not where the source chose badly.
fn replay(obligation: &Obligation, values: &[(Unknown, BigUint)]) -> Option<Failure> {
    let (args, choices) = witness::inputs(obligation, values);
    obligation.test(&args, 1, &mut |step, lane| choices.get(&(step, lane)).copied().unwrap_or(0))
}
