//! The time to prove each of the prelude's f32 and f64 minimum expansions, beside z3's on the same obligation.
//!
//! Both sides take the fastest of five runs. The prover starts with nothing remembered, and the time that z3 takes on
//! an empty script is taken off its own.

use std::process::Command;
use std::time::Instant;

use tdgen_conformance::{load_source, tools};
use tdgen_runtime::Type;
use tdgen_verify::{Prover, describe, smt, written_rules};

fn milliseconds(run: impl Fn()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    (0..5).map(once).min().expect("there are runs").as_secs_f64() * 1e3
}

fn main() {
    let lowerings = load_source("include \"tdgen/Target.td\"").lowerings;
    let z3 = |script: &str| tools::run(Command::new("z3").arg("-in"), script);
    let start_up = milliseconds(|| drop(z3("")));

    println!("{:62} {:>8} {:>8} {:>6}", "rule", "tdgen ms", "z3 ms", "ratio");
    let mut ratios = Vec::new();
    for rule in written_rules(&lowerings, true) {
        let pattern = describe(&lowerings, rule);
        if !pattern.starts_with("(fmin") || ![Type::F32, Type::F64].contains(&rule.operands[0].ty) {
            continue;
        }
        let ours =
            milliseconds(|| assert_eq!(Prover::default().verdicts(&lowerings, &[rule], |_| {})[0].name(), "proved"));
        let script = smt(&lowerings, rule);
        let theirs = milliseconds(|| assert_eq!(z3(&script).trim(), "unsat")) - start_up;
        println!("{:62} {ours:8.1} {theirs:8.1} {:6.1}", format!("{pattern} [{}]", rule.assumes), theirs / ours);
        ratios.push(theirs / ours);
    }
    ratios.sort_by(f64::total_cmp);
    println!(
        "z3 takes {:.1} times as long at least, and {:.1} times in the median",
        ratios[0],
        ratios[ratios.len() / 2]
    );
}
