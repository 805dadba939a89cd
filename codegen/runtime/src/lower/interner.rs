//! A set that numbers its items, for a crate that has no `HashMap`.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

/// Distinct items, in the order in which they were first added.
pub(super) struct Interner<T> {
    items: Vec<T>,
    /// Open addressing: the upper half of an item's hash, and its position plus one.
    slots: Vec<(u32, u32)>,
}

impl<T: Hash + Eq> Interner<T> {
    pub(super) fn new() -> Self {
        Self { items: Vec::new(), slots: vec![(0, 0); 16] }
    }

    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    pub(super) fn into_items(self) -> Vec<T> {
        self.items
    }

    /// The item's position, which is the former length if it is new.
    pub(super) fn intern(&mut self, item: T) -> u32 {
        let hash = (hash(&item) >> 32) as u32;
        let mut at = hash as usize % self.slots.len();
        while let (other, position @ 1..) = self.slots[at] {
            if other == hash && self.items[position as usize - 1] == item {
                return position - 1;
            }
            at = (at + 1) % self.slots.len();
        }
        self.items.push(item);
        self.slots[at] = (hash, self.items.len() as u32);
        if self.items.len() * 2 > self.slots.len() {
            self.grow();
        }
        self.items.len() as u32 - 1
    }

    fn grow(&mut self) {
        let mut slots = vec![(0, 0); self.slots.len() * 4];
        for &slot in self.slots.iter().filter(|slot| slot.1 != 0) {
            let mut at = slot.0 as usize % slots.len();
            while slots[at].1 != 0 {
                at = (at + 1) % slots.len();
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}

/// A quick hash whose upper bits are the well-mixed ones.
#[inline]
pub(super) fn hash(item: &impl Hash) -> u64 {
    let mut hasher = MultiplyHasher(0);
    item.hash(&mut hasher);
    hasher.finish()
}

struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
