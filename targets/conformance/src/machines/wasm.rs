//! WebAssembly. A register is a place in the record, which lies at the start of the module's memory.

use std::process::Command;

use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, Function, FunctionSection, MemArg, MemArgTarget, MemorySection, MemoryType,
    Module, TypeSection,
};

use super::{Bank, Case, Facts, Machine, Mode, Register, Setting};
use crate::tools;

pub(super) struct Wasm;

static MODES: [Mode; 1] = [Mode { name: "wasm32", triple: "wasm32-unknown-unknown", on: &[], off: &[] }];

const fn bank(name: &'static str, offset: usize, size: usize) -> Bank {
    Bank { name, offset, size, numbers: 0..4, free: &[0, 1, 2, 3] }
}

static BANKS: [&Bank; 6] = [
    &bank("i32", 16, 4),
    &bank("f32", 32, 4),
    &bank("i64", 48, 8),
    &bank("f64", 80, 8),
    &bank("v128", 112, 16),
    &Bank::memory(192),
];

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

/// An instruction that is written on registers, as it runs on the stack.
struct OnStack<'a> {
    /// Its mnemonic and immediates.
    text: String,
    /// How many addresses go on the stack first: one for storing its result, and one if it has its own.
    zeros: usize,
    /// The type and offset of each operand.
    pushed: Vec<(&'a str, u64)>,
    popped: Option<(&'a str, u64)>,
}

impl<'a> OnStack<'a> {
    fn new(asm: &'a str) -> Self {
        let (mnemonic, arguments) = asm.split_once(' ').unwrap_or((asm, ""));
        let (registers, immediates): (Vec<_>, Vec<_>) =
            arguments.split(',').map(str::trim).partition(|argument| argument.contains('@') || *argument == "stack");
        let places = registers.iter().filter_map(|register| register.split_once('@'));
        let mut pushed: Vec<_> = places.map(|(ty, offset)| (ty, offset.parse().expect("an offset"))).collect();
        let popped = (!mnemonic.ends_with(".store") && !pushed.is_empty()).then(|| pushed.remove(0));
        let text = match mnemonic {
            "copy" => String::new(),
            _ => format!("{mnemonic} {}", immediates.join(", ").replace("(stack)", "")),
        };
        Self { text, zeros: usize::from(popped.is_some()) + usize::from(asm.contains("(stack)")), pushed, popped }
    }

    fn function(&self, code: &[u8]) -> Function {
        let (mut function, at) =
            (Function::new([]), |offset| MemArg { offset, align: 0, target: MemArgTarget::Memory(0), ordering: None });
        (0..self.zeros).for_each(|_| _ = function.instructions().i32_const(0));
        for &(ty, offset) in &self.pushed {
            let mut sink = function.instructions();
            sink.i32_const(0);
            match ty {
                "i32" => sink.i32_load(at(offset)),
                "i64" => sink.i64_load(at(offset)),
                "f32" => sink.f32_load(at(offset)),
                "f64" => sink.f64_load(at(offset)),
                _ => sink.v128_load(at(offset)),
            };
        }
        let mut sink = function.raw(code.iter().copied()).instructions();
        match self.popped {
            Some(("i32", offset)) => sink.i32_store(at(offset)),
            Some(("i64", offset)) => sink.i64_store(at(offset)),
            Some(("f32", offset)) => sink.f32_store(at(offset)),
            Some(("f64", offset)) => sink.f64_store(at(offset)),
            Some((_, offset)) => sink.v128_store(at(offset)),
            None => &mut sink,
        }
        .end();
        function
    }
}

static FACTS: Facts = Facts { takes_bytes: false, ..Facts::new(&MODES, &BANKS) };

impl Machine for Wasm {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn homes(&self, class: &str, _: &str) -> Vec<Register> {
        BANKS.iter().filter(|bank| bank.name.eq_ignore_ascii_case(class)).flat_map(|bank| bank.registers()).collect()
    }

    /// A register is its type and offset, such as `i32@16`, which a case turns into an access.
    fn name(&self, home: Register, _: &str) -> String {
        format!("{}@{}", home.bank.name, home.slot().start)
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        "stack"
    }

    fn bare_text(&self, asm: &str) -> String {
        OnStack::new(asm).text
    }

    fn case(&self, _: &Mode, label: &str, asm: &str) -> String {
        let OnStack { text, zeros, pushed, popped } = OnStack::new(asm);
        let loads: String = pushed.iter().map(|(ty, offset)| format!("i32.const 0\n{ty}.load {offset}\n")).collect();
        let store = popped.map(|(ty, offset)| format!("{ty}.store {offset}")).unwrap_or_default();
        let (head, zeros) =
            (format!(".globl {label}\n{label}:\n.functype {label} () -> ()"), "i32.const 0\n".repeat(zeros));
        format!("{head}\n{zeros}{loads}{text}\n{store}\nend_function")
    }

    fn program(&self, cases: &[&Case]) -> Option<Vec<u8>> {
        let (mut types, mut memories) = (TypeSection::new(), MemorySection::new());
        types.ty().function([], []);
        memories.memory(MemoryType { minimum: 1, maximum: None, memory64: false, shared: false, page_size_log2: None });
        let (mut functions, mut exports, mut bodies) =
            (FunctionSection::new(), ExportSection::new(), CodeSection::new());
        exports.export("memory", ExportKind::Memory, 0);
        for (number, case) in (0..).zip(cases) {
            functions.function(0);
            exports.export(&format!("case_{number}"), ExportKind::Func, number);
            bodies.function(&OnStack::new(&case.asm).function(case.code.as_ref()?));
        }
        let mut module = Module::new();
        module.section(&types).section(&functions).section(&memories).section(&exports).section(&bodies);
        Some(module.finish())
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        None
    }

    fn table(&self, _: &[String]) -> String {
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
