//! Reading features, CPUs and constraints from records, ours or LLVM's.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Diagnostic, Record, Records, suggest};

use super::{Alias, Constraint, Cpu, Feature, Features, Marches, closure, triples};
use crate::conditions::Conditions;
use crate::names::OwnNames;

/// Tables grow with the square of the number of features: to 16 MiB at this limit.
const MAX_FEATURES: usize = 8192;
const MAX_CPUS: usize = 8192;

type Bits<'a> = FxHashMap<Record<'a>, u16>;

impl Features {
    /// Reads the features, CPUs and aliases of the target called `target`.
    pub(crate) fn read(records: &Records, target: &str, errors: &mut Vec<Diagnostic>) -> Self {
        let declared = records.derived_from("SubtargetFeature").filter(|record| !is_hidden(*record));
        let own = OwnNames::among(records, declared.clone());
        let mut named: Vec<_> =
            distinctly_named(declared, &own, "feature", MAX_FEATURES, errors).into_iter().zip(0..).collect();
        named.sort_unstable();
        let bits: Bits<'_> = named.iter().map(|&((_, record), _)| record).zip(0..).collect();
        let features = named.into_iter().map(|((name, record), rank)| Feature {
            name,
            record: record.name().to_owned(),
            origin: record.origin(),
            rank,
            description: or_default(record.get::<Option<&str>>("Desc"), errors).unwrap_or_default().to_owned(),
            implies: read_bits(record, "Implies", &bits, errors),
            implied: Vec::new(),
            impliers: Vec::new(),
        });

        let features = features.collect();
        let mut this = Self { target: target.to_owned(), features, ..Self::default() };
        let words = this.words();
        if let Err(bit) = closure::close(&mut this.features, words) {
            let Feature { name, origin, .. } = &this.features[bit];
            errors.push(origin.error(format!("the feature `{name}` implies itself")));
        }
        this.read_cpus(records, &bits, errors);
        this
    }

    fn read_cpus(&mut self, records: &Records, bits: &Bits<'_>, errors: &mut Vec<Diagnostic>) {
        let declared = records.derived_from("Processor").chain(records.derived_from("ProcessorAlias"));
        let (own, mut positions) = (OwnNames::among(records, declared.clone()), FxHashMap::default());
        for (name, record) in distinctly_named(declared, &own, "CPU", MAX_CPUS, errors) {
            if record.is_a("Processor") {
                positions.insert(name.clone(), self.cpus.len());
                self.cpus.push(Cpu {
                    name,
                    origin: record.origin(),
                    features: read_bits(record, "Features", bits, errors),
                    tuning: read_bits(record, "TuneFeatures", bits, errors),
                });
                continue;
            }
            match self.aliased_cpu(record, &own, &positions) {
                Ok(cpu) => {
                    positions.insert(name.clone(), cpu);
                    self.aliases.push(Alias { name, cpu });
                }
                Err(error) => errors.push(error),
            }
        }
    }

