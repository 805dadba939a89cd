//! Runs a description's instructions on their machine.

use std::process::ExitCode;

use clap::Parser;
use tdgen_conformance::run::{self, Options};

/// Assembles and runs a description's instructions, and compares them with their declared semantics.
#[derive(Parser)]
struct Arguments {
    /// A shipped target's name, or the path of a description
    target: String,
    /// Run only the instructions whose names hold one of these
    names: Vec<String>,
    /// The number of random inputs for each instruction in each mode
    #[arg(long, default_value_t = Options::default().samples)]
    samples: usize,
    /// The seed of the inputs
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> ExitCode {
    let Arguments { target, names, samples, seed } = Arguments::parse();
    match run::run_description(&target, &Options { names, samples, seed }) {
        Ok(report) => {
            print!("{report}");
            ExitCode::from(u8::from(!report.failures.is_empty()))
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
