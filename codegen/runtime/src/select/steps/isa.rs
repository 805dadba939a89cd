//! A target under one feature set, as selection reads it.

use crate::encode::Encoder;
use crate::isa::tables::{InstructionRow, SlotKindRow, SlotRow};
use crate::lower::Lowerer;
use crate::select::tables::{Meaning, SelectionTables};
use crate::{ClassId, InstId, Layout, Register};

/// All that selection and a compiler read of a subtarget.
#[derive(Clone, Copy)]
pub struct Isa<'a> {
    /// Lowers single operations.
    pub lowerer: Lowerer<'a>,
    /// Knows registers and addresses.
    pub encoder: Encoder<'a, 'a>,
    /// Its patterns.
    pub tables: &'a SelectionTables<'a>,
}

impl<'a> Isa<'a> {
    /// An instruction's declaration.
    #[inline]
    pub fn row(&self, inst: InstId) -> &'a InstructionRow<'a> {
        &self.lowerer.machine.tables.instructions[usize::from(inst.0)]
    }

    /// Whether the features have an instruction.
    #[inline]
    pub fn supports(&self, inst: InstId) -> bool {
        self.lowerer.machine.truths.hold(self.row(inst).when)
    }

    /// What an instruction reads.
    #[inline]
    pub fn operands(&self, inst: InstId) -> &'a [SlotRow<'a>] {
        self.row(inst).operands.of(self.lowerer.machine.tables.slots)
    }

    /// The registers that an instruction writes.
    #[inline]
    pub fn results(&self, inst: InstId) -> &'a [SlotRow<'a>] {
        self.row(inst).results.of(self.lowerer.machine.tables.slots)
    }

    /// The register that stands in a slot, if it takes one.
    #[inline]
    pub fn register(&self, slot: &SlotRow<'_>) -> Option<Register<ClassId>> {
        match slot.kind {
            SlotKindRow::Named(class) | SlotKindRow::Own(class) => Some(Register::of(slot.ty, class)),
            SlotKindRow::WhereLegal | SlotKindRow::Legalized => {
                Layout::new(self.lowerer.machine.legalizer, slot.ty).ok().map(Layout::register)
            }
            _ => None,
        }
    }

    /// The first class whose registers start where those of this one do.
    #[inline]
    pub fn file(&self, class: ClassId) -> ClassId {
        self.tables.files.get(usize::from(class.0)).copied().unwrap_or(class)
    }

    /// Whether the low bits of one register can be read as another, with no instruction.
    #[inline]
    pub fn can_alias(&self, from: Register<ClassId>, to: Register<ClassId>) -> bool {
        let width = |register| self.lowerer.machine.storage(register).1;
        self.file(from.class) == self.file(to.class) && width(from) == width(to)
    }

    #[inline]
    pub(in crate::select) fn meaning(&self, inst: InstId) -> Option<&'a Meaning> {
        self.tables.meanings.get(usize::from(inst.0))?.as_ref()
    }
}
