//! The feature sets that get a table, as an author names them.

use bumpalo::Bump;
use tdgen_model::Target;
use tdgen_runtime::FeatureRequest;

/// The sets that these names stand for.
///
/// A name is a CPU, flags, or a CPU and then flags: `haswell,-avx2`. The CPU `*` stands for every CPU on which the
/// flags break no constraint.
pub fn feature_sets(target: &Target, names: &[String]) -> Result<Vec<Vec<u64>>, String> {
    let arena = Bump::new();
    let (tables, mut sets) = (target.features.tables(&arena), Vec::new());
    for name in names {
        let wrong = |reason: String| format!("cannot precompute `{name}`: {reason}");
        let (cpu, flags) =
            if name.starts_with(['+', '-']) { ("", name.as_str()) } else { name.split_once(',').unwrap_or((name, "")) };
        let resolve =
            |cpu| tables.resolve::<Vec<u64>>(FeatureRequest::new(cpu, flags)).map_err(|error| wrong(error.to_string()));
        if cpu == "*" {
            let all = target.features.cpus.iter().map(|cpu| resolve(&cpu.name)).collect::<Result<Vec<_>, _>>()?;
            sets.extend(all.into_iter().filter(|set| is_usable(target, set)));
            continue;
        }
        let set = resolve(cpu)?;
        if let Some(reason) = tables.broken_constraints(&set).next() {
            return Err(wrong(format!("these features break a constraint: {reason}")));
        }
        sets.push(set);
    }
    Ok(sets)
}

/// The names in a file, which has one on each line. A `#` starts a comment.
pub fn lines_of_sets(text: &str) -> impl Iterator<Item = String> {
    let names = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    names.filter(|name| !name.is_empty()).map(str::to_owned)
}

/// Each CPU. A description that has none gets the set of all features, and the empty set.
pub fn default_sets(target: &Target) -> Vec<Vec<u64>> {
    let features = &target.features;
    let mut sets: Vec<_> = features.cpus.iter().map(|cpu| features.of_cpu(cpu)).collect();
    if sets.is_empty() {
        let every_bit: Vec<u16> = (0..).take(features.features.len()).collect();
        sets = vec![features.closure(&every_bit), features.closure(&[])];
    }
    sets.retain(|set| is_usable(target, set));
    sets
}

fn is_usable(target: &Target, set: &[u64]) -> bool {
    target.features.constraints.iter().all(|constraint| constraint.holds.holds(set))
}
