//! Lowers for a [`MachineBuilder`]: the same sequence as for any builder, with transfers for its moves and constants.

mod draft;
mod support;
mod translator;

use alloc::format;
use smallvec::SmallVec;

use super::api::builder::{Arg, Builder, Move, Values};
use super::api::error::{LowerError, LowerErrorKind};
use super::api::machine::MachineBuilder;
use super::api::operation::Operation;
use super::api::state::MachineState;
use super::ir::step::Reg;
use super::lowerer::Lowerer;
use super::replay::program::Output;
use crate::lower::transfer::constants::Preference;
use crate::{Instruction, Layout, Type, counted};
use translator::Translator;

/// What a sequence for a machine builder ends in.
pub struct Translated<V> {
    pub values: Values<V>,
    /// The flag that is the result, if the operation asks for one.
    pub flag: usize,
    pub cost: u32,
}

impl Lowerer<'_> {
    /// Hands a machine builder the sequence for an operation.
    pub fn lower_to_machine<I: Instruction, B: MachineBuilder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<Translated<B::Value>, LowerError> {
        let machine = self.machine;
        let signature = machine.signature(operation, ty)?;
        let mut translator = Translator::new(*self);
        let mut inputs = SmallVec::<[_; 8]>::new();
        let mut own_parts = SmallVec::<[SmallVec<[_; 4]>; 4]>::new();
        for (position, arg) in args.iter().enumerate() {
            // The engine refuses an argument too many before any register's type can matter.
            let held = signature.operands.get(position).copied().unwrap_or(signature.result);
            let layout = Layout::new(machine.legalizer, held).expect("a type of a signature has a layout");
            let parts = arg.registers().unwrap_or_default();
            inputs.extend_from_slice(parts);
            own_parts.push(parts.iter().map(|_| translator.new_value(layout.register)).collect());
        }
        let own_args = args.iter().zip(&own_parts).map(|(arg, parts)| arg.with_registers(|_| parts));
        let own_args: SmallVec<[_; 4]> = own_args.collect();

        let mut out = Output::new(&machine, &mut translator);
        let first = self.give(operation, ty, &own_args, &mut out)?;
        let (flag, results) = (usize::from(out.flag), out.result(first));
        if operation.is_in_flag() {
            translator.restore_flag(flag);
        }
        let gap = |reason| machine.error(LowerErrorKind::NoLowering, operation.op(), ty, reason);
        let draft = translator.finish().map_err(gap)?;
        let results: &[_] = if operation.is_in_flag() { &[] } else { &results };
        let values = draft.replay(machine, &inputs, results, (builder, &mut MachineState::default()));
        Ok(Translated { values, flag, cost: draft.cost(machine) })
    }

    /// Hands a machine builder the instructions that put these bytes in a new register.
    pub fn constant_to_machine<I: Instruction, B: MachineBuilder<I>>(
        &self,
        register: Reg,
        bytes: &[u8],
        builder: &mut B,
    ) -> Result<B::Value, LowerError> {
        self.preferred_constant(register, bytes, Preference::Cheapest, (builder, &mut MachineState::default()))
    }

    /// The same within a whole function, where a float or a vector is loaded unless one instruction gives it.
    pub(crate) fn constant_in_function<I: Instruction, B: MachineBuilder<I>>(
        &self,
        register: Reg,
        bytes: &[u8],
        builder: (&mut B, &mut MachineState),
    ) -> Result<B::Value, LowerError> {
        let is_general = register.ty.is_int() && !register.ty.is_vector() || register.ty.element_bits() == 1;
        self.preferred_constant(
            register,
            bytes,
            if is_general { Preference::Cheapest } else { Preference::Shortest },
            builder,
        )
    }

    fn preferred_constant<I: Instruction, B: MachineBuilder<I>>(
        &self,
        register: Reg,
        bytes: &[u8],
        preference: Preference,
        builder: (&mut B, &mut MachineState),
    ) -> Result<B::Value, LowerError> {
        let error = |kind, reason| LowerError::new(kind, "a constant", register.ty, reason);
        let length = register.ty.bits().div_ceil(8) as usize;
        if bytes.len() != length {
            return Err(error(
                LowerErrorKind::Arguments,
                format!("it has {}, not {}", counted(length, "byte"), bytes.len()),
            ));
        }
        let mut translator = Translator::new(*self);
        translator.preference = preference;
        let result = translator.new_value(register);
        translator.constant(result, bytes);
        let draft = translator.finish().map_err(|reason| error(LowerErrorKind::NoLowering, reason))?;
        Ok(draft.replay(self.machine, &[], &[result], builder)[0])
    }

    /// Hands a machine builder the instructions for a move from a register of the kind `from` to a new one.
    pub fn move_to_machine<I: Instruction, B: MachineBuilder<I>>(
        &self,
        from: Reg,
        to: Reg,
        bits: Move<B::Value>,
        builder: &mut B,
    ) -> Result<B::Value, LowerError> {
        let mut translator = Translator::new(*self);
        let own = Move {
            from: translator.new_value(from),
            into: bits.into.map(|_| translator.new_value(to)),
            from_bit: bits.from_bit,
            to_bit: bits.to_bit,
            width: bits.width,
        };
        let result = translator.new_value(to);
        translator.move_bits(result, own);
        let gap = |reason| LowerError::new(LowerErrorKind::NoLowering, "a move", to.ty, reason);
        let inputs: SmallVec<[_; 2]> = [bits.from].into_iter().chain(bits.into).collect();
        let draft = translator.finish().map_err(gap)?;
        Ok(draft.replay(self.machine, &inputs, &[result], (builder, &mut MachineState::default()))[0])
    }
}
