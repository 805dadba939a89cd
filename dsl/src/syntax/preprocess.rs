//! Includes, `#ifdef` and comments. What remains goes into one [`Stream`].

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::includes::{Fault, Library, Root};
use super::stream::{Stream, StreamBuilder};
use super::{is_word_byte, leading_word};
use crate::diagnostics::{Diagnostic, Inclusion, Segment, SourceMap, Sources, Span};
use crate::{Loader, limits};

pub(crate) struct Preprocessed {
    pub stream: Stream,
    pub sources: Sources,
    /// If there are any, the stream lacks some of the description.
    pub errors: Vec<Diagnostic>,
}

pub(crate) fn preprocess(loader: &Loader, root: Root<'_>) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        library: Library::new(loader),
        out: StreamBuilder::default(),
        inclusions: Vec::new(),
        macros: loader.defines.iter().cloned().collect(),
        open_files: Vec::new(),
        region_ends: FxHashMap::default(),
        scanned: 0,
        faults: Vec::new(),
    };
    for name in loader.defines.iter().filter(|name| macro_name(name) != Some(name)) {
        preprocessor.faults.push((format!("cannot define `{name}`, which is not a macro's name").into(), None));
    }
    match preprocessor.library.root(root) {
        Ok(file) => preprocessor.root(file),
        Err(fault) => preprocessor.faults.push((fault, None)),
    }
    preprocessor.finish()
}

/// The macro's name at the start of `text`.
fn macro_name(text: &str) -> Option<&str> {
    Some(leading_word(text)).filter(|name| name.starts_with(|first: char| !first.is_ascii_digit()))
}

/// An inclusion, and a range of its text.
type Place = (u32, Range<usize>);

/// A fault was reported, after which there is no telling how the text goes on.
struct Abandoned;

struct Preprocessor<'a> {
    library: Library<'a>,
    out: StreamBuilder,
    inclusions: Vec<Inclusion>,
    macros: FxHashSet<String>,
    /// The files being read, each with how many macros were defined when it was entered.
    open_files: Vec<(u32, usize)>,
    /// Where the inactive region that starts at an offset of a file ends, so a guarded header is scanned once.
    region_ends: FxHashMap<(u32, usize), usize>,
    scanned: usize,
    faults: Vec<(Fault, Option<Place>)>,
}

/// One inclusion as it is being read.
struct Cursor<'a> {
    text: &'a str,
    at: usize,
    file: u32,
    inclusion: u32,
    /// The open `#ifdef`s, and whether each has had its `#else`.
    conditions: Vec<(Range<usize>, bool)>,
}

impl Cursor<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn line_end(&self) -> usize {
        self.rest().find('\n').map_or(self.text.len(), |length| self.at + length)
    }

    /// The directive that starts here, without its `#`.
    fn directive(&self) -> Option<&'static str> {
        let rest = self.rest().strip_prefix('#')?;
        let name = ["ifdef", "ifndef", "else", "endif", "define"].into_iter().find(|name| rest.starts_with(name))?;
        let after = &rest[name.len()..];
        (after.is_empty() || [" ", "\t", "\n", "//", "/*"].iter().any(|end| after.starts_with(end))).then_some(name)
    }

    /// The end of the string that starts here, or of its line if it is not closed.
    fn string_end(&self) -> usize {
        let (bytes, mut at) = (self.text.as_bytes(), self.at + 1);
        while at < bytes.len() {
            match bytes[at] {
                b'"' | b'\n' => return at + 1,
                b'\\' if at + 1 < bytes.len() => at += 2,
                _ => at += 1,
            }
        }
        at
    }
}

