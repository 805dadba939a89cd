use std::io::Write;

use tdgen_build::pipeline;

use crate::args::{ProgramArgs, ProofArgs, TargetArgs};
use crate::output::{Out, Result};

/// Print the generated Rust
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen emit Toy.td > src/toy.rs")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    proof: ProofArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.checked(&self.proof)?;
        let text = pipeline::source_text(&target, &self.programs.programs(&target)?, &pipeline::default_runtime());
        Ok(out.write_all(text.as_bytes())?)
    }
}
