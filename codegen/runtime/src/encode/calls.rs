//! The two ways to ask for an instruction's bytes. Each tries the quick way to its inputs, and then the checked one.

use super::address::Address;
use super::code::MachineCode;
use super::encoder::{Encoder, Values};
use super::error::EncodeError;
use crate::{InstId, Operand, RegId};

impl<'a> Encoder<'a, '_> {
    /// The bytes of an instruction. With an address, its memory operand is there.
    #[inline(always)]
    pub fn encode<R: Copy + Into<RegId>>(
        self,
        inst: InstId,
        results: &[R],
        operands: &[Operand<R>],
        address: Option<&Address<R>>,
    ) -> Result<MachineCode, EncodeError<'a>> {
        let (mut values, mut code) = (Values::default(), MachineCode::EMPTY);
        let forms = self.quick_inputs(inst, results, operands, address, &mut values);
        if forms.is_none_or(|forms| self.write(forms, &values, &mut code).is_err()) {
            code = MachineCode::EMPTY;
            self.write_checked(inst, results, operands, address, &mut code)?;
        }
        Ok(code)
    }

    /// The same, but it appends the bytes to `code`. On an error, it appends none.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn emit<R: Copy + Into<RegId>>(
        self,
        inst: InstId,
        results: &[R],
        operands: &[Operand<R>],
        address: Option<&Address<R>>,
        code: &mut alloc::vec::Vec<u8>,
    ) -> Result<(), EncodeError<'a>> {
        let (mut values, start) = (Values::default(), code.len());
        let forms = self.quick_inputs(inst, results, operands, address, &mut values);
        if forms.is_some_and(|forms| self.write(forms, &values, code).is_ok()) {
            return Ok(());
        }
        code.truncate(start);
        self.write_checked(inst, results, operands, address, code).inspect_err(|_| code.truncate(start))
    }
}
