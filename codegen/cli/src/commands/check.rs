use crate::args::{ProofArgs, TargetArgs};
use crate::output::{Out, Result};

/// Make every check that a compile makes, and print nothing if all pass
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen check Toy.td -I td -D WIDE")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    proof: ProofArgs,
}

impl Args {
    pub(crate) fn run(self, _: &mut Out) -> Result {
        self.target.checked(&self.proof).map(drop)
    }
}
