//! Runs a lowered sequence by the semantics of its instructions, as a builder that computes where others would emit.

use std::fmt;

use rustc_hash::FxHashMap;
use tdgen_model::lowering::{Expr, Lowerings, OperandKind, Rule, RuleKind};
use tdgen_runtime::lower::{Lowerer, Machine, ProgramCache};
use tdgen_runtime::{
    Arg, Assumptions, Builder, Call, ClassId, ConventionId, InstId, InstInfo, LowerError, Move, Op, Operand, Operation,
    Register, SlotKind, Type,
};

use crate::layout::{at_scale, is_spread, parts_of, stretches};
use crate::state::State;
use crate::unfold::{Level, Unfolder};
use crate::{Inputs, Meaning, Undefined, Value};

/// A value of a run, and the register that it is in.
type Held = (usize, Register<ClassId>);

/// The meaning of each instruction that has run, at each scale of its types.
type Meanings = FxHashMap<(InstId, u32), Meaning>;

/// Runs the sequences of one target under one feature set.
pub struct Simulator<'a> {
    lowerings: &'a Lowerings,
    machine: Machine<'a>,
    cache: ProgramCache,
    /// The rule of each library call, in the order of the tables.
    calls: Vec<&'a Rule>,
    meanings: Meanings,
    noise: Option<Inputs>,
    level: Level,
    scale: u32,
}

/// An operand of a run, in the operation's own type.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A value that the sequence finds in registers.
    Registers(Value),
    /// A value that the sequence is made for.
    Constant(Value),
}

/// Why a run has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunError {
    /// There is no sequence.
    Lower(LowerError),
    /// This instruction or function has undefined behaviour on what it was given.
    Undefined(String),
    /// The sequence computes this intrinsic, which has no semantics.
    Opaque(String),
    /// The sequence breaks a promise that builders rely on.
    Malformed(String),
}

impl<'a> Simulator<'a> {
    /// Bits that a sequence leaves open are zero, and each step gives its plainest result.
    pub fn new(lowerings: &'a Lowerings, machine: Machine<'a>) -> Self {
        let calls = lowerings.rules.iter().filter(|rule| matches!(rule.kind, RuleKind::LibCall { .. })).collect();
        let ((cache, meanings), scale) = (Default::default(), machine.least_scale());
        Self { lowerings, machine, cache, calls, meanings, noise: None, level: Level::Steps, scale }
    }

    /// Gives scalable vectors this many times their least length. At first they are as short as the features allow.
    ///
    /// A run takes and gives each of them as the fixed vector of that length.
    pub fn set_scale(&mut self, scale: u32) {
        self.scale = scale;
    }

    /// Fills bits that are left open at random instead, and takes any result that a step may give.
    pub fn with_noise(self, seed: u64) -> Self {
        Self { noise: Some(Inputs::new(seed)), ..self }
    }

    /// Runs the sequences that this kind of builder is given.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// The register that a machine builder's instructions make for a constant.
    pub fn run_constant(&mut self, class: ClassId, value: &Value) -> Result<Value, RunError> {
        let (register, bytes) = (Register::of(value.ty(), class), value.to_le_bytes());
        self.run_transfers(|lowerer, unfolder| lowerer.constant_to_machine(register, &bytes, unfolder))
    }

    /// The register of the kind `to` that a machine builder's instructions make for a move.
    pub fn run_move(&mut self, to: Register<ClassId>, bits: Move<(ClassId, &Value)>) -> Result<Value, RunError> {
        self.run_transfers(|lowerer, unfolder| {
            let bits = bits.map(|(class, value)| {
                let held = tdgen_runtime::MachineBuilder::new_value(unfolder, Register::of(value.ty(), class));
                unfolder.builder.constant(held.0, &value.to_le_bytes());
                held
            });
            lowerer.move_to_machine(bits.from.1, to, bits, unfolder)
        })
    }

    fn run_transfers(
        &mut self,
        lower: impl FnOnce(Lowerer<'_>, &mut Unfolder<'_, Run<'_, 'a>>) -> Result<Held, LowerError>,
    ) -> Result<Value, RunError> {
        let (lowerer, mut run) = self.start();
        let unfolder = &mut Unfolder { machine: lowerer.machine, scale: run.scale, builder: &mut run };
        let (result, register) = lower(lowerer, unfolder).map_err(RunError::Lower)?;
        run.fault.take().map_or_else(|| Ok(run.read(result, at_scale(register.ty, run.scale))), Err)
    }

