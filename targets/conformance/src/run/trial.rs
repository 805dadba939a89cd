//! One instruction in one setting: its inputs, and the judgement of what the machine made of them.

use std::iter::{repeat_n, repeat_with};

use fastrand::Rng;
use tdgen_model::lowering::{Instruction, InstructionId, Operand, OperandKind, OutputId};
use tdgen_runtime::Type;
use tdgen_verify::{Inputs, Meaning, Value};

use super::binding::{Binding, Held, Variant};
use super::corners::corners;
use super::lengths::Length;
use super::{Subject, Tools};
use crate::machines::{CASE, Case, FLAGS, Register};

/// The most choices of immediates that are assembled for one instruction.
const MAX_CASES: usize = 16;
/// How many inputs are drawn for each that is wanted, before giving up on an instruction that few inputs suit.
const MAX_DRAWS: usize = 20;

/// An input of more lanes than this counts as several.
const LANES_A_SAMPLE: usize = 4;

pub(super) struct Trial<'a> {
    subject: &'a Subject<'a>,
    /// The instruction that is checked.
    pub(super) id: InstructionId,
    /// The instruction that runs, which is another if the first only sets state.
    instruction: &'a Instruction,
    /// Its operands, at the length of the trial.
    operands: Vec<Operand>,
    binding: Binding<'a>,
    meaning: Meaning,
    /// Whether its semantics uses an opaque intrinsic. Then all that can be checked is that only its operands matter.
    is_opaque: bool,
    /// For each case, the lanes of each operand that is an immediate.
    immediates: Vec<Vec<Option<Vec<i64>>>>,
    cases: Vec<Case>,
    seed: u64,
}

