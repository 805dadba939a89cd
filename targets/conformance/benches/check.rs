//! How the time to check a description grows with its number of conditional instructions.

use std::fmt::Write;
use std::time::{Duration, Instant};

use tdgen_build::pipeline::{self, Proof, Search};

const INSTRUCTIONS_A_FEATURE: usize = 10;

/// No two instructions have the same condition.
fn description(count: usize) -> String {
    let features = count / INSTRUCTIONS_A_FEATURE;
    let mut text = "include \"tdgen/Target.td\"\ndef R : RegisterClass<32>;\ndef : Legal<R, [i32]>;\n".to_owned();
    (0..features).for_each(|at| writeln!(text, "def F{at} : Feature<\"f{at}\">;").unwrap());
    for at in 0..count {
        let (on, off) = (at % features, (at + 1 + at / features) % features);
        let op = ["add", "sub", "mul", "xor"][at % 4];
        let instruction = format!("Instruction<\"i{at} $dst, $a, $b\", i32, (ins i32:$a, i32:$b), ({op} $a, $b)>");
        writeln!(text, "let When = (all_of F{on}, (not F{off})) in def I{at} : {instruction};").unwrap();
    }
    text
}

fn fastest_check(count: usize) -> Duration {
    let text = description(count);
    let once = |_| {
        let start = Instant::now();
        let records = Search::default().loader().load_source("Large.td", &text).unwrap();
        assert!(pipeline::check(&records, Proof::Bounded).unwrap().warnings.is_empty());
        start.elapsed()
    };
    (0..5).map(once).min().expect("there are rounds")
}

fn main() {
    let [small, large] = [2_000, 20_000].map(fastest_check);
    println!("2,000 take {small:.2?}, and 20,000 take {large:.2?}: {:.1} times as long", large.div_duration_f64(small));
}
