//! A builder that writes a draft, and turns each move and constant into instructions as it comes.

use alloc::format;
use alloc::string::{String, ToString};
use core::mem;

use smallvec::{SmallVec, smallvec};

use super::draft::{Draft, Step, ValueId, Work};
use crate::isa::states::vectors_as_number;
use crate::isa::tables::{InstructionRow, MAX_OUTPUTS, SlotKindRow, SlotRow};
use crate::isa::transfers::{Route, RouteKind};
use crate::lower::api::builder::{Arg, Builder, Call, Move};
use crate::lower::ir::bits::{self, Bits};
use crate::lower::ir::step::Reg;
use crate::lower::lowerer::Lowerer;
use crate::lower::transfer::constants;
use crate::lower::transfer::constants::Preference;
use crate::lower::transfer::lanes::LaneConstant;
use crate::lower::transfer::moves::{self, Spot, Trip};
use crate::lower::transfer::plan::{Action, Link, Plan};
use crate::lower::transfer::routes::register;
use crate::{ConventionId, InstId, Op, Operand, Register, Type};

/// A move may need a shift, and that shift a move. Past this depth they only need each other.
const MOST_NESTED: u32 = 3;

/// For each flag, the step whose value of it is meant.
type Setters = [u32; MAX_OUTPUTS];
const NO_STEP: u32 = u32::MAX;

pub(super) struct Translator<'a> {
    lowerer: Lowerer<'a>,
    draft: Draft,
    /// The flags as the sequence that is being translated has set them.
    wanted: Setters,
    /// The flags as they are, after the steps that translation has added.
    actual: Setters,
    /// Each flag that a step reads: that step, the flag, and its setter.
    reads: SmallVec<[(u32, usize, u32); 4]>,
    depth: u32,
    /// The first move or constant that has no instructions.
    gap: Option<String>,
    pub(super) preference: Preference,
}

impl<'a> Translator<'a> {
    pub(super) fn new(lowerer: Lowerer<'a>) -> Self {
        let (wanted, actual) = ([NO_STEP; MAX_OUTPUTS], [NO_STEP; MAX_OUTPUTS]);
        let (draft, reads, preference) = (Draft::default(), SmallVec::new(), Preference::Cheapest);
        Self { lowerer, draft, wanted, actual, reads, depth: 0, gap: None, preference }
    }

    pub(super) fn finish(self) -> Result<Draft, String> {
        self.gap.map_or(Ok(self.draft), Err)
    }

    /// Makes a flag what the sequence has set it to.
    pub(super) fn restore_flag(&mut self, flag: usize) {
        self.set_again(flag, self.wanted[flag]);
    }

    /// Runs a flag's setter once more, if an added step has overwritten the flag. No value ever changes, so it can.
    fn set_again(&mut self, flag: usize, setter: u32) {
        if self.actual[flag] == setter {
            return;
        }
        for (_, flag, earlier) in self.reads.clone().into_iter().filter(|&(reader, ..)| reader == setter) {
            self.set_again(flag, earlier);
        }
        let mut step = self.draft.steps[setter as usize].clone();
        step.results.iter_mut().for_each(|result| *result = self.new_value(self.register(*result)));
        self.push(step, setter);
    }

    /// Adds a step. The flags that it sets count as those of the step `original`.
    fn push(&mut self, step: Step, original: u32) {
        match step.work {
            Work::Instruction(inst, _) | Work::LoadConstant(inst, _) => {
                flags(self.row(inst).clobbers).for_each(|flag| self.actual[flag] = NO_STEP);
                flags(self.row(inst).sets).for_each(|flag| self.actual[flag] = original);
            }
            Work::Call { .. } => self.actual.fill(NO_STEP),
        }
        self.draft.steps.push(step);
    }

    fn next_step(&self) -> u32 {
        self.draft.steps.len() as u32
    }

    fn register(&self, value: ValueId) -> Reg {
        self.draft.registers[value as usize]
    }

    fn row(&self, inst: InstId) -> &'a InstructionRow<'a> {
        &self.lowerer.machine.tables.instructions[usize::from(inst.0)]
    }

    fn describe(&self, register: Reg) -> String {
        format!("{} in {}", register.ty, self.lowerer.machine.tables.class_names[usize::from(register.class.0)])
    }

