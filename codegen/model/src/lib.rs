//! A typed, checked model of a tdgen target description.
//!
//! This crate is a part of tdgen's own tools, and promises no stable interface.

pub mod lowering;
