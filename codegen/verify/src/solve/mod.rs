//! Decides whether a truth value can hold, by methods that each suit another kind of rule, cheapest first.

mod algebra;
mod bdd;
mod blast;
mod circuit;
mod exhaustive;
mod polynomial;
mod sat;
#[cfg(test)]
mod tests;
mod words;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::blast::Blaster;
use self::circuit::{Circuit, Wire};
use crate::term::{Copier, Kind, Node, Term, Terms};

#[derive(Clone, Debug)]
pub(crate) enum Answer<T> {
    Impossible,
    Satisfied(T),
    /// The budget ran out.
    Unknown,
}

impl<T> Answer<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Impossible => Answer::Impossible,
            Self::Satisfied(values) => Answer::Satisfied(convert(values)),
            Self::Unknown => Answer::Unknown,
        }
    }

    pub(crate) fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Unknown) { next() } else { self }
    }
}

/// The work allowed on one goal, in units that each method spends in about the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Budget(u64);

impl Budget {
    pub(crate) const LEAST: Self = Self(1);
    pub(crate) const GLANCE: Self = Self(2);
    pub(crate) const DEFAULT: Self = Self(64);

    pub(crate) fn share(self, divisor: u32) -> Self {
        Self(self.0.div_ceil(divisor.into()))
    }

    pub(crate) fn times(self, factor: u32) -> Self {
        Self(self.0 * u64::from(factor))
    }
}

/// The value of each variable that matters.
type Values = Vec<(usize, BigUint)>;
type Question = (Vec<Node>, Term, Budget);
type Shared = Arc<OnceLock<Answer<Values>>>;

/// Remembers its answers, which depend on nothing but the goal and the budget.
#[derive(Default)]
pub(crate) struct Solver {
    answers: Mutex<FxHashMap<Question, Shared>>,
}

impl Solver {
    pub(crate) fn solve(&self, terms: &Terms, goal: Term, budget: Budget) -> Answer<Values> {
        let mut copier = Copier::new(terms);
        let goal = copier.copy(goal);
        let Copier { to: terms, vars, .. } = copier;
        if terms.value(goal) == Some(0) {
            return Answer::Impossible;
        }
        let key = (terms.nodes.clone(), goal, budget);
        let shared = self.answers.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        renumber(shared.get_or_init(|| solve_anew(terms, goal, budget)).clone(), &vars)
    }
}

fn renumber(answer: Answer<Values>, vars: &[usize]) -> Answer<Values> {
    answer.map(|values| values.into_iter().map(|(var, bits)| (vars[var], bits)).collect())
}

fn solve_anew(mut terms: Terms, goal: Term, budget: Budget) -> Answer<Values> {
    // Polynomials are slow to give up on a product, so what is plain goes first.
    if terms.cone(goal).iter().any(|&term| terms[term].kind == Kind::Mul) {
        let answer = solve_plainly(&mut terms, goal);
        if !matches!(answer, Answer::Unknown) {
            return answer;
        }
    }
    let identities = algebra::identities(&mut terms, goal, budget);
    let mut copier = Copier::new(&terms);
    identities.into_iter().for_each(|equation| copier.assume(equation, true));
    let goal = copier.copy(goal);
    let Copier { to: mut terms, vars, .. } = copier;

    // Where both sides share their products, quotients and float arithmetic, what those compute is of no concern.
    let is_costly =
        |&term: &Term| matches!(terms[term].kind, Kind::Mul | Kind::UDiv | Kind::Float(..) | Kind::Convert(..));
    if terms.cone(goal).iter().any(is_costly)
        && matches!(solve_bits(&mut terms, goal, true, budget), Answer::Impossible)
    {
        return Answer::Impossible;
    }
    renumber(solve_bits(&mut terms, goal, false, budget), &vars)
}

/// Decides a goal that has few inputs, or in which equal products cancel.
fn solve_plainly(terms: &mut Terms, goal: Term) -> Answer<Values> {
    let mut blaster = Blaster::new(terms, false);
    let Some(wire) = blaster.goal(goal) else { return Answer::Unknown };
    let cone = blaster.circuit.cone(wire);
    let answer = match wire.constant() {
        Some(false) => Answer::Impossible,
        Some(true) => Answer::Satisfied(Vec::new()),
        None => exhaustive::solve(&cone, Budget::GLANCE),
    };
    answer.map(|set| blaster.values(&set.into_iter().map(|input| cone.inputs[input]).collect::<Vec<_>>()))
}

fn solve_bits(terms: &mut Terms, goal: Term, opaque: bool, budget: Budget) -> Answer<Values> {
    let mut blaster = Blaster::new(terms, opaque);
    let Some(goal) = blaster.goal(goal) else { return Answer::Unknown };
    let budget = if opaque { Budget(budget.0.div_ceil(4)) } else { budget };
    solve_circuit(&blaster.circuit, goal, budget).map(|set| blaster.values(&set))
}

/// Gives the inputs that are set.
fn solve_circuit(circuit: &Circuit, goal: Wire, budget: Budget) -> Answer<Vec<Wire>> {
    if let Some(holds) = goal.constant() {
        return if holds { Answer::Satisfied(Vec::new()) } else { Answer::Impossible };
    }
    let cone = circuit.cone(goal);
    let mut sat = None;
    let mut round = |budget| {
        exhaustive::solve(&cone, budget)
            .or_else(|| sat.get_or_insert_with(|| sat::Sat::new(&cone)).solve(budget))
            .or_else(|| bdd::solve(&cone, budget))
    };
    // Which method suits is not known, so each gets a little before any gets much.
    let shares = [budget.0 / 64, budget.0 / 8, budget.0].into_iter().filter(|&share| share > 0);
    let answer = shares.fold(Answer::Unknown, |answer, share| answer.or_else(|| round(Budget(share))));
    answer.map(|set| set.into_iter().map(|input| cone.inputs[input]).collect())
}
