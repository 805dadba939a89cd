//! Lists of names, and the perfect hash that finds one.
//!
//! Names are hashed and compared as fixed windows with the bytes past the end masked off. Their lengths follow no
//! pattern, so a loop over their bytes would mispredict a branch for each.

/// The bytes that are read at once. Nearly every real name is shorter.
pub(super) const WINDOW: usize = 32;

pub(super) type Window = [u8; WINDOW];

/// A name of at most [`WINDOW`] bytes, padded with zeros.
type Key = [u64; WINDOW / 8];

/// Strings laid end to end, which unlike a slice of `&str` need no relocations.
#[derive(Clone, Copy, Debug)]
pub struct Strings<'a> {
    /// Every string, then any padding.
    pub text: &'a str,
    /// Where each starts, then where the last ends.
    pub starts: &'a [u32],
}

impl<'a> Strings<'a> {
    /// The string at `index`.
    pub const fn get(&self, index: usize) -> &'a str {
        self.text.split_at(self.starts[index + 1] as usize).0.split_at(self.starts[index] as usize).1
    }
}

/// Distinct names under a hash-and-displace perfect hash.
#[derive(Clone, Copy, Debug)]
pub struct NameTable<'a> {
    /// The names, followed by [`PADDING`](Self::PADDING) bytes.
    pub names: Strings<'a>,
    /// A seed under which `displacements` exist.
    pub seed: u64,
    /// What to add to the hashes in each bucket. The length is a power of two.
    pub displacements: &'a [u16],
    /// The name that each slot holds, or any name for an empty one. The length is a power of two.
    pub slots: &'a [u16],
}

impl<'a> NameTable<'a> {
    /// The bytes that must follow the last name, so that a window fits at each.
    pub const PADDING: usize = WINDOW;

    /// The hash of a name.
    pub fn hash(name: &str, seed: u64) -> u64 {
        name.as_bytes().chunks(WINDOW).fold(seed, |state, chunk| mix(padded_key(chunk), chunk.len(), state))
    }

    /// The bucket of a hash, among a power of two.
    #[inline]
    pub fn bucket(hash: u64, buckets: usize) -> usize {
        (hash >> 32) as usize & (buckets - 1)
    }

    /// The slot of a hash, among a power of two.
    #[inline]
    pub fn slot(hash: u64, displacement: u16, slots: usize) -> usize {
        (hash as usize).wrapping_add(displacement.into()) & (slots - 1)
    }

    /// The number of names.
    pub const fn len(&self) -> usize {
        self.names.starts.len() - 1
    }

    /// Whether there is no name.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name at `index`.
    pub const fn name(&self, index: usize) -> &'a str {
        self.names.get(index)
    }

    /// Every name, in order.
    pub fn iter(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = self.names;
        (0..self.len()).map(move |index| names.get(index))
    }

    /// The position of `name`. Letter case is forgiven where only one name then fits.
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let short = (name.len() <= WINDOW).then(|| self.find_key(padded_key(name.as_bytes()), name.len()));
        short.flatten().or_else(|| self.find_unusual(name))
    }

    /// The position of the name that is exactly the first `len` bytes of `window`.
    #[inline(always)]
    pub(super) fn find_prefix(&self, window: &Window, len: usize) -> Option<usize> {
        self.find_key(masked_key(window, len), len)
    }

    /// The position of the name that is exactly all of `first` and then `more` bytes of `rest`, as many of SystemZ's
    /// are.
    #[inline(always)]
    pub(super) fn find_long(&self, first: &Window, rest: &Window, more: usize) -> Option<usize> {
        let tail = masked_key(rest, more);
        let index = self.candidate(mix(tail, more, mix(words(first), WINDOW, self.seed)));
        let &[start, end] = self.names.starts.get(index..)?.first_chunk()?;
        let (head, stored) = self.names.text.as_bytes().get(start as usize..)?.split_first_chunk()?;
        let is_equal = (end - start) as usize == WINDOW + more && head == first;
        (is_equal && masked_key(stored.first_chunk()?, more) == tail).then_some(index)
    }

    #[inline(always)]
    fn find_key(&self, key: Key, len: usize) -> Option<usize> {
        let index = self.candidate(mix(key, len, self.seed));
        let &[start, end] = self.names.starts.get(index..)?.first_chunk()?;
        let stored = masked_key(self.names.text.as_bytes().get(start as usize..)?.first_chunk()?, len);
        let difference = (0..key.len()).fold(0, |bits, word| bits | key[word] ^ stored[word]);
        (difference == 0 && (end - start) as usize == len).then_some(index)
    }

    #[inline]
    fn candidate(&self, hash: u64) -> usize {
        let displacement = self.displacements[Self::bucket(hash, self.displacements.len())];
        self.slots[Self::slot(hash, displacement, self.slots.len())].into()
    }

    #[cold]
    fn find_unusual(&self, name: &str) -> Option<usize> {
        let index = self.candidate(Self::hash(name, self.seed));
        if index < self.len() && self.name(index) == name {
            return Some(index);
        }
        let mut alike = self.iter().enumerate().filter(|(_, known)| known.eq_ignore_ascii_case(name));
        alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
    }
}

#[inline]
pub(super) fn words(window: &Window) -> Key {
    core::array::from_fn(|word| u64::from_le_bytes(window.as_chunks().0[word]))
}

#[inline]
fn masked_key(window: &Window, len: usize) -> Key {
    const MASKS: [Window; 2] = [[0xff; WINDOW], [0; WINDOW]];
    let mask = words(MASKS.as_flattened()[WINDOW - len..].first_chunk().expect("the length is within a window"));
    let bytes = words(window);
    core::array::from_fn(|word| bytes[word] & mask[word])
}

#[inline]
fn padded_key(name: &[u8]) -> Key {
    let mut window = [0; WINDOW];
    match name.len().checked_sub(4) {
        // Overlapping moves of a fixed size, where `memcpy` would branch on the length.
        Some(last) => (0..WINDOW).step_by(4).map(|at| at.min(last)).for_each(|at| {
            window[at..at + 4].copy_from_slice(&name[at..at + 4]);
        }),
        None => window[..name.len()].copy_from_slice(name),
    }
    words(&window)
}

#[inline]
fn mix([a, b, c, d]: Key, len: usize, seed: u64) -> u64 {
    let fold = |x: u64, y: u64| {
        let product = u128::from(x) * u128::from(y);
        product as u64 ^ (product >> 64) as u64
    };
    fold(a ^ seed, b ^ 0x9e37_79b9_7f4a_7c15).wrapping_add(fold(c ^ seed, d ^ 0xd1b5_4a32_d192_ed03)) ^ len as u64
}
