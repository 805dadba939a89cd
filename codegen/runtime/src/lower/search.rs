//! Finds the cheapest plan for a key.
//!
//! Rules may be circular, so this is a fixed point and not a plain recursion. A candidate builds on the best plans so
//! far, and runs again when one that it read improves. Costs only fall, so that ends.

use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Reverse;

use super::budget::{self, Budget, UNLIMITED};
use super::cache::Cache;
use super::candidates::{Candidate, candidates};
use super::emitter::Emitter;
use super::findings::Share;
use super::graph::{Fragment, Step};
use super::interner::Interner;
use super::key::Key;
use super::strategy::Strategy;
use super::{Machine, rules, schedule};
use crate::TypeError;
use crate::condition::ConditionId;
use crate::legalize::TypeGroups;

/// Deeper keys wait in the queue, which bounds the stack.
const MAX_RECURSION: u32 = 24;

pub(super) type EntryId = u32;
pub(super) type PlanCache = Cache<(Key, u32), Option<Plan>>;

/// The steps that answer a key, from the registers of its operands that are not constant.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub fragment: Fragment,
    pub cost: u32,
    /// How many constants and moves it leaves to the builder, if its key has constants or a mask. On a tie, an
    /// instruction that takes those as they are is the better.
    pub loads: u32,
    pub priority: u32,
    pub reliance: Reliance,
}

/// All that a plan rests on, through the plans within it too.
#[derive(Clone, Debug, Default)]
pub(super) struct Reliance {
    /// Sorted.
    pub entries: Vec<EntryId>,
    /// Sorted.
    pub conditions: Vec<ConditionId>,
    /// The types whose declarations matter.
    pub types: TypeGroups,
}

impl Reliance {
    pub(super) fn add(&mut self, other: &Self) {
        other.entries.iter().for_each(|&entry| insert_sorted(&mut self.entries, entry));
        other.conditions.iter().for_each(|&condition| insert_sorted(&mut self.conditions, condition));
        self.types |= other.types;
    }
}

pub(super) fn insert_sorted<T: Ord>(set: &mut Vec<T>, item: T) {
    if let Err(position) = set.binary_search(&item) {
        set.insert(position, item);
    }
}

impl Plan {
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.cost, self.loads, Reverse(self.priority))
    }
}

/// Why a candidate gives no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It needs a key that has no plan.
    Missing(EntryId),
    NeedsFeatures,
    NeedsAssumptions,
    /// The constants or the mask are not those that it is for.
    Mismatch,
    /// No one register holds an operand or result of one of its instructions.
    NoRegister,
    /// Its instructions overwrite flags that others still need, in any order.
    FlagsClash,
    TooLarge,
    OverBudget,
    Type(TypeError),
}

impl From<TypeError> for Stop {
    fn from(error: TypeError) -> Self {
        Self::Type(error)
    }
}

/// A candidate of an entry, by its position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Task(EntryId, usize);

#[derive(Default)]
struct Entry {
    candidates: Vec<Candidate>,
    states: Vec<State>,
    /// The budget that it has been searched under.
    budget: Option<u32>,
    is_being_searched: bool,
    best: Option<Rc<Plan>>,
    /// The tasks that have read `best` since it last changed.
    readers: Vec<Task>,
    /// The failure that best explains a lack of any plan, with its candidate's `blame`.
    failure: Option<(u8, Stop)>,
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

/// What the search knows of a key.
pub(super) struct Answer {
    pub entry: EntryId,
    pub plan: Result<Rc<Plan>, Stop>,
    pub is_settled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Cheapest,
    /// Only whether a plan exists: the first will do, and plans have no steps.
    Existence,
}

pub(super) struct Search<'a> {
    pub machine: Machine<'a>,
    pub goal: Goal,
    /// Where plain keys are looked up instead of searched.
    shared: Option<&'a PlanCache>,
    /// Where a probe trades plans with those of other feature sets.
    pub findings: Option<Share>,
    keys: Interner<Rc<Key>>,
    entries: Vec<Entry>,
    queue: VecDeque<Task>,
    recursion: u32,
    /// Whether some candidate passed the limit on steps.
    pub passed_limit: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(machine: Machine<'a>, goal: Goal, shared: Option<&'a PlanCache>) -> Self {
        let (keys, entries, queue) = (Interner::new(), Vec::new(), VecDeque::new());
        Self { machine, goal, shared, findings: None, keys, entries, queue, recursion: 0, passed_limit: false }
    }