    fn aliased_cpu<'a>(
        &self,
        alias: Record<'a>,
        own: &OwnNames<'a>,
        positions: &FxHashMap<String, usize>,
    ) -> Result<usize, Diagnostic> {
        let wanted: &str = alias.get("Alias")?;
        positions.get(&own.resolve(alias, wanted)).copied().ok_or_else(|| {
            let error = alias.origin().error(format!("this alias stands for `{wanted}`, which is not a CPU"));
            match suggest(wanted, self.cpus.iter().map(|cpu| cpu.name.as_str())) {
                Some(near) => error.with_help(format!("did you mean `{near}`?")),
                None => error,
            }
        })
    }

    /// Reads what a request may name beside CPUs and features: triples, architecture strings, and other tools' names.
    pub(crate) fn read_requests(&mut self, records: &Records, conditions: &Conditions, errors: &mut Vec<Diagnostic>) {
        self.marches = Marches::read(records, conditions, errors);
        self.triples =
            triples::read::triples(records, conditions, |name| self.cpu_names().any(|cpu| cpu.0 == name), errors);
        for record in records.derived_from("tdgen.OtherNames") {
            let names = or_default(record.get::<Vec<String>>("Names"), errors);
            let feature = record.get("Feature").map(|feature| conditions.bit_of(feature));
            self.other_names.extend(
                or_default(feature, errors)
                    .into_iter()
                    .flat_map(|bit| names.iter().map(move |name| (name.clone(), bit))),
            );
        }
    }

    /// Reads the constraints, and checks each CPU against them.
    pub(crate) fn read_constraints(
        &mut self,
        records: &Records,
        conditions: &Conditions,
        errors: &mut Vec<Diagnostic>,
    ) {
        for record in records.derived_from("Constraint") {
            let reason = or_default(record.get::<&str>("Reason"), errors).to_owned();
            match conditions.read_field(record, "Holds") {
                Ok(holds) => self.constraints.push(Constraint { origin: record.origin(), holds, reason }),
                Err(error) => errors.push(error),
            }
        }
        for cpu in &self.cpus {
            let set = self.of_cpu(cpu);
            for Constraint { origin, holds, reason } in self.constraints.iter().filter(|it| !it.holds.holds(&set)) {
                let error = cpu.origin.error(format!("the CPU `{}` breaks a constraint: {reason}", cpu.name));
                errors.push(error.with_label(origin.span(), format!("this demands {}", conditions.describe(holds))));
            }
        }
    }
}

/// LLVM leaves a feature with no name out of its tables.
fn is_hidden(record: Record<'_>) -> bool {
    !record.is_a("Feature") && record.get::<&str>("Name").is_ok_and(str::is_empty)
}

/// The records whose `Name` is usable and new, in order.
fn distinctly_named<'a>(
    records: impl Iterator<Item = Record<'a>>,
    own: &OwnNames<'a>,
    what: &str,
    limit: usize,
    errors: &mut Vec<Diagnostic>,
) -> Vec<(String, Record<'a>)> {
    let mut first_with = FxHashMap::default();
    let mut named = Vec::new();
    for record in records {
        if named.len() == limit {
            errors.push(record.origin().error(format!("past the limit of {limit} {what}s")));
            break;
        }
        match read_name(record, what).map(|name| first_with.entry(own.resolve(record, name))) {
            Ok(Entry::Vacant(entry)) => {
                named.push((entry.key().clone(), record));
                entry.insert(record);
            }
            Ok(Entry::Occupied(entry)) => errors.push(duplicate(what, entry.key(), *entry.get(), record)),
            Err(error) => errors.push(error),
        }
    }
    named
}

fn read_name<'a>(record: Record<'a>, what: &str) -> Result<&'a str, Diagnostic> {
    let name: &str = record.get("Name")?;
    let fault = if name.is_empty() {
        "is empty"
    } else if name.starts_with(['+', '-']) {
        "starts with a sign"
    } else if name.contains(',') {
        "holds a comma"
    } else if name.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
        "holds a blank or a control character"
    } else {
        return Ok(name);
    };
    Err(record.origin().error(format!("the {what} name {name:?} {fault}, so no request could name it")))
}

fn duplicate(what: &str, name: &str, first: Record<'_>, second: Record<'_>) -> Diagnostic {
    let message = if first.is_anonymous() || second.is_anonymous() {
        format!("two {what}s are named `{name}`")
    } else {
        format!("the {what}s `{}` and `{}` are both named `{name}`", first.name(), second.name())
    };
    second.origin().error(message).with_label(first.span(), "the first is here")
}

/// The bits of the features in a list. One that has no bit is hidden, or has had its own error.
fn read_bits<'a>(record: Record<'a>, field: &str, bits: &Bits<'a>, errors: &mut Vec<Diagnostic>) -> Vec<u16> {
    let listed = or_default(record.get::<Option<Vec<Record<'a>>>>(field), errors).unwrap_or_default();
    let mut found: Vec<_> = listed.iter().filter_map(|feature| bits.get(feature).copied()).collect();
    found.sort_unstable();
    found.dedup();
    found
}

fn or_default<T: Default>(result: Result<T, Diagnostic>, errors: &mut Vec<Diagnostic>) -> T {
    result.unwrap_or_else(|error| {
        errors.push(error);
        T::default()
    })
}
