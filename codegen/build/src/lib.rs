//! Compiles a tdgen target description to Rust from a build script.
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), tdgen_build::Error> {
//!     tdgen_build::compile("Toy.td")
//! }
//! ```
//!
//! ```ignore
//! // src/lib.rs
//! mod toy {
//!     include!(concat!(env!("OUT_DIR"), "/toy.rs"));
//! }
//! ```
//!
//! The code is what `tdgen::target!` gives, and needs the `tdgen` crate. [`Builder`] has the options.

extern crate proc_macro;

mod emit;
#[cfg(feature = "script")]
mod format;
mod hints;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod pipeline;
#[doc(hidden)]
pub mod programs;
#[cfg(feature = "script")]
mod script;
#[doc(hidden)]
pub mod watch;

#[cfg(feature = "script")]
pub use script::{Builder, Error, compile};
