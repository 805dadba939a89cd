//! The steps, the values that they give, and which of them are live.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::isa::Isa;
use super::usable::Usable;
use crate::isa::tables::{MAX_OUTPUTS, Run};
use crate::select::graph::Access;
use crate::{ClassId, InstId, LowerError, Register, Type};

/// The cost of a simple instruction.
pub(in crate::select) const UNIT: u64 = 4;
/// A constant is often an operand in memory, or made once for a whole loop.
const CONSTANT_COST: u64 = 3;

pub(in crate::select) type Value = u32;
pub(in crate::select) type StepId = u32;
pub(in crate::select) type Links = SmallVec<[Link; 6]>;

/// An operand of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::select) enum Link {
    Value(Value),
    Immediate(i64),
    /// The 16 bytes from this position on.
    Lanes(u32),
    /// A flag, as this step sets it.
    Flag(u8, StepId),
    /// The operand in memory, with its base and its offset.
    Base(Value, i64),
    /// The index of that operand, and its scale. It follows all operands.
    Index(Value, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::select) enum Work {
    /// The caller's register at this position, and whether a result had better not overwrite it.
    Input(u32, bool),
    Constant(Run),
    Instruction(InstId),
    /// A load or a store.
    Access(InstId, Access),
    Call {
        position: u16,
        result: Type,
        shape: Run,
    },
}

#[derive(Clone, Copy)]
pub(in crate::select) struct Step {
    pub work: Work,
    /// Its values, which are consecutive.
    pub results: Run,
    pub links: Run,
    /// How many live steps and other holders use it, and how many of those read its flags.
    pub uses: u32,
    pub flag_uses: u32,
    cost: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub register: Register<ClassId>,
    /// The result of a step that it is, or whose low bits it is.
    pub origin: Value,
    pub step: StepId,
}

pub(in crate::select) struct Steps<'a> {
    pub isa: Isa<'a>,
    pub usable: Usable<'a>,
    pub all: Vec<Step>,
    pub(super) values: Vec<Entry>,
    links: Vec<Link>,
    pub bytes: Vec<u8>,
    pub shapes: Vec<(Type, u32)>,
    /// The step that last set each flag.
    pub setters: [StepId; MAX_OUTPUTS],
    /// The first move that has had no instructions.
    pub gap: Option<LowerError>,
    /// Each constant and each instruction that does not reach memory, with its hash.
    positions: HashTable<(StepId, u64)>,
    pending: Vec<StepId>,
}

impl<'a> Steps<'a> {
    pub(in crate::select) fn new(isa: Isa<'a>) -> Self {
        let (usable, all, values, links, bytes, shapes, positions, pending) = Default::default();
        Self { isa, usable, all, values, links, bytes, shapes, setters: [0; _], gap: None, positions, pending }
    }

    pub(in crate::select) fn clear(&mut self) {
        if self.positions.capacity() > 1024.max(8 * self.all.len()) {
            self.positions = HashTable::new();
        }
        self.all.clear();
        self.values.clear();
        self.links.clear();
        self.bytes.clear();
        self.shapes.clear();
        self.positions.clear();
    }

