//! The `tdgen` command.

mod args;
mod catalog;
mod commands;
mod operation;
mod output;
mod semantics;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use output::Failure;

const EXAMPLES: &str = "\
Examples:
  tdgen new my-target
  tdgen check Toy.td
  tdgen resolve arm --cpu cortex-a9 --features=+neon,+fp16
  tdgen explain x86 ssse3 --features=+sse4.2,-sse2,+sse3

Exit status: 0 on success, 1 for a fault in the input, 2 for a wrong call.";

/// Check, query and prove target descriptions written in TableGen
#[derive(Parser)]
#[command(name = "tdgen", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    commands::encode::escape_negative_numbers(&mut arguments);
    let cli = Cli::parse_from(arguments);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = cli.command.run(&mut out);
    // Results come first, as some are printed even when the command then fails.
    let flushed = out.flush().map_err(Failure::from);
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
