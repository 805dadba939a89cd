//! Takes an `Asm` string apart at its `$names`.

/// A stretch of an `Asm` string.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsmPiece<'a> {
    Text(&'a str),
    /// `$name` or `${name}`.
    Slot(&'a str),
}

/// Splits an `Asm` string at its `$names`. A `$` that starts no name is text.
#[doc(hidden)]
pub fn asm_pieces(mut rest: &str) -> impl Iterator<Item = AsmPiece<'_>> {
    core::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let (piece, after) = leading_slot(rest).unwrap_or_else(|| {
            let skip = first.len_utf8();
            let (text, after) = rest.split_at(rest[skip..].find('$').map_or(rest.len(), |at| at + skip));
            (AsmPiece::Text(text), after)
        });
        rest = after;
        Some(piece)
    })
}

fn leading_slot(text: &str) -> Option<(AsmPiece<'_>, &str)> {
    let text = text.strip_prefix('$')?;
    let (name, after) = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}')?,
        None => text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())),
    };
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_').then_some((AsmPiece::Slot(name), after))
}

/// The view that starts the text after a `$name`, such as the `d` of `:d, `, and the rest of that text.
#[doc(hidden)]
pub fn split_view(text: &str) -> (Option<&str>, &str) {
    let Some(after) = text.strip_prefix(':') else { return (None, text) };
    match after.split_at(after.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(after.len())) {
        ("", _) => (None, text),
        (view, rest) => (Some(view), rest),
    }
}
