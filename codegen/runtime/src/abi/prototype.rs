//! A function's signature, as a calling convention reads it.

use crate::Type;

/// The type of an argument or a result, and whether C would call it signed. A [`Type`] converts to a signed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Parameter {
    /// Its type. An address is the integer of its width, and `i1` is C's `bool`.
    pub ty: Type,
    /// Whether a narrow integer is extended by its sign.
    pub is_signed: bool,
}

impl Parameter {
    /// An integer that is extended with zeros.
    pub const fn unsigned(ty: Type) -> Self {
        Self { ty, is_signed: false }
    }
}

impl From<Type> for Parameter {
    fn from(ty: Type) -> Self {
        Self { ty, is_signed: true }
    }
}

/// The arguments and the result of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Prototype<'a> {
    /// Every argument, named or not.
    pub parameters: &'a [Parameter],
    /// The result, if there is one.
    pub result: Option<Parameter>,
    /// For a variadic function, how many of the arguments come before the `...`.
    pub named: Option<usize>,
}

impl<'a> Prototype<'a> {
    /// A function that is not variadic, and has no result.
    pub const fn new(parameters: &'a [Parameter]) -> Self {
        Self { parameters, result: None, named: None }
    }

    /// The same function with a result.
    pub fn returning(self, result: impl Into<Parameter>) -> Self {
        Self { result: Some(result.into()), ..self }
    }

    /// A call of a variadic function with this many named arguments. The caller promotes the others as C does.
    pub const fn variadic(self, named: usize) -> Self {
        Self { named: Some(named), ..self }
    }
}

/// What the bits above a narrow value must hold, up to a width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extension {
    /// Anything.
    None,
    /// Copies of its sign.
    Sign(u32),
    /// Zeros.
    Zero(u32),
    /// Ones, which box a float in a NaN.
    Ones(u32),
}

impl Extension {
    /// The width that the value has once it is extended, or zero if it is not.
    pub const fn bits(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Sign(bits) | Self::Zero(bits) | Self::Ones(bits) => bits,
        }
    }
}
