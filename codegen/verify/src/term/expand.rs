//! The definitions of the kinds of term that are not primitive.

use super::{Kind, Term, Terms};
use crate::eval::Extremum;
use crate::format::Format;

/// What an extremum makes of its inputs before any choice.
struct Outcome {
    must_be_nan: Term,
    /// The result where it is no NaN.
    number: Term,
    may_be_nan: Term,
    either_zero: Term,
}

impl Terms {
    /// The same value in simpler terms, unless the kind is primitive.
    pub(crate) fn expand(&mut self, kind: Kind, width: u32, args: &[Term]) -> Option<Term> {
        Some(match (kind, args) {
            (Kind::URem | Kind::SRem, &[a, b]) => {
                let quotient = self.make(if kind == Kind::URem { Kind::UDiv } else { Kind::SDiv }, width, args);
                let product = self.mul(quotient, b);
                self.sub(a, product)
            }
            (Kind::SDiv, &[a, b]) => {
                let [size_a, size_b] = [a, b].map(|arg| self.make(Kind::Abs, width, &[arg]));
                let [sign_a, sign_b] = [a, b].map(|arg| self.top_bit(arg));
                let (negative, quotient) = (self.xor(sign_a, sign_b), self.udiv(size_a, size_b));
                self.negate_if(negative, quotient)
            }
            (Kind::Abs, &[a]) => {
                let negative = self.top_bit(a);
                self.negate_if(negative, a)
            }
            (Kind::Float(op, format), _) => self.expand_float(op, format, width, args),
            (Kind::Underflows(format), &[a, b, ref addend @ ..]) => {
                self.underflows(format, a, b, addend.first().copied())
            }
            (Kind::Convert(from, to), &[a]) => self.convert_float(from, to, a),
            (Kind::AnyNan(format), &[float, choice]) => {
                let (is_nan, nan) = (self.is_nan(format, float), self.chosen_nan(format, choice));
                self.ite(is_nan, nan, float)
            }
            (Kind::Same(format), &[a, b]) => {
                let [a_is_nan, b_is_nan] = [a, b].map(|arg| self.is_nan(format, arg));
                let (equal, both_nan) = (self.eq(a, b), self.and(a_is_nan, b_is_nan));
                self.or(equal, both_nan)
            }
            (Kind::Extremum(extremum), [choice, inputs @ ..]) => self.choose_extremum(extremum, *choice, inputs),
            (Kind::Allowed(extremum, any_nan), [result, inputs @ ..]) => {
                self.extremum_allows(extremum, any_nan, *result, inputs)
            }
            _ => return None,
        })
    }

    fn chosen_nan(&mut self, format: Format, choice: Term) -> Term {
        let fraction = self.resize(choice, format.fraction);
        let (is_empty, quiet) = (self.is(fraction, 0), self.constant(format.fraction, format.quiet_bit()));
        let parts =
            [self.ite(is_empty, quiet, fraction), self.number(format.exponent_width(), -1), self.top_bit(choice)];
        self.concat(&parts)
    }

    fn quieted(&mut self, format: Format, nan: Term) -> Term {
        let quiet = self.constant(format.width, format.quiet_bit());
        self.or(nan, quiet)
    }

    fn extremum_outcome(&mut self, extremum: Extremum, inputs: &[Term]) -> Outcome {
        let format = extremum.format;
        let nans: Vec<_> = inputs.iter().map(|&input| self.is_nan(format, input)).collect();
        let mut number = inputs[0];
        for &input in &inputs[1..] {
            let less = self.precedes(number, input);
            number = if extremum.greatest { self.ite(less, input, number) } else { self.ite(less, number, input) };
        }
        let never = self.truth(false);
        if extremum.propagates {
            let must_be_nan = self.any(&nans);
            return Outcome { must_be_nan, number, may_be_nan: never, either_zero: never };
        }

        let (a, b) = (inputs[0], inputs[1]);
        let unless_a = self.ite(nans[1], a, number);
        let (must_be_nan, number) = (self.all(&nans), self.ite(nans[0], b, unless_a));
        if !extremum.lax {
            return Outcome { must_be_nan, number, may_be_nan: never, either_zero: never };
        }
        let signalling = [0, 1].map(|index| {
            let quiet = self.bit(inputs[index], format.fraction - 1);
            self.and_not(nans[index], quiet)
        });
        let (either, equal) = (self.or(a, b), self.eq(a, b));
        let zeros = self.is_float_zero(either);
        Outcome { must_be_nan, number, may_be_nan: self.any(&signalling), either_zero: self.and_not(zeros, equal) }
    }

    fn choose_extremum(&mut self, extremum: Extremum, choice: Term, inputs: &[Term]) -> Term {
        let (format, outcome) = (extremum.format, self.extremum_outcome(extremum, inputs));
        let (unquieted, deviates) = (self.bit(choice, Extremum::UNQUIETED), self.bit(choice, Extremum::DEVIATE));
        let preference = self.above(choice, Extremum::PREFERRED);
        let preferred = self.pick(preference, &[inputs, &inputs[..1]].concat());

        let mut nan = inputs[inputs.len() - 1];
        for &input in inputs.iter().rev().skip(1).chain([&preferred]) {
            let is_nan = self.is_nan(format, input);
            nan = self.ite(is_nan, input, nan);
        }
        let quiet = self.quieted(format, nan);
        let nan = self.ite(unquieted, nan, quiet);

        let (other_zero, flips) = (self.negate_float(outcome.number), self.and(deviates, outcome.either_zero));
        let (number, signals) = (self.ite(flips, other_zero, outcome.number), self.and(deviates, outcome.may_be_nan));
        let is_nan = self.or(outcome.must_be_nan, signals);
        self.ite(is_nan, nan, number)
    }

    fn extremum_allows(&mut self, extremum: Extremum, any_nan: bool, result: Term, inputs: &[Term]) -> Term {
        let (format, outcome) = (extremum.format, self.extremum_outcome(extremum, inputs));
        let is_this_nan = |&input: &Term| {
            let quiet = self.quieted(format, input);
            let (as_it_is, quieted) = (self.eq(result, input), self.eq(result, quiet));
            let (is_nan, matches) = (self.is_nan(format, input), self.or(as_it_is, quieted));
            self.and(is_nan, matches)
        };
        let matches: Vec<_> = inputs.iter().map(is_this_nan).collect();
        let good_nan = if any_nan { self.is_nan(format, result) } else { self.any(&matches) };
        let is_zero = self.is_float_zero(result);
        let ways = [
            self.eq(result, outcome.number),
            self.and(outcome.either_zero, is_zero),
            self.and(outcome.may_be_nan, good_nan),
        ];
        let otherwise = self.any(&ways);
        self.ite(outcome.must_be_nan, good_nan, otherwise)
    }
}
