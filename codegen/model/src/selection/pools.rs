//! Lays patterns out as the runtime's tables.

use bumpalo::Bump;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::select::tables::{
    Gives, Index, MAX_ARGS, NO_TERM, Pattern, Run, SHELVES, Term, TermKind, TermType, head, shelf,
};
use tdgen_runtime::{Assumptions, Op};

use crate::pool::Pool;

/// A pattern with no terms, no guard and no condition.
pub(super) const BLANK: Pattern = Pattern {
    below: 0,
    bits: 0,
    terms: Run(0, 0),
    from: 0,
    to: 0,
    guard: NO_TERM,
    gives: Gives::Value,
    when: ConditionId::ALWAYS,
    assumes: Assumptions::NONE,
    is_exact: false,
    wins_ties: false,
};

#[derive(Default)]
pub(super) struct Pools {
    pub terms: Pool<Term>,
    pub numbers: Pool<i64>,
}

/// Adds a term and gives its position, unless that passes a limit.
pub(super) fn push(terms: &mut Vec<Term>, kind: TermKind, ty: TermType, args: &[u8]) -> Option<u8> {
    let position = u8::try_from(terms.len()).ok().filter(|&position| position < NO_TERM)?;
    let mut all = [NO_TERM; MAX_ARGS];
    all.get_mut(..args.len())?.copy_from_slice(args);
    terms.push(Term(kind, ty, all));
    Some(position)
}

impl Pools {
    /// A pattern with these terms.
    pub(super) fn pattern(&mut self, terms: &[Term], pattern: Pattern) -> Pattern {
        let below = head::needed_by(terms, pattern.from);
        Pattern { below, terms: self.terms.add(terms.iter().copied()), ..pattern }
    }

    /// Files patterns by their root, and then by their width or else in the order given.
    pub(super) fn index<'a>(&self, mut patterns: Vec<Pattern>, by_width: bool, arena: &'a Bump) -> Index<'a> {
        let shelf_of = |pattern: &Pattern| match pattern.terms.of(&self.terms.items)[usize::from(pattern.from)].0 {
            TermKind::Apply(op) => shelf(op),
            _ => shelf(Op::Shuffle),
        };
        patterns.sort_by_key(|pattern| (shelf_of(pattern), by_width.then_some(pattern.bits)));
        let start = |wanted: usize| patterns.partition_point(|pattern| shelf_of(pattern) < wanted) as u32;
        let count = if patterns.is_empty() { 0 } else { SHELVES + 1 };
        Index { starts: arena.alloc_slice_fill_with(count, start), patterns: arena.alloc_slice_copy(&patterns) }
    }
}
