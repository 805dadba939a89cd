//! Chooses instructions for the moves and constants of a sequence.

pub(super) mod constants;
pub(super) mod lanes;
pub(super) mod moves;
pub(super) mod plan;
pub(super) mod routes;
mod slides;
