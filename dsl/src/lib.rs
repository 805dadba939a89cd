//! The TableGen language: parser, evaluator, records and diagnostics.

#![allow(dead_code, unused_imports)]

mod diagnostics;
mod loader;
mod records;
mod store;

pub use diagnostics::{Diagnostic, Error, Location, Origin, Sources, Span, suggest};
pub use loader::{Disk, Files, Loader};
pub use records::{Bits, Dag, FromValue, List, Record, Records, Unresolved, Value};
