//! Reads what kind of control instruction a record is.

use tdgen_dsl::{Diagnostic, Record};
use tdgen_runtime::select::tables::Control;

use super::fault::{Checked, fault};
use super::{Instruction, OperandKind};

pub(super) fn control_of(record: Record<'_>) -> Result<Option<Control>, Diagnostic> {
    if !record.is_a("tdgen.Control") {
        return Ok(None);
    }
    let is = |class: &str| record.is_a(&format!("tdgen.{class}"));
    Ok(Some(match () {
        () if is("Jump") => Control::Jump,
        () if is("Branch") => Control::Branch,
        () if is("CallSymbol") => {
            Control::CallSymbol(record.get("Relocation")?, record.get("RelocationOffset")?, record.get("Addend")?)
        }
        () if is("CallRegister") => Control::CallRegister,
        () if is("Return") => Control::Return,
        () if is("AddOffset") => Control::AddOffset(record.get("Step")?),
        () if is("AddRegisters") => Control::AddRegisters,
        () if is("CodeAddress") => Control::CodeAddress,
        () if is("NearLoad") => Control::NearLoad,
        () if is("Leave") => Control::Leave(record.get("AboveBits")?),
        () => return Err(record.origin().error("`Control` is only the base of classes such as `Jump` and `Return`")),
    }))
}

/// Refuses a record whose `let`s have changed the results or the operands that its class gives it.
pub(super) fn check_shape(control: Control, instruction: &Instruction) -> Checked<()> {
    use OperandKind::{Immediate, Value};
    let kinds: Vec<_> = instruction.operands.iter().map(|operand| operand.kind).collect();
    let is_usual = match (control, instruction.result.is_some(), &kinds[..]) {
        (Control::AddOffset(0), ..) => fault!("`Step` is at least 1"),
        (Control::Jump | Control::CallSymbol(..), false, [Immediate { .. }])
        | (Control::Branch, false, [.., Immediate { .. }])
        | (Control::CallRegister, false, [Value])
        | (Control::Return | Control::Leave(_), false, [])
        | (Control::AddOffset(_), true, [Value, Immediate { .. }])
        | (Control::AddRegisters, true, [Value, Value])
        | (Control::CodeAddress | Control::NearLoad, true, [Immediate { .. }]) => true,
        _ => false,
    };
    if !is_usual || !instruction.sets.is_empty() || instruction.tied.is_some() {
        fault!("a control instruction has the result and the operands that its class gives it, and no tie or output");
    }
    Ok(())
}
