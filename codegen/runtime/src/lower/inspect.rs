//! Reads an entry back from its flat form, so that the prover sees just what a replay would run.

use alloc::vec;
use alloc::vec::Vec;

use super::api::builder::{Arg, Builder, Values};
use super::api::error::LowerError;
use super::ir::bits::Word;
use super::ir::compute::{Check, Computation, Function};
use super::ir::constant::Stretch;
use super::ir::format::{Pools, Reader, formula_kind, matcher_kind};
use super::ir::machine::Machine;
use super::ir::mask::{Form, POISON, SECOND};
use super::ir::query::Query;
use super::lowerer::Lowerer;
use super::replay::program::{Output, Program};
use crate::{InstId, Op};

/// What an entry holds.
pub enum Stored<'a> {
    /// One program, which [`Lowerer::lower`] runs.
    Plain,
    Templates(Vec<Template<'a>>),
    /// The matchers for one source, and for two.
    Masks([Vec<Matcher<'a>>; 2]),
}

/// A program, and the work on the scratch that comes before it. The scratch starts with the inputs, each at a new word.
pub struct Template<'a> {
    pub work: Vec<Work>,
    /// How many words the scratch has.
    pub words: usize,
    pools: Pools<'a>,
    program: u32,
}

/// One formula or test. A slot is the position of a word in the scratch.
pub enum Work {
    /// Fills a slot with `background`, and then with stretches of the slots that they name as their formula.
    Assemble {
        slot: u32,
        background: Vec<u8>,
        stretches: Vec<Stretch>,
    },
    Compute {
        slot: u32,
        computation: Computation,
        operands: [u32; 3],
    },
    /// Part of the guard.
    Test {
        slot: u32,
        check: Check,
        passes: bool,
    },
}

/// A lane of a mask is a position among the lanes of both sources, or `None` if the matcher says nothing of it.
pub enum Matcher<'a> {
    Fixed(Vec<Option<u32>>, Template<'a>),
    /// The mask for each number, and a template that takes the number in this many bits.
    Family {
        members: Vec<(i64, Vec<Option<u32>>)>,
        width: u32,
        template: Template<'a>,
    },
    /// A template that takes any mask of this many lanes, as constants with lanes of this width.
    Any {
        form: Form,
        lanes: u32,
        lane_bits: u32,
        template: Template<'a>,
    },
}

impl Template<'_> {
    /// Replays its program on this scratch. Gives the result's registers, and the flag if it ends in one.
    pub fn run<B: Builder<InstId>>(
        &self,
        machine: Machine<'_>,
        args: &[Arg<'_, B::Value>],
        scratch: &[Word],
        builder: &mut B,
    ) -> (Values<B::Value>, usize) {
        let mut out = Output::new(&machine, builder);
        let (first, flag) = (out.run(Program::at(&self.pools, self.program), args, scratch), out.flag);
        (out.result(first), flag.into())
    }
}

impl<'a> Lowerer<'a> {
    /// Where the table has the entry for a query, if it does. Equal entries are in one place.
    pub fn place_in_table(&self, query: &Query) -> Option<u32> {
        self.table.find(self.class?, query)
    }

    /// The entry for a query, from the table or else from a search.
    pub fn stored(&self, query: &Query) -> Result<Stored<'a>, LowerError> {
        self.with_entry(query, |&pools, entry| {
            let mut code = pools.code_at(entry);
            if query.options.op == Op::Shuffle {
                let (lanes, lists) = (pools.register(code.number()).ty.lanes(), [code.word(), code.word()]);
                Stored::Masks(lists.map(|list| matchers(pools, list, lanes)))
            } else if query.constants == 0 {
                Stored::Plain
            } else {
                Stored::Templates(templates(pools, code.word()))
            }
        })
    }
}

