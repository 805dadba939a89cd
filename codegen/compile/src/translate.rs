//! Turns a function into a program: it selects each run of steps, and passes arguments by the convention.

mod blocks;
mod builder;
mod calls;
mod places;
mod returns;
mod writer;

pub(crate) use blocks::{Scratch, translate};
pub(crate) use writer::Linking;
