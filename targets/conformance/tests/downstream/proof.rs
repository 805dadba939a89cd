//! A build script proves rules, unless it is told not to.

use std::fs;

use tdgen_conformance::tools::{repository, run, try_run};

use crate::{Scratch, cargo};

#[test]
#[ignore = "runs cargo"]
fn a_rule_that_only_the_prover_refutes_fails_the_build() {
    let (scratch, root) = (Scratch::new(), repository().display());
    fs::copy(repository().join("Cargo.lock"), scratch.path("Cargo.lock")).unwrap();
    let dependencies = format!("[build-dependencies]\ntdgen-build.path = '{root}/codegen/build'\n");
    scratch.write("Cargo.toml", &format!("[package]\nname = 'proving'\nedition = '2024'\n{dependencies}"));
    scratch.write("src/lib.rs", "");
    let script = |options: &str| {
        let path = format!("{root}/codegen/cli/tests/cases/verify-options.td");
        let builder = format!("tdgen_build::Builder::new(){options}.compile({path:?})");
        scratch.write("build.rs", &format!("fn main() -> Result<(), tdgen_build::Error> {{ {builder} }}"));
    };

    script(".verify(false)");
    run(&mut cargo(&scratch.path(""), "build"), "");
    script("");
    let error = try_run(&mut cargo(&scratch.path(""), "build"), "").unwrap_err();
    assert!(
        error.contains("the result is 00000000, not 12345678") && error.contains("verify-options.td:3:"),
        "{error}"
    );
}
