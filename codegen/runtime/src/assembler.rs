//! Physical registers, encodings and machine-level lowering, for any generated target.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::backend::{Backend, Class, InstructionInfo};
use crate::encode::tables::{EncodingTables, RegisterRow};
use crate::encode::{Address, EncodeError, Encoder, MachineCode, MemoryOperand};
#[cfg(feature = "alloc")]
use crate::{
    Arg, Instruction, Listing, LowerError, MachineBuilder, Move, Operation, Register, Spill, Type, Values,
    backend::lowerer,
};
use crate::{Operand, RegId};

/// The methods of a generated `Reg`. Only generated code implements it.
pub trait PhysicalRegister: Copy + Debug + Display + Eq + Hash + Into<RegId> + 'static {
    /// Every register, in order of declaration.
    const ALL: &'static [Self];
    #[doc(hidden)]
    const TABLES: &'static EncodingTables<'static>;

    /// The register with this name or alias.
    fn from_name(name: &str) -> Option<Self> {
        Self::TABLES.register_named(name).map(typed)
    }

    /// Its name in assembly, without any prefix such as `%`.
    fn name(self) -> &'static str {
        row(self).name
    }

    /// Its number, as the machine's manual counts.
    fn number(self) -> u16 {
        row(self).number
    }

    /// Its width.
    fn bits(self) -> u32 {
        row(self).bits
    }

    /// Whether it is set aside, as a stack pointer is. It can be encoded, and must not be allocated.
    fn is_reserved(self) -> bool {
        row(self).is_reserved
    }

    /// The next narrower registers within it, lowest first.
    fn parts(self) -> impl ExactSizeIterator<Item = Self> {
        Self::TABLES.parts(self.into()).iter().copied().map(typed)
    }

    /// Whether writing one of the two can change the other.
    fn overlaps(self, other: Self) -> bool {
        Self::TABLES.overlap(self.into(), other.into())
    }
}

pub(crate) fn typed<R: PhysicalRegister>(id: RegId) -> R {
    R::ALL[usize::from(id.0)]
}

fn row<R: PhysicalRegister>(register: R) -> &'static RegisterRow<'static> {
    R::TABLES.register(register.into())
}

/// What a `Subtarget` knows from registers down to bytes. Only generated code implements it.
///
/// A description that declares no registers has an empty `Reg`, and no instruction of it has an encoding.
pub trait Assembler: Backend {
    /// The target's physical registers.
    type Reg: PhysicalRegister;

    /// Whether its features have this register.
    fn has_register(&self, register: Self::Reg) -> bool {
        encoder(self).has_register(register.into())
    }

    /// The registers of a class that can be allocated. Each is given once, by its widest name.
    fn registers(&self, class: Class<Self>) -> impl Iterator<Item = Self::Reg> {
        encoder(self).allocatable(Self::Inst::class_id(class)).map(typed)
    }

    /// The registers that can be allocated to a result: those of its class that an encoding reaches.
    fn result_registers(&self, inst: Self::Inst, position: usize) -> impl Iterator<Item = Self::Reg> {
        let slot = if position < inst.results().len() { position } else { usize::MAX };
        encoder(self).reach(inst.id(), slot).map(typed)
    }

    /// The registers that can be allocated to an operand. There are none if it is no register.
    fn operand_registers(&self, inst: Self::Inst, position: usize) -> impl Iterator<Item = Self::Reg> {
        encoder(self).reach(inst.id(), inst.results().len().saturating_add(position)).map(typed)
    }

    /// Whether it writes a result before it has read every operand. Only a tied operand may then share a register with
    /// a result.
    fn is_early_clobber(&self, inst: Self::Inst) -> bool {
        encoder(self).row(inst.id()).is_some_and(|row| encoder(self).is_early_clobber(row))
    }

    /// The fixed registers that it overwrites, other than its results.
    fn clobbered_registers(&self, inst: Self::Inst) -> impl Iterator<Item = Self::Reg> {
        let clobbered = encoder(self).row(inst.id()).map(|row| row.clobbered).unwrap_or_default();
        clobbered.of(Self::Reg::TABLES.lists).iter().copied().map(typed)
    }

    /// The operand that [`encode_at`](Self::encode_at) can take from memory, or that a store writes.
    fn memory_operand(&self, inst: Self::Inst) -> Option<MemoryOperand> {
        encoder(self).memory_operand(inst.id())
    }

