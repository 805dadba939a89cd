use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tdgen_build::{pipeline, programs};

use crate::args::{ProofArgs, TargetArgs};
use crate::output::{Failure, Out, Result};

/// Search for the sequences of some feature sets, and write them to a file that a compile can take
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen precompute Toy.td -o Toy.programs
  tdgen precompute Toy.td big base,+half -o Toy.programs
  tdgen precompute Toy.td --sets Toy.sets -o Toy.programs --check")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    proof: ProofArgs,
    /// CPU, FLAGS or CPU,FLAGS, where the CPU * is every CPU [default: *]
    #[arg(value_name = "SET")]
    names: Vec<String>,
    /// Also take a SET from each line of FILE
    #[arg(long, value_name = "FILE")]
    sets: Option<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write nothing, and fail if the file is out of date
    #[arg(long)]
    check: bool,
}

impl Args {
    pub(crate) fn run(mut self, out: &mut Out) -> Result {
        let cannot =
            |verb: &str, path: &Path, error| Failure::Input(format!("cannot {verb} {}: {error}", path.display()));
        match &self.sets {
            Some(path) => {
                let text = fs::read_to_string(path).map_err(|error| cannot("read", path, error))?;
                self.names.extend(programs::lines_of_sets(&text));
            }
            None if self.names.is_empty() => self.names.push("*".to_owned()),
            None => {}
        }
        let target = self.target.checked(&self.proof)?;
        let sets = programs::feature_sets(&target, &self.names).map_err(Failure::Input)?;
        if sets.is_empty() {
            return Err(Failure::input("there is no feature set to precompute: name a CPU, or flags such as +simd"));
        }
        let made = programs::generate(&target, &sets).map_err(Failure::Input)?;
        let (bytes, path) = (made.to_bytes(), &self.output);
        if !self.check {
            pipeline::write_if_changed(path, &bytes).map_err(|error| cannot("write", path, error))?;
        } else if fs::read(path).map_err(|error| cannot("read", path, error))? != bytes {
            return Err(Failure::Input(format!("{} is out of date: write it again without --check", path.display())));
        }
        let (sets, classes, size) = (sets.len(), made.class_count(&target), bytes.len().div_ceil(1024));
        Ok(writeln!(out, "{}: feature sets {sets}, classes {classes}, {size} KiB", path.display())?)
    }
}
