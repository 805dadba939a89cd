//! Platforms and calling conventions: where a whole signature is passed, and what library functions are called.

#[cfg(feature = "alloc")]
mod assign;
#[cfg(feature = "alloc")]
mod assignment;
mod linkage;
mod prototype;
mod rules;
pub mod tables;

#[cfg(feature = "alloc")]
pub use assignment::{AssignError, Assignment, Location, Place};
pub use linkage::Linkage;
pub use prototype::{Extension, Parameter, Prototype};
pub use rules::Abi;
