//! Where records and their fields came from.
//!
//! Both histories are linked lists that share their tails, so copying a record copies two ids.

use super::{ClassId, Store, Sym, Val};
use crate::diagnostics::{Origin, Span};

/// The latest of a record's [`Edit`]s.
#[derive(Clone, Copy, Default)]
pub(crate) struct History(u32);

/// The latest of the expansions that made a record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trail(u32);

/// One [`Expansion`], with those around it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context(u32);

/// A value as it was written.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub span: Span,
    /// If the value is just a template argument of the class around it, which one.
    pub parameter: Option<u16>,
}

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Declare(Sym, Span),
    Set(Sym, Written),
    /// The arguments are a range of [`Provenance::arguments`], by position.
    Inherit {
        class: ClassId,
        first_argument: u32,
        arguments: u32,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Expansion {
    Defm,
    Iteration { variable: Sym, value: Val },
}

/// Ids count from one, and zero ends a list.
#[derive(Default)]
pub(crate) struct Provenance {
    edits: Vec<(Edit, History)>,
    pub arguments: Vec<Written>,
    contexts: Vec<(Expansion, Span, Context)>,
    trails: Vec<(Context, Trail)>,
}

fn walk<T: Copy>(items: &[T], first: u32, next: fn(&T) -> u32) -> impl Iterator<Item = T> {
    let at = move |id: u32| items.get((id as usize).wrapping_sub(1)).copied();
    std::iter::successors(at(first), move |item| at(next(item)))
}

impl Provenance {
    pub(crate) fn edit(&mut self, history: &mut History, edit: Edit) {
        self.edits.push((edit, *history));
        *history = History(self.edits.len() as u32);
    }

    pub(crate) fn context(&mut self, outer: Context, expansion: Expansion, span: Span) -> Context {
        self.contexts.push((expansion, span, outer));
        Context(self.contexts.len() as u32)
    }

    pub(crate) fn trail(&mut self, earlier: Trail, context: Context) -> Trail {
        self.trails.push((context, earlier));
        Trail(self.trails.len() as u32)
    }

    /// Latest first.
    fn edits(&self, history: History) -> impl Iterator<Item = Edit> {
        walk(&self.edits, history.0, |(_, earlier)| earlier.0).map(|(edit, _)| edit)
    }

    /// Innermost first.
    pub(crate) fn expansions(&self, trail: Trail) -> Vec<(Expansion, Span)> {
        let mut contexts: Vec<_> = walk(&self.trails, trail.0, |(_, earlier)| earlier.0).collect();
        contexts.reverse();
        let chain = |(context, _): (Context, Trail)| walk(&self.contexts, context.0, |(.., outer)| outer.0);
        contexts.into_iter().flat_map(chain).map(|(expansion, span, _)| (expansion, span)).collect()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.edits.as_slice())
            + size_of_val(self.arguments.as_slice())
            + size_of_val(self.contexts.as_slice())
            + size_of_val(self.trails.as_slice())
    }
}

impl Store {
    pub(crate) fn origin(&self, span: Span, trail: Trail) -> Origin {
        // Beyond this, the middle of a chain tells the reader nothing.
        const KEPT_AT_EACH_END: usize = 8;
        let mut steps = self.provenance.expansions(trail);
        if steps.len() > 2 * KEPT_AT_EACH_END {
            steps.drain(KEPT_AT_EACH_END..steps.len() - KEPT_AT_EACH_END);
        }
        let describe = |(expansion, span)| match expansion {
            Expansion::Defm => (span, "instantiated here".to_owned()),
            Expansion::Iteration { variable, value } => {
                (span, format!("with `{}` = {}", self.names.text(variable), self.brief(value)))
            }
        };
        Origin { span, steps: steps.into_iter().map(describe).collect() }
    }

    fn class_has(&self, class: ClassId, field: Sym) -> bool {
        self.shapes.position(self.class(class).shape, field).is_some()
    }

    /// Where a field got its value. One that a class takes from a template argument is followed to that argument.
    pub(crate) fn last_set(&self, mut history: History, field: Sym) -> Option<Span> {
        let mut argument_lists = Vec::new();
        let mut written = loop {
            let edit = self.provenance.edits(history).find(|edit| match *edit {
                Edit::Declare(name, _) | Edit::Set(name, _) => name == field,
                Edit::Inherit { class, .. } => self.class_has(class, field),
            })?;
            match edit {
                Edit::Declare(_, span) => return argument_lists.is_empty().then_some(span),
                Edit::Set(_, written) => break written,
                Edit::Inherit { class, first_argument, arguments } => {
                    argument_lists.push(&self.provenance.arguments[first_argument as usize..][..arguments as usize]);
                    history = self.class(class).history;
                }
            }
        };
        while let (Some(parameter), Some(arguments)) = (written.parameter, argument_lists.pop()) {
            written = *arguments.get(usize::from(parameter))?;
        }
        Some(written.span).filter(|&span| span != Span::NONE)
    }

    /// Where a field was first declared.
    pub(crate) fn declaration(&self, mut history: History, field: Sym) -> Option<Span> {
        loop {
            let declares = |edit: &Edit| match *edit {
                Edit::Declare(name, _) => name == field,
                Edit::Set(..) => false,
                Edit::Inherit { class, .. } => self.class_has(class, field),
            };
            match self.provenance.edits(history).filter(declares).last()? {
                Edit::Inherit { class, .. } => history = self.class(class).history,
                Edit::Declare(_, span) => return Some(span),
                Edit::Set(..) => return None,
            }
        }
    }
}
