//! Reads what a whole function needs to know of the stack and of object files.

use tdgen_dsl::{Diagnostic, Record};
use tdgen_runtime::select::tables::FrameRow;
use tdgen_runtime::{ConventionId, RegId};

use crate::registers::Registers;
use crate::types::Types;

#[derive(Clone, Debug)]
pub(super) struct Frame {
    conventions: Vec<ConventionId>,
    unused: Vec<RegId>,
    directives: String,
    /// All else.
    row: FrameRow<'static>,
}

impl Frame {
    pub(super) fn read(record: Record<'_>, types: &Types, registers: &Registers) -> Result<Self, Diagnostic> {
        let register = |field| {
            Ok::<_, Diagnostic>(record.get::<Option<Record<'_>>>(field)?.and_then(|it| registers.of_record(it)))
        };
        let conventions: Vec<Record<'_>> = record.get("Conventions")?;
        let row = FrameRow {
            conventions: &[],
            stack_pointer: register("StackPointer")?
                .ok_or_else(|| record.origin().error("a frame needs a stack pointer"))?,
            link: register("Link")?,
            scratch: register("Scratch")?,
            program_counter: register("ProgramCounter")?,
            unused: &[],
            elf_machine: record.get("ElfMachine")?,
            elf_flags: record.get("ElfFlags")?,
            directives: "",
        };
        Ok(Self {
            conventions: conventions.into_iter().map(|convention| types.convention_of(convention)).collect(),
            unused: registers.listed(record, "Unused")?,
            directives: record.get("Directives")?,
            row,
        })
    }

    pub(super) fn row(&self) -> FrameRow<'_> {
        FrameRow { conventions: &self.conventions, unused: &self.unused, directives: &self.directives, ..self.row }
    }
}
