//! Fills in the instructions that have a distance, and lays the pool out after the code.
//!
//! Each starts in its shortest form, and only grows. So the rounds end.

use std::ops::Range;

use smallvec::SmallVec;
use tdgen_runtime::select::tables::Control;
use tdgen_runtime::{Address, InstId, Operand, RegId};

use super::output::{Label, Operands, Output};
use crate::error::{CompileError, Result};
use crate::program::Program;
use crate::target::Target;

/// Cores fetch code in aligned lines of this many bytes. A loop that fits in one can take twice as long in two.
const LINE_BYTES: usize = 64;

/// A function's bytes, and what else is needed to place them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Emitted {
    pub bytes: Vec<u8>,
    /// How many of them are instructions, and where the pool starts.
    pub code_length: usize,
    pub pool_start: usize,
    pub alignment: usize,
    /// Where each call of a symbol starts, with its instruction's kind and the symbol's position.
    pub calls: Vec<(usize, Control, u32)>,
    /// The assembly of the instructions.
    pub text: String,
}

pub(super) enum Reference {
    Jump(u32),
    Branch(InstId, Operands, u32),
    /// An instruction whose operand in memory is this far into the pool.
    Constant(InstId, SmallVec<[RegId; 2]>, Operands, u32),
    Call(u32),
    /// This many bytes, which are jumped over, before a block where a loop starts.
    Padding(u32, usize),
}

/// An instruction that is left out of the first pass, and where it goes in the bytes and in the text.
pub(super) struct Gap {
    reference: Reference,
    at: (usize, usize),
    size: usize,
    /// How many additions its address has needed, if a load has not reached it.
    additions: Option<usize>,
}

/// The first pass over a function.
pub(super) struct Draft<'a> {
    pub output: Output<'a>,
    gaps: Vec<Gap>,
    /// For each block, where it starts in the bytes, and how many gaps come before it.
    starts: SmallVec<[(usize, usize); 8]>,
}

/// Where things lie, by the sizes of the last round.
struct Positions {
    blocks: SmallVec<[i64; 8]>,
    pool: i64,
}

impl<'a> Draft<'a> {
    pub(super) fn new(output: Output<'a>, blocks: usize) -> Self {
        Self { output, gaps: Vec::new(), starts: SmallVec::from_elem((0, 0), blocks) }
    }

    pub(super) fn begin(&mut self, block: u32) {
        self.starts[block as usize] = (self.output.code.len(), self.gaps.len());
        if block > 0 {
            self.output.define(Label::Block(block));
        }
    }

    pub(super) fn refer(&mut self, reference: Reference) {
        self.gaps.push(Gap {
            reference,
            at: (self.output.code.len(), self.output.text.len()),
            size: 0,
            additions: None,
        });
    }

    pub(super) fn finish(mut self, target: &Target<'a>, program: &Program) -> Result<Emitted> {
        let (pool, mut calls) = (&program.pool, Vec::new());
        let (pool_alignment, mut code_alignment) = (pool.alignment.max(1), 1);
        let mut output = Output::new(target.isa, self.output.listing, 0);
        if self.gaps.is_empty() {
            output = self.output;
        } else {
            output.code.reserve(self.output.code.len() + 12 * self.gaps.len() + pool_alignment + pool.bytes.len() + 8);
            while !self.round(target, program, &mut output, &mut calls)? {}
            if self.pad_short_loops() {
                code_alignment = LINE_BYTES;
                while !self.round(target, program, &mut output, &mut calls)? {}
            }
        }
        let (code_length, mut bytes) = (output.code.len(), output.code);
        bytes.resize(code_length.next_multiple_of(pool_alignment), 0);
        let (pool_start, alignment) = (bytes.len(), pool_alignment.max(code_alignment));
        bytes.extend_from_slice(&pool.bytes);
        Ok(Emitted { bytes, code_length, pool_start, alignment, calls, text: output.text })
    }

    /// The bytes of the gaps before each gap, and then those of all.
    fn sizes_before(&self) -> SmallVec<[usize; 32]> {
        let sums = self.gaps.iter().scan(0, |sum, gap| {
            *sum += gap.size;
            Some(*sum)
        });
        [0].into_iter().chain(sums).collect()
    }

