//! What a fixture cannot show: standard input, pipes, colour, and commands that feed each other.

mod compile;
mod lsp;
mod new;
mod streams;
mod tables;
mod whole_targets;

use std::io::{Seek, Write};
use std::process::{Command, Output};

const TOY: &str = "../../examples/build-script/Toy.td";

fn tdgen(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

/// The exit status, standard output and standard error.
fn run(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    let Output { status, stdout, stderr } = command.stdin(file).output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// The standard output of a command that must succeed without a warning.
#[track_caller]
fn stdout(arguments: &[&str]) -> String {
    let (status, stdout, stderr) = run(&mut tdgen(arguments), b"");
    assert_eq!((status, stderr.as_str()), (0, ""));
    stdout
}
