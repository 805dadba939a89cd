//! Makes the entries of tables and caches, by asking the search.

mod attempt;
pub(super) mod encode;
pub(super) mod entry;
pub(super) mod generator;
mod masks;
mod queries;
mod seeds;
mod sequence;
mod templates;
