//! What tdgen's operations mean: evaluation, counterexample search and proof.

mod counterexample;
mod eval;
mod format;
mod inputs;
mod limits;
mod machine;
mod meaning;
mod obligation;
mod program;
mod prove;
mod search;
mod solve;
mod term;
mod value;

pub use counterexample::{Counterexample, describe};
pub use inputs::Inputs;
pub use limits::check_limits;
pub use machine::{Argument, RunError, Simulator};
pub use meaning::{Meaning, Undefined};
pub use obligation::written_rules;
pub use prove::{Prover, Verdict, prove, smt};
pub use search::{search, search_rule};
pub use value::{ParseValueError, Value};
