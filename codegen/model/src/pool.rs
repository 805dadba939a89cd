//! Items that the rows of a table share.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use tdgen_runtime::isa::tables::Run;

/// Equal runs are stored once.
#[derive(Clone, Debug)]
pub(crate) struct Pool<T> {
    pub items: Vec<T>,
    runs: FxHashMap<Vec<T>, Run>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), runs: FxHashMap::default() }
    }
}

impl<T: Copy + Hash + Eq> Pool<T> {
    pub(crate) fn add(&mut self, items: impl IntoIterator<Item = T>) -> Run {
        *self.runs.entry(items.into_iter().collect()).or_insert_with_key(|items| {
            self.items.extend(items);
            Run((self.items.len() - items.len()) as u32, items.len() as u32)
        })
    }
}
