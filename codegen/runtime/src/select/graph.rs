//! A graph of typed operations that is simplified as it grows. It knows no target.

mod bytes;
mod floats;
mod fold;
mod forms;
mod known;
mod masks;
mod moves;
mod multiples;
mod nodes;
mod pieces;
mod products;
mod regroup;
mod simplify;
mod sink;
mod split;
mod subject;
mod sums;

pub(super) use bytes::read_bits;
pub use nodes::{Access, Graph, Id, Kind};
pub(super) use regroup::Candidates;
pub(super) use subject::Matching;
