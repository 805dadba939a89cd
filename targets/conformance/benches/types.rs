//! The time to ask how a type legalizes, and to make a subtarget, beside LLVM's on the same types and features.
//!
//! Both sides take the fastest of seven passes. LLVM gives an action and a next type; tdgen also gives the registers.

use std::hint::black_box;
use std::time::Instant;

use tdgen_conformance::oracle;
use tdgen_runtime::{Legalization, Type, TypeError};

const COMMON: &str = "i1 i8 i16 i32 i64 f16 f32 f64 v16i8 v8i16 v4i32 v2i64 v4f16 v2f32 v3f32 v4f32 v8f32 v2f64";
const REPEATS: usize = 1000;

macro_rules! compare {
    ($($target:ident $cpu:literal,)*) => {$({
        use tdgen_targets::$target::{Subtarget, resolve};
        let triple = oracle::triples(stringify!($target))[0];
        let enabled = oracle::ask(&["types", triple, $cpu, ""], "");
        let features = resolve("", enabled.trim()).expect("every name is known");
        let new = || Subtarget::new(black_box(features)).expect("LLVM accepts these features");
        let subtarget = new();
        let build = nanos_each(100, || (0..100).for_each(|_| drop(black_box(new()))));
        compare(stringify!($target), triple, $cpu, build, |ty| black_box(&subtarget).legalize(ty));
    })*};
}

fn main() {
    println!("{:24} {:>20} {:>20} {:>20}", "ns: tdgen, LLVM, ratio", "common types", "types.txt, fixed", "subtarget");
    compare! {
        arm "cortex-a55",
        aarch64 "neoverse-v2",
        x86 "sapphirerapids",
        riscv "sifive-x280",
        wasm "bleeding-edge",
        systemz "z16",
    }
}

fn compare(
    target: &str,
    triple: &str,
    cpu: &str,
    build: f64,
    legalize: impl Fn(Type) -> Result<Legalization, TypeError>,
) {
    let fixed: Vec<_> = oracle::TYPES.lines().filter(|name| !name.starts_with("nx")).collect();
    let mut llvm_build = f64::INFINITY;
    print!("{:24}", format!("{target} {cpu}"));
    for names in [COMMON.split(' ').collect(), fixed] {
        let types: Vec<Type> = names.iter().map(|name| name.parse().expect("a type's name")).collect();
        let ours = nanos_each(types.len() * REPEATS, || {
            for _ in 0..REPEATS {
                // A copy of the answer would wait for the narrow stores that have just made it.
                black_box(&types).iter().for_each(|&ty| _ = black_box(&legalize(ty)));
            }
        });
        let answer = oracle::ask(&["bench-types", triple, cpu, ""], &names.join("\n"));
        let times: Vec<f64> = answer.split(' ').filter_map(|word| word.parse().ok()).collect();
        llvm_build = llvm_build.min(times[1]);
        print!(" {ours:7.1} {:6.1} {:5.1}", times[0], times[0] / ours);
    }
    println!(" {build:7.0} {llvm_build:6.0} {:5.1}", llvm_build / build);
}

fn nanos_each(items: usize, pass: impl Fn()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        pass();
        start.elapsed()
    };
    (0..7).map(timed).min().expect("there are passes").as_secs_f64() * 1e9 / items as f64
}