/// One input.
pub(super) struct Sample {
    case: usize,
    operands: Vec<Value>,
    pub(super) record: Vec<u8>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        subject: &'a Subject<'a>,
        tools: &Tools<'_>,
        (id, length): (InstructionId, &Length),
        variant: Variant,
        seed: u64,
    ) -> Result<Self, String> {
        let lowerings = &subject.target.lowerings;
        let instruction = &lowerings.instructions[id];
        let binding = Binding::new(subject, tools, (id, length), variant)?;
        // The inputs depend on the name, so that a filter does not change them.
        let seed = instruction.name.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));

        let mut rng = Rng::with_seed(seed);
        let columns: Vec<_> = instruction.operands.iter().map(|operand| immediates(operand, &mut rng)).collect();
        let row = |case: usize| columns.iter().map(|column| Some(column.as_ref()?[case].clone())).collect();
        let mut immediates: Vec<Vec<_>> = (0..MAX_CASES).map(row).collect();
        immediates.sort();
        immediates.dedup();

        let cases =
            immediates.iter().map(|values| binding.case(subject, tools, id, values)).collect::<Result<_, _>>()?;
        let meaning = Meaning::instruction_at(lowerings, id, length.scale);
        let operands = instruction.operands.iter().map(|it| Operand { ty: length.of(it.ty), ..it.clone() }).collect();
        let is_opaque = lowerings.opaque_in(&instruction.semantics).is_some();
        Ok(Self { subject, id, instruction, operands, binding, meaning, is_opaque, immediates, cases, seed })
    }

    /// The same trial, as the check of another instruction.
    pub(super) fn checking(self, id: InstructionId) -> Self {
        Self { id, ..self }
    }

    /// Its assembly and bytes, with each choice of immediates.
    pub(super) fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Its corner cases and about `count` random inputs, where its semantics says something.
    pub(super) fn samples(&self, first_case: usize, count: usize) -> Vec<Sample> {
        let (mut inputs, mut rng) = (Inputs::new(self.seed), Rng::with_seed(self.seed));
        let types: Vec<Type> = self.operands.iter().map(|operand| operand.ty).collect();
        let corners = corners(&self.operands);
        let lanes = types.iter().filter(|_| self.instruction.is_scalable()).map(|ty| ty.lanes() as usize).max();
        let count = count.div_ceil(lanes.unwrap_or(0).div_ceil(LANES_A_SAMPLE).max(1)) + corners.len();
        let draws = corners.into_iter().chain(repeat_with(|| inputs.values(&types))).take(count * MAX_DRAWS);
        let sample = |(case, mut operands): (usize, Vec<Value>)| {
            for (operand, lanes) in operands.iter_mut().zip(&self.immediates[case]) {
                if let Some(lanes) = lanes {
                    *operand = Value::constant(operand.ty(), lanes);
                }
            }
            if let Some(predicate) = operands.last_mut().filter(|_| self.instruction.governed_by.is_some()) {
                *predicate = Value::constant(predicate.ty(), &[1]);
            }
            let flags = rng.u64(..) & self.subject.machine.facts().flag_bits;
            for (value, operand) in operands.iter_mut().zip(&self.instruction.operands) {
                if let OperandKind::Flag(flag) = operand.kind {
                    *value = self.flag(flag, flags);
                }
            }
            let is_defined = |value: &Value| (0..value.ty().lanes() as usize).any(|lane| value.lane(lane).is_some());
            let results = self.meaning.evaluate(&operands).ok().filter(|_| !self.meaning.is_undefined(&operands))?;
            let record = self.record(first_case + case, flags, &operands, &mut rng);
            (results.is_empty() || results.iter().any(is_defined)).then_some(Sample { case, operands, record })
        };
        let repeats = if self.is_opaque { 2 } else { 1 };
        let draws = (0..self.cases.len()).cycle().zip(draws).flat_map(|draw| repeat_n(draw, repeats));
        draws.filter_map(sample).take(count * repeats).collect()
    }

    /// The operands in their registers, with noise everywhere else.
    fn record(&self, case: usize, flags: u64, operands: &[Value], rng: &mut Rng) -> Vec<u8> {
        let machine = self.subject.machine;
        let mut record = vec![0; machine.record_size()];
        rng.fill(&mut record);
        record[CASE].copy_from_slice(&(case as u64).to_le_bytes());
        record[FLAGS].copy_from_slice(&flags.to_le_bytes());
        for (position, (value, operand)) in operands.iter().zip(&self.operands).enumerate() {
            let Some(held) = self.binding.find(&operand.name) else { continue };
            // A governing predicate turns on no lane between its own.
            let governs = position >= self.instruction.passed_operands().len();
            let value = spread(value, held.stored, || if governs { 0 } else { rng.u128(..) });
            for (register, first_bit, ty) in shares(held) {
                let slot = &mut record[register.slot()];
                if machine.pads_with_ones(register) {
                    slot.fill(0xff);
                }
                let bytes =
                    slot[machine.start(register, ty)..].iter_mut().zip(value.bits_at(first_bit, ty).to_le_bytes());
                for ((byte, new), bit) in bytes.zip((0..).step_by(8)) {
                    let kept = 0xff_u8.checked_shl(ty.bits() - bit).unwrap_or(0);
                    *byte = *byte & kept | new;
                }
            }
        }
        record
    }

    fn flag(&self, flag: OutputId, flags: u64) -> Value {
        let test = self.subject.flags[flag].as_ref().expect("a flag has a test");
        Value::constant(Type::I1, &[test(flags).into()])
    }

    /// Judges the records that the machine made of `samples`, and counts them.
    pub(super) fn compare(&self, samples: &[Sample], records: &[Vec<u8>]) -> Result<usize, String> {
        if samples.is_empty() {
            return Err("its semantics is poison or undefined on every input".to_owned());
        }
        for (at, (sample, record)) in samples.iter().zip(records).enumerate() {
            let wrong = if self.is_opaque {
                self.unsteady_results(record, &records[at & !1])
            } else {
                self.wrong_results(sample, record)
            };
            if let Some(problem) = wrong.or_else(|| self.stray_change(sample, record)) {
                let operands = self.instruction.operands.iter().zip(&sample.operands);
                let operands: String = operands.map(|(it, value)| format!("\n    ${} = {value:?}", it.name)).collect();
                return Err(format!("\n    {}{operands}\n    {problem}", self.cases[sample.case].asm));
            }
        }
        Ok(samples.len())
    }

    /// The name and value of each result.
    fn results(&self, record: &[u8]) -> (Vec<&str>, Vec<Value>) {
        let outputs = &self.subject.target.lowerings.outputs;
        let read = |name: &str| {
            let held = self.binding.find(name).expect("it has a register");
            let bytes = shares(held).flat_map(|(register, _, ty)| {
                &record[register.slot()][self.subject.machine.start(register, ty)..][..ty.bits().div_ceil(8) as usize]
            });
            packed(Value::from_le_bytes(held.stored, &bytes.copied().collect::<Vec<_>>()), held.ty)
        };
        let sets = self.instruction.sets.iter().map(|&(id, _)| {
            let name = outputs[id].name.as_str();
            (name, if outputs[id].is_flag { self.flag(id, flags_of(record)) } else { read(name) })
        });
        self.instruction.result.map(|_| ("dst", read("dst"))).into_iter().chain(sets).unzip()
    }

    /// A difference between two runs on the same operands, with other noise around them.
    fn unsteady_results(&self, record: &[u8], twin: &[u8]) -> Option<String> {
        (self.results(record) != self.results(twin)).then(|| "its result depends on more than its operands".to_owned())
    }

    fn wrong_results(&self, sample: &Sample, record: &[u8]) -> Option<String> {
        let (names, actual) = self.results(record);
        if self.meaning.allows(&sample.operands, &actual) {
            return None;
        }
        let declared = self.meaning.evaluate(&sample.operands).expect("samples have defined behaviour");
        let differences = names.iter().zip(declared.iter().zip(&actual)).filter(|(_, (a, b))| a != b);
        let lines = differences.map(|(name, (a, b))| format!("${name} is declared {a}\n    ${name} is in truth {b}"));
        Some(lines.collect::<Vec<_>>().join("\n    "))
    }

    /// A register or flag that changed, though the instruction does not say that it may.
    fn stray_change(&self, sample: &Sample, record: &[u8]) -> Option<String> {
        let machine = self.subject.machine;
        let is_written =
            |register| self.binding.held.iter().any(|it| it.place.is_written && it.homes.contains(&register));
        let has_changed = |&register: &Register| record[register.slot()] != sample.record[register.slot()];
        if let Some(stored) = self.binding.find("dst").filter(|held| held.homes == [machine.memory()]) {
            let first = machine.memory().slot().start + machine.start(machine.memory(), stored.ty);
            let mut others =
                machine.memory().slot().filter(|&at| at < first || at - first >= stored.ty.bits() as usize / 8);
            if others.any(|at| record[at] != sample.record[at]) {
                return Some("it stores more bytes than its type has".to_owned());
            }
        }
        let mut registers = machine.facts().registers();
        if let Some(register) = registers.find(|register| has_changed(register) && !is_written(*register)) {
            let holder = self.binding.held.iter().find(|held| held.homes.contains(&register));
            let unnamed = format!("{} register {}", register.bank.name, register.number);
            let name = holder.map_or(unnamed, |held| format!("${}", held.place.name));
            return Some(format!("it changes {name}, which is not its result, an output or tied"));
        }

        let Instruction { sets, clobbers, .. } = self.instruction;
        let is_declared = |id| clobbers.contains(&id) || sets.iter().any(|set| set.0 == id);
        let flags = self.subject.flags.iter().enumerate().filter_map(|(id, test)| Some((id, test.as_ref()?)));
        let mut changed = flags.filter(|(_, test)| test(flags_of(record)) != test(flags_of(&sample.record)));
        let name = &self.subject.target.lowerings.outputs[changed.find(|&(id, _)| !is_declared(id))?.0].name;
        Some(format!("it changes {name}, which is in neither `Sets` nor `Clobbers`"))
    }
}

