//! The steps that do one move.

use alloc::vec::Vec;

use super::routes::{UNIT, score};
use crate::isa::transfers::Route;
use crate::lower::ir::step::Reg;
use crate::{InstId, Op};

/// A value within a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// The register that the bits come from.
    From,
    /// The register that gives the other bits.
    Into,
    Step(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    /// A transfer, on as many of these as it has sources.
    Route(Route, [Link; 2]),
    /// A slide of the lanes of such a register by this many, on as many of these as it has vectors.
    Slide { inst: InstId, register: Reg, sources: [Link; 2], count: u32 },
    /// A register of zeros.
    Zeros(Reg),
    /// An operation on a word and a number.
    WithNumber(Op, Link, u64),
    /// The `or` of two words.
    Or(Link, Link),
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub steps: Vec<Action>,
    pub result: Link,
    pub score: u32,
}

impl Plan {
    /// The score of a step that the lowering engine chooses instructions for. A transfer wins a tie with it.
    pub(super) const OPERATION_SCORE: u32 = UNIT + 3;

    /// The plan for bits that are in place already.
    pub(super) const STAY: Self = Self { steps: Vec::new(), result: Link::From, score: 0 };

    /// Adds a step, which becomes the result.
    pub(super) fn push(&mut self, action: Action) -> Link {
        self.score = self.score.saturating_add(match &action {
            Action::Route(route, _) => score(route),
            Action::Slide { .. } => UNIT + 1,
            Action::Zeros(_) | Action::WithNumber(..) | Action::Or(..) => Self::OPERATION_SCORE,
        });
        self.steps.push(action);
        self.result = Link::Step(self.steps.len() - 1);
        self.result
    }

    /// Adds the steps of another plan, run on these values. Its result becomes the result.
    pub(super) fn append(&mut self, other: &Self, from: Link, into: Link) -> Link {
        let first = self.steps.len();
        let link = |link| match link {
            Link::From => from,
            Link::Into => into,
            Link::Step(position) => Link::Step(first + position),
        };
        for &action in &other.steps {
            self.push(match action {
                Action::Route(route, sources) => Action::Route(route, sources.map(link)),
                Action::Slide { inst, register, sources, count } => {
                    Action::Slide { inst, register, sources: sources.map(link), count }
                }
                Action::Zeros(register) => Action::Zeros(register),
                Action::WithNumber(op, word, number) => Action::WithNumber(op, link(word), number),
                Action::Or(a, b) => Action::Or(link(a), link(b)),
            });
        }
        self.result = link(other.result);
        self.result
    }
}
