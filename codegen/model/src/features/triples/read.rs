//! Reads and checks the triples of each `Platform`.

use tdgen_dsl::{Diagnostic, Record, Records};

use super::Triple;
use crate::conditions::Conditions;
use crate::names::listed_names;

const MAX_TRIPLES: usize = 4096;

/// The triples, with a description's own before the bundled ones, which they may thus replace.
pub(in crate::features) fn triples(
    records: &Records,
    conditions: &Conditions,
    is_cpu: impl Fn(&str) -> bool,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Triple> {
    let is_big_endian = records.derived_from("tdgen.BigEndian").any(|record| record.is_a("Target"));
    let (mut own, mut bundled) = (Vec::new(), Vec::new());
    for (platform, record) in (0..).zip(records.derived_from("tdgen.Platform").take(MAX_TRIPLES + 1)) {
        let triples = if records.is_bundled(record) { &mut bundled } else { &mut own };
        let mut read_one = |architecture: Record<'_>| {
            let triple = Triple {
                architectures: listed_names(architecture, "Names")?,
                systems: listed_names(record, "Systems")?,
                features: conditions.listed_features(architecture, "Features")?,
                cpu: architecture.get("Cpu")?,
                defaults: conditions.listed_features(architecture, "Defaults")?,
                platform,
                is_big_endian: is_big_endian || architecture.is_a("tdgen.BigEndian"),
            };
            if !triple.cpu.is_empty() && !is_cpu(&triple.cpu) {
                return Err(architecture.origin().error(format!("its default `{}` is not a CPU", triple.cpu)));
            }
            check(&triple, triples).map_err(|message| record.origin().error(message))?;
            triples.push(triple);
            Ok(())
        };
        let outcome = record.get::<Vec<Record<'_>>>("Architectures").and_then(|all| match all.is_empty() {
            true => Err(record.origin().error("a platform needs an architecture")),
            false => all.into_iter().try_for_each(&mut read_one),
        });
        errors.extend(outcome.err());
    }
    own.extend(bundled);
    own
}

fn check(triple: &Triple, earlier: &[Triple]) -> Result<(), String> {
    let has_blank = |name: &str| name.contains(|letter: char| letter.is_whitespace() || letter.is_control());
    let mut architectures = triple.architectures.iter().filter(|it| it.is_empty() || it.contains('-') || has_blank(it));
    if let Some(name) = architectures.next().or(triple.systems.iter().find(|name| has_blank(name))) {
        return Err(format!("no triple could hold the name {name:?}"));
    }
    if earlier.len() >= MAX_TRIPLES {
        return Err(format!("this passes the limit of {MAX_TRIPLES} triples"));
    }
    let shared = |own: &[String], others: &[String]| own.iter().find(|name| others.contains(name)).cloned();
    let repeated =
        |it: &Triple| shared(&triple.architectures, &it.architectures).zip(shared(&triple.systems, &it.systems));
    match earlier.iter().find_map(repeated) {
        Some((architecture, system)) => Err(format!("an earlier platform has the triple `{architecture}-{system}`")),
        None => Ok(()),
    }
}
