//! Does any shuffle of two registers of one legal type, from that type's matchers.
//!
//! It weighs what the search would: the first matcher that fits the mask, the builder's moves, and simpler masks in
//! stages.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::iter;

use super::program::{Output, Program};
use super::stages::Stages;
use super::templates::{Template, Templates};
use crate::Instruction;
use crate::lower::api::builder::{Arg, Builder, Move};
use crate::lower::ir::bits;
use crate::lower::ir::format::{Block, Pools, Rank, Reader, matcher_kind, rank, sieved_lanes};
use crate::lower::ir::mask::{FEW_LANES, Form, MAX_LANES, Mask, POISON, SECOND};
use crate::lower::ir::moves::{self, Segment};
use crate::lower::ir::step::Reg;

/// A lane's source in a family's row, and then the offset of the set of immediates that give it.
type Link = [u8; 5];

/// The matchers of one type.
pub(crate) struct Matchers<'a> {
    pools: &'a Pools<'a>,
    register: Reg,
    /// For one source, and for two.
    lists: [u32; 2],
    /// For a type of four lanes, the verdict on each mask.
    verdicts: Option<Reader<'a>>,
}

/// Which form of stages does a mask of two sources best, counted from 1, or 0 if one matcher does.
type Verdict = u8;

/// How a mask of two sources is done.
#[expect(clippy::large_enum_variant, reason = "a replay does not allocate")]
enum Plan<'a> {
    Direct(Choice<'a>),
    InStages(Verdict, Stages, [Choice<'a>; 4]),
}

/// A way to do a mask.
#[derive(Clone, Copy)]
struct Choice<'a> {
    rank: Rank,
    swaps_sources: bool,
    way: Way<'a>,
}

#[derive(Clone, Copy)]
enum Way<'a> {
    /// The source already is the result.
    Keep,
    Moves,
    Program(u32),
    /// The templates at this offset, on an immediate of this width.
    Immediate {
        templates: u32,
        number: i64,
        width: u32,
    },
    /// A template that takes the mask as constants.
    Constants(General, Template<'a>),
}

/// A matcher that takes the mask as constants.
#[derive(Clone, Copy)]
struct General {
    templates: u32,
    form: Form,
    lanes: u8,
    lane_bits: u16,
}

impl<'a> Matchers<'a> {
    #[inline]
    pub(crate) fn at(pools: &'a Pools<'a>, entry: u32) -> Self {
        let mut code = pools.code_at(entry);
        let (register, lists) = (pools.register(code.number()), [code.word(), code.word()]);
        Self { pools, register, lists, verdicts: code.word().checked_sub(1).map(|offset| pools.code_at(offset)) }
    }

    /// The verdicts of these lists of matchers, two in each byte, if their type has four lanes.
    ///
    /// Weighing the forms of stages takes several times as long as the one or two instructions that win.
    pub(crate) fn verdicts(pools: &'a Pools<'a>, register: Reg, lists: [u32; 2]) -> Option<Vec<u8>> {
        let matchers = Self { pools, register, lists, verdicts: None };
        let verdict = |number: usize| {
            let mask = Mask::of_number(number);
            match (mask.reads() == [true; 2]).then(|| matchers.weigh(&mask)) {
                Some(Plan::InStages(verdict, ..)) => verdict,
                Some(Plan::Direct(_)) | None => 0,
            }
        };
        let pairs = (0..Mask::NUMBERS).step_by(2).map(|number| verdict(number) | verdict(number + 1) << 4);
        (register.ty.lanes() as usize == FEW_LANES).then(|| pairs.collect())
    }

    /// Gives `out` the cheapest way that it knows.
    pub(crate) fn shuffle<I: Instruction, B: Builder<I>>(
        &self,
        mask: &Mask,
        sources: [B::Value; 2],
        out: &mut Output<'_, I, B>,
    ) -> B::Value {
        let [reads_first, reads_second] = mask.reads();
        if !(reads_first && reads_second) {
            let mask = mask.of_one_source();
            let choice = self.permutation(&mask, Rank::MAX).expect("moves do any mask");
            return self.give(choice, &mask, [sources[usize::from(reads_second)]; 2], out);
        }
        match &self.recall(mask).unwrap_or_else(|| self.weigh(mask)) {
            Plan::Direct(choice) => self.give(*choice, mask, sources, out),
            Plan::InStages(_, Stages { before, join, after }, choices) => {
                let first = self.give(choices[0], &before[0], [sources[0]; 2], out);
                let second = self.give(choices[1], &before[1], [sources[1]; 2], out);
                let joined = self.give(choices[2], join, [first, second], out);
                self.give(choices[3], after, [joined; 2], out)
            }
        }
    }

    /// The plan for a mask that has a verdict.
    #[inline]
    fn recall(&self, mask: &Mask) -> Option<Plan<'a>> {
        let (mut verdicts, number) = (self.verdicts?, mask.number()?);
        let verdict = verdicts.bytes(Mask::NUMBERS / 2)[number / 2] >> (number % 2 * 4) & 0xf;
        let Some(form) = usize::from(verdict).checked_sub(1) else {
            return self.choose(2, mask, Rank::MAX).map(Plan::Direct);
        };
        let stages = Stages::FORMS[form](mask)?;
        self.in_stages(&stages, Rank::MAX).map(|choices| Plan::InStages(verdict, stages, choices))
    }

    /// The best of one matcher and the forms of stages, for a mask of two sources.
    #[inline]
    fn weigh(&self, mask: &Mask) -> Plan<'a> {
        let direct = self.choose(2, mask, Rank::MAX).expect("moves do any mask");
        // An instruction wins a tie with the builder's moves.
        let (mut bound, mut best) = (direct.rank + Rank::from(matches!(direct.way, Way::Moves)), Plan::Direct(direct));
        if bound <= rank(2, 0) || mask.is_blend() {
            return best;
        }
        for (verdict, form) in (1..).zip(Stages::FORMS) {
            // The later forms seldom win, and never with fewer than two instructions.
            if verdict > 1 && (mask.lanes().len() > FEW_LANES || bound < rank(3, 0)) {
                break;
            }
            let Some(stages) = form(mask) else { continue };
            if let Some(choices) = self.in_stages(&stages, bound) {
                bound = choices.iter().map(|choice| choice.rank).sum();
                best = Plan::InStages(verdict, stages, choices);
            }
        }
        best
    }

    /// A way for each stage, in order, if together they rank below `bound`.
    fn in_stages(&self, Stages { before, join, after }: &Stages, bound: Rank) -> Option<[Choice<'a>; 4]> {
        let least = |mask: &Mask| rank(u32::from(!mask.is_blend()), 0);
        let least = [least(&before[0]), least(&before[1]), least(after)];
        let spare = bound.checked_sub(least.iter().sum()).filter(|&spare| spare > rank(1, 0))?;
        let join = self.choose(2, join, spare)?;
        let mut spare = spare - join.rank;
        let mut permute = |mask: &Mask, least: Rank| {
            self.permutation(mask, spare + least).inspect(|choice| spare = spare + least - choice.rank)
        };
        Some([permute(&before[0], least[0])?, permute(&before[1], least[1])?, join, permute(after, least[2])?])
    }

    fn permutation(&self, mask: &Mask, bound: Rank) -> Option<Choice<'a>> {
        if mask.is_blend() {
            return Some(Choice { rank: 0, swaps_sources: false, way: Way::Keep });
        }
        self.choose(1, mask, bound)
    }

    /// The best of the moves and the matchers for this many sources, if it ranks below `bound`.
    fn choose(&self, sources: usize, mask: &Mask, mut bound: Rank) -> Option<Choice<'a>> {
        let may_swap = sources == 2;
        let (mut list, mut best) = (self.pools.code_at(self.lists[sources - 1]), None);
        let (sieve, count) = (self.pools.code_at(list.word()), list.index());
        let records: &[[u8; 4]] = list.bytes(4 * count).as_chunks().0;
        let (straight, swapped) = sift(sieve, mask, may_swap);
        let mut sifted = straight | swapped;
        let sifted = iter::from_fn(|| {
            let position = sifted.trailing_zeros();
            sifted &= sifted.checked_sub(1)?;
            Some(position as usize)
        });
        for position in sifted.chain(u32::BITS as usize..).take_while(|&position| position < count) {
            let mut record = self.pools.record(u32::from_le_bytes(records[position]) as usize);
            let ([kind, cost, loads, detail], target) = (record.array(), record.word());
            let least = rank(cost.into(), loads.into());
            if least >= bound {
                break;
            }
            let with_sources = |swaps_sources: bool| {
                let way = match kind {
                    matcher_kind::FIXED => fixed(record, mask, swaps_sources).then_some(Way::Program(target)),
                    _ => self.member(record, target, mask, swaps_sources),
                };
                Some(Choice { rank: least, swaps_sources, way: way? })
            };
            let is_left = |sifted: u32| (!sifted).unbounded_shr(position as u32) & 1 == 0;
            let found = match kind {
                matcher_kind::ANY => self.general(General::read(record, detail, target), mask, bound),
                _ => (if is_left(straight) { with_sources(false) } else { None })
                    .or_else(|| if may_swap && is_left(swapped) { with_sources(true) } else { None }),
            };
            if let Some(choice) = found {
                (best, bound) = (Some(choice), choice.rank);
            }
        }
        let moves = self.count_moves(mask, bound).map(|count| rank(count, count)).filter(|&rank| rank < bound);
        moves.map(|rank| Choice { rank, swaps_sources: false, way: Way::Moves }).or(best)
    }

    /// The least immediate for which an instruction gives the mask.
    #[inline]
    fn member(&self, mut record: Reader<'_>, templates: u32, mask: &Mask, swapped: bool) -> Option<Way<'a>> {
        let mut rows = self.pools.code_at(record.word());
        let mut members = [u128::MAX; 2];
        for &lane in mask.lanes() {
            let length = usize::from(rows.byte()) * size_of::<Link>();
            let row: &[Link] = rows.bytes(length).as_chunks().0;
            if lane != POISON {
                let wanted = if swapped { lane ^ SECOND } else { lane };
                let [_, offset @ ..] = *row.iter().find(|link| link[0] == wanted)?;
                let mut set = self.pools.code_at(u32::from_le_bytes(offset));
                members =
                    [members[0] & u128::from_le_bytes(set.array()), members[1] & u128::from_le_bytes(set.array())];
            }
        }
        let least = match members {
            [0, 0] => return None,
            [0, high] => u128::BITS + high.trailing_zeros(),
            [low, _] => low.trailing_zeros(),
        };
        Some(Way::Immediate { templates, width: record.word(), number: record.signed() + i64::from(least) })
    }

    fn general(&self, matcher: General, mask: &Mask, bound: Rank) -> Option<Choice<'a>> {
        if matcher.form == Form::Choices && !mask.is_blend() {
            return None;
        }
        let templates = Templates::at(self.pools, matcher.templates);
        let is_finer = usize::from(matcher.lanes) >= mask.lanes().len();
        let template = match templates.unguarded().filter(|_| is_finer) {
            Some(template) => template,
            None => {
                let mask = mask.recast(matcher.lanes.into())?;
                templates.with_scratch(|scratch| {
                    matcher.form.write(&mask, matcher.lane_bits.into(), scratch.words);
                    templates.choose(scratch, bound)
                })?
            }
        };
        Some(Choice { rank: template.rank, swaps_sources: false, way: Way::Constants(matcher, template) })
    }

    /// How many moves do the mask, unless they plainly cannot rank below `bound`.
    #[inline]
    fn count_moves(&self, mask: &Mask, bound: Rank) -> Option<u32> {
        // Each stretch of lanes that shifts by one distance takes a move at least.
        let (mut least, mut previous) = (0, 0);
        // Which lanes are poison follows no pattern, so this does not branch on it.
        for (at, &lane) in (0u8..).zip(mask.lanes()) {
            let shift = select_unpredictable(lane == POISON, previous, lane.wrapping_sub(at));
            least += u32::from((shift != previous) & (lane & !SECOND != at));
            previous = shift;
        }
        (rank(least.max(1), least.max(1)) < bound).then(|| {
            let mut count = 0;
            self.for_each_move(mask, |_, _| count += 1);
            count
        })
    }

    /// Visits each move, with the source that the first of them lands in.
    #[inline(never)]
    fn for_each_move(&self, mask: &Mask, mut visit: impl FnMut(Option<bool>, Segment<bool>)) {
        let (source_bits, width) = (self.register.ty.bits(), self.register.ty.element_bits());
        let mut segments = smallvec::SmallVec::<[Segment<bool>; MAX_LANES]>::new();
        for (at, &lane) in (0..).zip(mask.lanes()).filter(|(_, lane)| **lane != POISON) {
            let (source, from) = (lane & SECOND != 0, u32::from(lane & !SECOND) * width);
            segments.push(Segment { source, source_bits, from, to: at * width, width });
        }
        let base = moves::base(&segments, |_| true);
        moves::cover(&segments, base, source_bits, |segment| visit(base, segment));
    }

    fn give<I: Instruction, B: Builder<I>>(
        &self,
        choice: Choice<'_>,
        mask: &Mask,
        [a, b]: [B::Value; 2],
        out: &mut Output<'_, I, B>,
    ) -> B::Value {
        let sources = if choice.swaps_sources { [b, a] } else { [a, b] };
        let args = [Arg::Registers(&sources[..])];
        match choice.way {
            Way::Keep => a,
            Way::Program(offset) => out.run(Program::at(self.pools, offset), &args, &[]),
            Way::Immediate { templates, number, width } => {
                let templates = Templates::at(self.pools, templates);
                templates.with_scratch(|scratch| {
                    bits::set(scratch.words, 0, width, i128::from(number) as u128);
                    let template =
                        templates.choose(scratch, Rank::MAX).expect("each member of a family has a template");
                    out.run(template.finish(scratch), &args, scratch.words)
                })
            }
            Way::Constants(matcher, template) => Templates::at(self.pools, matcher.templates).with_scratch(|scratch| {
                let mask = mask.recast(matcher.lanes.into()).expect("the matcher has taken this mask");
                matcher.form.write(&mask, matcher.lane_bits.into(), scratch.words);
                out.run(template.finish(scratch), &args, scratch.words)
            }),
            Way::Moves => {
                let mut so_far = None;
                self.for_each_move(mask, |base, Segment { source, from, to, width, .. }| {
                    let into = so_far.or(base.map(|base| sources[usize::from(base)]));
                    let bits = Move { from: sources[usize::from(source)], from_bit: from, to_bit: to, width, into };
                    so_far = Some(out.move_bits(self.register, bits));
                    out.cost += 1;
                });
                so_far.expect("a mask that keeps every lane needs no moves")
            }
        }
    }
}

