//! Whether a lane is one that a step may give.

use tdgen_runtime::{Assumptions, Op};

use super::{Extremum, Run};
use crate::format::Format;
use crate::program::{StepId, StepKind};
use crate::value::{State, Value};

impl Run<'_> {
    /// The first lane of `actual`, from `lane` on, that `step` may not give, in a run that follows all results.
    pub(crate) fn first_disallowed(&self, step: StepId, actual: &Value, mut lane: usize) -> Option<usize> {
        let (expected, is_narrow) = (&self.values[step], actual.stride() == 1);
        let (expected_words, actual_words) = (&expected.words[..], &actual.words[..]);
        let (expected_states, actual_states) = (&expected.states[..], &actual.states[..]);
        while lane < actual_states.len() {
            let allowed = match (expected_states[lane], actual_states[lane]) {
                (State::Poison, _) => true,
                (_, State::Poison) => false,
                (State::Exact, _) if is_narrow => expected_words[lane] == actual_words[lane],
                (State::Exact, _) => expected.lane_words(lane) == actual.lane_words(lane),
                _ => self.allows_bits(step, actual.low(lane), lane),
            };
            if !allowed {
                return Some(lane);
            }
            lane += 1;
        }
        None
    }

    /// A lane's state holds too much, so this looks back to the step that made the choice.
    fn allows_bits(&self, mut id: StepId, bits: u128, lane: usize) -> bool {
        loop {
            let (step, value) = (&self.program.steps[id], &self.values[id]);
            let arg = |index: usize| &self.values[step.args[index]];
            id = match (&step.kind, value.states[lane]) {
                (_, State::Poison) => return true,
                (_, State::Exact) => return value.low(lane) == bits,
                (StepKind::Assume(_), _) => return self.allows_assuming(id, bits, lane),
                (StepKind::Operation(Op::Freeze), _) => step.args[0],
                (StepKind::Operation(Op::Bitcast), _) if arg(0).len() == value.len() => step.args[0],
                (StepKind::Operation(Op::Select), _) if arg(0).states[lane] == State::Exact => {
                    step.args[if arg(0).words[lane] == 1 { 1 } else { 2 }]
                }
                (&StepKind::Operation(op), _)
                    if op.is_float_extremum()
                        && self.extremum_inputs(step, lane).all(|lane| lane.1 == State::Exact) =>
                {
                    let inputs: Vec<_> = self.extremum_inputs(step, lane).map(|(bits, _)| bits).collect();
                    return Extremum::new(op, step.ty).allows(&inputs, bits);
                }
                (_, State::AnyNan) => return Format::of(step.ty).is_nan(bits),
                (_, State::AnyZero) => return Format::of(step.ty).is_zero(bits),
                (_, State::AnyValue) => return true,
            };
        }
    }

    fn allows_assuming(&self, id: StepId, bits: u128, lane: usize) -> bool {
        let (inner, assumes) = self.program.beneath_assumptions(id);
        let (step, format) = (&self.program.steps[inner], Format::of(self.values[id].ty));
        let allows = |bits| self.allows_bits(inner, bits, lane);
        allows(bits)
            || assumes.contains(Assumptions::NO_SIGNED_ZEROS) && format.is_zero(bits) && allows(bits ^ format.sign())
            // Only a minimum or maximum is freed in this way, and any NaN that it gives is one of its inputs.
            || assumes.contains(Assumptions::ANY_NAN)
                && format.is_nan(bits)
                && self.extremum_inputs(step, lane).any(|(input, _)| format.is_nan(input) && allows(input))
    }
}
