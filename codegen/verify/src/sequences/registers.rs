//! Runs a recording on symbolic registers, by the semantics of its instructions.

use tdgen_model::lowering::{Lowerings, OperandKind, RuleKind};
use tdgen_runtime::lower::Machine;
use tdgen_runtime::{ClassId, InstId, InstInfo, Op, Register, SlotKind, Type};

use super::recording::{Recording, RegisterId, Source, Step};
use super::scratch::Scratch;
use super::wires::{Draft, Wires};
use crate::layout::{at_scale, is_spread, parts_of, stretches};
use crate::program::StepId;
use crate::state::State;

/// How a sequence breaks a promise that builders rely on.
pub(super) type Malformed = String;

pub(super) struct Registers<'r, 'a> {
    pub draft: Draft<'a>,
    lowerings: &'a Lowerings,
    machine: Machine<'r>,
    recording: &'r Recording,
    contents: Vec<Wires>,
    /// Each flag that is set and not yet overwritten.
    flags: Vec<Option<StepId>>,
    state: State,
}

impl<'r, 'a> Registers<'r, 'a> {
    /// Runs the recording, on these values for those of its operands that are in registers.
    pub(super) fn run(
        draft: Draft<'a>,
        lowerings: &'a Lowerings,
        machine: Machine<'r>,
        recording: &'r Recording,
        inputs: &[StepId],
        scratch: &Scratch,
    ) -> Result<Self, Malformed> {
        let (contents, flags) =
            (vec![Wires::default(); recording.registers.len()], vec![None; lowerings.outputs.len()]);
        let mut registers = Self { draft, lowerings, machine, recording, contents, flags, state: State::default() };
        let mut next = 0;
        for &input in inputs {
            let ty = registers.draft.builder.ty(input);
            let count = parts_of(machine, ty).len();
            registers.write_parts(&Vec::from_iter(next..next + count), input, ty);
            next += count;
        }
        recording.steps.iter().try_for_each(|step| registers.step(step, scratch))?;
        Ok(registers)
    }

    pub(super) fn flag(&self, flag: usize) -> Result<StepId, Malformed> {
        self.flags[flag]
            .ok_or_else(|| format!("it reads the flag `{}`, which is lost", self.lowerings.outputs[flag].name))
    }

    /// The value of this type that these registers hold.
    pub(super) fn read_parts(&mut self, parts: &[RegisterId], ty: Type) -> Result<StepId, Malformed> {
        let (expected, mut wires) = (parts_of(self.machine, ty), Wires::default());
        let shape = |register: &Register<ClassId>| (register.class, register.ty.bits());
        if !parts.iter().map(|&part| shape(&self.recording.registers[part])).eq(expected.iter().map(shape)) {
            return Err(format!("it has {ty} in other registers than those of that type"));
        }
        for (part, offset, _, width) in stretches(self.machine, ty, 1) {
            wires.append(self.contents[parts[part]].slice(offset, width));
        }
        Ok(self.draft.value(&wires, ty))
    }

    fn write_parts(&mut self, parts: &[RegisterId], value: StepId, ty: Type) {
        let (wires, stretches) = (self.draft.wires(value), stretches(self.machine, ty, 1));
        for own in stretches.chunk_by(|a, b| a.0 == b.0) {
            let pieces = own.iter().map(|&(_, offset, bit, width)| (offset, wires.slice(bit, width)));
            self.write(parts[own[0].0], pieces.collect());
        }
    }

    /// Puts each piece at its offset, and noise in the rest of the register.
    fn write(&mut self, register: RegisterId, pieces: Vec<(u32, Wires)>) {
        let (ty, mut whole) = (self.recording.registers[register].ty, Wires::default());
        if pieces.iter().map(|(_, piece)| piece.width()).sum::<u32>() < ty.bits() {
            whole = self.draft.noise(ty);
        }
        pieces.into_iter().for_each(|(offset, piece)| whole.overwrite(offset, piece));
        self.contents[register] = whole;
    }

    fn step(&mut self, step: &Step, scratch: &Scratch) -> Result<(), Malformed> {
        match *step {
            Step::Instruction { inst, ref results, ref operands } => {
                self.instruction(inst, results, operands, scratch)?
            }
            Step::Constant(result, ref source) => {
                let constant = self.operand(source, self.recording.registers[result].ty, scratch);
                self.contents[result] = self.draft.wires(constant);
            }
            Step::Move(result, bits) => {
                let moved = self.contents[bits.from].slice(bits.from_bit, bits.width);
                let base = bits.into.map(|into| (0, self.contents[into].clone()));
                self.write(result, base.into_iter().chain([(bits.to_bit, moved)]).collect());
            }
            Step::Call { position, ref results, ref arguments } => {
                let mut calls =
                    self.lowerings.rules.iter().filter(|rule| matches!(rule.kind, RuleKind::LibCall { .. }));
                let rule = calls.nth(position).expect("each call has a rule");
                let args = arguments.iter().map(|(ty, parts)| self.read_parts(parts, *ty));
                let args: Vec<_> = args.collect::<Result<_, _>>()?;
                let result = self.draft.builder.roots(&rule.expr, &args, &[rule.from])[0];
                let result = self.draft.builder.apply(Op::Freeze, &[result]);
                self.write_parts(results, result, self.draft.builder.ty(result));
                self.flags.fill(None);
                self.state = State::default();
            }
        }
        Ok(())
    }

