//! What a target declares, by topic, for `list` and for the flags that ask for help.

use serde_json::{Value, json};
use tdgen_model::Target;
use tdgen_model::features::Features;
use tdgen_model::lowering::Intrinsic;
use tdgen_runtime::Op;

use crate::output::{self, Out, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Topic {
    Features,
    Cpus,
    Operations,
}

/// One line of a list.
struct Entry {
    name: String,
    description: String,
    /// The fields that its JSON has beside those.
    details: Value,
}

pub(crate) fn json(target: &Target, topic: Topic) -> Value {
    let objects = entries(target, topic).into_iter().map(|Entry { name, description, mut details }| {
        details["name"] = name.into();
        details["description"] = description.into();
        details
    });
    objects.collect()
}

pub(crate) fn print(target: &Target, topic: Topic, out: &mut Out) -> Result {
    output::table(out, entries(target, topic).into_iter().map(|entry| [entry.name, entry.description]))
}

fn entries(target: &Target, topic: Topic) -> Vec<Entry> {
    match topic {
        Topic::Features => features(&target.features),
        Topic::Cpus => cpus(&target.features),
        Topic::Operations => operations(&target.lowerings.intrinsics),
    }
}

fn names<'a>(all: &'a Features, bits: &[u16]) -> Vec<&'a str> {
    bits.iter().map(|&bit| all.name(bit)).collect()
}

fn features(all: &Features) -> Vec<Entry> {
    let entries = all.features.iter().map(|feature| Entry {
        name: feature.name.clone(),
        description: feature.description.clone(),
        details: json!({ "implies": names(all, &feature.implies) }),
    });
    entries.collect()
}

fn cpus(all: &Features) -> Vec<Entry> {
    let entries = all.cpu_names().map(|(name, cpu)| {
        let cpu = &all.cpus[cpu];
        let alias_of = (cpu.name != name).then_some(&cpu.name);
        let features = names(all, &cpu.features);
        Entry {
            name: name.to_owned(),
            description: alias_of.map_or_else(|| features.join(","), |cpu| format!("another name for {cpu}")),
            details: json!({ "alias_of": alias_of, "features": features, "tuning": names(all, &cpu.tuning) }),
        }
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}

fn operations(intrinsics: &[Intrinsic]) -> Vec<Entry> {
    let entry = |name: &str, description, is_intrinsic: bool| Entry {
        name: name.to_owned(),
        description,
        details: json!({ "intrinsic": is_intrinsic }),
    };
    let built_in = Op::ALL.iter().map(|op| entry(op.name(), op.description().to_owned(), false));
    let declared = intrinsics.iter().map(|intrinsic| {
        let operands: Vec<_> = intrinsic.operands.iter().map(|it| format!("{}: {}", it.name, it.ty)).collect();
        let result = intrinsic.semantics.nodes[intrinsic.result].ty;
        entry(&intrinsic.name, format!("An intrinsic: ({}) -> {result}.", operands.join(", ")), true)
    });
    built_in.chain(declared).collect()
}
