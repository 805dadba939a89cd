//! LLVM's own answers, from the `llvm-oracle` of the shared folder.

use std::process::Command;

use crate::tools;

/// Each shipped target with its LLVM triples. The first triple stands for the target where one will do.
pub const TRIPLES: &[(&str, &[&str])] = &[
    ("aarch64", &["aarch64-linux-gnu"]),
    ("arm", &["thumbv7-none-eabi"]),
    ("riscv", &["riscv64-linux-gnu", "riscv32-linux-gnu"]),
    ("systemz", &["s390x-linux-gnu"]),
    ("wasm", &["wasm32-unknown-unknown"]),
    ("x86", &["x86_64-linux-gnu", "i686-linux-gnu"]),
];

/// The triples of a shipped target.
pub fn triples(target: &str) -> &'static [&'static str] {
    TRIPLES.iter().find(|(name, _)| *name == target).unwrap_or_else(|| panic!("no triple for {target}")).1
}

/// The oracle with these arguments, such as `["types", triple, cpu, flags]`.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(tools::shared("llvm-oracle/llvm-oracle"));
    command.args(args);
    command
}

/// What the oracle prints for this input.
pub fn ask(args: &[&str], input: &str) -> String {
    tools::run(&mut command(args), input)
}

/// What the oracle prints for this input, or its complaint if LLVM refuses the CPU or flags.
pub fn try_ask(args: &[&str], input: &str) -> Result<String, String> {
    tools::try_run(&mut command(args), input)
}
