//! Hands the steps of one program to a builder.

use core::marker::PhantomData;

use smallvec::SmallVec;

use super::room::with_room;
use super::state::{ForSteps, Receiver};
use crate::lower::api::builder::{Arg, Builder, Move, Values};
use crate::lower::api::state::MachineState;
use crate::lower::ir::bits::{self, Word};
use crate::lower::ir::compute;
use crate::lower::ir::format::{Block, Pools, Reader, operand_kind, step_kind};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;
use crate::{InstId, Instruction, Operand};

const USUAL_CELLS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pools: &'a Pools<'a>,
    code: Reader<'a>,
}

impl<'a> Program<'a> {
    #[inline]
    pub(crate) fn at(pools: &'a Pools<'a>, offset: u32) -> Self {
        Self { pools, code: pools.code_at(offset) }
    }

    /// The program of a plain entry, if these arguments are in the registers that it takes.
    #[inline(always)]
    pub(crate) fn for_args<V>(pools: &'a Pools<'a>, entry: u32, args: &[Arg<'_, V>]) -> Option<Self> {
        let mut code = pools.code_at(entry);
        let fits =
            code.index() == args.len() && args.iter().all(|arg| code.index() == arg.registers().map_or(0, <[V]>::len));
        fits.then_some(Self { pools, code })
    }

    /// The cost of the program of a plain entry.
    #[inline]
    pub(crate) fn cost_of(pools: &Pools<'_>, entry: u32) -> u32 {
        let mut code = pools.code_at(entry);
        for _ in 0..code.number() {
            code.number();
        }
        code.number()
    }
}

/// A builder, and the cost of all that it has been given.
pub(crate) struct Output<'a, I: Instruction, B: Builder<I>> {
    machine: &'a Machine<'a>,
    pub builder: &'a mut B,
    pub cost: u32,
    /// The result of a program that ends in a flag.
    pub flag: u8,
    /// What the steps so far have set, for a builder that does not keep that.
    pub state: MachineState,
    /// A result of several registers. Passing it up through each layer would double the time of a short program.
    several: Option<Values<B::Value>>,
    instruction: PhantomData<I>,
}

/// The live values. The inputs start in the first cells, and a dead value gives its cell up.
struct Cells<'c, V>(&'c mut [Option<V>]);

impl<V: Copy> Cells<'_, V> {
    #[inline]
    fn read(&self, cell: usize) -> V {
        self.0[cell].expect("a value is written, then read")
    }
}

impl<'a, I: Instruction, B: Builder<I>> Output<'a, I, B> {
    #[inline]
    pub(crate) fn new(machine: &'a Machine<'a>, builder: &'a mut B) -> Self {
        Self {
            machine,
            builder,
            cost: 0,
            flag: 0,
            state: MachineState::UNKNOWN,
            several: None,
            instruction: PhantomData,
        }
    }

    /// All registers of the result whose first register a run gave.
    #[inline]
    pub(crate) fn result(self, first: B::Value) -> Values<B::Value> {
        self.several.unwrap_or_else(|| Values::one(first))
    }

    /// Makes these the registers of the result, and gives the first.
    pub(crate) fn set_result(&mut self, values: Values<B::Value>) -> B::Value {
        self.several.insert(values)[0]
    }

