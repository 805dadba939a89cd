use std::io::Write;

use bumpalo::Bump;
use serde_json::json;
use tdgen_runtime::Cause;

use crate::args::{FeatureArgs, JsonArgs, TargetArgs, check_constraints};
use crate::output::{self, Failure, Out, Result};

/// Say which CPU or flag left a feature on or off, and through which implications
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen explain x86 ssse3 --features=+sse4.2,-sse2,+sse3")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The feature to explain
    feature: String,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.model()?;
        let arena = Bump::new();
        let tables = target.features.tables(&arena);
        let set = self.features.resolve_unconstrained(&target, &tables, out)?;
        let feature = tables.feature_named(&self.feature).map_err(Failure::input)?;
        let flags = self.features.flags();
        let request = self.features.request(self.features.cpu.as_deref().unwrap_or_default(), &flags);
        let why = tables.explain::<Vec<u64>, _>(request, feature, |bit| bit);

        if self.format.json {
            let name = |bit| tables.features.name(bit);
            let cause = match why.cause() {
                Cause::Cpu(cpu) => json!({ "cpu": cpu }),
                Cause::Tuning(cpu) => json!({ "tuning": cpu }),
                Cause::Flag(flag) => json!({ "flag": flag.map(name).to_string() }),
                Cause::March(march) => json!({ "march": march }),
                Cause::Triple(triple) => json!({ "triple": triple }),
                _ => json!(null),
            };
            let chain: Vec<_> = why.chain().map(name).collect();
            let answer =
                json!({ "feature": name(feature), "enabled": why.is_enabled(), "cause": cause, "chain": chain });
            output::json(out, &answer)?;
        } else {
            writeln!(out, "{why}")?;
        }
        out.flush()?;
        check_constraints(&tables, &set, "")
    }
}
