//! Between the protocol's URIs and UTF-16 positions, and paths and byte offsets.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use tdgen_dsl::Location;
use url::Url;

/// The path of a file. A buffer that is no file, such as `untitled:1`, gets a name that is in no folder.
pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_str()).ok()?;
    match url.scheme() {
        "file" => Some(identity(&url.to_file_path().ok()?)),
        _ => Some(uri.as_str().replace(['/', '\\'], "%2F").into()),
    }
}

pub(crate) fn uri_of(path: &Path) -> Option<Uri> {
    // A URL may leave these as they are, and a URI may not.
    let escape = |text: String, mark: char| text.replace(mark, &format!("%{:02X}", mark as u8));
    ['[', ']', '^', '|'].into_iter().fold(Url::from_file_path(path).ok()?.into(), escape).parse().ok()
}

/// One spelling for all paths to a file, which need not be saved yet.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}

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
