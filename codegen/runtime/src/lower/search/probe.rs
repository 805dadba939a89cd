//! Whether operations lower at all, and on what grounds: the question that a guarantee asks.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;

use super::cheapest::Search;
use super::existence::Existence;
use super::findings::Findings;
use crate::Type;
use crate::condition::ConditionId;
use crate::legalize::TypeGroups;
use crate::lower::api::error::LowerErrorKind;
use crate::lower::api::operation::Operation;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::signature::Signature;
use crate::lower::ir::stop::{MAX_STEPS, Stop};
use crate::lower::recipe::budget::{Budget, UNLIMITED};
use crate::lower::recipe::caller;
use crate::lower::recipe::emitter::Emitter;

/// A search that takes the first sequence it finds, and remembers its answers from one question to the next.
pub struct Probe<'a>(Existence<'a>);

/// Grounds on which an operation lowers under any feature set.
#[derive(Clone, Debug, Default)]
pub struct Support {
    /// These hold...
    pub conditions: Vec<ConditionId>,
    /// ...and these types are declared as they are here.
    pub types: TypeGroups,
    /// A bound on the cost and the length of a sequence for it.
    pub weight: u32,
}

impl Support {
    /// Up to this weight, the cheapest sequence is within the limit on steps: it costs no more than the one that was
    /// found, and a weight counts each instruction at least twice, which leaves room for steps that cost nothing.
    pub const SAFE_WEIGHT: u32 = MAX_STEPS as u32;
}

/// Why an operation does not lower.
#[derive(Clone, Debug)]
pub enum Gap {
    /// It does not suit the type.
    Unsuited,
    /// The likeliest chain of steps, and where it ended.
    DeadEnd(String),
}

impl<'a> Probe<'a> {
    pub fn new(machine: Machine<'a>, findings: &Findings) -> Self {
        Self(Existence::new(machine, findings.join(machine)))
    }

    pub fn lowers(&mut self, operation: Operation<'_>, ty: Type) -> Result<Support, Gap> {
        let signature = self.0.machine.signature(operation, ty).map_err(|error| match error.kind() {
            LowerErrorKind::Unsuited => Gap::Unsuited,
            _ => Gap::DeadEnd(error.to_string()),
        })?;
        let (machine, formulas) = (self.0.machine, RefCell::default());
        let emitter = Emitter::new(machine, &mut self.0, &formulas, Budget::loose(UNLIMITED));
        let found = caller::emit(&emitter, operation, &signature, &[]);
        match found.map(|_| support(emitter)) {
            Ok(support) if support.weight <= Support::SAFE_WEIGHT => Ok(support),
            Ok(_) | Err(Stop::TooLarge) => by_cheapest_search(machine, operation, &signature),
            Err(stop) => Err(Gap::DeadEnd(self.0.ledger.dead_end(machine, stop).to_string())),
        }
    }
}

/// Near the limit on steps, only the search that `lower` makes can tell.
fn by_cheapest_search(machine: Machine<'_>, operation: Operation<'_>, signature: &Signature) -> Result<Support, Gap> {
    let formulas = RefCell::default();
    let mut search = Search::new(machine, &formulas, None);
    let emitter = Emitter::new(machine, &mut search, &formulas, Budget::loose(UNLIMITED));
    let found = caller::emit(&emitter, operation, signature, &[]);
    let passes_limit = || Gap::DeadEnd(format!("its sequence passes the limit of {MAX_STEPS} steps"));
    found.map(|_| support(emitter)).map_err(|_| passes_limit())
}

fn support(emitter: Emitter<'_, '_>) -> Support {
    let (weight, reliance) = (emitter.weight().saturating_add(emitter.input_count()), emitter.into_reliance());
    Support { conditions: reliance.conditions.items().to_vec(), types: reliance.types, weight }
}
