//! Matches the source of a pattern, in each of its commuted forms.

use super::tables::{MAX_SOURCE_ARGS, MAX_SOURCE_TERMS, Term, TermKind, mirrored};
use super::terms::{as_immediate, lane_mask, value_of};
use crate::semantics::NARROW_BITS;
use crate::{Op, Type};

/// What patterns are matched against: a graph of operations, or instructions that are read as such.
pub(super) trait Subject {
    type Id: Copy + Eq;

    /// A value's operation and operands, if its types and its mask suit the term.
    fn operation(&self, id: Self::Id, term: &Term, terms: &[Term]) -> Option<(Op, [Self::Id; MAX_SOURCE_ARGS])>;
    /// Whether a value may stand for a term that has no arguments.
    fn is_leaf(&self, id: Self::Id, term: &Term) -> bool;
}

/// The value of each term of a source.
#[derive(Clone, Copy)]
pub(super) struct Bindings<Id> {
    values: [Id; MAX_SOURCE_TERMS],
    are_bound: u32,
}

impl<Id: Copy> Bindings<Id> {
    #[inline]
    pub(super) fn get(&self, term: u8) -> Option<Id> {
        (self.are_bound.unbounded_shr(term.into()) & 1 != 0).then(|| self.values[usize::from(term)])
    }
}

/// The terms that are still to be matched, as a list on the stack.
struct Goal<'g, Id> {
    term: u8,
    value: Id,
    rest: Option<&'g Goal<'g, Id>>,
}

/// The first way in which `root` matches the source that ends at `from`, among those that `accepts` takes.
#[inline]
pub(super) fn find<S: Subject>(
    subject: &S,
    (terms, from): (&[Term], u8),
    root: S::Id,
    accepts: impl Fn(&Bindings<S::Id>) -> bool,
) -> Option<Bindings<S::Id>> {
    let mut search = Search { subject, terms, bindings: Bindings { values: [root; _], are_bound: 0 }, accepts };
    search.solve(Some(&Goal { term: from, value: root, rest: None })).then_some(search.bindings)
}

struct Search<'s, S: Subject, Accepts> {
    subject: &'s S,
    terms: &'s [Term],
    bindings: Bindings<S::Id>,
    accepts: Accepts,
}

impl<S: Subject, Accepts: Fn(&Bindings<S::Id>) -> bool> Search<'_, S, Accepts> {
    fn solve(&mut self, goal: Option<&Goal<'_, S::Id>>) -> bool {
        let Some(&Goal { term: at, value, rest }) = goal else { return (self.accepts)(&self.bindings) };
        if let Some(bound) = self.bindings.get(at) {
            return bound == value && self.solve(rest);
        }
        let (term, before) = (&self.terms[usize::from(at)], self.bindings.are_bound);
        self.bindings.values[usize::from(at)] = value;
        self.bindings.are_bound |= 1 << at;
        let is_solved = match term.0 {
            TermKind::Apply(wanted) => self.solve_operation(wanted, term, value, rest),
            TermKind::Shuffle(_) => self.solve_operation(Op::Shuffle, term, value, rest),
            _ => self.subject.is_leaf(value, term) && self.solve(rest),
        };
        if !is_solved {
            self.bindings.are_bound = before;
        }
        is_solved
    }

    #[inline]
    fn solve_operation(&mut self, wanted: Op, term: &Term, value: S::Id, rest: Option<&Goal<'_, S::Id>>) -> bool {
        let Some((op, [a, b, c])) = self.subject.operation(value, term, self.terms) else { return false };
        op == wanted && self.solve_each(term.args(), &[a, b, c], rest)
            || mirrored(op) == Some(wanted) && self.solve_each(term.args(), &[b, a, c], rest)
    }

    /// The last is matched first. It is most often a constant, which fails soonest.
    fn solve_each(&mut self, terms: &[u8], values: &[S::Id], rest: Option<&Goal<'_, S::Id>>) -> bool {
        match terms.split_first() {
            Some((&term, later)) => self.solve_each(later, &values[1..], Some(&Goal { term, value: values[0], rest })),
            None => self.solve(rest),
        }
    }
}

/// Whether a constant may stand for a term. `splat` is what all its lanes hold, and `lane` gives any one.
#[inline]
pub(super) fn constant_fits(
    kind: TermKind,
    numbers: &[i64],
    ty: Type,
    splat: Option<u64>,
    lane: impl Fn(u32) -> u64,
) -> bool {
    let width = ty.element_bits();
    let as_lane = |number: i64| number as u64 & lane_mask(width);
    match kind {
        TermKind::Value => true,
        TermKind::Constant => width <= NARROW_BITS || splat.is_some(),
        TermKind::Number(number) => splat.is_some() && splat == value_of(number, ty).map(as_lane),
        TermKind::Immediate(range) => {
            splat.and_then(|lane| as_immediate(lane, width, range.of(numbers)[0], range.of(numbers)[1])).is_some()
        }
        TermKind::Lanes(lanes) => {
            width <= NARROW_BITS && (0..).zip(lanes.of(numbers)).all(|(at, &number)| lane(at) == as_lane(number))
        }
        _ => false,
    }
}
