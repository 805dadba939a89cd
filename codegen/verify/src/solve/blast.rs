//! Turns terms into a circuit.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use tdgen_runtime::Op;

use super::circuit::{Circuit, Wire};
use super::words::{Word, complement};
use crate::term::{Kind, Node, Term, Terms, recurse};

/// No method decides a circuit larger than this.
const MOST_GATES: usize = 2_000_000;
/// A product of so few bits costs less than the congruence between opaque ones.
const SMALL_PRODUCT: u32 = 8;

/// A costly operation whose result is left free, but for being equal on equal arguments.
struct Opaque {
    kind: Kind,
    args: Vec<Word>,
    result: Word,
}

pub(super) struct Blaster<'a> {
    terms: &'a mut Terms,
    pub(super) circuit: Circuit,
    words: FxHashMap<Term, Word>,
    vars: Vec<(usize, Word)>,
    /// `None` if every operation is exact.
    opaque: Option<Vec<Opaque>>,
    /// What is known of the opaque operations.
    facts: Wire,
}

impl<'a> Blaster<'a> {
    pub(super) fn new(terms: &'a mut Terms, opaque: bool) -> Self {
        let (circuit, opaque) = (Circuit::new(), opaque.then(Vec::new));
        Self { terms, circuit, words: FxHashMap::default(), vars: Vec::new(), opaque, facts: Wire::TRUE }
    }

    /// The wire of a truth value, unless the circuit grows too large.
    pub(super) fn goal(&mut self, goal: Term) -> Option<Wire> {
        let holds = self.word(goal)?[0];
        Some(self.circuit.and(holds, self.facts))
    }

    /// The value of each variable, where just these inputs are set.
    pub(super) fn values(&self, set: &[Wire]) -> Vec<(usize, BigUint)> {
        let value = |word: &Word| {
            word.iter().rev().fold(BigUint::ZERO, |high, wire| high * 2u32 + u32::from(set.contains(wire)))
        };
        self.vars.iter().map(|(var, word)| (*var, value(word))).collect()
    }

    pub(super) fn word(&mut self, term: Term) -> Option<Word> {
        if let Some(word) = self.words.get(&term) {
            return Some(word.clone());
        }
        let node = self.terms[term].clone();
        let word = recurse(|| match node.kind {
            Kind::Float(..) | Kind::Convert(..) | Kind::Underflows(_) if self.opaque.is_some() => {
                self.opaque_float(&node)
            }
            kind => match self.terms.expand(kind, node.width, &node.args) {
                Some(expansion) => self.word(expansion),
                None => self.primitive(&node),
            },
        })?;
        self.words.insert(term, word.clone());
        if let Some(in_range) = self.opaque.as_ref().and_then(|_| self.terms.product_in_range(term)) {
            let in_range = self.word(in_range)?[0];
            self.facts = self.circuit.and(self.facts, in_range);
        }
        (self.circuit.len() <= MOST_GATES).then_some(word)
    }

    fn args(&mut self, node: &Node) -> Option<Vec<Word>> {
        node.args.iter().map(|&arg| self.word(arg)).collect()
    }

