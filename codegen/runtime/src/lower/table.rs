//! Static tables: the entries of many feature sets, found ahead of time.
//!
//! Lowering tells few feature sets apart. Those under which the same conditions hold are one *class*. A query has a few
//! *variants* among all classes, and many queries share one *pattern* that says which class takes which variant.

mod reader;
mod writer;

pub use reader::ProgramTable;
pub use writer::TableWriter;
