//! The files that were read, and the way back from a [`Span`] to a line in one of them.
//!
//! The preprocessor splices all files into one stream, without comments and inactive regions. A span is a range of
//! that stream, so it also tells which `include` brought its text in.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A stretch of a description's text. The [`Sources`] that it came with say where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) const NONE: Self = Self { start: u32::MAX, end: u32::MAX };

    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Whether `inner` lies within this span.
    pub fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

#[derive(Debug, Default)]
pub(crate) struct File {
    pub name: String,
    /// Absent for bundled and inline text.
    pub path: Option<PathBuf>,
    pub bundled: bool,
    pub text: Arc<str>,
    pub line_starts: OnceLock<Vec<usize>>,
}

impl File {
    /// The line that holds `offset`, counted from zero, and where that line starts.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self
            .line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|&start| start <= offset) - 1;
        (line, starts[line])
    }
}

/// One reading of a file. A file that is included twice has two.
#[derive(Debug)]
pub(crate) struct Inclusion {
    pub file: u32,
    /// The inclusion that holds the `include` directive, and the range of its quoted name there.
    pub from: Option<(u32, Range<usize>)>,
}

/// From `start` on, the stream is a copy of an inclusion's text from `offset` on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub start: u32,
    pub inclusion: u32,
    pub offset: u32,
}

#[derive(Debug, Default)]
pub(crate) struct SourceMap {
    pub files: Vec<File>,
    pub missed: Vec<PathBuf>,
    pub inclusions: Vec<Inclusion>,
    pub segments: Vec<Segment>,
}

impl SourceMap {
    fn position(&self, at: u32) -> Option<(u32, usize)> {
        let segment = self.segments[..self.segments.partition_point(|segment| segment.start <= at)].last()?;
        Some((segment.inclusion, segment.offset as usize + (at - segment.start) as usize))
    }

    /// The byte of the stream at this place. A comment is one byte, which is no bracket.
    pub(super) fn byte(&self, at: u32) -> Option<u8> {
        let (inclusion, offset) = self.position(at)?;
        self.file(inclusion).text.as_bytes().get(offset).copied()
    }

    /// The inclusion in which `span` starts, and the span's range there.
    pub(crate) fn place(&self, span: Span) -> Option<(u32, Range<usize>)> {
        if span == Span::NONE {
            return None;
        }
        let (inclusion, start) = self.position(span.start)?;
        let end = match self.position(span.end.saturating_sub(1)) {
            Some((last, offset)) if last == inclusion && span.end > span.start => offset + 1,
            _ => start,
        };
        let text = &self.file(inclusion).text;
        Some((inclusion, text.floor_char_boundary(start)..text.ceil_char_boundary(end.max(start))))
    }

    pub(crate) fn file(&self, inclusion: u32) -> &File {
        &self.files[self.inclusions[inclusion as usize].file as usize]
    }
}

/// The text of every file in a description. Cloning it is cheap.
#[derive(Clone, Default)]
pub struct Sources(pub(crate) Arc<SourceMap>);

impl Sources {
    /// Each file that was read from disk, once, in the order of first reading: what a build must watch.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.files.iter().filter_map(|file| file.path.as_deref())
    }

    /// Each path at which a file was looked for, and not found. A new file there would change what is read.
    pub fn missed_paths(&self) -> impl Iterator<Item = &Path> {
        self.0.missed.iter().map(PathBuf::as_path)
    }

    /// The name of the file that loading started from, unless that could not be read.
    pub fn root(&self) -> Option<&str> {
        self.0.files.first().map(|file| file.name.as_str())
    }

    /// Whether `span` lies in text from [`Loader::bundled`](crate::Loader::bundled).
    pub fn is_bundled(&self, span: Span) -> bool {
        self.location(span).file.is_some_and(|file| file.bundled)
    }

    pub(crate) fn has_bundled_text(&self) -> bool {
        self.0.files.iter().any(|file| file.bundled)
    }

    /// The file, line and column of `span`.
    pub fn location(&self, span: Span) -> Location<'_> {
        match self.0.place(span) {
            Some((inclusion, range)) => Location::new(self.0.file(inclusion), range),
            None => Location { file: None, start: 0, end: 0 },
        }
    }

    /// The text at `span`, as it was written.
    pub fn text(&self, span: Span) -> &str {
        let location = self.location(span);
        &location.file_text()[location.range()]
    }

    /// The `include` directives through which `span` was read, innermost first.
    pub fn include_chain(&self, span: Span) -> impl Iterator<Item = Location<'_>> {
        let from = |inclusion: u32| self.0.inclusions[inclusion as usize].from.clone();
        let first = self.0.place(span).and_then(|(inclusion, _)| from(inclusion));
        std::iter::successors(first, move |(inclusion, _)| from(*inclusion))
            .map(|(inclusion, range)| Location::new(self.0.file(inclusion), range))
    }

    /// Every `include` directive that was followed, with the start of the file that it names.
    pub fn includes(&self) -> impl Iterator<Item = (Location<'_>, Location<'_>)> {
        self.0.inclusions.iter().filter_map(|included| {
            let (parent, range) = included.from.clone()?;
            Some((
                Location::new(self.0.file(parent), range),
                Location::new(&self.0.files[included.file as usize], 0..0),
            ))
        })
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.files.iter().map(|file| &file.name)).finish()
    }
}

/// A place in one file. It displays as `file:line:column`.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    file: Option<&'a File>,
    start: usize,
    end: usize,
}

impl<'a> Location<'a> {
    fn new(file: &'a File, range: Range<usize>) -> Self {
        Self { file: Some(file), start: range.start, end: range.end }
    }

    /// The file's name, as it was given or found.
    pub fn file(&self) -> &'a str {
        self.file.map_or("<unknown>", |file| &file.name)
    }

    /// The file's path, unless its text was bundled or given inline.
    pub fn path(&self) -> Option<&'a Path> {
        self.file?.path.as_deref()
    }

    /// The whole file, without a byte-order mark and with `\n` for each line break.
    pub fn file_text(&self) -> &'a str {
        self.file.map_or("", |file| &file.text)
    }

    /// The bytes of [`file_text`](Self::file_text) that this place covers.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The line on which the place starts, from 1.
    pub fn line(&self) -> usize {
        self.line_and_start().0 + 1
    }

    /// The column at which the place starts, in characters, from 1.
    pub fn column(&self) -> usize {
        self.file_text()[self.line_and_start().1..self.start].chars().count() + 1
    }

    pub(crate) fn line_and_start(&self) -> (usize, usize) {
        self.file.map_or((0, 0), |file| file.line_at(self.start))
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

impl fmt::Debug for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
