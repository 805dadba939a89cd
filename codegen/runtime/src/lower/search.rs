//! Tries the candidates for a key: for the cheapest plan, or to learn whether there is any.

mod candidates;
pub(super) mod cheapest;
mod existence;
pub(super) mod explain;
pub(super) mod findings;
pub(super) mod ledger;
pub(super) mod probe;
