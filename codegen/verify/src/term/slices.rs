//! Rewrites that move slices toward the variables, so that a lane depends only on what it uses.

use super::{Kind, Node, Term, Terms};

impl Terms {
    pub(super) fn simplify_slice(&mut self, whole: Term, start: u32, width: u32) -> Option<Term> {
        let Node { kind, args, width: whole_width } = self[whole].clone();
        let end = start + width;
        if width == whole_width {
            return Some(whole);
        }
        if start >= self.significant_bits(whole) {
            return Some(self.constant(width, 0));
        }
        Some(match kind {
            Kind::Const(bits) => self.constant(width, bits.unbounded_shr(start)),
            Kind::Slice(inner) => self.slice(args[0], inner + start, width),
            Kind::Repeat => self.repeat(args[0], width),
            Kind::Concat => self.bits_of(&args, start, width),
            Kind::Not | Kind::And | Kind::Or | Kind::Xor | Kind::Ite | Kind::Pick => {
                let (selector, operands) = args.split_at(usize::from(matches!(kind, Kind::Ite | Kind::Pick)));
                let operands: Vec<_> = operands.iter().map(|&operand| self.slice(operand, start, width)).collect();
                self.make(kind, width, &[selector, &operands].concat())
            }
            Kind::Add | Kind::Sub | Kind::Mul if end < whole_width => {
                let operands = [self.resize(args[0], end), self.resize(args[1], end)];
                let narrow = self.make(kind, end, &operands);
                self.slice(narrow, start, width)
            }
            _ => return None,
        })
    }

    /// A slice of the concatenation of `parts`, made only of those that it overlaps.
    pub(crate) fn bits_of(&mut self, parts: &[Term], start: u32, width: u32) -> Term {
        let (mut pieces, mut offset) = (Vec::new(), 0);
        for &part in parts {
            let (from, to) = (start.max(offset), (start + width).min(offset + self.width(part)));
            if from < to {
                pieces.push(self.slice(part, from - offset, to - from));
            }
            offset += self.width(part);
        }
        self.concat(&pieces)
    }

    pub(super) fn simplify_concat(&mut self, parts: &[Term]) -> Option<Term> {
        let mut merged: Vec<Term> = Vec::new();
        for part in parts.iter().flat_map(|&part| self.parts(part)).collect::<Vec<_>>() {
            match merged.last().and_then(|&low| self.merge(low, part)) {
                Some(both) => *merged.last_mut()? = both,
                None => merged.push(part),
            }
        }
        (merged != parts).then(|| self.concat(&merged))
    }

    pub(super) fn parts(&self, term: Term) -> Vec<Term> {
        if self[term].kind == Kind::Concat { self[term].args.clone() } else { vec![term] }
    }

    fn merge(&mut self, low: Term, high: Term) -> Option<Term> {
        let (low_width, width) = (self.width(low), self.width(low) + self.width(high));
        match (self[low].kind, self[high].kind) {
            (Kind::Const(a), Kind::Const(b)) if width <= 128 || b == 0 => {
                Some(self.constant(width, a | b.unbounded_shl(low_width)))
            }
            (Kind::Slice(a), Kind::Slice(b)) if self[low].args == self[high].args && a + low_width == b => {
                Some(self.slice(self[low].args[0], a, width))
            }
            _ => {
                let bit = self.repeated_bit(low).filter(|&bit| self.repeated_bit(high) == Some(bit))?;
                Some(self.repeat(bit, width))
            }
        }
    }

    pub(super) fn repeated_bit(&self, term: Term) -> Option<Term> {
        if self.width(term) == 1 { Some(term) } else { self.matching(Kind::Repeat, term).map(|[bit]| bit) }
    }

    pub(super) fn simplify_shift(&mut self, kind: Kind, value: Term, count: Term) -> Option<Term> {
        let width = self.width(value);
        if self.value(value) == Some(0) {
            return Some(value);
        }
        let count = self.value(count)?.min((width - u32::from(kind == Kind::AShr)).into()) as u32;
        if count == width {
            return Some(self.constant(width, 0));
        }
        let kept = self.slice(value, if kind == Kind::Shl { 0 } else { count }, width - count);
        Some(match kind {
            Kind::Shl => self.pad(kept, count),
            Kind::LShr => self.resize(kept, width),
            _ => self.sext(kept, width),
        })
    }

    /// The narrower term of which this is the sign extension.
    pub(super) fn without_sign_extension(&mut self, term: Term) -> Option<Term> {
        let &[.., signs] = &self[term].args[..] else { return None };
        let sign = self.repeated_bit(signs).filter(|_| self[term].kind == Kind::Concat)?;
        let rest = self.resize(term, self.width(term) - self.width(signs));
        let width = self.width(rest) + u32::from(self.top_bit(rest) != sign);
        (width < self.width(term)).then(|| self.resize(term, width))
    }
}
