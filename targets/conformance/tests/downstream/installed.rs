//! Install the command, run `tdgen new`, and pass the tests of the result.

use std::fs;
use std::process::Command;

use tdgen_conformance::tools::{repository, run};

use crate::{Scratch, cargo};

fn start_a_target(scratch: &Scratch, install: &mut Command, options_of_new: &[&str]) {
    run(install.arg("--debug").arg("--root").arg(scratch.path("installed")), "");
    let tdgen = || Command::new(scratch.path("installed/bin/tdgen"));
    assert_eq!(run(tdgen().args(["resolve", "x86", "--features=+sse2"]), ""), "sse,sse2\n");

    run(tdgen().arg("new").arg(scratch.path("my-chip")).args(options_of_new), "");
    let report = run(&mut cargo(&scratch.path("my-chip"), "test"), "");
    assert!(report.contains("test every_rule_is_proved ... ok"), "{report}");
    run(&mut cargo(&scratch.path("my-chip"), "fmt --check"), "");
}

#[test]
#[ignore = "needs git, and builds tdgen again"]
fn from_a_git_url() {
    let scratch = Scratch::new();
    // The files as they are now, which the checkout's own history may not hold yet.
    let clone = scratch.path("tdgen.git");
    run(Command::new("git").args(["init", "--quiet", "--bare"]).arg(&clone), "");
    for arguments in ["add --all", "-c user.name=test -c user.email= -c commit.gpgsign=false commit --message test"] {
        let mut git = Command::new("git");
        run(git.env("GIT_DIR", &clone).env("GIT_WORK_TREE", repository()).args(arguments.split(' ')), "");
    }

    let url = format!("file://{}", clone.display()).replace(' ', "%20");
    let mut install = cargo(&scratch.path(""), "install tdgen-cli --locked --git");
    start_a_target(&scratch, install.arg(&url), &["--git", &url]);
}

#[test]
#[ignore = "needs tar, and builds tdgen again"]
fn from_the_packaged_crates() {
    let scratch = Scratch::new();
    let metadata = run(&mut cargo(repository(), "metadata --no-deps --format-version 1"), "");
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let published = metadata["packages"].as_array().unwrap().iter().filter(|package| package["publish"].is_null());
    let names: Vec<_> = published
        .inspect(|package| assert!(package["rust_version"].is_string(), "{} states no Rust version", package["name"]))
        .map(|package| package["name"].as_str().unwrap())
        .collect();

    // What follows builds every one of them, so cargo need not.
    let mut package = cargo(repository(), "package --no-verify --allow-dirty --target-dir");
    run(package.arg(scratch.path("")).args(names.iter().flat_map(|name| ["--package", name])), "");

    let mut patches = String::from("[patch.crates-io]\n");
    for name in names {
        let unpacked = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        run(Command::new("tar").current_dir(scratch.path("")).arg("-xf").arg(format!("package/{unpacked}.crate")), "");
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            assert!(fs::metadata(scratch.path(&unpacked).join(file)).is_ok_and(|it| it.len() > 0), "{name}: {file}");
        }
        patches += &format!("{name}.path = \"{unpacked}\"\n");
    }
    scratch.write(".cargo/config.toml", &patches);

    let mut install = cargo(&scratch.path(""), concat!("install --path tdgen-cli-", env!("CARGO_PKG_VERSION")));
    start_a_target(&scratch, &mut install, &[]);

    run(&mut cargo(&scratch.path(""), "new --vcs none user"), "");
    let manifest = fs::read_to_string(scratch.path("user/Cargo.toml")).unwrap();
    scratch.write("user/Cargo.toml", &(manifest + r#"tdgen-targets = { version = "*", features = ["wasm"] }"#));
    scratch.write("user/src/main.rs", r#"fn main() { print!("{}", tdgen_targets::wasm::Feature::Simd128) }"#);
    assert_eq!(run(&mut cargo(&scratch.path("user"), "run"), ""), "simd128");
}
