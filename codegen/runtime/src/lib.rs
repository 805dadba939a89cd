//! The feature resolver, type legalizer and lowering that run on tdgen's tables.
//!
//! Users reach this crate through `tdgen`. Each algorithm exists once, here, over borrowed tables: generated code
//! passes static ones, and the `tdgen` command passes ones that it builds in memory.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod assumptions;
#[doc(hidden)]
pub mod condition;
#[doc(hidden)]
pub mod features;
mod gates;
#[doc(hidden)]
pub mod legalize;
mod op;
mod ty;

pub use assumptions::Assumptions;
#[doc(inline)]
pub use features::{
    Cause, ConstraintError, Explanation, FeatureError, FeatureErrorKind, FeatureIter, FeatureRequest, Flag, Policy,
};
#[doc(inline)]
pub use legalize::{Action, Legalization, Passing, Step, Steps, TypeError};
#[doc(hidden)]
pub use legalize::{Legalizer, TypeTables};
pub use op::{IntrinsicId, Op, OpShape};
pub use ty::{ParseTypeError, Type, TypeKind};

/// A register class, by its position in the description.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub u16);

/// A calling convention, by its position in the description.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConventionId(pub u16);
