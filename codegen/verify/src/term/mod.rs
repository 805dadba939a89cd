//! Bit-vector terms: what a rule's two sides compute from unknown inputs.
//!
//! A truth value is a term of one bit. Equal terms are one [`Term`].

mod bitwise;
mod build;
mod expand;
mod float;
mod operations;
mod payloads;
mod products;
mod simplify;
mod slices;

use rustc_hash::FxHashMap;
use tdgen_runtime::Op;

use crate::eval::Extremum;
use crate::format::{Format, ones};

/// Runs one level of a walk over terms, which are as deep as a rule is long, on a stack that has room for it.
pub(crate) fn recurse<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, walk)
}

/// A position in [`Terms`], after those of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

impl Term {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Var(usize),
    /// Zero-extended, if the term is wider.
    Const(u128),
    /// The bits of the argument from this one up.
    Slice(u32),
    /// Lowest part first.
    Concat,
    /// The argument's only bit, in every position.
    Repeat,
    Not,
    And,
    Or,
    Xor,
    Ite,
    /// `(index, options...)`, where the last option stands for every index from its own up.
    Pick,
    Eq,
    Ult,
    Slt,
    Add,
    Sub,
    Mul,
    /// A zero divisor gives zero.
    UDiv,
    /// The count has any width, and may shift every bit out.
    Shl,
    LShr,
    AShr,

    // `Terms::expand` defines the rest by the kinds above. They exist for the rewrites that recognize them, and so
    // that an SMT solver uses its own definition.
    URem,
    SDiv,
    SRem,
    Abs,
    /// `umin`, `umax`, `smin` or `smax`, of any number of arguments.
    Least(Op),
    /// A comparison, arithmetic, rounding or conversion, with the format of its float operands, or else of its result.
    /// A NaN result is the positive quiet one.
    Float(Op, Format),
    /// Whether the product of two floats, plus a third if there is one, is denormal before rounding.
    Underflows(Format),
    /// `fpext` or `fptrunc`.
    Convert(Format, Format),
    /// `(float, choice)`: the float, with the chosen NaN in place of any other.
    AnyNan(Format),
    /// Whether two floats have the same bits, or are both NaNs.
    Same(Format),
    /// `(choice, inputs...)`: the result that the choice picks.
    Extremum(Extremum),
    /// `(result, inputs...)`: whether some choice picks the result. With `true`, one NaN is as good as another.
    Allowed(Extremum, bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) width: u32,
    pub(crate) args: Vec<Term>,
}

/// An arena of terms.
#[derive(Clone, Default)]
pub(crate) struct Terms {
    pub(crate) nodes: Vec<Node>,
    /// No value of the term is greater, read as unsigned. `u128::MAX` says nothing.
    bounds: Vec<u128>,
    /// What each node that was asked for became.
    made: FxHashMap<Node, Term>,
    simplifies: bool,
}

impl std::ops::Index<Term> for Terms {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.index()]
    }
}

impl Terms {
    /// An arena that rewrites each term as it is made. The default one keeps them as written.
    pub(crate) fn simplifying() -> Self {
        Self { simplifies: true, ..Self::default() }
    }

    pub(crate) fn make(&mut self, kind: Kind, width: u32, args: &[Term]) -> Term {
        let node = Node { kind, width, args: args.to_vec() };
        if let Some(&term) = self.made.get(&node) {
            return term;
        }
        let simpler = if self.simplifies { recurse(|| self.simplify(kind, width, args)) } else { None };
        let term = simpler.unwrap_or_else(|| {
            self.bounds.push(self.bound_of(&node).min(ones(width)));
            self.nodes.push(node.clone());
            Term(self.nodes.len() as u32 - 1)
        });
        self.made.insert(node, term);
        term
    }

    pub(crate) fn width(&self, term: Term) -> u32 {
        self[term].width
    }

    pub(crate) fn value(&self, term: Term) -> Option<u128> {
        if let Kind::Const(bits) = self[term].kind { Some(bits) } else { None }
    }

    /// The arguments of a term of this kind.
    pub(crate) fn matching<const N: usize>(&self, kind: Kind, term: Term) -> Option<[Term; N]> {
        (self[term].kind == kind).then(|| self[term].args[..].try_into().ok())?
    }

    /// A number that the term, read as unsigned, never exceeds, if one is known.
    pub(crate) fn bound(&self, term: Term) -> Option<u128> {
        Some(self.bounds[term.index()]).filter(|&bound| bound != u128::MAX)
    }

