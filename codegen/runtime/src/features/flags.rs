//! Reading a string of flags, such as `+neon,-fp16`.

use core::fmt;
use core::hint::select_unpredictable;

use super::names::{NameTable, WINDOW, Window, words};

/// How much of a string [`scan`] takes at a time.
const PART: usize = 254;

/// One entry of a feature string: `+feature` or `-feature`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flag<F> {
    /// The feature that it names.
    pub feature: F,
    /// Whether its sign is `+`.
    pub enable: bool,
}

impl<F> Flag<F> {
    #[doc(hidden)]
    pub fn map<G>(self, convert: impl FnOnce(F) -> G) -> Flag<G> {
        Flag { feature: convert(self.feature), enable: self.enable }
    }
}

impl<F: fmt::Display> fmt::Display for Flag<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.enable { '+' } else { '-' }, self.feature)
    }
}

/// A flag, or the name in it that is unknown.
pub(super) type Entry<'s> = Result<Flag<usize>, &'s str>;

/// Reads the text between two commas. A blank gives `None`.
pub(super) fn parse<'s>(names: &NameTable<'_>, entry: &'s str) -> Option<Entry<'s>> {
    let entry = entry.trim();
    if entry.is_empty() {
        return None;
    }
    let name = entry.strip_prefix(['+', '-']).unwrap_or(entry).trim_start();
    Some(names.find(name).map(|feature| Flag { feature, enable: !entry.starts_with('-') }).ok_or(name))
}

/// The flags of `text` that name a feature.
pub(super) fn known(names: &NameTable<'_>, text: &str) -> impl DoubleEndedIterator<Item = Flag<usize>> {
    text.split(',').filter_map(|entry| parse(names, entry)?.ok())
}

/// Calls `visit` with what [`parse`] gives for each entry, in order, until it fails.
///
/// A sign and an exact name, which is all that tools ever write, are read with no branch on the name's length.
#[inline(always)]
pub(super) fn scan<'s, E>(
    names: &NameTable<'_>,
    mut text: &'s str,
    mut visit: impl FnMut(Entry<'s>) -> Result<(), E>,
) -> Result<(), E> {
    // Windows reach past the end of an entry, so they read a copy that has room for that.
    let mut copy = [0; PART + 2 * WINDOW + 2];
    while !text.is_empty() {
        let copied = text.len().min(PART + 2 * WINDOW + 1);
        copy[..copied].copy_from_slice(&text.as_bytes()[..copied]);
        copy[copied] = b',';

        let (mut at, end) = (0, text.len().min(PART));
        while at < end {
            let (sign, window) = (copy[at], copy[at + 1..].first_chunk().expect("the copy has room"));
            let len = first_stop(window);
            if is_sign(sign)
                && copy[at + 1 + len] == b','
                && let Some(feature) = names.find_prefix(window, len)
            {
                visit(Ok(Flag { feature, enable: sign == b'+' }))?;
                at += len + 2;
            } else if is_sign(sign)
                && len == WINDOW
                && let rest = copy[at + 1 + WINDOW..].first_chunk().expect("the copy has room")
                && let more = first_stop(rest)
                && copy[at + 1 + WINDOW + more] == b','
                && let Some(feature) = names.find_long(window, rest, more)
            {
                visit(Ok(Flag { feature, enable: sign == b'+' }))?;
                at += WINDOW + more + 2;
            } else {
                let (len, entry) = parse_first(names, &text[at..]);
                entry.map_or(Ok(()), &mut visit)?;
                at += len + 1;
            }
        }
        text = text.get(at..).unwrap_or_default();
    }
    Ok(())
}

/// The length and meaning of the first entry.
#[cold]
fn parse_first<'s>(names: &NameTable<'_>, text: &'s str) -> (usize, Option<Entry<'s>>) {
    let entry = text.split_once(',').map_or(text, |(first, _)| first);
    (entry.len(), parse(names, entry))
}

/// One test for both signs, which lie two apart.
#[inline]
fn is_sign(byte: u8) -> bool {
    byte.wrapping_sub(b'+') & !2 == 0
}

/// The position of the first comma, or the window's length. It may stop earlier, at a byte that is not ASCII.
#[inline]
fn first_stop(window: &Window) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // A comma becomes zero, and is the first byte to borrow.
    let in_word = |word: u64| (word ^ (ONES * u64::from(b','))).wrapping_sub(ONES) & ONES << 7;
    let [a, b, c, d] = words(window).map(in_word);
    let (low, low_at) = select_unpredictable(a != 0, (a, 0), (b, 8));
    let (high, high_at) = select_unpredictable(c != 0, (c, 16), (d, 24));
    let (first, first_at) = select_unpredictable(low != 0, (low, low_at), (high, high_at));
    first_at + first.trailing_zeros() as usize / 8
}
