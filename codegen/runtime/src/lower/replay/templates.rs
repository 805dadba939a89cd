//! Takes the first template whose guard the caller's constants meet, and computes the constants of its program.

use super::program::{Output, Program};
use super::room::with_room;
use crate::Instruction;
use crate::lower::api::builder::{Arg, Builder};
use crate::lower::ir::bits::{self, Word};
use crate::lower::ir::compute::{Computation, Function, on_numbers};
use crate::lower::ir::format::{Pools, Rank, Reader, formula_kind, rank};

const USUAL_WORDS: usize = 10;

/// Why an entry for constants gave the builder nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Miss {
    /// The arguments have another shape than the entry's.
    Arguments,
    /// The constants meet no guard.
    Guards,
}

impl<I: Instruction, B: Builder<I>> Output<'_, I, B> {
    /// Runs the template of an entry for constants that suits these arguments.
    #[inline]
    pub(crate) fn run_template(
        &mut self,
        pools: &Pools<'_>,
        entry: u32,
        are_splats: bool,
        args: &[Arg<'_, B::Value>],
    ) -> Result<B::Value, Miss> {
        let mut header = pools.code_at(entry);
        let templates = Templates::at(pools, header.word());
        templates.with_scratch(|scratch| {
            load(header, are_splats, args, scratch.words).ok_or(Miss::Arguments)?;
            let template = templates.choose(scratch, Rank::MAX).ok_or(Miss::Guards)?;
            Ok(self.run(template.finish(scratch), args, scratch.words))
        })
    }
}

/// Writes each constant over zeros from the start of a word, unless an argument does not fit the header.
#[inline]
fn load<V>(mut header: Reader<'_>, are_splats: bool, args: &[Arg<'_, V>], mut words: &mut [Word]) -> Option<()> {
    (header.index() == args.len()).then_some(())?;
    for arg in args {
        let parts = header.index();
        if let Arg::Registers(given) = arg {
            (given.len() == parts).then_some(())?;
            continue;
        }
        let (lane_bits, lanes) = (header.number(), header.number());
        let kept_lanes = if are_splats { 1 } else { lanes };
        let own;
        (own, words) = words.split_at_mut(bits::words_for(lane_bits * kept_lanes));
        match *arg {
            Arg::Constant(bytes) => load_bytes(bytes, lane_bits * lanes, lane_bits * kept_lanes, own)?,
            Arg::Splat(number) if kept_lanes == 1 => {
                own[0] = (number & bits::low_ones(lane_bits.min(u128::BITS))).to_le_bytes();
            }
            Arg::Splat(number) => {
                (0..lanes).for_each(|lane| bits::set(own, lane * lane_bits, lane_bits.min(u128::BITS), number));
            }
            Arg::Registers(_) => {}
        }
    }
    Some(())
}

/// Copies the first `period` bits of a constant, if it has this width and only repeats them.
#[inline]
fn load_bytes(bytes: &[u8], width: u32, period: u32, words: &mut [Word]) -> Option<()> {
    let length = period.div_ceil(8) as usize;
    (bytes.len() == width.div_ceil(8) as usize).then_some(())?;
    (period == width || (period.is_multiple_of(8) && bits::bytes_repeat(bytes, length))).then_some(())?;
    let kept = &mut words.as_flattened_mut()[..length];
    kept.copy_from_slice(&bytes[..length]);
    kept[length - 1] &= u8::MAX >> (period.wrapping_neg() % 8);
    Some(())
}

/// Templates for the same constants, the best first.
#[derive(Clone, Copy)]
pub(super) struct Templates<'a> {
    pools: &'a Pools<'a>,
    words: usize,
    list: Reader<'a>,
}

/// A template whose guard has been met.
#[derive(Clone, Copy)]
pub(super) struct Template<'a> {
    pools: &'a Pools<'a>,
    pub rank: Rank,
    body: Reader<'a>,
}

/// The inputs, and then a slot for each formula, after those of its sources.
pub(super) struct Scratch<'s> {
    pub words: &'s mut [Word],
    /// A bit for each of the first slots that is filled. A later one is just filled again.
    filled: u64,
}

impl<'a> Templates<'a> {
    #[inline]
    pub(super) fn at(pools: &'a Pools<'a>, offset: u32) -> Self {
        let mut list = pools.code_at(offset);
        Self { pools, words: list.index(), list }
    }

