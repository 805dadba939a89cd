//! The time to resolve a CPU and eight flags, beside LLVM's on the same strings.
//!
//! Both sides take the fastest of seven passes over more distinct strings than a branch predictor can learn. They do
//! so in several rounds, in turn, since one busy moment of the machine outlasts all of tdgen's passes.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use tdgen_conformance::oracle;

const STRINGS: usize = 10_000;
const ROUNDS: usize = 5;

macro_rules! compare {
    ($($target:ident),*) => {$({
        use tdgen_targets::$target::{Cpu, Feature, resolve};
        let cpus: Vec<_> = Cpu::ALL.iter().map(|cpu| cpu.name()).collect();
        let features: Vec<_> = Feature::ALL.iter().map(|feature| feature.name()).collect();
        compare(stringify!($target), &requests(&cpus, &features), |cpu, flags| {
            black_box(resolve(cpu, flags).expect("every name is known"));
        });
    })*};
}

fn main() {
    println!("{:8} {:>9} {:>9} {:>6}", "target", "tdgen ns", "LLVM ns", "ratio");
    compare!(arm, aarch64, x86, riscv, wasm, systemz);
}

fn requests(cpus: &[&str], features: &[&str]) -> String {
    let mut rng = Rng::with_seed(1);
    let mut pick = |names: &[&str]| names[rng.usize(..names.len())].to_owned();
    let line = |_| {
        let flags: Vec<_> = (0..8).map(|_| pick(&["+", "-"]) + &pick(features)).collect();
        format!("{}\t{}\n", pick(cpus), flags.join(","))
    };
    (0..STRINGS).map(line).collect()
}

fn compare(target: &str, lines: &str, resolve: impl Fn(&str, &str)) {
    let requests: Vec<_> = lines.lines().filter_map(|line| line.split_once('\t')).collect();
    let pass = |_| {
        let start = Instant::now();
        requests.iter().for_each(|&(cpu, flags)| resolve(black_box(cpu), black_box(flags)));
        start.elapsed()
    };
    let (mut ours, mut llvm) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        ours = ours.min((0..7).map(pass).min().expect("there are passes").as_secs_f64() * 1e9 / STRINGS as f64);
        let answer = oracle::ask(&["bench-resolve", oracle::triples(target)[0]], lines);
        llvm =
            llvm.min(answer.split(' ').next().and_then(|nanos| nanos.parse().ok()).expect("the oracle prints a time"));
    }
    println!("{target:8} {ours:9.0} {llvm:9.0} {:6.0}", llvm / ours);
}
