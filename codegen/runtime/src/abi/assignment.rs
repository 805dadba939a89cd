//! Where a calling convention puts the arguments and the result of a call.

use alloc::vec::Vec;
use core::ops::Range;
use core::{error, fmt};

use super::prototype::Extension;
use crate::Type;

/// The places of a call's arguments and result, where `R` is the target's `Reg`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment<R> {
    /// The bytes of stack that the caller sets aside. That includes any room that the convention keeps for the callee.
    pub stack_bytes: u32,
    /// How many of those bytes the callee takes off the stack as it returns.
    pub popped_bytes: u32,
    /// A register that the caller sets to a number, as `al` is set for a variadic call on x86-64.
    pub count: Option<(R, u32)>,
    /// The register in which the callee gives back the address of a result that is passed by reference.
    pub returned_address: Option<R>,
    /// The places of the result, and then those of each argument.
    pub(super) places: Vec<Place<R>>,
    /// Where the places of the result and of each argument end.
    pub(super) ends: Vec<usize>,
}

impl<R> Assignment<R> {
    /// The places of each argument, lowest bits first. Bits that are in two places must be put in both.
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = &[Place<R>]> {
        self.ends.windows(2).map(|ends| &self.places[ends[0]..ends[1]])
    }

    /// The places of the result. If it is passed by reference, the caller puts the address there before the call.
    pub fn result(&self) -> &[Place<R>] {
        &self.places[..self.ends[0]]
    }
}

/// Where some bits of one value are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place<R> {
    /// The register or the slot.
    pub location: Location<R>,
    /// The bits of the value that are here, counted from the lowest as in a [`Part`](crate::Part).
    pub bits: Range<u32>,
    /// The distance from one lane to the next. It exceeds the lane's width where lanes are promoted.
    pub lane_stride: u32,
    /// What the bits above a narrow scalar must hold.
    pub extension: Extension,
    /// Whether the location holds only the address of these bits. They are then in memory that the callee may change.
    pub by_reference: bool,
}

/// A register, or a place on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Location<R> {
    /// A register, and the bit of it at which the value starts.
    Register(R, u32),
    /// The address of the value once it is extended, in bytes above the stack pointer just before the call.
    Stack(u32),
}

/// The most places that one call may have. The largest type alone would take millions.
pub(super) const MAX_PLACES: usize = 1 << 16;

/// Why a call has no assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AssignError {
    /// The convention needs features that are off.
    ConventionUnavailable,
    /// The convention only says which class one value travels in: it is no `SignatureConv`.
    NoSignatureRules,
    /// No rule of the convention places a value of this type.
    NoRule(Type),
    /// The prototype has fewer arguments than it says are named.
    TooFewArguments,
    /// The call takes more than 65,536 places, or 4 GiB of stack.
    TooLarge,
}

impl fmt::Display for AssignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ConventionUnavailable => f.write_str("the calling convention needs features that are off"),
            Self::NoSignatureRules => f.write_str("the calling convention has no rules for a whole signature"),
            Self::NoRule(ty) => write!(f, "no rule of the calling convention places {ty}"),
            Self::TooFewArguments => f.write_str("there are fewer arguments than are said to be named"),
            Self::TooLarge => write!(f, "the call passes the limit of {MAX_PLACES} places or 4 GiB of stack"),
        }
    }
}

impl error::Error for AssignError {}
