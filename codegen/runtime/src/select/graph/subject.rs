//! A graph, as patterns see it.

use super::nodes::{Graph, Id, Kind};
use crate::select::matcher::{self, Bindings, Subject, constant_fits};
use crate::select::tables::{Fact, MAX_SOURCE_ARGS, NO_TERM, Pattern, Term, TermKind, TermType};
use crate::select::terms::{OneLane, is_proved_on, write};
use crate::semantics::NARROW_BITS;
use crate::{Assumptions, Op, Type};

/// The graph, for one pattern.
pub(in crate::select) struct Matching<'g, 'a> {
    pub graph: &'g Graph<'a>,
    pub pattern: &'a Pattern,
    /// How many stores have come so far. A load from before one of those cannot be made now.
    pub epoch: u32,
    /// What the target grants to every operation.
    pub granted: Assumptions,
}

impl Matching<'_, '_> {
    /// The way in which a node matches the pattern and meets its guard, if there is one.
    #[inline]
    pub(in crate::select) fn find(&self, root: Id) -> Option<Bindings<Id>> {
        let terms = self.pattern.terms.of(self.graph.tables.terms);
        let meets_guard = |bindings: &Bindings<Id>| self.pattern.guard == NO_TERM || self.meets_guard(terms, bindings);
        matcher::find(self, (terms, self.pattern.from), root, meets_guard)
    }

    fn meets_guard(&self, terms: &[Term], bindings: &Bindings<Id>) -> bool {
        let graph = self.graph;
        let mut matched = (0..=self.pattern.from).filter_map(|term| bindings.get(term));
        let varying = matched.find(|&id| graph.splat(id).is_none() && graph.bytes(id).is_some());
        (0..varying.map_or(1, |id| graph.ty(id).lanes())).all(|lane| {
            let known = |term| bindings.get(term).map(|id| (graph.lane(id, lane), graph.ty(id)));
            let facts = |fact, term| graph.fact(fact, bindings.get(term)?);
            matches!(write(&mut OneLane(known, facts), terms, self.pattern.guard), Some((Some(1), _)))
        })
    }

    #[inline]
    fn has_type(&self, ty: Type, term: &Term) -> bool {
        if let TermType::Is(wanted) = term.1 { ty == wanted } else { is_proved_on(ty, self.pattern.bits) }
    }
}

impl Subject for Matching<'_, '_> {
    type Id = Id;

    #[inline]
    fn head(&self, id: Id) -> u64 {
        self.graph.node(id).head
    }

    #[inline]
    fn operation(&self, id: Id, term: &Term, _: &[Term]) -> Option<(Op, [Id; MAX_SOURCE_ARGS])> {
        let (graph, node) = (self.graph, self.graph.node(id));
        let op = match (node.kind, term.0) {
            (Kind::Apply(op, granted), TermKind::Apply(_)) => {
                (granted | self.granted).contains(self.pattern.assumes).then_some(op)?
            }
            (Kind::Shuffle(_), TermKind::Shuffle(wanted)) => {
                let mut lanes = graph.mask(id)?.iter().zip(wanted.of(graph.tables.numbers));
                lanes.all(|(lane, &wanted)| lane.is_none_or(|lane| wanted == lane.into())).then_some(Op::Shuffle)?
            }
            _ => return None,
        };
        let args = match *graph.args(id) {
            [a] => [a; 3],
            [a, b] => [a, b, b],
            [a, b, c] => [a, b, c],
            _ => return None,
        };
        let keeps_lanes = || node.ty.with_element(graph.ty(args[0])) == graph.ty(args[0]);
        let is_alike = node.args.1 as usize == term.args().len() && (term.1 != TermType::Free || keeps_lanes());
        (is_alike && self.has_type(node.ty, term)).then_some((op, args))
    }

    #[inline]
    fn is_leaf(&self, id: Id, term: &Term) -> bool {
        let (graph, node) = (self.graph, self.graph.node(id));
        let fits = match (node.kind, term.0) {
            (_, TermKind::Value) => true,
            (Kind::Load(access), TermKind::Memory) => access.epoch == self.epoch,
            (Kind::Constant(_), kind) => {
                constant_fits(kind, graph.tables.numbers, node.ty, node.splat, |at| graph.lane(id, at).unwrap_or(0))
            }
            _ => false,
        };
        fits && self.has_type(node.ty, term)
    }
}

impl Graph<'_> {
    /// What is known of every lane of a node, as a number.
    #[inline]
    pub(super) fn fact(&self, fact: Fact, id: Id) -> Option<u64> {
        let node = self.node(id);
        (node.ty.is_int() && node.ty.element_bits() <= NARROW_BITS).then_some(match fact {
            Fact::Zeros => node.known.zeros,
            Fact::Signs => node.known.signs.into(),
        })
    }
}
