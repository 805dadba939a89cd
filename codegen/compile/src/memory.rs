//! Code in memory that can be run.

use std::{error, fmt, io};

use memmap2::{Mmap, MmapMut};

use crate::code::Code;

/// A function in memory that is executable, and that was never writable at the same time. Dropping it frees that.
#[derive(Debug)]
pub struct Executable(Mmap);

/// Why code cannot be loaded.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// It calls this function, which has no address.
    UnknownSymbol(String),
    /// The system gives no executable memory.
    Memory(io::Error),
}

impl Code {
    /// Copies it into executable memory. `address_of` gives the address of each function that it calls by name.
    pub fn load(&self, mut address_of: impl FnMut(&str) -> Option<*const u8>) -> Result<Executable, LoadError> {
        let mut memory = MmapMut::map_anon(self.bytes.len()).map_err(LoadError::Memory)?;
        memory.copy_from_slice(&self.bytes);
        for it in &self.relocations {
            let address = address_of(&it.symbol).ok_or_else(|| LoadError::UnknownSymbol(it.symbol.clone()))?;
            memory[it.offset..][..it.size]
                .copy_from_slice(&(address.expose_provenance() as u64).to_le_bytes()[..it.size]);
        }
        let memory = memory.make_exec().map_err(LoadError::Memory)?;
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        #[expect(unsafe_code)]
        // SAFETY: the range is one mapping, which this function owns.
        if !unsafe { clear_cache::clear_cache(memory.as_ptr_range().start, memory.as_ptr_range().end) } {
            return Err(LoadError::Memory(io::Error::last_os_error()));
        }
        Ok(Executable(memory))
    }
}

impl Executable {
    /// The address of the function. To call it, transmute this to the `extern "C" fn` that its prototype describes.
    ///
    /// That is sound only if it was compiled for this machine, and while this value lives.
    pub fn address(&self) -> *const u8 {
        self.0.as_ptr()
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownSymbol(symbol) => write!(f, "the code calls `{symbol}`, which has no address"),
            Self::Memory(error) => write!(f, "cannot make executable memory: {error}"),
        }
    }
}

impl error::Error for LoadError {}