impl Preprocessor<'_> {
    fn root(&mut self, file: u32) {
        if self.read(file, None).is_err() {
            // The last statement is cut off, and may be the one that is too large to parse.
            let stream = &mut self.out.stream;
            stream.boundaries.retain(|&boundary| boundary as usize <= stream.text.len());
            stream.text.truncate(stream.boundaries.last().map_or(0, |&boundary| boundary as usize));
        }
    }

    fn report(&mut self, cursor: &Cursor<'_>, range: Range<usize>, fault: impl Into<Fault>) -> Abandoned {
        self.faults.push((fault.into(), Some((cursor.inclusion, range))));
        Abandoned
    }

    fn read(&mut self, file: u32, from: Option<Place>) -> Result<(), Abandoned> {
        let text = Arc::clone(&self.library.files[file as usize].text);
        let inclusion = self.inclusions.len() as u32;
        self.inclusions.push(Inclusion { file, from });
        self.open_files.push((file, self.macros.len()));
        let cursor = &mut Cursor { text: &text, at: 0, file, inclusion, conditions: Vec::new() };
        let mut line_start = true;
        loop {
            let before = cursor.at;
            line_start |= self.skip_trivia(cursor, true)?;
            self.scanned += cursor.at - before;
            if cursor.at > before {
                self.out.space();
            }
            if cursor.at == text.len() {
                break;
            }
            match cursor.directive() {
                Some(directive) if line_start => self.directive(cursor, directive)?,
                _ => self.tokens(cursor)?,
            }
            line_start = false;
        }
        self.out.space();
        self.open_files.pop();
        match cursor.conditions.pop() {
            Some((range, _)) => {
                let line = self.library.files[file as usize].line_at(range.start).0 + 1;
                let message = format!("the file ends without an `#endif` for the `{}` on line {line}", &text[range]);
                Err(self.report(cursor, text.len()..text.len(), message))
            }
            None => Ok(()),
        }
    }

    /// Skips blanks and comments, and says whether a line ended among them.
    fn skip_trivia(&mut self, cursor: &mut Cursor<'_>, across_lines: bool) -> Result<bool, Abandoned> {
        let (bytes, mut line_ended) = (cursor.text.as_bytes(), false);
        while cursor.at < bytes.len() {
            match bytes[cursor.at] {
                b' ' | b'\t' | b'\x0c' => cursor.at += 1,
                b'\n' if across_lines => (cursor.at, line_ended) = (cursor.at + 1, true),
                b'/' if bytes.get(cursor.at + 1) == Some(&b'/') => cursor.at = cursor.line_end(),
                b'/' if bytes.get(cursor.at + 1) == Some(&b'*') => self.skip_block_comment(cursor)?,
                _ => break,
            }
        }
        Ok(line_ended)
    }

    fn skip_block_comment(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Abandoned> {
        let (start, mut depth) = (cursor.at, 0);
        loop {
            match &cursor.text.as_bytes()[cursor.at..] {
                [b'/', b'*', ..] => (cursor.at, depth) = (cursor.at + 2, depth + 1),
                [b'*', b'/', ..] => (cursor.at, depth) = (cursor.at + 2, depth - 1),
                [_, ..] => cursor.at += 1,
                [] => return Err(self.report(cursor, start..start + 2, "this comment is never closed".to_owned())),
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Copies tokens and the single spaces between them, up to other trivia or through an `include`.
    fn tokens(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Abandoned> {
        let (bytes, start) = (cursor.text.as_bytes(), cursor.at);
        let (mut at, mut outcome) = (start, Ok(false));
        while at < bytes.len() {
            let (first, byte) = (at, bytes[at]);
            at += 1;
            let next = if at < bytes.len() { bytes[at] } else { b'\n' };
            match byte {
                _ if is_word_byte(byte) || byte == b'$' => {
                    while at < bytes.len() && is_word_byte(bytes[at]) {
                        at += 1;
                    }
                    if let b"include" = &bytes[first..at] {
                        (at, outcome) = (first, Ok(true));
                        break;
                    }
                    self.out.word(&bytes[first..at], first - start);
                }
                b' ' if next > b' ' && next != b'/' => continue,
                b' ' | b'\t' | b'\n' | b'\x0c' => {
                    at = first;
                    break;
                }
                b'/' if next == b'/' || next == b'*' => {
                    at = first;
                    break;
                }
                b'"' => {
                    cursor.at = first;
                    at = cursor.string_end();
                    self.out.tokens += 1;
                }
                b'[' if next == b'{' => match cursor.text[at + 1..].find("}]") {
                    Some(length) => (at, self.out.tokens) = (at + length + 3, self.out.tokens + 1),
                    None => {
                        let message = "this code block has no closing `}]`".to_owned();
                        (at, outcome) = (first, Err(self.report(cursor, first..first + 2, message)));
                        break;
                    }
                },
                b'(' | b'[' | b'{' | b'<' => {
                    (self.out.depth, self.out.tokens) = (self.out.depth + 1, self.out.tokens + 1)
                }
                b')' | b']' | b'}' | b'>' | b';' => self.out.closer(byte, at - start),
                b'?' | b'#' => self.out.tokens += 1,
                _ => continue,
            }
            if let Some(message) = self.out.passed_limit() {
                outcome = Err(self.report(cursor, first..at, message));
                break;
            }
        }
        self.charge(cursor, start..at, at - start)?;
        self.out.copy(&cursor.text[start..at], cursor.inclusion, start);
        cursor.at = at;
        if outcome? { self.include(cursor) } else { Ok(()) }
    }

    fn charge(&mut self, cursor: &Cursor<'_>, range: Range<usize>, bytes: usize) -> Result<(), Abandoned> {
        self.scanned += bytes;
        if self.scanned > limits::TEXT {
            let message = limits::passed_size("the text of all included files", limits::TEXT);
            return Err(self.report(cursor, range.start..range.start + 1, message));
        }
        Ok(())
    }

    fn include(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Abandoned> {
        // What an inclusion costs apart from its text, so that empty files count towards the limit too.
        const OVERHEAD: usize = 128;
        let keyword = cursor.at..cursor.at + "include".len();
        cursor.at = keyword.end;
        self.skip_trivia(cursor, true)?;
        let quoted = cursor.at..if cursor.rest().starts_with('"') { cursor.string_end() } else { cursor.at };
        let Some(name) = cursor.text[quoted.clone()].strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
            return Err(self.report(cursor, keyword, "expected a file name in quotes after `include`".to_owned()));
        };
        cursor.at = quoted.end;
        self.out.space();
        self.charge(cursor, quoted.clone(), OVERHEAD + quoted.end - keyword.start)?;
        let fault = match self.library.include(&name.replace("\\\\", "\\"), cursor.file) {
            // With no new macro, the file would take the same path again.
            Ok(file) if self.open_files.contains(&(file, self.macros.len())) => Fault {
                message: format!("include cycle: `{name}` is already being read"),
                note: Some("a file that may be reached twice needs an `#ifndef` guard".to_owned()),
            },
            Ok(_) if self.open_files.len() > limits::INCLUDE_DEPTH => {
                return Err(self.report(
                    cursor,
                    quoted,
                    limits::passed("the depth of includes", limits::INCLUDE_DEPTH),
                ));
            }
            Ok(file) => return self.read(file, Some((cursor.inclusion, quoted))),
            Err(fault) => fault,
        };
        let abandoned = self.report(cursor, quoted, fault);
        if self.faults.len() < limits::ERRORS { Ok(()) } else { Err(abandoned) }
    }

    fn directive(&mut self, cursor: &mut Cursor<'_>, directive: &str) -> Result<(), Abandoned> {
        let range = cursor.at..cursor.at + 1 + directive.len();
        let name = self.directive_line(cursor, directive)?;
        self.charge(cursor, range.clone(), cursor.at - range.start)?;
        match (directive, cursor.conditions.last_mut()) {
            ("define", _) => _ = self.macros.insert(name.to_owned()),
            ("ifdef" | "ifndef", _) => {
                cursor.conditions.push((range, false));
                if self.macros.contains(name) != (directive == "ifdef") && self.skip_region(cursor)? == Some("else") {
                    cursor.conditions.last_mut().into_iter().for_each(|(_, had_else)| *had_else = true);
                }
            }
            ("endif", Some(_)) => _ = cursor.conditions.pop(),
            ("else", Some((_, false))) => {
                if self.skip_region(cursor)? == Some("else") {
                    return Err(self.report(
                        cursor,
                        cursor.at..cursor.at,
                        "a second `#else` for one `#ifdef`".to_owned(),
                    ));
                }
            }
            ("else", Some(_)) => {
                return Err(self.report(cursor, range, "a second `#else` for one `#ifdef`".to_owned()));
            }
            _ => return Err(self.report(cursor, range, format!("`#{directive}` without an `#ifdef` or `#ifndef`"))),
        }
        Ok(())
    }

    /// Reads the directive at the cursor to the end of its line, and gives its macro's name, if it takes one.
    fn directive_line<'t>(&mut self, cursor: &mut Cursor<'t>, directive: &str) -> Result<&'t str, Abandoned> {
        let range = cursor.at..cursor.at + 1 + directive.len();
        cursor.at = range.end;
        let mut name = "";
        if !matches!(directive, "else" | "endif") {
            cursor.at = cursor.text.len() - cursor.rest().trim_start_matches([' ', '\t']).len();
            name = macro_name(&cursor.text[cursor.at..]).unwrap_or_default();
            if name.is_empty() {
                return Err(self.report(cursor, range, format!("expected a macro's name after `#{directive}`")));
            }
            cursor.at += name.len();
        }
        self.skip_trivia(cursor, false)?;
        if cursor.at < cursor.line_end() {
            let message = format!("only a comment may follow `#{directive}` on its line");
            return Err(self.report(cursor, cursor.at..cursor.line_end(), message));
        }
        Ok(name)
    }

    /// Skips an inactive region and the directive that ends it, which it names.
    fn skip_region(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<&'static str>, Abandoned> {
        let key = (cursor.file, cursor.at);
        cursor.at = self.region_ends.get(&key).copied().unwrap_or(cursor.at);
        let mut depth = 0;
        loop {
            self.skip_trivia(cursor, true)?;
            let start = cursor.at;
            let Some(directive) = cursor.directive().filter(|&directive| directive != "define") else {
                cursor.at = cursor.line_end();
                if cursor.at == cursor.text.len() {
                    return Ok(None);
                }
                continue;
            };
            self.directive_line(cursor, directive)?;
            match directive {
                "ifdef" | "ifndef" => depth += 1,
                _ if depth > 0 => depth -= usize::from(directive == "endif"),
                _ => {
                    self.region_ends.insert(key, start);
                    cursor.conditions.truncate(cursor.conditions.len() - usize::from(directive == "endif"));
                    return Ok(Some(directive));
                }
            }
        }
    }

    /// The faults' text is not in the stream, so each gets a span past its end.
    fn finish(self) -> Preprocessed {
        let StreamBuilder { stream, mut segments, .. } = self.out;
        segments.retain(|segment| (segment.start as usize) < stream.text.len());
        let mut start = stream.text.len() as u32 + 1;
        let mut errors = Vec::new();
        for (fault, place) in self.faults {
            let span = place.map_or(Span::NONE, |(inclusion, range)| {
                segments.push(Segment { start, inclusion, offset: range.start as u32 });
                let span = Span { start, end: start + range.len() as u32 };
                start = span.end + 1;
                span
            });
            errors.push(fault.note.into_iter().fold(Diagnostic::error(fault.message, span), Diagnostic::with_note));
        }
        let map =
            SourceMap { files: self.library.files, missed: self.library.missed, inclusions: self.inclusions, segments };
        Preprocessed { stream, sources: Sources(Arc::new(map)), errors }
    }
}