    /// Calls `work` with zeros, at the start of which it is to put the inputs.
    #[inline]
    pub(super) fn with_scratch<R>(&self, work: impl FnOnce(&mut Scratch<'_>) -> R) -> R {
        with_room::<_, _, USUAL_WORDS>(self.words, [0; 16], |words| work(&mut Scratch { words, filled: 0 }))
    }

    /// The first template whose guard is met, if it ranks below `bound`.
    #[inline]
    pub(super) fn choose(&self, scratch: &mut Scratch<'_>, bound: Rank) -> Option<Template<'a>> {
        let (pools, mut list) = (self.pools, self.list);
        for _ in 0..list.number() {
            let mut body = list.piece();
            let rank = Some(rank(body.number(), body.number())).filter(|&rank| rank < bound)?;
            if (0..body.number()).all(|_| scratch.evaluate(pools, body.record())) {
                return Some(Template { pools, rank, body });
            }
        }
        None
    }

    /// The best template, if it is for any constants.
    #[inline]
    pub(super) fn unguarded(&self) -> Option<Template<'a>> {
        let mut list = self.list;
        let mut body = (list.number() > 0).then(|| list.piece())?;
        let rank = rank(body.number(), body.number());
        (body.number() == 0).then_some(Template { pools: self.pools, rank, body })
    }
}

impl<'a> Template<'a> {
    /// Computes all that its program reads, and gives the program.
    #[inline]
    pub(super) fn finish(self, scratch: &mut Scratch<'_>) -> Program<'a> {
        let Self { pools, mut body, .. } = self;
        for _ in 0..body.number() {
            scratch.evaluate(pools, body.record());
        }
        Program::at(pools, body.number())
    }
}

impl Scratch<'_> {
    /// Fills a formula's slot, or says whether a test has the answer that the guard wants.
    #[inline(always)]
    fn evaluate(&mut self, pools: &Pools<'_>, record: usize) -> bool {
        let block = pools.records[record];
        let number_in = |slot: usize| bits::low_word(&self.words[slot]);
        match block {
            [formula_kind::NUMBER_WITHIN, wanted, unused_bits, _, slot @ ..] => {
                let lane = number_in(u32::from_le_bytes(slot) as usize) as i64;
                let (lo, hi) =
                    (i64::from_le_bytes(pools.records[record + 1]), i64::from_le_bytes(pools.records[record + 2]));
                // An unsigned lane that does not fit is negative here, and so below `lo`.
                let number = if lo < 0 { lane << unused_bits >> unused_bits } else { lane };
                return (lo <= number && number <= hi) == (wanted != 0);
            }
            [formula_kind::NUMBER, slot, code, operand_bits, result_bits, a, b, _] => {
                let (a, b) = (number_in(a.into()), number_in(b.into()));
                let number = on_numbers(code, a, b, operand_bits.into(), result_bits.into());
                self.words[usize::from(slot)] = u128::from(number).to_le_bytes();
            }
            [formula_kind::SPLAT, slot, source, period, words, ..] => {
                let half = u128::from(bits::splat(number_in(source.into()), period.into()));
                self.words[slot.into()..][..words.into()].fill((half << 64 | half).to_le_bytes());
            }
            _ => return self.evaluate_other(pools.record(record)),
        }
        true
    }

    fn evaluate_other(&mut self, mut record: Reader<'_>) -> bool {
        let (kind, slot) = (record.byte(), record.index());
        if let formula_kind::ASSEMBLED | formula_kind::COMPUTED = kind {
            self.fill(kind, slot, record);
            return true;
        }
        record.check(kind).passes(&self.words[slot..]) == (record.byte() != 0)
    }

    #[inline]
    fn fill(&mut self, kind: u8, slot: usize, mut record: Reader<'_>) {
        let bit = 1u64.unbounded_shl(slot as u32);
        if self.filled & bit != 0 {
            return;
        }
        self.filled |= bit;
        let (sources, out) = self.words.split_at_mut(slot);
        if kind == formula_kind::COMPUTED {
            let function = Function::from_code(record.index());
            let (lanes, operand_bits, result_bits) = (record.number(), record.number(), record.number());
            let operands = [&sources[record.index()..], &sources[record.index()..], &sources[record.index()..]];
            return Computation { function, lanes, operand_bits, result_bits }.run(operands, out);
        }
        for word in &mut out[..record.index()] {
            *word = record.array();
        }
        for _ in 0..record.number() {
            let (at, width, source) = (record.number(), record.number(), &sources[record.index()..]);
            bits::copy_repeating(out, at, source, record.number(), record.number(), width);
        }
    }
}
