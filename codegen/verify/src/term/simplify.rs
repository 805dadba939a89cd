//! Rewrites a term as it is made, toward one form for terms that are plainly equal.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use tdgen_runtime::Op;
use tdgen_runtime::semantics::{self, NARROW_BITS};

use super::{Kind, Term, Terms, picked};
use crate::eval::Extremum;
use crate::format::{Format, ones};

impl Terms {
    /// A simpler term for this node, whose arguments are already simplified.
    pub(super) fn simplify(&mut self, kind: Kind, width: u32, args: &[Term]) -> Option<Term> {
        if let Some(bits) = self.fold(kind, args) {
            return Some(self.constant(width, bits));
        }
        let commutes = matches!(
            kind,
            Kind::And
                | Kind::Or
                | Kind::Xor
                | Kind::Add
                | Kind::Mul
                | Kind::Eq
                | Kind::Underflows(_)
                | Kind::Float(Op::FAdd | Op::FMul | Op::Fma, _)
        );
        if commutes && args[0] > args[1] {
            return Some(self.make(kind, width, &[&[args[1], args[0]], &args[2..]].concat()));
        }
        match (kind, args) {
            (Kind::Slice(start), &[whole]) => self.simplify_slice(whole, start, width),
            (Kind::Concat, _) => self.simplify_concat(args),
            (Kind::Repeat, &[bit]) => match self.value(bit)? {
                0 => Some(self.constant(width, 0)),
                _ => (width <= 128).then(|| self.constant(width, u128::MAX)),
            },
            (Kind::Not, &[a]) => self.simplify_not(a),
            (Kind::And | Kind::Or | Kind::Xor, &[a, b]) => self.simplify_logic(kind, a, b),
            (Kind::Ite | Kind::Pick, _) => self.simplify_choice(kind, args),
            (Kind::Eq | Kind::Ult | Kind::Slt, &[a, b]) => self.simplify_comparison(kind, a, b),
            (Kind::Add | Kind::Sub | Kind::Mul | Kind::UDiv, &[a, b]) => self.simplify_arithmetic(kind, a, b),
            (Kind::Shl | Kind::LShr | Kind::AShr, &[value, count]) => self.simplify_shift(kind, value, count),
            (Kind::URem | Kind::SDiv | Kind::SRem, _) => self.expand(kind, width, args),
            (Kind::Abs, &[a]) => self.simplify_abs(a),
            (Kind::Least(op), _) => self.simplify_least(op, width, args),
            (Kind::Float(_, format) | Kind::Convert(format, _) | Kind::Same(format) | Kind::Underflows(format), _) => {
                self.simplify_float(kind, format, width, args)
            }
            (Kind::Allowed(extremum, any_nan), [result, inputs @ ..]) => {
                self.is_tree_of(extremum, any_nan, *result, inputs).then(|| self.truth(true))
            }
            _ => None,
        }
    }

    fn fold(&self, kind: Kind, args: &[Term]) -> Option<u128> {
        let &[a, b] = args else { return None };
        let op = match kind {
            Kind::And => Op::And,
            Kind::Or => Op::Or,
            Kind::Xor => Op::Xor,
            Kind::Add => Op::Add,
            Kind::Sub => Op::Sub,
            Kind::Mul => Op::Mul,
            Kind::UDiv => Op::UDiv,
            Kind::Eq => Op::ICmpEq,
            Kind::Ult => Op::ICmpUlt,
            Kind::Slt => Op::ICmpSlt,
            Kind::Least(op) => op,
            _ => return None,
        };
        let width = Some(self.width(a)).filter(|&width| width <= 128)?;
        let (op, a, b) = (op.integer()?, self.value(a)?, self.value(b)?);
        if width <= NARROW_BITS {
            return semantics::integer(op, a as i128, b as i128, width).map(|number| number as u128);
        }
        (semantics::integer(op, BigInt::from(a), b.into(), width)? & BigInt::from(u128::MAX)).try_into().ok()
    }

