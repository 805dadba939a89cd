//! Rewrites of logic, which turn masks into slices and into choices.

use tdgen_runtime::Op;

use super::{Kind, Term, Terms};
use crate::format::ones;

/// A mask with more runs of equal bits than this stays whole.
const MOST_RUNS: u32 = 8;

impl Terms {
    pub(super) fn simplify_not(&mut self, a: Term) -> Option<Term> {
        let (width, args) = (self.width(a), self[a].args.clone());
        Some(match self[a].kind {
            Kind::Const(bits) if width <= 128 => self.constant(width, !bits),
            Kind::Not => args[0],
            kind @ (Kind::Repeat | Kind::Concat) => {
                let args: Vec<_> = args.iter().map(|&arg| self.not(arg)).collect();
                self.make(kind, width, &args)
            }
            _ => return None,
        })
    }

    /// Whether one term is written as the complement of the other.
    fn are_opposite(&self, a: Term, b: Term) -> bool {
        self.matching(Kind::Not, a) == Some([b]) || self.matching(Kind::Not, b) == Some([a])
    }

    pub(super) fn simplify_logic(&mut self, kind: Kind, a: Term, b: Term) -> Option<Term> {
        if a == b {
            return Some(if kind == Kind::Xor { self.like(a, 0) } else { a });
        }
        if self.are_opposite(a, b) {
            return Some(self.like(a, if kind == Kind::And { 0 } else { -1 }));
        }
        let orders = [(a, b), (b, a)];
        let folded = orders.into_iter().find_map(|(mask, other)| self.apply_uniform_mask(kind, mask, other));
        folded
            .or_else(|| orders.into_iter().find_map(|(mask, other)| self.split_logic(kind, mask, other)))
            .or_else(|| self.join_choices(kind, a, b))
    }

    /// Where all bits of `mask` are the same.
    fn apply_uniform_mask(&mut self, kind: Kind, mask: Term, other: Term) -> Option<Term> {
        let width = self.width(mask);
        let outcome = |terms: &mut Self, set: bool| match (kind, set) {
            (Kind::And, false) => terms.like(other, 0),
            (Kind::Or, true) => terms.like(other, -1),
            (Kind::Xor, true) => terms.not(other),
            _ => other,
        };
        match (self[mask].kind, self.matching(Kind::Repeat, other)) {
            (Kind::Const(0), _) => Some(outcome(self, false)),
            (Kind::Const(bits), _) if width <= 128 && bits == ones(width) => Some(outcome(self, true)),
            (Kind::Repeat, Some([other_bit])) => {
                let bit = self.make(kind, 1, &[self[mask].args[0], other_bit]);
                Some(self.repeat(bit, width))
            }
            (Kind::Repeat, None) => {
                let (set, clear) = (outcome(self, true), outcome(self, false));
                Some(self.ite(self[mask].args[0], set, clear))
            }
            _ => None,
        }
    }

    /// Applies the operation to each run of a constant, or to each part of a term with a constant part.
    fn split_logic(&mut self, kind: Kind, mask: Term, other: Term) -> Option<Term> {
        let width = self.width(mask);
        let widths: Vec<u32> = match self[mask].kind {
            Kind::Const(bits) => {
                let bit = |index: u32| bits.unbounded_shr(index) & 1;
                let ends = (1..=width).filter(|&end| end == width || bit(end) != bit(end - 1));
                let widths: Vec<_> = ends.scan(0, |start, end| Some(end - std::mem::replace(start, end))).collect();
                (2..=MOST_RUNS as usize).contains(&widths.len()).then_some(widths)?
            }
            Kind::Concat
                if self[mask].args.iter().any(|&part| matches!(self[part].kind, Kind::Const(_) | Kind::Repeat)) =>
            {
                self[mask].args.iter().map(|&part| self.width(part)).collect()
            }
            _ => return None,
        };
        let (mut parts, mut start) = (Vec::new(), 0);
        for width in widths {
            let operands = [self.slice(mask, start, width), self.slice(other, start, width)];
            parts.push(self.make(kind, width, &operands));
            start += width;
        }
        Some(self.concat(&parts))
    }

    /// Makes one choice of two with the same condition, such as the halves of a blend.
    fn join_choices(&mut self, kind: Kind, a: Term, b: Term) -> Option<Term> {
        let ([condition, a_then, a_else], [other, b_then, b_else]) =
            (self.matching(Kind::Ite, a)?, self.matching(Kind::Ite, b)?);
        let width = self.width(a);
        (condition == other).then(|| {
            let (then, otherwise) =
                (self.make(kind, width, &[a_then, b_then]), self.make(kind, width, &[a_else, b_else]));
            self.ite(condition, then, otherwise)
        })
    }

    pub(super) fn simplify_ite(&mut self, condition: Term, a: Term, b: Term) -> Option<Term> {
        if let Some([opposite]) = self.matching(Kind::Not, condition) {
            return Some(self.ite(opposite, b, a));
        }
        let width = self.width(a);
        match (self.value(a), self.value(b)) {
            (Some(bits), Some(0)) if width <= 128 && bits == ones(width) => return Some(self.repeat(condition, width)),
            (Some(0), Some(bits)) if width <= 128 && bits == ones(width) => {
                let opposite = self.not(condition);
                return Some(self.repeat(opposite, width));
            }
            (Some(1), _) if width == 1 => return Some(self.or(condition, b)),
            (_, Some(0)) if width == 1 => return Some(self.and(condition, a)),
            _ => {}
        }
        let least = match self[condition].kind {
            Kind::Ult => [Op::UMin, Op::UMax],
            Kind::Slt => [Op::SMin, Op::SMax],
            _ => return None,
        };
        let (op, _) = least.into_iter().zip([[a, b], [b, a]]).find(|(_, order)| self[condition].args == order)?;
        Some(self.make(Kind::Least(op), width, &[a, b]))
    }
}
