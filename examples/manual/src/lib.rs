//! Runs the Rust blocks of the README and the manual as doctests. A description's path in one is relative to this
//! crate.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
