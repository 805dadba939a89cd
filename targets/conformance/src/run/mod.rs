//! Runs a description's instructions on their machine, and compares them with their declared semantics.

mod binding;
mod corners;
mod encodings;
mod lengths;
mod program;
mod report;
mod settings;
mod trial;

use std::collections::HashSet;

use bumpalo::Bump;
use tdgen_dsl::Diagnostic;
use tdgen_model::Target;
use tdgen_model::lowering::InstructionId;
use tdgen_runtime::encode::Encoder;
use tdgen_runtime::lower;

pub use encodings::{Agreement, compare_encodings};
pub use report::Report;

use crate::descriptions;
use crate::machines::{self, Described, FlagTest, Machine, Mode, Setting};
use program::{Program, Stop};
use settings::Group;
use trial::Trial;

/// Which instructions to run, and on how much.
#[derive(Clone, Debug)]
pub struct Options {
    /// If there are any, an instruction's name must hold one of these.
    pub names: Vec<String>,
    /// The number of random inputs for each instruction in each setting, beyond its corner cases.
    pub samples: usize,
    /// The seed of the inputs.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { names: Vec::new(), samples: 500, seed: 0 }
    }
}

/// A description with its machine.
struct Subject<'a> {
    target: &'a Target,
    machine: &'static dyn Machine,
    /// For each of the description's outputs, its test if it is a flag.
    flags: Vec<Option<FlagTest>>,
}

/// What a description gives under one setting.
struct Tools<'a> {
    mode: &'static Mode,
    encoder: Encoder<'a, 'a>,
    machine: lower::Machine<'a>,
    /// How many times their least length scalable vectors have.
    scale: u32,
}

/// Checks the instructions of `target`. It is an error if its machine, or one of its flags, is not known.
pub fn run(target: &Target, options: &Options) -> Result<Report, String> {
    run_subject(&Subject::new(target, None)?, options)
}

/// Checks a shipped target by name, or a description by path. A description may declare its own machine.
pub fn run_description(name: &str, options: &Options) -> Result<Report, String> {
    let records = descriptions::records(name).map_err(|error| error.to_string())?;
    let render = |errors: &[Diagnostic]| records.sources().render(errors, false);
    let target = Target::from_records(&records).map_err(|errors| render(&errors))?;
    let machine = Described::read(&records).map_err(|error| render(&[error]))?;
    run_subject(&Subject::new(&target, machine)?, options)
}

fn run_subject(subject: &Subject<'_>, options: &Options) -> Result<Report, String> {
    let target = subject.target;

    let is_chosen = |name: &str| options.names.is_empty() || options.names.iter().any(|part| name.contains(part));
    let instructions = &target.lowerings.instructions;
    let chosen: Vec<_> = straight_instructions(target).filter(|&id| is_chosen(&instructions[id].name)).collect();
    if chosen.is_empty() {
        return Err("there is no instruction to run".to_owned());
    }

    let mut report = Report::default();
    let groups = settings::groups(subject, &chosen);
    let placed: HashSet<InstructionId> = groups.iter().flat_map(|group| group.instructions.iter().copied()).collect();
    for &id in chosen.iter().filter(|id| !placed.contains(id)) {
        report.fail(&instructions[id].name, "no feature set meets its `When` and makes its types legal".to_owned());
    }
    for group in &groups {
        for &scale in subject.machine.scales(&group.setting) {
            subject.run_group(group, &Setting { scale, ..group.setting.clone() }, options, &mut report);
        }
    }
    Ok(report.settled())
}

/// The instructions that can stand alone. Branches, calls and returns are checked within whole functions.
fn straight_instructions(target: &Target) -> impl Iterator<Item = InstructionId> {
    (0..target.lowerings.instructions.len()).filter(|&id| !target.lowerings.instructions[id].is_control())
}

impl<'a> Subject<'a> {
    fn new(target: &'a Target, own_machine: Option<&'static dyn Machine>) -> Result<Self, String> {
        let name = &target.name;
        let machine = own_machine.or_else(|| machines::named(name)).ok_or(format!(
            "no machine is known for the target `{name}`; declare one with a `TestMachine` from `tdgen/Conformance.td`"
        ))?;
        if target.registers.registers.is_empty() {
            return Err(format!(
                "the description has no registers; declare them, or include `tdgen/{name}/Registers.td`"
            ));
        }
        let flags = target.lowerings.outputs.iter().map(|output| match machine.flag(&output.name) {
            None if output.is_flag => Err(format!("`{}` names no flag of this machine", output.name)),
            test => Ok(test.filter(|_| output.is_flag)),
        });
        Ok(Self { target, machine, flags: flags.collect::<Result<_, _>>()? })
    }

    fn run_group(&self, group: &Group, setting: &Setting, options: &Options, report: &mut Report) {
        let fail = |report: &mut Report, id: InstructionId, problem: String| {
            let instruction = &self.target.lowerings.instructions[id];
            let length = if setting.scale > 1 { format!(", at scale {}", setting.scale) } else { String::new() };
            report.fail(&instruction.name, format!("`{}`, in {}{length}: {problem}", instruction.asm, group.title));
        };

        let (arena, mut trials) = (Bump::new(), Vec::new());
        let (encoder, machine) = (self.target.encoder(&group.words, &arena), self.target.machine(&group.words, &arena));
        let tools = Tools { mode: setting.mode, encoder, machine, scale: setting.scale };
        for &id in &group.instructions {
            let runs = lengths::runs(&self.target.lowerings, &tools, id);
            if runs.is_empty() {
                fail(report, id, "nothing sets the state that it needs, or reads the state that it sets".to_owned());
            }
            for (run, length) in runs {
                for variant in binding::variants(self, encoder, run) {
                    match Trial::new(self, &tools, (run, &length), variant, options.seed) {
                        Ok(trial) => trials.push(trial.checking(id)),
                        Err(problem) => fail(report, id, problem),
                    }
                }
            }
        }
        let program = loop {
            let cases: Vec<_> = trials.iter().map(Trial::cases).collect();
            match Program::build(self, setting, &cases) {
                Ok(program) => break program,
                Err(refused) => refused.into_iter().rev().for_each(|(index, problem)| {
                    fail(report, trials.remove(index).id, problem);
                }),
            }
        };

        let mut process = program.runner(self.machine.emulator(setting));
        let mut strict = self.machine.strict_emulator(setting).map(|emulator| program.runner(Some(emulator)));
        let name = |trial: &Trial| &self.target.lowerings.instructions[trial.id].name;
        let is_done: Vec<_> = trials.iter().map(|trial| report.has_met(name(trial))).collect();
        for (index, trial) in trials.iter().enumerate() {
            let name = name(trial);
            if self.machine.only_assembles_again(setting.mode) && is_done[index] {
                continue;
            }
            let samples = trial.samples(program.first_case(index), options.samples);
            let records: Vec<_> = samples.iter().map(|sample| sample.record.as_slice()).collect();
            let outcome = match process.run(&records) {
                Ok(results) => trial.compare(&samples, &results),
                Err(Stop::IllegalInstruction) if strict.is_none() => {
                    report.miss(name, &group.needs);
                    continue;
                }
                Err(stop) => Err(stop.to_string()),
            };
            let outcome = outcome.and_then(|count| match strict.as_mut().map(|strict| strict.run(&records[..1])) {
                Some(Err(stop)) => Err(format!("with those features alone, {stop}")),
                _ => Ok(count),
            });
            match outcome {
                Ok(count) => report.pass(name, count),
                Err(problem) => fail(report, trial.id, problem),
            }
        }
    }
}
