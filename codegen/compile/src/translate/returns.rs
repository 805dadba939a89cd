//! Copies a result into the register that returns it, where the allocator would need more moves than that one.
//!
//! The allocator keeps a chain of tied results in one register. If the chain ends in a fixed register that something
//! else needs on the way, it moves that away and the chain's start in.

use regalloc2::{Operand, OperandConstraint, OperandKind, PReg, VReg};
use tdgen_runtime::Operand as Slot;

use super::writer::Writer;
use crate::error::Result;
use crate::program::{Memory, StepKind};

/// How many steps back a chain is followed.
const MOST_STEPS: usize = 32;

impl Writer<'_, '_> {
    /// A register with the value of `result`, which is about to be returned in `seat`.
    pub(super) fn for_return(&mut self, result: VReg, seat: PReg) -> Result<VReg> {
        let Some(holder) = self.program.widest[result.class() as usize].filter(|_| self.is_in_the_way(result, seat))
        else {
            return Ok(result);
        };
        let (copy, copied) = (self.target.spill(holder)?.copy, self.register(holder));
        let step = |slots| StepKind::Instruction(copy, slots, Memory::None);
        self.add_instruction(copy, (&[copied], &[Slot::Register(result)]), None, step);
        Ok(copied)
    }

    /// Whether the chain that ends in `link` cannot be in `seat` all along.
    fn is_in_the_way(&self, mut link: VReg, seat: PReg) -> bool {
        let (program, mut is_chain) = (&*self.program, false);
        let is_in_seat = |operand: &&Operand| operand.constraint() == OperandConstraint::FixedReg(seat);
        for step in program.steps.iter().rev().take(MOST_STEPS) {
            let operands = &program.operands[step.operands.start as usize..step.operands.end as usize];
            let defines = |operand: &&Operand| operand.kind() == OperandKind::Def && operand.vreg() == link;
            let other = operands.iter().find(is_in_seat).filter(|other| other.vreg() != link);
            match (operands.iter().find(defines).map(|def| def.constraint()), step.kind) {
                (Some(OperandConstraint::Reuse(_)), _) if other.is_some() => return true,
                (Some(OperandConstraint::Reuse(tied)), _) => (link, is_chain) = (operands[tied].vreg(), true),
                (Some(_), StepKind::Arguments) => return is_chain && other.is_some(),
                (Some(_), _) => return false,
                (None, _) => {}
            }
        }
        false
    }
}
