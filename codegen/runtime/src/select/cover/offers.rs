//! The order in which nodes are lowered, and the choice among the ways to lower one.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::state::{Cover, Outcome, State};
use crate::select::graph::{Candidates, Id, Kind};
use crate::select::steps::{StepId, UNIT, Value};
use crate::{LowerError, Op};

/// A way may need new nodes, which have ways of their own. This deep, they are only lowered plainly.
const MOST_NESTED: u32 = 8;
/// How many ways are tried for one node of the caller's, those of new nodes included.
const MOST_OFFERS: u32 = 96;
/// How many are left at least for each of that node's own ways, so that the first cannot use up all.
const LEAST_OFFERS: u32 = 24;
/// The most that one simple instruction costs.
const ONE_STEP: u64 = UNIT + 1;
/// The longest row of conditions that wait for a user.
const MOST_LAZY: u8 = 6;

impl Cover<'_> {
    /// Lowers the stores, the `outputs` and a branch on `condition`. It appends the outputs' values to `values`, and
    /// gives the branch.
    pub(in crate::select) fn run(
        &mut self,
        outputs: &[Id],
        condition: Option<Id>,
        values: &mut Vec<Value>,
    ) -> Result<Option<StepId>, LowerError> {
        let count = self.graph.count();
        self.count_users(outputs.iter().copied().chain(condition));
        for id in 0..count {
            self.fuel = MOST_OFFERS;
            self.lower_in_turn(id).map_err(|error| self.error(error))?;
        }
        for &output in outputs {
            self.fuel = MOST_OFFERS;
            let outcome = self.parts_of(output);
            values.extend_from_slice(outcome.map_err(|error| self.error(error))?.of(&self.parts));
            self.hold(outcome);
            self.retire(output);
        }
        self.fuel = MOST_OFFERS;
        let Some(condition) = condition else { return Ok(None) };
        let branch = self.branch(condition).map_err(|error| self.error(error))?;
        self.retire(condition);
        Ok(Some(self.steps.step_id(branch.of(&self.parts)[0])))
    }

    fn error(&self, position: u32) -> LowerError {
        self.errors[position as usize].clone()
    }

    fn count_users(&mut self, roots: impl Iterator<Item = Id>) {
        self.states.resize(self.graph.count() as usize, State::default());
        roots.for_each(|root| self.states[root as usize].pending += 1);
        for id in (0..self.graph.count()).rev() {
            if self.states[id as usize].pending > 0 || matches!(self.graph.kind(id), Kind::Store(_)) {
                self.graph.args(id).iter().for_each(|&arg| self.states[arg as usize].pending += 1);
            }
        }
    }

    /// Lowers a node of the caller's, if it is needed and need not wait. Only a store's error is certain to matter.
    #[inline]
    fn lower_in_turn(&mut self, id: Id) -> Result<(), u32> {
        match self.graph.kind(id) {
            Kind::Store(access) => {
                let stored = self.store(id, access);
                self.hold(stored);
                self.retire_args(id);
                self.epoch += 1;
                return stored.map(drop);
            }
            _ if self.states[id as usize].pending == 0 => {}
            Kind::Input | Kind::Constant(_) => {}
            kind => {
                // A load that waited could pass a store.
                if self.graph.ty(id).element_bits() == 1 && !matches!(kind, Kind::Load(_)) {
                    let below = self.graph.args(id).iter().map(|&arg| self.states[arg as usize].laziness).max();
                    if let Some(below @ ..MOST_LAZY) = below {
                        self.states[id as usize].laziness = below + 1;
                        return Ok(());
                    }
                }
                self.choose(id, true).ok();
                self.states[id as usize].is_held = true;
            }
        }
        Ok(())
    }

    /// Notes that one user of a node has been lowered.
    #[inline]
    fn retire(&mut self, id: Id) {
        let state = &mut self.states[id as usize];
        state.pending -= 1;
        match *state {
            State { pending: 0, is_held: true, outcome: Some(outcome), .. } => drop(self.release(outcome)),
            State { pending: 0, laziness: 1.., .. } => self.retire_args(id),
            _ => {}
        }
    }

    fn retire_args(&mut self, id: Id) {
        for position in 0..self.graph.args(id).len() {
            self.retire(self.graph.args(id)[position]);
        }
    }

    /// The values of a node, which is lowered now if it has not been. This does not hold them.
    #[inline]
    pub(super) fn parts_of(&mut self, id: Id) -> Outcome {
        self.state(id).outcome.unwrap_or_else(|| {
            let outcome = self.choose(id, false);
            self.release(outcome);
            outcome
        })
    }

    /// Holds the cheapest way to lower a node. If it is the node's turn, its operands have one user less.
    fn choose(&mut self, id: Id, is_its_turn: bool) -> Outcome {
        self.depth += 1;
        let mut best = self.plain(id);
        // A way that leads back to this node finds the plain one.
        self.state(id).outcome = Some(best);
        self.state(id).is_open = true;
        let cost = self.hold(best);
        if is_its_turn {
            self.retire_args(id);
        }
        if self.depth <= MOST_NESTED
            && let Some(op) = self.graph.op(id)
        {
            self.offer_all(id, op, cost, &mut best);
        }
        self.depth -= 1;
        self.state(id).is_open = false;
        self.state(id).outcome = Some(best);
        best
    }

    /// Offers every way but the plain one, which has added `cost`.
    fn offer_all(&mut self, id: Id, op: Op, mut cost: u64, best: &mut Outcome) {
        let (tables, below, mut nodes) = (self.steps.isa.tables, self.graph.below(id), Candidates::new());
        let mut patterns = self.steps.usable.of(&self.steps.isa, op, self.graph.ty(id).bits());
        while let Some(pattern) = self.steps.usable.next(&mut patterns, below) {
            if let Some(offer) = self.by_pattern(id, pattern) {
                self.prefer(best, offer, pattern.wins_ties);
            }
        }
        self.offer_on_conditions(id, op, best, &mut nodes);
        for pattern in tables.alternatives.of(op) {
            if let Some(node) = self.graph.rewritten(id, below, pattern) {
                nodes.push(node);
            }
        }
        self.graph.add_other_forms(id, op, cost <= ONE_STEP, &mut nodes);
        let first_split = nodes.len();
        if op == Op::Shuffle && cost > 2 * ONE_STEP {
            self.graph.split(id, &mut nodes);
        }
        let splits = first_split..nodes.len();
        if self.may_contract {
            self.graph.contracted(id, &mut nodes);
        }
        let first_best = *best;
        for (position, &node) in nodes.iter().enumerate() {
            if self.depth == 1 {
                self.fuel = self.fuel.max(LEAST_OFFERS);
            }
            // A split has at least two steps.
            let may_win = cost > 2 * ONE_STEP || !splits.contains(&position);
            if may_win && !self.state(node).is_open && !nodes[..position].contains(&node) && self.fuel > 0 {
                self.fuel -= 1;
                let offer = self.offer_of(node, id, *best);
                let margin = if op == Op::Mul && *best == first_best { self.margin_over_product(node) } else { 0 };
                cost = cost.saturating_sub(self.prefer_within(best, offer, margin));
            }
        }
        if op == Op::Shuffle
            && let Some(favourite) = self.graph.blend_of_words(id).or_else(|| self.graph.lookup_within_blocks(id))
            && !self.state(favourite).is_open
        {
            let offer = self.offer_of(favourite, id, *best);
            self.prefer(best, offer, true);
        }
    }

    /// How much more than a product its other form may cost. A product takes as long as three sums or shifts.
    fn margin_over_product(&self, node: Id) -> u64 {
        let is_product = |&id: &Id| self.graph.op(id) == Some(Op::Mul);
        let is_simple = matches!(self.graph.op(node), Some(Op::Add | Op::Sub | Op::Shl));
        match (is_simple && !self.graph.args(node).iter().any(is_product), self.graph.ty(node).is_vector()) {
            (false, _) => 0,
            // It mostly loads a constant as well.
            (true, true) => UNIT / 2,
            (true, false) => UNIT + 1,
        }
    }

    /// The values of `node`, which is another form of `id`.
    ///
    /// The `best` way so far is let go meanwhile, or its steps would look free to the ways within `node`. The operands
    /// are held in its place, so that letting go does not reach back through the whole block.
    fn offer_of(&mut self, node: Id, id: Id, best: Outcome) -> Outcome {
        if let Some(known) = self.state(node).outcome {
            return known;
        }
        let mut operands = SmallVec::<[Outcome; 4]>::new();
        self.collect_operands(id, MOST_LAZY, &mut operands);
        operands.iter().for_each(|&operand| _ = self.hold(operand));
        self.release(best);
        let offer = self.parts_of(node);
        self.hold(best);
        operands.iter().for_each(|&operand| _ = self.release(operand));
        offer
    }

    /// Adds the values of a node's operands. A condition has no values of its own, so its operands stand for it.
    fn collect_operands(&self, id: Id, depth: u8, found: &mut SmallVec<[Outcome; 4]>) {
        for &arg in self.graph.args(id) {
            match self.states.get(arg as usize).and_then(|state| state.outcome) {
                Some(outcome) => found.push(outcome),
                None if depth > 0 => self.collect_operands(arg, depth - 1, found),
                None => {}
            }
        }
    }
}
