//! Matches the source of a pattern, in each of its commuted forms.

use super::tables::{MAX_SOURCE_ARGS, MAX_SOURCE_TERMS, Term, TermKind, head, mirrored};
use super::terms::{as_immediate, lane_mask, value_of};
use crate::semantics::NARROW_BITS;
use crate::{Op, Type};

/// What patterns are matched against: a graph of operations, or instructions that are read as such.
pub(super) trait Subject {
    type Id: Copy + Eq;

    /// A value's [`head`].
    fn head(&self, id: Self::Id) -> u64;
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
        self.values.get(usize::from(term)).copied().filter(|_| self.are_bound >> term & 1 != 0)
    }
}

/// The operations that are still to be matched, as a list on the stack.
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
        let Some((op, [a, b, c])) = self.subject.operation(value, term, self.terms) else { return false };
        let wanted = operation_of(term);
        for (op, values) in [(Some(op), [a, b, c]), (mirrored(op), [b, a, c])] {
            if op == wanted {
                self.bind(at, value);
                if self.solve_operands(term.args(), values, rest) {
                    return true;
                }
                self.bindings.are_bound = before;
            }
        }
        false
    }

    /// Leaves are matched at once, since they have only one way to match and most patterns fail there.
    #[inline(always)]
    fn solve_operands(
        &mut self,
        terms: &[u8],
        values: [S::Id; MAX_SOURCE_ARGS],
        rest: Option<&Goal<'_, S::Id>>,
    ) -> bool {
        let (mut operations, mut count) = ([(0, values[0]); MAX_SOURCE_ARGS], 0);
        for (&at, value) in terms.iter().zip(values) {
            let term = &self.terms[usize::from(at)];
            match (self.bindings.get(at), operation_of(term)) {
                (Some(bound), _) if bound == value => {}
                (None, Some(op)) if self.subject.head(value) == head::of(op) => {
                    operations[count] = (at, value);
                    count += 1;
                }
                (None, None) if self.subject.is_leaf(value, term) => self.bind(at, value),
                _ => return false,
            }
        }
        let goal = |position: usize, rest| Goal { term: operations[position].0, value: operations[position].1, rest };
        let first = goal(0, rest);
        let second = goal(1, Some(&first));
        let third = goal(2, Some(&second));
        self.solve([rest, Some(&first), Some(&second), Some(&third)][count])
    }

    #[inline(always)]
    fn bind(&mut self, term: u8, value: S::Id) {
        self.bindings.values[usize::from(term)] = value;
        self.bindings.are_bound |= 1 << term;
    }
}

#[inline(always)]
fn operation_of(term: &Term) -> Option<Op> {
    match term.0 {
        TermKind::Apply(op) => Some(op),
        TermKind::Shuffle(_) => Some(Op::Shuffle),
        _ => None,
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
