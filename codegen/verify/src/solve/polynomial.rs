//! Polynomials with integer coefficients, over atoms that are never negative.

use std::collections::BTreeMap;

use num_bigint::BigInt;

/// An atom. One with an even number is 0 or 1, and so is its own square.
pub(super) type Atom = u32;

/// A coefficient, never zero, for each sorted product of atoms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Polynomial(pub(super) BTreeMap<Vec<Atom>, BigInt>);

pub(super) fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

impl Polynomial {
    pub(super) fn constant(number: impl Into<BigInt>) -> Self {
        let mut constant = Self::default();
        constant.add_term(Vec::new(), number.into());
        constant
    }

    pub(super) fn atom(atom: Atom) -> Self {
        Self(BTreeMap::from([(vec![atom], 1.into())]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    fn add_term(&mut self, product: Vec<Atom>, coefficient: BigInt) {
        let sum = self.0.remove(&product).unwrap_or_default() + coefficient;
        if sum != BigInt::ZERO {
            self.0.insert(product, sum);
        }
    }

    /// `self + factor * other`.
    pub(super) fn plus(mut self, factor: impl Into<BigInt>, other: &Self) -> Self {
        let factor = factor.into();
        other.0.iter().for_each(|(product, coefficient)| self.add_term(product.clone(), coefficient * &factor));
        self
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let mut result = Self::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let mut product = [&left[..], right].concat();
                product.sort_unstable();
                product.dedup_by(|x, y| x == y && x.is_multiple_of(2));
                result.add_term(product, a * b);
            }
        }
        result
    }

    /// `(q, r)` such that this is `2^bits * q + r`, and each coefficient of `r` is positive and below `2^bits`.
    pub(super) fn split(&self, bits: u32) -> (Self, Self) {
        let mask = power_of_two(bits) - 1;
        let part = |of: &dyn Fn(&BigInt) -> BigInt| {
            let terms = self.0.iter().map(|(product, coefficient)| (product, of(coefficient)));
            Self(terms.filter(|term| term.1 != BigInt::ZERO).map(|(product, part)| (product.clone(), part)).collect())
        };
        (part(&|coefficient| coefficient >> bits), part(&|coefficient| coefficient & &mask))
    }
}
