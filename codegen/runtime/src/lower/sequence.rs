//! A lowering in its final order, and its replay into a builder.

use alloc::vec;
use alloc::vec::Vec;

use super::bits::Bits;
use super::graph::{Fragment, NodeId, Step, Use};
use super::schedule::{cost, schedule};
use super::{Builder, Call, Move, Reg, Values};
use crate::isa::tables::LoweringTables;
use crate::{InstId, Instruction, Operand, Type};

/// A place for one live value during a replay. The inputs start in the first ones, and dead values give theirs up.
type Cell = u32;

#[derive(Debug)]
pub(super) struct Sequence {
    pub cost: u32,
    steps: Vec<Scheduled>,
    outputs: Vec<Cell>,
    cells: usize,
}

#[derive(Debug)]
struct Scheduled {
    results: Vec<(Cell, Reg)>,
    action: Action,
}

#[derive(Debug)]
enum Action {
    Constant(Bits),
    Move(Move<Cell>),
    Instruction(InstId, Vec<Operand<Cell>>),
    Call { call: u16, shape: Vec<(Type, u32)>, parts: Vec<Cell>, result: Type },
}

impl Sequence {
    /// Orders a fragment that has this many inputs.
    pub(super) fn new(tables: &LoweringTables<'_>, fragment: &Fragment, inputs: u32) -> Option<Self> {
        let order = schedule(tables, fragment)?;
        let mut cells = Cells::new(fragment, &order, inputs);
        let steps = order.iter().enumerate().map(|(position, &id)| cells.assign(position, id)).collect();
        let outputs = fragment.outputs.iter().map(|&output| cells.of(output)).collect();
        Some(Self { cost: cost(tables, fragment)?, steps, outputs, cells: cells.count as usize })
    }

    pub(super) fn replay<I: Instruction, B: Builder<I>>(
        &self,
        tables: &LoweringTables<'_>,
        inputs: impl Iterator<Item = B::Value>,
        builder: &mut B,
    ) -> Values<B::Value> {
        // Clearing a large array would cost more than a short sequence does.
        match self.cells {
            ..=16 => self.replay_in(&mut [None; 16], tables, inputs, builder),
            17..=512 => self.replay_in(&mut [None; 512], tables, inputs, builder),
            cells => self.replay_in(&mut vec![None; cells], tables, inputs, builder),
        }
    }

    fn replay_in<I: Instruction, B: Builder<I>>(
        &self,
        cells: &mut [Option<B::Value>],
        tables: &LoweringTables<'_>,
        inputs: impl Iterator<Item = B::Value>,
        builder: &mut B,
    ) -> Values<B::Value> {
        inputs.enumerate().for_each(|(cell, input)| cells[cell] = Some(input));
        let read =
            |cells: &[Option<B::Value>], cell: Cell| cells[cell as usize].expect("a value is written, then read");
        for step in &self.steps {
            let results: Values<_> =
                step.results.iter().map(|(_, register)| builder.new_value(register.typed(I::class))).collect();
            match &step.action {
                Action::Constant(bits) => builder.constant(results[0], bits.bytes()),
                Action::Move(bits) => builder.move_bits(results[0], bits.map(|cell| read(cells, cell))),
                Action::Instruction(inst, operands) => {
                    let operands: Values<_> = operands.iter().map(|used| used.map(|cell| read(cells, cell))).collect();
                    builder.instruction(I::from_id(*inst), &results, &operands);
                }
                Action::Call { call, shape, parts, result } => {
                    let row = tables.calls[usize::from(*call)];
                    let parts: Values<_> = parts.iter().map(|&cell| read(cells, cell)).collect();
                    let convention = row.convention.map(I::convention);
                    builder.call(
                        &results,
                        Call { symbol: row.symbol, convention, result: *result, position: *call, shape, parts: &parts },
                    );
                }
            }
            for (&(cell, _), &result) in step.results.iter().zip(results.iter()) {
                cells[cell as usize] = Some(result);
            }
        }
        self.outputs.iter().map(|&cell| read(cells, cell)).collect()
    }
}

