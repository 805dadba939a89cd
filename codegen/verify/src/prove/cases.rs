//! Decides a formula case by case, each as a small goal that other lanes and rules may share.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::{Case, Formula};
use super::symbolic::Unknown;
use crate::solve::{Answer, Budget, Solver};
use crate::term::{Copier, Kind, Term, Terms};

/// The most terms in a condition that is worth deciding on its own.
const PLAIN_TERMS: usize = 1000;

/// A truth value, and what it is known to be.
type Fact = (Term, bool);

/// Which facts go with a fault.
#[derive(Clone, Copy)]
enum Reach {
    /// Those that have no variable but the fault's own.
    SameVariables,
    /// Those that share a variable with it.
    SomeVariable,
    All,
}

/// Gives the values of unknowns on which the rule seems wrong. Those that are left out are zero.
pub(super) fn decide(formula: &Formula, solver: &Solver, budget: Budget) -> Answer<Vec<(Unknown, BigUint)>> {
    let mut copier = Copier::new(&formula.terms);
    for impossible in impossible_freezes(formula, solver) {
        copier.assume(impossible, false);
    }
    let premise = copier.copy(formula.premise);
    let cases: Vec<_> = formula
        .cases
        .iter()
        .map(|case| Case { given: copier.copy(case.given), fault: copier.copy(case.fault) })
        .collect();
    let terms = &copier.to;

    for case in cases.into_iter().filter(|case| terms.value(case.fault) != Some(0)) {
        let facts = facts(terms, &[premise, case.given]);
        // Most facts are about other lanes. Leaving them out is sound, but a counterexample must meet them too.
        let mut answer = solve(terms, case.fault, &facts, Reach::SameVariables, solver, budget);
        for reach in [Reach::SomeVariable, Reach::All] {
            if matches!(answer, Answer::Satisfied(_)) {
                answer = solve(terms, case.fault, &facts, reach, solver, budget);
            }
        }
        if !matches!(answer, Answer::Impossible) {
            let unknown = |(var, bits): (usize, _)| (formula.unknowns[copier.vars[var]], bits);
            return answer.map(|values| values.into_iter().map(unknown).collect());
        }
    }
    Answer::Impossible
}

/// Those of the formula's `frozen` that the premise plainly rules out, as it does a shift by an immediate in range.
fn impossible_freezes(formula: &Formula, solver: &Solver) -> Vec<Term> {
    if formula.frozen.is_empty() {
        return Vec::new();
    }
    let mut copier = Copier::new(&formula.terms);
    let (premise, in_premise) = (copier.copy(formula.premise), formula.terms.cone(formula.premise));
    let (facts, mut known) = (facts(&copier.to, &[premise]), FxHashMap::default());
    let mut is_impossible = |poison: Term| {
        let copy = copier.copy(poison);
        *known.entry(copy).or_insert_with(|| {
            copier.to.value(copy).is_none()
                && copier.to.cone(copy).len() <= PLAIN_TERMS
                && matches!(
                    solve(&copier.to, copy, &facts, Reach::SameVariables, solver, Budget::LEAST),
                    Answer::Impossible
                )
        })
    };
    // The premise must keep its own say about one that is part of it.
    formula
        .frozen
        .iter()
        .copied()
        .filter(|poison| in_premise.binary_search(poison).is_err() && is_impossible(*poison))
        .collect()
}

/// Splits terms that are true into as many facts as follow plainly.
fn facts(terms: &Terms, truths: &[Term]) -> Vec<Fact> {
    let (mut facts, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<Fact> = truths.iter().map(|&truth| (truth, true)).collect();
    while let Some((term, holds)) = pending.pop() {
        let args = terms[term].args.iter();
        match (terms[term].kind, holds) {
            _ if !seen.insert((term, holds)) => {}
            (Kind::Not, _) => pending.extend(args.map(|&arg| (arg, !holds))),
            (Kind::And, true) | (Kind::Or, false) => pending.extend(args.map(|&arg| (arg, holds))),
            (Kind::Const(bit), _) if (bit == 1) == holds => {}
            _ => facts.push((term, holds)),
        }
    }
    facts
}

fn solve(
    terms: &Terms,
    fault: Term,
    facts: &[Fact],
    reach: Reach,
    solver: &Solver,
    budget: Budget,
) -> Answer<Vec<(usize, BigUint)>> {
    let (mut copier, mut values) = (Copier::new(terms), Vec::new());
    for &(term, holds) in facts {
        match terms[term].kind {
            Kind::Const(_) => return Answer::Impossible,
            Kind::Var(var) => values.push((var, BigUint::from(holds))),
            _ => {}
        }
        copier.assume(term, holds);
    }
    let mut goal = copier.copy(fault);
    let is_var = |terms: &Terms, term: Term| matches!(terms[term].kind, Kind::Var(_));
    let near: FxHashSet<_> = copier.to.cone(goal).into_iter().filter(|&term| is_var(&copier.to, term)).collect();

    for &(term, holds) in facts.iter().filter(|fact| !is_var(terms, fact.0)) {
        let copy = copier.copy_anew(term);
        let mut variables = copier.to.cone(copy).into_iter().filter(|&term| is_var(&copier.to, term));
        let is_within_reach = match reach {
            Reach::SameVariables => variables.all(|term| near.contains(&term)),
            Reach::SomeVariable => variables.any(|term| near.contains(&term)),
            Reach::All => true,
        };
        if is_within_reach {
            goal = if holds { copier.to.and(goal, copy) } else { copier.to.and_not(goal, copy) };
        }
    }
    solver.solve(&copier.to, goal, budget).map(|found| {
        values.extend(found.into_iter().map(|(var, bits)| (copier.vars[var], bits)));
        values
    })
}
