//! Proves equations between sums and products by writing both sides as polynomials in the bits of their inputs.
//!
//! That covers sums in any order, and products built from narrower ones, neither of which a SAT solver can follow.
//! The high part of a value is an atom `floor(p / 2^n)`, in a form that does not depend on how the carries were taken.

use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Budget;
use super::polynomial::{Atom, Polynomial, power_of_two};
use crate::term::{Kind, Node, Term, Terms, recurse};

/// The most terms of polynomials that are visited for one goal: more where there is a product, as no other method
/// helps.
const WORK_ON_SUMS: usize = 50_000;
/// That is for each unit of budget.
const WORK_ON_PRODUCTS: usize = 48_000;

/// The equations within `goal` that hold on every input.
pub(super) fn identities(terms: &mut Terms, goal: Term, budget: Budget) -> Vec<Term> {
    let cone = terms.cone(goal);
    let is_product =
        |term: &Term| terms[*term].kind == Kind::Mul && terms[*term].args.iter().all(|&arg| terms.value(arg).is_none());
    let work_left = if cone.iter().any(is_product) { WORK_ON_PRODUCTS * budget.0 as usize } else { WORK_ON_SUMS };
    let mut algebra = Algebra { terms, known: FxHashMap::default(), floors: Vec::new(), work_left };
    cone.into_iter().rev().filter(|&term| algebra.is_identity(term) == Some(true)).collect()
}

/// The atom `floor(numerator / 2^shift)`, whose numerator has positive coefficients below `2^shift`.
#[derive(Clone)]
struct Floor {
    numerator: Rc<Polynomial>,
    shift: u32,
    greatest: BigInt,
}

/// Each of its methods gives `None` once the work is spent.
struct Algebra<'a> {
    terms: &'a mut Terms,
    /// By whether it is the exact value.
    known: FxHashMap<(Term, bool), Rc<Polynomial>>,
    /// Floor `n` is atom `2n + 1`, and the term of one bit at `n` is atom `2n`.
    floors: Vec<Floor>,
    work_left: usize,
}

