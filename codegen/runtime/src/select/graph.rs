//! A graph of typed operations that is simplified as it grows. It knows no target.

mod bytes;
mod fold;
mod known;
mod moves;
mod nodes;
mod pieces;
mod regroup;
mod simplify;
mod sink;
mod subject;

pub(super) use bytes::read_bits;
pub use nodes::{Access, Graph, Id, Kind};
pub(super) use regroup::Candidates;
pub(super) use subject::Matching;
