//! Why an operation was not lowered.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::Type;

/// Why an operation was not lowered. The builder has then been given nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LowerError {
    kind: LowerErrorKind,
    message: String,
}

/// The kinds of [`LowerError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LowerErrorKind {
    /// The operation, its options and the type do not go together.
    Unsuited,
    /// The arguments are not those that the operation takes.
    Arguments,
    /// No register holds one of the types.
    NoRegister,
    /// The target has no way to do it with these features.
    NoLowering,
    /// The sequence would be too long.
    Limit,
}

impl LowerError {
    /// What kind of error it is.
    pub fn kind(&self) -> LowerErrorKind {
        self.kind
    }

    #[cold]
    pub(crate) fn new(kind: LowerErrorKind, operation: &str, ty: Type, reason: impl fmt::Display) -> Self {
        Self { kind, message: format!("cannot lower {operation} on {ty}: {reason}") }
    }

    /// An error that concerns no one operation of a selection.
    #[cold]
    pub(crate) fn of_block(reason: &str) -> Self {
        Self { kind: LowerErrorKind::Arguments, message: format!("cannot select instructions: {reason}") }
    }
}

impl fmt::Display for LowerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for LowerError {}