    /// Moves each loop that fits in a line to the next one, if it lies in two. It says whether any loop is that short.
    fn pad_short_loops(&mut self) -> bool {
        let (before, mut moved, mut last_end) = (self.sizes_before(), 0, None);
        for position in 0..self.gaps.len() {
            let Gap { reference: Reference::Jump(block) | Reference::Branch(_, _, block), at, .. } =
                self.gaps[position]
            else {
                continue;
            };
            let (head, gaps) = self.starts[block as usize];
            let (start, end) = (head + before[gaps], at.0 + before[position + 1]);
            let is_short_loop = start < end && end - start <= LINE_BYTES && last_end.is_none_or(|last| last <= start);
            let padding = self.gaps[..gaps].last_mut().map(|gap| &mut gap.reference);
            if let Some(Reference::Padding(own, bytes)) = padding
                && *own == block
                && is_short_loop
            {
                let room = LINE_BYTES - (start + moved) % LINE_BYTES;
                *bytes = if end - start > room { room } else { 0 };
                (moved, last_end) = (moved + *bytes, Some(end));
            }
        }
        last_end.is_some()
    }

    /// Writes the whole function, and says whether every gap has kept its size.
    fn round(
        &mut self,
        target: &Target<'a>,
        program: &Program,
        output: &mut Output<'a>,
        calls: &mut Vec<(usize, Control, u32)>,
    ) -> Result<bool> {
        let before = self.sizes_before();
        let total = before[self.gaps.len()];
        let positions = Positions {
            blocks: self.starts.iter().map(|&(at, gaps)| (at + before[gaps]) as i64).collect(),
            pool: (self.output.code.len() + total).next_multiple_of(program.pool.alignment.max(1)) as i64,
        };
        output.code.clear();
        output.text.clear();
        calls.clear();
        let (mut done, mut is_settled) = ((0, 0), true);
        for (gap, before) in self.gaps.iter_mut().zip(before) {
            copy(&self.output, (done.0..gap.at.0, done.1..gap.at.1), output);
            let (start, here) = (output.code.len(), (gap.at.0 + before) as i64);
            let mut filler = Filler { target, output, positions: &positions, start, here };
            match gap.reference {
                Reference::Jump(block) => filler.jump(block)?,
                Reference::Branch(inst, ref operands, block) => filler.branch(inst, operands, block)?,
                Reference::Constant(inst, ref results, ref operands, offset) => {
                    filler.on_constant(inst, (results, operands), (offset, gap.size), &mut gap.additions)?;
                }
                Reference::Call(symbol) => calls.push((start, filler.call(&program.symbols[symbol as usize])?, symbol)),
                Reference::Padding(block, bytes) => filler.pad(block, bytes)?,
            }
            is_settled &= gap.size == output.code.len() - start;
            (gap.size, done) = (output.code.len() - start, gap.at);
        }
        copy(&self.output, (done.0..self.output.code.len(), done.1..self.output.text.len()), output);
        Ok(is_settled)
    }
}

fn copy(from: &Output<'_>, (code, text): (Range<usize>, Range<usize>), to: &mut Output<'_>) {
    to.code.extend_from_slice(&from.code[code]);
    to.text.push_str(&from.text[text]);
}

/// Writes the instructions of one gap.
struct Filler<'f, 'a> {
    target: &'f Target<'a>,
    output: &'f mut Output<'a>,
    positions: &'f Positions,
    /// Where the gap starts in the output, and where it did in the last round.
    start: usize,
    here: i64,
}

impl Filler<'_, '_> {
    /// The distance from the next instruction to a position.
    fn distance(&self, position: i64) -> i64 {
        position - self.here - (self.output.code.len() - self.start) as i64
    }

    /// Adds an instruction whose last operand is a distance, and says whether it reaches.
    fn reaches(
        &mut self,
        inst: InstId,
        (results, operands): (&[RegId], &[Operand<RegId>]),
        distance: i64,
        label: Label<'_>,
    ) -> bool {
        let operands: Operands = operands.iter().copied().chain([Operand::Immediate(distance)]).collect();
        self.output.put_reaching(inst, (results, &operands, None), Some(label)).is_ok()
    }

    fn jump_by(&mut self, distance: i64, label: Label<'_>) -> Result {
        let target = self.target;
        target.control(Control::Jump)?;
        let reaches = target.all(Control::Jump).any(|inst| self.reaches(inst, (&[], &[]), distance, label));
        reaches.then_some(()).ok_or_else(|| CompileError::of_limit(format_args!("no jump reaches {distance} bytes")))
    }