/// Each home of a value, with the first bit and the type of the share that it holds.
fn shares<'h>(held: &'h Held) -> impl Iterator<Item = (Register, u32, Type)> + 'h {
    let ty = held.stored;
    let share =
        if held.homes.len() == 1 { ty } else { Type::int(held.home_bits.min(ty.bits())).expect("a half is a type") };
    held.homes.iter().zip((0..ty.bits()).step_by(share.bits() as usize)).map(move |(&home, first)| (home, first, share))
}

/// A value with each lane in the low bits of a lane of `stored`, and with `filling` above it.
fn spread(value: &Value, stored: Type, mut filling: impl FnMut() -> u128) -> Value {
    if value.ty() == stored {
        return value.clone();
    }
    let lane = |at| Some(value.lane(at)? | filling() << value.ty().element_bits());
    Value::from_lanes(stored, &(0..stored.lanes() as usize).map(lane).collect::<Vec<_>>())
}

/// The value of the type `ty` whose lanes are spread in this one.
fn packed(stored: Value, ty: Type) -> Value {
    if stored.ty() == ty {
        return stored;
    }
    Value::from_lanes(ty, &(0..ty.lanes() as usize).map(|at| stored.lane(at)).collect::<Vec<_>>())
}

fn flags_of(record: &[u8]) -> u64 {
    u64::from_le_bytes(record[FLAGS].try_into().expect("eight bytes"))
}

/// The lanes of an immediate in each case: every value of a small range, or the ends and a sample of a wide one.
fn immediates(operand: &Operand, rng: &mut Rng) -> Option<Vec<Vec<i64>>> {
    let (lo, hi) = match operand.kind {
        OperandKind::Immediate { lo, hi } => (lo, hi),
        OperandKind::Lanes { lo, hi } => {
            let lanes = |_| (0..operand.ty.lanes()).map(|_| rng.i64(lo..=hi)).collect();
            return Some((0..MAX_CASES).map(lanes).collect());
        }
        OperandKind::Value | OperandKind::Flag(_) => return None,
    };
    let mut values: Vec<_> = match hi.abs_diff(lo) < MAX_CASES as u64 {
        true => (lo..=hi).cycle().take(MAX_CASES).collect(),
        false => [lo, lo + 1, hi - 1, hi].into_iter().chain(repeat_with(|| rng.i64(lo..=hi))).take(MAX_CASES).collect(),
    };
    // Two immediates must not move in step, or a swap of them would pass.
    rng.shuffle(&mut values);
    Some(values.into_iter().map(|value| vec![value]).collect())
}
