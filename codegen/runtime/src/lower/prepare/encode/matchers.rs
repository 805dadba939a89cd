//! Writes the matchers for masks.

use alloc::collections::BTreeMap;

use super::pools::{Bytes, Encoder};
use super::programs::Slots;
use crate::lower::ir::format::{matcher_kind, sieved_lanes};
use crate::lower::ir::mask::{Form, Mask, POISON, SECOND};
use crate::lower::prepare::entry::Matcher;

/// A bit for each immediate of a family.
type Members = [u8; 32];

impl Encoder {
    /// Adds a list of matchers for masks of this many lanes and sources, and gives its offset.
    pub(super) fn matchers(&mut self, matchers: &[Matcher], lanes: usize, sources: u8) -> u32 {
        let mut sieve = Bytes::default();
        for at in 0..sieved_lanes(lanes) {
            for lane in (0..sources).flat_map(|side| (0..lanes as u8).map(move |lane| (side * SECOND) | lane)) {
                let first = matchers.iter().take(u32::BITS as usize);
                sieve.word(first.rfold(0, |set, matcher| set << 1 | u32::from(can_give(matcher, lanes, at, lane))));
            }
        }
        let mut out = Bytes::default();
        out.word(self.code(sieve)).count(matchers.len());
        for matcher in matchers {
            out.word(self.matcher(matcher));
        }
        self.code(out)
    }

    fn matcher(&mut self, matcher: &Matcher) -> u32 {
        // No matcher costs more than a mask has lanes.
        let [cost, loads] = [matcher.best().cost, matcher.best().loads].map(|count| count.min(u8::MAX.into()) as u8);
        let mut out = Bytes::default();
        match matcher {
            Matcher::Fixed(mask, sequence) => {
                out.bytes(&[matcher_kind::FIXED, cost, loads, 0])
                    .word(self.shared_program(sequence, &Slots::default()));
                out.bytes(mask.blocks().as_flattened());
            }
            Matcher::Family { masks, first, templates } => {
                out.bytes(&[matcher_kind::FAMILY, cost, loads, 0]).word(self.templates(templates));
                out.word(self.rows(masks)).word(templates.inputs[0]).signed(*first);
            }
            Matcher::Any(form, ty, templates) => {
                out.bytes(&[matcher_kind::ANY, cost, loads, *form as u8]).word(self.templates(templates));
                out.byte(ty.lanes() as u8).bytes(&(ty.element_bits() as u16).to_le_bytes());
            }
        }
        self.record(out)
    }

    /// For each lane, every source that it has under some immediate, with the set of those immediates.
    fn rows(&mut self, masks: &[Option<Mask>]) -> u32 {
        let count = masks.iter().flatten().next().map_or(0, |mask| mask.lanes().len());
        let mut out = Bytes::default();
        for at in 0..count {
            let mut row = BTreeMap::<u8, Members>::new();
            for (member, mask) in masks.iter().enumerate() {
                if let Some(source) = mask.map(|mask| mask.lanes()[at]).filter(|&source| source != POISON) {
                    row.entry(source).or_default()[member / 8] |= 1 << (member % 8);
                }
            }
            out.byte(row.len() as u8);
            for (source, members) in row {
                out.byte(source).word(self.code(members.to_vec()));
            }
        }
        self.code(out)
    }
}

/// Whether some mask that the matcher takes has this source lane at this position.
fn can_give(matcher: &Matcher, lanes: usize, at: usize, lane: u8) -> bool {
    let place = usize::from(lane & !SECOND);
    match matcher {
        Matcher::Fixed(mask, _) => mask.lanes()[at] == lane,
        Matcher::Family { masks, .. } => masks.iter().flatten().any(|mask| mask.lanes()[at] == lane),
        Matcher::Any(Form::Choices, ..) => place == at,
        // Where it moves wider lanes, each piece keeps its place in those.
        Matcher::Any(_, ty, _) => place.abs_diff(at).is_multiple_of(lanes.div_ceil(ty.lanes() as usize)),
    }
}