fn templates(pools: Pools<'_>, offset: u32) -> Vec<Template<'_>> {
    let mut list = pools.code_at(offset);
    let (words, count) = (list.index(), list.number());
    let template = |_| {
        let (mut body, mut work) = (list.piece(), Vec::new());
        let _rank = (body.number(), body.number());
        for _guard_then_body in 0..2 {
            work.extend((0..body.number()).map(|_| work_at(pools.record(body.record()))));
        }
        Template { work, words, pools, program: body.number() }
    };
    (0..count).map(template).collect()
}

fn work_at(mut record: Reader<'_>) -> Work {
    match record.byte() {
        formula_kind::NUMBER_WITHIN => {
            let ([passes, unused_bits, _], slot) = (record.array(), record.word());
            let (lane_bits, lo, hi) = (64 - u32::from(unused_bits), record.signed(), record.signed());
            Work::Test { slot, check: Check::Within { lane_bits, lanes: 1, needed: 1, lo, hi }, passes: passes != 0 }
        }
        formula_kind::NUMBER => {
            let [slot, code, operand_bits, result_bits, a, b] = record.array().map(u32::from);
            let function = Function::from_code(code as usize);
            let computation = Computation { function, lanes: 1, operand_bits, result_bits };
            Work::Compute { slot, computation, operands: [a, b, a] }
        }
        formula_kind::SPLAT => {
            let [slot, formula, period, words] = record.array().map(u32::from);
            let stretches = vec![Stretch { at: 0, width: words * u128::BITS, formula, period, phase: 0 }];
            Work::Assemble { slot, background: Vec::new(), stretches }
        }
        formula_kind::COMPUTED => {
            let [slot, code, lanes, operand_bits, result_bits, operands @ ..] = numbers::<8>(&mut record);
            let function = Function::from_code(code as usize);
            Work::Compute { slot, computation: Computation { function, lanes, operand_bits, result_bits }, operands }
        }
        formula_kind::ASSEMBLED => {
            let (slot, words) = (record.number(), record.index());
            let (background, count) = (record.bytes(words * size_of::<Word>()).to_vec(), record.number());
            let stretch = |_| {
                let [at, width, formula, period, phase] = numbers(&mut record);
                Stretch { at, width, formula, period, phase }
            };
            Work::Assemble { slot, background, stretches: (0..count).map(stretch).collect() }
        }
        kind => Work::Test { slot: record.number(), check: record.check(kind), passes: record.byte() != 0 },
    }
}

fn numbers<const N: usize>(record: &mut Reader<'_>) -> [u32; N] {
    core::array::from_fn(|_| record.number())
}

fn matchers(pools: Pools<'_>, offset: u32, lanes: u32) -> Vec<Matcher<'_>> {
    let (mut list, mut found) = (pools.code_at(offset), Vec::new());
    let (_sieve, count) = (list.word(), list.number());
    for _ in 0..count {
        let mut record = pools.record(list.word() as usize);
        let ([kind, _cost, _loads, form], target) = (record.array(), record.word());
        match kind {
            matcher_kind::FIXED => {
                let mask = record.bytes(lanes as usize).iter().map(|&lane| position(lane, lanes)).collect();
                found.push(Matcher::Fixed(mask, Template { work: Vec::new(), words: 0, pools, program: target }));
            }
            matcher_kind::FAMILY => {
                let (rows, width, first) = (record.word(), record.word(), record.signed());
                let members = members(pools, rows, lanes, first);
                let family = |template| Matcher::Family { members: members.clone(), width, template };
                found.extend(templates(pools, target).into_iter().map(family));
            }
            _ => {
                let (lanes, lane_bits) = (record.byte().into(), u16::from_le_bytes(record.array()).into());
                let any = |template| Matcher::Any { form: Form::ALL[usize::from(form)], lanes, lane_bits, template };
                found.extend(templates(pools, target).into_iter().map(any));
            }
        }
    }
    found
}

fn members(pools: Pools<'_>, rows: u32, lanes: u32, first: i64) -> Vec<(i64, Vec<Option<u32>>)> {
    let mut rows = pools.code_at(rows);
    let mut members: Vec<_> = (first..).take(256).map(|number| (number, vec![None; lanes as usize])).collect();
    for at in 0..lanes as usize {
        for _ in 0..rows.byte() {
            let (source, set): (_, [u8; 32]) = (rows.byte(), pools.code_at(rows.word()).array());
            let givers = members.iter_mut().enumerate().filter(|(member, _)| set[member / 8] >> (member % 8) & 1 != 0);
            givers.for_each(|(_, (_, mask))| mask[at] = position(source, lanes));
        }
    }
    members.retain(|(_, mask)| mask.iter().any(Option::is_some));
    members
}

fn position(lane: u8, lanes: u32) -> Option<u32> {
    (lane != POISON).then(|| u32::from(lane & !SECOND) + u32::from(lane / SECOND) * lanes)
}
