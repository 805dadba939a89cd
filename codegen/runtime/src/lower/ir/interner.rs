//! A set that numbers its items.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Distinct items, in the order in which they were first added.
pub(crate) struct Interner<T> {
    items: Vec<T>,
    /// Each item's position, with its hash so that growing need not work that out again.
    positions: HashTable<(u32, u64)>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), positions: HashTable::new() }
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), positions: HashTable::with_capacity(capacity) }
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn into_items(self) -> Vec<T> {
        self.items
    }

    pub(crate) fn find<Q: Hash + Eq>(&self, item: &Q) -> Option<u32>
    where
        T: Borrow<Q>,
    {
        let is_it = |&(position, _): &(u32, u64)| self.items[position as usize].borrow() == item;
        self.positions.find(FxBuildHasher.hash_one(item), is_it).map(|&(position, _)| position)
    }

    /// The item's position, which is the former length if it is new.
    pub(crate) fn intern(&mut self, item: T) -> u32 {
        let hash = FxBuildHasher.hash_one(&item);
        if let Some(&(position, _)) = self.positions.find(hash, |&(position, _)| self.items[position as usize] == item)
        {
            return position;
        }
        let position = self.items.len() as u32;
        self.items.push(item);
        self.positions.insert_unique(hash, (position, hash), |&(_, hash)| hash);
        position
    }
}
