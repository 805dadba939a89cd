//! Finds the modes and smallest feature sets in which each instruction applies.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bumpalo::Bump;
use tdgen_model::features::Features;
use tdgen_model::lowering::InstructionId;
use tdgen_model::{Formula, Target};
use tdgen_runtime::features::set;
use tdgen_runtime::{FeatureRequest, Type};

use super::Subject;
use super::binding;
use crate::machines::{Mode, Setting};

/// The instructions that are tried in one setting.
pub(super) struct Group<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) words: Vec<u64>,
    /// The fewest features that imply the setting's extensions, joined by commas.
    pub(super) needs: String,
    /// The mode and those features, for a message.
    pub(super) title: String,
    pub(super) instructions: Vec<InstructionId>,
}

/// The groups of these instructions, in the order of the machine's modes.
pub(super) fn groups<'a>(subject: &Subject<'a>, chosen: &[InstructionId]) -> Vec<Group<'a>> {
    let (target, arena) = (subject.target, Bump::new());
    let features = &target.features;
    let host: Option<Vec<u64>> = features.tables(&arena).resolve(FeatureRequest::new("native", "")).ok();

    let (mut groups, mut known) = (Vec::new(), HashMap::new());
    for mode in subject.machine.facts().modes {
        let mut by_set: BTreeMap<Vec<u64>, Vec<InstructionId>> = BTreeMap::new();
        for &id in chosen {
            let sets = known.entry(applies(target, mode, id)).or_insert_with_key(|it| smallest_sets(features, it));
            for words in sets {
                by_set.entry(words.clone()).or_default().push(id);
            }
        }
        let base = features.closure(&bits(features, mode.on).collect::<Vec<_>>());
        for (words, instructions) in by_set {
            let extra: Vec<_> = set::bits(&words).filter(|&bit| !set::contains(&base, bit)).collect();
            let name = |&bit: &usize| features.features[bit].name.as_str();
            let implies = |other: usize, bit| other != bit && set::contains(&features.features[other].implied, bit);
            let roots = extra.iter().filter(|&&bit| !extra.iter().any(|&other| implies(other, bit)));
            let needs = roots.map(name).collect::<Vec<_>>().join(",");
            let setting = Setting {
                mode,
                features: features.names(&words).collect(),
                extensions: extra.iter().map(name).collect(),
                on_host: host.as_ref().is_some_and(|host| extra.iter().all(|&bit| set::contains(host, bit))),
                scale: 1,
            };
            let title = format!("{} mode with {}", mode.name, if needs.is_empty() { "no extension" } else { &needs });
            groups.push(Group { setting, words, needs, title, instructions });
        }
    }
    groups
}

fn bits(features: &Features, names: &[&str]) -> impl Iterator<Item = u16> {
    names.iter().filter_map(|name| features.bit(name))
}

/// That a feature set is of this mode, and that the instruction applies in it.
fn applies(target: &Target, mode: &Mode, id: InstructionId) -> Formula {
    let instruction = &target.lowerings.instructions[id];
    let on = bits(&target.features, mode.on).map(Formula::Feature);
    let off = bits(&target.features, mode.off).map(|bit| Formula::Not(Box::new(Formula::Feature(bit))));
    let places = binding::places(&target.lowerings, instruction);
    let in_memory =
        target.lowerings.slots(instruction).1.into_iter().find(|slot| slot.is_in_memory).map(|slot| slot.name);
    let legal = places
        .iter()
        .filter(|place| place.class.is_none() && Some(place.name) != in_memory)
        .map(|place| place.ty)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(|ty| has_register(target, ty));
    Formula::All(on.chain(off).chain(legal).chain([target.conditions.get(instruction.when).clone()]).collect())
}

/// That a register can hold the type, as lowering decides it: the type is legal, or it borrows a legal type's register.
fn has_register(target: &Target, ty: Type) -> Formula {
    let types = &target.types;
    let guards: BTreeSet<_> = types.holders(ty).map(|legal| types.guards[usize::from(legal.guard)]).collect();
    Formula::Any(guards.into_iter().map(|guard| target.conditions.get(guard).clone()).collect())
}

/// The usable sets that meet `formula` and have no subset that does.
pub(super) fn smallest_sets(features: &Features, formula: &Formula) -> Vec<Vec<u64>> {
    let is_usable = |words: &[u64]| features.constraints.iter().all(|constraint| constraint.holds.holds(words));
    let mut sets = candidates(features, formula, true);
    sets.retain(|words| formula.holds(words) && is_usable(words));
    let is_within = |a: &Vec<u64>, b: &Vec<u64>| a != b && a.iter().zip(b).all(|(a, b)| a & !b == 0);
    sets.iter().filter(|words| !sets.iter().any(|other| is_within(other, words))).cloned().collect()
}

/// For each way in which `formula` can be `wanted`, the closure of the features that this way needs on.
fn candidates(features: &Features, formula: &Formula, wanted: bool) -> Vec<Vec<u64>> {
    let mut sets = match (formula, wanted) {
        (Formula::Feature(bit), true) => vec![features.closure([bit])],
        (Formula::Feature(_), false) => vec![features.closure([])],
        (Formula::Not(inner), _) => candidates(features, inner, !wanted),
        (Formula::Any(parts), true) | (Formula::All(parts), false) => {
            parts.iter().flat_map(|part| candidates(features, part, wanted)).collect()
        }
        (Formula::All(parts), true) | (Formula::Any(parts), false) => {
            parts.iter().fold(vec![features.closure([])], |sets, part| {
                let more = candidates(features, part, wanted);
                let union = |a: &Vec<u64>, b: &Vec<u64>| a.iter().zip(b).map(|(a, b)| a | b).collect();
                sets.iter().flat_map(|a| more.iter().map(move |b| union(a, b))).collect()
            })
        }
    };
    sets.sort();
    sets.dedup();
    sets
}
