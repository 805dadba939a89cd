//! The NaNs that LLVM's language reference allows: of either sign, with the default payload or that of an operand.

use super::{Term, Terms};
use crate::format::Format;

impl Terms {
    /// The bits of a NaN below its quiet bit, cut or padded at their low end to suit another format.
    fn payload(&mut self, from: Format, nan: Term, to: Format) -> Term {
        let own = self.resize(nan, from.fraction - 1);
        match from.fraction.checked_sub(to.fraction) {
            Some(excess) => self.above(own, excess),
            None => self.pad(own, to.fraction - from.fraction),
        }
    }

    /// The allowed NaN that these choices pick: its sign, whether it is quieted, and which operand it comes from.
    pub(crate) fn lawful_nan(&mut self, operands: &[(Format, Term)], to: Format, choices: [Term; 3]) -> Term {
        let [sign, quiets, which] = choices;
        let default = self.constant(to.fraction, 1 << (to.fraction - 1));
        let fraction = |&(from, operand): &(Format, Term)| {
            let payload = self.payload(from, operand, to);
            let causes = [quiets, self.bit(operand, from.fraction - 1), self.is(payload, 0)];
            let (is_quiet, is_nan) = (self.any(&causes), self.is_nan(from, operand));
            let kept = self.concat(&[payload, is_quiet]);
            self.ite(is_nan, kept, default)
        };
        let fractions: Vec<Term> = operands.iter().map(fraction).chain([default]).collect();
        let (fraction, exponent) = (self.pick(which, &fractions), self.number(to.exponent_width(), -1));
        self.concat(&[fraction, exponent, sign])
    }

    /// Whether a float is a NaN that is not allowed, given these operands.
    pub(crate) fn is_made_up_nan(&mut self, format: Format, float: Term, operands: &[(Format, Term)]) -> Term {
        let (payload, is_quiet) = (self.payload(format, float, format), self.bit(float, format.fraction - 1));
        let mut excuses = vec![self.is(payload, 0)];
        for &(from, operand) in operands {
            let (its_payload, was_quiet) = (self.payload(from, operand, format), self.bit(operand, from.fraction - 1));
            let became_signalling = self.and_not(was_quiet, is_quiet);
            let is_kept = [self.is_nan(from, operand), self.eq(payload, its_payload), self.not(became_signalling)];
            excuses.push(self.all(&is_kept));
        }
        let (is_nan, is_excused) = (self.is_nan(format, float), self.any(&excuses));
        self.and_not(is_nan, is_excused)
    }
}