    fn start(&mut self) -> (Lowerer<'_>, Run<'_, 'a>) {
        let Self { lowerings, machine, cache, calls, meanings, noise, scale, .. } = self;
        let (machine, scale, flags) = (*machine, *scale, vec![None; lowerings.outputs.len()]);
        let (registers, state, fault) = Default::default();
        let run = Run { lowerings, machine, calls, meanings, noise, scale, registers, flags, state, fault };
        (Lowerer::searching(machine, cache), run)
    }

    /// The result of the sequence for an operation, in the operation's own type, and then any further results.
    ///
    /// # Panics
    /// If the arguments do not have the operation's types.
    pub fn run(&mut self, operation: Operation<'_>, ty: Type, arguments: &[Argument]) -> Result<Vec<Value>, RunError> {
        let Self { lowerings, machine, level, scale, .. } = *self;
        let signature = machine.signature(operation, ty).map_err(RunError::Lower)?;
        let extension = signature.extension.unwrap_or(Op::ZExt);
        let (lowerer, mut run) = self.start();

        let mut held = Vec::new();
        for (argument, &ty) in arguments.iter().zip(&signature.operands) {
            let (Argument::Registers(value) | Argument::Constant(value)) = argument;
            let value = convert(lowerings, value, if ty.is_int() { extension } else { Op::FpExt }, at_scale(ty, scale));
            let parts = matches!(argument, Argument::Registers(_)).then(|| run.load(&as_placed(machine, &value), ty));
            held.push((value.bits_at(0, ty).to_le_bytes(), parts));
        }
        let args: Vec<_> =
            held.iter().map(|(bytes, parts)| parts.as_deref().map_or(Arg::Constant(bytes), Arg::Registers)).collect();
        let (parts, flag) = level.lower((&lowerer, scale), operation, ty, &args, &mut run).map_err(RunError::Lower)?;
        if operation.is_in_flag() {
            run.fault.map_or(Ok(()), Err)?;
            let lost = || RunError::Malformed("its flag is lost".to_owned());
            return Ok(vec![run.flags[flag].take().ok_or_else(lost)?]);
        }
        let (mut rest, mut results) = (&parts[..], Vec::new());
        for signature in [&signature].into_iter().chain(&signature.further) {
            let own;
            (own, rest) = rest.split_at(parts_of(machine, signature.result).len());
            let held = as_placed(machine, &run.read_parts(own, signature.result));
            run.fault.take().map_or(Ok(()), Err)?;
            results.push(narrow(lowerings, &held, extension, at_scale(signature.written_result, scale))?);
        }
        Ok(results)
    }
}

/// A value with its lanes as registers have them, or the reverse.
fn as_placed(machine: Machine<'_>, value: &Value) -> Value {
    if machine.linkage.is_big_endian { value.reversed() } else { value.clone() }
}

/// A result in the operation's own type, from the type in which it is held.
fn narrow(lowerings: &Lowerings, held: &Value, extension: Op, to: Type) -> Result<Value, RunError> {
    let narrowed = convert(lowerings, held, if held.ty().is_int() { Op::Trunc } else { Op::FpTrunc }, to);
    if held.ty().is_int() && convert(lowerings, &narrowed, extension, held.ty()) != *held {
        return Err(RunError::Malformed(format!("{held} is not the {} of a condition", extension.name())));
    }
    Ok(narrowed)
}

fn convert(lowerings: &Lowerings, value: &Value, op: Op, to: Type) -> Value {
    if value.ty() == to {
        return value.clone();
    }
    let converted =
        Meaning::operation(lowerings, op, &[value.ty()], to, Assumptions::NONE).evaluate(std::slice::from_ref(value));
    converted.expect("a conversion is defined everywhere").swap_remove(0)
}

struct Run<'s, 'a> {
    lowerings: &'a Lowerings,
    machine: Machine<'a>,
    calls: &'s [&'a Rule],
    meanings: &'s mut Meanings,
    noise: &'s mut Option<Inputs>,
    scale: u32,
    registers: Vec<(Register<ClassId>, Vec<u8>)>,
    /// Each flag that is set and not yet overwritten.
    flags: Vec<Option<Value>>,
    state: State,
    fault: Option<RunError>,
}

impl Run<'_, '_> {
    fn load(&mut self, value: &Value, ty: Type) -> Vec<usize> {
        let parts: Vec<usize> = parts_of(self.machine, ty).into_iter().map(|it| self.new_value(it)).collect();
        self.write_parts(&parts, value, ty);
        parts
    }

