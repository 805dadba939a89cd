//! What is wrong with a record, on its way to becoming a diagnostic.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tdgen_dsl::{DagStep, Diagnostic, Record, Value};

/// An argument of a dag, with its `$name`.
pub(super) type Arg<'r> = (Value<'r>, Option<&'r str>);

/// What is wrong with a field.
#[derive(Debug)]
pub(super) enum Fault {
    New(String, Option<Trail>),
    /// It uses a record whose own error has been reported.
    Reported,
}

/// The way to the faulty part of a dag. It grows outwards as the fault is passed up.
#[derive(Debug)]
pub(super) struct Trail {
    /// The hash of the argument that the way starts from.
    from: u64,
    /// Innermost first.
    steps: Vec<DagStep>,
}

impl Fault {
    /// Notes that the fault lies within this argument.
    pub(super) fn within(self, arg: Arg<'_>) -> Self {
        let Self::New(message, trail) = self else { return self };
        let from = FxBuildHasher.hash_one(arg);
        let extended = |mut trail: Trail| {
            if trail.from != from {
                let Value::Dag(dag) = arg.0 else { return None };
                let position = dag.args().position(|inner| FxBuildHasher.hash_one(inner) == trail.from)?;
                trail.steps.push(DagStep { position, count: dag.len() });
            }
            Some(trail.steps)
        };
        Self::New(message, Some(Trail { from, steps: trail.and_then(extended).unwrap_or_default() }))
    }
}

pub(super) type Checked<T> = Result<T, Fault>;

/// Returns a [`Fault`] with this message.
macro_rules! fault {
    ($($message:tt)*) => { return Err($crate::lowering::fault::Fault::New(format!($($message)*), None)) };
}
pub(super) use fault;

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::New(diagnostic.message().to_owned(), None)
    }
}

/// An error in a record, unless it only follows from another.
pub(super) type Read<T> = Result<T, Option<Diagnostic>>;

/// Reads one field, and points at the faulty part of it if that fails.
pub(super) fn in_field<T>(record: Record<'_>, field: &str, read: impl FnOnce() -> Checked<T>) -> Read<T> {
    read().map_err(|fault| {
        let Fault::New(message, trail) = fault.within((record.value(field).unwrap_or(Value::Unset), None)) else {
            return None;
        };
        let steps = trail.into_iter().flat_map(|trail| trail.steps).rev().collect();
        Some(record.origin().error(format!("in `{field}`: {message}")).with_dag_part(record.field_span(field), steps))
    })
}

/// `1 operand`, or `2 operands`.
pub(super) fn operands(count: usize) -> String {
    format!("{count} operand{}", if count == 1 { "" } else { "s" })
}
