//! Rules and strategies: the ways to do a key in terms of instructions and of other keys.

mod apply;
mod body;
mod booleans;
pub(super) mod budget;
pub(super) mod caller;
mod constants;
pub(super) mod costs;
mod derived;
pub(super) mod emitter;
#[cfg(feature = "planted-faults")]
pub(super) mod faults;
mod flags;
mod fold;
mod gather;
mod graph;
mod length;
mod placement;
mod poison;
pub(super) mod rules;
mod scalable;
pub(super) mod schedule;
mod shorthand;
pub(super) mod strategy;
