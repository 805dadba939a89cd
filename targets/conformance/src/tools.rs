//! Finds and runs outside programs.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders down")
}

/// A command for the LLVM 22 build of a tool such as `llc` or `llvm-mc`.
pub fn llvm(tool: &str) -> Command {
    Command::new(format!("{tool}-22"))
}

/// Runs a command on this standard input, however it ends.
pub fn output(command: &mut Command, input: &str) -> Output {
    let mut file = tempfile::tempfile().expect("a temporary file");
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).expect("room for a temporary file");
    let output = command.stdin(file).output();
    output.unwrap_or_else(|error| panic!("cannot run {}: {error}", command.get_program().display()))
}

/// The standard output of a command, or its standard error if it fails.
pub fn try_run(command: &mut Command, input: &str) -> Result<String, String> {
    let Output { status, stdout, stderr } = output(command, input);
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if status.success() { Ok(text(&stdout)) } else { Err(text(&stderr)) }
}

/// The standard output of a command that must succeed.
pub fn run(command: &mut Command, input: &str) -> String {
    try_run(command, input).unwrap_or_else(|error| panic!("{command:?} failed:\n{error}"))
}
