//! One search, from a recipe to a sequence.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::sequence::Sequence;
use crate::lower::ir::formula::{Formulas, Test};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::stop::Stop;
use crate::lower::recipe::budget::Budget;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::search::cheapest::{PlanCache, Search};
use crate::lower::search::ledger::Ledger;

/// A machine, and the plans for plain keys that its searches share if they do.
#[derive(Clone, Copy)]
pub(super) struct Searcher<'a> {
    pub machine: Machine<'a>,
    pub plans: Option<&'a PlanCache>,
}

pub(super) struct Found {
    pub sequence: Sequence,
    /// What must be true of the caller's constants for it to be right.
    pub guard: Vec<Test>,
}

impl Searcher<'_> {
    /// The sequence of a recipe that may cost `limit`. A failure comes with the ledger that can explain it.
    pub(super) fn attempt(
        self,
        formulas: &RefCell<Formulas>,
        limit: u32,
        recipe: impl FnOnce(&mut Emitter<'_, '_>) -> Emitted,
    ) -> Result<Found, (Ledger, Stop)> {
        formulas.borrow_mut().forget_path();
        let mut search = Search::new(self.machine, formulas, self.plans);
        let mut emitter = Emitter::new(self.machine, &mut search, formulas, Budget::loose(limit));
        let found = recipe(&mut emitter).and_then(|result| {
            let (inputs, ends_in_flag) = (emitter.input_count(), emitter.ends_in_flag.get());
            let ((fragment, reliance), formulas) = (emitter.finish(&result), &mut *formulas.borrow_mut());
            self.machine.count_work(fragment.nodes.len() as u64);
            let mut sequence = Sequence::new(self.machine, formulas, &fragment, inputs).ok_or(Stop::FlagsClash)?;
            if ends_in_flag {
                sequence.end_in_flag(self.machine.tables);
            }
            let guard = reliance.tests.items().iter().map(|&test| formulas.path()[test as usize]).collect();
            if sequence.cost > limit { Err(Stop::OverBudget) } else { Ok(Found { sequence, guard }) }
        });
        found.map_err(|stop| (search.ledger, stop))
    }
}