    /// Runs a program on the registers among `args`, and gives the first register of its result.
    ///
    /// `computed` holds the constants that its template has worked out.
    #[inline(always)]
    pub(crate) fn run(&mut self, program: Program<'_>, args: &[Arg<'_, B::Value>], computed: &[Word]) -> B::Value {
        let Program { pools, mut code } = program;
        self.cost += code.number();
        match code.index() {
            0 => self.only_step(pools, code.record(), args, computed),
            cells => self.steps(Program { pools, code }, cells, args, computed),
        }
    }

    /// Most programs are one instruction, which reads the arguments where they are.
    #[inline(always)]
    fn only_step(
        &mut self,
        pools: &Pools<'_>,
        record: usize,
        args: &[Arg<'_, B::Value>],
        computed: &[Word],
    ) -> B::Value {
        let input = |cell: u8| {
            let mut position = usize::from(cell);
            let mut take = |parts: &[B::Value]| {
                parts.get(position).copied().or_else(|| {
                    position -= parts.len();
                    None
                })
            };
            args.iter().filter_map(Arg::registers).find_map(&mut take).expect("a step reads an input")
        };
        self.short_step(pools, pools.records[record], input, computed)
    }

    fn steps(&mut self, program: Program<'_>, cells: usize, args: &[Arg<'_, B::Value>], computed: &[Word]) -> B::Value {
        let Program { pools, mut code } = program;
        with_room::<_, _, USUAL_CELLS>(cells, None, |cells| {
            let mut filled = 0;
            for parts in args.iter().filter_map(Arg::registers) {
                for &part in parts {
                    cells[filled] = Some(part);
                    filled += 1;
                }
            }
            let mut cells = Cells(cells);
            for _ in 0..code.number() {
                self.step(pools, code.record(), &mut cells, computed);
            }
            match code.number() {
                1 => cells.read(code.index()),
                count => self.several.insert((0..count).map(|_| cells.read(code.index())).collect())[0],
            }
        })
    }

    #[inline]
    pub(super) fn move_bits(&mut self, register: Reg, bits: Move<B::Value>) -> B::Value {
        let result = self.builder.new_value(register.typed(I::class));
        self.builder.move_bits(result, bits);
        result
    }

    #[inline]
    fn new_value(&mut self, pools: &Pools<'_>, register: u32) -> B::Value {
        self.builder.new_value(pools.register(register).typed(I::class))
    }

    #[inline(always)]
    fn step(&mut self, pools: &Pools<'_>, record: usize, cells: &mut Cells<'_, B::Value>, computed: &[Word]) {
        let block @ [kind, _, cell, ..] = pools.records[record];
        if kind > step_kind::SHORT_COMPUTED {
            return self.other_step(pools, pools.record(record), cells, computed);
        }
        cells.0[usize::from(cell)] = Some(self.short_step(pools, block, |cell| cells.read(cell.into()), computed));
    }

    #[inline(always)]
    fn short_step(
        &mut self,
        pools: &Pools<'_>,
        [kind, register, _, a, b, c, low, high]: Block,
        read: impl Fn(u8) -> B::Value,
        computed: &[Word],
    ) -> B::Value {
        let inst = || I::from_id(InstId(u16::from_le_bytes([low, high])));
        let operand = |cell: u8| Operand::Register(read(cell));
        let result = self.new_value(pools, register.into());
        match kind {
            2 => self.builder.instruction(inst(), &[result], &[operand(a), operand(b)]),
            1 => self.builder.instruction(inst(), &[result], &[operand(a)]),
            3 => self.builder.instruction(inst(), &[result], &[operand(a), operand(b), operand(c)]),
            step_kind::WITH_IMMEDIATE => {
                let number = Operand::Immediate((bits::low_word(&computed[usize::from(b)]) as i64) << c >> c);
                self.builder.instruction(inst(), &[result], &[operand(a), number]);
            }
            step_kind::SHORT_MOVE => {
                let (from_bit, to_bit, width) = (8 * u32::from(c), 8 * u32::from(low), 8 * u32::from(high));
                let into = b.checked_sub(1).map(&read);
                self.builder.move_bits(result, Move { from: read(a), from_bit, to_bit, width, into });
            }
            _ => self.builder.constant(result, &computed[a.into()..].as_flattened()[..b.into()]),
        }
        result
    }

    fn other_step(
        &mut self,
        pools: &Pools<'_>,
        mut step: Reader<'_>,
        cells: &mut Cells<'_, B::Value>,
        computed: &[Word],
    ) {
        let kind = step.byte();
        match kind {
            step_kind::INSTRUCTION => return self.instruction(pools, step, cells, computed),
            step_kind::FLAG => return self.flag = step.byte(),
            step_kind::CALL => return self.call(pools, step, cells),
            step_kind::MOVE => return self.move_step(pools, step, cells, [0; 2]),
            step_kind::ROUNDS => return self.rounds(pools, step, cells, computed),
            _ => {}
        }
        let (result, cell) = (self.new_value(pools, step.number()), step.index());
        let (length, place) = (step.index(), step.number());
        let bytes = match kind {
            step_kind::LITERAL => pools.code_at(place).bytes(length),
            _ => &computed[place as usize..].as_flattened()[..length],
        };
        self.builder.constant(result, bytes);
        cells.0[cell] = Some(result);
    }

    /// A move, which reads and writes this many bits further on than its record says.
    #[inline]
    fn move_step(
        &mut self,
        pools: &Pools<'_>,
        mut step: Reader<'_>,
        cells: &mut Cells<'_, B::Value>,
        further: [u32; 2],
    ) {
        let (register, cell) = (pools.register(step.number()), step.index());
        let (from, into) = (cells.read(step.index()), step.index().checked_sub(1).map(|cell| cells.read(cell)));
        let (from_bit, to_bit, width) = (step.number() + further[0], step.number() + further[1], step.number());
        cells.0[cell] = Some(self.move_bits(register, Move { from, from_bit, to_bit, width, into }));
    }

    #[inline(never)]
    fn rounds(
        &mut self,
        pools: &Pools<'_>,
        mut header: Reader<'_>,
        cells: &mut Cells<'_, B::Value>,
        computed: &[Word],
    ) {
        for round in 0..header.number() {
            let mut body = header;
            for _ in 0..body.number() {
                let record = body.index();
                let mut step = pools.record(record);
                match step.byte() {
                    step_kind::MOVE => {
                        self.move_step(pools, step, cells, [body.number() * round, body.number() * round])
                    }
                    _ => self.step(pools, record, cells, computed),
                }
            }
        }
    }

    #[inline]
    fn instruction(
        &mut self,
        pools: &Pools<'_>,
        mut step: Reader<'_>,
        cells: &mut Cells<'_, B::Value>,
        computed: &[Word],
    ) {
        let id = InstId(u16::from_le_bytes(step.array()));
        let count = step.index();
        with_room::<_, _, 4>(count, Operand::Flag, |operands| {
            let operands = &mut operands[..count];
            operands.iter_mut().for_each(|place| *place = operand(&mut step, cells, computed));
            let operands = ForSteps::<I, B>::new(self.builder).before(self.machine, &mut self.state, id, operands);
            let inst = I::from_id(id);
            self.with_results(pools, step, cells, |builder, results| builder.instruction(inst, results, operands));
        });
    }

    #[inline(never)]
    fn call(&mut self, pools: &Pools<'_>, mut step: Reader<'_>, cells: &mut Cells<'_, B::Value>) {
        let (position, result) = (u16::from_le_bytes(step.array()), step.ty());
        let shape: SmallVec<[_; 4]> = (0..step.number()).map(|_| (step.ty(), step.number())).collect();
        let parts: SmallVec<[_; 16]> = (0..step.number()).map(|_| cells.read(step.index())).collect();
        let machine = *self.machine;
        self.with_results(pools, step, cells, |builder, results| {
            machine.with_call::<I, _>((position, result), &shape, &parts, |call| builder.call(results, call));
        });
        ForSteps::<I, B>::new(self.builder).forget(&mut self.state);
    }

    /// Makes the values that end a step's record, and has `write` give the step that writes them.
    #[inline]
    fn with_results(
        &mut self,
        pools: &Pools<'_>,
        mut step: Reader<'_>,
        cells: &mut Cells<'_, B::Value>,
        write: impl FnOnce(&mut B, &[B::Value]),
    ) {
        let count = step.number();
        let mut next = || *cells.0[step.index()].insert(self.new_value(pools, step.number()));
        let (one, several): (_, SmallVec<[_; 8]>);
        let results: &[_] = if count == 1 {
            one = [next()];
            &one
        } else {
            several = (0..count).map(|_| next()).collect();
            &several
        };
        write(self.builder, results);
    }
}

#[inline]
fn operand<V: Copy>(step: &mut Reader<'_>, cells: &Cells<'_, V>, computed: &[Word]) -> Operand<V> {
    match step.byte() {
        operand_kind::REGISTER => Operand::Register(cells.read(step.index())),
        operand_kind::IMMEDIATE => Operand::Immediate(step.signed()),
        operand_kind::COMPUTED_IMMEDIATE => {
            let (slot, width, is_signed) = (step.index(), step.number(), step.byte() != 0);
            let number = compute::number(&computed[slot..], width, 0, is_signed);
            Operand::Immediate(number.expect("the guard has checked its range"))
        }
        operand_kind::LANES => Operand::Lanes(step.array()),
        operand_kind::COMPUTED_LANES => Operand::Lanes(computed[step.index()]),
        _ => Operand::Flag,
    }
}
