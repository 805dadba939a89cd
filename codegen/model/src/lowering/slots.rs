//! The results and operands of an instruction, as a builder is given them.

use tdgen_runtime::{ClassId, Type};

use super::{Instruction, Lowerings, OperandKind, Transfer};
use crate::registers::Registers;

/// A result or an operand.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    /// Its name in the assembly.
    pub name: &'a str,
    /// Its type.
    pub ty: Type,
    /// What may be passed for it.
    pub kind: OperandKind,
    /// The class that `Regs` gives it.
    pub class: Option<ClassId>,
    /// Whether it is among the results.
    pub is_result: bool,
    /// Whether it is what a load reads or a store writes.
    pub is_in_memory: bool,
}

impl Slot<'_> {
    /// Whether assembly need not mention it: it is tied to one that is mentioned, or has only one register or value.
    pub(crate) fn is_implied(&self, instruction: &Instruction, registers: &Registers) -> bool {
        let is_tied = instruction.tied.is_some_and(|tied| instruction.operands[tied].name == self.name);
        let is_result_of_tie = self.name == "dst" && instruction.tied.is_some_and(|tied| instruction.mentions(tied));
        match self.kind {
            OperandKind::Value => {
                is_tied || is_result_of_tie || self.class.is_some_and(|class| registers.is_fixed(class))
            }
            OperandKind::Immediate { lo, hi } | OperandKind::Lanes { lo, hi } => lo == hi,
            OperandKind::Flag(_) => true,
        }
    }
}

impl Lowerings {
    /// An instruction's results, and its operands. The place that a store writes is its last operand.
    pub fn slots<'a>(&'a self, instruction: &'a Instruction) -> (Vec<Slot<'a>>, Vec<Slot<'a>>) {
        let slot = |name: &'a str, ty, kind, is_result| Slot {
            name,
            ty,
            kind,
            class: instruction.class_of(name),
            is_result,
            is_in_memory: false,
        };
        let further =
            self.register_outputs(instruction).map(|id| (self.outputs[id].name.as_str(), self.outputs[id].ty));
        let results = instruction.result_type().map(|ty| ("dst", ty)).into_iter().chain(further);
        let mut results: Vec<_> = results.map(|(name, ty)| slot(name, ty, OperandKind::Value, true)).collect();
        let mut operands: Vec<_> =
            instruction.operands.iter().map(|it| slot(&it.name, it.ty, it.kind, false)).collect();
        match instruction.transfer {
            Some(Transfer::Load) => operands[0].is_in_memory = true,
            Some(Transfer::Store) => operands.push(Slot { is_result: false, is_in_memory: true, ..results.remove(0) }),
            Some(Transfer::Move | Transfer::Control(_) | Transfer::Setter) | None => {}
        }
        (results, operands)
    }
}
