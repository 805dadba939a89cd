//! Warns of an operand or a result that an instruction's assembly leaves out, or that has no register to be in.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Sources};
use tdgen_runtime::Type;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::{AsmPiece, asm_pieces};
use tdgen_runtime::legalize::Preference;

use super::unused::MOST_WARNINGS;
use crate::Target;
use crate::lowering::{Instruction, OperandKind, Slot};
use crate::registers::Registers;
use crate::types::Types;

pub(super) fn warn(sources: &Sources, target: &Target, found: &mut Vec<Diagnostic>) {
    let mut warned = FxHashSet::default();
    for instruction in target.lowerings.instructions.iter().filter(|it| !sources.is_bundled(it.origin.span())) {
        let (results, operands) = target.lowerings.slots(instruction);
        let warning = [operands, results].concat().iter().find_map(|slot| {
            left_out(&target.registers, instruction, slot)
                .or_else(|| without_register(&target.types, instruction, slot))
        });
        found.extend(warning.filter(|_| warned.len() < MOST_WARNINGS && warned.insert(instruction.origin.span())));
    }
}

/// Assembly with no `$` at all is only a name, and leaves nothing out.
fn left_out(registers: &Registers, instruction: &Instruction, slot: &Slot<'_>) -> Option<Diagnostic> {
    let is_written = asm_pieces(&instruction.asm).any(|piece| piece == AsmPiece::Slot(slot.name));
    // A class that lists no registers may stand for a fixed one.
    let may_be_fixed = slot.class.is_some_and(|class| registers.of_class(class).is_empty());
    let varies = !may_be_fixed && !slot.is_implied(instruction, registers);
    let (name, operand) = (&instruction.name, slot.name);
    (varies && instruction.asm.contains('$') && !is_written).then(|| {
        let warning = instruction.origin.warning(format!("the `Asm` of `{name}` leaves out `${operand}`"));
        warning
            .with_help("write it there, tie `$dst` to an operand with `Tied`, or give it a fixed register with `Regs`")
    })
}

fn without_register(types: &Types, instruction: &Instruction, slot: &Slot<'_>) -> Option<Diagnostic> {
    let is_placed = slot.kind != OperandKind::Value || slot.is_in_memory || slot.class.is_some();
    let (name, operand, ty) = (&instruction.name, slot.name, slot.ty);
    (!is_placed && !instruction.needs.is_any_length && !has_register(types, ty)).then(|| {
        let message = format!("`${operand}` of `{name}` is {ty}, which no `Legal` puts in a register class");
        let help = if slot.is_result && ty.is_vector() && ty.element() == Type::I1 {
            "if each lane of the result is 0 or -1, give it wider lanes and put `sext` around the comparison".to_owned()
        } else {
            format!("add `def : Legal<CLASS, [{ty}]>`, or name the class with `let Regs = (ins CLASS:${operand})`")
        };
        let note = "it is now given the register of some other type, or the instruction is never used";
        instruction.origin.warning(message).with_note(note).with_help(help)
    })
}

/// Whether a type is legal somewhere, or is a shorter or narrower form of one that is.
fn has_register(types: &Types, ty: Type) -> bool {
    // A type action says on purpose where the type goes. But no instruction takes a vector with promoted lanes.
    let mut actions = types.preferences.iter().filter(|action| action.ty == ty);
    if types.legal.iter().any(|legal| legal.ty == ty)
        || actions.any(|action| !(ty.is_vector() && ty.is_int() && action.value == Preference::Promote))
    {
        return true;
    }
    !is_always_promoted(types, ty) && types.holders(ty).any(|legal| legal.ty.is_int() == ty.is_int())
}

/// Whether a vector with no other action gets wider lanes under every feature set, which comes before more lanes.
fn is_always_promoted(types: &Types, ty: Type) -> bool {
    let has_wider_lanes = |legal: Type| {
        legal.is_int() && legal == ty.with_element(legal.element()) && legal.element_bits() > ty.element_bits()
    };
    let mut everywhere =
        types.legal.iter().filter(|legal| types.guards[usize::from(legal.guard)] == ConditionId::ALWAYS);
    let may_be_promoted = ty.is_vector() && ty.is_int() && ty.lanes() > 1 && ty.lanes().is_power_of_two();
    may_be_promoted && everywhere.any(|legal| has_wider_lanes(legal.ty))
}