    /// Adds a transfer. Without a `result`, it writes a new value.
    fn transfer(&mut self, route: &Route, result: Option<ValueId>, sources: &[ValueId], data: &Bits) -> ValueId {
        let (tables, row) = (self.lowerer.machine.tables, self.row(route.inst));
        let result = result.unwrap_or_else(|| self.new_value(register(route.result)));
        let mut results = smallvec![result];
        for slot in &row.results.of(tables.slots)[1..] {
            let (SlotKindRow::Named(class) | SlotKindRow::Own(class)) = slot.kind else {
                unreachable!("each register of a transfer has a class")
            };
            results.push(self.new_value(Register { ty: slot.ty, class }));
        }

        let work = if let RouteKind::Loads(_) = route.kind {
            let mut bytes = SmallVec::from_slice(data.bytes());
            if self.lowerer.machine.loads_big_endian() {
                bytes.reverse();
            }
            Work::LoadConstant(route.inst, bytes)
        } else {
            let (mut sources, number) = (sources.iter().copied(), u128::from_le_bytes(data.words()[0]));
            let operand = |slot: &SlotRow<'_>| match (slot.kind, route.kind) {
                (SlotKindRow::Lanes(..), _) => Operand::Lanes(data.words()[0]),
                (SlotKindRow::Immediate(..), RouteKind::Moves(Some(selector))) => Operand::Immediate(selector),
                (SlotKindRow::Immediate(..), RouteKind::Immediate(width, true) | RouteKind::Adds(width)) => {
                    Operand::Immediate(bits::signed(number, width) as i64)
                }
                (SlotKindRow::Immediate(..), _) => Operand::Immediate(number as i64),
                _ => Operand::Register(sources.next().expect("a route has a source for each register operand")),
            };
            Work::Instruction(route.inst, row.operands.of(tables.slots).iter().map(operand).collect())
        };
        self.push(Step { results, work }, self.next_step());
        result
    }

    fn run(&mut self, plan: &Plan, result: ValueId, bits: Move<ValueId>) {
        let mut values = SmallVec::<[ValueId; 8]>::new();
        for (position, &action) in plan.steps.iter().enumerate() {
            let read = |link| match link {
                Link::From => bits.from,
                Link::Into => bits.into.expect("only a move into a register keeps bits"),
                Link::Step(earlier) => values[earlier],
            };
            let value = match action {
                Action::Route(route, sources) => {
                    let result = (position + 1 == plan.steps.len()).then_some(result);
                    self.transfer(&route, result, &sources.map(read), &Bits::zero(1))
                }
                Action::Slide { inst, register, sources, count } => {
                    let result = if position + 1 == plan.steps.len() { result } else { self.new_value(register) };
                    let vectors = &sources.map(read)[..self.row(inst).operands.1 as usize - 1];
                    self.on_lanes(inst, (result, register.ty), vectors, count.into());
                    result
                }
                Action::Zeros(register) => {
                    let zeros = self.new_value(register);
                    self.constant(zeros, Bits::zero(register.ty.bits()).bytes());
                    zeros
                }
                Action::WithNumber(op, word, number) => self.on_words(op, read(word), Arg::Splat(number.into())),
                Action::Or(a, b) => self.on_words(Op::Or, read(a), Arg::Registers(&[read(b)])),
            };
            values.push(value);
        }
    }

    /// Adds an instruction of any length. Its last operand is a number, as an immediate or in a word.
    fn on_lanes(&mut self, inst: InstId, (result, vectors): (ValueId, Type), sources: &[ValueId], number: i64) {
        let machine = self.lowerer.machine;
        let number = match (self.row(inst).operands.of(machine.tables.slots)[sources.len()].kind, machine.word()) {
            (SlotKindRow::Immediate(..), _) | (_, None) => Operand::Immediate(number),
            (_, Some(word)) => Operand::Register(self.number(word, number)),
        };
        let last = [number, Operand::Immediate(vectors_as_number(vectors))];
        let work = Work::Instruction(inst, sources.iter().copied().map(Operand::Register).chain(last).collect());
        self.push(Step { results: smallvec![result], work }, self.next_step());
    }

    fn number(&mut self, word: Reg, number: i64) -> ValueId {
        let value = self.new_value(word);
        self.constant(value, &number.to_le_bytes()[..word.ty.bits().div_ceil(8) as usize]);
        value
    }

    /// A constant in a sliding register.
    fn lane_constant(&mut self, result: ValueId, bytes: &[u8]) -> Option<()> {
        let ty = self.register(result).ty;
        match self.lowerer.machine.lane_constant(ty, bytes) {
            Some(LaneConstant::Number(inst, vectors, number) | LaneConstant::Splat(inst, vectors, number)) => {
                self.on_lanes(inst, (result, vectors), &[], number);
            }
            Some(LaneConstant::Load(inst)) => {
                let work = Work::LoadConstant(inst, SmallVec::from_slice(bytes));
                self.push(Step { results: smallvec![result], work }, self.next_step());
            }
            None => self.splat_of_words(result, bytes)?,
        }
        Some(())
    }

    /// A scalable constant whose lanes are wider than a word, by the description's `splat`.
    fn splat_of_words(&mut self, result: ValueId, bytes: &[u8]) -> Option<()> {
        let (lowerer, ty) = (self.lowerer, self.register(result).ty.as_int());
        let word = lowerer.machine.word().filter(|word| word.ty.bits() < ty.element_bits() && ty.is_scalable())?;
        let mut words = SmallVec::<[ValueId; 2]>::new();
        for piece in bytes[..ty.element_bits() as usize / 8].chunks(word.ty.bits() as usize / 8) {
            words.push(self.new_value(word));
            self.constant(words[words.len() - 1], piece);
        }
        let splat = lowerer.lower(Op::Splat.into(), ty, &[Arg::Registers(&words)], self).ok()?[0];
        self.move_bits(result, Move { from: splat, from_bit: 0, to_bit: 0, width: ty.bits(), into: None });
        Some(())
    }

    /// Lowers an operation on words, as a sequence with flags of its own.
    fn on_words(&mut self, op: Op, first: ValueId, second: Arg<'_, ValueId>) -> ValueId {
        let lowerer = self.lowerer;
        let word = lowerer.machine.word().expect("a plan with an operation has found a word");
        if self.depth == MOST_NESTED {
            self.gap.get_or_insert_with(|| format!("{} on {} needs a move that needs it", op.name(), word.ty));
            return first;
        }
        let outer = mem::replace(&mut self.wanted, [NO_STEP; MAX_OUTPUTS]);
        self.depth += 1;
        let operand = [self.as_word(first, word)];
        let other = second.registers().map(|parts| [self.as_word(parts[0], word)]);
        let args = [Arg::Registers(&operand), other.as_ref().map_or(second, |other| Arg::Registers(other))];
        let lowered = lowerer.lower(op.into(), word.ty, &args, self);
        (self.wanted, self.depth) = (outer, self.depth - 1);
        lowered.map(|values| values[0]).unwrap_or_else(|error| {
            self.gap.get_or_insert_with(|| error.to_string());
            first
        })
    }

    /// The engine counts on an operand's class and width, so a value of another gets a copy.
    fn as_word(&mut self, value: ValueId, word: Reg) -> ValueId {
        let held = self.register(value);
        if (held.class, held.ty.bits()) == (word.class, word.ty.bits()) {
            return value;
        }
        let copy = self.new_value(word);
        let width = held.ty.bits().min(word.ty.bits());
        self.move_bits(copy, Move { from: value, from_bit: 0, to_bit: 0, width, into: None });
        copy
    }
}

