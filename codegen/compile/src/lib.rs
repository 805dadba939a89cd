//! Compiles whole functions to machine code, for any target that tdgen describes.
//!
//! Build a [`Function`], and give it to a [`Compiler`] for some subtarget. That gives [`Code`] to load into memory, an
//! ELF object, or assembly. The manual's page on compiling has examples.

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
mod translate;

pub use code::{Code, Relocation};
pub use compiler::{Allocator, Compiler};
pub use error::{CompileError, CompileErrorKind};
pub use function::{Block, Callee, Function, Value};
pub use memory::{Executable, LoadError};
