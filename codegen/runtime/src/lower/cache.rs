//! An insert-only map that fills through a shared reference, so that threads can share one subtarget.

use alloc::boxed::Box;
use core::hash::Hash;

use super::interner::hash;

const FANOUT_BITS: u32 = 4;

/// A trie on the key's hash. An entry never moves, so a look-up takes no lock.
pub(super) struct Cache<K, V> {
    children: [OnceBox<Entry<K, V>>; 1 << FANOUT_BITS],
}

struct Entry<K, V> {
    key: K,
    value: V,
    below: Cache<K, V>,
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub(super) fn new() -> Self {
        Self { children: core::array::from_fn(|_| OnceBox::new()) }
    }

    /// The key's value. Threads that race may each call `make`, and all get the same one of the results.
    #[inline]
    pub(super) fn get_or_make(&self, key: &K, make: impl Fn() -> V) -> &V {
        let (mut level, mut path) = (self, hash(key));
        loop {
            let child = &level.children[(path >> (64 - FANOUT_BITS)) as usize];
            let entry = child.get_or_init(|| Box::new(Entry { key: key.clone(), value: make(), below: Self::new() }));
            if entry.key == *key {
                return &entry.value;
            }
            (level, path) = (&entry.below, path.rotate_left(FANOUT_BITS));
        }
    }
}

#[cfg(not(target_has_atomic = "ptr"))]
type OnceBox<T> = core::cell::OnceCell<Box<T>>;
#[cfg(target_has_atomic = "ptr")]
use atomic::OnceBox;

/// `core` has no `OnceLock`, and the runtime has no dependencies.
#[cfg(target_has_atomic = "ptr")]
#[allow(unsafe_code)]
mod atomic {
    use alloc::boxed::Box;
    use core::marker::PhantomData;
    use core::ptr;
    use core::sync::atomic::{AtomicPtr, Ordering};

    /// Null, or the owner of a box that lives as long as it does.
    pub(super) struct OnceBox<T>(AtomicPtr<T>, PhantomData<Box<T>>);

    // SAFETY: sharing it lets any thread put a `T` in, which needs `Send`, and read that `T`, which needs `Sync`.
    unsafe impl<T: Send + Sync> Sync for OnceBox<T> {}

    impl<T> OnceBox<T> {
        pub(super) fn new() -> Self {
            Self(AtomicPtr::new(ptr::null_mut()), PhantomData)
        }

        #[inline]
        pub(super) fn get_or_init(&self, make: impl FnOnce() -> Box<T>) -> &T {
            let mut held = self.0.load(Ordering::Acquire);
            if held.is_null() {
                held = self.publish(make());
            }
            // SAFETY: it came from a box that is freed only in `drop`, and the acquiring load saw that box's writes.
            unsafe { &*held }
        }

        #[cold]
        fn publish(&self, made: Box<T>) -> *mut T {
            let made = Box::into_raw(made);
            match self.0.compare_exchange(ptr::null_mut(), made, Ordering::AcqRel, Ordering::Acquire) {
                Ok(_) => made,
                Err(winner) => {
                    // SAFETY: it came from a box just above, and no other thread has seen it.
                    drop(unsafe { Box::from_raw(made) });
                    winner
                }
            }
        }
    }

    impl<T> Drop for OnceBox<T> {
        fn drop(&mut self) {
            let held = *self.0.get_mut();
            if !held.is_null() {
                // SAFETY: it came from a box, and `&mut self` shows that no reference to it is left.
                drop(unsafe { Box::from_raw(held) });
            }
        }
    }
}