    #[inline]
    pub(in crate::select) fn value_count(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub(in crate::select) fn register(&self, value: Value) -> Register<ClassId> {
        self.values[value as usize].register
    }

    /// The link to a value.
    #[inline]
    pub(in crate::select) fn link(&self, value: Value) -> Link {
        Link::Value(self.origin(value))
    }

    #[inline]
    pub(in crate::select) fn origin(&self, value: Value) -> Value {
        self.values[value as usize].origin
    }

    #[inline]
    pub(in crate::select) fn step_id(&self, value: Value) -> StepId {
        self.values[value as usize].step
    }

    #[inline]
    pub(in crate::select) fn step(&self, value: Value) -> &Step {
        &self.all[self.step_id(value) as usize]
    }

    #[inline]
    pub(in crate::select) fn links(&self, step: StepId) -> &[Link] {
        self.all[step as usize].links.of(&self.links)
    }

    /// A value's bytes, if it is a constant.
    #[inline]
    pub(in crate::select) fn constant_bytes(&self, value: Value) -> Option<&[u8]> {
        if let Work::Constant(bytes) = self.step(value).work { Some(bytes.of(&self.bytes)) } else { None }
    }

    /// A value that the next step will give.
    #[inline]
    pub(in crate::select) fn fresh(&mut self, register: Register<ClassId>) -> Value {
        let value = self.values.len() as Value;
        self.values.push(Entry { register, origin: value, step: self.all.len() as StepId });
        value
    }

    /// A value that only stands for a step, which need have no result.
    pub(in crate::select) fn handle(&mut self, step: StepId) -> Value {
        let value = self.fresh(Register::of(Type::I1, ClassId(0)));
        self.values[value as usize].step = step;
        value
    }

    /// Makes a fresh value the low bits of an earlier one.
    #[inline]
    pub(super) fn alias(&mut self, fresh: Value, earlier: Value) {
        self.values[fresh as usize] = Entry { register: self.register(fresh), ..self.values[earlier as usize] };
    }

    /// Adds a step that gives these fresh values.
    #[inline]
    pub(in crate::select) fn push(&mut self, work: Work, results: &[Value], links: &[Link]) -> StepId {
        let id = self.all.len() as StepId;
        results.iter().for_each(|&result| self.values[result as usize].step = id);
        let cost = self.cost_with(work, links);
        let (results, links) = (Run(results.first().copied().unwrap_or(0), results.len() as u32), self.keep(links));
        self.all.push(Step { work, results, links, uses: 0, flag_uses: 0, cost });
        id
    }

    /// Makes a step another instruction, with the same results and uses.
    pub(in crate::select) fn replace(&mut self, id: StepId, inst: InstId, links: &[Link]) {
        let work = Work::Instruction(inst);
        let (cost, links) = (self.cost_with(work, links), self.keep(links));
        self.all[id as usize] = Step { work, links, cost, ..self.all[id as usize] };
    }

    #[inline]
    fn cost_with(&self, work: Work, links: &[Link]) -> u32 {
        (self.cost(work) + u64::from(self.overwrites_input(work, links))).try_into().unwrap_or(u32::MAX)
    }

    /// Whether a choice by a flag overwrites a register of the caller's, which will mostly need a copy.
    #[inline]
    fn overwrites_input(&self, work: Work, links: &[Link]) -> bool {
        let (Work::Instruction(inst), [.., Link::Flag(..)]) = (work, links) else { return false };
        let tied = self.isa.row(inst).tied.map(|tied| links[usize::from(tied)]);
        matches!(tied, Some(Link::Value(value)) if matches!(self.step(value).work, Work::Input(..)))
    }

    #[inline]
    fn keep(&mut self, links: &[Link]) -> Run {
        links.iter().for_each(|&link| self.links.push(link));
        Run((self.links.len() - links.len()) as u32, links.len() as u32)
    }

    /// Adds an instruction that does not reach memory, unless there is an equal one.
    #[inline]
    pub(in crate::select) fn add_instruction(&mut self, inst: InstId, results: &[Value], links: &[Link]) -> StepId {
        let (work, hash) = (Work::Instruction(inst), hash_of(inst, links));
        let is_equal = |&(id, own): &(StepId, u64)| {
            let step = &self.all[id as usize];
            let is_as_wide = |(&new, old)| self.register(new).ty.bits() <= self.register(old).ty.bits();
            own == hash
                && step.work == work
                && self.links(id) == links
                && results.iter().zip(step.results.0..).all(is_as_wide)
        };
        let id = match self.positions.find(hash, is_equal) {
            Some(&(id, _)) => {
                results.iter().zip(self.all[id as usize].results.0..).for_each(|(&new, old)| self.alias(new, old));
                id
            }
            None => {
                let id = self.push(work, results, links);
                self.positions.insert_unique(hash, (id, hash), |it| it.1);
                id
            }
        };
        let mut flags = self.isa.row(inst).sets;
        while flags != 0 {
            self.setters[flags.trailing_zeros() as usize] = id;
            flags &= flags - 1;
        }
        id
    }

    /// Makes a fresh value a constant. Bytes that it lacks are zero.
    pub(in crate::select) fn add_constant(&mut self, result: Value, bytes: &[u8]) {
        let (register, start) = (self.register(result), self.bytes.len());
        let length = register.ty.bits().div_ceil(8) as usize;
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(start + length, 0);
        let (bytes, file) = (&self.bytes[start..], self.isa.file(register.class));
        let hash = FxBuildHasher.hash_one((file, bytes));
        let value_of = |id: StepId| self.all[id as usize].results.0;
        let is_equal = |&(id, own): &(StepId, u64)| {
            let earlier = || self.register(value_of(id));
            own == hash
                && matches!(self.all[id as usize].work, Work::Constant(it) if it.of(&self.bytes) == bytes)
                && self.isa.can_alias(earlier(), register)
                && earlier().ty.bits() == register.ty.bits()
        };
        if let Some(earlier) = self.positions.find(hash, is_equal).map(|&(id, _)| value_of(id)) {
            self.bytes.truncate(start);
            return self.alias(result, earlier);
        }
        let id = self.push(Work::Constant(Run(start as u32, length as u32)), &[result], &[]);
        self.positions.insert_unique(hash, (id, hash), |it| it.1);
    }

    #[inline]
    pub(in crate::select) fn cost(&self, work: Work) -> u64 {
        match work {
            Work::Input(..) => 0,
            // A scalar with bits in two groups of sixteen takes two instructions on most machines.
            Work::Constant(bytes @ Run(_, 4 | 8)) => {
                let groups = bytes.of(&self.bytes).chunks(2).filter(|&group| group != [0, 0] && group != [0xff, 0xff]);
                CONSTANT_COST + if groups.count() > 1 { UNIT / 2 } else { 0 }
            }
            Work::Constant(_) => CONSTANT_COST,
            // Of two that cost the same, the one with a third operand is more often slow or bound to a register.
            Work::Instruction(inst) => {
                UNIT * u64::from(self.isa.row(inst).cost) + u64::from(self.isa.operands(inst).len() > 2)
            }
            Work::Access(..) => UNIT,
            Work::Call { position, .. } => {
                UNIT * u64::from(self.isa.lowerer.machine.tables.calls[usize::from(position)].cost)
            }
        }
    }

    /// Adds a use, and gives the cost of the steps that come to life.
    #[inline]
    pub(in crate::select) fn hold(&mut self, link: Link) -> u64 {
        self.count_uses::<true>(link)
    }

    /// Takes a use away, and gives the cost of the steps that die.
    #[inline]
    pub(in crate::select) fn release(&mut self, link: Link) -> u64 {
        self.count_uses::<false>(link)
    }

    #[inline(always)]
    fn count_uses<const ADDS: bool>(&mut self, link: Link) -> u64 {
        self.count_use::<ADDS>(link).map_or(0, |step| self.spread::<ADDS>(step))
    }

    /// Counts one use, and gives the step that comes to life or dies by it.
    #[inline(always)]
    fn count_use<const ADDS: bool>(&mut self, link: Link) -> Option<StepId> {
        let change = if ADDS { 1 } else { -1 };
        let id = match link {
            Link::Value(value) | Link::Base(value, _) | Link::Index(value, _) => self.step_id(value),
            Link::Flag(_, setter) => {
                let flag_uses = &mut self.all[setter as usize].flag_uses;
                *flag_uses = flag_uses.wrapping_add_signed(change);
                setter
            }
            Link::Immediate(_) | Link::Lanes(_) => return None,
        };
        let uses = &mut self.all[id as usize].uses;
        *uses = uses.wrapping_add_signed(change);
        (*uses == u32::from(ADDS)).then_some(id)
    }

    /// Counts the uses by a step that has come to life or died, and gives the cost of all that thereby do so too.
    fn spread<const ADDS: bool>(&mut self, first: StepId) -> u64 {
        let (mut cost, mut next) = (0, Some(first));
        while let Some(id) = next {
            let Step { links: Run(start, count), cost: own, .. } = self.all[id as usize];
            cost += u64::from(own);
            for position in start..start + count {
                if let Some(step) = self.count_use::<ADDS>(self.links[position as usize]) {
                    self.pending.push(step);
                }
            }
            next = self.pending.pop();
        }
        cost
    }
}

/// It mixes in one word for each link, where a derived hash would mix in two or three.
#[inline]
fn hash_of(inst: InstId, links: &[Link]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write_u16(inst.0);
    for &link in links {
        hasher.write_u64(match link {
            Link::Value(id) | Link::Lanes(id) | Link::Flag(_, id) | Link::Base(id, _) | Link::Index(id, _) => id.into(),
            Link::Immediate(number) => number as u64,
        });
    }
    hasher.finish()
}
