//! Hands the live steps to a builder.
//!
//! A constant or a comparison comes just before its first use, and a load within its only user where that can be.

use alloc::vec::Vec;
use core::marker::PhantomData;

use smallvec::SmallVec;

use super::steps::{Link, Links, StepId, Steps, Value, Work};
use super::tables::{Source, mirrored};
use crate::isa::tables::{MAX_OUTPUTS, Run};
use crate::lower::{ForMachine, MachineState, Receiver};
use crate::{Address, InstId, Instruction, LowerError, MachineBuilder, MemoryOperand, Operand, Register};

const NO_STEP: StepId = StepId::MAX;

type Operands<V> = SmallVec<[Operand<V>; 6]>;

/// Receives the instructions of a [`Selection`](crate::Selection).
///
/// A value may stand for an operand of another class, if the registers of both start at the same places.
pub trait SelectionBuilder<I: Instruction>: MachineBuilder<I> {
    /// An instruction whose [`Operand::Memory`] is at this address.
    fn instruction_at(
        &mut self,
        inst: I,
        results: &[Self::Value],
        operands: &[Operand<Self::Value>],
        address: Address<Self::Value>,
    );

    /// An instruction whose [`Operand::Memory`] is a constant. The builder puts `bytes` in its pool, aligned to their
    /// length.
    fn instruction_on_constant(
        &mut self,
        inst: I,
        results: &[Self::Value],
        operands: &[Operand<Self::Value>],
        bytes: &[u8],
    );

    /// The branch that ends the block. Its last operand is the distance, which the builder fills in.
    fn branch(&mut self, inst: I, operands: &[Operand<Self::Value>]);

    /// A register that holds a constant already, as one that is loaded before a loop does.
    fn held_constant(&mut self, register: Register<I::Class>, bytes: &[u8]) -> Option<Self::Value> {
        let _ = (register, bytes);
        None
    }
}

/// What is known of a value while steps are handed over.
#[derive(Clone, Copy)]
pub(super) struct Given<V> {
    value: Option<V>,
    /// The input whose register it would take, if each result overwrote the operand that it is tied to.
    heir_of: Option<bool>,
}

pub(super) struct Emitter<'e, 'a, I: Instruction, B: SelectionBuilder<I>> {
    steps: &'e mut Steps<'a>,
    builder: &'e mut B,
    given: &'e mut Vec<Given<B::Value>>,
    /// The step whose value each flag has now.
    flags: [StepId; MAX_OUTPUTS],
    /// What the steps so far have set, for a builder that does not keep that.
    state: MachineState,
    /// The governing predicates that have been made since the last call.
    predicates: SmallVec<[Value; 4]>,
    /// How many stores have been handed over.
    epoch: u32,
    /// The loads that wait for their only user.
    waiting: SmallVec<[StepId; 8]>,
    instructions: PhantomData<I>,
}

impl<'e, 'a, I: Instruction, B: SelectionBuilder<I>> Emitter<'e, 'a, I, B> {
    pub(super) fn new(steps: &'e mut Steps<'a>, builder: &'e mut B, given: &'e mut Vec<Given<B::Value>>) -> Self {
        given.clear();
        given.resize(steps.value_count(), Given { value: None, heir_of: None });
        Self {
            steps,
            builder,
            given,
            flags: [NO_STEP; _],
            state: MachineState::UNKNOWN,
            predicates: SmallVec::new(),
            epoch: 0,
            waiting: SmallVec::new(),
            instructions: PhantomData,
        }
    }

    /// Hands over every live step, and appends the builder's values for `outputs` to `results`.
    pub(super) fn run(
        mut self,
        inputs: &[B::Value],
        (outputs, branch): (&[Value], Option<StepId>),
        results: &mut Vec<B::Value>,
    ) -> Result<(), LowerError> {
        for id in (0..self.steps.all.len() as StepId).filter(|&id| Some(id) != branch) {
            let step = self.steps.all[id as usize];
            match step.work {
                _ if step.uses == 0 => {}
                Work::Input(position, is_avoided) => {
                    self.given[step.results.0 as usize] =
                        Given { value: Some(inputs[position as usize]), heir_of: Some(is_avoided) };
                }
                Work::Constant(_) => {}
                Work::Instruction(_) if step.results.1 == 0 || self.is_predicate(id) => {}
                Work::Access(..) if step.results.1 == 1 && step.uses == 1 => {
                    // Its address does not wait, or a chain of loads would be made by as deep a recursion.
                    self.operands_of(id)?;
                    self.waiting.push(id);
                }
                Work::Instruction(inst) => self.instruction(id, inst, false)?,
                Work::Access(inst, access) => {
                    if step.results.1 == 0 {
                        self.load_all()?;
                        self.epoch = access.epoch + 1;
                    }
                    self.instruction(id, inst, false)?;
                }
                Work::Call { .. } => self.call(id)?,
            }
        }
        for &output in outputs {
            results.push(self.value(self.steps.origin(output))?);
        }
        if let Some(id) = branch
            && let Work::Instruction(inst) = self.steps.all[id as usize].work
        {
            let (operands, _) = self.operands_of(id)?;
            self.builder.branch(I::from_id(inst), &operands);
        }
        Ok(())
    }

