//! The float minimum and maximum operations, each of which may give one of several results.

use tdgen_runtime::{Op, Type};

use crate::format::Format;
use crate::value::State;

/// A float minimum or maximum, of any number of inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extremum {
    pub(crate) format: Format,
    pub(crate) greatest: bool,
    /// Whether one NaN among the inputs makes the result a NaN.
    pub(crate) propagates: bool,
    /// Whether it may give either zero, and may propagate a signalling NaN.
    pub(crate) lax: bool,
}

impl Extremum {
    /// The bit of a choice that leaves a NaN unquieted.
    pub(crate) const UNQUIETED: u32 = 0;
    /// The bit of a choice that has a lax operation give the other zero, or a signalling NaN.
    pub(crate) const DEVIATE: u32 = 1;
    /// The first of the bits of a choice that name the input whose NaN is preferred.
    pub(crate) const PREFERRED: u32 = 2;

    pub(crate) fn new(op: Op, ty: Type) -> Self {
        let op = op.reduces_by().unwrap_or(op);
        Self {
            format: Format::of(ty),
            greatest: matches!(op, Op::FMaximum | Op::FMaximumNum | Op::FMaxNum),
            propagates: matches!(op, Op::FMinimum | Op::FMaximum),
            lax: matches!(op, Op::FMinNum | Op::FMaxNum),
        }
    }

    /// The plainest result of two inputs, and the others that it stands for.
    pub(crate) fn of(self, a: u128, b: u128) -> (u128, State) {
        let format = self.format;
        match (format.is_nan(a), format.is_nan(b)) {
            (false, false) => {
                let either_zero = self.lax && a != b && format.is_zero(a | b);
                let a_is_less = if format.is_negative(a | b) { a > b } else { a < b };
                (
                    if a_is_less != self.greatest { a } else { b },
                    if either_zero { State::AnyZero } else { State::Exact },
                )
            }
            (a_is_nan, b_is_nan) => {
                let (nan, other) = if a_is_nan { (a, b) } else { (b, a) };
                if self.propagates || a_is_nan && b_is_nan {
                    return (nan | format.quiet_bit(), State::AnyNan);
                }
                (other, if self.lax && format.is_signalling(nan) { State::AnyValue } else { State::Exact })
            }
        }
    }

    fn plainest(self, inputs: &[u128]) -> (u128, State) {
        let first = self.of(inputs[0], inputs[1 % inputs.len()]);
        inputs.iter().skip(2).fold(first, |(result, _), &input| self.of(result, input))
    }

    /// The result that `choice` picks. Every result is picked by some choice.
    pub(crate) fn choose(self, inputs: &[u128], choice: u128) -> u128 {
        let (format, deviates) = (self.format, choice >> Self::DEVIATE & 1 == 1);
        let (plainest, state) = self.plainest(inputs);
        let preferred = (choice >> Self::PREFERRED) as usize % inputs.len().next_power_of_two();
        let nan = inputs.get(preferred).into_iter().chain(inputs).find(|&&input| format.is_nan(input));
        match (state, nan) {
            (State::AnyZero, _) if deviates => plainest ^ format.sign(),
            (State::AnyValue, _) if !deviates => plainest,
            (State::AnyNan | State::AnyValue, Some(&nan)) if choice >> Self::UNQUIETED & 1 == 1 => nan,
            (State::AnyNan | State::AnyValue, Some(&nan)) => nan | format.quiet_bit(),
            _ => plainest,
        }
    }

    pub(crate) fn allows(self, inputs: &[u128], result: u128) -> bool {
        let format = self.format;
        let is_input_nan =
            inputs.iter().any(|&nan| format.is_nan(nan) && (result == nan || result == nan | format.quiet_bit()));
        match self.plainest(inputs) {
            (_, State::AnyNan) => is_input_nan,
            (_, State::AnyZero) => format.is_zero(result),
            (plainest, state) => result == plainest || state == State::AnyValue && is_input_nan,
        }
    }
}
