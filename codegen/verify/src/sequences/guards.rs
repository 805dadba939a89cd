//! Takes a template one constant at a time, where it is too hard for all of them at once.

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Op, Type};

use crate::eval::Run;
use crate::obligation::{Domain, Failure, Obligation};
use crate::program::{Builder, Program, Step, StepKind};
use crate::search::Searcher;
use crate::solve::Answer;
use crate::{Inputs, Prover, Value};

/// The most constants that are proved one by one.
const MOST_PROVED: usize = 132;
/// How many constants are tested, where a guard lets more through.
const TESTED: usize = 24;

/// Judges a template for all constants at once.
///
/// No solver follows a product or quotient through a guard that takes the constant apart. All that helps there is
/// trying every input, and that only on bytes.
pub(super) fn at_once(
    prover: &Prover,
    obligation: &Obligation,
    guard: &Program,
    searcher: &mut Searcher,
) -> Answer<Failure> {
    let is = |step: &Step, is_wanted: fn(Op) -> bool| matches!(step.kind, StepKind::Operation(op) if is_wanted(op));
    let takes_constant_apart = guard.steps.iter().any(|step| is(step, |op| matches!(op, Op::Ctpop | Op::Ctlz)));
    let product = obligation.source.steps.iter().find(|step| is(step, |op| op == Op::Mul || op.traps()));
    match product.filter(|_| takes_constant_apart) {
        None => prover.judge(obligation, searcher),
        Some(step) if step.ty.element_bits() <= 8 => {
            prover.search(obligation, searcher).or_else(|| prover.glance(obligation))
        }
        Some(_) => prover.search(obligation, searcher),
    }
}

/// Judges a template whose one constant is the operand at `position`.
pub(super) fn by_constants(
    prover: &Prover,
    obligation: &Obligation,
    guard: &Program,
    position: usize,
) -> Answer<Failure> {
    let constants = meeting(obligation, guard, position);
    let narrowed = |&constant: &i64| {
        let mut narrowed = obligation.clone();
        narrowed.operands[position].1 = Domain::Immediate { lo: constant, hi: constant };
        narrowed
    };
    let mut tested = constants.iter().step_by(constants.len().div_ceil(TESTED).max(1)).zip(0..);
    if let Some(failure) = tested.find_map(|(it, round)| Searcher::default().round(&narrowed(it), round)) {
        return Answer::Satisfied(failure);
    }
    if constants.len() > MOST_PROVED || !are_all(prover, obligation, guard, position, &constants) {
        return Answer::Unknown;
    }
    let mut answers = constants.iter().map(|constant| prover.glance(&narrowed(constant)));
    answers.find(|answer| !matches!(answer, Answer::Impossible)).unwrap_or(Answer::Impossible)
}

/// Numbers that guards single out: small ones, those made of two powers of two, and some random ones.
fn candidates(ty: Type) -> Vec<i64> {
    let (width, mut inputs) = (ty.bits(), Inputs::new(0));
    let powers = || (0..width).map(|exponent| 1i64 << exponent).chain([0]);
    let pairs = powers().flat_map(|a| powers().flat_map(move |b| [a.wrapping_add(b), a.wrapping_sub(b)]));
    let random = (0..256).map(|_| inputs.rng.i64(..) >> inputs.rng.u32(..i64::BITS));
    let unused = i64::BITS - width;
    let mut numbers: Vec<i64> = (-256..=256).chain(pairs).chain(random).map(|it| it << unused >> unused).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The candidates that meet the guard.
fn meeting(obligation: &Obligation, guard: &Program, position: usize) -> Vec<i64> {
    let candidates = candidates(obligation.operands[position].0);
    let mut args: Vec<Value> = obligation.operands.iter().map(|&(ty, _)| Value::zeros(ty, candidates.len())).collect();
    candidates.iter().enumerate().for_each(|(sample, &number)| args[position].set_signed(sample, number.into()));
    let holds = Run::one(guard, &args, candidates.len(), &mut |_, _| 0).values.swap_remove(guard.results[0]);
    candidates.into_iter().enumerate().filter(|&(sample, _)| holds.low(sample) == 1).map(|(_, it)| it).collect()
}

/// Whether no other constant meets the guard.
fn are_all(prover: &Prover, obligation: &Obligation, guard: &Program, position: usize, constants: &[i64]) -> bool {
    let lowerings = Lowerings::default();
    let mut source = Builder::new(&lowerings, obligation.operands.iter().map(|&(ty, _)| ty));
    let bits = source.push(source.ty(position).as_int(), StepKind::Operation(Op::Bitcast), vec![position]);
    let mut is_listed = source.number(Type::I1, 0);
    for &constant in constants {
        let is_this = source.apply_with_number(Op::ICmpEq, bits, constant);
        is_listed = source.apply(Op::Or, &[is_listed, is_this]);
    }
    let (source, target) = (source.finish(vec![is_listed]), guard.clone());
    matches!(prover.glance(&Obligation { source, target, ..obligation.clone() }), Answer::Impossible)
}
