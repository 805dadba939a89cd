//! Errors and warnings as data, and the places that they point at.

mod dags;
mod render;
mod sources;

use std::fmt;

pub use dags::DagStep;
pub(crate) use sources::{File, Inclusion, Segment, SourceMap};
pub use sources::{Location, Sources, Span};

/// One error or warning: a message, the place at fault, and what helps to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    span: Span,
    labels: Vec<(Span, String)>,
    notes: Vec<String>,
    helps: Vec<String>,
    /// A dag as it is written, and the way to the part of it that is at fault.
    part: Option<(Span, Vec<DagStep>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Severity {
    Error,
    Warning,
    Note,
}

impl Diagnostic {
    fn new(severity: Severity, message: String, span: Span) -> Self {
        Self(Box::new(Parts {
            severity,
            message,
            span,
            labels: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
            part: None,
        }))
    }

    /// An error at `span`.
    pub fn error(message: impl Into<String>, span: Span) -> Self {
        Self::new(Severity::Error, message.into(), span)
    }

    /// A warning at `span`.
    pub fn warning(message: impl Into<String>, span: Span) -> Self {
        Self::new(Severity::Warning, message.into(), span)
    }

    /// An error that belongs to no place in the text, such as a file that cannot be read.
    pub fn unplaced_error(message: impl Into<String>) -> Self {
        Self::error(message, Span::NONE)
    }

    pub(crate) fn note(message: impl Into<String>, span: Span) -> Self {
        Self::new(Severity::Note, message.into(), span)
    }

    /// Marks a place with a few words. The diagnostic's own span may be labelled too.
    #[must_use]
    pub fn with_label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.labels.push((span, text.into()));
        self
    }

    /// Says which part of the dag written at `dag` is at fault. [`Sources::narrow`] then points there.
    #[doc(hidden)]
    #[must_use]
    pub fn with_dag_part(mut self, dag: Span, steps: Vec<DagStep>) -> Self {
        self.0.part = Some((dag, steps));
        self
    }

    /// Adds a fact, shown under the source lines.
    #[must_use]
    pub fn with_note(mut self, text: impl Into<String>) -> Self {
        self.0.notes.push(text.into());
        self
    }

    /// Adds advice, shown under the notes.
    #[must_use]
    pub fn with_help(mut self, text: impl Into<String>) -> Self {
        self.0.helps.push(text.into());
        self
    }

    pub(crate) fn with_only_help(mut self, text: String) -> Self {
        self.0.helps = vec![text];
        self
    }

    /// Whether this is an error, and not a warning or the output of a `dump` statement.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Whether this is a warning.
    pub fn is_warning(&self) -> bool {
        self.0.severity == Severity::Warning
    }

    /// The headline.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place at fault, if there is one.
    pub fn span(&self) -> Option<Span> {
        Some(self.0.span).filter(|&span| span != Span::NONE)
    }

    /// The labelled places, in the order in which they were added.
    pub fn labels(&self) -> impl Iterator<Item = (Span, &str)> {
        self.0.labels.iter().filter(|(span, _)| *span != Span::NONE).map(|(span, text)| (*span, text.as_str()))
    }

    /// The notes.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.0.notes.iter().map(String::as_str)
    }

    /// The advice.
    pub fn helps(&self) -> impl Iterator<Item = &str> {
        self.0.helps.iter().map(String::as_str)
    }
}

/// Where a record came from: its own place, and the `defm` and `foreach` statements that made it.
///
/// It borrows nothing, so a later stage can keep it and report against it.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(crate) span: Span,
    pub(crate) steps: Vec<(Span, String)>,
}

impl Origin {
    /// The record's own place.
    pub fn span(&self) -> Span {
        self.span
    }

    /// An error at the record, with its chain of instantiations.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.trace(Diagnostic::error(message, self.span))
    }

    /// A warning at the record, with its chain of instantiations.
    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.trace(Diagnostic::warning(message, self.span))
    }

    /// Adds the chain of instantiations to a diagnostic that points elsewhere, such as at one field.
    pub fn trace(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.0.labels.extend(self.steps.iter().cloned());
        diagnostic
    }
}

/// Why a description was refused: all its diagnostics, with the text that they point into.
///
/// `Display` and `Debug` both show them with their source lines, so `?` in `main` and `unwrap` read well.
#[derive(Clone)]
pub struct Error {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Bundles diagnostics with the sources that their spans came from.
    pub fn new(sources: Sources, diagnostics: Vec<Diagnostic>) -> Self {
        Self { sources, diagnostics }
    }

    /// The errors, and any warnings among them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that were read.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The diagnostics with their source lines, in ANSI colours or plain.
    pub fn render(&self, color: bool) -> String {
        self.sources.render(&self.diagnostics, color)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// The candidate that a misspelt `name` most likely meant, if any is close. Of equals, the first wins.
///
/// ```
/// assert_eq!(tdgen_dsl::suggest("Latnecy", ["Cost", "Latency"]), Some("Latency"));
/// assert_eq!(tdgen_dsl::suggest("Width", ["Cost", "Latency"]), None);
/// ```
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and nobody types a longer name by hand.
    const LONGEST: usize = 100;
    if name.len() > LONGEST {
        return None;
    }
    let lowercase = name.to_lowercase();
    let reach = (name.len() / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= reach)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach && distance < name.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
