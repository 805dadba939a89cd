//! What a target declares, by topic, for `list` and for the flags that ask for help.

use bumpalo::Bump;
use serde_json::{Value, json};
use tdgen_model::Target;
use tdgen_model::features::Features;
use tdgen_model::lowering::{Instruction, Intrinsic, OperandKind, Slot};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::{Op, RegId, counted};

use crate::output::{self, Out, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Topic {
    Features,
    Cpus,
    Triples,
    Operations,
    Instructions,
    Registers,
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
        Topic::Triples => triples(target),
        Topic::Operations => operations(&target.lowerings.intrinsics),
        Topic::Instructions => instructions(target),
        Topic::Registers => registers(target),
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

fn triples(target: &Target) -> Vec<Entry> {
    let entries = target.features.triples.iter().map(|triple| {
        let conventions = target.abi.platforms[usize::from(triple.platform)].conventions.iter();
        let conventions: Vec<_> =
            conventions.map(|id| target.types.conventions[usize::from(id.0)].name.as_str()).collect();
        let [features, defaults] = [&triple.features, &triple.defaults].map(|bits| names(&target.features, bits));
        let start: Vec<_> =
            [triple.cpu.as_str()].into_iter().filter(|cpu| !cpu.is_empty()).chain(defaults.clone()).collect();
        let facts = [
            listed("turns on", features.join(", ")),
            listed("by default", start.join(", ")),
            listed("calls by", conventions.join(" or ")),
            triple.is_big_endian.then(|| "big-endian".to_owned()),
        ];
        Entry {
            name: triple.name(),
            description: facts.into_iter().flatten().collect::<Vec<_>>().join("; "),
            details: json!({
                "architectures": triple.architectures,
                "systems": triple.systems,
                "features": features,
                "cpu": Some(&triple.cpu).filter(|cpu| !cpu.is_empty()),
                "defaults": defaults,
                "conventions": conventions,
                "big_endian": triple.is_big_endian,
            }),
        }
    });
    entries.collect()
}

/// Some words and then a list, unless that is empty.
fn listed(words: &str, names: String) -> Option<String> {
    (!names.is_empty()).then(|| format!("{words} {names}"))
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

/// A condition in words, unless it always holds.
fn needs(target: &Target, when: ConditionId) -> Option<String> {
    (when != ConditionId::ALWAYS).then(|| target.conditions.describe(target.conditions.get(when)).to_string())
}

fn instructions(target: &Target) -> Vec<Entry> {
    let arena = Bump::new();
    let rows = target.encodings.tables(&target.registers, &arena).instructions;
    let entry = |(id, instruction): (usize, &Instruction)| {
        let (results, operands) = target.lowerings.slots(instruction);
        let slots = |slots: &[Slot<'_>]| slots.iter().map(|it| slot(target, it)).collect::<Vec<_>>();
        let (row, needs) = (rows.get(id).copied().unwrap_or_default(), needs(target, instruction.when));
        let memory = row.memory.map(|it| {
            json!({ "operand": operands[usize::from(it.position)].name, "bytes": it.bytes, "alignment": it.alignment })
        });
        let written = results.iter().chain(&operands).filter(|slot| !matches!(slot.kind, OperandKind::Flag(_)));
        let arguments: Vec<_> = written.map(|slot| format!("{}:${}", slot.ty, slot.name)).collect();
        let on = if arguments.is_empty() { String::new() } else { format!(" on {}", arguments.join(", ")) };
        let condition = needs.as_ref().map(|needs| format!("; needs {needs}")).unwrap_or_default();
        Entry {
            name: instruction.name.clone(),
            description: format!("`{}`{on}{condition}", instruction.asm),
            details: json!({
                "asm": instruction.asm,
                "results": slots(&results),
                "operands": slots(&operands),
                "tied": instruction.tied.map(|tied| operands[tied].name),
                "early_clobber": instruction.early_clobber.is_some(),
                "memory": memory,
                "cost": instruction.cost,
                "needs": needs,
                "has_encoding": row.forms.1 > 0 || row.memory.is_some(),
            }),
        }
    };
    target.lowerings.instructions.iter().enumerate().map(entry).collect()
}

fn slot(target: &Target, slot: &Slot<'_>) -> Value {
    let mut object = match slot.kind {
        _ if slot.is_in_memory => json!({ "kind": "memory" }),
        OperandKind::Value => {
            let class = slot.class.or_else(|| target.types.own_class(slot.ty));
            json!({ "kind": "register", "class": class.map(|class| &target.types.class(class).name) })
        }
        OperandKind::Immediate { lo, hi } => json!({ "kind": "immediate", "range": [lo, hi] }),
        OperandKind::Lanes { lo, hi } => json!({ "kind": "lanes", "range": [lo, hi] }),
        OperandKind::Flag(flag) => json!({ "kind": "flag", "flag": target.lowerings.outputs[flag].name }),
    };
    object["name"] = slot.name.into();
    object["type"] = slot.ty.to_string().into();
    object
}

fn registers(target: &Target) -> Vec<Entry> {
    let all = &target.registers;
    let entry = |id: RegId| {
        let (register, bits) = (all.get(id), all.bank(id).bits);
        let classes = target.types.classes.iter().zip(&all.members).filter(|(_, members)| members.contains(&id));
        let classes: Vec<_> = classes.map(|(class, _)| class.name.as_str()).collect();
        let parts: Vec<_> = register.parts.iter().map(|&part| all.get(part).name.as_str()).collect();
        let needs = needs(target, register.when);
        let facts = [
            Some(counted(bits, "bit").to_string()),
            listed("also called", register.aliases.join(", ")),
            listed("in", classes.join(", ")),
            listed("holds", parts.join(", ")),
            register.is_reserved.then(|| "reserved".to_owned()),
            needs.as_ref().map(|needs| format!("needs {needs}")),
        ];
        Entry {
            name: register.name.clone(),
            description: facts.into_iter().flatten().collect::<Vec<_>>().join("; "),
            details: json!({
                "aliases": register.aliases,
                "number": register.number,
                "bits": bits,
                "classes": classes,
                "parts": parts,
                "reserved": register.is_reserved,
                "needs": needs,
            }),
        }
    };
    all.ids().map(entry).collect()
}
