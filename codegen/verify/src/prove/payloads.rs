//! Shows that a sequence makes up no NaN: each that it gives has the default payload, or that of an operand.

use tdgen_runtime::Assumptions;

use super::formula::{Claim, Formula};
use super::symbolic::gives_any_nan;
use super::{cases, witness};
use crate::Value;
use crate::eval::Run;
use crate::format::{Format, ones};
use crate::obligation::{Failure, Obligation};
use crate::program::StepKind;
use crate::solve::{Answer, Budget, Solver};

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
    match cases::decide(&Formula::new(obligation, Claim::MakesUpNoNan), solver, budget) {
        Answer::Satisfied(values) => {
            replay(obligation, &witness::inputs(obligation, &values).0).map_or(Answer::Unknown, Answer::Satisfied)
        }
        Answer::Impossible => Answer::Impossible,
        Answer::Unknown => Answer::Unknown,
    }
}

/// A counterexample counts only if the evaluator agrees, where each step gives its plainest NaN.
fn replay(obligation: &Obligation, args: &[Value]) -> Option<Failure> {
    let values = Run::one(&obligation.target, args, 1, &mut |_, _| 0).values;
    let result = &values[obligation.target.results[0]];
    let kept_bits = Format::of(result.ty).fraction - 1;
    let payload = |value: &Value, lane: usize| {
        let (format, bits) = (Format::of(value.ty), value.low(lane));
        format.is_nan(bits).then(|| bits << (129 - format.fraction) >> (128 - kept_bits) & ones(kept_bits))
    };
    let floats = args.iter().filter(|arg| arg.ty.is_float());
    let known: Vec<u128> = floats.flat_map(|arg| (0..arg.len()).filter_map(|lane| payload(arg, lane))).collect();
    let lane =
        (0..result.len()).find(|&lane| payload(result, lane).is_some_and(|it| it != 0 && !known.contains(&it)))?;
    Some(Failure { values, lane: Some(lane) })
}
