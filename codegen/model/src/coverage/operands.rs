//! Warns of an operand or a result that an instruction's assembly leaves out, or that has no register to be in.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Sources};
use tdgen_runtime::Type;
use tdgen_runtime::isa::{AsmPiece, asm_pieces};

use super::unused::MOST_WARNINGS;
use crate::Target;
use crate::lowering::{Instruction, OperandKind, Slot};
use crate::types::Types;

pub(super) fn warn(sources: &Sources, target: &Target, found: &mut Vec<Diagnostic>) {
    let mut warned = FxHashSet::default();
    for instruction in target.lowerings.instructions.iter().filter(|it| !sources.is_bundled(it.origin.span())) {
        let (results, operands) = target.lowerings.slots(instruction);
        let warning = [operands, results].concat().iter().find_map(|slot| {
            left_out(instruction, slot).or_else(|| without_register(&target.types, instruction, slot))
        });
        found.extend(warning.filter(|_| warned.len() < MOST_WARNINGS && warned.insert(instruction.origin.span())));
    }
}

/// Assembly with no `$` at all is only a name, and leaves nothing out.
fn left_out(instruction: &Instruction, slot: &Slot<'_>) -> Option<Diagnostic> {
    let is_written = |name| asm_pieces(&instruction.asm).any(|piece| matches!(piece, AsmPiece::Slot(it) if it == name));
    let tied = instruction.tied.map(|position| instruction.operands[position].name.as_str());
    let is_tied = tied.is_some_and(|tied| slot.name == tied || slot.name == "dst" && is_written(tied));
    let varies = match slot.kind {
        OperandKind::Value => !is_tied && instruction.class_of(slot.name).is_none(),
        OperandKind::Immediate { lo, hi } | OperandKind::Lanes { lo, hi } => lo < hi,
        OperandKind::Flag(_) => false,
    };
    let (name, operand) = (&instruction.name, slot.name);
    (varies && instruction.asm.contains('$') && !is_written(operand)).then(|| {
        let warning = instruction.origin.warning(format!("the `Asm` of `{name}` leaves out `${operand}`"));
        warning
            .with_help("write it there, tie `$dst` to an operand with `Tied`, or give it a fixed register with `Regs`")
    })
}

fn without_register(types: &Types, instruction: &Instruction, slot: &Slot<'_>) -> Option<Diagnostic> {
    let is_placed = slot.kind != OperandKind::Value || slot.is_in_memory || instruction.class_of(slot.name).is_some();
    let (name, operand, ty) = (&instruction.name, slot.name, slot.ty);
    (!is_placed && !instruction.needs.is_any_length && !has_register(types, ty)).then(|| {
        let message = format!("`${operand}` of `{name}` is {ty}, which no `Legal` puts in a register class");
        let help =
            format!("add `def : Legal<CLASS, [{ty}]>`, or name the class with `let Regs = (ins CLASS:${operand})`");
        let note = "it is now given the register of some other type, or the instruction is never used";
        instruction.origin.warning(message).with_note(note).with_help(help)
    })
}

/// Whether a type is legal somewhere, or is a shorter or narrower form of one that is.
fn has_register(types: &Types, ty: Type) -> bool {
    let holds = |legal: Type| match (ty.is_vector(), legal.is_vector()) {
        (true, true) => {
            legal.element() == ty.element() && legal.lanes() >= ty.lanes()
                || ty.is_int() && legal.is_int() && legal.lanes() == ty.lanes() && legal.bits() >= ty.bits()
        }
        (false, false) => legal == ty || ty.is_int() && legal.is_int() && legal.bits() >= ty.bits(),
        _ => false,
    };
    // A type action says on purpose where the type goes.
    types.legal.iter().any(|legal| holds(legal.ty)) || types.preferences.iter().any(|action| action.ty == ty)
}
