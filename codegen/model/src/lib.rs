//! A typed, checked model of a tdgen target description.
//!
//! This crate is a part of tdgen's own tools, and promises no stable interface.

pub mod abi;
pub mod conditions;
pub mod coverage;
pub mod encoding;
pub mod features;
mod formula;
pub mod lowering;
mod names;
mod pool;
pub mod registers;
pub mod selection;
mod target;
pub mod types;

pub use conditions::Conditions;
pub use formula::Formula;
pub use target::Target;
