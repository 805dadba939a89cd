//! Turns an allocated program into bytes, and into assembly if that is wanted.

mod body;
mod frame;
mod layout;
mod moves;
mod output;
mod scratch;
mod states;

pub(crate) use body::emit;
pub(crate) use layout::Emitted;
pub(crate) use output::{Listing, defined, quoted};