    pub(super) fn key(&self, id: EntryId) -> &Rc<Key> {
        &self.keys.items()[id as usize]
    }

    pub(super) fn failure(&self, id: EntryId) -> Option<Stop> {
        self.entries[id as usize].failure.map(|(_, stop)| stop)
    }

    /// The best plan so far for a candidate that is running, or with no `reader` the final one.
    pub(super) fn plan(&mut self, key: Key, reader: Option<Task>, budget: u32) -> Answer {
        let (id, is_new) = self.enter(key);
        if is_new {
            self.open(id);
        }
        self.deepen(id, budget);
        match reader {
            Some(task) if self.entries[id as usize].readers.last() == Some(&task) => {}
            Some(task) => self.entries[id as usize].readers.push(task),
            None => self.settle(),
        }
        let entry = &self.entries[id as usize];
        Answer { entry: id, plan: entry.best.clone().ok_or(Stop::Missing(id)), is_settled: entry.is_settled() }
    }

    /// Each candidate for a key, with the best that it can do without coming back to that key.
    pub(super) fn compare(&mut self, key: Key) -> Vec<(Strategy, Result<Plan, Stop>)> {
        let (id, _) = self.enter(key);
        let key = self.key(id).clone();
        self.entries[id as usize].is_being_searched = true;
        let candidates = candidates(self.machine, &key).into_iter();
        candidates.map(|one| (one.strategy, self.run(&key, one, None, &Cell::new(Budget::loose(UNLIMITED))))).collect()
    }

    fn enter(&mut self, key: Key) -> (EntryId, bool) {
        let id = self.keys.intern(Rc::new(key));
        let is_new = id as usize == self.entries.len();
        self.entries.extend(is_new.then(Entry::default));
        (id, is_new)
    }

    fn open(&mut self, id: EntryId) {
        let (key, entry) = (&self.keys.items()[id as usize], &mut self.entries[id as usize]);
        entry.best = self.findings.as_mut().and_then(|findings| findings.adopt(self.machine, id as usize, key));
        if entry.best.is_some() {
            entry.budget = Some(UNLIMITED);
        } else if self.shared.is_none() || !key.is_plain() {
            entry.candidates = candidates(self.machine, key);
            entry.states = vec![State::default(); entry.candidates.len()];
        }
    }

