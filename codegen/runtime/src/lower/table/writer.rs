//! Gathers entries into a table.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::reader::{HEADER_WORDS, OFFSET_BITS, home};
use crate::lower::ir::interner::Interner;
use crate::lower::prepare::encode::Encoder;
use crate::lower::prepare::entry::Entry;

/// Writes a table.
#[derive(Default)]
pub struct TableWriter {
    encoder: Encoder,
    /// For each key, the offset of each class's entry.
    offsets: BTreeMap<u64, BTreeMap<u32, u32>>,
}

impl TableWriter {
    /// Files an entry under a query's key, for each of these classes.
    pub fn add(&mut self, key: u64, entry: &Entry, classes: impl IntoIterator<Item = u32>) {
        let offset = self.encoder.entry(entry);
        self.offsets.entry(key).or_default().extend(classes.into_iter().map(|class| (class, offset)));
    }

    /// The bytes of the table for this many classes, unless it passes the limits of the format.
    pub fn finish(mut self, classes: u32) -> Option<Vec<u8>> {
        let (mut patterns, mut places) = (Interner::<Vec<u8>>::default(), Vec::new());
        for (key, offsets) in &self.offsets {
            let mut variants = Interner::default();
            let choice =
                |class| offsets.get(&class).map_or(Some(0), |&offset| (variants.intern(offset) + 1).try_into().ok());
            let pattern = u16::try_from(patterns.intern((0..classes).map(choice).collect::<Option<_>>()?)).ok()?;
            let mut bytes = pattern.to_le_bytes().to_vec();
            variants.items().iter().for_each(|offset| bytes.extend(&offset.to_le_bytes()[..3]));
            places.push(key << OFFSET_BITS | u64::from(self.encoder.code(bytes)));
        }
        let (index, patterns, pools) = (index(&places), patterns.items(), self.encoder.pools());
        let choices: Vec<u8> =
            (0..classes as usize).flat_map(|class| patterns.iter().map(move |it| it[class])).collect();
        let sections = [&index[..], pools.records.as_flattened(), pools.registers.as_flattened(), &choices, pools.code];
        let header: [usize; HEADER_WORDS] =
            core::array::from_fn(|at| if at == 0 { patterns.len() } else { sections[at - 1].len() });
        let header = header.into_iter().flat_map(|word| (word as u32).to_le_bytes());
        (pools.code.len() < 1 << OFFSET_BITS).then(|| header.chain(sections.concat()).collect())
    }
}

/// Places each key at its home or just after. It grows until no run of them passes its end.
fn index(places: &[u64]) -> Vec<u8> {
    let filled = |length: usize| {
        let mut index = vec![0u64; length];
        for &held in places {
            *index[home(held >> OFFSET_BITS, length)..].iter_mut().find(|place| **place == 0)? = held;
        }
        Some(index)
    };
    let index = (places.len() * 3 / 2..).find_map(filled).expect("a long index has room");
    index.into_iter().flat_map(u64::to_le_bytes).collect()
}
