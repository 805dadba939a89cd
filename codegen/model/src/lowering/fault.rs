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

/// The way to the faulty or doubtful part of a dag. It grows outwards as the fault is passed up.
#[derive(Debug)]
pub(super) struct Trail {
    /// The hash of the argument that the way starts from.
    from: u64,
    /// Innermost first.
    steps: Vec<DagStep>,
}

impl Trail {
    /// The way from `arg`, given any way from within it.
    fn within(inner: Option<Self>, arg: Arg<'_>) -> Self {
        let from = FxBuildHasher.hash_one(arg);
        let extended = |mut trail: Self| {
            if trail.from != from {
                let Value::Dag(dag) = arg.0 else { return None };
                let position = dag.args().position(|inner| FxBuildHasher.hash_one(inner) == trail.from)?;
                trail.steps.push(DagStep { position, count: dag.len() });
            }
            Some(trail.steps)
        };
        Self { from, steps: inner.and_then(extended).unwrap_or_default() }
    }

    /// Points a diagnostic at its end. It starts at this field of the record.
    fn mark(self, diagnostic: Diagnostic, record: Record<'_>, field: &str) -> Diagnostic {
        diagnostic.with_dag_part(record.field_span(field), self.steps.into_iter().rev().collect())
    }
}

impl Fault {
    /// Notes that the fault lies within this argument.
    pub(super) fn within(self, arg: Arg<'_>) -> Self {
        let Self::New(message, trail) = self else { return self };
        Self::New(message, Some(Trail::within(trail, arg)))
    }
}

/// Something that is allowed and probably not meant, with what to write in its place.
pub(super) struct Doubt {
    message: String,
    help: String,
    trail: Option<Trail>,
}

impl Doubt {
    pub(super) fn new(message: String, help: String) -> Self {
        Self { message, help, trail: None }
    }

    /// Notes that it lies within this argument.
    pub(super) fn set_within(&mut self, arg: Arg<'_>) {
        self.trail = Some(Trail::within(self.trail.take(), arg));
    }

    pub(super) fn into_warning(self, record: Record<'_>) -> Diagnostic {
        let warning = record.origin().warning(self.message).with_help(self.help);
        let Some(trail) = self.trail else { return warning };
        let starts_at = |field: &&str| FxBuildHasher.hash_one(whole_field(record, field)) == trail.from;
        match ["Semantics", "Sets", "Condition", "From", "To"].into_iter().find(starts_at) {
            Some(field) => trail.mark(warning, record, field),
            None => warning,
        }
    }
}

fn whole_field<'r>(record: Record<'r>, field: &str) -> Arg<'r> {
    (record.value(field).unwrap_or(Value::Unset), None)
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
        let Fault::New(message, trail) = fault else { return None };
        let error = record.origin().error(format!("in `{field}`: {message}"));
        Some(Trail::within(trail, whole_field(record, field)).mark(error, record, field))
    })
}
