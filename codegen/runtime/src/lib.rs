//! The feature resolver, type legalizer, lowering and encoder that run on tdgen's tables.
//!
//! Users reach this crate through `tdgen`. Each algorithm exists once, here, over borrowed tables: generated code
//! passes static ones, and the `tdgen` command passes ones that it builds in memory.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[doc(hidden)]
pub mod abi;
mod assembler;
mod assumptions;
mod backend;
#[doc(hidden)]
pub mod condition;
mod counted;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod definition;
#[doc(hidden)]
pub mod encode;
#[doc(hidden)]
pub mod features;
mod gates;
mod ids;
#[doc(hidden)]
pub mod isa;
#[doc(hidden)]
pub mod legalize;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod lower;
mod op;
mod parts;
mod platform;
mod pool;
#[doc(hidden)]
pub mod select;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod semantics;
mod ty;
#[cfg(not(feature = "alloc"))]
mod without_alloc;

#[cfg(feature = "alloc")]
#[doc(inline)]
pub use abi::{AssignError, Assignment, Location, Place};
#[doc(inline)]
pub use abi::{Extension, Parameter, Prototype};
pub use assembler::{Assembler, PhysicalRegister};
pub use assumptions::Assumptions;
pub use backend::{Backend, InstructionInfo};
#[doc(hidden)]
pub use counted::counted;
#[doc(inline)]
pub use encode::{Address, EncodeError, EncodeErrorKind, MachineCode, MemoryOperand};
#[doc(inline)]
pub use features::{
    Cause, ConstraintError, Explanation, FeatureError, FeatureErrorKind, FeatureIter, FeatureRequest, Flag, Policy,
};
#[doc(hidden)]
pub use ids::{ClassId, ConventionId, InstId, RegId};
#[doc(hidden)]
pub use isa::InstInfo;
#[doc(inline)]
pub use isa::{Assembly, Instruction, Operand, Slot, SlotKind};
#[doc(inline)]
pub use legalize::{Action, Legalization, Passing, Step, Steps, TypeError};
#[doc(hidden)]
pub use legalize::{Legalizer, TypeTables};
#[cfg(feature = "alloc")]
#[doc(inline)]
pub use lower::{
    Arg, Builder, Call, Listing, LowerError, LowerErrorKind, MachineBuilder, MachineState, Move, Operation, Signature,
    Spill, Values,
};
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use lower::{ProgramCache, ProgramTable};
#[doc(hidden)]
pub use op::{IntegerOp, Role};
pub use op::{IntrinsicId, Op, OpShape};
#[doc(hidden)]
pub use parts::Layout;
pub use parts::{Part, Parts, Register};
pub use platform::{Platform, SubtargetError};
#[cfg(feature = "alloc")]
#[doc(inline)]
pub use select::{Node, Selection, SelectionBuilder};
pub use ty::{ParseTypeError, Type, TypeKind};
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
pub use without_alloc::{ProgramCache, ProgramTable};