    fn jump(&mut self, block: u32) -> Result {
        self.jump_by(self.distance(self.positions.blocks[block as usize]), Label::Block(block))
    }

    /// Returns fill the room, since every description has one and a disassembler can read them.
    fn pad(&mut self, block: u32, bytes: usize) -> Result {
        if bytes > 0 {
            self.jump(block)?;
        }
        while self.output.code.len() - self.start < bytes {
            self.output.put(self.target.control(Control::Return)?, &[], &[], None)?;
        }
        Ok(())
    }

    /// One that does not reach goes to a jump, which the other way passes over.
    fn branch(&mut self, inst: InstId, operands: &[Operand<RegId>], block: u32) -> Result {
        let (given, text) = ((&[][..], &operands[..operands.len() - 1]), self.output.text.len());
        if self.reaches(inst, given, self.distance(self.positions.blocks[block as usize]), Label::Block(block)) {
            return Ok(());
        }
        // The first time measures the three instructions.
        let (mut ends, [taken, passed]) = ([0; 3], [0, 1].map(|place| Label::Detour(self.here, place)));
        for _ in 0..2 {
            self.output.code.truncate(self.start);
            self.output.text.truncate(text);
            let [branch, skip, jump] = ends;
            if !self.reaches(inst, given, skip, taken) {
                return Err(CompileError::of_target(format_args!(
                    "`{}` cannot be encoded",
                    self.target.isa.row(inst).name
                )));
            }
            ends[0] = (self.output.code.len() - self.start) as i64;
            self.jump_by(jump - branch, passed)?;
            self.output.define(taken);
            ends[1] = (self.output.code.len() - self.start) as i64;
            self.jump(block)?;
            self.output.define(passed);
            ends[2] = (self.output.code.len() - self.start) as i64;
        }
        Ok(())
    }

    fn call(&mut self, symbol: &str) -> Result<Control> {
        let mut calls = self.target.controls(|control| matches!(control, Control::CallSymbol(..)).then_some(control));
        let (inst, control) =
            calls.next().ok_or_else(|| CompileError::of_target("the description has no `CallSymbol`"))?;
        let label = self.output.callee(symbol, self.here);
        self.output.put_reaching(inst, (&[], &[Operand::Immediate(0)], None), Some(label)).map(|()| control)
    }

    fn on_constant(
        &mut self,
        inst: InstId,
        (results, operands): (&[RegId], &[Operand<RegId>]),
        (offset, last_size): (u32, usize),
        additions: &mut Option<usize>,
    ) -> Result {
        let (target, label, distance) =
            (self.target, Label::Pool(offset), self.distance(self.positions.pool + i64::from(offset)));
        if let Some(counter) = target.frame.program_counter {
            // The distance counts from the instruction's end. If its size has changed, there is another round.
            return self.output.put_reaching(
                inst,
                (results, operands, Some(Address::new(counter, distance - last_size as i64))),
                Some(label),
            );
        }
        if additions.is_none()
            && self.near_load(inst).is_some_and(|load| self.reaches(load, (results, &[]), distance, label))
        {
            return Ok(());
        }
        let (scratch, address) = (target.scratch()?, target.control(Control::CodeAddress)?);
        let least = additions.unwrap_or(0);
        *additions = Some(0);
        if least > 0 || !self.reaches(address, (&[scratch], &[]), distance, label) {
            self.output.put_reaching(address, (&[scratch], &[Operand::Immediate(0)], None), Some(Label::Here))?;
            *additions = Some(self.output.add_in_steps(target, (scratch, scratch), distance, least.max(1))?);
        }
        self.output.put(inst, results, operands, Some(Address::new(scratch, 0)))
    }

    /// The load from a distance that does the same as a plain load.
    fn near_load(&self, inst: InstId) -> Option<InstId> {
        let (isa, [result]) = (&self.target.isa, self.target.isa.results(inst)) else { return None };
        let is_plain = isa.lowerer.machine.is_plain_load(inst) && isa.operands(inst)[0].ty.bits() == result.ty.bits();
        let is_alike = |&load: &InstId| {
            isa.results(load)[0].kind == result.kind && isa.results(load)[0].ty.bits() == result.ty.bits()
        };
        self.target.all(Control::NearLoad).find(is_alike).filter(|_| is_plain)
    }
}
