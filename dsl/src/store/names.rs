//! Interned text: identifiers and string values alike.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::table::IdTable;

/// An interned string. Equal text has equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sym(pub u32);

pub(crate) struct Names {
    text: String,
    /// String `n` is `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    table: IdTable,
}

impl Default for Names {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0], table: IdTable::default() }
    }
}

fn hash(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

impl Names {
    pub(crate) fn intern(&mut self, text: &str) -> Sym {
        let hash = hash(text);
        if let Some(known) = self.find_hashed(text, hash) {
            return known;
        }
        let id = self.bounds.len() as u32 - 1;
        self.text.push_str(text);
        self.bounds.push(self.text.len() as u32);
        self.table.insert(hash, id);
        Sym(id)
    }

    pub(crate) fn find(&self, text: &str) -> Option<Sym> {
        self.find_hashed(text, hash(text))
    }

    #[inline]
    fn find_hashed(&self, text: &str, hash: u32) -> Option<Sym> {
        self.table.find(hash, |id| self.text.as_bytes()[self.range(Sym(id))] == *text.as_bytes()).map(Sym)
    }

    #[inline(always)]
    fn range(&self, name: Sym) -> std::ops::Range<usize> {
        self.bounds[name.0 as usize] as usize..self.bounds[name.0 as usize + 1] as usize
    }

    #[inline]
    pub(crate) fn text(&self, name: Sym) -> &str {
        &self.text[self.range(name)]
    }

    #[inline]
    pub(crate) fn len(&self, name: Sym) -> usize {
        let range = self.range(name);
        range.end - range.start
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(self.bounds.as_slice()) + self.table.bytes()
    }
}

/// A table with a slot for every string, so that a look-up needs no hashing.
pub(crate) struct BySym<T>(Vec<Option<T>>);

impl<T> Default for BySym<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> BySym<T> {
    #[inline]
    pub(crate) fn get(&self, name: Sym) -> Option<T> {
        *self.0.get(name.0 as usize)?
    }

    pub(crate) fn set(&mut self, name: Sym, value: Option<T>) {
        let index = name.0 as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        self.0[index] = value;
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
