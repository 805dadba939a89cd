//! An insert-only map that fills through a shared reference, so that threads can share one subtarget.

use alloc::boxed::Box;
use core::hash::{BuildHasher, Hash};

#[cfg(target_has_atomic = "ptr")]
use once_cell::race::OnceBox;
use rustc_hash::FxBuildHasher;

/// A machine without atomic pointers has no threads to share with.
#[cfg(not(target_has_atomic = "ptr"))]
type OnceBox<T> = core::cell::OnceCell<Box<T>>;

const FANOUT_BITS: u32 = 4;

/// A trie on the key's hash. An entry never moves, so a look-up takes no lock.
pub(crate) struct Trie<K, V> {
    children: [OnceBox<Entry<K, V>>; 1 << FANOUT_BITS],
}

/// The value has a cell of its own, so that no thread makes one and then loses the slot to another key.
struct Entry<K, V> {
    key: K,
    value: OnceBox<V>,
    below: Trie<K, V>,
}

impl<K, V> Default for Trie<K, V> {
    #[inline]
    fn default() -> Self {
        Self { children: [const { OnceBox::new() }; _] }
    }
}

impl<K: Hash + Eq + Clone, V> Trie<K, V> {
    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        let entry = self.walk(key, |child| child.get().map(|entry| -> &Entry<K, V> { entry }))?;
        entry.value.get().map(|value| -> &V { value })
    }

    /// The key's value. Threads that race may each call `make`, and all get the same one of the results.
    #[inline]
    pub(crate) fn get_or_make(&self, key: &K, make: impl FnOnce() -> V) -> &V {
        let claim = || Box::new(Entry { key: key.clone(), value: OnceBox::new(), below: Self::default() });
        let entry = self.walk(key, |child| Some(child.get_or_init(claim))).expect("a missing entry is added");
        entry.value.get_or_init(|| Box::new(make()))
    }

    #[inline]
    fn walk<'c>(
        &'c self,
        key: &K,
        enter: impl Fn(&'c OnceBox<Entry<K, V>>) -> Option<&'c Entry<K, V>>,
    ) -> Option<&'c Entry<K, V>> {
        let (mut level, mut path) = (self, FxBuildHasher.hash_one(key));
        loop {
            let entry = enter(&level.children[path as usize % level.children.len()])?;
            if entry.key == *key {
                return Some(entry);
            }
            (level, path) = (&entry.below, path.rotate_right(FANOUT_BITS));
        }
    }
}