    /// Whether a step makes a governing predicate. It waits for its first use, and no call has to save it.
    #[inline]
    fn is_predicate(&self, id: StepId) -> bool {
        self.steps.links(id).is_empty() && self.steps.register(self.steps.all[id as usize].results.0).ty.is_scalable()
    }

    /// Hands over the loads that wait, since memory is about to change.
    fn load_all(&mut self) -> Result<(), LowerError> {
        for id in core::mem::take(&mut self.waiting) {
            let step = self.steps.all[id as usize];
            if step.uses > 0 {
                self.value(step.results.0)?;
            }
        }
        Ok(())
    }

    /// The builder's value for a result. One that has waited is made now.
    #[inline(always)]
    fn value(&mut self, value: Value) -> Result<B::Value, LowerError> {
        match self.given[value as usize].value {
            Some(given) => Ok(given),
            None => self.make(value),
        }
    }

    fn make(&mut self, value: Value) -> Result<B::Value, LowerError> {
        let work = self.steps.step(value).work;
        match work {
            Work::Access(inst, _) => self.instruction(self.steps.step_id(value), inst, false)?,
            Work::Instruction(inst) if self.is_predicate(self.steps.step_id(value)) => {
                self.instruction(self.steps.step_id(value), inst, false)?;
                self.predicates.push(value);
            }
            Work::Constant(bytes) if !self.is_held(value) => {
                let (isa, register) = (self.steps.isa, self.steps.register(value));
                let builder = (&mut *self.builder, &mut self.state);
                let made = isa.lowerer.constant_in_function(register, bytes.of(&self.steps.bytes), builder)?;
                self.set_flags(isa.tables.flags_of_transfers, NO_STEP);
                self.given[value as usize].value = Some(made);
            }
            _ => {}
        }
        Ok(self.given[value as usize].value.expect("any other step is handed over before its users"))
    }

    /// Whether the builder has a constant in a register already.
    fn is_held(&mut self, value: Value) -> bool {
        let (register, given) = (self.steps.register(value).typed(I::class), &mut self.given[value as usize].value);
        *given = given.or_else(|| self.builder.held_constant(register, self.steps.constant_bytes(value)?));
        given.is_some()
    }

    #[inline]
    fn set_flags(&mut self, mut flags: u64, setter: StepId) {
        while flags != 0 {
            self.flags[flags.trailing_zeros() as usize] = setter;
            flags &= flags - 1;
        }
    }

    /// The operands of a step, and any address among them.
    #[expect(clippy::type_complexity)]
    fn operands_of(&mut self, id: StepId) -> Result<(Operands<B::Value>, Option<Address<B::Value>>), LowerError> {
        let mut operands = Operands::new();
        let address = self.add_operands(&Links::from_slice(self.steps.links(id)), None, &mut operands)?;
        Ok((operands, address))
    }

    /// Adds the operands for some links, with the one at `in_memory` left there, and gives any address among them.
    /// Flags are set last, and so stay set.
    #[inline(always)]
    fn add_operands(
        &mut self,
        links: &[Link],
        in_memory: Option<usize>,
        operands: &mut Operands<B::Value>,
    ) -> Result<Option<Address<B::Value>>, LowerError> {
        let mut address = None::<Address<B::Value>>;
        for (position, &link) in links.iter().enumerate() {
            operands.push(match link {
                _ if Some(position) == in_memory => Operand::Memory,
                Link::Value(value) => Operand::Register(self.value(value)?),
                Link::Immediate(number) => Operand::Immediate(number),
                Link::Lanes(start) => {
                    Operand::Lanes(*self.steps.bytes[start as usize..].first_chunk().expect("16 were kept"))
                }
                Link::Flag(..) => Operand::Flag,
                Link::Base(base, offset) => {
                    address = Some(Address::new(self.value(base)?, offset));
                    Operand::Memory
                }
                Link::Index(index, scale) => {
                    let index = self.value(index)?;
                    address = address.map(|address| address.indexed(index, scale));
                    continue;
                }
            });
        }
        for &link in links {
            if let Link::Flag(flag, setter) = link
                && self.flags[usize::from(flag)] != setter
                && let Work::Instruction(inst) = self.steps.all[setter as usize].work
            {
                self.instruction(setter, inst, true)?;
            }
        }
        Ok(address)
    }

