//! Finds an entry in a table.

use crate::lower::ir::format::{Block, PackedRegister, Pools};
use crate::lower::ir::query::Query;

/// The width of an offset in a table.
pub(super) const OFFSET_BITS: u32 = u64::BITS - Query::KEY_BITS;
/// The table begins with the pattern count, and the length of each section but the last.
pub(super) const HEADER_WORDS: usize = 5;

/// The entries of one description.
#[derive(Clone, Copy, Debug)]
pub struct ProgramTable<'a> {
    pub(crate) pools: Pools<'a>,
    /// Open addressing. Each place is zero, or holds a key and the offset of its pattern and variants.
    index: &'a [Block],
    /// For each class and pattern, a variant counted from 1, or 0 for none.
    choices: &'a [u8],
    patterns: usize,
}

impl<'a> ProgramTable<'a> {
    /// The table for a description that has no classes.
    pub const EMPTY: Self = Self::new(&[0; HEADER_WORDS * size_of::<u32>()]);

    /// The table in bytes that [`TableWriter::finish`](super::TableWriter::finish) gave.
    pub const fn new(bytes: &'a [u8]) -> Self {
        const fn word(header: &[u8], position: usize) -> usize {
            u32::from_le_bytes(header.as_chunks().0[position]) as usize
        }
        let (header, rest) = bytes.split_at(HEADER_WORDS * size_of::<u32>());
        let (index, rest) = rest.split_at(word(header, 1));
        let (records, rest) = rest.split_at(word(header, 2));
        let (registers, rest) = rest.split_at(word(header, 3));
        let (choices, code) = rest.split_at(word(header, 4));
        let registers = registers.as_chunks::<{ size_of::<PackedRegister>() }>().0;
        let pools = Pools { code, records: records.as_chunks().0, registers };
        Self { pools, index: index.as_chunks().0, choices, patterns: word(header, 0) }
    }

    /// The offset of a query's entry for this class, if the table has one.
    #[inline(always)]
    pub(crate) fn find(&self, class: u32, query: &Query) -> Option<u32> {
        let key = query.table_key()?;
        let mut place = home(key, self.index.len());
        let variants = loop {
            match u64::from_le_bytes(*self.index.get(place)?) {
                0 => return None,
                held if held >> OFFSET_BITS == key => break (held & ((1 << OFFSET_BITS) - 1)) as u32,
                _ => place += 1,
            }
        };
        let mut variants = self.pools.code_at(variants);
        let pattern = usize::from(u16::from_le_bytes(variants.array()));
        let choice = usize::from(self.choices[class as usize * self.patterns + pattern]).checked_sub(1)?;
        variants.bytes(choice * 3);
        let [low, middle, high] = variants.array();
        Some(u32::from_le_bytes([low, middle, high, 0]))
    }
}

/// Where a search of the index for this key begins. It ends at an empty place, or at the end.
#[inline]
pub(super) fn home(key: u64, places: usize) -> usize {
    (((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * places as u64) >> 32) as usize
}
