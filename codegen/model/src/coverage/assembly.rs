//! Warns of an operand or a result that an instruction's assembly leaves out.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::ClassId;
use tdgen_runtime::isa::{AsmPiece, asm_pieces};

use super::unused::MOST_WARNINGS;
use crate::Target;
use crate::lowering::{Instruction, OperandKind, Slot};

pub(super) fn warn(records: &Records, target: &Target, found: &mut Vec<Diagnostic>) {
    let (sources, mut warned) = (records.sources(), FxHashSet::default());
    let own = target.lowerings.instructions.iter().filter(|it| !sources.is_bundled(it.origin.span()));
    // Assembly with no `$` at all is only a name, and leaves nothing out.
    for instruction in own.filter(|it| it.asm.contains('$')) {
        let (results, operands) = target.lowerings.slots(instruction);
        let Some(slot) = operands.iter().chain(&results).find(|slot| is_left_out(target, instruction, slot)) else {
            continue;
        };
        if warned.len() < MOST_WARNINGS && warned.insert(instruction.origin.span()) {
            let warning = format!("the `Asm` of `{}` leaves out `${}`", instruction.name, slot.name);
            let warning = instruction.origin.warning(warning).with_help(help(instruction, slot));
            let record = records.def(&instruction.name).expect("an instruction has the name of its record");
            found.push(sources.narrow(warning.with_dag_part(record.field_span("Asm"), Vec::new())));
        }
    }
}

fn is_left_out(target: &Target, instruction: &Instruction, slot: &Slot<'_>) -> bool {
    // A class that lists no registers, and that no type has for its own, may stand for a fixed register.
    let may_be_fixed = |class: ClassId| {
        target.registers.of_class(class).is_empty() && target.types.legal.iter().all(|legal| legal.value != class)
    };
    !asm_pieces(&instruction.asm).any(|piece| piece == AsmPiece::Slot(slot.name))
        && !slot.is_implied(instruction, &target.registers)
        && !slot.class.is_some_and(may_be_fixed)
}

fn help(instruction: &Instruction, slot: &Slot<'_>) -> &'static str {
    match slot.kind {
        OperandKind::Value if slot.is_in_memory => "write it there",
        OperandKind::Value if instruction.tied.is_none() && (slot.name == "dst" || !slot.is_result) => {
            "write it there, tie `$dst` to an operand with `Tied`, or give it a fixed register with `Regs`"
        }
        OperandKind::Value => "write it there, or give it a fixed register with `Regs`",
        _ => "write it there, or put its one value in the semantics",
    }
}
