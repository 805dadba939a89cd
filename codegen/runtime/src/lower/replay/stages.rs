//! A shuffle of two sources as simpler shuffles, one after another.

use crate::lower::ir::mask::{Mask, POISON, SECOND};

/// A permutation of each source, a shuffle of the two, and a permutation of its result. Some leave every lane in place.
pub(super) struct Stages {
    pub before: [Mask; 2],
    pub join: Mask,
    pub after: Mask,
}

impl Stages {
    /// The ways to take a mask apart, the most useful first.
    pub(super) const FORMS: [fn(&Mask) -> Option<Self>; 4] = [
        |mask| Some(Self::permute_both(mask)),
        |mask| Self::permute_one(mask, 0),
        |mask| Self::permute_one(mask, 1),
        Self::gather_first,
    ];

    /// Brings every lane to its place, and blends.
    fn permute_both(mask: &Mask) -> Self {
        Self { before: [mask.part_from(0), mask.part_from(1)], join: mask.blend(), after: idle(mask) }
    }

    /// Brings the lanes of one source to their places, and leaves those of the other to the join.
    fn permute_one(mask: &Mask, side: usize) -> Option<Self> {
        let mut before = [idle(mask); 2];
        before[side] = mask.part_from(side);
        // If either source has its lanes in place, this is the mask itself or the first form.
        (!before[side].is_blend() && !mask.part_from(1 - side).is_blend()).then(|| {
            let (moved, blend) = (before[side].lanes(), mask.blend());
            let join = Mask::from_fn(moved.len(), |at| if moved[at] == POISON { mask } else { &blend }.lanes()[at]);
            Self { before, join, after: idle(mask) }
        })
    }

    /// Gathers each source's lanes in one half of a register, if they fit, and permutes that.
    fn gather_first(mask: &Mask) -> Option<Self> {
        let (count, half) = (mask.lanes().len(), mask.lanes().len() / 2);
        let (mut join, mut after) = (idle(mask), idle(mask));
        for (at, &lane) in mask.lanes().iter().enumerate().filter(|(_, lane)| **lane != POISON) {
            let mut places = if lane & SECOND == 0 { 0..half } else { half..count };
            let place = places.find(|&place| [lane, POISON].contains(&join.lanes()[place]))?;
            join.set(place, lane);
            after.set(at, place as u8);
        }
        Some(Self { before: [idle(mask); 2], join, after })
    }
}

/// A mask of as many lanes that asks for nothing.
fn idle(mask: &Mask) -> Mask {
    Mask::from_fn(mask.lanes().len(), |_| POISON)
}
