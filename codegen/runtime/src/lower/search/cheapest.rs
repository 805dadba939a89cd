//! Finds the cheapest plan for a key.
//!
//! Rules may be circular, so this is a fixed point and not a plain recursion. A candidate builds on the best plans so
//! far, and runs again when one that it read improves. Costs only fall, so that ends. A key is searched under a budget
//! that doubles until a plan fits.

use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::candidates::{Candidate, Recipe, Standing, candidates};
use super::ledger::{Ledger, MAX_RECURSION, Task};
use crate::lower::ir::formula::Formulas;
use crate::lower::ir::key::{Key, KeyId};
use crate::lower::ir::machine::{Consulted, Machine};
use crate::lower::ir::plan::{Answer, Plan, Reliance};
use crate::lower::ir::stop::Stop;
use crate::lower::ir::trie::Trie;
use crate::lower::ir::value::Value;
use crate::lower::recipe::budget::{Budget, UNLIMITED};
use crate::lower::recipe::costs;
use crate::lower::recipe::emitter::{Emitted, Emitter, Planner};

const FIRST_BUDGET: u32 = 2;
/// Past this, a budget cuts off too little to be worth another round.
const LARGEST_BUDGET: u32 = 64;
/// The few budgets under which plans are remembered from one search to the next.
const REMEMBERED_BUDGETS: [u32; 3] = [4, 16, UNLIMITED];

/// The plans for plain keys under some budget, which searches with constants or a mask share.
pub(crate) type PlanCache = Trie<(Key, u32), Remembered>;

pub(crate) struct Remembered {
    plan: Option<Plan>,
    /// The conditions that its search consulted.
    conditions: Vec<u64>,
}

#[derive(Default)]
struct Entry {
    candidates: Vec<(Candidate, State)>,
    /// The budget that it has been searched under.
    budget: Option<u32>,
    is_being_searched: bool,
    best: Option<Rc<Plan>>,
    /// The tasks that have read `best` since it last changed.
    readers: Vec<Task>,
}

#[derive(Clone, Copy, Default)]
struct State {
    is_queued: bool,
    /// Whether it would give the same under any budget.
    is_done: bool,
}

impl Entry {
    /// Whether `best` is the best under any budget.
    fn is_settled(&self) -> bool {
        self.best.as_ref().zip(self.budget).is_some_and(|(best, budget)| best.cost <= budget)
    }
}

pub(crate) struct Search<'a> {
    machine: Machine<'a>,
    formulas: &'a RefCell<Formulas>,
    /// Where plain keys are looked up instead of searched.
    shared: Option<&'a PlanCache>,
    pub ledger: Ledger,
    entries: Vec<Entry>,
    queue: VecDeque<Task>,
    recursion: u32,
}

/// For whoever is outside the search: the answer is final.
impl Planner for Search<'_> {
    fn plan(&mut self, key: Key, budget: u32) -> Answer {
        let id = self.search(key, budget);
        self.settle();
        self.answer(id)
    }
}

/// A candidate that is running. It gets the best plans so far, and will run again if one of those improves.
struct Reader<'s, 'a>(&'s mut Search<'a>, Task);

