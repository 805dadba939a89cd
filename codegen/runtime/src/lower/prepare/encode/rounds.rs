//! Finds the steps that a sequence repeats for each lane, so that a table holds them once.

use crate::lower::api::builder::Move;
use crate::lower::prepare::sequence::{Action, Scheduled};

/// No lane is worth comparing if it takes more steps than this.
const LONGEST_BODY: usize = 96;
/// Rounds replay more slowly than a list, so they must spare this many steps.
const FEWEST_SPARED: usize = 12;

/// Steps that come again and again, and differ only in that each move goes on by a stride of its own.
pub(super) struct Rounds<'a> {
    first: &'a [Scheduled],
    second: &'a [Scheduled],
    pub count: usize,
}

impl<'a> Rounds<'a> {
    /// The rounds that spare the most of these steps, from the first on.
    pub(super) fn at_start_of(steps: &'a [Scheduled]) -> Option<Self> {
        let with_length = |length: usize| {
            let mut rounds = Self { first: &steps[..length], second: &steps[length..2 * length], count: 1 };
            while steps[rounds.steps()..].get(..length).is_some_and(|next| rounds.go_on_with(next)) {
                rounds.count += 1;
            }
            rounds
        };
        let spared = |rounds: &Self| rounds.steps() - rounds.first.len();
        let all = (1..=LONGEST_BODY.min(steps.len() / 2)).map(with_length);
        all.filter(|rounds| spared(rounds) >= FEWEST_SPARED).max_by_key(spared)
    }

    /// How many steps all the rounds have.
    pub(super) fn steps(&self) -> usize {
        self.count * self.first.len()
    }

    /// The steps of the first round. Each move comes with how far its source and its target go on in a round.
    pub(super) fn body(&self) -> impl ExactSizeIterator<Item = (&'a Scheduled, Option<[u32; 2]>)> + use<'a> {
        self.first.iter().zip(self.second).map(|(first, second)| match (&first.action, &second.action) {
            (Action::Move(a), Action::Move(b)) => {
                (first, Some([b.from_bit.saturating_sub(a.from_bit), b.to_bit.saturating_sub(a.to_bit)]))
            }
            _ => (first, None),
        })
    }

    fn go_on_with(&self, next: &[Scheduled]) -> bool {
        let round = self.count as u32;
        self.body().zip(next).all(|((step, strides), next)| {
            step.results == next.results
                && match (&step.action, strides) {
                    (&Action::Move(bits), Some([from, to])) => {
                        let (from_bit, to_bit) = (bits.from_bit + from * round, bits.to_bit + to * round);
                        next.action == Action::Move(Move { from_bit, to_bit, ..bits })
                    }
                    (action, _) => next.action == *action,
                }
        })
    }
}
