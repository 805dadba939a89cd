//! Proves the steps that `lower` gives against the meaning of their operation.
//!
//! A rule's proof says nothing of the engine that promotes, splits, folds and schedules around it. So this takes the
//! flat programs that a replay runs, and turns each into an obligation like that of a rule.

mod guards;
mod judge;
mod matchers;
mod operations;
mod recording;
mod registers;
mod scratch;
mod tasks;
mod wires;

pub use judge::{Checker, Finding, Kind, Outcome};
pub use tasks::Tasks;
