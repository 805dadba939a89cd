//! Sets of features as words, lowest bit first.

use core::fmt;
use core::iter::FusedIterator;

/// A set in a table, as little-endian words.
pub(super) type Row<'a> = &'a [[u8; 8]];

/// Storage for a set: an array in generated code, and a vector where the size is known only at run time.
pub trait Words: AsRef<[u64]> + AsMut<[u64]> {
    /// The empty set of this many words.
    fn empty(words: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    #[inline]
    fn empty(words: usize) -> Self {
        debug_assert_eq!(words, N);
        [0; N]
    }
}

#[cfg(feature = "alloc")]
impl Words for alloc::vec::Vec<u64> {
    fn empty(words: usize) -> Self {
        alloc::vec![0; words]
    }
}

/// Whether `feature` is on.
#[inline]
pub const fn contains(set: &[u64], feature: usize) -> bool {
    set[feature / 64] >> (feature % 64) & 1 != 0
}

/// Sets one bit, with no regard for implications. Returns whether it was clear.
#[inline]
pub const fn insert(set: &mut [u64], feature: usize) -> bool {
    let is_new = !contains(set, feature);
    set[feature / 64] |= 1 << (feature % 64);
    is_new
}

/// The number of features that are on.
#[inline]
pub const fn len(set: &[u64]) -> usize {
    let (mut count, mut word) = (0, 0);
    while word < set.len() {
        count += set[word].count_ones() as usize;
        word += 1;
    }
    count
}

macro_rules! wordwise {
    ($($(#[$doc:meta])* fn $name:ident($a:ident, $b:ident) = $word:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub const fn $name<const N: usize>(mut left: [u64; N], right: [u64; N]) -> [u64; N] {
            let mut word = 0;
            while word < N {
                let ($a, $b) = (left[word], right[word]);
                left[word] = $word;
                word += 1;
            }
            left
        }
    )*};
}

wordwise! {
    /// The features in either set.
    fn union(a, b) = a | b;
    /// The features in both sets.
    fn intersection(a, b) = a & b;
    /// The features in the first set alone.
    fn difference(a, b) = a & !b;
}

/// Whether every feature of `part` is in `whole`.
#[inline]
pub const fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    let (mut extra, mut word) = (0, 0);
    while word < part.len() {
        extra |= part[word] & !whole[word];
        word += 1;
    }
    extra == 0
}

/// The bits that are on, in rising order.
pub fn bits(set: &[u64]) -> FeatureIter<usize, &[u64]> {
    FeatureIter::new(set, |bit| bit)
}

/// Turns on every feature of `row` if `fill` is all ones, and turns them off if it is zero.
#[inline]
pub(super) const fn assign(set: &mut [u64], row: Row<'_>, fill: u64) {
    let mut word = 0;
    while word < set.len() {
        let bits = u64::from_le_bytes(row[word]);
        set[word] = set[word] & !bits | fill & bits;
        word += 1;
    }
}

/// The `fill` with which [`assign`] gives features the value `on`.
#[inline]
pub(super) const fn fill(on: bool) -> u64 {
    (on as u64).wrapping_neg()
}

pub(super) const fn row_contains(row: Row<'_>, feature: usize) -> bool {
    row.as_flattened()[feature / 8] >> (feature % 8) & 1 != 0
}

pub(super) fn row_words(row: Row<'_>) -> impl Iterator<Item = u64> {
    row.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

pub(super) fn row_len(row: Row<'_>) -> u32 {
    row_words(row).map(u64::count_ones).sum()
}

pub(super) fn row_is_within(row: Row<'_>, set: &[u64]) -> bool {
    row_words(row).zip(set).all(|(bits, word)| bits & !word == 0)
}

/// The features of a set, in the byte order of their names.
#[derive(Clone)]
pub struct FeatureIter<F, W> {
    words: W,
    next_word: usize,
    /// What is left of the word before `next_word`.
    pending: u64,
    feature_at: fn(usize) -> F,
}

impl<F, W> FeatureIter<F, W> {
    #[doc(hidden)]
    #[inline]
    pub const fn new(words: W, feature_at: fn(usize) -> F) -> Self {
        Self { words, next_word: 0, pending: 0, feature_at }
    }
}

impl<F, W: AsRef<[u64]>> Iterator for FeatureIter<F, W> {
    type Item = F;

    #[inline]
    fn next(&mut self) -> Option<F> {
        while self.pending == 0 {
            self.pending = *self.words.as_ref().get(self.next_word)?;
            self.next_word += 1;
        }
        let bit = (self.next_word - 1) * 64 + self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some((self.feature_at)(bit))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.pending.count_ones() as usize + len(&self.words.as_ref()[self.next_word..]);
        (left, Some(left))
    }
}

impl<F, W: AsRef<[u64]>> ExactSizeIterator for FeatureIter<F, W> {}

impl<F, W: AsRef<[u64]>> FusedIterator for FeatureIter<F, W> {}

impl<F: fmt::Debug + Clone, W: AsRef<[u64]> + Clone> fmt::Debug for FeatureIter<F, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
