//! Machine code as it is written, with its assembly beside it, and the registers that the kernel's loop keeps.

use tdgen::{Address, Assembler, Operand};
use tdgen_targets::x86::{Inst, Reg, Subtarget};

use crate::Result;

/// The kernel's first argument: its frame.
pub(crate) const FRAME: Reg = Reg::Rdi;
/// Its second: a pointer to each array.
pub(crate) const ARRAYS: Reg = Reg::Rsi;
/// Its third: the bytes in each array.
pub(crate) const LENGTH: Reg = Reg::Rdx;
/// How many bytes of each array are done.
pub(crate) const OFFSET: Reg = Reg::R8;
/// The array that is being read or written.
pub(crate) const POINTER: Reg = Reg::R9;

pub(crate) struct Code {
    subtarget: Subtarget,
    pub bytes: Vec<u8>,
    pub lines: Vec<String>,
}

impl Code {
    pub(crate) fn new(subtarget: &Subtarget) -> Self {
        Self { subtarget: subtarget.clone(), bytes: Vec::new(), lines: Vec::new() }
    }

    pub(crate) fn push(
        &mut self,
        inst: Inst,
        results: &[Reg],
        operands: &[Operand<Reg>],
        at: Option<Address<Reg>>,
    ) -> Result<()> {
        let assembly = inst.assembly(results, operands);
        let (code, assembly) = match at {
            Some(address) => (self.subtarget.encode_at(inst, results, operands, address)?, assembly.at(address)),
            None => (self.subtarget.encode(inst, results, operands)?, assembly),
        };
        self.bytes.extend_from_slice(&code);
        self.lines.push(assembly.to_string());
        Ok(())
    }

    pub(crate) fn load(&mut self, load: Inst, register: Reg, from: Address<Reg>) -> Result<()> {
        self.push(load, &[register], &[Operand::Memory], Some(from))
    }

    pub(crate) fn store(&mut self, store: Inst, register: Reg, to: Address<Reg>) -> Result<()> {
        self.push(store, &[], &[Operand::Register(register), Operand::Memory], Some(to))
    }
}