    /// Hands over an instruction. If that is only `for_flags`, its results are of no use.
    fn instruction(&mut self, id: StepId, mut inst: InstId, for_flags: bool) -> Result<(), LowerError> {
        let (step, mut links, mut in_memory) = (self.steps.all[id as usize], Links::new(), None);
        self.steps.links(id).iter().for_each(|&link| links.push(link));
        // One whose flags are read may be handed over again, and must then be the same.
        if step.flag_uses == 0 && matches!(step.work, Work::Instruction(_)) {
            in_memory = self.fold(inst, &mut links);
            if in_memory.is_none() && self.steps.isa.row(inst).tied.is_some() {
                inst = self.best_sibling(inst, &mut links);
            }
        }
        let folded =
            in_memory.and_then(|memory| if let Link::Value(it) = links[memory.position] { Some(it) } else { None });
        let mut address = None;
        if let Some(load) =
            folded.map(|value| self.steps.step_id(value)).filter(|&load| !self.steps.links(load).is_empty())
        {
            address = self.operands_of(load)?.1;
        }
        let (mut operands, mut results) = (Operands::new(), SmallVec::<[_; 2]>::new());
        let own_address = self.add_operands(&links, in_memory.map(|memory| memory.position), &mut operands)?;

        let (row, Run(first, count)) = (self.steps.isa.row(inst), step.results);
        let machine = &self.steps.isa.lowerer.machine;
        let operands = ForMachine::<I, B>::new(self.builder).before(machine, &mut self.state, inst, &operands);
        for value in first..first + count {
            results.push(self.builder.new_value(self.steps.register(value).typed(I::class)));
        }
        match (own_address.or(address), folded.and_then(|value| self.steps.constant_bytes(value)).zip(in_memory)) {
            (Some(address), _) => self.builder.instruction_at(I::from_id(inst), &results, operands, address),
            (_, Some((bytes, memory))) => {
                let mut bytes = SmallVec::<[u8; 64]>::from_slice(bytes);
                bytes.resize(memory.bytes.max(memory.alignment), 0);
                self.builder.instruction_on_constant(I::from_id(inst), &results, operands, &bytes);
            }
            _ => self.builder.instruction(I::from_id(inst), &results, operands),
        }
        self.set_flags(row.clobbers, NO_STEP);
        self.set_flags(row.sets, id);
        if for_flags {
            return Ok(());
        }
        let heir_of = row.tied.and_then(|tied| self.inheritance(links[usize::from(tied)]));
        for (given, &made) in self.given[first as usize..].iter_mut().zip(&results) {
            *given = Given { value: Some(made), heir_of };
        }
        for &link in &links {
            if let Link::Value(value) | Link::Base(value, _) | Link::Index(value, _) = link {
                let used = self.steps.step_id(value);
                self.steps.all[used as usize].uses -= 1;
            }
        }
        Ok(())
    }

    fn inheritance(&self, link: Link) -> Option<bool> {
        let Link::Value(value) = link else { return None };
        self.given[value as usize].heir_of.filter(|_| self.steps.step(value).uses == 1)
    }

    /// The operand that an instruction can take from memory, once its operands have changed places if that helps.
    #[inline]
    fn fold(&mut self, inst: InstId, links: &mut [Link]) -> Option<MemoryOperand> {
        let has_waited = |link: &Link| matches!(*link, Link::Value(it) if self.given[it as usize].value.is_none());
        links.iter().any(has_waited).then_some(())?;
        let memory = self.steps.isa.encoder.memory_operand(inst)?;
        if !self.can_fold(inst, memory, links[memory.position]) {
            let [a, b] = self.commuting(inst).filter(|pair| pair.contains(&memory.position))?;
            self.can_fold(inst, memory, links[a + b - memory.position]).then_some(())?;
            links.swap(a, b);
        }
        Some(memory)
    }