/// Hands out cells in one pass over the order.
struct Cells<'f> {
    fragment: &'f Fragment,
    /// The cells of each node's results, once it has run.
    written: Vec<Vec<Cell>>,
    /// The position of the last step that reads any result of each node.
    last_read: Vec<usize>,
    free: Vec<Cell>,
    count: Cell,
}

impl<'f> Cells<'f> {
    fn new(fragment: &'f Fragment, order: &[NodeId], inputs: u32) -> Self {
        let nodes = fragment.nodes.len();
        let mut cells = Self {
            fragment,
            written: vec![Vec::new(); nodes],
            last_read: vec![0; nodes],
            free: Vec::new(),
            count: inputs,
        };
        for (position, &id) in order.iter().enumerate() {
            cells.step(id).for_each_source(|source| cells.note_read(source, position));
        }
        fragment.outputs.iter().for_each(|&output| cells.note_read(output, usize::MAX));
        cells
    }

    fn step(&self, id: NodeId) -> &'f Step {
        &self.fragment.nodes[id as usize].step
    }

    /// The node that writes this value, and the value's position among its results.
    fn writer(&self, id: NodeId) -> (usize, usize) {
        match *self.step(id) {
            Step::Further(writer, position) => (writer as usize, position as usize + 1),
            _ => (id as usize, 0),
        }
    }

    fn note_read(&mut self, id: NodeId, position: usize) {
        let (writer, _) = self.writer(id);
        self.last_read[writer] = position;
    }

    fn of(&self, id: NodeId) -> Cell {
        let (writer, position) = self.writer(id);
        if let Step::Input(input) = *self.step(id) { input } else { self.written[writer][position] }
    }

    fn assign(&mut self, position: usize, id: NodeId) -> Scheduled {
        let step = self.step(id);
        let (action, further) = match step {
            Step::Constant(bits) => (Action::Constant(bits.clone()), &[][..]),
            Step::Padding => {
                let width = self.fragment.nodes[id as usize].register.map_or(0, |register| register.ty.bits());
                (Action::Constant(Bits::zero(width)), &[][..])
            }
            Step::Move(bits) => (Action::Move(bits.map(|source| self.of(source))), &[][..]),
            Step::Instruction { inst, operands, further } => {
                let operand = |used: &Use| match *used {
                    Use::Register(source) => Operand::Register(self.of(source)),
                    Use::Immediate(number) => Operand::Immediate(number),
                    Use::Lanes(bytes) => Operand::Lanes(bytes),
                    Use::Flag(..) => Operand::Flag,
                };
                (Action::Instruction(*inst, operands.iter().map(operand).collect()), &further[..])
            }
            Step::Call { call, shape, parts, result, further } => {
                let parts = parts.iter().map(|&part| self.of(part)).collect();
                (Action::Call { call: *call, shape: shape.clone(), parts, result: *result }, &further[..])
            }
            Step::Input(_) | Step::Further(..) => unreachable!("these are never scheduled"),
        };
        step.for_each_source(|source| {
            let (writer, _) = self.writer(source);
            if self.last_read[writer] == position {
                self.free.append(&mut self.written[writer]);
            }
        });
        // An instruction that runs again for its flags replaces its earlier results.
        self.free.append(&mut self.written[id as usize]);
        let registers = self.fragment.nodes[id as usize].register.into_iter().chain(further.iter().copied());
        let results: Vec<_> = registers.map(|register| (self.take(), register)).collect();
        self.written[id as usize] = results.iter().map(|&(cell, _)| cell).collect();
        Scheduled { results, action }
    }

    fn take(&mut self) -> Cell {
        self.free.pop().unwrap_or_else(|| {
            self.count += 1;
            self.count - 1
        })
    }
}
