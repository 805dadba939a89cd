//! The TableGen language: parser, evaluator, records and diagnostics.

#![allow(dead_code)]

mod diagnostics;
mod eval;
mod limits;
mod loader;
mod records;
mod store;
mod syntax;

pub use diagnostics::{Diagnostic, Error, Location, Origin, Sources, Span, suggest};
pub use loader::{Disk, Files, Loader};
pub use records::{Bits, Dag, FromValue, List, Record, Records, Unresolved, Value};
