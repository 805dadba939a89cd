//! Whether operations lower at all, and on what grounds: the question that a guarantee asks.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::emitter::Emitter;
use super::error::DeadEnd;
use super::search::{Goal, Search};
use super::{Findings, LowerErrorKind, Machine, Operation};
use crate::Type;
use crate::condition::ConditionId;
use crate::legalize::TypeGroups;

/// A search that takes the first sequence it finds, and remembers its answers from one question to the next.
pub struct Probe<'a>(Search<'a>);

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
        let mut search = Search::new(machine, Goal::Existence, None);
        search.findings = Some(findings.join(machine));
        Self(search)
    }

    pub fn lowers(&mut self, operation: Operation<'_>, ty: Type) -> Result<Support, Gap> {
        let signature = self.0.machine.signature(operation, ty).map_err(|error| match error.kind() {
            LowerErrorKind::Unsuited => Gap::Unsuited,
            _ => Gap::DeadEnd(error.to_string()),
        })?;
        let emitter = Emitter::new(&mut self.0);
        let reliance = operation.emit(&emitter, &signature, &[]).map(|_| emitter.into_reliance());
        match reliance {
            Ok(reliance) => Ok(Support { conditions: reliance.conditions, types: reliance.types }),
            Err(stop) => Err(Gap::DeadEnd(DeadEnd::new(&self.0, stop).to_string())),
        }
    }
}