    fn operand(&mut self, source: &Source, ty: Type, scratch: &Scratch) -> StepId {
        let wires = match *source {
            Source::Register(register) => &self.contents[register],
            Source::Number(number) => return self.draft.builder.number(ty, number),
            Source::Bytes(ref bytes) => &self.draft.literal(bytes, ty.bits()),
            Source::Slot(slot) => scratch.slot(slot),
            Source::Flag => unreachable!("a flag is in no register"),
        };
        self.draft.value(wires, ty)
    }

    fn instruction(
        &mut self,
        inst: InstId,
        results: &[RegisterId],
        sources: &[Source],
        scratch: &Scratch,
    ) -> Result<(), Malformed> {
        let (declared, info) =
            (&self.lowerings.instructions[usize::from(inst.0)], InstInfo::new(self.machine.tables, inst));
        let registers = &self.recording.registers;
        let check_class = |kind: SlotKind<'_, ClassId>, register: RegisterId| match kind {
            SlotKind::Register(Some(class)) if class != registers[register].class => {
                Err(format!("`{}` is given a register of another class", declared.name))
            }
            _ => Ok(()),
        };
        if !self.machine.truths.hold(declared.when) {
            return Err(format!("`{}` needs a feature that is off", declared.name));
        }
        let count = if let [Source::Number(count)] = *sources { Some(count) } else { None };
        if self.state.set(self.lowerings, inst, count, self.recording.scale) {
            return Ok(());
        }
        let scale = self.state.scale_of(self.lowerings, inst, self.recording.scale)?;
        let (machine, mut args) = (self.machine, Vec::new());
        let is_spread = |ty| !declared.needs.is_any_length && is_spread(machine, ty);
        for ((source, operand), slot) in sources.iter().zip(&declared.operands).zip(info.operands::<InstId>()) {
            let ty = at_scale(operand.ty, scale);
            args.push(match (source, operand.kind) {
                (_, OperandKind::Flag(flag)) => self.flag(flag)?,
                (Source::Slot(_), OperandKind::Immediate { .. }) if operand.ty.is_vector() => {
                    let lane = self.operand(source, ty.element(), scratch);
                    self.draft.builder.operation(Op::Splat, vec![lane], ty)
                }
                (&Source::Register(register), _) if is_spread(operand.ty) => {
                    self.read_parts(&[register], operand.ty)?
                }
                (&Source::Register(register), _) => {
                    check_class(slot.kind, register)?;
                    self.operand(source, ty, scratch)
                }
                _ => self.operand(source, ty, scratch),
            });
            if let OperandKind::Immediate { lo, hi } | OperandKind::Lanes { lo, hi } = operand.kind {
                self.trap_unless_within(args[args.len() - 1], lo, hi, source);
            }
        }

        declared.clobbers.iter().for_each(|&output| self.flags[output] = None);
        let outputs = declared.result.map(|_| None).into_iter().chain(declared.sets.iter().map(|set| Some(set.0)));
        let mut results = results.iter().zip(info.results::<InstId>());
        self.draft.builder.scale = scale;
        for (value, output) in self.draft.builder.instruction(declared, &args).into_iter().zip(outputs) {
            let value = self.draft.builder.apply(Op::Freeze, &[value]);
            if let Some(flag) = output.filter(|&output| self.lowerings.outputs[output].is_flag) {
                self.flags[flag] = Some(value);
            } else if let Some((&register, slot)) = results.next() {
                check_class(slot.kind, register)?;
                match is_spread(slot.ty) {
                    true => self.write_parts(&[register], value, slot.ty),
                    false => self.write(register, vec![(0, self.draft.wires(value))]),
                }
            }
        }
        Ok(())
    }

    /// An immediate out of its range cannot be encoded, which is as bad as undefined behaviour.
    fn trap_unless_within(&mut self, immediate: StepId, lo: i64, hi: i64, source: &Source) {
        if !matches!(source, Source::Number(number) if (lo..=hi).contains(number)) {
            let bits = self.draft.wires(immediate);
            let bits = self.draft.value(&bits, self.draft.builder.ty(immediate).as_int());
            let fits = self.draft.builder.is_within(bits, lo, hi);
            self.draft.builder.apply(Op::UDiv, &[fits, fits]);
        }
    }
}
