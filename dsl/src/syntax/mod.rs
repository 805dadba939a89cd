//! From files to syntax trees: the preprocessor, the pest grammar, and the threads that run it.

mod errors;
mod includes;
mod parallel;
mod preprocess;
mod stream;
mod tree;

pub(crate) use includes::Root;
pub(crate) use parallel::{Item, Items, with_items};
pub(crate) use preprocess::preprocess;
pub(crate) use stream::Stream;
pub(crate) use tree::{Children, Node, Rule};

/// The words that cannot be names.
pub(crate) const KEYWORDS: [&str; 26] = [
    "true",
    "false",
    "bit",
    "bits",
    "int",
    "string",
    "code",
    "dag",
    "list",
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "field",
    "foreach",
    "if",
    "in",
    "include",
    "let",
    "multiclass",
    "then",
];

#[inline(always)]
pub(crate) const fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
}

/// The letters, digits and underscores at the start of `text`.
pub(crate) fn leading_word(text: &str) -> &str {
    &text[..text.bytes().position(|byte| !is_word_byte(byte)).unwrap_or(text.len())]
}
