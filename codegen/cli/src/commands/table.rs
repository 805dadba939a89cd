use std::io::Write;

use serde_json::json;

use crate::args::{FeatureArgs, JsonArgs, ProgramArgs, TargetArgs};
use crate::output::{self, Out, Result};

/// Say whether a feature set has a table of sequences, or searches for each on its first use
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen table x86 --cpu native
  tdgen table Toy.td --cpu big --programs Toy.programs")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.model()?;
        let features = self.features.resolve(&target, out)?;
        let has_table = self.programs.programs(&target)?.class_of(&target, &features).is_some();
        if self.format.json {
            return output::json(out, &json!({ "has_table": has_table }));
        }
        let answer =
            if has_table { "have a table" } else { "have no table: each sequence is searched for on its first use" };
        Ok(writeln!(out, "these features {answer}")?)
    }
}
