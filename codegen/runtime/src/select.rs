//! Selection over many operations.
//!
//! `docs/architecture.md` describes the layers. From the top they are `api`, `emit` and `fuse`, `cover`, `steps`,
//! `graph`, `matcher` and `terms`, and `tables`. Each imports only those below it.

#[cfg(feature = "alloc")]
mod api;
#[cfg(feature = "alloc")]
mod cover;
#[cfg(feature = "alloc")]
mod emit;
#[cfg(feature = "alloc")]
mod fuse;
#[cfg(feature = "alloc")]
pub mod graph;
#[cfg(feature = "alloc")]
mod matcher;
#[cfg(feature = "alloc")]
mod steps;
pub mod tables;
#[cfg(feature = "alloc")]
pub mod terms;

#[cfg(feature = "alloc")]
pub use {
    api::{Node, Selection},
    emit::SelectionBuilder,
    steps::Isa,
};
