//! The TableGen language, as `llvm-tblgen` 22 accepts it and with the same records, without LLVM.
//!
//! A [`Loader`] evaluates a description into [`Records`]. Read them by class and as typed fields, and report what is
//! wrong with them as [`Diagnostic`]s that show the author's own line.
//!
//! ```
//! let text = r#"
//!     class Register<string name, bits<4> number> { string Name = name; bits<4> Number = number; }
//!     foreach n = 0...3 in def R#n : Register<"r" # n, n>;
//! "#;
//! let records = tdgen_dsl::Loader::new().load_source("Registers.td", text)?;
//! let last = records.derived_from("Register").last().unwrap();
//! assert_eq!(last.name(), "R3");
//! assert_eq!(last.get::<&str>("Name"), Ok("r3"));
//! assert_eq!(last.get::<u8>("Number"), Ok(3));
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```
//!
//! No input makes loading panic, hang or overflow a stack: past a limit there is an error that names it.

mod diagnostics;
#[doc(hidden)]
pub mod editor;
mod eval;
mod limits;
mod loader;
mod records;
mod store;
mod syntax;

pub use diagnostics::{DagStep, Diagnostic, Error, Location, Origin, Sources, Span, suggest};
pub use loader::{Disk, Files, Loader};
pub use records::{Bits, Dag, FromValue, List, Record, Records, Unresolved, Value};
