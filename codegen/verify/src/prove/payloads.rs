//! Shows that a sequence makes up no NaN: each that it gives has the default payload, or that of an operand.

use tdgen_runtime::Assumptions;

use super::formula::{Claim, Formula};
use super::symbolic::gives_any_nan;
use super::{cases, lineage, witness};
use crate::eval::Run;
use crate::format::{Format, ones};
use crate::obligation::{Failure, Obligation};
use crate::program::StepKind;
use crate::solve::{Answer, Budget, Solver};
use crate::{Inputs, Value};

/// How many inputs are tried where the budget runs out.
const SAMPLES: u64 = 200;

/// Whether the source may give any NaN.
pub(super) fn are_free(obligation: &Obligation) -> bool {
    let source = &obligation.source;
    source.steps[source.results[0]].ty.is_float()
        && source.steps.iter().any(|step| match step.kind {
            StepKind::Operation(op) => gives_any_nan(op),
            StepKind::Assume(assumes) => assumes == Assumptions::ANY_NAN && !source.is_operand(step.args[0]),
            _ => false,
        })
}

pub(super) fn decide(obligation: &Obligation, solver: &Solver, budget: Budget) -> Answer<Failure> {
    if lineage::keeps_payloads(obligation) {
        return Answer::Impossible;
    }
    match cases::decide(&Formula::new(obligation, Claim::MakesUpNoNan), solver, budget) {
        Answer::Satisfied(values) => {
            replay(obligation, &witness::inputs(obligation, &values).0).map_or(Answer::Unknown, Answer::Satisfied)
        }
        Answer::Impossible => Answer::Impossible,
        Answer::Unknown => {
            let failure = (0..SAMPLES).find_map(|seed| replay(obligation, &with_nans(obligation, seed)));
            failure.map_or(Answer::Unknown, Answer::Satisfied)
        }
    }
}

/// Edge and random operands, in which about one float in four is a NaN with a random payload.
fn with_nans(obligation: &Obligation, seed: u64) -> Vec<Value> {
    let mut inputs = Inputs::new(seed);
    let mut values = inputs.values(&obligation.operands.iter().map(|&(ty, _)| ty).collect::<Vec<_>>());
    for value in values.iter_mut().filter(|value| value.ty.is_float()) {
        let format = Format::of(value.ty);
        let exponent = ones(format.width - 1) & !ones(format.fraction);
        for lane in 0..value.len() {
            if inputs.rng.u8(..4) == 0 {
                value.set_low(lane, inputs.rng.u128(..) & ones(format.width) | exponent | 1);
            }
        }
    }
    values
}

/// A counterexample counts only if the evaluator agrees, where each step gives its plainest NaN.
fn replay(obligation: &Obligation, args: &[Value]) -> Option<Failure> {
    let Run { values, excluded, .. } = Run::one(&obligation.target, args, 1, &mut |_, _| 0);
    let source = Run::one(&obligation.source, args, 1, &mut |_, _| 0);
    (!excluded[0] && !source.excluded[0]).then_some(())?;
    let (result, expected) = (&values[obligation.target.results[0]], &source.values[obligation.source.results[0]]);
    let kept_bits = Format::of(result.ty).fraction - 1;
    let payload = |value: &Value, lane: usize| {
        let (format, bits) = (Format::of(value.ty), value.low(lane));
        format.is_nan(bits).then(|| bits << (129 - format.fraction) >> (128 - kept_bits) & ones(kept_bits))
    };
    let floats = args.iter().filter(|arg| arg.ty.is_float());
    let known: Vec<u128> = floats.flat_map(|arg| (0..arg.len()).filter_map(|lane| payload(arg, lane))).collect();
    let mut defined = (0..result.len()).filter(|&lane| expected.lane(lane).is_some());
    let lane = defined.find(|&lane| payload(result, lane).is_some_and(|it| it != 0 && !known.contains(&it)))?;
    Some(Failure { values, lane: Some(lane) })
}
