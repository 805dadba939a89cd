//! The preprocessor's output: all live text in one string, and where its statements end.

use crate::diagnostics::Segment;
use crate::limits;

#[derive(Default)]
pub(crate) struct Stream {
    pub text: String,
    /// Offsets at which a statement ends or a record starts, ascending. Parsing can start at any of them.
    pub boundaries: Vec<u32>,
}

/// Builds a [`Stream`], and follows its brackets just far enough to find boundaries and to bound the parser's work.
#[derive(Default)]
pub(super) struct StreamBuilder {
    pub stream: Stream,
    pub segments: Vec<Segment>,
    /// Within a `def` or `class`, where a `;` may only end a field.
    in_record: bool,
    pub depth: usize,
    pub tokens: usize,
}

impl StreamBuilder {
    /// Appends text that stands at `offset` in an inclusion.
    #[inline]
    pub(super) fn copy(&mut self, text: &str, inclusion: u32, offset: usize) {
        let (start, offset) = (self.stream.text.len() as u32, offset as u32);
        let continues = |last: &Segment| last.inclusion == inclusion && last.offset + (start - last.start) == offset;
        if !text.is_empty() && !self.segments.last().is_some_and(continues) {
            self.segments.push(Segment { start, inclusion, offset });
        }
        self.stream.text.push_str(text);
    }

    /// Ends the last token.
    #[inline]
    pub(super) fn space(&mut self) {
        if self.stream.text.as_bytes().last().is_some_and(|&last| last != b' ') {
            self.stream.text.push(' ');
        }
    }

    /// Notes a boundary `ahead` bytes past what was copied so far.
    fn boundary(&mut self, ahead: usize, in_record: bool) {
        self.stream.boundaries.push((self.stream.text.len() + ahead) as u32);
        (self.in_record, self.depth, self.tokens) = (in_record, 0, 0);
    }

    /// Notes a word that starts `ahead` bytes past what was copied so far.
    #[inline]
    pub(super) fn word(&mut self, word: &[u8], ahead: usize) {
        match word {
            b"def" | b"class" => self.boundary(ahead, true),
            b"defm" | b"multiclass" => self.boundary(ahead, false),
            _ => self.tokens += 1,
        }
    }

    /// Notes a closing bracket or a `;` that ends `ahead` bytes past what was copied so far.
    #[inline]
    pub(super) fn closer(&mut self, byte: u8, ahead: usize) {
        if byte != b';' {
            self.depth = self.depth.saturating_sub(1);
        }
        let ends_record = self.depth == 0 && matches!(byte, b';' | b'}');
        if if self.in_record { ends_record } else { byte == b';' } {
            self.boundary(ahead, false);
        }
    }

    /// The limit that the current statement has passed, if any.
    #[inline]
    pub(super) fn passed_limit(&self) -> Option<String> {
        if self.depth > limits::NESTING {
            Some(limits::passed("the nesting of brackets", limits::NESTING))
        } else if self.tokens > limits::STATEMENT_TOKENS {
            Some(limits::passed("the number of tokens in one statement", limits::STATEMENT_TOKENS))
        } else {
            None
        }
    }
}
