//! Each of rustc's names for a feature is a feature, or a name that the description declares for one.

use std::process::Command;

use bumpalo::Bump;
use tdgen_conformance::{load, tools};

const TARGETS: [(&str, &str); 6] = [
    ("aarch64", "aarch64-unknown-linux-gnu"),
    ("arm", "armv7-unknown-linux-gnueabihf"),
    ("riscv", "riscv64gc-unknown-linux-gnu"),
    ("systemz", "s390x-unknown-linux-gnu"),
    ("wasm", "wasm32-wasip1"),
    ("x86", "x86_64-unknown-linux-gnu"),
];

#[test]
#[ignore = "depends on the release of rustc"]
fn rustc_names_are_known() {
    for (name, triple) in TARGETS {
        let (target, arena) = (load(name), Bump::new());
        let tables = target.features.tables(&arena);
        let listed = tools::run(Command::new("rustc").args(["--print", "target-features", "--target", triple]), "");
        let own = listed
            .lines()
            .skip(1)
            .take_while(|line| !line.is_empty())
            .filter_map(|line| line.split_whitespace().next());
        for feature in own.filter(|&feature| feature != "crt-static") {
            let Err(error) = tables.feature_named(feature) else { continue };
            let is_declared = tables.other_names.iter().any(|other| other.0 == feature)
                || tables.marches.extensions.iter().any(|it| it.name == feature);
            assert!(is_declared && error.suggestion().is_some(), "{name}: {error}");
        }
    }
}