    /// The low bits of a register. An instruction may read more than its value has, and gets zeros.
    fn read(&self, register: usize, ty: Type) -> Value {
        let mut bytes = self.registers[register].1.clone();
        bytes.resize(ty.bits().div_ceil(8) as usize, 0);
        Value::from_le_bytes(ty, &bytes)
    }

    /// Writes the low bits of a register, as far as its value goes.
    fn write(&mut self, register: usize, value: &Value) {
        let contents = &mut self.registers[register].1;
        let width = value.ty().bits().min(8 * contents.len() as u32);
        copy_bits(contents, 0, &value.to_le_bytes(), 0, width);
    }

    fn write_parts(&mut self, parts: &[usize], value: &Value, ty: Type) {
        let bytes = value.to_le_bytes();
        for (part, offset, bit, width) in stretches(self.machine, ty, self.scale) {
            copy_bits(&mut self.registers[parts[part]].1, offset, &bytes, bit, width);
        }
    }

    fn read_parts(&mut self, parts: &[usize], ty: Type) -> Value {
        let (expected, whole) = (parts_of(self.machine, ty)[0], at_scale(ty, self.scale));
        let mut bytes = vec![0; whole.bits().div_ceil(8) as usize];
        for (part, offset, bit, width) in stretches(self.machine, ty, self.scale) {
            let (found, contents) = &self.registers[parts[part]];
            if found.class != expected.class || found.ty.bits() != expected.ty.bits() {
                self.fault.get_or_insert(RunError::Malformed(format!("a part of {ty} is in {found:?}")));
                break;
            }
            copy_bits(&mut bytes, bit, contents, offset, width);
        }
        Value::from_le_bytes(whole, &bytes)
    }

    fn check_class(&mut self, inst: InstInfo<'_>, kind: SlotKind<'_, ClassId>, register: usize) {
        if matches!(kind, SlotKind::Register(Some(class)) if class != self.registers[register].0.class) {
            self.fault
                .get_or_insert(RunError::Malformed(format!("`{}` is given a register of another class", inst.name())));
        }
    }

    /// With noise, any function will do for one that is unknown.
    fn refuse_opaque(&mut self, semantics: &Expr) {
        if let Some(name) = self.lowerings.opaque_in(semantics).filter(|_| self.noise.is_none()) {
            self.fault.get_or_insert(RunError::Opaque(name.to_owned()));
        }
    }

    /// The results of a step, or none after noting that it is undefined.
    fn evaluate(
        noise: &mut Option<Inputs>,
        fault: &mut Option<RunError>,
        name: &str,
        meaning: &Meaning,
        args: &[Value],
    ) -> Vec<Value> {
        let results = match noise {
            Some(noise) => meaning.evaluate_any(args, noise),
            None => meaning.evaluate(args),
        };
        results.unwrap_or_else(|Undefined { .. }| {
            fault.get_or_insert(RunError::Undefined(name.to_owned()));
            Vec::new()
        })
    }
}

impl Builder<InstId> for Run<'_, '_> {
    type Value = usize;

    fn new_value(&mut self, register: Register<ClassId>) -> usize {
        let ty = at_scale(register.ty, self.scale);
        let contents = self.noise.as_mut().map_or_else(|| Value::zero(ty), |noise| noise.value(ty));
        self.registers.push((register, contents.to_le_bytes()));
        self.registers.len() - 1
    }

