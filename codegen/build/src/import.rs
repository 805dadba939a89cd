//! A target's features, CPUs and constraints, written out as a description that stands alone.

use std::fmt::{self, Display};

use tdgen_model::features::Features;
use tdgen_model::{Formula, Target};

use crate::emit::identifiers::{camel_case, distinct};

const WIDTH: usize = 120;

/// A description that needs only the prelude, and resolves as `target` does.
pub fn description(target: &Target) -> impl Display {
    let all = &target.features;
    // No name in the prelude starts so, whereas the original records may be anonymous or clash with it.
    let wanted = all.features.iter().map(|it| format!("Feature{}", camel_case(&it.name).trim_start_matches('_')));
    let records: Vec<_> = distinct(wanted).iter().map(ToString::to_string).collect();

    fmt::from_fn(move |f| {
        let list = |bits: &[u16]| bits.iter().map(|&bit| records[usize::from(bit)].as_str()).collect::<Vec<_>>();
        writeln!(f, "include \"tdgen/Target.td\"\n\ndef : Target<{}>;\n", quoted(&target.name))?;
        for bit in implied_first(all) {
            let feature = &all.features[bit];
            let head =
                format!("def {} : Feature<{}, {}", records[bit], quoted(&feature.name), quoted(&feature.description));
            write_record(f, head, &[list(&feature.implies)], 0)?;
        }
        if !all.constraints.is_empty() {
            writeln!(f)?;
        }
        for constraint in &all.constraints {
            let holds = match &constraint.holds {
                Formula::Feature(_) => &Formula::All(vec![constraint.holds.clone()]),
                dag => dag,
            };
            writeln!(f, "def : Constraint<{}, {}>;", condition(holds, &records), quoted(&constraint.reason))?;
        }
        if !all.cpus.is_empty() {
            writeln!(f)?;
        }
        for cpu in &all.cpus {
            write_record(f, format!("def : Cpu<{}", quoted(&cpu.name)), &[list(&cpu.features), list(&cpu.tuning)], 1)?;
        }
        all.aliases.iter().try_for_each(|alias| {
            writeln!(f, "def : ProcessorAlias<{}, {}>;", quoted(&alias.name), quoted(&all.cpus[alias.cpu].name))
        })
    })
}

/// The bits in order of declaration, except that each follows all that it implies.
fn implied_first(all: &Features) -> Vec<usize> {
    let mut bits: Vec<_> = (0..all.features.len()).collect();
    bits.sort_by_cached_key(|&bit| {
        let implied = tdgen_runtime::features::set::bits(&all.features[bit].implied);
        (implied.clone().map(|implied| all.features[implied].rank).max(), implied.len())
    });
    bits
}

/// Ends a record with lists as its last arguments. Past the first `required`, empty ones at the end are left out.
fn write_record(f: &mut fmt::Formatter<'_>, mut line: String, lists: &[Vec<&str>], required: usize) -> fmt::Result {
    let count = lists.iter().rposition(|list| !list.is_empty()).map_or(0, |last| last + 1).max(required);
    for list in &lists[..count] {
        for word in format!("[{}]", list.join(",")).split(',') {
            line.push(',');
            if line.len() + word.len() + 3 > WIDTH {
                writeln!(f, "{line}")?;
                line = "   ".to_owned();
            }
            line.extend([" ", word]);
        }
    }
    writeln!(f, "{line}>;")
}

fn condition(formula: &Formula, records: &[String]) -> String {
    let dag = |operator: &str, parts: &[Formula]| {
        let parts: Vec<_> = parts.iter().map(|part| format!(" {}", condition(part, records))).collect();
        format!("({operator}{})", parts.join(","))
    };
    match formula {
        Formula::Feature(bit) => records[usize::from(*bit)].clone(),
        Formula::Not(inner) => dag("not", std::slice::from_ref(inner)),
        Formula::All(parts) => dag("all_of", parts),
        Formula::Any(parts) => dag("any_of", parts),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t"))
}