impl Algebra<'_> {
    fn is_identity(&mut self, term: Term) -> Option<bool> {
        let [a, b] = self
            .terms
            .matching(Kind::Eq, term)
            .filter(|sides| sides.iter().all(|&side| self.terms.value(side).is_none()))?;
        let is_arithmetic = |&term: &Term| matches!(self.terms[term].kind, Kind::Add | Kind::Sub | Kind::Mul);
        self.terms.cone(term).iter().any(is_arithmetic).then_some(())?;
        let difference = Rc::unwrap_or_clone(self.of(a, false)?).plus(-1, &*self.of(b, false)?);
        Some(difference.split(self.terms.width(a)).1.len() == 0)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(work);
        (self.work_left > 0).then_some(())
    }

    /// The term's unsigned value. Unless it must be `exact`, it may be off by multiples of two to the term's width.
    fn of(&mut self, term: Term, exact: bool) -> Option<Rc<Polynomial>> {
        if let Some(known) = self.known.get(&(term, exact)) {
            return Some(known.clone());
        }
        let node = self.terms[term].clone();
        let mut polynomial = recurse(|| self.derive(term, &node, exact))?;
        if !exact {
            polynomial = polynomial.split(node.width).1;
        }
        self.spend(polynomial.len() + 1)?;
        Some(self.known.entry((term, exact)).or_insert(polynomial.into()).clone())
    }

    fn derive(&mut self, term: Term, node: &Node, exact: bool) -> Option<Polynomial> {
        let (zero, all_ones) = (Polynomial::default(), power_of_two(node.width) - 1);
        let is_arithmetic = |kind| matches!(kind, Kind::Add | Kind::Sub | Kind::Mul | Kind::Abs);
        Some(match (node.kind, &node.args[..]) {
            (Kind::Const(bits), _) => Polynomial::constant(bits),
            (Kind::Not, &[a]) => Polynomial::constant(all_ones).plus(-1, &*self.of(a, exact)?),
            (Kind::Repeat, &[bit]) => zero.plus(all_ones, &*self.of(bit, true)?),
            (Kind::Concat, parts) => {
                let (mut sum, mut offset) = (zero, 0);
                for &part in parts {
                    let end = offset + self.terms.width(part);
                    sum = sum.plus(power_of_two(offset), &*self.of(part, exact || end < node.width)?);
                    offset = end;
                }
                sum
            }
            (Kind::Ite, &[condition, a, b]) => {
                let (condition, otherwise) = (self.of(condition, true)?, self.of(b, exact)?);
                let change = Rc::unwrap_or_clone(self.of(a, exact)?).plus(-1, &otherwise);
                self.multiply(&condition, &change)?.plus(1, &otherwise)
            }
            (Kind::Ult, &[a, b]) => {
                let difference = Rc::unwrap_or_clone(self.of(a, true)?).plus(-1, &*self.of(b, true)?);
                zero.plus(-1, &self.floor(&difference, self.terms.width(a))?)
            }
            (Kind::And | Kind::Or | Kind::Xor, &[a, b]) if node.width == 1 => self.logic(term, node.kind, a, b)?,
            (Kind::Add | Kind::Mul, _) if exact && self.terms.unwrapped_bound(node).is_none() => self.wrap(term)?,
            (Kind::Sub, &[a, b]) if exact => {
                let difference = Rc::unwrap_or_clone(self.of(a, true)?).plus(-1, &*self.of(b, true)?);
                if self.is_never_negative(&difference) { difference } else { self.wrap(term)? }
            }
            (Kind::UDiv, &[a, b]) if self.terms.value(b).is_some_and(|divisor| divisor > 0) => {
                let (factor, shift) = reciprocal(self.terms.value(b)?, self.terms.significant_bits(a));
                let product = zero.plus(factor, &*self.of(a, true)?);
                self.floor(&product, shift)?
            }
            (Kind::Add | Kind::Sub, &[a, b]) => Rc::unwrap_or_clone(self.of(a, exact)?)
                .plus(if node.kind == Kind::Add { 1 } else { -1 }, &*self.of(b, exact)?),
            (Kind::Mul, &[a, b]) => {
                let (a, b) = (self.of(a, exact)?, self.of(b, exact)?);
                self.multiply(&a, &b)?
            }
            (Kind::Abs, args) => {
                let expansion = self.terms.expand(node.kind, node.width, args)?;
                Rc::unwrap_or_clone(self.of(expansion, exact)?)
            }
            (Kind::Slice(start), &[whole]) if is_arithmetic(self.terms[whole].kind) => {
                if exact && start + node.width < self.terms.significant_bits(whole) {
                    return self.wrap(term);
                }
                let whole = self.of(whole, exact)?;
                self.floor(&whole, start)?
            }
            _ if node.width == 1 => Polynomial::atom(2 * term.index() as Atom),
            _ => (0..node.width).try_fold(zero, |sum, index| {
                let bit = self.terms.bit(term, index);
                Some(sum.plus(power_of_two(index), &*self.of(bit, true)?))
            })?,
        })
    }

    /// Logic on plain bits, such as on signs, is worth following. Deeper logic is an atom.
    fn logic(&mut self, term: Term, kind: Kind, a: Term, b: Term) -> Option<Polynomial> {
        let (a, b) = (self.of(a, true)?, self.of(b, true)?);
        if a.len().max(b.len()) > 2 {
            return Some(Polynomial::atom(2 * term.index() as Atom));
        }
        let (both, sum) = (a.times(&b), Rc::unwrap_or_clone(a).plus(1, &b));
        Some(if kind == Kind::And { both } else { sum.plus(if kind == Kind::Or { -1 } else { -2 }, &both) })
    }

    fn multiply(&mut self, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        self.spend(a.len().saturating_mul(b.len()))?;
        Some(a.times(b))
    }

    /// The exact value of a term that may wrap.
    fn wrap(&mut self, term: Term) -> Option<Polynomial> {
        let (value, width) = (self.of(term, false)?, self.terms.width(term));
        let excess = self.floor(&value, width)?;
        Some(Rc::unwrap_or_clone(value).plus(-power_of_two(width), &excess))
    }

    fn floor(&mut self, numerator: &Polynomial, shift: u32) -> Option<Polynomial> {
        self.spend(numerator.len() + 1)?;
        let (whole, rest) = numerator.split(shift);
        let greatest = self.greatest(&rest) >> shift;
        if greatest == BigInt::ZERO {
            return Some(whole);
        }
        // floor((a + floor(b / 2^m)) / 2^n) = floor((2^m a + b) / 2^(m + n))
        let nested = rest.0.iter().find_map(|(product, coefficient)| match product[..] {
            [atom] if atom % 2 == 1 && *coefficient == 1.into() => Some(atom),
            _ => None,
        });
        if let Some(atom) = nested {
            let Floor { numerator, shift: inner, .. } = self.floors[atom as usize / 2].clone();
            let merged =
                Rc::unwrap_or_clone(numerator).plus(power_of_two(inner), &rest.plus(-1, &Polynomial::atom(atom)));
            return Some(whole.plus(1, &recurse(|| self.floor(&merged, inner + shift))?));
        }
        let variable = rest.0.iter().filter(|(product, _)| !product.is_empty());
        let common = variable.filter_map(|(_, coefficient)| coefficient.trailing_zeros()).min()? as u32;
        if common > 0 {
            return Some(whole.plus(1, &self.floor(&rest.split(common).0, shift - common)?));
        }
        let known = self.floors.iter().position(|floor| floor.shift == shift && *floor.numerator == rest);
        let index = known.unwrap_or_else(|| {
            self.floors.push(Floor { numerator: rest.into(), shift, greatest });
            self.floors.len() - 1
        });
        Some(whole.plus(1, &Polynomial::atom(2 * index as Atom + 1)))
    }

    /// Sees that only where no coefficient is negative, or that of one floor alone, as in `x - umulh(x, m)`.
    fn is_never_negative(&self, polynomial: &Polynomial) -> bool {
        let mut negative = polynomial.0.iter().filter(|(_, coefficient)| **coefficient < BigInt::ZERO);
        let Some((product, coefficient)) = negative.next() else { return true };
        let (&[atom], None) = (&product[..], negative.next()) else { return false };
        let Some(floor) = self.floors.get(atom as usize / 2).filter(|_| atom % 2 == 1) else { return false };
        let rest = polynomial.clone().plus(-coefficient, &Polynomial::atom(atom));
        let scaled =
            Polynomial::default().plus(power_of_two(floor.shift), &rest).plus(coefficient.clone(), &floor.numerator);
        scaled.0.values().all(|coefficient| *coefficient > BigInt::ZERO)
    }

    /// A bound on a polynomial with positive coefficients.
    fn greatest(&self, polynomial: &Polynomial) -> BigInt {
        let of_term = |(product, coefficient): (&Vec<Atom>, &BigInt)| {
            let floors = product.iter().filter(|&atom| atom % 2 == 1);
            floors.fold(coefficient.clone(), |bound, &atom| bound * &self.floors[atom as usize / 2].greatest)
        };
        polynomial.0.iter().map(of_term).sum()
    }
}

