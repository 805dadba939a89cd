//! Covers a graph with steps. Each node is lowered plainly, and then in each other way that may cost less.

mod conditions;
mod memory;
mod offers;
mod patterns;
mod plain;
mod state;

pub(super) use state::Cover;
