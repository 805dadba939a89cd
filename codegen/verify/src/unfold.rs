//! Lets a plain builder take what a machine builder is given, so that running and proving need no second form.
//!
//! An instruction may read or write a register at another width than its value has. That becomes a move of the low
//! bits, which leaves the others open. A load becomes a constant, and then the load's own semantics.

use tdgen_runtime::isa::transfers::Holder;
use tdgen_runtime::lower::{Lowerer, Machine};
use tdgen_runtime::{
    Arg, Builder, Call, ClassId, ConventionId, InstId, InstInfo, LowerError, MachineBuilder, Move, Operand, Operation,
    Register, Slot, SlotKind, Type,
};

use crate::layout::{at_scale, is_spread, parts_of};

/// Which kind of builder a sequence is lowered for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// It may have moves and constants.
    #[default]
    Steps,
    /// It has only instructions and calls.
    Machine,
}

impl Level {
    /// Hands `builder` the sequence for an operation. Gives the registers of its result, or else its flag.
    pub(crate) fn lower<B: Builder<InstId>>(
        self,
        (lowerer, scale): (&Lowerer<'_>, u32),
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<(Vec<B::Value>, usize), LowerError> {
        if self == Self::Steps {
            return match operation.is_in_flag() {
                true => Ok((Vec::new(), lowerer.lower_to_flag(operation, ty, args, builder)?)),
                false => Ok((lowerer.lower(operation, ty, args, builder)?.to_vec(), 0)),
            };
        }
        let machine = lowerer.machine;
        let with_registers = |(arg, &ty): (&Arg<'_, B::Value>, &Type)| match *arg {
            Arg::Registers(parts) => parts.iter().copied().zip(parts_of(machine, ty)).collect(),
            _ => Vec::new(),
        };
        let parts: Vec<Vec<_>> =
            args.iter().zip(&machine.signature(operation, ty)?.operands).map(with_registers).collect();
        let own_args = args.iter().zip(&parts).map(|(arg, parts)| match *arg {
            Arg::Splat(number) => Arg::Splat(number),
            Arg::Constant(bytes) => Arg::Constant(bytes),
            _ => Arg::Registers(parts),
        });
        let own_args: Vec<_> = own_args.collect();
        let translated =
            lowerer.lower_to_machine(operation, ty, &own_args, &mut Unfolder { machine, scale, builder })?;
        Ok((translated.values.iter().map(|&(value, _)| value).collect(), translated.flag))
    }
}

pub(crate) struct Unfolder<'u, B> {
    pub machine: Machine<'u>,
    /// How many times their least length scalable vectors have.
    pub scale: u32,
    pub builder: &'u mut B,
}

type Held<B> = (<B as Builder<InstId>>::Value, Register<ClassId>);

impl<B: Builder<InstId>> Unfolder<'_, B> {
    /// The register that a slot declares, if a value is not in just such a one.
    fn other_register(
        &self,
        inst: InstId,
        slot: &Slot<'_, ClassId>,
        held: Register<ClassId>,
    ) -> Option<Register<ClassId>> {
        let SlotKind::Register(Some(class)) = slot.kind else { return None };
        let ty = match (slot.ty.is_scalable(), held.ty.is_scalable()) {
            (true, _) if self.machine.tables.states.is_any_length(inst) => held.ty,
            (true, false) => at_scale(slot.ty, self.scale),
            _ => slot.ty,
        };
        let differs = class != held.class || ty.bits() != held.ty.bits() && !is_spread(self.machine, slot.ty);
        (differs && self.machine.serves(Holder(class, slot.ty), held)).then(|| Register::of(ty, class))
    }

    fn move_low_bits(&mut self, (to, to_register): Held<B>, (from, from_register): Held<B>) {
        self.builder.move_bits(to, Move::new(from, 0, 0, to_register.ty.bits().min(from_register.ty.bits()), None));
    }

    fn run(&mut self, inst: InstId, results: &[Held<B>], operands: &[Operand<B::Value>]) {
        let slots = InstInfo::new(self.machine.tables, inst).results::<InstId>();
        let others: Vec<_> = slots.zip(results).map(|(slot, held)| self.other_register(inst, &slot, held.1)).collect();
        let others: Vec<_> = others.into_iter().map(|other| other.map(|it| self.new_value(it))).collect();
        let written: Vec<_> = others.iter().zip(results).map(|(other, held)| other.unwrap_or(*held).0).collect();
        self.builder.instruction(inst, &written, operands);
        for (&result, other) in results.iter().zip(others) {
            other.into_iter().for_each(|other| self.move_low_bits(result, other));
        }
    }
}

impl<B: Builder<InstId>> MachineBuilder<InstId> for Unfolder<'_, B> {
    type Value = Held<B>;

    fn new_value(&mut self, register: Register<ClassId>) -> Held<B> {
        (self.builder.new_value(register), register)
    }

    fn instruction(&mut self, inst: InstId, results: &[Held<B>], operands: &[Operand<Held<B>>]) {
        let slots = InstInfo::new(self.machine.tables, inst).operands::<InstId>();
        let mut as_declared = |slot: &Slot<'_, ClassId>, held: Held<B>| {
            let Some(register) = self.other_register(inst, slot, held.1) else { return held.0 };
            let other = self.new_value(register);
            self.move_low_bits(other, held);
            other.0
        };
        let operands: Vec<_> = slots.zip(operands).map(|(slot, it)| it.map(|held| as_declared(&slot, held))).collect();
        self.run(inst, results, &operands);
    }

    fn load_constant(&mut self, load: InstId, result: Held<B>, bytes: &[u8]) {
        let memory =
            InstInfo::new(self.machine.tables, load).operands::<InstId>().next().expect("a load has an operand");
        let ty = self.machine.tables.states.loaded_vectors(load, bytes.len()).unwrap_or(memory.ty);
        let (stored, mut lowest_first) = (self.builder.new_value(Register::of(ty, result.1.class)), bytes.to_vec());
        if self.machine.loads_big_endian() {
            lowest_first.reverse();
        }
        self.builder.constant(stored, &lowest_first);
        self.run(load, &[result], &[Operand::Register(stored)]);
    }

    fn call(&mut self, results: &[Held<B>], call: Call<'_, Held<B>, ConventionId>) {
        let parts: Vec<_> = call.arguments().flat_map(|(_, parts)| parts).map(|held| held.0).collect();
        self.builder.call(&results.iter().map(|held| held.0).collect::<Vec<_>>(), call.with_parts(&parts));
    }
}
