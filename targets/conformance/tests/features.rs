//! The features, CPUs and constraints of the shipped targets, against LLVM's.

use std::collections::{BTreeMap, BTreeSet};

use bumpalo::Bump;
use fastrand::Rng;
use serde_json::Value;
use tdgen_conformance::{load, oracle, tools};
use tdgen_model::Formula;
use tdgen_model::features::Features;
use tdgen_runtime::FeatureRequest;

const RANDOM_STRINGS: usize = 100_000;
/// The features that LLVM lacks. None implies another, and no CPU has one.
const OUR_OWN: [&str; 1] = ["half-vectors"];

/// What tdgen gives for each `CPU<tab>FLAGS` line, in the oracle's form.
fn resolve(features: &Features, lines: &[String]) -> Vec<String> {
    let arena = Bump::new();
    let tables = features.tables(&arena);
    let answer = |line: &String| {
        let (cpu, flags) = line.split_once('\t').expect("a CPU and flags");
        let set: Vec<u64> = tables.resolve(FeatureRequest::new(cpu, flags)).expect("known names");
        features.names(&set).collect::<Vec<_>>().join(",")
    };
    lines.iter().map(answer).collect()
}

/// Random flags. Half of them are near the one before in the implications, so that they interact.
fn random_flags(features: &Features, count: usize, rng: &mut Rng) -> String {
    let mut last = rng.usize(..features.features.len());
    let mut flag = || {
        let feature = &features.features[last];
        let related = features.names(&feature.implied).chain(features.names(&feature.impliers));
        let near = rng.choice(related.collect::<Vec<_>>()).and_then(|name| features.bit(name)).filter(|_| rng.bool());
        last = near.map_or_else(|| rng.usize(..features.features.len()), usize::from);
        format!("{}{}", if rng.u8(..3) == 0 { '-' } else { '+' }, features.features[last].name)
    };
    let shared = std::iter::repeat_with(&mut flag).filter(|flag| !OUR_OWN.contains(&&flag[1..]));
    shared.take(count).collect::<Vec<_>>().join(",")
}

fn random_line(features: &Features, rng: &mut Rng) -> String {
    let cpu = rng.choice(&features.cpus).filter(|_| rng.u8(..8) != 0).map_or("", |cpu| &cpu.name);
    format!("{cpu}\t{}", random_flags(features, rng.usize(1..=12), rng))
}

