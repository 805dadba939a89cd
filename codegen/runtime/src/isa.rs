//! A target's instructions as a builder sees them, and the tables behind them.

mod assembly;
mod operand;
mod pieces;
#[doc(hidden)]
pub mod states;
#[doc(hidden)]
pub mod tables;
#[doc(hidden)]
pub mod transfers;

use core::fmt;

pub use assembly::Assembly;
pub use operand::{Operand, Slot, SlotKind};
pub use pieces::{AsmPiece, asm_pieces, split_view};
use tables::{InstructionRow, LoweringTables, SlotKindRow, SlotRow};

use crate::encode::tables::EncodingTables;
use crate::{ClassId, ConventionId, InstId};

/// A target's generated `Inst` enum, which ties a builder to that target.
pub trait Instruction: Copy {
    /// The target's register classes.
    type Class: Copy;
    /// The target's calling conventions.
    type Convention: Copy;

    #[doc(hidden)]
    fn from_id(id: InstId) -> Self;
    #[doc(hidden)]
    fn class(id: ClassId) -> Self::Class;
    #[doc(hidden)]
    fn convention(id: ConventionId) -> Self::Convention;
}

impl Instruction for InstId {
    type Class = ClassId;
    type Convention = ConventionId;

    fn from_id(id: InstId) -> Self {
        id
    }

    fn class(id: ClassId) -> ClassId {
        id
    }

    fn convention(id: ConventionId) -> ConventionId {
        id
    }
}

/// The declaration of one instruction. A generated `Inst` forwards its methods here.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct InstInfo<'a> {
    tables: &'a LoweringTables<'a>,
    id: InstId,
    row: &'a InstructionRow<'a>,
}

impl<'a> InstInfo<'a> {
    pub fn new(tables: &'a LoweringTables<'a>, id: InstId) -> Self {
        Self { tables, id, row: &tables.instructions[usize::from(id.0)] }
    }

    pub fn name(self) -> &'a str {
        self.row.name
    }

    pub fn asm(self) -> &'a str {
        self.row.asm
    }

    pub fn cost(self) -> u32 {
        self.row.cost
    }

    pub fn tied(self) -> Option<usize> {
        self.row.tied.map(usize::from)
    }

    pub fn is_any_length(self) -> bool {
        self.tables.states.is_any_length(self.id)
    }

    pub fn encoding(self) -> &'a [i64] {
        self.row.encoding.of(self.tables.numbers)
    }

    pub fn operands<I: Instruction>(self) -> impl ExactSizeIterator<Item = Slot<'a, I::Class>> + use<'a, I> {
        self.row.operands.of(self.tables.slots).iter().map(move |row| self.slot::<I>(row))
    }

    pub fn results<I: Instruction>(self) -> impl ExactSizeIterator<Item = Slot<'a, I::Class>> + use<'a, I> {
        self.row.results.of(self.tables.slots).iter().map(move |row| self.slot::<I>(row))
    }

    pub fn sets(self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.outputs(self.row.sets)
    }

    pub fn clobbers(self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.outputs(self.row.clobbers)
    }

    pub fn assembly<'v, V: fmt::Display>(self, results: &'v [V], operands: &'v [Operand<V>]) -> Assembly<'v, V>
    where
        'a: 'v,
    {
        Assembly {
            tables: self.tables,
            encodings: &EncodingTables::EMPTY,
            inst: self.id,
            results,
            operands,
            address: None,
        }
    }

    fn outputs(self, set: u64) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tables.outputs.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 != 0).map(|(_, name)| *name)
    }

    fn slot<I: Instruction>(self, row: &SlotRow<'a>) -> Slot<'a, I::Class> {
        let kind = match row.kind {
            SlotKindRow::Named(class) | SlotKindRow::Own(class) => SlotKind::Register(Some(I::class(class))),
            SlotKindRow::WhereLegal | SlotKindRow::Legalized => SlotKind::Register(None),
            SlotKindRow::Immediate(lo, hi) => SlotKind::Immediate(lo, hi),
            SlotKindRow::Lanes(lo, hi) => SlotKind::Lanes(lo, hi),
            SlotKindRow::Memory => SlotKind::Memory,
            SlotKindRow::Flag(flag) => SlotKind::Flag(self.tables.outputs[usize::from(flag)]),
        };
        Slot { name: row.name, ty: row.ty, kind }
    }
}