    /// Raises an entry's budget toward `most`, until a plan fits.
    fn deepen(&mut self, id: EntryId, most: u32) {
        loop {
            let entry = &mut self.entries[id as usize];
            if entry.is_being_searched || entry.is_settled() || entry.budget >= Some(most) {
                return;
            }
            if let Some(shared) = self.shared.filter(|_| self.keys.items()[id as usize].is_plain()) {
                self.recall(id, shared, most);
                continue;
            }
            let is_too_deep = self.recursion == MAX_RECURSION;
            let enough = entry.best.as_ref().map_or(most, |best| best.cost.min(most));
            let at_once = is_too_deep || self.goal == Goal::Existence;
            entry.budget = Some(if at_once { enough } else { budget::next(entry.budget, enough) });
            entry.is_being_searched = true;
            self.recursion += 1;
            for position in 0..entry.candidates.len() {
                match self.entries[id as usize].states[position].is_done {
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
    fn recall(&mut self, id: EntryId, shared: &PlanCache, most: u32) {
        let (machine, key, entry) = (self.machine, &self.keys.items()[id as usize], &mut self.entries[id as usize]);
        let budget = budget::REMEMBERED.into_iter().find(|&budget| budget >= most).unwrap_or(UNLIMITED);
        let search = || Search::new(machine, Goal::Cheapest, None).plan(Key::clone(key), None, budget).plan.ok();
        let detach = |plan| Plan { reliance: Reliance::default(), ..Rc::unwrap_or_clone(plan) };
        entry.best = shared.get_or_make(&(Key::clone(key), budget), || search().map(detach)).clone().map(Rc::new);
        entry.budget = Some(budget);
    }

    fn enqueue(&mut self, task: Task) {
        if !core::mem::replace(&mut self.entries[task.0 as usize].states[task.1].is_queued, true) {
            self.queue.push_back(task);
        }
    }

    fn settle(&mut self) {
        while let Some(task) = self.queue.pop_front() {
            let entry = &mut self.entries[task.0 as usize];
            entry.states[task.1].is_queued = false;
            let most = entry.budget.unwrap_or(UNLIMITED);
            self.attempt(task, most);
        }
    }

    /// Runs a candidate under its entry's budget, which is on its way to `most`.
    fn attempt(&mut self, task @ Task(id, position): Task, most: u32) {
        let entry = &mut self.entries[id as usize];
        let candidate = entry.candidates[position];
        if entry.best.as_ref().is_some_and(|best| self.goal == Goal::Existence || !candidate.might_beat(best)) {
            entry.states[position].is_done = true;
            return;
        }
        let to_beat = entry.best.as_ref().map_or(UNLIMITED, |best| best.cost);
        let Some(budget) = candidate.budget(entry.budget.unwrap_or(most).min(to_beat), most.min(to_beat)) else {
            return;
        };
        let budget = Cell::new(budget);
        let outcome = self.run(&self.key(id).clone(), candidate, Some(task), &budget);
        self.entries[id as usize].states[position].is_done = !budget.get().was_binding;
        let entry = &mut self.entries[id as usize];
        match outcome {
            Ok(plan) if plan.reliance.entries.binary_search(&id).is_ok() => {}
            Ok(plan) => {
                // An equal rank is the same candidate again, on a plan that has changed on a tie of its own.
                let replaces = |best: &Rc<Plan>| {
                    plan.rank() < best.rank() || (plan.rank() == best.rank() && plan.fragment != best.fragment)
                };
                if entry.best.as_ref().is_none_or(replaces) {
                    let plan = entry.best.insert(Rc::new(plan));
                    self.findings.iter().for_each(|findings| findings.publish(id as usize, plan.clone()));
                    core::mem::take(&mut entry.readers).into_iter().for_each(|reader| self.enqueue(reader));
                }
            }
            Err(Stop::NeedsFeatures | Stop::NeedsAssumptions | Stop::Mismatch | Stop::OverBudget) => {}
            Err(stop) => {
                self.passed_limit |= stop == Stop::TooLarge;
                if candidate.blame > 0 && entry.failure.is_none_or(|(blame, _)| blame <= candidate.blame) {
                    entry.failure = Some((candidate.blame, stop));
                }
            }
        }
    }

    fn run(
        &mut self,
        key: &Key,
        candidate: Candidate,
        task: Option<Task>,
        budget: &Cell<Budget>,
    ) -> Result<Plan, Stop> {
        let (machine, goal) = (self.machine, self.goal);
        let binding = match candidate.strategy {
            Strategy::Rule(rule) => Some(rules::bind(machine, key, &machine.tables.rules[rule])?),
            _ => None,
        };
        let nesting = if key.is_plain() { 0 } else { key.nesting + u8::from(candidate.rewrites) };
        let emitter = Emitter::for_candidate(self, task, nesting, budget);
        let args = emitter.operands_of(key)?;
        let result = match binding {
            Some(binding) => binding.apply(&emitter, key, &args)?,
            None => candidate.strategy.apply(&emitter, key, &args)?,
        };
        let result = emitter.as_result_of(key, &result)?;
        if goal == Goal::Existence && !emitter.reads_flags() {
            let reliance = emitter.into_reliance();
            return Ok(Plan {
                fragment: Fragment::default(),
                cost: 0,
                loads: 0,
                priority: candidate.priority,
                reliance,
            });
        }
        let inner_priority = emitter.latest_priority();
        let (fragment, reliance) = emitter.finish(&result);
        let cost = schedule::cost(machine.tables, &fragment).ok_or(Stop::FlagsClash)?;
        let loads =
            fragment.nodes.iter().filter(|node| matches!(node.step, Step::Constant(_) | Step::Move(_))).count() as u32;
        Ok(Plan {
            loads: if key.is_plain() { 0 } else { loads },
            fragment: if goal == Goal::Existence { Fragment::default() } else { fragment },
            cost: if goal == Goal::Existence { 0 } else { cost },
            priority: if candidate.strategy == Strategy::LoadConstants { inner_priority } else { candidate.priority },
            reliance,
        })
    }
}
