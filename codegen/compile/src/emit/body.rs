//! Writes a program's blocks, with the allocator's registers and moves.

use regalloc2::{Allocation, Block, Edit, Function, Inst, InstOrEdit};
use smallvec::SmallVec;
use tdgen_runtime::lower::SetUp;
use tdgen_runtime::select::tables::Control;
use tdgen_runtime::{Address, ClassId, InstId, MachineState, Operand, RegId};

use super::frame::Frame;
use super::layout::{Draft, Emitted, Reference};
use super::moves::MoveInstruction;
use super::output::{Listing, Operands, Output};
use super::states::{Need, States, need_of};
use crate::error::Result;
use crate::program::{Memory, Program, StepKind};
use crate::target::{SlotShape, Target};

struct Body<'b, 'a> {
    target: &'b mut Target<'a>,
    program: &'b Program,
    allocation: &'b regalloc2::Output,
    frame: Frame,
    draft: Draft<'a>,
    states: States,
    /// What the machine is set up for after the code so far.
    state: MachineState,
}

/// An instruction's results and operands. They are filled in place, since moving them takes as long as encoding.
#[derive(Default)]
struct Given {
    results: SmallVec<[RegId; 2]>,
    operands: Operands,
}

pub(crate) fn emit(
    target: &mut Target<'_>,
    program: &Program,
    allocation: &regalloc2::Output,
    listing: Option<Listing>,
) -> Result<Emitted> {
    let frame = Frame::new(target, program, allocation)?;
    let draft = Draft::new(Output::new(target.isa, listing, 6 * program.order.len() + 32), program.blocks.len());
    let (states, state) = (States::new(target, program, allocation)?, MachineState::UNKNOWN);
    let mut body = Body { target, program, allocation, frame, draft, states, state };
    body.frame.enter(body.target, &mut body.draft.output)?;

    // The edges that branches are taken along come last, and an edge with no moves is left out.
    let all = (0..program.blocks.len() as u32).filter(|&block| body.destination(block) == block);
    let (taken, mut order): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
        all.partition(|&it| program.blocks[it as usize].edge == Some(true));
    order.extend(taken);
    for (position, &block) in order.iter().enumerate() {
        if program.block_preds(Block(block)).iter().any(|from| from.0 >= block) {
            body.draft.refer(Reference::Padding(block, 0));
        }
        body.draft.begin(block);
        body.state = body.states.at_start(block);
        for item in allocation.block_insts_and_edits(program, Block(block)) {
            match item {
                InstOrEdit::Edit(&Edit::Move { from, to }) => body.copy(from, to)?,
                InstOrEdit::Inst(inst) => body.step(inst, block, order.get(position + 1).copied())?,
            }
        }
    }
    body.draft.finish(body.target, program)
}