    fn simplify_choice(&mut self, kind: Kind, args: &[Term]) -> Option<Term> {
        if let Some(selector) = self.value(args[0]) {
            return Some(picked(kind, args, selector));
        }
        if args[2..].iter().all(|&option| option == args[1]) {
            return Some(args[1]);
        }
        if kind == Kind::Ite {
            return self.simplify_ite(args[0], args[1], args[2]);
        }
        let last = self.bound(args[0]).filter(|&bound| bound < args.len() as u128 - 2)?;
        Some(self.pick(args[0], &args[1..last as usize + 2]))
    }

    fn simplify_comparison(&mut self, kind: Kind, a: Term, b: Term) -> Option<Term> {
        let is_under = |low, high| self.bound(low).zip(self.value(high)).is_some_and(|(bound, limit)| bound < limit);
        let never_exceeds =
            |low, high| self.bound(low).zip(self.value(high)).is_some_and(|(bound, limit)| bound <= limit);
        let width = self.width(a);
        Some(match kind {
            _ if a == b => self.truth(kind == Kind::Eq),
            Kind::Eq if is_under(a, b) || is_under(b, a) => self.truth(false),
            Kind::Eq if width == 1 => {
                let differ = self.xor(a, b);
                self.not(differ)
            }
            Kind::Ult if is_under(a, b) => self.truth(true),
            Kind::Ult if self.value(b) == Some(0) || never_exceeds(b, a) => self.truth(false),
            Kind::Slt if self.value(b) == Some(0) => self.top_bit(a),
            _ => return None,
        })
    }

    fn simplify_arithmetic(&mut self, kind: Kind, a: Term, b: Term) -> Option<Term> {
        let (a, b) = if matches!(kind, Kind::Add | Kind::Mul) && self.value(a).is_some() { (b, a) } else { (a, b) };
        let (width, needed) = (self.width(a), self.significant_bits(a).max(self.significant_bits(b)).max(1));
        Some(match (kind, self.value(b)) {
            (Kind::Add | Kind::Sub, Some(0)) => a,
            (Kind::Mul, Some(0)) => b,
            (Kind::Sub, _) if a == b => self.like(a, 0),
            (Kind::Mul | Kind::UDiv, Some(bits)) if bits.is_power_of_two() => {
                let count = self.constant(8, bits.ilog2().into());
                if kind == Kind::Mul { self.shl(a, count) } else { self.lshr(a, count) }
            }
            (Kind::UDiv, _) if needed < width => self.narrowed(kind, needed, &[a, b]),
            (Kind::Mul, None) => return self.narrower_product(a, b).or_else(|| self.ordered_product(a, b)),
            _ => return None,
        })
    }

    /// The operation on the low bits of its arguments, extended with zeros.
    fn narrowed(&mut self, kind: Kind, width: u32, args: &[Term]) -> Term {
        let narrow: Vec<_> = args.iter().map(|&arg| self.resize(arg, width)).collect();
        let result = self.make(kind, width, &narrow);
        self.resize(result, self.width(args[0]))
    }

    fn simplify_abs(&mut self, a: Term) -> Option<Term> {
        let (width, sign) = (self.width(a), self.top_bit(a));
        if self.value(sign).is_some() {
            return self.expand(Kind::Abs, width, &[a]);
        }
        let narrow = self.without_sign_extension(a)?;
        let magnitude = self.make(Kind::Abs, self.width(narrow), &[narrow]);
        Some(self.resize(magnitude, width))
    }

    /// Any tree of one such operation becomes the set of its leaves.
    fn simplify_least(&mut self, op: Op, width: u32, args: &[Term]) -> Option<Term> {
        let flatten = |&arg: &Term| if self[arg].kind == Kind::Least(op) { self[arg].args.clone() } else { vec![arg] };
        let mut leaves = Vec::from_iter(args.iter().flat_map(flatten).collect::<BTreeSet<_>>());
        if op == Op::UMin && leaves.iter().any(|&leaf| self.value(leaf) == Some(0)) {
            return Some(self.constant(width, 0));
        }
        if op == Op::UMin && width <= 128 && leaves.len() > 1 {
            leaves.retain(|&leaf| self.value(leaf) != Some(ones(width)));
        }
        let needed = leaves.iter().map(|&leaf| self.significant_bits(leaf).max(1)).max()?;
        match op {
            _ if leaves.len() == 1 => Some(leaves[0]),
            Op::UMin | Op::UMax if needed < width => Some(self.narrowed(Kind::Least(op), needed, &leaves)),
            _ => (leaves != args).then(|| self.make(Kind::Least(op), width, &leaves)),
        }
    }