/// The least `(m, s)` whose error is small enough that `x * m >> s` is `x / divisor` for each `x` of this many bits.
/// That is the pair that compilers choose.
fn reciprocal(divisor: u128, bits: u32) -> (BigInt, u32) {
    let pair = |shift| ((power_of_two(shift) + divisor - 1) / divisor, shift);
    let is_close =
        |(factor, shift): &(BigInt, u32)| factor * divisor - power_of_two(*shift) <= power_of_two(shift - bits);
    (bits..).map(pair).find(is_close).expect("the error is below the divisor")
}

/// The value of a term's exact polynomial, given that of each term of one bit.
#[cfg(test)]
pub(super) fn evaluate(terms: &mut Terms, term: Term, bit: impl Fn(&Terms, Term) -> u128) -> Option<BigInt> {
    let mut algebra = Algebra { terms, known: FxHashMap::default(), floors: Vec::new(), work_left: WORK_ON_SUMS / 8 };
    let polynomial = algebra.of(term, true)?;
    let bits = algebra.known.keys().filter(|key| algebra.terms.width(key.0) == 1);
    let mut atoms: FxHashMap<Atom, BigInt> =
        bits.map(|key| (2 * key.0.index() as Atom, bit(algebra.terms, key.0).into())).collect();
    let value = |polynomial: &Polynomial, atoms: &FxHashMap<Atom, BigInt>| -> BigInt {
        polynomial
            .0
            .iter()
            .map(|(product, coefficient)| product.iter().map(|atom| &atoms[atom]).product::<BigInt>() * coefficient)
            .sum()
    };
    for (floor, atom) in algebra.floors.iter().zip((1..).step_by(2)) {
        atoms.insert(atom, value(&floor.numerator, &atoms) >> floor.shift);
    }
    Some(value(&polynomial, &atoms))
}
