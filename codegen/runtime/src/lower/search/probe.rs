//! Whether operations lower at all, and on what grounds: the question that a guarantee asks.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;

use super::existence::Existence;
use super::findings::Findings;
use crate::Type;
use crate::condition::ConditionId;
use crate::legalize::TypeGroups;
use crate::lower::api::error::LowerErrorKind;
use crate::lower::api::operation::Operation;
use crate::lower::ir::machine::Machine;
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
        match caller::emit(&emitter, operation, &signature, &[]).map(|_| emitter.into_reliance()) {
            Ok(reliance) => Ok(Support { conditions: reliance.conditions.items().to_vec(), types: reliance.types }),
            Err(stop) => Err(Gap::DeadEnd(self.0.ledger.dead_end(machine, stop).to_string())),
        }
    }
}
