//! A target's instructions as a builder sees them, and the tables behind them.

mod assembly;
#[doc(hidden)]
pub mod tables;

use core::fmt;

pub use assembly::{AsmPiece, Assembly, asm_pieces};
use tables::{InstructionRow, LoweringTables, SlotKindRow, SlotRow};

use crate::{ClassId, ConventionId, Type};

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

/// An instruction, by its position in the description.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstId(pub u16);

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

/// What an instruction is given for one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand<Value> {
    /// A register.
    Register(Value),
    /// A constant within the operand's range.
    Immediate(i64),
    /// A constant vector whose lanes may differ, as its bytes from the lowest on.
    Lanes([u8; 16]),
    /// The flag that the operand names, which an earlier instruction has set.
    Flag,
}

impl<Value> Operand<Value> {
    /// The register, if it is one.
    pub fn register(self) -> Option<Value> {
        if let Self::Register(value) = self { Some(value) } else { None }
    }

    /// The same operand, with its register converted.
    #[inline]
    pub fn map<Other>(self, convert: impl FnOnce(Value) -> Other) -> Operand<Other> {
        match self {
            Self::Register(value) => Operand::Register(convert(value)),
            Self::Immediate(number) => Operand::Immediate(number),
            Self::Lanes(bytes) => Operand::Lanes(bytes),
            Self::Flag => Operand::Flag,
        }
    }

    /// The constant, if it is one.
    pub fn immediate(self) -> Option<i64> {
        if let Self::Immediate(value) = self { Some(value) } else { None }
    }
}

/// An operand or a result, as its instruction declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot<'a, Class> {
    /// Its name in the assembly, without the `$`.
    pub name: &'a str,
    /// Its type.
    pub ty: Type,
    /// What stands in it.
    pub kind: SlotKind<'a, Class>,
}

/// What stands in a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotKind<'a, Class> {
    /// A register of this class; `None` where the class is whichever holds the type under the features in use.
    Register(Option<Class>),
    /// A constant from the first number to the second.
    Immediate(i64, i64),
    /// A constant vector with each lane from the first number to the second.
    Lanes(i64, i64),
    /// The flag of this name.
    Flag(&'a str),
}

/// The declaration of one instruction. A generated `Inst` forwards its methods here.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct InstInfo<'a> {
    tables: &'a LoweringTables<'a>,
    row: &'a InstructionRow<'a>,
}

impl<'a> InstInfo<'a> {
    pub fn new(tables: &'a LoweringTables<'a>, id: InstId) -> Self {
        Self { tables, row: &tables.instructions[usize::from(id.0)] }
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
        Assembly { tables: self.tables, row: self.row, results, operands }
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
            SlotKindRow::Flag(flag) => SlotKind::Flag(self.tables.outputs[usize::from(flag)]),
        };
        Slot { name: row.name, ty: row.ty, kind }
    }
}
