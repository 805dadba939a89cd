//! Finds whether a key has any plan, and on what grounds.
//!
//! It tries the same candidates as the search for the cheapest plan, so the two cannot disagree. The first plan will
//! do, and it has no steps. A candidate that lacks an inner plan waits for it, and runs again if that is found.

use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::candidates::{Candidate, candidates};
use super::findings::Share;
use super::ledger::{Ledger, MAX_RECURSION, Task};
use crate::lower::ir::key::{Key, KeyId};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::plan::{Answer, Plan};
use crate::lower::ir::stop::Stop;
use crate::lower::recipe::budget::{Budget, UNLIMITED};
use crate::lower::recipe::emitter::{Emitter, Planner};
use crate::lower::recipe::{schedule, strategy};

struct Entry {
    candidates: Vec<Candidate>,
    plan: Option<Rc<Plan>>,
    /// The tasks that stopped for lack of this plan.
    waiting: Vec<Task>,
}

pub(super) struct Existence<'a> {
    pub machine: Machine<'a>,
    /// Where it trades plans with the searches of other feature sets.
    findings: Share,
    pub ledger: Ledger,
    entries: Vec<Entry>,
    queue: VecDeque<Task>,
    recursion: u32,
}

/// For whoever is outside the search: the answer is final.
impl Planner for Existence<'_> {
    fn plan(&mut self, key: Key, _: u32) -> Answer {
        self.first_plan(key, |search, _| {
            while let Some(task) = search.queue.pop_front() {
                search.attempt(task);
            }
        })
    }
}

/// A candidate that is running.
struct Waiter<'s, 'a>(&'s mut Existence<'a>, Task);

impl Planner for Waiter<'_, '_> {
    fn plan(&mut self, key: Key, _: u32) -> Answer {
        let Self(search, task) = self;
        search.first_plan(key, |search, id| {
            let entry = &mut search.entries[id as usize];
            if entry.plan.is_none() && entry.waiting.last() != Some(task) {
                entry.waiting.push(*task);
            }
        })
    }
}

impl<'a> Existence<'a> {
    pub(super) fn new(machine: Machine<'a>, findings: Share) -> Self {
        let (ledger, entries, queue) = Default::default();
        Self { machine, findings, ledger, entries, queue, recursion: 0 }
    }

    /// Opens a key, and reads its plan once `follow_up` has run.
    fn first_plan(&mut self, key: Key, mut follow_up: impl FnMut(&mut Self, KeyId)) -> Answer {
        // A plan for any operands will do for constants too, and spares a search for each constant.
        let has_general_form = !key.constants.is_empty() && key.mask.is_empty() && strategy::may_load_constants(&key);
        let general = has_general_form.then(|| Key {
            operands: key.operands.clone(),
            constants: Vec::new(),
            mask: Vec::new(),
            nesting: 0,
            ..key
        });
        let mut plan_of = |key| {
            let id = self.open(key);
            follow_up(self, id);
            self.entries[id as usize].plan.clone().ok_or(Stop::Missing(id))
        };
        let plan = general.and_then(|general| plan_of(general).ok()).map_or_else(|| plan_of(key), Ok);
        Answer { key: None, plan, is_settled: true }
    }

    fn open(&mut self, key: Key) -> KeyId {
        let (id, is_new) = self.ledger.enter(key);
        if is_new {
            let key = self.ledger.key(id);
            let plan = self.findings.adopt(self.machine, id as usize, key);
            let candidates = if plan.is_none() { candidates(self.machine, key) } else { Vec::new() };
            let tasks = (0..candidates.len()).map(|position| Task(id, position));
            self.entries.push(Entry { candidates, plan, waiting: Vec::new() });
            if self.recursion == MAX_RECURSION {
                self.queue.extend(tasks);
            } else {
                self.recursion += 1;
                tasks.for_each(|task| self.attempt(task));
                self.recursion -= 1;
            }
        }
        id
    }

    fn attempt(&mut self, task @ Task(id, position): Task) {
        let entry = &self.entries[id as usize];
        let candidate = entry.candidates[position];
        if entry.plan.is_some() || candidate.check_available(self.machine, self.ledger.key(id)).is_err() {
            return;
        }
        match self.run(task, candidate) {
            Ok(plan) => {
                let entry = &mut self.entries[id as usize];
                self.findings.publish(id as usize, entry.plan.insert(Rc::new(plan)).clone());
                self.queue.extend(entry.waiting.drain(..));
            }
            Err(stop) => self.ledger.note_failure(id, candidate.standing, stop),
        }
    }

    fn run(&mut self, task: Task, candidate: Candidate) -> Result<Plan, Stop> {
        let (machine, key, formulas) = (self.machine, self.ledger.key(task.0).clone(), RefCell::default());
        let mut waiter = Waiter(self, task);
        let mut emitter = Emitter::new(machine, &mut waiter, &formulas, Budget::loose(UNLIMITED));
        let result = candidate.emit(&mut emitter, &key)?;
        let cost = emitter.weight();
        let reliance = if emitter.reads_flags() {
            let (steps, reliance) = emitter.finish(&result);
            schedule::schedule(machine.tables, &steps).map(|_| reliance).ok_or(Stop::FlagsClash)?
        } else {
            emitter.into_reliance()
        };
        Ok(Plan { steps: None, cost, loads: 0, priority: candidate.priority, reliance })
    }
}
