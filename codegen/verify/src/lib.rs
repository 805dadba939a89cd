//! What tdgen's operations mean: evaluation, counterexample search and proof.

mod counterexample;
mod eval;
mod format;
mod inputs;
mod meaning;
mod obligation;
mod program;
mod search;
mod value;

pub use counterexample::{Counterexample, describe};
pub use inputs::Inputs;
pub use meaning::{Meaning, Undefined};
pub use search::search;
pub use value::{ParseValueError, Value};