impl<'b> Body<'b, '_> {
    /// The first block with any instruction on the way from this one.
    fn destination(&self, block: u32) -> u32 {
        let own = &self.program.blocks[block as usize];
        let is_empty = || self.allocation.block_insts_and_edits(self.program, Block(block)).nth(1).is_none();
        if own.edge.is_some() && self.states.ahead(block).is_none() && is_empty() { own.successors[0].0 } else { block }
    }

    #[inline]
    fn name(&self, class: ClassId, allocation: Allocation) -> Result<RegId> {
        self.target.files.name(class, allocation.as_reg().expect("every operand is constrained to a register"))
    }

    fn copy(&mut self, from: Allocation, to: Allocation) -> Result {
        let MoveInstruction { inst, class, vectors } = MoveInstruction::new(self.target, self.program, from, to)?;
        self.set_up((inst, vectors))?;
        match (from.as_stack(), to.as_stack()) {
            (Some(slot), _) => {
                let given = (&[self.name(class, to)?][..], &[Operand::Memory][..]);
                self.draft.output.on_stack(self.target, inst, given, self.frame.spill_offset(slot))
            }
            (_, Some(slot)) => {
                let given = (&[][..], &[Operand::Register(self.name(class, from)?), Operand::Memory][..]);
                self.draft.output.on_stack(self.target, inst, given, self.frame.spill_offset(slot))
            }
            _ => {
                let (to, from) = (self.name(class, to)?, self.name(class, from)?);
                self.draft.output.put(inst, &[to], &[Operand::Register(from)], None)
            }
        }
    }

    /// Adds the instructions that set what another needs, as far as that does not hold already.
    fn set_up(&mut self, (inst, vectors): Need) -> Result {
        let mut setters = SmallVec::<[SetUp; 2]>::new();
        self.target.isa.lowerer.machine.set_up(&mut self.state, inst, vectors, |setter| setters.push(setter));
        setters.into_iter().try_for_each(|SetUp { inst, count, scratch }| {
            let scratch = scratch.map(|_| self.target.scratch()).transpose()?;
            self.draft.output.put(inst, scratch.as_slice(), count.map(Operand::Immediate).as_slice(), None)
        })
    }

    #[inline]
    fn step(&mut self, at: Inst, block: u32, next: Option<u32>) -> Result {
        let (registers, word) = (self.allocation.inst_allocs(at), self.target.word.class);
        let (successors, mut given) = (self.program.block_succs(Block(block)), Given::default());
        if self.program.needs_state {
            need_of(self.target, self.program, at).map_or(Ok(()), |need| self.set_up(need))?;
        }
        match self.program.step(at).kind {
            StepKind::Arguments => {}
            StepKind::Instruction(inst, slots, memory) => {
                let rest = self.fill(&mut given, inst, slots, registers)?;
                let address = match memory {
                    Memory::None => None,
                    Memory::At(offset, None) => Some(Address::new(self.name(word, rest[0])?, offset)),
                    Memory::At(offset, Some(scale)) => {
                        Some(Address::new(self.name(word, rest[0])?, offset).indexed(self.name(word, rest[1])?, scale))
                    }
                    Memory::Pool(offset) => {
                        self.draft.refer(Reference::Constant(inst, given.results, given.operands, offset));
                        return Ok(());
                    }
                };
                self.draft.output.put(inst, &given.results, &given.operands, address)?;
            }
            StepKind::StackAddress(area, offset) => {
                let to = self.name(word, registers[0])?;
                self.draft.output.stack_address(self.target, to, self.frame.offset(area, offset))?;
            }
            StepKind::Call { symbol, passed_bits, .. } => {
                self.leave(passed_bits)?;
                self.state = MachineState::UNKNOWN;
                if let Some(symbol) = symbol {
                    self.draft.refer(Reference::Call(symbol));
                } else {
                    let callee = Operand::Register(self.name(word, registers[registers.len() - 1])?);
                    self.draft.output.put(self.target.control(Control::CallRegister)?, &[], &[callee], None)?;
                }
            }
            StepKind::Jump => {
                self.states.ahead(block).map_or(Ok(()), |need| self.set_up(need))?;
                self.go_to(successors[0].0, next);
            }
            StepKind::Branch(inst, slots) => {
                self.fill(&mut given, inst, slots, registers)?;
                self.draft.refer(Reference::Branch(inst, given.operands, self.destination(successors[0].0)));
                self.go_to(self.destination(successors[1].0), next);
            }
            StepKind::Return { passed_bits } => {
                self.frame.leave(self.target, &mut self.draft.output)?;
                self.leave(passed_bits)?;
                self.draft.output.put(self.target.control(Control::Return)?, &[], &[], None)?;
            }
        }
        Ok(())
    }

    /// Fills in an instruction's results and operands, and gives the registers of its address.
    #[inline(always)]
    fn fill(
        &self,
        given: &mut Given,
        inst: InstId,
        slots: u32,
        mut registers: &'b [Allocation],
    ) -> Result<&'b [Allocation]> {
        let (shape, Given { results, operands }) = (self.target.known_shape(inst), given);
        let mut next = |slot: &Option<SlotShape>| {
            let (slot, &register) =
                slot.zip(registers.split_off_first()).expect("each register has a slot and an allocation");
            self.name(slot.class, register)
        };
        for slot in &shape.slots[..shape.results] {
            results.push(next(slot)?);
        }
        for (slot, operand) in shape.slots[shape.results..].iter().zip(&self.program.slots[slots as usize..]) {
            operands.push(if let Operand::Register(()) = operand {
                Operand::Register(next(slot)?)
            } else {
                operand.map(|()| RegId(0))
            });
        }
        Ok(registers)
    }

    fn go_to(&mut self, block: u32, next: Option<u32>) {
        if Some(block) != next {
            self.draft.refer(Reference::Jump(block));
        }
    }

    /// Adds what comes before other code runs, which is passed values of up to `passed_bits`.
    fn leave(&mut self, passed_bits: u32) -> Result {
        let widest = self.program.widest.iter().flatten().map(|holder| holder.ty.bits()).max().unwrap_or(0);
        let is_due =
            |control| matches!(control, Control::Leave(above) if passed_bits <= above && above < widest).then_some(());
        self.target.controls(is_due).try_for_each(|(inst, ())| self.draft.output.put(inst, &[], &[], None))
    }
}