impl Builder<InstId> for Translator<'_> {
    type Value = ValueId;

    fn new_value(&mut self, register: Reg) -> ValueId {
        self.draft.registers.push(register);
        self.draft.registers.len() as ValueId - 1
    }

    fn instruction(&mut self, inst: InstId, results: &[ValueId], operands: &[Operand<ValueId>]) {
        let slots = self.row(inst).operands.of(self.lowerer.machine.tables.slots).iter();
        let read = slots.filter_map(|it| if let SlotKindRow::Flag(flag) = it.kind { Some(flag.into()) } else { None });
        read.clone().for_each(|flag| self.restore_flag(flag));
        let own = self.next_step();
        self.reads.extend(read.map(|flag| (own, flag, self.wanted[flag])));
        flags(self.row(inst).sets).for_each(|flag| self.wanted[flag] = own);
        let work = Work::Instruction(inst, SmallVec::from_slice(operands));
        self.push(Step { results: SmallVec::from_slice(results), work }, own);
    }

    fn constant(&mut self, result: ValueId, bytes: &[u8]) {
        let register = self.register(result);
        let Lowerer { machine, cache, .. } = self.lowerer;
        if machine.slides_in(register.class) && self.lane_constant(result, bytes).is_some() {
            return;
        }
        let starts = cache.starts.get_or_init(|| constants::starts(machine).into());
        let chain = constants::chain(machine, starts, register, bytes, self.preference);
        let Some(chain) = chain.filter(|_| !machine.slides_in(register.class)) else {
            let gap = format!("no transfer gives a constant {}", self.describe(register));
            self.gap.get_or_insert(gap);
            return;
        };
        let mut source = None;
        for (position, (route, data)) in chain.iter().enumerate() {
            let result = (position + 1 == chain.len()).then_some(result);
            source = Some(self.transfer(route, result, source.as_slice(), data));
        }
    }

    fn move_bits(&mut self, result: ValueId, bits: Move<ValueId>) {
        let (from, to) = (self.register(bits.from), self.register(result));
        let kept = if bits.into.is_some() { to.ty.bits() } else { 0 };
        let trip = Trip { from: Spot(from, bits.from_bit), to: Spot(to, bits.to_bit), width: bits.width, kept };
        let Lowerer { machine, cache, .. } = self.lowerer;
        match cache.plan_of_move(trip, || moves::plan(machine, trip)).as_ref() {
            Some(plan) => self.run(plan, result, bits),
            None => {
                let (from, to) = (self.describe(from), self.describe(to));
                let (first, end, at) = (bits.from_bit, bits.from_bit + bits.width, bits.to_bit);
                self.gap.get_or_insert(format!("no transfer moves bits {first}..{end} of {from} to bit {at} of {to}"));
            }
        }
    }

    fn call(&mut self, results: &[ValueId], call: Call<'_, ValueId, ConventionId>) {
        let Call { position, result, shape, parts, .. } = call;
        let work = Work::Call { position, result, shape: shape.into(), parts: parts.into() };
        self.push(Step { results: SmallVec::from_slice(results), work }, NO_STEP);
    }

    fn sets_state_itself(&self) -> bool {
        true
    }
}

/// The positions of a set's bits.
fn flags(set: u64) -> impl Iterator<Item = usize> {
    let rests = core::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
