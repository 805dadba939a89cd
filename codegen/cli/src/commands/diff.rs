use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use serde_json::{Value, json};
use tdgen_model::features::diff::{Change, Diff};
use tdgen_runtime::FeatureRequest;

use crate::args::{JsonArgs, SearchArgs};
use crate::output::{self, Failure, Out, Result};

/// Compare two CPUs, or the features and CPUs of two descriptions
#[derive(clap::Args)]
#[command(
    override_usage = "tdgen diff [OPTIONS] <TARGET> <OLD_CPU> <NEW_CPU>\n       tdgen diff [OPTIONS] <OLD_TARGET> <NEW_TARGET>",
    after_help = "Examples:\n  tdgen diff x86 haswell skylake\n  tdgen diff old/Toy.td Toy.td"
)]
pub(crate) struct Args {
    /// A target and two of its CPUs, or two targets
    #[arg(value_name = "OPERAND", required = true, num_args = 1..)]
    operands: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        match self.operands.as_slice() {
            [old, new] => self.descriptions(old, new, out),
            [target, old, new] => self.cpus(target, [old, new].map(|cpu| cpu.display().to_string()), out),
            _ => Err(Failure::Usage("`diff` takes a target and two CPUs, or two targets".to_owned())),
        }
    }

    fn cpus(&self, target: &Path, cpus: [String; 2], out: &mut Out) -> Result {
        let all = self.search.model(target)?.features;
        let arena = Bump::new();
        let tables = all.tables(&arena);
        let [old, new] =
            cpus.map(|cpu| tables.resolve::<Vec<u64>>(FeatureRequest::new(&cpu, "")).map_err(Failure::input));
        let change = Change::between(all.names(&old?), all.names(&new?));
        if self.format.json {
            return output::json(out, &change_json(&change));
        }
        flags(&change).try_for_each(|flag| Ok(writeln!(out, "{flag}")?))
    }

    fn descriptions(&self, old: &Path, new: &Path, out: &mut Out) -> Result {
        let diff = Diff::between(&self.search.model(old)?, &self.search.model(new)?);
        if self.format.json {
            let each = |changes: &BTreeMap<String, Change>| -> Value {
                changes.iter().map(|(name, change)| (name.clone(), change_json(change))).collect()
            };
            let answer = json!({
                "features": change_json(&diff.features),
                "implications": each(&diff.implications),
                "cpus": change_json(&diff.cpus),
                "cpu_features": each(&diff.cpu_features),
                "cpu_tuning": each(&diff.cpu_tuning),
                "constraints": change_json(&diff.constraints),
            });
            return output::json(out, &answer);
        }
        for (what, change) in [("feature", &diff.features), ("cpu", &diff.cpus), ("constraint", &diff.constraints)] {
            change.removed.iter().try_for_each(|name| writeln!(out, "- {what} {name}"))?;
            change.added.iter().try_for_each(|name| writeln!(out, "+ {what} {name}"))?;
        }
        let changed = [
            ("feature", "implies", &diff.implications),
            ("cpu", "features", &diff.cpu_features),
            ("cpu", "tuning", &diff.cpu_tuning),
        ];
        for (what, aspect, changes) in changed {
            for (name, change) in changes {
                writeln!(out, "~ {what} {name} {aspect}: {}", flags(change).collect::<Vec<_>>().join(","))?;
            }
        }
        Ok(())
    }
}

fn flags(change: &Change) -> impl Iterator<Item = String> {
    change.added.iter().map(|name| format!("+{name}")).chain(change.removed.iter().map(|name| format!("-{name}")))
}

fn change_json(change: &Change) -> Value {
    json!({ "added": change.added, "removed": change.removed })
}
