//! Proves rules right on every input, or finds one on which they are wrong.

mod cases;
mod formula;
mod smt;
mod symbolic;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use tdgen_dsl::Diagnostic;
use tdgen_model::lowering::{Lowerings, Rule};

use self::formula::Formula;
use self::symbolic::Unknown;
use crate::obligation::{Domain, Failure, Obligation};
use crate::search::Searcher;
use crate::solve::{Answer, Budget, Solver};
use crate::{Counterexample, Value, describe, written_rules};

/// The rounds of the search that a rule passes before its proof is tried, and in all if that fails.
const ROUNDS_BEFORE: u64 = 2;
const ROUNDS: u64 = 256;
/// The most values of an immediate that are proved one by one.
const MOST_IMMEDIATES: i64 = 256;

/// What is known of a rule.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It is right on every input.
    Proved,
    /// It is right on all inputs that were tried, and the budget ran out before a proof was found.
    Tested,
    /// It is wrong.
    Refuted(Box<Counterexample>),
}

impl Verdict {
    /// `proved`, `tested` or `refuted`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Tested => "tested",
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
    searches: bool,
}

impl Default for Prover {
    fn default() -> Self {
        Self { solver: Solver::default(), budget: Budget::DEFAULT, searches: true }
    }
}

/// Proves each `Lowering` outside the prelude. Gives an error for each that is wrong, and a warning for each that is
/// only tested.
pub fn prove(lowerings: &Lowerings) -> Vec<Diagnostic> {
    let rules = written_rules(lowerings, false);
    let verdicts = Prover::default().verdicts(lowerings, &rules, |_| {});
    let report = |(rule, verdict): (&&Rule, Verdict)| match verdict {
        Verdict::Proved => None,
        Verdict::Refuted(counterexample) => Some(counterexample.diagnostic()),
        Verdict::Tested => {
            let message = format!("the lowering of `{}` is tested, but not proved", describe(lowerings, rule));
            Some(rule.origin.warning(message).with_help("`tdgen verify --budget` tries harder"))
        }
    };
    rules.iter().zip(verdicts).filter_map(report).collect()
}

/// The rule's obligation as an SMT-LIB script, which is unsatisfiable if the rule is right.
pub fn smt(lowerings: &Lowerings, rule: &Rule) -> String {
    smt::script(Formula::new(&Obligation::new(lowerings, rule)), rule, &describe(lowerings, rule))
}

impl Prover {
    /// Allows this many times the usual work on each rule.
    pub fn budget(self, factor: u32) -> Self {
        Self { budget: Budget::DEFAULT.times(factor), ..self }
    }

    /// Tries no inputs of its own, so that tests reach the prover with rules that the search would refute.
    #[doc(hidden)]
    pub fn without_search(self) -> Self {
        Self { searches: false, ..self }
    }

    /// The verdict on each rule, found on all cores. `done` is told of each rule as it is decided.
    pub fn verdicts(&self, lowerings: &Lowerings, rules: &[&Rule], done: impl Fn(&Rule) + Sync) -> Vec<Verdict> {
        let (verdicts, next) = (vec![OnceLock::new(); rules.len()], AtomicUsize::new(0));
        let threads = thread::available_parallelism().map_or(1, usize::from).min(rules.len());
        let work = || {
            let mut searcher = Searcher::default();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(rule) = rules.get(index) else { break };
                verdicts[index].get_or_init(|| self.verdict(lowerings, rule, &mut searcher));
                done(rule);
            }
        };
        thread::scope(|scope| {
            // A thread that cannot start leaves its share to the others.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        verdicts.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn verdict(&self, lowerings: &Lowerings, rule: &Rule, searcher: &mut Searcher) -> Verdict {
        let obligation = Obligation::new(lowerings, rule);
        let refuted = |failure| Verdict::Refuted(Counterexample::new(lowerings, rule, &obligation, &failure).into());
        if let Some(failure) =
            (0..ROUNDS_BEFORE).filter(|_| self.searches).find_map(|round| searcher.round(&obligation, round))
        {
            return refuted(failure);
        }
        match self.decide(&obligation) {
            Answer::Impossible => Verdict::Proved,
            Answer::Satisfied(failure) => refuted(failure),
            Answer::Unknown => (ROUNDS_BEFORE..ROUNDS)
                .filter(|_| self.searches)
                .find_map(|round| Searcher::default().round(&obligation, round))
                .map_or(Verdict::Tested, refuted),
        }
    }

    /// An immediate often makes a rule hard that is plain for each of its values.
    fn decide(&self, obligation: &Obligation) -> Answer<Failure> {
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
        let mut formula = Formula::new(obligation);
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
    let start = |&(ty, domain)| match domain {
        Domain::Immediate { lo, hi } if lo == hi => Value::constant(ty, &[lo]),
        _ => Value::zero(ty),
    };
    let (mut args, mut choices): (Vec<_>, _) = (obligation.operands.iter().map(start).collect(), FxHashMap::default());
    for (unknown, bits) in values {
        match *unknown {
            Unknown::Bits { operand, lane } => {
                let lanes = lane.map_or(0..args[operand].len(), |lane| lane..lane + 1);
                lanes.for_each(|lane| args[operand].set_big(lane, bits));
            }
            Unknown::Poison { operand, lane } if bits.bit(0) => args[operand].set_poison(lane),
            Unknown::Poison { .. } | Unknown::Opaque { .. } => {}
            Unknown::Choice { step, lane } => drop(choices.insert((step, lane), bits.try_into().unwrap_or(u128::MAX))),
        }
    }
    obligation.test(&args, 1, &mut |step, lane| choices.get(&(step, lane)).copied().unwrap_or(0))
}