    fn simplify_float(&mut self, kind: Kind, format: Format, width: u32, args: &[Term]) -> Option<Term> {
        // None of these kinds tells one NaN from another.
        let strip = |&arg: &Term| self.matching(Kind::AnyNan(format), arg).map_or(arg, |[float, _]| float);
        let plain: Vec<_> = args.iter().map(strip).collect();
        match kind {
            Kind::Float(Op::SiToFp | Op::UiToFp, _) => None,
            _ if plain != args => Some(self.make(kind, width, &plain)),
            Kind::Float(Op::Fma, _) => self.simplify_fma(format, args),
            Kind::Same(_) if args[0] == args[1] => Some(self.truth(true)),
            Kind::Float(op, _) if op.is_comparison() || op == Op::FSub => self.expand(kind, width, args),
            Kind::Convert(_, to) if args.iter().any(|&arg| self.value(arg).is_none()) => {
                self.round_once(format, to, args[0])
            }
            _ if args.iter().all(|&arg| self.value(arg).is_some()) => self.expand(kind, width, args),
            _ => None,
        }
    }

    fn simplify_fma(&mut self, format: Format, args: &[Term]) -> Option<Term> {
        let is_one = |factor: usize| self.value(args[factor]) == Some(format.power_of_two(0));
        let (op, operands) = match (0..2).find(|&factor| is_one(factor)) {
            Some(factor) => (Op::FAdd, [args[1 - factor], args[2]]),
            None if self.value(args[2]) == Some(format.sign()) => (Op::FMul, [args[0], args[1]]),
            None => return None,
        };
        Some(self.make(Kind::Float(op, format), format.width, &operands))
    }

    /// Arithmetic on extended floats, rounded back, is the same as that on the narrow ones where the wide format has
    /// over twice the precision and no less range. That is not so for `fma`.
    fn round_once(&mut self, wide: Format, narrow: Format, value: Term) -> Option<Term> {
        let Kind::Float(op @ (Op::FAdd | Op::FMul | Op::FDiv | Op::FSqrt), format) = self[value].kind else {
            return None;
        };
        let is_roomy = wide.fraction >= 2 * narrow.fraction + 3 && wide.exponent_width() >= narrow.exponent_width();
        let args = self[value].args.clone();
        let args: Vec<_> = args.iter().map(|&arg| self.unextended(narrow, wide, arg)).collect::<Option<_>>()?;
        (is_roomy && format == wide).then(|| self.make(Kind::Float(op, narrow), narrow.width, &args))
    }

    /// The narrow float of which `value` is the extension, NaNs aside.
    fn unextended(&mut self, narrow: Format, wide: Format, value: Term) -> Option<Term> {
        if let Some([inner]) = self.matching(Kind::Convert(narrow, wide), value) {
            return Some(inner);
        }
        // The second operand of a subtraction.
        let negated = self.negate_float(value);
        let negated = self.matching(Kind::AnyNan(wide), negated).map_or(negated, |[float, _]| float);
        let [inner] = self.matching(Kind::Convert(narrow, wide), negated)?;
        Some(self.negate_float(inner))
    }

    /// Whether `result` applies the extremum to just these inputs, in any order and, if it may, in any grouping.
    fn is_tree_of(&self, extremum: Extremum, any_nan: bool, result: Term, inputs: &[Term]) -> bool {
        let (mut leaves, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![result]);
        let mut may_open = true;
        while let Some(term) = pending.pop() {
            match self[term].kind {
                _ if !seen.insert(term) => {}
                _ if inputs.contains(&term) => drop(leaves.insert(term)),
                Kind::AnyNan(format) if any_nan && format == extremum.format => pending.push(self[term].args[0]),
                Kind::Extremum(own) if own == extremum && may_open => {
                    pending.extend(&self[term].args[1..]);
                    may_open = extremum.propagates;
                }
                _ => return false,
            }
        }
        inputs.iter().all(|input| leaves.contains(input))
    }
}