    /// How many of the low bits may be set.
    pub(crate) fn significant_bits(&self, term: Term) -> u32 {
        self.bound(term).map_or(self.width(term), |bound| 128 - bound.leading_zeros())
    }

    /// The bound of a sum or product, if it does not wrap.
    pub(crate) fn unwrapped_bound(&self, node: &Node) -> Option<u128> {
        let (a, b) = (self.bound(node.args[0])?, self.bound(node.args[1])?);
        let bound = if node.kind == Kind::Add { a.checked_add(b) } else { a.checked_mul(b) };
        bound.filter(|&bound| bound <= ones(node.width))
    }

    fn bound_of(&self, node: &Node) -> u128 {
        let bounds = || node.args.iter().map(|arg| self.bounds[arg.index()]);
        let bound = match node.kind {
            Kind::Const(bits) => Some(bits),
            Kind::Slice(start) => self.bound(node.args[0]).map(|bound| bound.unbounded_shr(start)),
            Kind::Concat => node.args.iter().rev().try_fold(0u128, |high, &part| {
                let shifted = if high == 0 { 0 } else { high.checked_mul(1u128.checked_shl(self.width(part))?)? };
                shifted.checked_add(self.bound(part)?)
            }),
            Kind::And | Kind::Least(Op::UMin) => bounds().min(),
            Kind::Or | Kind::Xor => bounds().max().map(|bound| ones(128 - bound.leading_zeros())),
            Kind::Ite | Kind::Pick => bounds().skip(1).max(),
            Kind::Least(_) => bounds().max(),
            Kind::Add | Kind::Mul => self.unwrapped_bound(node),
            Kind::UDiv | Kind::LShr => bounds().next(),
            _ => None,
        };
        bound.unwrap_or(u128::MAX)
    }

    /// The terms that `root` is made of, itself included, each after its arguments.
    pub(crate) fn cone(&self, root: Term) -> Vec<Term> {
        let (mut seen, mut pending) = (rustc_hash::FxHashSet::from_iter([root]), vec![root]);
        while let Some(term) = pending.pop() {
            pending.extend(self[term].args.iter().filter(|&&arg| seen.insert(arg)));
        }
        let mut cone = Vec::from_iter(seen);
        cone.sort_unstable();
        cone
    }
}

/// Copies terms to a simplifying arena, and numbers their variables in the order in which it meets them.
///
/// Lanes that compute alike from different variables therefore come out equal.
pub(crate) struct Copier<'a> {
    from: &'a Terms,
    pub(crate) to: Terms,
    copies: FxHashMap<Term, Term>,
    /// The old number of each variable.
    pub(crate) vars: Vec<usize>,
}

impl<'a> Copier<'a> {
    pub(crate) fn new(from: &'a Terms) -> Self {
        Self { from, to: Terms::simplifying(), copies: FxHashMap::default(), vars: Vec::new() }
    }

    /// Puts a truth value in place of `term` from now on.
    pub(crate) fn assume(&mut self, term: Term, holds: bool) {
        let truth = self.to.truth(holds);
        self.copies.insert(term, truth);
    }

    pub(crate) fn copy(&mut self, term: Term) -> Term {
        if let Some(&copy) = self.copies.get(&term) {
            return copy;
        }
        let copy = recurse(|| self.copy_anew(term));
        self.copies.insert(term, copy);
        copy
    }

    /// Copies `term` even if it is assumed.
    pub(crate) fn copy_anew(&mut self, term: Term) -> Term {
        let Node { kind, width, ref args } = self.from[term];
        if let Kind::Var(old) = kind {
            self.vars.push(old);
            return self.to.make(Kind::Var(self.vars.len() - 1), width, &[]);
        }
        if let Kind::Ite | Kind::Pick = kind {
            let selector = self.copy(args[0]);
            if let Some(index) = self.to.value(selector) {
                return self.copy(picked(kind, args, index));
            }
        }
        let args: Vec<_> = args.iter().map(|&arg| self.copy(arg)).collect();
        self.to.make(kind, width, &args)
    }
}

/// The option that an `Ite` or a `Pick` gives for this value of its first argument.
fn picked(kind: Kind, args: &[Term], selector: u128) -> Term {
    let index = if kind == Kind::Ite { 1 - selector } else { selector.min(args.len() as u128 - 2) };
    args[1 + index as usize]
}
