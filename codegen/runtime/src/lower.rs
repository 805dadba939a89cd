//! Lowering: the cheapest sequence of instructions for an operation on a type.
//!
//! `docs/architecture.md` describes the layers. From the top they are `inspect` and `listing`, `translate`, `lowerer`,
//! `mirror`, `prepare`, `search`, `recipe`, `replay` and `transfer`, `ir` and `api`. Each imports only those below it.

mod api;
mod cache;
pub mod inspect;
mod ir;
mod listing;
mod lowerer;
mod mirror;
mod prepare;
mod recipe;
mod replay;
mod search;
mod table;
mod transfer;
mod translate;

pub use api::builder::{Arg, Builder, Call, Move, Values};
pub use api::error::{LowerError, LowerErrorKind};
pub use api::machine::{MachineBuilder, Spill};
pub use api::operation::Operation;
pub use api::state::MachineState;
pub use cache::ProgramCache;
pub use ir::compute::{Check, Computation, Function, fold_lane};
pub use ir::constant::Stretch;
pub use ir::format::FORMAT_VERSION;
pub use ir::machine::{Consulted, Machine};
pub use ir::mask::Form;
pub use ir::query::Query;
pub use ir::signature::{Signature, joined};
pub use ir::state::SetUp;
pub use listing::Listing;
pub use lowerer::Lowerer;
pub use prepare::entry::Entry;
pub use prepare::generator::Generator;
#[cfg(feature = "planted-faults")]
pub use recipe::faults::{Fault, plant_fault};
pub(crate) use replay::state::{ForMachine, Receiver};
pub use search::explain::{Contender, Verdict};
pub use search::findings::Findings;
pub use search::probe::{Gap, Probe, Support};
pub use table::{ProgramTable, TableWriter};
pub use translate::Translated;
