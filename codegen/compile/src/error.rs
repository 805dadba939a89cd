//! Why a function does not compile.

use std::panic::Location;
use std::{error, fmt};

use tdgen_runtime::{AssignError, EncodeError, LowerError, LowerErrorKind};

pub(crate) type Result<T = ()> = std::result::Result<T, CompileError>;

/// Why a function does not compile, and where in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: CompileErrorKind,
    cause: String,
    function: Option<String>,
    block: Option<u32>,
    location: Option<&'static Location<'static>>,
}

/// The kinds of [`CompileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompileErrorKind {
    /// The function is ill-typed or unfinished, or it has a bad name.
    Function,
    /// The target's description lacks something that the function needs.
    Target,
    /// The function is too large.
    Limit,
}

impl CompileError {
    /// What kind of error it is.
    pub fn kind(&self) -> CompileErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The name of the function, if it was given one.
    pub fn function(&self) -> Option<&str> {
        self.0.function.as_deref()
    }

    /// The call in your program that added the faulty step, or else that ended the block which has it.
    pub fn location(&self) -> Option<&'static Location<'static>> {
        self.0.location
    }

    #[cold]
    fn new(kind: CompileErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, cause: cause.to_string(), function: None, block: None, location: None }))
    }

    pub(crate) fn of_function(cause: impl fmt::Display) -> Self {
        Self::new(CompileErrorKind::Function, cause)
    }

    pub(crate) fn of_target(cause: impl fmt::Display) -> Self {
        Self::new(CompileErrorKind::Target, cause)
    }

    pub(crate) fn of_limit(cause: impl fmt::Display) -> Self {
        Self::new(CompileErrorKind::Limit, cause)
    }

    /// The same error at a place, unless it has one.
    pub(crate) fn at(mut self, block: u32, location: &'static Location<'static>) -> Self {
        (self.0.block, self.0.location) = (self.0.block.or(Some(block)), self.0.location.or(Some(location)));
        self
    }

    pub(crate) fn named(mut self, function: &str) -> Self {
        self.0.function = Some(function.to_owned());
        self
    }
}

impl From<LowerError> for CompileError {
    fn from(error: LowerError) -> Self {
        match error.kind() {
            LowerErrorKind::Unsuited | LowerErrorKind::Arguments => Self::of_function(error),
            LowerErrorKind::Limit => Self::of_limit(error),
            _ => Self::of_target(error),
        }
    }
}

impl From<AssignError> for CompileError {
    fn from(error: AssignError) -> Self {
        match error {
            AssignError::TooFewArguments => Self::of_function(error),
            AssignError::TooLarge => Self::of_limit(error),
            _ => Self::of_target(error),
        }
    }
}

impl From<EncodeError<'_>> for CompileError {
    fn from(error: EncodeError<'_>) -> Self {
        Self::of_target(error)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, function, block, location, .. } = &*self.0;
        function.iter().try_for_each(|name| write!(f, "in `{}`: ", name.escape_debug()))?;
        block
            .zip(*location)
            .iter()
            .try_for_each(|(block, location)| write!(f, "block {block}, built at {location}: "))?;
        f.write_str(cause)
    }
}

impl error::Error for CompileError {}
