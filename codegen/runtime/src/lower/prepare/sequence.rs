//! A lowering in its final order, with a cell for each live value.

use alloc::vec;
use alloc::vec::Vec;

use crate::isa::tables::LoweringTables;
use crate::lower::api::builder::Move;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::constant::FormulaId;
use crate::lower::ir::format::{Rank, rank};
use crate::lower::ir::formula::Formulas;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::{Fragment, NodeId, Reg, Step, Use};
use crate::lower::recipe::costs::{cost, loads};
use crate::lower::recipe::schedule::schedule;
use crate::{InstId, Type};

/// A place for one live value during a replay. The inputs start in the first ones, and dead values give theirs up.
pub(super) type Cell = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sequence {
    pub(super) cost: u32,
    /// How many of its steps are constants and moves.
    pub(super) loads: u32,
    pub(super) steps: Vec<Scheduled>,
    pub(super) outputs: Vec<Cell>,
    pub(super) cells: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scheduled {
    pub results: Vec<(Cell, Reg)>,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Literal(Bits),
    Computed(FormulaId),
    Move(Move<Cell>),
    /// Its registers are cells here, and no longer nodes.
    Instruction(InstId, Vec<Use>),
    /// This flag is the result.
    Flag(u8),
    Call {
        call: u16,
        shape: Vec<(Type, u32)>,
        parts: Vec<Cell>,
        result: Type,
    },
}

impl Sequence {
    /// Orders a fragment that has this many inputs.
    pub(super) fn new(machine: Machine<'_>, formulas: &mut Formulas, fragment: &Fragment, inputs: u32) -> Option<Self> {
        let order = schedule(machine.tables, fragment)?;
        let mut cells = Cells::new(fragment, &order, inputs);
        let steps = order.iter().enumerate().map(|(position, &id)| cells.assign(formulas, position, id)).collect();
        let outputs = fragment.outputs.iter().map(|&output| cells.of(output)).collect();
        Some(Self {
            cost: cost(machine, fragment)?,
            loads: loads(machine, fragment),
            steps,
            outputs,
            cells: cells.count,
        })
    }

    /// Replaces the last instruction, and the constants that only it reads, by a note of the flag that it reads.
    pub(super) fn end_in_flag(&mut self, tables: &LoweringTables<'_>) {
        let Some(Scheduled { action: Action::Instruction(inst, operands), .. }) = self.steps.pop() else {
            unreachable!("the result is that of an instruction")
        };
        while self.steps.pop_if(|step| matches!(step.action, Action::Literal(_))).is_some() {
            self.loads -= 1;
        }
        let flag = operands.iter().find_map(|used| if let Use::Flag(_, flag) = *used { Some(flag) } else { None });
        self.steps.push(Scheduled { results: Vec::new(), action: Action::Flag(flag.expect("it reads a flag")) });
        self.cost -= tables.instructions[usize::from(inst.0)].cost;
        // A replay gives some register, and the first cell is always filled.
        self.outputs = vec![0];
    }

    pub(super) fn rank(&self) -> Rank {
        rank(self.cost, self.loads)
    }

    /// The formulas that its steps read.
    pub(super) fn formulas(&self) -> Vec<FormulaId> {
        let mut read = Vec::new();
        for step in &self.steps {
            match &step.action {
                Action::Computed(formula) => read.push(*formula),
                Action::Instruction(_, operands) => read.extend(operands.iter().filter_map(|operand| match *operand {
                    Use::VaryingImmediate(formula, _) | Use::VaryingLanes(formula) => Some(formula),
                    _ => None,
                })),
                Action::Literal(_) | Action::Move(_) | Action::Flag(_) | Action::Call { .. } => {}
            }
        }
        read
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

    fn assign(&mut self, formulas: &mut Formulas, position: usize, id: NodeId) -> Scheduled {
        let step = self.step(id);
        let (action, further) = match step {
            Step::Constant(constant) => match constant.literal() {
                Some(bits) => (Action::Literal(bits.clone()), &[][..]),
                None => (Action::Computed(formulas.of(constant)), &[][..]),
            },
            Step::Padding => {
                let width = self.fragment.nodes[id as usize].register.map_or(0, |register| register.ty.bits());
                (Action::Literal(Bits::zero(width)), &[][..])
            }
            Step::Move(bits) => (Action::Move(bits.map(|source| self.of(source))), &[][..]),
            Step::Instruction { inst, operands, further } => {
                let operand = |used: &Use| match *used {
                    Use::Register(source) => Use::Register(self.of(source)),
                    Use::Flag(_, flag) => Use::Flag(0, flag),
                    other => other,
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