impl Planner for Reader<'_, '_> {
    fn plan(&mut self, key: Key, budget: u32) -> Answer {
        let Self(search, task) = self;
        let id = search.search(key, budget);
        let readers = &mut search.entries[id as usize].readers;
        if readers.last() != Some(task) {
            readers.push(*task);
        }
        search.answer(id)
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(machine: Machine<'a>, formulas: &'a RefCell<Formulas>, shared: Option<&'a PlanCache>) -> Self {
        let (ledger, entries, queue) = Default::default();
        Self { machine, formulas, shared, ledger, entries, queue, recursion: 0 }
    }

    /// Each candidate for a key, with the best that it can do without coming back to that key.
    pub(super) fn compare(&mut self, key: Key) -> (KeyId, Vec<(Recipe, Emitted<Plan>)>) {
        let (id, _) = self.ledger.enter(key);
        self.entries.push(Entry { is_being_searched: true, ..Entry::default() });
        let (machine, formulas, key) = (self.machine, self.formulas, self.ledger.key(id).clone());
        let run = |candidate: Candidate| {
            let outcome = candidate.check_available(machine, &key).and_then(|()| {
                let mut emitter = Emitter::new(machine, self, formulas, Budget::loose(UNLIMITED));
                candidate.emit(&mut emitter, &key).and_then(|result| finish(emitter, &key, candidate, &result))
            });
            (candidate.recipe, outcome)
        };
        (id, candidates(machine, &key).into_iter().map(run).collect())
    }

    fn search(&mut self, key: Key, budget: u32) -> KeyId {
        let (id, is_new) = self.ledger.enter(key);
        if is_new {
            let key = self.ledger.key(id);
            let found =
                if self.shared.is_some() && key.is_plain() { Vec::new() } else { candidates(self.machine, key) };
            let candidates = found.into_iter().map(|candidate| (candidate, State::default())).collect();
            self.entries.push(Entry { candidates, ..Entry::default() });
        }
        self.deepen(id, budget);
        id
    }

    fn answer(&self, id: KeyId) -> Answer {
        let entry = &self.entries[id as usize];
        Answer { key: Some(id), plan: entry.best.clone().ok_or(Stop::Missing(id)), is_settled: entry.is_settled() }
    }

    /// Raises an entry's budget toward `most`, until a plan fits.
    fn deepen(&mut self, id: KeyId, most: u32) {
        loop {
            let entry = &mut self.entries[id as usize];
            if entry.is_being_searched || entry.is_settled() || entry.budget >= Some(most) {
                return;
            }
            if let Some(shared) = self.shared.filter(|_| self.ledger.key(id).is_plain()) {
                self.recall(id, shared, most);
                continue;
            }
            let is_too_deep = self.recursion == MAX_RECURSION;
            let enough = entry.best.as_ref().map_or(most, |best| best.cost.min(most));
            entry.budget = Some(if is_too_deep { enough } else { next_budget(entry.budget, enough) });
            entry.is_being_searched = true;
            self.recursion += 1;
            for position in 0..entry.candidates.len() {
                match self.entries[id as usize].candidates[position].1.is_done {
                    true => {}
                    false if is_too_deep => self.enqueue(Task(id, position)),
                    false => self.attempt(Task(id, position), most),
                }
            }
            self.recursion -= 1;
            self.entries[id as usize].is_being_searched = false;
        }
    }

    /// Takes the plan that is remembered for such a budget. A search of its own finds that, whichever call came first.
    fn recall(&mut self, id: KeyId, shared: &PlanCache, most: u32) {
        let (machine, key) = (self.machine, self.ledger.key(id));
        let budget = REMEMBERED_BUDGETS.into_iter().find(|&budget| budget >= most).unwrap_or(UNLIMITED);
        let remembered = shared.get_or_make(&(Key::clone(key), budget), || {
            let (consulted, formulas) = (Consulted::new(machine.truths), RefCell::default());
            let watched = Machine { consulted: Some(&consulted), ..machine };
            let plan = Search::new(watched, &formulas, None).plan(Key::clone(key), budget).plan.ok();
            machine.count_work(consulted.work());
            let detach = |plan| Plan { reliance: Reliance::default(), ..Rc::unwrap_or_clone(plan) };
            Remembered { plan: plan.map(detach), conditions: consulted.conditions().collect() }
        });
        machine.consult_like(&remembered.conditions);
        let entry = &mut self.entries[id as usize];
        (entry.best, entry.budget) = (remembered.plan.clone().map(Rc::new), Some(budget));
    }

    fn enqueue(&mut self, task @ Task(id, position): Task) {
        if !core::mem::replace(&mut self.entries[id as usize].candidates[position].1.is_queued, true) {
            self.queue.push_back(task);
        }
    }

    fn settle(&mut self) {
        while let Some(task @ Task(id, position)) = self.queue.pop_front() {
            let entry = &mut self.entries[id as usize];
            entry.candidates[position].1.is_queued = false;
            let most = entry.budget.unwrap_or(UNLIMITED);
            self.attempt(task, most);
        }
    }

    /// Runs a candidate under its entry's budget, which is on its way to `most`.
    fn attempt(&mut self, task @ Task(id, position): Task, most: u32) {
        let (machine, formulas, entry) = (self.machine, self.formulas, &mut self.entries[id as usize]);
        let (candidate, state) = &mut entry.candidates[position];
        if entry.best.as_ref().is_some_and(|best| !candidate.might_beat(best)) {
            state.is_done = true;
            return;
        }
        let to_beat = entry.best.as_ref().map_or(UNLIMITED, |best| best.cost);
        let Some(budget) = candidate.budget(entry.budget.unwrap_or(most).min(to_beat), most.min(to_beat)) else {
            return;
        };
        if candidate.check_available(machine, self.ledger.key(id)).is_err() {
            state.is_done = true;
            return;
        }

        let (candidate, key, mut reader) = (*candidate, self.ledger.key(id).clone(), Reader(self, task));
        let mut emitter = Emitter::new(machine, &mut reader, formulas, budget);
        let result = candidate.emit(&mut emitter, &key);
        let is_done = !emitter.budget().was_binding;
        let outcome = result.and_then(|result| finish(emitter, &key, candidate, &result));
        self.entries[id as usize].candidates[position].1.is_done = is_done;
        match outcome {
            Ok(plan) if plan.reliance.keys.contains(&id) => {}
            Ok(plan) => self.offer(id, plan),
            Err(stop) => self.ledger.note_failure(id, candidate.standing, stop),
        }
    }

    fn offer(&mut self, id: KeyId, plan: Plan) {
        let entry = &mut self.entries[id as usize];
        // An equal rank is the same candidate again, on a plan that has changed on a tie of its own.
        let replaces =
            |best: &Rc<Plan>| plan.rank() < best.rank() || (plan.rank() == best.rank() && plan.steps != best.steps);
        if entry.best.as_ref().is_none_or(replaces) {
            entry.best = Some(Rc::new(plan));
            core::mem::take(&mut entry.readers).into_iter().for_each(|reader| self.enqueue(reader));
        }
    }
}

/// The budget to try after `tried`, on the way to `most`.
fn next_budget(tried: Option<u32>, most: u32) -> u32 {
    let doubled = tried.map_or(FIRST_BUDGET, |tried| tried.saturating_mul(2).max(FIRST_BUDGET));
    if doubled > LARGEST_BUDGET { most } else { doubled.min(most) }
}

fn finish(emitter: Emitter<'_, '_>, key: &Key, candidate: Candidate, result: &Value) -> Result<Plan, Stop> {
    let machine = emitter.machine;
    // Loading the constants is as good on a tie as the plan that it then runs.
    let priority =
        if candidate.standing == Standing::LoadsConstants { emitter.latest_priority() } else { candidate.priority };
    let (steps, reliance) = emitter.finish(result);
    let cost = costs::cost(machine, &steps).ok_or(Stop::FlagsClash)?;
    Ok(Plan {
        cost,
        loads: if key.is_plain() { 0 } else { costs::loads(machine, &steps) },
        steps: Some(steps),
        priority,
        reliance,
    })
}
