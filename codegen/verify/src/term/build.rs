//! Shorthands for making terms.

use super::{Kind, Term, Terms};
use crate::format::ones;

macro_rules! binary {
    ($($name:ident = $kind:ident,)*) => {$(
        pub(crate) fn $name(&mut self, a: Term, b: Term) -> Term {
            let is_truth = matches!(Kind::$kind, Kind::Eq | Kind::Ult | Kind::Slt);
            self.make(Kind::$kind, if is_truth { 1 } else { self.width(a) }, &[a, b])
        }
    )*};
}

impl Terms {
    binary! {
        and = And, or = Or, xor = Xor, add = Add, sub = Sub, mul = Mul, udiv = UDiv,
        shl = Shl, lshr = LShr, eq = Eq, ult = Ult, slt = Slt,
    }

    pub(crate) fn constant(&mut self, width: u32, bits: u128) -> Term {
        self.make(Kind::Const(bits & ones(width)), width, &[])
    }

    pub(crate) fn number(&mut self, width: u32, number: i128) -> Term {
        let low = self.constant(width.min(128), number as u128);
        if number < 0 { self.sext(low, width) } else { self.resize(low, width) }
    }

    /// A constant as wide as `like`.
    pub(crate) fn like(&mut self, like: Term, number: i128) -> Term {
        self.number(self.width(like), number)
    }

    pub(crate) fn truth(&mut self, holds: bool) -> Term {
        self.constant(1, holds.into())
    }

    pub(crate) fn not(&mut self, a: Term) -> Term {
        self.make(Kind::Not, self.width(a), &[a])
    }

    pub(crate) fn and_not(&mut self, a: Term, b: Term) -> Term {
        let not_b = self.not(b);
        self.and(a, not_b)
    }

    pub(crate) fn any(&mut self, truths: &[Term]) -> Term {
        self.join(Kind::Or, truths, false)
    }

    pub(crate) fn all(&mut self, truths: &[Term]) -> Term {
        self.join(Kind::And, truths, true)
    }

    fn join(&mut self, kind: Kind, truths: &[Term], neutral: bool) -> Term {
        let neutral = self.truth(neutral);
        let telling = truths.iter().copied().filter(|&truth| truth != neutral);
        telling.reduce(|a, b| if a == b { a } else { self.make(kind, 1, &[a, b]) }).unwrap_or(neutral)
    }

    pub(crate) fn ite(&mut self, condition: Term, a: Term, b: Term) -> Term {
        self.make(Kind::Ite, self.width(a), &[condition, a, b])
    }

    /// The option at `index`, or the last if there are too few.
    pub(crate) fn pick(&mut self, index: Term, options: &[Term]) -> Term {
        self.make(Kind::Pick, self.width(options[0]), &[&[index], options].concat())
    }

    pub(crate) fn slice(&mut self, a: Term, start: u32, width: u32) -> Term {
        if width == self.width(a) { a } else { self.make(Kind::Slice(start), width, &[a]) }
    }

    /// The bits from `start` up.
    pub(crate) fn above(&mut self, a: Term, start: u32) -> Term {
        self.slice(a, start, self.width(a) - start)
    }

    pub(crate) fn bit(&mut self, a: Term, index: u32) -> Term {
        self.slice(a, index, 1)
    }

    pub(crate) fn top_bit(&mut self, a: Term) -> Term {
        self.bit(a, self.width(a) - 1)
    }

    pub(crate) fn concat(&mut self, parts: &[Term]) -> Term {
        match parts {
            &[only] => only,
            _ => self.make(Kind::Concat, parts.iter().map(|&part| self.width(part)).sum(), parts),
        }
    }

    pub(crate) fn repeat(&mut self, bit: Term, width: u32) -> Term {
        if width == 1 { bit } else { self.make(Kind::Repeat, width, &[bit]) }
    }

    /// Cuts the term, or extends it with zeros.
    pub(crate) fn resize(&mut self, a: Term, width: u32) -> Term {
        if width <= self.width(a) {
            return self.slice(a, 0, width);
        }
        let zeros = self.constant(width - self.width(a), 0);
        self.concat(&[a, zeros])
    }

    pub(crate) fn sext(&mut self, a: Term, width: u32) -> Term {
        if width == self.width(a) {
            return a;
        }
        let sign = self.top_bit(a);
        let signs = self.repeat(sign, width - self.width(a));
        self.concat(&[a, signs])
    }

    /// Widens the term with this many zeros below it.
    pub(crate) fn pad(&mut self, a: Term, count: u32) -> Term {
        if count == 0 {
            return a;
        }
        let zeros = self.constant(count, 0);
        self.concat(&[zeros, a])
    }

    pub(crate) fn plus(&mut self, a: Term, number: i128) -> Term {
        let number = self.like(a, number);
        self.add(a, number)
    }

    pub(crate) fn negate_if(&mut self, condition: Term, a: Term) -> Term {
        let zero = self.like(a, 0);
        let negated = self.sub(zero, a);
        self.ite(condition, negated, a)
    }

    pub(crate) fn is(&mut self, a: Term, bits: u128) -> Term {
        if bits > ones(self.width(a)) {
            return self.truth(false);
        }
        let bits = self.constant(self.width(a), bits);
        self.eq(a, bits)
    }

    pub(crate) fn is_nonzero(&mut self, a: Term) -> Term {
        let zero = self.is(a, 0);
        self.not(zero)
    }

    pub(crate) fn is_below(&mut self, a: Term, limit: u128) -> Term {
        if limit > ones(self.width(a)) {
            return self.truth(true);
        }
        let limit = self.constant(self.width(a), limit);
        self.ult(a, limit)
    }

    pub(crate) fn is_at_least(&mut self, a: Term, limit: u128) -> Term {
        let below = self.is_below(a, limit);
        self.not(below)
    }
}
