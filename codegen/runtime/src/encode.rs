//! Physical registers, and one encoder for every target. Nothing here allocates.

mod address;
mod calls;
mod checked;
mod code;
mod encoder;
mod error;
mod quick;
mod reach;
mod registers;
pub mod tables;

pub use address::{Address, MemoryOperand};
pub use code::MachineCode;
pub use encoder::Encoder;
pub use error::{EncodeError, EncodeErrorKind};
