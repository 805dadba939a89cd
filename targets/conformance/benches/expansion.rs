//! The time that `target!` takes to expand a shipped target with all its checks, beside the time that rustc then takes
//! to check the result.
//!
//! The macro is built unoptimized, as cargo builds it for users. rustc checks two crates, one that calls the macro and
//! one that holds the same code as text, and the expansion is the difference. Arguments name the targets.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use tdgen_build::pipeline;
use tdgen_build::programs::Source;
use tdgen_conformance::{load, tools};

const PASSES: usize = 5;

fn main() {
    let named: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let targets = if named.is_empty() { tdgen_descriptions::targets().map(str::to_owned).collect() } else { named };

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("expansion");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--package", "tdgen", "--target-dir"]).arg(&folder);
    // The workspace's own profiles do not reach a user's build.
    cargo.args(["--config", "profile.dev.opt-level=0", "--config", "profile.dev.build-override.opt-level=0"]);
    for package in ["'*'", "pest", "tdgen-dsl", "tdgen-model", "tdgen-runtime"] {
        for setting in ["opt-level=0", "debug-assertions=true"] {
            cargo.arg("--config").arg(format!("profile.dev.package.{package}.{setting}"));
        }
    }
    tools::run(cargo.current_dir(tools::repository()), "");

    println!("{:8} {:>12} {:>9} {:>6}", "target", "expansion ms", "rustc ms", "ratio");
    for target in targets {
        let call = format!("tdgen::target!(path = \"tdgen/{target}.td\");");
        let model = load(&target);
        let programs = Source::Automatic.programs(&model, drop).expect("a shipped target has a table");
        let code = pipeline::source_text(&model, &programs, &pipeline::default_runtime());
        let (mut both, mut rustc) = (Duration::MAX, Duration::MAX);
        for _ in 0..PASSES {
            both = both.min(check(&folder, &call));
            rustc = rustc.min(check(&folder, &code));
        }
        let expansion = both.saturating_sub(rustc);
        let ratio = expansion.div_duration_f64(rustc);
        println!("{target:8} {:12} {:9} {ratio:6.2}", expansion.as_millis(), rustc.as_millis());
    }
}

/// How long rustc takes to check a library of this source.
fn check(folder: &Path, source: &str) -> Duration {
    fs::write(folder.join("user.rs"), source).expect("room for a source file");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "user.rs"]);
    rustc.args(["--extern", "tdgen=debug/libtdgen.rlib", "-L", "dependency=debug/deps"]);
    let start = Instant::now();
    tools::run(rustc.current_dir(folder).env("CARGO_MANIFEST_DIR", folder), "");
    start.elapsed()
}
