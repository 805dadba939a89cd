//! Runs programs into a builder, without allocating.

pub(super) mod masks;
pub(super) mod program;
mod room;
mod stages;
pub(super) mod state;
pub(super) mod templates;