/// The recorded questions, and LLVM's answer to each.
fn sample(target: &str) -> (Vec<String>, Vec<String>) {
    let path = format!("{}/tests/llvm-answers/{target}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).expect("a sample for each target");
    let split = |line: &str| line.rsplit_once('\t').map(|(question, answer)| (question.into(), answer.into()));
    text.lines().map(|line| split(line).expect("three columns")).unzip()
}

fn assert_same(target: &str, lines: &[String], ours: &[String], theirs: &[impl AsRef<str>]) {
    assert_eq!(theirs.len(), lines.len(), "{target}: the number of answers");
    for ((line, ours), theirs) in lines.iter().zip(ours).zip(theirs) {
        assert_eq!(ours, theirs.as_ref(), "{target}: {line}");
    }
}

#[test]
fn recorded_answers_hold() {
    for (target, _) in oracle::TRIPLES {
        let (lines, answers) = sample(target);
        assert!(lines.len() >= 30, "{target}: the sample is short");
        assert_same(target, &lines, &resolve(&load(target).features, &lines), &answers);
    }
}

#[test]
fn every_feature_has_a_description() {
    for (target, _) in oracle::TRIPLES {
        for feature in load(target).features.features {
            assert!(!feature.description.is_empty(), "{target}: {}", feature.name);
        }
    }
}

#[test]
#[ignore = "needs LLVM"]
fn same_features_implications_and_cpus() {
    for (target, triples) in oracle::TRIPLES {
        let features = load(target).features;
        let tables: Value = serde_json::from_str(&oracle::ask(&["tables", triples[0]], "")).expect("JSON");
        let bits = |names: &Value| -> Vec<u16> {
            let bit = |name: &Value| features.bit(name.as_str().expect("a name")).expect("a feature that we have");
            names.as_array().expect("a list").iter().map(bit).collect()
        };
        let entries = |key: &str| tables[key].as_object().expect("an object").iter();

        let theirs: BTreeMap<_, _> = entries("features").map(|(name, implies)| (name, bits(implies))).collect();
        let shared = features.features.iter().filter(|feature| !OUR_OWN.contains(&feature.name.as_str()));
        let ours = shared.map(|feature| (&feature.name, feature.implies.clone())).collect();
        assert_eq!(theirs, ours, "{target}: features");

        let closed = |runs: &[u16], tuning: &[u16]| [features.closure(runs), features.closure(tuning)];
        let theirs = entries("cpus").map(|(name, cpu)| (name, closed(&bits(&cpu["features"]), &bits(&cpu["tune"]))));
        let ours = features.cpus.iter().map(|cpu| (&cpu.name, closed(&cpu.features, &cpu.tuning)));
        assert_eq!(theirs.collect::<BTreeMap<_, _>>(), ours.collect(), "{target}: CPUs");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn same_aliases() {
    for (target, triples) in oracle::TRIPLES {
        let features = load(target).features;
        let help = tools::output(tools::llvm("llc").args([&format!("-mtriple={}", triples[0]), "-mcpu=help"]), "");
        let help = String::from_utf8(help.stderr).expect("UTF-8");
        let listed = help.lines().skip(2).take_while(|line| !line.is_empty());
        let theirs: BTreeSet<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
        assert_eq!(theirs, features.cpu_names().map(|(name, _)| name).collect(), "{target}");

        // The oracle's `resolve` knows no alias, but a whole subtarget does.
        let subtarget = |cpu: &str| oracle::ask(&["types", triples[0], cpu, ""], "");
        for alias in &features.aliases {
            assert_eq!(subtarget(&alias.name), subtarget(&features.cpus[alias.cpu].name), "{}", alias.name);
        }
    }
}

#[test]
#[ignore = "needs LLVM"]
fn same_sets_on_every_cpu_and_on_random_strings() {
    for (target, triples) in oracle::TRIPLES {
        let (features, mut rng) = (load(target).features, Rng::with_seed(22));
        let mut lines = sample(target).0;
        lines.extend(features.cpus.iter().map(|cpu| format!("{}\t", cpu.name)));
        lines.extend((0..RANDOM_STRINGS).map(|_| random_line(&features, &mut rng)));
        let theirs = oracle::ask(&["resolve", triples[0]], &lines.join("\n"));
        assert_same(target, &lines, &resolve(&features, &lines), &theirs.lines().collect::<Vec<_>>());
    }
}

/// For each triple of a target with constraints: the flags that it adds, and the feature that it insists on.
const CONSTRAINED: &[(&str, &str, &str, Option<&str>)] = &[
    ("arm", "thumbv7-none-eabi", "+thumb-mode", None),
    ("riscv", "riscv64-linux-gnu", "", Some("64bit")),
    ("riscv", "riscv32-linux-gnu", "", Some("32bit")),
    ("x86", "x86_64-linux-gnu", "+64bit-mode", None),
    ("x86", "i686-linux-gnu", "+32bit-mode", None),
];

#[test]
#[ignore = "needs LLVM"]
fn constraints_fail_just_where_llvm_refuses() {
    for &(target, triple, added, needed) in CONSTRAINED {
        let (features, arena, mut rng) = (load(target).features, Bump::new(), Rng::with_seed(4));
        let tables = features.tables(&arena);
        let mentioned: Vec<_> = features.constraints.iter().flat_map(|it| mentions(&it.holds)).collect();
        let random: Vec<_> = (0..if target == "riscv" { 120 } else { 15 })
            .map(|_| {
                let cpu = rng.choice(&features.cpus).expect("a CPU");
                let mut flag = |_| {
                    let sign = if rng.u8(..4) == 0 { '-' } else { '+' };
                    format!("{sign}{}", features.name(*rng.choice(&mentioned).expect("a feature")))
                };
                (cpu, [flag(0), flag(1), random_flags(&features, 1, &mut rng)].join(","))
            })
            .collect();

        let mut refusals = 0;
        for (cpu, flags) in features.cpus.iter().map(|cpu| (cpu, String::new())).chain(random) {
            let set: Vec<u64> =
                tables.resolve(FeatureRequest::new(&cpu.name, &format!("{added},{flags}"))).expect("known");
            if needed.is_some_and(|needed| features.names(&set).all(|name| name != needed)) {
                continue;
            }
            let question = format!("{triple} {} {flags}", cpu.name);
            match oracle::try_ask(&["types", triple, &cpu.name, &flags], "") {
                Ok(built) => {
                    let built: Vec<u64> = tables.resolve(FeatureRequest::new("", built.trim())).expect("known names");
                    assert_eq!(tables.broken_constraints(&built).next(), None, "LLVM builds {question}");
                }
                Err(complaint) => {
                    assert!(tables.broken_constraints(&set).next().is_some(), "LLVM refuses {question}: {complaint}");
                    refusals += 1;
                }
            }
        }
        assert!(refusals > 0, "{triple}: no question was hard enough");
    }
}

/// The features that a formula names.
fn mentions(formula: &Formula) -> Vec<u16> {
    match formula {
        Formula::Feature(bit) => vec![*bit],
        Formula::Not(inner) => mentions(inner),
        Formula::All(parts) | Formula::Any(parts) => parts.iter().flat_map(mentions).collect(),
    }
}
