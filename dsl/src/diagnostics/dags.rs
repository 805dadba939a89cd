//! Finds a part of a dag in its text. Equal dags are one value, so a value cannot know where it was written.

use super::{Diagnostic, Sources, Span};

/// One step into a dag.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DagStep {
    /// Which argument to take.
    pub position: usize,
    /// How many arguments the dag has.
    pub count: usize,
}

impl Sources {
    /// Points a diagnostic at the faulty part of its dag, as far as the text spells that dag out.
    #[doc(hidden)]
    pub fn narrow(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some((mut span, steps)) = diagnostic.0.part.take() else { return diagnostic };
        // A dag in a bundled class is nothing that its user can mend.
        if self.is_bundled(span) && !self.is_bundled(diagnostic.0.span) {
            return diagnostic;
        }
        for DagStep { position, count } in steps {
            match self.arguments(span).filter(|arguments| arguments.len() == count) {
                Some(arguments) => span = arguments[position],
                None => break,
            }
        }
        let record = std::mem::replace(&mut diagnostic.0.span, span);
        let line = |span| (self.location(span).file(), self.location(span).line());
        if line(record) == line(span) { diagnostic } else { diagnostic.with_label(record, "in this record") }
    }

    /// The arguments of the dag that is written at `span`, if one is.
    fn arguments(&self, span: Span) -> Option<Vec<Span>> {
        let text: Vec<u8> = (span.start..span.end).map(|at| self.0.byte(at)).collect::<Option<_>>()?;
        let inner = text.trim_ascii_end().strip_prefix(b"(")?.strip_suffix(b")")?;
        let (mut depth, mut is_quoted, mut is_escaped) = (0_u32, false, false);
        // The operator ends at the first blank after it, and each argument at a comma.
        let mut ends = Vec::new();
        for (at, &byte) in inner.iter().enumerate().skip_while(|(_, byte)| byte.is_ascii_whitespace()) {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b')' | b']' | b'}' | b'>' => depth = depth.checked_sub(1)?,
                b',' if depth == 0 => ends.push(at),
                _ if depth == 0 && ends.is_empty() && byte.is_ascii_whitespace() => ends.push(at),
                _ => {}
            }
        }
        ends.push(inner.len());
        let argument = |pair: &[usize]| {
            let text = &inner[pair[0] + 1..pair[1]];
            let start = span.start + 1 + (pair[1] - text.trim_ascii_start().len()) as u32;
            Span { start, end: start + text.trim_ascii().len() as u32 }
        };
        Some(ends.windows(2).map(argument).collect())
    }
}
