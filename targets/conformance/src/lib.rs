//! What the comparisons with LLVM, z3 and real machines share.
//!
//! A missing tool is a panic, so that a comparison fails and is never skipped.

mod descriptions;
mod machines;
pub mod oracle;
pub mod run;
pub mod tools;
pub mod wasm_operators;

pub use descriptions::{load, load_source, machine_for, register_of_llvm, try_load};
