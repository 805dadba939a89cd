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
pub mod isa;
#[doc(hidden)]
pub mod legalize;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod lower;
mod op;
mod parts;
mod ty;

pub use assumptions::Assumptions;
#[doc(inline)]
pub use features::{
    Cause, ConstraintError, Explanation, FeatureError, FeatureErrorKind, FeatureIter, FeatureRequest, Flag, Policy,
};
#[doc(inline)]
pub use isa::{Assembly, Instruction, Operand, Slot, SlotKind};
#[doc(hidden)]
pub use isa::{InstId, InstInfo};
#[doc(inline)]
pub use legalize::{Action, Legalization, Passing, Step, Steps, TypeError};
#[doc(hidden)]
pub use legalize::{Legalizer, TypeTables};
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use lower::Memory;
#[cfg(feature = "alloc")]
#[doc(inline)]
pub use lower::{Arg, Builder, Call, Listing, LowerError, LowerErrorKind, Move, Operation, Signature, Values};
pub use op::{IntrinsicId, Op, OpShape};
#[doc(hidden)]
pub use parts::Layout;
pub use parts::{Part, Parts, Register};
pub use ty::{ParseTypeError, Type, TypeKind};

/// A register class, by its position in the description.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub u16);

/// A calling convention, by its position in the description.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConventionId(pub u16);

/// Without an allocator nothing is lowered, so a subtarget has nothing to remember.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
pub type Memory = ();
