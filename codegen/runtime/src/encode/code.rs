//! The bytes of one instruction.

use core::{fmt, ops};

use super::tables::MAX_BYTES;

/// The bytes of one instruction, in memory order. It dereferences to a slice.
#[derive(Clone, Copy)]
pub struct MachineCode {
    /// The spare bytes let every form be stored as one word.
    bytes: [u8; MAX_BYTES + 8],
    length: usize,
}

impl MachineCode {
    pub(super) const EMPTY: Self = Self { bytes: [0; MAX_BYTES + 8], length: 0 };
}

/// Where an encoder puts bytes.
pub(super) trait Sink {
    /// Appends the lowest `length` bytes of `bits`.
    fn put(&mut self, bits: u64, length: u8);
}

impl Sink for MachineCode {
    #[inline(always)]
    fn put(&mut self, bits: u64, length: u8) {
        self.bytes[self.length..][..8].copy_from_slice(&bits.to_le_bytes());
        self.length += usize::from(length);
    }
}

#[cfg(feature = "alloc")]
impl Sink for alloc::vec::Vec<u8> {
    #[inline(always)]
    fn put(&mut self, bits: u64, length: u8) {
        // One store of a word is much quicker than a copy of some length.
        let end = self.len() + usize::from(length);
        self.extend_from_slice(&bits.to_le_bytes());
        self.truncate(end);
    }
}

impl ops::Deref for MachineCode {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl PartialEq for MachineCode {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MachineCode {}

/// Two hexadecimal digits for each byte, as in `c5 ed fa cb`.
impl fmt::Display for MachineCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(at, byte)| write!(f, "{}{byte:02x}", if at == 0 { "" } else { " " }))
    }
}

impl fmt::Debug for MachineCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MachineCode({self})")
    }
}
