//! The hash table behind every interner.

/// A set of ids, found by hash. The keys live with the caller, so a slot is eight bytes and growing reads no key.
#[derive(Default)]
pub(crate) struct IdTable {
    slots: Vec<Slot>,
    len: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: u32,
}

const EMPTY: Slot = Slot { hash: 0, id: u32::MAX };

impl IdTable {
    #[inline]
    pub(crate) fn find(&self, hash: u32, mut is_key: impl FnMut(u32) -> bool) -> Option<u32> {
        let mask = self.slots.len().checked_sub(1)?;
        let mut at = hash as usize & mask;
        loop {
            let slot = self.slots[at];
            if slot.id == EMPTY.id {
                return None;
            }
            if slot.hash == hash && is_key(slot.id) {
                return Some(slot.id);
            }
            at = (at + 1) & mask;
        }
    }

    /// Adds an id whose key is not yet present.
    #[inline]
    pub(crate) fn insert(&mut self, hash: u32, id: u32) {
        self.len += 1;
        if self.len * 4 > self.slots.len() * 3 {
            self.grow();
        }
        self.place(Slot { hash, id });
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let mask = self.slots.len() - 1;
        let mut at = slot.hash as usize & mask;
        while self.slots[at].id != EMPTY.id {
            at = (at + 1) & mask;
        }
        self.slots[at] = slot;
    }

    #[cold]
    fn grow(&mut self) {
        let doubled = vec![EMPTY; (self.slots.len() * 2).max(8)];
        for slot in std::mem::replace(&mut self.slots, doubled) {
            if slot.id != EMPTY.id {
                self.place(slot);
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }
}

/// Folds one word into a running hash.
#[inline(always)]
pub(crate) fn mix(hash: u64, word: u32) -> u64 {
    (hash.rotate_left(23) ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The well-mixed half of a running hash.
#[inline(always)]
pub(crate) fn finish(hash: u64) -> u32 {
    (hash >> 32) as u32
}
