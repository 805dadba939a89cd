//! Rules and strategies: the ways to do a key in terms of instructions and of other keys.

mod apply;
mod booleans;
pub(super) mod budget;
pub(super) mod caller;
mod constants;
mod derived;
pub(super) mod emitter;
mod flags;
mod fold;
mod gather;
mod graph;
mod placement;
pub(super) mod rules;
pub(super) mod schedule;
mod shorthand;
pub(super) mod strategy;
