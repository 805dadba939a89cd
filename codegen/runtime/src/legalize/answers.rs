//! What the legalizer says about a type.

use core::fmt;

use crate::Type;

/// One step from a type toward the legal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A register class holds the type as it is.
    Legal,
    /// An integer, or each lane of a vector, moves to a wider integer.
    PromoteInteger,
    /// An integer becomes two of half its width.
    ExpandInteger,
    /// A float, or a vector of them, is held as the integer type of the same shape.
    SoftenFloat,
    /// A 16-bit float is held as an `f32`, and is not rounded between operations.
    PromoteFloat,
    /// A 16-bit float is held as its bits, computed in `f32`, and rounded after each operation.
    SoftPromoteHalf,
    /// A vector becomes one scalar for each lane.
    ScalarizeVector,
    /// A vector becomes two of half its lanes.
    SplitVector,
    /// A vector gets more lanes, which are padding.
    WidenVector,
}

impl Action {
    /// Its name, such as `promote-integer`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::PromoteInteger => "promote-integer",
            Self::ExpandInteger => "expand-integer",
            Self::SoftenFloat => "soften-float",
            Self::PromoteFloat => "promote-float",
            Self::SoftPromoteHalf => "soft-promote-half",
            Self::ScalarizeVector => "scalarize-vector",
            Self::SplitVector => "split-vector",
            Self::WidenVector => "widen-vector",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A type's first step toward the legal ones, and the registers that it is passed in.
///
/// The registers are LLVM's, and often differ from where the chain of steps ends: on x86-64 a `v6i32` is passed as six
/// `i32`, and computed as two `v4i32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Legalization {
    /// What is done to the type.
    pub action: Action,
    /// The type that the action gives, which may need steps of its own. A legal type gives itself.
    pub next: Type,
    /// How many registers one value is passed in.
    pub register_count: u32,
    /// The legal type of each of those registers.
    pub register_type: Type,
}

impl fmt::Display for Legalization {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.action {
            Action::Legal => f.write_str("legal"),
            action => {
                write!(f, "{action} to {}, passed as {} x {}", self.next, self.register_count, self.register_type)
            }
        }
    }
}

/// One link in the chain from a type to a legal one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// What is done.
    pub action: Action,
    /// The type that it gives.
    pub next: Type,
    /// How many values of that type stand for one of the type that the chain began with.
    pub count: u32,
}

/// Why a question about a type has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeError {
    /// The chain of steps came to this integer, and no integer is legal.
    NoLegalInteger(Type),
    /// The chain of steps came to this scalable vector of one lane, which fits no register and cannot be taken apart.
    NoScalableRegister(Type),
    /// The calling convention needs features that are off.
    ConventionUnavailable,
}

impl fmt::Display for TypeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLegalInteger(ty) => write!(f, "no integer type is legal, so no register holds {ty}"),
            Self::NoScalableRegister(ty) => {
                write!(f, "no legal scalable vector holds {ty}, and an unknown number of lanes cannot become scalars")
            }
            Self::ConventionUnavailable => f.write_str("the calling convention needs features that are off"),
        }
    }
}

impl core::error::Error for TypeError {}