    fn primitive(&mut self, node: &Node) -> Option<Word> {
        let (args, width) = (self.args(node)?, node.width as usize);
        let is_variable = |word: &Word| word.iter().any(|wire| wire.constant().is_none());
        let circuit = &mut self.circuit;
        Some(match (node.kind, &args[..]) {
            (Kind::Var(var), _) => {
                self.vars.push((var, circuit.inputs(node.width)));
                self.vars.last()?.1.clone()
            }
            (Kind::Const(bits), _) => {
                (0..node.width).map(|bit| Wire::FALSE.invert_if(bits.unbounded_shr(bit) & 1 == 1)).collect()
            }
            (Kind::Slice(start), [a]) => a[start as usize..][..width].to_vec(),
            (Kind::Concat, _) => args.concat(),
            (Kind::Repeat, [a]) => a.repeat(width),
            (Kind::Not, [a]) => complement(a),
            (Kind::And, [a, b]) => circuit.zip(a, b, Circuit::and),
            (Kind::Or, [a, b]) => circuit.zip(a, b, Circuit::or),
            (Kind::Xor, [a, b]) => circuit.zip(a, b, Circuit::xor),
            (Kind::Ite, [condition, a, b]) => circuit.choose(condition[0], a, b),
            (Kind::Pick, [index, options @ ..]) => circuit.pick(index, options),
            (Kind::Eq, [a, b]) => vec![circuit.equal(a, b)],
            (Kind::Ult | Kind::Slt, [a, b]) => vec![circuit.less(a, b, node.kind == Kind::Slt)],
            (Kind::Add, [a, b]) => circuit.add(a, b, Wire::FALSE).0,
            (Kind::Sub, [a, b]) => circuit.subtract(a, b).0,
            (Kind::Mul | Kind::UDiv, _)
                if self.opaque.is_some() && node.width > SMALL_PRODUCT && args.iter().all(is_variable) =>
            {
                self.opaque(node, args)
            }
            (Kind::Mul | Kind::UDiv, _) if width * width > MOST_GATES => return None,
            (Kind::Mul, [a, b]) => circuit.multiply(a, b),
            (Kind::UDiv, [a, b]) => circuit.divide(a, b),
            (Kind::LShr, [a, count]) => circuit.shift_right(a, count, Wire::FALSE),
            (Kind::AShr, [a, count]) => circuit.shift_right(a, count, a[width - 1]),
            (Kind::Shl, [a, count]) => {
                let reversed: Word = a.iter().rev().copied().collect();
                circuit.shift_right(&reversed, count, Wire::FALSE).into_iter().rev().collect()
            }
            (Kind::Least(op), _) => args.into_iter().reduce(|a, b| {
                let less = circuit.less(&a, &b, matches!(op, Op::SMin | Op::SMax));
                circuit.choose(less.invert_if(matches!(op, Op::UMax | Op::SMax)), &a, &b)
            })?,
            (kind, _) => unreachable!("{kind:?} has an expansion"),
        })
    }

    /// All that is kept of float arithmetic is that a NaN gives a NaN, and that only the product of two factors' signs
    /// counts.
    fn opaque_float(&mut self, node: &Node) -> Option<Word> {
        let mut args = self.args(node)?;
        if let (Kind::Float(Op::FMul | Op::FDiv | Op::Fma, _) | Kind::Underflows(_), [a, b, ..]) =
            (node.kind, &mut args[..])
        {
            let signs = self.circuit.xor(a.pop()?, b.pop()?);
            args.push(vec![signs]);
        }
        let (from, to) = match node.kind {
            Kind::Convert(from, to) => (from, to),
            Kind::Float(Op::FAdd | Op::FMul | Op::FDiv | Op::FSqrt | Op::Fma, format) => (format, format),
            _ => return Some(self.opaque(node, args)),
        };
        let nans: Vec<_> = node.args.iter().map(|&arg| self.terms.is_nan(from, arg)).collect();
        let (has_nan, nan) = (self.terms.any(&nans), self.terms.constant(to.width, to.default_nan()));
        let (has_nan, nan, result) = (self.word(has_nan)?, self.word(nan)?, self.opaque(node, args));
        Some(self.circuit.choose(has_nan[0], &nan, &result))
    }

    fn opaque(&mut self, node: &Node, args: Vec<Word>) -> Word {
        let mut orders = vec![args.clone()];
        if matches!(node.kind, Kind::Mul | Kind::Float(Op::FAdd | Op::FMul | Op::Fma, _) | Kind::Underflows(_)) {
            orders.push(args.clone());
            orders[1].swap(0, 1);
        }
        let all = self.opaque.get_or_insert_default();
        let is_like = |other: &&Opaque| {
            other.kind == node.kind
                && other.args.len() == args.len()
                && other.result.len() == node.width as usize
                && other.args[0].len() == args[0].len()
        };
        if let Some(same) = all.iter().filter(is_like).find(|other| orders.contains(&other.args)) {
            return same.result.clone();
        }
        let result = self.circuit.inputs(node.width);
        for other in all.iter().filter(is_like) {
            for order in &orders {
                let (same_args, same_result) = (
                    self.circuit.equal(&order.concat(), &other.args.concat()),
                    self.circuit.equal(&result, &other.result),
                );
                let follows = self.circuit.or(!same_args, same_result);
                self.facts = self.circuit.and(self.facts, follows);
            }
        }
        // A product of the low bits of two factors is the low bits of theirs.
        for other in all.iter().filter(|other| node.kind == Kind::Mul && other.kind == Kind::Mul) {
            let shared = result.len().min(other.result.len());
            let start_alike =
                |order: &Vec<Word>| order.iter().zip(&other.args).all(|(a, b)| a[..shared] == b[..shared]);
            if orders.iter().any(start_alike) {
                let same_start = self.circuit.equal(&result[..shared], &other.result[..shared]);
                self.facts = self.circuit.and(self.facts, same_start);
            }
        }
        all.push(Opaque { kind: node.kind, args, result: result.clone() });
        result
    }
}
