//! The steps that a replay hands to a builder, as data.

use tdgen_runtime::lower::inspect::Template;
use tdgen_runtime::lower::{Lowerer, Machine};
use tdgen_runtime::{
    Arg, Builder, Call, ClassId, ConventionId, InstId, LowerError, Move, Operand, Operation, Register, Type,
};

use crate::Level;

/// A position among the registers of a recording.
pub(super) type RegisterId = usize;

#[derive(Clone, Default)]
pub(super) struct Recording {
    /// The inputs come first.
    pub registers: Vec<Register<ClassId>>,
    pub steps: Vec<Step>,
    pub results: Vec<RegisterId>,
    /// The flag that is the result, if the caller asked for one.
    pub flag: usize,
    /// How many times their least length scalable vectors have while it runs.
    pub scale: u32,
}

#[derive(Clone)]
pub(super) enum Step {
    Instruction { inst: InstId, results: Vec<RegisterId>, operands: Vec<Source> },
    Constant(RegisterId, Source),
    Move(RegisterId, Move<RegisterId>),
    Call { position: usize, results: Vec<RegisterId>, arguments: Vec<(Type, Vec<RegisterId>)> },
}

#[derive(Clone)]
pub(super) enum Source {
    Register(RegisterId),
    Number(i64),
    Bytes(Vec<u8>),
    /// What a template has computed, from this word of its scratch on.
    Slot(u32),
    Flag,
}

/// The registers of each operand. A constant has none.
pub(super) type Inputs<'a> = &'a [Vec<Register<ClassId>>];

impl Recording {
    /// What `lower` gives for operands in registers.
    pub(super) fn of_call(
        (lowerer, level): (&Lowerer<'_>, Level),
        operation: Operation<'_>,
        ty: Type,
        inputs: Inputs<'_>,
    ) -> Result<Self, LowerError> {
        let vector = if ty.is_vector() { ty } else { lowerer.machine.signature(operation, ty)?.result };
        let (mut recording, parts) = Self::start(lowerer.machine, vector, inputs);
        let args: Vec<_> = parts.iter().map(|parts| Arg::Registers(parts)).collect();
        (recording.results, recording.flag) =
            level.lower((lowerer, recording.scale), operation, ty, &args, &mut recording)?;
        Ok(recording)
    }

    /// A template's program, with the slot that each of its computed constants comes from.
    ///
    /// A builder sees only values. So the program runs once for each bit of a slot's position, with that bit in the
    /// slot.
    pub(super) fn of_template(machine: Machine<'_>, ty: Type, template: &Template<'_>, inputs: Inputs<'_>) -> Self {
        let run = |mask: usize| {
            let (mut recording, parts) = Self::start(machine, ty, inputs);
            let args: Vec<_> = parts.iter().map(|parts| Arg::Registers(parts)).collect();
            let scratch: Vec<_> = (1..=template.words).map(|mark| u128::from(mark & mask != 0).to_le_bytes()).collect();
            let (results, flag) = template.run(machine, &args, &scratch, &mut recording);
            Self { results: results.to_vec(), flag, ..recording }
        };
        let mut recording = run(0);
        let mut marks = vec![0; recording.sources().count()];
        for bit in 0..usize::BITS - template.words.leading_zeros() {
            for ((mark, blank), marked) in marks.iter_mut().zip(recording.sources()).zip(run(1 << bit).sources()) {
                *mark |= u32::from(blank.lowest_bit() != marked.lowest_bit()) << bit;
            }
        }
        for (source, mark) in recording.sources().zip(marks).filter(|(_, mark)| *mark > 0) {
            *source = Source::Slot(mark - 1);
        }
        recording
    }

    /// A sequence on scalable vectors is proved at their least length. One on fixed vectors may count on the features.
    fn start(machine: Machine<'_>, ty: Type, inputs: Inputs<'_>) -> (Self, Vec<Vec<RegisterId>>) {
        let mut recording = Self { scale: if ty.is_scalable() { 1 } else { machine.least_scale() }, ..Self::default() };
        let parts = inputs.iter().map(|parts| parts.iter().map(|&part| recording.new_value(part)).collect()).collect();
        (recording, parts)
    }

    fn sources(&mut self) -> impl Iterator<Item = &mut Source> {
        self.steps.iter_mut().flat_map(|step| match step {
            Step::Instruction { operands, .. } => &mut operands[..],
            Step::Constant(_, source) => std::slice::from_mut(source),
            Step::Move(..) | Step::Call { .. } => &mut [],
        })
    }
}

impl Source {
    fn lowest_bit(&self) -> bool {
        match self {
            Self::Number(number) => number & 1 != 0,
            Self::Bytes(bytes) => bytes[0] & 1 != 0,
            Self::Register(_) | Self::Slot(_) | Self::Flag => false,
        }
    }
}

impl Builder<InstId> for Recording {
    type Value = RegisterId;

    fn new_value(&mut self, register: Register<ClassId>) -> RegisterId {
        self.registers.push(register);
        self.registers.len() - 1
    }

    fn instruction(&mut self, inst: InstId, results: &[RegisterId], operands: &[Operand<RegisterId>]) {
        let source = |operand: &Operand<RegisterId>| match *operand {
            Operand::Register(register) => Source::Register(register),
            Operand::Immediate(number) => Source::Number(number),
            Operand::Lanes(bytes) => Source::Bytes(bytes.to_vec()),
            _ => Source::Flag,
        };
        let operands = operands.iter().map(source).collect();
        self.steps.push(Step::Instruction { inst, results: results.to_vec(), operands });
    }

    fn constant(&mut self, result: RegisterId, bytes: &[u8]) {
        self.steps.push(Step::Constant(result, Source::Bytes(bytes.to_vec())));
    }

    fn move_bits(&mut self, result: RegisterId, bits: Move<RegisterId>) {
        self.steps.push(Step::Move(result, bits));
    }

    fn call(&mut self, results: &[RegisterId], call: Call<'_, RegisterId, ConventionId>) {
        let arguments = call.arguments().map(|(ty, parts)| (ty, parts.to_vec())).collect();
        self.steps.push(Step::Call { position: call.position.into(), results: results.to_vec(), arguments });
    }
}
