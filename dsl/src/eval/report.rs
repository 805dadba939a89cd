//! Gathers diagnostics, and keeps the consequences of one mistake from being reported as more.

use rustc_hash::FxHashSet;

use super::{Eval, Evaluator, Stop};
use crate::diagnostics::{Diagnostic, Span, suggest};
use crate::limits;
use crate::store::{DefId, Kind, Sym, Trail, Ty, Val};

#[derive(Default)]
pub(super) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    /// Where there is an error already. A loop would repeat it for every record.
    faulty: FxHashSet<(Option<Span>, Span)>,
    /// How often an error was not shown, as it followed from another or repeated one.
    repeats: usize,
    /// Text was lost, so that any name or brace may be missing. Only syntax errors are still reported.
    pub muted: bool,
    /// A limit was passed, and nothing more is evaluated.
    pub halted: bool,
    /// Names whose definitions failed.
    pub lost_names: FxHashSet<Sym>,
    /// How the names start that a failed `defm` or loop would have defined.
    pub lost_prefixes: Vec<String>,
}

impl Report {
    pub(super) fn new(earlier: &[Diagnostic]) -> Self {
        Self { diagnostics: earlier.to_vec(), errors: earlier.len(), muted: !earlier.is_empty(), ..Self::default() }
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(super) fn error(&mut self, error: Diagnostic) {
        if self.errors < limits::ERRORS {
            self.diagnostics.push(error);
        } else if !self.halted {
            self.diagnostics.push(Diagnostic::unplaced_error(limits::passed("the number of errors", limits::ERRORS)));
            self.halted = true;
        }
        self.errors += 1;
    }

    /// Errors are slow to describe, so a huge loop that fails on every turn is cut short.
    fn repeat(&mut self) {
        self.repeats += usize::from(self.has_errors());
        self.halted |= self.repeats > limits::REPEATED_ERRORS;
    }

    /// Whether an error points at `span` already, so that another would not be shown.
    pub(super) fn mentions(&self, span: Span) -> bool {
        self.faulty.iter().any(|&(at, cause)| at == Some(span) || cause == span)
    }

    pub(super) fn remark(&mut self, remark: Diagnostic) {
        if self.diagnostics.len() < limits::WARNINGS {
            self.diagnostics.push(remark);
        } else if self.diagnostics.len() == limits::WARNINGS {
            let message = limits::passed("the number of warnings and dumps", limits::WARNINGS);
            self.diagnostics.push(Diagnostic::warning(message, Span::NONE));
        }
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}

/// A record that is being worked on.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub name: Val,
    pub span: Span,
    pub trail: Trail,
    pub broken: bool,
    /// Set in its last pass.
    pub def: Option<DefId>,
}

impl Evaluator<'_> {
    /// Reports an error, with the records and expansions that led to it.
    pub(super) fn emit(&mut self, error: Diagnostic) -> Stop {
        let cause = error.labels().next().map_or(Span::NONE, |(span, _)| span);
        if !self.report.muted && self.report.faulty.insert((error.span(), cause)) {
            let error = self.traced(error);
            self.report.error(error);
        } else {
            self.report.repeat();
        }
        Stop
    }

    pub(super) fn traced(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        // The innermost few and the outermost tell the story of a deep recursion.
        const INNERMOST: usize = 4;
        let mut shown: Vec<_> =
            diagnostic.span().into_iter().chain(diagnostic.labels().map(|(span, _)| span)).collect();
        let inner = self.subjects.len().saturating_sub(INNERMOST);
        for subject in self.subjects[inner..].iter().rev().chain(self.subjects[..inner].first()) {
            let is_being_read = |span: Span| self.statement.contains(span) && self.statement.contains(subject.span);
            if !shown.contains(&subject.span) && !diagnostic.span().is_some_and(is_being_read) {
                diagnostic = diagnostic.with_label(subject.span, format!("in {}", self.describe_record(subject.name)));
                shown.push(subject.span);
            }
            diagnostic = self.store.origin(subject.span, subject.trail).trace(diagnostic);
        }
        diagnostic
    }

