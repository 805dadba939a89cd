//! The proof of what is emitted: every shipped table, and a share of the guaranteed types that are in no table.

use std::collections::BTreeSet;

use tdgen_build::programs::{Source, feature_sets};
use tdgen_conformance::load;
use tdgen_verify::Level;
use tdgen_verify::sequences::{Checker, Finding, Kind, Outcome, Tasks};

/// One in this many guaranteed sequences is taken. `tdgen verify TARGET --sequences` takes them all.
const GUARANTEED_SHARE: usize = 13;

/// One in this many of those is proved again, as a machine builder gets it.
const MACHINE_SHARE: usize = 3;

/// How many of these are proved, and how many there are.
fn proved<'a>(findings: impl Iterator<Item = &'a Finding>) -> (usize, usize) {
    findings.fold((0, 0), |(proved, all), it| (proved + usize::from(it.outcome == Outcome::Proved), all + 1))
}

fn check(name: &str, sets: &[&str]) {
    let target = load(name);
    let programs = Source::Automatic.programs(&target, |warning| panic!("{warning}")).unwrap();
    let (mut tasks, mut count) = (Tasks::new(&target, programs.table()), 0);
    for set in feature_sets(&target, &Vec::from_iter(sets.iter().map(|&set| set.to_owned()))).unwrap() {
        tasks.add_guaranteed(&set);
    }
    tasks.retain(|_| {
        count += 1;
        count % GUARANTEED_SHARE == 0
    });
    let mut on_machine = tasks.clone();
    tasks.add_table(programs.each_class(&target));
    let findings = Checker::new(1).with_payloads(true).findings(&tasks, || {});

    on_machine.retain(|_| {
        count += 1;
        count % MACHINE_SHARE == 0
    });
    let with_transfers = Checker::new(1).at_level(Level::Machine).findings(&on_machine, || {});

    for Finding { name: sequence, outcome, payloads, .. } in findings.iter().chain(&with_transfers) {
        for outcome in [outcome].into_iter().chain(payloads) {
            assert!(!matches!(outcome, Outcome::Refuted(_)), "{name}: {sequence}: {outcome:?}");
        }
    }
    let of_kind = |kind| proved(findings.iter().filter(|it| it.kind == kind));
    let [programs, templates, matchers, searched] =
        [Kind::Program, Kind::Template, Kind::Matcher, Kind::Searched].map(of_kind);
    let payloads = findings.iter().filter(|it| it.kind != Kind::Searched && it.payloads.is_some());
    let unproved = payloads.clone().filter(|it| it.payloads != Some(Outcome::Proved));
    let nans = (payloads.clone().count() - unproved.clone().count(), payloads.count());
    println!("{name}: programs {programs:?}, templates {templates:?}, matchers {matchers:?}");
    let machine = proved(with_transfers.iter());
    println!("{name}: searched {searched:?}, for a machine builder {machine:?}, payloads {nans:?}");
    println!("{name}: payloads only tested: {:?}", unproved.map(|it| &it.name).collect::<BTreeSet<_>>());

    let is_at_least = |(proved, all): (usize, usize), percent: usize| 100 * proved >= percent * all;
    assert!(programs.1 > 500 && templates.1 > 500 && searched.1 > 500 && nans.1 > 50, "{name} has too few sequences");
    assert!(is_at_least(programs, 95) && is_at_least(matchers, 95), "{name} has too few proved programs");
    assert!(machine.1 > 100 && is_at_least(machine, 90), "{name} has too few proofs for a machine builder");
    assert!(is_at_least(nans, 90), "{name} has too few proved payloads");
    assert!(is_at_least(templates, 80) && is_at_least(searched, 90), "{name} has too few other proofs");
}

macro_rules! targets {
    ($($name:ident: $sets:expr,)*) => {$(
        #[test]
        #[ignore = "takes minutes, even when optimized"]
        fn $name() {
            check(stringify!($name), &$sets);
        }
    )*};
}

targets! {
    aarch64: ["generic,-neon", "neoverse-v2"],
    arm: ["cortex-m0", "cortex-a55"],
    riscv: ["generic-rv32", "sifive-p450", "sifive-x280"],
    systemz: ["z10", "z17"],
    wasm: ["mvp", "bleeding-edge"],
    x86: ["pentium4", "sapphirerapids,+64bit-mode"],
}
