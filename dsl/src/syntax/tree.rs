//! Syntax trees: pest's output, packed into one array for each stretch of statements.

use std::ops::Range;

use pest::iterators::Pairs;
use pest::{Parser, Token};

use super::{Stream, errors};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits;

#[allow(unreachable_pub)]
mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub struct Grammar;
}

use grammar::Grammar;
pub(crate) use grammar::Rule;

#[derive(Clone, Copy)]
struct Entry {
    rule: Rule,
    span: Span,
    /// How many entries this one's subtree has, itself included.
    size: u32,
}

/// Nodes in preorder. Text that did not parse is a [`Rule::missing_statement`] node, and has an error.
#[derive(Default)]
pub(crate) struct Tree {
    entries: Vec<Entry>,
    pub errors: Vec<Diagnostic>,
}

impl Tree {
    /// Parses a range that runs from one of the stream's boundaries to another.
    pub(super) fn parse(stream: &Stream, Range { mut start, end }: Range<usize>) -> Self {
        let mut tree = Self::default();
        while start < end && tree.errors.len() <= limits::ERRORS {
            if let Ok(pairs) = Grammar::parse(Rule::items, &stream.text[start..end]) {
                start = tree.append(pairs, &stream.text, start);
            }
            start += usize::from(stream.text[start..end].starts_with(' '));
            if start < end {
                start = tree.recover(stream, start, end);
            }
        }
        tree
    }

    /// Adds pairs that were parsed from `base` on, and says where they end.
    fn append(&mut self, pairs: Pairs<'_, Rule>, text: &str, base: usize) -> usize {
        let tokens = pairs.tokens();
        self.entries.reserve(tokens.len() / 2);
        let (mut open, mut end) = (Vec::new(), base);
        for token in tokens {
            match token {
                Token::Start { rule, pos } => {
                    open.push(self.entries.len());
                    let start = (base + pos.pos()) as u32;
                    self.entries.push(Entry { rule, span: Span { start, end: start }, size: 1 });
                }
                Token::End { pos, .. } => {
                    let (index, len) = (open.pop().unwrap_or_default(), self.entries.len());
                    end = base + pos.pos();
                    let entry = &mut self.entries[index];
                    entry.span.end = (end - usize::from(text.as_bytes()[end - 1] == b' ')) as u32;
                    entry.size = (len - index) as u32;
                }
            }
        }
        end
    }

    /// Reports the item at `start`, which does not parse, and says where to go on.
    fn recover(&mut self, stream: &Stream, start: usize, end: usize) -> usize {
        let failure = Grammar::parse(Rule::one_item, &stream.text[start..end]).err();
        let (error, at) = errors::describe(failure, &stream.text, start);
        let later = stream.boundaries.partition_point(|&boundary| (boundary as usize) < at.max(start + 1));
        let resume = stream.boundaries.get(later).map_or(end, |&boundary| end.min(boundary as usize));
        let span = Span { start: start as u32, end: resume as u32 };
        self.entries.push(Entry { rule: Rule::missing_statement, span, size: 1 });
        self.errors.push(error);
        resume
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node(&self.entries[index..][..self.entries[index].size as usize])
    }
}

/// A node and all below it. Which children it has follows from its rule in `tablegen.pest`.
#[derive(Clone, Copy)]
pub(crate) struct Node<'t>(&'t [Entry]);

impl<'t> Node<'t> {
    #[inline(always)]
    pub(crate) fn rule(self) -> Rule {
        self.0[0].rule
    }

    #[inline(always)]
    pub(crate) fn is(self, rule: Rule) -> bool {
        self.0[0].rule as u8 == rule as u8
    }

    #[inline(always)]
    pub(crate) fn span(self) -> Span {
        self.0[0].span
    }

    #[inline]
    pub(crate) fn children(self) -> Children<'t> {
        Children(&self.0[1..])
    }

    pub(super) fn size(self) -> usize {
        self.0.len()
    }
}

#[derive(Clone)]
pub(crate) struct Children<'t>(&'t [Entry]);

impl<'t> Children<'t> {
    /// The next child, which the grammar guarantees.
    #[inline]
    pub(crate) fn required(&mut self) -> Node<'t> {
        let (node, rest) = self.0.split_at(self.0[0].size as usize);
        self.0 = rest;
        Node(node)
    }

    /// The next child, if it is of this rule.
    #[inline]
    pub(crate) fn optional(&mut self, rule: Rule) -> Option<Node<'t>> {
        if self.next_is(rule) { Some(self.required()) } else { None }
    }

    #[inline]
    pub(crate) fn next_is(&self, rule: Rule) -> bool {
        !self.0.is_empty() && Node(self.0).is(rule)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Node<'t>;

    #[inline]
    fn next(&mut self) -> Option<Node<'t>> {
        if self.0.is_empty() { None } else { Some(self.required()) }
    }
}
