//! Each shipped target's type actions and registers against LLVM's.

use std::collections::BTreeSet;

use bumpalo::Bump;
use tdgen_conformance::{load, oracle};
use tdgen_model::Target;
use tdgen_runtime::{Legalizer, Type, TypeError};

const FEATURE_STRINGS: usize = 200;
const RANDOM_TYPES: usize = 100;

/// Parts of the names of float and vector features, and of those that change the word size.
const FAVOURED: &[&str] = &[
    "fp", "f16", "float", "neon", "mve", "sve", "sme", "thumb", "sse", "avx", "x87", "bit", "simd", "vector", "zv",
    "zf", "zh", "zd", "bfh", "xsf",
];

macro_rules! comparisons {
    ($($test:ident: $target:literal $triple:literal,)*) => {$(
        #[test]
        #[ignore = "needs LLVM 22"]
        fn $test() {
            compare($target, $triple);
        }
    )*};
}

comparisons! {
    aarch64: "aarch64" "aarch64-linux-gnu",
    arm: "arm" "thumbv7-none-eabi",
    riscv32: "riscv" "riscv32-linux-gnu",
    riscv64: "riscv" "riscv64-linux-gnu",
    systemz: "systemz" "s390x-linux-gnu",
    wasm: "wasm" "wasm32-unknown-unknown",
    x86_32: "x86" "i686-linux-gnu",
    x86_64: "x86" "x86_64-linux-gnu",
}

fn compare(name: &str, triple: &str) {
    let target = load(name);

    let seed = std::env::var("TDGEN_SEED").map_or(22, |seed| seed.parse().expect("TDGEN_SEED is a number"));
    let rng = fastrand::Rng::with_seed(seed);
    let mut run = Comparison { target: &target, triple, rng, answers: 0, differences: BTreeSet::new() };

    let cpus: Vec<_> = target.features.cpu_names().map(|(cpu, _)| cpu).filter(|cpu| run.check(cpu, "")).collect();
    assert!(!cpus.is_empty(), "LLVM accepts no CPU for {triple}");

    let all: Vec<_> = target.features.features.iter().map(|feature| feature.name.as_str()).collect();
    let is_favoured = |name: &&str| name.len() == 1 || FAVOURED.iter().any(|part| name.contains(part));
    let favoured: Vec<_> = all.iter().copied().filter(is_favoured).collect();
    let accepted = (0..FEATURE_STRINGS * 5).filter(|_| {
        let rng = &mut run.rng;
        let flags = (0..rng.usize(1..=6)).map(|_| {
            let sign = if rng.u8(..3) == 0 { '-' } else { '+' };
            let names = if rng.u8(..5) == 0 { &all } else { &favoured };
            format!("{sign}{}", names[rng.usize(..names.len())])
        });
        let flags = flags.collect::<Vec<_>>().join(",");
        let cpu = cpus[rng.usize(..cpus.len())];
        run.check(cpu, &flags)
    });
    assert_eq!(accepted.take(FEATURE_STRINGS).count(), FEATURE_STRINGS, "LLVM refused most feature strings");

    println!("{triple}: {} answers on {} CPUs and {FEATURE_STRINGS} feature strings", run.answers, cpus.len());
    let shown: Vec<_> = run.differences.iter().take(30).map(String::as_str).collect();
    assert!(shown.is_empty(), "{} answers differ, among them:\n{}", run.differences.len(), shown.join("\n"));
}

struct Comparison<'a> {
    target: &'a Target,
    triple: &'a str,

    rng: fastrand::Rng,
    answers: usize,
    differences: BTreeSet<String>,
}

impl Comparison<'_> {
    /// Compares the listed types and some random ones, and says whether LLVM accepted the CPU and flags.
    fn check(&mut self, cpu: &str, flags: &str) -> bool {
        let random: String = (0..RANDOM_TYPES).map(|_| format!("{}\n", random_type(&mut self.rng))).collect();
        let asked = random + oracle::TYPES;
        let Ok(output) = oracle::try_ask(&["types", self.triple, cpu, flags], &asked) else { return false };
        let (enabled, rows) = output.split_once('\n').expect("a line of features");
        assert_eq!(rows.lines().count(), asked.lines().count());

        let mut features = vec![0; self.target.features.words()];
        for name in enabled.split(',').filter(|name| !name.is_empty()) {
            let bit = self.target.features.bit(name).unwrap_or_else(|| panic!("no feature {name}"));
            features[usize::from(bit / 64)] |= 1 << (bit % 64);
        }
        let arena = Bump::new();
        let legalizer = self.target.legalizer(&features, &arena);

        // Where no scalable type is legal, LLVM's answers for them mean nothing.
        let has_scalable = legalizer.legal_types().any(Type::is_scalable)
            || rows.lines().any(|row| row.starts_with("nx") && row.contains("\tlegal\t"));
        for (name, theirs) in asked.lines().zip(rows.lines()) {
            let ty: Type = name.parse().expect("a type's name");
            if has_scalable || !ty.is_scalable() {
                self.answers += 1;
                let ours = row(&legalizer, ty);
                if ours != theirs {
                    self.differences.insert(format!("{cpu} {flags}\n  LLVM  {theirs}\n  tdgen {ours}"));
                }
            }
        }
        true
    }
}

fn row(legalizer: &Legalizer<'_>, ty: Type) -> String {
    match (legalizer.step(ty), legalizer.legalize(ty)) {
        (_, Ok(it)) => format!("{ty}\t{}\t{}\t{}\t{}", it.action, it.next, it.register_count, it.register_type),
        (Ok((action, next)), Err(_)) => format!("{ty}\t{action}\t{next}\t-\t-"),
        (Err(TypeError::NoScalableRegister(_)), _) => format!("{ty}\tscalarize-scalable-vector\t-\t-\t-"),
        (Err(error), _) => format!("{ty}\t{error}"),
    }
}

/// Integers of up to 2,048 bits and vectors of up to 8,192 lanes, with most of each small or a power of two.
fn random_type(rng: &mut fastrand::Rng) -> Type {
    let mut count = |log: u32| match rng.u8(..4) {
        0 => rng.u32(1..=1 << log),
        1 => rng.u32(1..=17),
        _ => 1 << rng.u32(..=log),
    };
    let (integer, lanes) = (Type::int(count(11)).unwrap(), count(13));
    let floats = [Type::F16, Type::BF16, Type::F32, Type::F64, Type::F128];
    let element = if rng.u8(..3) == 0 { floats[rng.usize(..floats.len())] } else { integer };
    if rng.u8(..6) == 0 { element } else { element.vector(lanes).unwrap() }
}
