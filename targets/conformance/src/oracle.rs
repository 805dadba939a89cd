//! LLVM's own answers, from a small program that is linked with LLVM.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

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

/// The names of the types that are compared, a line each.
pub const TYPES: &str = include_str!("../llvm-oracle/types.txt");

/// The program, which is built on first use and kept beside the running one.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let (source, mut hasher) = (include_str!("../llvm-oracle/oracle.cpp"), DefaultHasher::new());
    source.hash(&mut hasher);
    let program = env::current_exe()
        .expect("a program knows its path")
        .with_file_name(format!("llvm-oracle-{:x}", hasher.finish()));
    if !program.exists() {
        let flags = tools::run(tools::llvm("llvm-config").args(["--cxxflags", "--ldflags", "--libs"]), "");
        // Another process may be building it too.
        let draft = program.with_extension(std::process::id().to_string());
        let mut compiler = Command::new("g++");
        compiler.args(["-O2", "-xc++", "-", "-o"]).arg(&draft).args(flags.split_whitespace());
        tools::run(&mut compiler, source);
        fs::rename(draft, &program).expect("the folder can be written");
    }
    program
});

/// The triples of a shipped target.
pub fn triples(target: &str) -> &'static [&'static str] {
    TRIPLES.iter().find(|(name, _)| *name == target).unwrap_or_else(|| panic!("no triple for {target}")).1
}

/// The oracle with these arguments, such as `["types", triple, cpu, flags]`.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(&*PROGRAM);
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
