//! Diagnostics as text, with their source lines.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Location, Severity, Sources};

/// A longer chain of includes is cut short.
const INCLUDES_SHOWN: usize = 8;

struct Mark<'a> {
    kind: AnnotationKind,
    location: Location<'a>,
    text: Option<&'a str>,
}

impl Sources {
    /// The diagnostics with their source lines, in ANSI colours or plain. Each ends with a line break.
    pub fn render(&self, diagnostics: &[Diagnostic], color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let rendered = diagnostics.iter().map(|diagnostic| renderer.render(&[self.group(diagnostic)]) + "\n");
        rendered.collect::<Vec<_>>().join("\n")
    }

    fn group<'a>(&'a self, diagnostic: &'a Diagnostic) -> Group<'a> {
        let level = match diagnostic.0.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut files: Vec<Vec<Mark<'_>>> = Vec::new();
        for mark in self.marks(diagnostic) {
            match files.iter_mut().find(|marks| std::ptr::eq(marks[0].location.file_text(), mark.location.file_text()))
            {
                Some(marks) => marks.push(mark),
                None => files.push(vec![mark]),
            }
        }
        let includes = diagnostic.span().into_iter().flat_map(|span| self.include_chain(span)).take(INCLUDES_SHOWN);
        Group::with_title(level.primary_title(diagnostic.message()))
            .elements(files.iter().map(|marks| snippet(marks)))
            .elements(includes.map(|at| Level::NOTE.message(format!("included from {}:{}", at.file(), at.line()))))
            .elements(diagnostic.notes().map(|note| Level::NOTE.message(printable(note))))
            .elements(diagnostic.helps().map(|help| Level::HELP.message(printable(help))))
    }

    fn marks<'a>(&'a self, diagnostic: &'a Diagnostic) -> Vec<Mark<'a>> {
        let primary = diagnostic.span();
        let mark = |span, text| {
            let kind = if Some(span) == primary { AnnotationKind::Primary } else { AnnotationKind::Context };
            Mark { kind, location: self.location(span), text }
        };
        let (own, others): (Vec<_>, Vec<_>) = diagnostic.labels().partition(|&(span, _)| Some(span) == primary);
        let bare = primary.filter(|_| own.is_empty()).map(|span| mark(span, None));
        bare.into_iter().chain(own.into_iter().chain(others).map(|(span, text)| mark(span, Some(text)))).collect()
    }
}

/// The marked lines of one file. The text before and after them is left out, since the renderer scans all it gets.
fn snippet<'a>(marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let first = marks[0].location;
    let text = first.file_text();
    let (line, start) = marks.iter().map(|mark| mark.location.line_and_start()).min().unwrap_or_default();
    let last = marks.iter().map(|mark| mark.location.range().end).max().unwrap_or(start);
    let end = text[last..].find('\n').map_or(text.len(), |length| last + length);
    Snippet::source(&text[start..end]).path(first.file()).line_start(line + 1).annotations(marks.iter().map(|mark| {
        let range = mark.location.range();
        mark.kind.span(range.start - start..range.end - start).label(mark.text)
    }))
}

/// The renderer passes notes through untouched, and they may quote a description.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
