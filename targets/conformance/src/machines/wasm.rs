//! WebAssembly. A register is a place in the record, which lies at the start of the module's memory.

use std::process::Command;

use super::{Bank, Class, Machine, Mention, Mode, Setting};
use crate::tools;

pub(super) struct Wasm;

static MODES: [Mode; 1] = [Mode { name: "wasm32", triple: "wasm32-unknown-unknown", on: &[], off: &[] }];

const fn bank(name: &'static str, offset: usize, size: usize) -> Bank {
    Bank { name, offset, size, numbers: 0..4, free: &[0, 1, 2, 3] }
}

static BANKS: [&Bank; 5] =
    [&bank("i32", 16, 4), &bank("f32", 32, 4), &bank("i64", 48, 8), &bank("f64", 80, 8), &bank("v128", 112, 16)];

/// The driver. A module that the engine cannot compile ends it as an illegal instruction would.
const DRIVER: &str = "
    const fs = require('fs'), [size, path] = [Number(process.argv[1]), process.argv[2]], code = fs.readFileSync(path);
    if (!WebAssembly.validate(code)) process.kill(process.pid, 'SIGILL');
    const cases = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
    const record = Buffer.from(cases.memory.buffer, 0, size);
    for (let filled = 0, count; (count = fs.readSync(0, record, filled, size - filled)) > 0; ) {
        filled = (filled + count) % size;
        if (filled == 0) {
            cases['case_' + record.readUInt32LE(0)]();
            fs.writeSync(1, record);
        }
    }";

impl Machine for Wasm {
    fn modes(&self) -> &'static [Mode] {
        &MODES
    }

    fn banks(&self) -> &'static [&'static Bank] {
        &BANKS
    }

    fn class(&self, name: &str) -> Option<Class> {
        BANKS.iter().find(|bank| bank.name.eq_ignore_ascii_case(name)).map(|bank| bank.any())
    }

    /// A register is its type and offset, such as `i32@16`, which [`case`](Self::case) turns into an access.
    fn spell(&self, Mention { register, view, .. }: Mention) -> Option<String> {
        view.is_none().then(|| format!("{}@{}", register.bank.name, register.slot().start))
    }

    fn case(&self, _: &Mode, label: &str, asm: &str) -> String {
        let (mnemonic, arguments) = asm.split_once(' ').unwrap_or((asm, ""));
        let (registers, immediates): (Vec<_>, Vec<_>) =
            arguments.split(',').map(str::trim).partition(|argument| argument.contains('@'));
        let access = |register: &str, how| register.replace('@', &format!(".{how} "));
        let loads: String =
            registers.iter().skip(1).map(|from| format!("i32.const 0\n{}\n", access(from, "load"))).collect();
        let store = registers.first().map(|to| access(to, "store")).unwrap_or_default();
        let (head, immediates) =
            (format!(".globl {label}\n{label}:\n.functype {label} () -> ()"), immediates.join(", "));
        format!("{head}\ni32.const 0\n{loads}{mnemonic} {immediates}\n{store}\nend_function")
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        None
    }

    fn table(&self, _: &Mode, _: &[String]) -> String {
        String::new()
    }

    fn linker(&self) -> Command {
        let mut command = tools::llvm("wasm-ld");
        command.args(["--no-entry", "--export-all"]);
        command
    }

    fn emulator(&self, _: &Setting) -> Option<Command> {
        let mut command = Command::new("node");
        // The engine's first tier gets a relaxed dot product wrong.
        command.args(["--experimental-wasm-relaxed-simd", "--no-liftoff"]);
        command.args(["-e", DRIVER, &self.record_size().to_string()]);
        Some(command)
    }
}
