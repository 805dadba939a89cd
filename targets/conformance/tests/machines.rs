//! Every shipped instruction does on its machine what its semantics says, and the run notices one that does not.

use tdgen_conformance::run::{Options, run, run_description};
use tdgen_conformance::{load, load_source, tools};

/// Checks a shipped target. Only an instruction that needs a feature with one of these prefixes may go unrun.
fn check_shipped(target: &str, may_lack: &[&str]) {
    let report = run(&load(target), &Options::default()).unwrap();
    println!("{target}:\n{report}");
    assert!(report.failures.is_empty() && !report.matched.is_empty(), "{report}");
    for needs in report.not_run.keys() {
        let is_excused = needs.split(',').any(|feature| may_lack.iter().any(|prefix| feature.starts_with(prefix)));
        assert!(is_excused, "an instruction that needs only {needs} must run:\n{report}");
    }
}

/// Checks `tests/machines/TARGET.td`, on that target's features, types and registers.
///
/// A line `// fails: TEXT` says what the run must find in the next instruction. The others must match.
fn check_planted(target: &str) {
    let root = tdgen_descriptions::file(&format!("tdgen/{target}.td")).expect("a shipped target");
    let parts =
        root.lines().filter(|line| ["/Features", "/Types.td", "/Registers.td"].iter().any(|it| line.contains(it)));
    let parts: String = parts.map(|line| line.replace("include \"", "include \"tdgen/") + "\n").collect();
    let path = format!("{}/tests/machines/{target}.td", env!("CARGO_MANIFEST_DIR"));
    let planted = std::fs::read_to_string(path).unwrap();
    let description =
        load_source(&format!("include \"tdgen/Target.td\"\ndef : Target<\"{target}\">;\n{parts}{planted}"));
    let report = run(&description, &Options::default()).unwrap();

    let expected: Vec<_> = planted.split("// fails: ").skip(1).collect();
    for after in &expected {
        let text = after.lines().next().unwrap();
        let name = after.split("def ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap();
        assert!(report.failures.get(name).is_some_and(|problem| problem.contains(text)), "{name}: {text}\n{report}");
    }
    assert_eq!(report.failures.len(), expected.len(), "{report}");
    assert_eq!(report.matched.len() + expected.len(), description.lowerings.instructions.len(), "{report}");
}

macro_rules! machines {
    ($($target:ident may lack $features:expr;)*) => {$(
        mod $target {
            #[test]
            #[ignore = "needs LLVM, qemu and node"]
            fn shipped_instructions_match() {
                super::check_shipped(stringify!($target), &$features);
            }

            #[test]
            #[ignore = "needs LLVM, qemu and node"]
            fn planted_mistakes_are_found() {
                super::check_planted(stringify!($target));
            }
        }
    )*};
}

machines! {
    aarch64 may lack ["cssc"];
    arm may lack [];
    riscv may lack [];
    systemz may lack ["vector-enhancements-3", "miscellaneous-extensions-4"];
    wasm may lack ["fp16", "wide-arithmetic"];
    x86 may lack ["avx512", "avx10", "avxneconvert", "avxvnni", "gfni", "vaes", "vpclmulqdq", "xop"];
}

#[test]
#[ignore = "needs LLVM and qemu 10"]
fn a_description_runs_on_its_own_machine() {
    let example = tools::repository().join("examples/Lsx.td");
    let report = run_description(example.to_str().unwrap(), &Options::default()).unwrap();
    assert!(report.failures.is_empty() && report.not_run.is_empty() && report.matched.len() == 25, "{report}");

    // The proof of a rule would take this semantics as true.
    let folder = tempfile::tempdir().unwrap();
    let wrong = folder.path().join("Wrong.td");
    std::fs::write(&wrong, std::fs::read_to_string(example).unwrap().replace("uavg_ceil", "uavg_floor")).unwrap();
    let report = run_description(wrong.to_str().unwrap(), &Options::default()).unwrap();
    assert!(report.failures.len() == 4 && report.failures.keys().all(|name| name.starts_with("VAVGR")), "{report}");
}
