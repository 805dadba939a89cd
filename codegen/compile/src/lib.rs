#![doc = include_str!("../README.md")]

mod code;
mod compiler;
mod elf;
mod emit;
mod error;
mod flow;
mod function;
mod memory;
mod program;
mod target;
mod totals;
mod translate;

pub use code::{Code, Relocation};
pub use compiler::{Allocator, Compiler};
pub use error::{CompileError, CompileErrorKind};
pub use function::{Block, Callee, Function, Value};
pub use memory::{Executable, LoadError};
