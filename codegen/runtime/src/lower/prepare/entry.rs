//! All that is prepared for one query, before it is made flat.

use alloc::vec::Vec;

use super::sequence::Sequence;
use crate::Type;
use crate::lower::ir::format::Rank;
use crate::lower::ir::formula::{Formula, Test};
use crate::lower::ir::mask::{Form, Mask};
use crate::lower::ir::query::Query;
use crate::lower::ir::step::Reg;

/// How many tests and derived constants a template in a table may have, for a constant whose lanes differ.
const MOST_PIECES: usize = 12;

/// What is prepared for one query.
#[derive(Debug)]
pub struct Entry(pub(super) Contents);

impl Entry {
    pub(crate) fn has_no_template(&self) -> bool {
        matches!(&self.0, Contents::Constants(_, templates) if templates.list.is_empty())
    }

    /// A template that takes a constant apart lane by lane is large and rarely used, so it is left to the search.
    pub(super) fn is_worth_its_space(&self, query: Query) -> bool {
        let Contents::Constants(_, templates) = &self.0 else { return true };
        let is_small = |it: &Template| it.guard.len().max(it.sequence.formulas().len()) <= MOST_PIECES;
        query.are_splats || templates.list.iter().all(is_small)
    }
}

#[derive(Debug)]
pub(super) enum Contents {
    /// One sequence, and the register count of each operand. A constant has none.
    Plain(Vec<u32>, Sequence),
    Constants(Vec<Shape>, Templates),
    /// The matchers for one source and for two, each by rising rank.
    Masks(Reg, [Vec<Matcher>; 2]),
}

/// How an operand arrives.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Registers(u32),
    Constant(Type),
}

#[derive(Debug)]
pub(super) struct Templates {
    /// The width of each input.
    pub inputs: Vec<u32>,
    pub formulas: Vec<Formula>,
    /// The first whose guard is met is taken.
    pub list: Vec<Template>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Template {
    pub guard: Vec<Test>,
    pub sequence: Sequence,
}

#[derive(Debug)]
pub(super) enum Matcher {
    Fixed(Mask, Sequence),
    /// An instruction, with its mask for each value of an immediate from `first` on.
    Family {
        masks: Vec<Option<Mask>>,
        first: i64,
        templates: Templates,
    },
    /// Templates that take the mask in this form, as constants of this type.
    Any(Form, Type, Templates),
}

impl Matcher {
    /// Its best sequence.
    pub(super) fn best(&self) -> &Sequence {
        match self {
            Self::Fixed(_, sequence) => sequence,
            Self::Family { templates, .. } | Self::Any(.., templates) => &templates.list[0].sequence,
        }
    }

    pub(super) fn rank(&self) -> Rank {
        self.best().rank()
    }
}
