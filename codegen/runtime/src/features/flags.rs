//! Reading a string of flags, such as `+neon,-fp16`.

use core::fmt;

use super::names::{NameTable, WINDOW, Window};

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
    text: &'s str,
    mut visit: impl FnMut(Entry<'s>) -> Result<(), E>,
) -> Result<(), E> {
    let bytes = text.as_bytes();
    // A window that would pass the end of the text reads this copy of the end instead.
    let mut tail = [b','; 2 * WINDOW];
    match bytes.last_chunk::<WINDOW>() {
        Some(end) => tail[..WINDOW].copy_from_slice(end),
        None => tail[WINDOW - bytes.len()..WINDOW].copy_from_slice(bytes),
    }

    let mut at = 0;
    while let Some((&sign, rest)) = bytes.get(at..).and_then(<[u8]>::split_first) {
        let copy = &tail[WINDOW.saturating_sub(rest.len())..];
        let source = core::hint::select_unpredictable(rest.len() >= WINDOW, rest, copy);
        let window = source.first_chunk().expect("either source holds a window");
        let len = first_comma(window);
        if matches!(sign, b'+' | b'-')
            && len < WINDOW
            && let Some(feature) = names.find_prefix(window, len)
        {
            visit(Ok(Flag { feature, enable: sign == b'+' }))?;
            at += len + 2;
        } else {
            let (len, entry) = parse_first(names, &text[at..]);
            entry.map_or(Ok(()), &mut visit)?;
            at += len + 1;
        }
    }
    Ok(())
}

/// The length and meaning of the first entry.
#[cold]
fn parse_first<'s>(names: &NameTable<'_>, text: &'s str) -> (usize, Option<Entry<'s>>) {
    let entry = text.split_once(',').map_or(text, |(first, _)| first);
    (entry.len(), parse(names, entry))
}

/// The position of the first comma, or the window's length.
#[inline]
fn first_comma(window: &Window) -> usize {
    let commas = window.iter().enumerate().fold(0u32, |bits, (at, &byte)| bits | u32::from(byte == b',') << at);
    commas.trailing_zeros() as usize
}
