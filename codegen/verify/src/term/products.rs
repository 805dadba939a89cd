//! What is known of products without multiplying.

use super::{Kind, Term, Terms};

/// Squaring again and again would double the factors each time.
const MOST_FACTORS: usize = 64;

impl Terms {
    /// The width of the number that the term extends by its sign, or else its own.
    fn signed_bits(&mut self, term: Term) -> u32 {
        let width = self.width(term);
        let Some(&top) = self[term].args.last().filter(|_| self[term].kind == Kind::Concat) else { return width };
        let low = self.resize(term, width - self.width(top));
        if self.sext(low, width) == term { self.width(low) } else { width }
    }

    /// A signed product that fills at most half of its width, as the extension of a narrow one.
    pub(super) fn narrower_product(&mut self, a: Term, b: Term) -> Option<Term> {
        let (width, needed) = (self.width(a), self.signed_bits(a) + self.signed_bits(b));
        (2 * needed <= width).then(|| {
            let [a, b] = [a, b].map(|factor| self.resize(factor, needed));
            let product = self.mul(a, b);
            self.sext(product, width)
        })
    }

    /// The same factors, multiplied in their order, unless they are already.
    pub(super) fn ordered_product(&mut self, a: Term, b: Term) -> Option<Term> {
        let (mut factors, mut pending) = (Vec::new(), vec![a, b]);
        while let Some(term) = pending.pop() {
            match self.matching::<2>(Kind::Mul, term) {
                Some(pair) => pending.extend(pair),
                None if factors.len() == MOST_FACTORS || self.value(term).is_some() => return None,
                None => factors.push(term),
            }
        }
        factors.sort_unstable();
        if factors.last().is_some_and(|last| [a, b].contains(last)) {
            return None;
        }
        factors.into_iter().reduce(|product, factor| self.mul(product, factor))
    }

    /// That a product lies in the range that signed factors of such widths allow, if it cannot wrap.
    pub(crate) fn product_in_range(&mut self, product: Term) -> Option<Term> {
        let [m, n] = self.matching(Kind::Mul, product)?.map(|factor| self.signed_bits(factor));
        if m + n > self.width(product).min(i128::BITS) {
            return None;
        }
        let greatest = 1i128 << (m + n - 2);
        let [least, greatest] = [(1 << (m.min(n) - 1)) - greatest, greatest].map(|bound| self.like(product, bound));
        let outside = [self.slt(product, least), self.slt(greatest, product)];
        let outside = self.any(&outside);
        Some(self.not(outside))
    }
}
