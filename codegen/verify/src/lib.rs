//! What tdgen's operations mean: evaluation, counterexample search and proof.

mod check;
mod counterexample;
mod eval;
mod format;
mod inputs;
mod layout;
mod limits;
mod machine;
mod meaning;
mod obligation;
mod parallel;
mod program;
mod prove;
mod search;
pub mod sequences;
mod solve;
mod state;
mod term;
mod unfold;
mod value;

pub use check::{Proof, check_rules};
pub use counterexample::{Counterexample, describe};
pub use inputs::Inputs;
pub use limits::check_limits;
pub use machine::{Argument, RunError, Simulator};
pub use meaning::{Meaning, Undefined};
pub use obligation::written_rules;
pub use prove::{Prover, Verdict, smt};
pub use search::search_rule;
pub use unfold::Level;
pub use value::{ParseValueError, Value};
