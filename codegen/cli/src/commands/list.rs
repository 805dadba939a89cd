use crate::args::{JsonArgs, TargetArgs};
use crate::catalog::{self, Topic};
use crate::output::{self, Out, Result};

/// List a target's features, CPUs, triples, operations, instructions or registers
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tdgen list riscv features\n  tdgen list x86 cpus --json")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// What to list
    topic: Topic,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.model()?;
        if self.format.json {
            output::json(out, &catalog::json(&target, self.topic))
        } else {
            catalog::print(&target, self.topic, out)
        }
    }
}
