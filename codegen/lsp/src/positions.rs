//! Between the protocol's UTF-16 positions and byte offsets.

use lsp_types::{Position, Range};
use tdgen_dsl::Location;

pub(crate) fn range_of(location: Location<'_>) -> Range {
    let (text, bytes) = (location.file_text(), location.range());
    let position = |line: usize, offset: usize| {
        let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
        Position::new(line as u32, text[line_start..offset].encode_utf16().count() as u32)
    };
    let line = location.line() - 1;
    Range::new(position(line, bytes.start), position(line + text[bytes.clone()].matches('\n').count(), bytes.end))
}

/// A position past the end of its line or of the text counts as that end.
pub(crate) fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let before = text[start..].chars().take_while(|&c| {
        units += c.len_utf16();
        c != '\n' && units <= position.character as usize
    });
    start + before.map(char::len_utf8).sum::<usize>()
}