    #[cold]
    pub(super) fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Eval<T> {
        Err(self.emit(Diagnostic::error(message, span)))
    }

    /// An error in the expression being folded. If that is written elsewhere, the record that used it is at fault.
    #[cold]
    pub(super) fn fail_fold<T>(&mut self, message: impl Into<String>) -> Eval<T> {
        match self.subjects.last() {
            Some(subject) if subject.broken => Err(Stop),
            Some(subject) if !(self.statement.contains(self.site) && self.statement.contains(subject.span)) => {
                let error = Diagnostic::error(message, subject.span).with_label(self.site, "while evaluating this");
                Err(self.emit(error))
            }
            Some(subject) => {
                let record = format!("in {}", self.describe_record(subject.name));
                Err(self.emit(Diagnostic::error(message, self.site).with_label(subject.span, record)))
            }
            None => self.fail(self.site, message),
        }
    }

    /// Reports a limit, and ends all evaluation.
    #[cold]
    pub(super) fn halt<T>(&mut self, message: String) -> Eval<T> {
        if !self.report.halted {
            let span = if self.statement.contains(self.site) { self.site } else { self.statement_keyword() };
            let error = self.traced(Diagnostic::error(message, span));
            self.report.error(error);
            self.report.halted = true;
        }
        Err(Stop)
    }

    pub(super) fn statement_keyword(&self) -> Span {
        let length = crate::syntax::leading_word(self.text_at(self.statement)).len().max(1);
        Span { start: self.statement.start, end: self.statement.start + length as u32 }
    }

    /// Reports a value that is not of the type that its place needs.
    #[cold]
    pub(super) fn mismatch<T>(&mut self, span: Span, value: Val, expected: &str) -> Eval<T> {
        self.fail(span, format!("expected {expected}, found {}", self.describe(value)))
    }

    /// Reports a value that cannot be stored in `place`.
    #[cold]
    pub(super) fn misfit(&self, value: Val, place: &str, ty: Ty) -> String {
        let (name, found) = (self.store.type_name(ty), self.describe(value));
        match self.store.as_int(value) {
            Some(int) if self.store.type_of(value) == Ty::INT && self.store.converts(Ty::INT, ty) => {
                format!("{int} does not fit in {place}, whose type is `{name}`")
            }
            _ => format!("{place} is of type `{name}`, and cannot be {found}"),
        }
    }

    pub(super) fn describe(&self, value: Val) -> String {
        match self.store.type_of(value) {
            Ty::UNSET => "`?`".to_owned(),
            Ty::RECORD if !value.is_open() => format!("`{}`, a record of no class", self.store.brief(value)),
            ty => format!("`{}` of type `{}`", self.store.brief(value), self.store.type_name(ty)),
        }
    }

    pub(super) fn describe_record(&self, name: Val) -> String {
        match name.as_text() {
            _ if self.store.is(name, Kind::AnonymousName) => "this anonymous record".to_owned(),
            Some(name) => format!("`{}`", self.spelling(name)),
            None => "this record".to_owned(),
        }
    }

    /// Whether `name` would exist, had an earlier statement not failed.
    pub(super) fn is_lost(&self, name: Sym) -> bool {
        let report = &self.report;
        report.muted
            || report.lost_names.contains(&name)
            || report.lost_prefixes.iter().any(|prefix| self.spelling(name).starts_with(prefix))
    }

    /// Adds the nearest of `candidates` to an error about the unknown `name`.
    pub(super) fn with_suggestion(
        &self,
        error: Diagnostic,
        name: Sym,
        candidates: impl Iterator<Item = Sym>,
    ) -> Diagnostic {
        if self.report.muted || error.span().is_some_and(|span| self.report.mentions(span)) {
            return error;
        }
        match suggest(self.spelling(name), candidates.map(|candidate| self.spelling(candidate))) {
            Some(near) => error.with_help(format!("did you mean `{near}`?")),
            None => error,
        }
    }
}
