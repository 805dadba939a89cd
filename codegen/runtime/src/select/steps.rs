//! Instructions on virtual registers, with a count of the uses of each.
//!
//! Every way to make a value is lowered into one list. A step is *live* while something holds it, so the cost of a
//! way is what holding it brings to life, and a way that loses needs no undoing.

mod isa;
mod list;
mod recorder;
mod usable;

pub use isa::Isa;
pub(super) use list::{Link, Links, StepId, Steps, UNIT, Value, Work};
