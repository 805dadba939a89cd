//! What is wrong with a record, on its way to becoming a diagnostic.

use tdgen_dsl::{Diagnostic, Record};

/// What is wrong with a field.
#[derive(Debug)]
pub(super) enum Fault {
    New(String),
    /// It uses a record whose own error has been reported.
    Reported,
}

pub(super) type Checked<T> = Result<T, Fault>;

/// Returns a [`Fault`] with this message.
macro_rules! fault {
    ($($message:tt)*) => { return Err($crate::lowering::fault::Fault::New(format!($($message)*))) };
}
pub(super) use fault;

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::New(diagnostic.message().to_owned())
    }
}

/// An error in a record, unless it only follows from another.
pub(super) type Read<T> = Result<T, Option<Diagnostic>>;

/// Reads one field, and points at it if that fails.
pub(super) fn in_field<T>(record: Record<'_>, field: &str, read: impl FnOnce() -> Checked<T>) -> Read<T> {
    read().map_err(|fault| match fault {
        Fault::Reported => None,
        Fault::New(message) => Some(record.origin().error(format!("in `{field}`: {message}"))),
    })
}
