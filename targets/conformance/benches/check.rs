//! How the time to check a description grows with its number of conditional instructions, and of conditional rules.

use std::fmt::Write;
use std::time::{Duration, Instant};

use tdgen_build::pipeline::{self, Proof, Search};

const RECORDS_A_FEATURE: usize = 10;

fn machine(features: usize) -> String {
    let mut text = "include \"tdgen/Target.td\"\ndef R : RegisterClass<32>;\ndef : Legal<R, [i32]>;\n".to_owned();
    (0..features).for_each(|at| writeln!(text, "def F{at} : Feature<\"f{at}\">;").unwrap());
    text
}

/// No two instructions have the same condition.
fn instructions(count: usize) -> String {
    let half = count / RECORDS_A_FEATURE / 2;
    let mut text = machine(2 * half);
    for at in 0..count {
        // No feature is needed both on and off, so that each instruction wins somewhere.
        let (on, off) = (at % half, half + (at + at / half) % half);
        let op = ["add", "sub", "mul", "xor"][at % 4];
        let instruction = format!("Instruction<\"i{at} $dst, $a, $b\", i32, (ins i32:$a, i32:$b), ({op} $a, $b)>");
        writeln!(text, "let When = (all_of F{on}, (not F{off})) in def I{at} : {instruction};").unwrap();
    }
    text
}

/// All rules are for one operation, and each needs its own pair of features.
fn rules(count: usize) -> String {
    let features = count / RECORDS_A_FEATURE;
    let mut text = machine(features);
    text += "def ADD : Instruction<\"add $dst, $a, $b\", i32, (ins i32:$a, i32:$b), (add $a, $b)>;\n";
    text += "def double : Intrinsic<\"double\", i32, (ins i32:$x), (add $x, $x)>;\n";
    for at in 0..count {
        let (first, second) = (at % features, (at + 1 + at / features) % features);
        let rule = "def : Lowering<(double i32:$x), (ADD $x, $x)>;";
        writeln!(text, "let When = (all_of F{first}, F{second}) in {rule}").unwrap();
    }
    text
}

fn fastest_check(text: &str) -> Duration {
    let once = |_| {
        let start = Instant::now();
        let records = Search::default().loader().load_source("Large.td", text).unwrap();
        assert!(pipeline::check(&records, Proof::Bounded).unwrap().warnings.is_empty());
        start.elapsed()
    };
    (0..5).map(once).min().expect("there are rounds")
}

fn main() {
    for (name, description) in [("instructions", instructions as fn(usize) -> String), ("rules", rules)] {
        let [small, large] = [2_000, 20_000].map(|count| fastest_check(&description(count)));
        let ratio = large.div_duration_f64(small);
        println!("2,000 {name} take {small:.2?}, and 20,000 take {large:.2?}: {ratio:.1} times as long");
    }
}
