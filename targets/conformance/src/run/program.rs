//! Assembles and links the cases of one setting, and passes records through the program.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::Subject;
use crate::machines::{CASE, Case, FLAGS, Machine, Setting};
use crate::tools;

const SIGILL: i32 = 4;

/// A linked program.
pub(super) struct Program {
    machine: &'static dyn Machine,
    folder: TempDir,
    /// For each instruction, the number of its first case.
    first_cases: Vec<usize>,
}

impl Program {
    /// Builds a program from the cases of each instruction, or gives the assembler's complaints by instruction.
    pub(super) fn build(
        subject: &Subject,
        setting: &Setting,
        cases: &[&[Case]],
    ) -> Result<Self, BTreeMap<usize, String>> {
        let (machine, mode) = (subject.machine, setting.mode);
        let (mut text, mut labels, mut first_cases, mut owners) = (String::new(), Vec::new(), Vec::new(), Vec::new());
        for (owner, cases) in cases.iter().enumerate() {
            first_cases.push(labels.len());
            for Case { asm, code } in *cases {
                let label = format!("case_{}", labels.len());
                // The bytes are what runs. The text is still assembled, which shows that it needs no further feature.
                let function = match code.as_ref().filter(|_| machine.facts().takes_bytes) {
                    Some(code) => {
                        let bytes = code.iter().map(|byte| format!(".byte {byte}")).collect::<Vec<_>>().join("; ");
                        format!("{}\n{asm}\n", machine.case(mode, &label, &bytes))
                    }
                    None => machine.case(mode, &label, asm) + "\n",
                };
                owners.extend(function.lines().map(|_| (owner, asm)));
                text += &function;
                labels.push(label);
            }
        }
        text += &machine.table(&labels);

        let folder = tempfile::tempdir().expect("a temporary folder");
        let assembler = |flags: &str, object: &str| {
            let mut command = tools::llvm("llvm-mc");
            command.args([
                &format!("-triple={}", mode.triple),
                &format!("-mattr={flags}"),
                "-filetype=obj",
                "-o",
                object,
            ]);
            command.args(machine.assembler_arguments(mode)).current_dir(&folder);
            command
        };
        if let Err(complaints) = tools::try_run(&mut assembler(&exact_flags(subject, setting), "cases.o"), &text) {
            let mut refused = BTreeMap::new();
            for (line, message) in complaints.lines().filter_map(parse_error) {
                if let Some(&(owner, asm)) = owners.get(line - 1) {
                    refused.entry(owner).or_insert(format!("llvm-mc refuses `{asm}`: {message}"));
                }
            }
            assert!(!refused.is_empty(), "llvm-mc failed:\n{complaints}");
            return Err(refused);
        }

        if let Some(program) = machine.program(&cases.iter().copied().flatten().collect::<Vec<_>>()) {
            std::fs::write(folder.path().join("program"), program).expect("room for a temporary file");
            return Ok(Self { machine, folder, first_cases });
        }
        let mut linker = machine.linker();
        if let Some((flags, driver)) = machine.driver(setting) {
            let storage = format!(".bss\n.balign 64\n.globl record\nrecord: .zero {}", machine.record_size());
            tools::run(&mut assembler(flags, "driver.o"), &format!(".globl _start\n{driver}\n{storage}\n"));
            linker.arg("driver.o");
        }
        tools::run(linker.args(["cases.o", "-o", "program"]).current_dir(&folder), "");
        Ok(Self { machine, folder, first_cases })
    }

    pub(super) fn first_case(&self, instruction: usize) -> usize {
        self.first_cases[instruction]
    }

    /// Runs the program under an emulator, or else on the host.
    pub(super) fn runner(&self, emulator: Option<Command>) -> Runner<'_> {
        let path = self.folder.path().join("program");
        let mut command = match emulator {
            Some(mut emulator) => {
                emulator.arg(path);
                emulator
            }
            None => Command::new(path),
        };
        command.current_dir(&self.folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Runner { program: self, command, child: None }
    }
}

/// Flags that leave the assembler with the setting's features, whatever its triple brings.
pub(super) fn exact_flags(subject: &Subject, setting: &Setting) -> String {
    let all = subject.target.features.features.iter().map(|feature| feature.name.as_str());
    let off = all.filter(|name| !setting.has(name)).map(|name| format!("-{name}"));
    off.chain(setting.features.iter().map(|name| format!("+{name}"))).collect::<Vec<_>>().join(",")
}

/// The line number and message of `<stdin>:12:3: error: message`.
fn parse_error(line: &str) -> Option<(usize, &str)> {
    let (place, message) = line.strip_prefix("<stdin>:")?.split_once(": error: ")?;
    Some((place.split(':').next()?.parse().ok()?, message))
}

/// Why a program gave no answer.
#[derive(Clone, Debug)]
pub(super) enum Stop {
    IllegalInstruction,
    Other(String),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalInstruction => f.write_str("it is an illegal instruction"),
            Self::Other(reason) => write!(f, "the program stopped with {reason}"),
        }
    }
}

/// A process of a program, which is started again after each stop.
pub(super) struct Runner<'a> {
    program: &'a Program,
    command: Command,
    child: Option<Child>,
}

impl Runner<'_> {
    /// Each record as its case leaves it. Records are little-endian on this side.
    pub(super) fn run(&mut self, records: &[&[u8]]) -> Result<Vec<Vec<u8>>, Stop> {
        let (machine, command) = (self.program.machine, &mut self.command);
        let mut child = self.child.take().unwrap_or_else(|| {
            command.spawn().unwrap_or_else(|error| panic!("cannot run {}: {error}", command.get_program().display()))
        });
        let mut input = records.concat();
        swap_bytes(machine, &mut input);
        let mut output = vec![0; input.len()];
        let (stdin, stdout) = child.stdin.as_mut().zip(child.stdout.as_mut()).expect("both are pipes");
        let answered = std::thread::scope(|scope| {
            // A failed write shows as a short read.
            scope.spawn(|| stdin.write_all(&input));
            stdout.read_exact(&mut output).is_ok()
        });

        if !answered {
            let ended = child.wait_with_output().expect("the process is ours");
            return Err(match ended.status.signal() {
                Some(SIGILL) => Stop::IllegalInstruction,
                _ => Stop::Other(format!("{}\n{}", ended.status, String::from_utf8_lossy(&ended.stderr))),
            });
        }
        self.child = Some(child);
        swap_bytes(machine, &mut output);
        Ok(output.chunks(machine.record_size()).map(Vec::from).collect())
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        if let Some(child) = &mut self.child {
            child.wait().ok();
        }
    }
}

/// Turns records from little-endian to the machine's order, or back.
fn swap_bytes(machine: &dyn Machine, records: &mut [u8]) {
    if machine.facts().is_big_endian {
        let fields: Vec<_> = machine.facts().registers().map(|register| register.slot()).chain([CASE, FLAGS]).collect();
        for record in records.chunks_mut(machine.record_size()) {
            fields.iter().for_each(|field| record[field.clone()].reverse());
        }
    }
}
