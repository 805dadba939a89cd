//! The generated API, as a user's crate sees it.
#![cfg(feature = "macros")]

mod allocation;
mod features;
mod lowering;
mod names;

/// A small target.
pub mod toy {
    tdgen::target!(path = "tests/generated/Toy.td", include_dirs = ["tests"], defines = ["WITH_ALIAS"]);
}
