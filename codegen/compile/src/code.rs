//! A compiled function.

/// The bytes of a function, which starts at the first. They may be put at any address that is aligned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub(crate) bytes: Vec<u8>,
    pub(crate) alignment: usize,
    pub(crate) relocations: Vec<Relocation>,
}

/// A place in [`Code`] that must get the address of a function, lowest byte first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relocation {
    /// Where it starts among the bytes.
    pub offset: usize,
    /// How many bytes it has.
    pub size: usize,
    /// The function's name, as C knows it.
    pub symbol: String,
}

impl Code {
    /// Its instructions, and then its constants.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What its address must be a multiple of.
    pub fn alignment(&self) -> usize {
        self.alignment
    }

    /// One for each function that it calls by name, library functions included.
    pub fn relocations(&self) -> &[Relocation] {
        &self.relocations
    }
}