/// Which of the first 32 matchers can give the first lanes of a mask: as it is, and with its sources swapped.
#[inline]
fn sift(mut sieve: Reader<'_>, mask: &Mask, has_two_sources: bool) -> (u32, u32) {
    let count = mask.lanes().len();
    let (second, mut sifted) = (if has_two_sources { count } else { 0 }, (u32::MAX, u32::MAX));
    for &lane in &mask.lanes()[..sieved_lanes(count)] {
        let row: &[[u8; 4]] = sieve.bytes(4 * (count + second)).as_chunks().0;
        if lane != POISON {
            let (place, side) = (usize::from(lane & !SECOND), if lane & SECOND == 0 { 0 } else { second });
            sifted.0 &= u32::from_le_bytes(row[place + side]);
            sifted.1 &= u32::from_le_bytes(row[place + second - side]);
        }
    }
    sifted
}

#[inline]
fn fixed(mut record: Reader<'_>, mask: &Mask, swapped: bool) -> bool {
    let given: &[Block] = record.bytes(size_of_val(mask.blocks())).as_chunks().0;
    mask.is_given_by(given, swapped)
}

impl General {
    #[inline]
    fn read(mut record: Reader<'_>, form: u8, templates: u32) -> Self {
        let (lanes, lane_bits) = (record.byte(), u16::from_le_bytes(record.array()));
        Self { templates, form: Form::ALL[usize::from(form)], lanes, lane_bits }
    }
}
