//! What is known while a graph is covered.

use alloc::vec::Vec;

use crate::isa::tables::Run;
use crate::isa::transfers::Route;
use crate::select::graph::{Graph, Id};
use crate::select::steps::{Isa, Steps, Value};
use crate::{ClassId, LowerError, Register, Type};

/// The values that hold a node, or the position of the error that says why it has none.
pub(super) type Outcome = Result<Run, u32>;

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub outcome: Option<Outcome>,
    /// How many nodes that are needed, and are not lowered yet, use it.
    pub pending: u32,
    /// Whether it waits until a user says in which form it wants it, and on how many such nodes in a row.
    pub laziness: u8,
    /// Whether its values are held for the users that are pending.
    pub is_held: bool,
    /// Whether its ways are being tried. Its best so far is held, so as another node's way it would look free.
    pub is_open: bool,
}

/// A kind of register, a number of bits, and whether they are stored.
pub(super) type AccessKey = (Register<ClassId>, u32, bool);

pub(in crate::select) struct Cover<'a> {
    pub graph: Graph<'a>,
    pub steps: Steps<'a>,
    /// Whether a product and a sum may be rounded as one.
    pub may_contract: bool,
    pub(super) states: Vec<State>,
    pub(super) parts: Vec<Value>,
    pub(super) errors: Vec<LowerError>,
    /// How many stores have been lowered.
    pub(super) epoch: u32,
    /// How many nodes are being lowered, one within another, and how many more ways they may try.
    pub(super) depth: u32,
    pub(super) fuel: u32,
    pub(super) accesses: Vec<(AccessKey, Option<&'a Route>)>,
}

impl<'a> Cover<'a> {
    pub(in crate::select) fn new(isa: Isa<'a>) -> Self {
        let (graph, steps, (states, parts, errors, accesses)) =
            (Graph::new(isa.tables), Steps::new(isa), <_>::default());
        Self { graph, steps, may_contract: false, states, parts, errors, epoch: 0, depth: 0, fuel: 0, accesses }
    }

    pub(in crate::select) fn clear(&mut self) {
        self.graph.clear();
        self.steps.clear();
        self.states.clear();
        self.parts.clear();
        self.errors.clear();
        self.epoch = 0;
    }

    #[inline]
    pub(super) fn state(&mut self, id: Id) -> &mut State {
        if self.states.len() <= id as usize {
            self.states.resize(id as usize + 1, State::default());
        }
        &mut self.states[id as usize]
    }

    #[inline]
    pub(super) fn keep(&mut self, values: &[Value]) -> Run {
        values.iter().for_each(|&value| self.parts.push(value));
        Run((self.parts.len() - values.len()) as u32, values.len() as u32)
    }

    /// Says which values hold a node that comes from outside the graph.
    pub(in crate::select) fn bind(&mut self, id: Id, values: &[Value]) -> Id {
        self.state(id).outcome = Some(Ok(self.keep(values)));
        id
    }

    /// A new node that these values hold.
    pub(super) fn node_of(&mut self, ty: Type, values: &[Value]) -> Id {
        let id = self.graph.input(ty);
        self.bind(id, values)
    }

    #[cold]
    pub(super) fn fail(&mut self, error: LowerError) -> u32 {
        self.errors.push(error);
        self.errors.len() as u32 - 1
    }

    /// The outcome of what has just been lowered, unless a move in it has had no instructions.
    #[inline]
    pub(super) fn outcome(&mut self, lowered: Result<&[Value], LowerError>) -> Outcome {
        match (self.steps.gap.take(), lowered) {
            (None, Ok(values)) => Ok(self.keep(values)),
            (_, Err(error)) | (Some(error), _) => Err(self.fail(error)),
        }
    }

    #[inline]
    pub(super) fn hold(&mut self, outcome: Outcome) -> u64 {
        let values = outcome.unwrap_or_default().of(&self.parts);
        values.iter().map(|&value| self.steps.hold(self.steps.link(value))).sum()
    }

    #[inline]
    pub(super) fn release(&mut self, outcome: Outcome) -> u64 {
        let values = outcome.unwrap_or_default().of(&self.parts);
        values.iter().map(|&value| self.steps.release(self.steps.link(value))).sum()
    }

    /// Holds `offer` in place of `best` if it costs less, given all else that is held. It gives what that saves.
    pub(super) fn prefer(&mut self, best: &mut Outcome, offer: Outcome, wins_ties: bool) -> u64 {
        self.prefer_within(best, offer, wins_ties.into())
    }

    /// The same, for an offer that wins unless it costs `margin` more.
    pub(super) fn prefer_within(&mut self, best: &mut Outcome, offer: Outcome, margin: u64) -> u64 {
        if offer.is_err() {
            return 0;
        }
        let (added, freed) = (self.hold(offer), self.release(*best));
        if best.is_err() || added < freed + margin {
            *best = offer;
            return freed.saturating_sub(added);
        }
        self.hold(*best);
        self.release(offer);
        0
    }
}