    /// The bytes of an instruction, with one entry for each of `inst.results()` and of `inst.operands()`.
    #[inline]
    fn encode(
        &self,
        inst: Self::Inst,
        results: &[Self::Reg],
        operands: &[Operand<Self::Reg>],
    ) -> Result<MachineCode, EncodeError<'static>> {
        encoder(self).encode(inst.id(), results, operands, None)
    }

    /// The bytes of an instruction that has [`Operand::Memory`] among its operands, at this address.
    #[inline]
    fn encode_at(
        &self,
        inst: Self::Inst,
        results: &[Self::Reg],
        operands: &[Operand<Self::Reg>],
        address: Address<Self::Reg>,
    ) -> Result<MachineCode, EncodeError<'static>> {
        encoder(self).encode(inst.id(), results, operands, Some(&address))
    }

    /// As [`encode`](Self::encode), but it appends the bytes to `code`, which is quicker. On an error, it appends none.
    #[cfg(feature = "alloc")]
    #[inline]
    fn emit(
        &self,
        code: &mut Vec<u8>,
        inst: Self::Inst,
        results: &[Self::Reg],
        operands: &[Operand<Self::Reg>],
    ) -> Result<(), EncodeError<'static>> {
        encoder(self).emit(inst.id(), results, operands, None, code)
    }

    /// As [`encode_at`](Self::encode_at), but it appends the bytes to `code`.
    #[cfg(feature = "alloc")]
    #[inline]
    fn emit_at(
        &self,
        code: &mut Vec<u8>,
        inst: Self::Inst,
        results: &[Self::Reg],
        operands: &[Operand<Self::Reg>],
        address: Address<Self::Reg>,
    ) -> Result<(), EncodeError<'static>> {
        encoder(self).emit(inst.id(), results, operands, Some(&address), code)
    }

    /// As [`Backend::lower`], but each move and constant becomes instructions too.
    #[cfg(feature = "alloc")]
    fn lower_to_machine<'m, B: MachineBuilder<Self::Inst>>(
        &self,
        operation: impl Into<Operation<'m>>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<Values<B::Value>, LowerError> {
        Ok(lowerer(self).lower_to_machine(operation.into(), ty, args, builder)?.values)
    }

    /// As [`Backend::lower_to_flag`], but each move and constant becomes instructions too.
    #[cfg(feature = "alloc")]
    fn lower_to_machine_flag<'m, B: MachineBuilder<Self::Inst>>(
        &self,
        comparison: impl Into<Operation<'m>>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<&'static str, LowerError> {
        let flag = lowerer(self).lower_to_machine(comparison.into().in_flag(), ty, args, builder)?.flag;
        Ok(Self::Inst::TABLES.outputs[flag])
    }

    /// What [`lower_to_machine`](Self::lower_to_machine) gives for values in registers, as assembly to read.
    #[cfg(feature = "alloc")]
    fn machine_listing<'m>(&self, operation: impl Into<Operation<'m>>, ty: Type) -> Result<Listing, LowerError> {
        lowerer(self).machine_listing::<()>(operation.into(), ty, &[])
    }

    /// Hands `builder` the instructions that put these bytes, lowest first, in a new register. They may change flags.
    #[cfg(feature = "alloc")]
    fn lower_constant<B: MachineBuilder<Self::Inst>>(
        &self,
        register: Register<Class<Self>>,
        bytes: &[u8],
        builder: &mut B,
    ) -> Result<B::Value, LowerError> {
        lowerer(self).constant_to_machine(untyped::<Self>(register), bytes, builder)
    }

    /// Hands `builder` the instructions that copy a value's low bits to a new register, which may be of another class.
    /// They may change flags.
    #[cfg(feature = "alloc")]
    fn lower_copy<B: MachineBuilder<Self::Inst>>(
        &self,
        value: B::Value,
        from: Register<Class<Self>>,
        to: Register<Class<Self>>,
        builder: &mut B,
    ) -> Result<B::Value, LowerError> {
        let bits = Move { from: value, from_bit: 0, to_bit: 0, width: from.ty.bits().min(to.ty.bits()), into: None };
        lowerer(self).move_to_machine(untyped::<Self>(from), untyped::<Self>(to), bits, builder)
    }

    /// The instructions that copy, load and store this kind of register.
    #[cfg(feature = "alloc")]
    fn spill(&self, register: Register<Class<Self>>) -> Option<Spill<Self::Inst>> {
        Some(lowerer(self).machine.spill(untyped::<Self>(register))?.map(Self::Inst::from_id))
    }
}

#[inline]
pub(crate) fn encoder<S: Assembler>(subtarget: &S) -> Encoder<'static, '_> {
    Encoder { lowering: S::Inst::TABLES, tables: S::Reg::TABLES, truths: subtarget.truths() }
}

#[cfg(feature = "alloc")]
fn untyped<S: Backend>(register: Register<Class<S>>) -> Register<crate::ClassId> {
    Register { ty: register.ty, class: S::Inst::class_id(register.class) }
}