    fn instruction(&mut self, inst: InstId, results: &[usize], operands: &[Operand<usize>]) {
        let (id, info) = (usize::from(inst.0), InstInfo::new(self.machine.tables, inst));
        let declared = &self.lowerings.instructions[id];
        if self.state.set(self.lowerings, inst, operands.first().and_then(|it| it.immediate()), self.scale) {
            return;
        }
        let scale = match self.state.scale_of(self.lowerings, inst, self.scale) {
            Ok(scale) => scale,
            Err(reason) => {
                self.fault.get_or_insert(RunError::Malformed(reason));
                return;
            }
        };
        let is_spread = |machine, ty| !declared.needs.is_any_length && is_spread(machine, ty);
        let mut args = Vec::new();
        for ((given, operand), slot) in operands.iter().zip(&declared.operands).zip(info.operands::<InstId>()) {
            args.push(match (*given, operand.kind) {
                (Operand::Register(register), _) if is_spread(self.machine, operand.ty) => {
                    self.read_parts(&[register], operand.ty)
                }
                (Operand::Register(register), _) => {
                    self.check_class(info, slot.kind, register);
                    self.read(register, at_scale(operand.ty, scale))
                }
                (Operand::Immediate(number), _) => Value::constant(at_scale(operand.ty, scale), &[number]),
                (Operand::Lanes(bytes), _) => Value::from_le_bytes(operand.ty, &bytes),
                (_, OperandKind::Flag(flag)) if let Some(value) = &self.flags[flag] => value.clone(),
                _ => {
                    self.fault
                        .get_or_insert(RunError::Malformed(format!("`{}` reads a flag that is lost", declared.name)));
                    return;
                }
            });
        }
        self.refuse_opaque(&declared.semantics);
        let meaning =
            self.meanings.entry((inst, scale)).or_insert_with(|| Meaning::instruction_at(self.lowerings, id, scale));
        let values = Self::evaluate(self.noise, &mut self.fault, &declared.name, meaning, &args);

        declared.clobbers.iter().for_each(|&output| self.flags[output] = None);
        let outputs =
            declared.result.map(|_| None).into_iter().chain(declared.sets.iter().map(|&(output, _)| Some(output)));
        let mut registers = results.iter().zip(info.results::<InstId>());
        for (value, output) in values.into_iter().zip(outputs) {
            if let Some(flag) = output.filter(|&output| self.lowerings.outputs[output].is_flag) {
                self.flags[flag] = Some(value.frozen());
            } else if let Some((&register, slot)) = registers.next() {
                self.check_class(info, slot.kind, register);
                match is_spread(self.machine, slot.ty) {
                    true => self.write_parts(&[register], &value, slot.ty),
                    false => self.write(register, &value),
                }
            }
        }
    }

    fn constant(&mut self, result: usize, bytes: &[u8]) {
        let (Register { ty, .. }, contents) = &mut self.registers[result];
        for at in (0..at_scale(*ty, self.scale).bits()).step_by(ty.bits() as usize) {
            copy_bits(contents, at, bytes, 0, ty.bits());
        }
    }

    fn move_bits(&mut self, result: usize, bits: Move<usize>) {
        let mut contents = self.registers[bits.into.unwrap_or(result)].1.clone();
        let is_scalable = |register: usize| self.registers[register].0.ty.is_scalable();
        let width = if is_scalable(bits.from) && is_scalable(result) { bits.width * self.scale } else { bits.width };
        copy_bits(&mut contents, bits.to_bit, &self.registers[bits.from].1, bits.from_bit, width);
        self.registers[result].1 = contents;
    }

    fn call(&mut self, results: &[usize], call: Call<'_, usize, ConventionId>) {
        let rule = self.calls[usize::from(call.position)];
        let args: Vec<Value> = call.arguments().map(|(ty, parts)| self.read_parts(parts, ty)).collect();
        self.refuse_opaque(&rule.expr);
        let meaning = Meaning::expression(
            self.lowerings,
            &rule.expr,
            &args.iter().map(Value::ty).collect::<Vec<_>>(),
            &[rule.from],
        );
        for value in Self::evaluate(self.noise, &mut self.fault, call.symbol, &meaning, &args) {
            self.write_parts(results, &value, call.result);
        }
        self.flags.fill(None);
        self.state = State::default();
    }
}

fn copy_bits(to: &mut [u8], to_bit: u32, from: &[u8], from_bit: u32, width: u32) {
    let whole = if (to_bit | from_bit).is_multiple_of(8) { width / 8 } else { 0 };
    to[(to_bit / 8) as usize..][..whole as usize].copy_from_slice(&from[(from_bit / 8) as usize..][..whole as usize]);
    for (to_bit, from_bit) in (whole * 8..width).map(|bit| (to_bit + bit, from_bit + bit)) {
        let (byte, bit) = (&mut to[(to_bit / 8) as usize], from[(from_bit / 8) as usize] >> (from_bit % 8) & 1);
        *byte = *byte & !(1 << (to_bit % 8)) | bit << (to_bit % 8);
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lower(error) => error.fmt(f),
            Self::Undefined(name) => write!(f, "`{name}` has undefined behaviour on these inputs"),
            Self::Opaque(name) => write!(f, "`{name}` is opaque, so there is no way to compute it"),
            Self::Malformed(reason) => write!(f, "tdgen made a malformed sequence: {reason}"),
        }
    }
}

impl std::error::Error for RunError {}
