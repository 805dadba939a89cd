//! Spreads independent work over all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// The result for each item, in order. Each thread has a state of its own.
pub(crate) fn map<T: Sync, State: Default, U: Send + Sync>(
    items: &[T],
    work: impl Fn(&mut State, &T) -> U + Sync,
) -> Vec<U> {
    let (results, next): (Vec<_>, _) = (items.iter().map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
    let threads = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let drain = || {
        let mut state = State::default();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            results[index].get_or_init(|| work(&mut state, item));
        }
    };
    thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, drain)));
        drain();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