    fn can_fold(&mut self, inst: InstId, memory: MemoryOperand, link: Link) -> bool {
        let Link::Value(value) = link else { return false };
        let step = *self.steps.step(value);
        if step.uses != 1 || self.given[value as usize].value.is_some() {
            return false;
        }
        match step.work {
            Work::Constant(bytes) => {
                // An integer is an immediate, and zeros or ones take no load.
                let (bytes, ty) = (bytes.of(&self.steps.bytes), self.steps.register(value).ty);
                let is_plain = bytes.iter().all(|&byte| byte == bytes[0]) && matches!(bytes[0], 0 | 0xff);
                !is_plain && (ty.is_vector() || ty.is_float()) && ty.element_bits() > 1 && !self.is_held(value)
            }
            Work::Access(load, access) => {
                let isa = &self.steps.isa;
                let (loaded, links) = (isa.operands(load)[0].ty.bits(), self.steps.links(self.steps.step_id(value)));
                let scale =
                    links.iter().find_map(|link| if let Link::Index(_, scale) = *link { Some(scale) } else { None });
                access.epoch == self.epoch
                    && isa.lowerer.machine.is_plain_load(load)
                    && 8 * memory.bytes <= loaded as usize
                    && memory.alignment <= access.alignment as usize
                    && matches!(links[0], Link::Base(_, offset) if isa.encoder.takes_address(inst, scale, offset))
            }
            _ => false,
        }
    }

    /// The positions of two register operands that may change places.
    fn commuting(&self, inst: InstId) -> Option<[usize; 2]> {
        let meaning = self.steps.isa.meaning(inst).filter(|it| mirrored(it.op) == Some(it.op))?;
        let [Source::Operand(a), Source::Operand(b), _] = meaning.args else { return None };
        let [a, b] = [a, b].map(usize::from);
        let slots = self.steps.isa.operands(inst);
        (self.steps.isa.register(&slots[a]).is_some() && slots[a].kind == slots[b].kind).then_some([a, b])
    }

    /// Among the instructions that do the same, the one that is least likely to need a copy. It reorders the links.
    fn best_sibling(&self, inst: InstId, links: &mut Links) -> InstId {
        let (isa, Some(own)) = (&self.steps.isa, self.steps.isa.meaning(inst)) else { return inst };
        let (mut least, mut best, mut sibling) = (self.risk(inst, links), None, inst);
        while let Some(meaning) = isa.meaning(sibling).filter(|_| least > 0) {
            if isa.supports(sibling) {
                let mut reordered = Links::from_slice(links);
                for pair in meaning.args.iter().zip(&own.args) {
                    if let (&Source::Operand(to), &Source::Operand(from)) = pair {
                        reordered[usize::from(to)] = links[usize::from(from)];
                    }
                }
                for [a, b] in [Some([0, 0]), self.commuting(sibling)].into_iter().flatten() {
                    reordered.swap(a, b);
                    let risk = self.risk(sibling, &reordered);
                    if risk < least {
                        (least, best) = (risk, Some((sibling, Links::from_slice(&reordered))));
                    }
                }
            }
            sibling = meaning.sibling;
            if sibling == inst {
                break;
            }
        }
        let Some((sibling, reordered)) = best else { return inst };
        *links = reordered;
        sibling
    }

    /// How likely an instruction is to need a copy of the operand that it overwrites.
    fn risk(&self, inst: InstId, links: &[Link]) -> u8 {
        let Some(link @ Link::Value(value)) = self.steps.isa.row(inst).tied.map(|tied| links[usize::from(tied)]) else {
            return 2;
        };
        let own_uses = links.iter().filter(|&&other| other == link).count();
        match self.given[value as usize].heir_of {
            _ if self.steps.step(value).uses as usize > own_uses => 4,
            Some(true) => 3,
            None => 1,
            Some(false) => 0,
        }
    }

    fn call(&mut self, id: StepId) -> Result<(), LowerError> {
        let step = self.steps.all[id as usize];
        let Work::Call { position, result, shape } = step.work else { unreachable!("the caller has looked") };
        let (operands, _) = self.operands_of(id)?;
        let parts: SmallVec<[_; 8]> = operands.into_iter().filter_map(Operand::register).collect();
        let values = step.results.0..step.results.0 + step.results.1;
        let new = |value| self.builder.new_value(self.steps.register(value).typed(I::class));
        let results: SmallVec<[_; 2]> = values.clone().map(new).collect();
        let (machine, shape) = (self.steps.isa.lowerer.machine, shape.of(&self.steps.shapes));
        machine.with_call::<I, _>((position, result), shape, &parts, |call| self.builder.call(&results, call));
        values.zip(results).for_each(|(value, made)| self.given[value as usize].value = Some(made));
        self.flags.fill(NO_STEP);
        ForMachine::<I, B>::new(self.builder).forget(&mut self.state);
        self.predicates.drain(..).for_each(|predicate| self.given[predicate as usize].value = None);
        Ok(())
    }
}
