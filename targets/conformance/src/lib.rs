//! What the comparisons with LLVM, z3 and real machines share.
//!
//! A missing tool is a panic, so that a comparison fails and is never skipped.

pub mod oracle;
pub mod tools;
