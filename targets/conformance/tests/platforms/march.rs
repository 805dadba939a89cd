//! An architecture string gives clang's features, or is refused as clang refuses it. A set prints as one that gives it.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_conformance::load;
use tdgen_conformance::tools::{self, llvm};
use tdgen_runtime::FeatureRequest;
use tdgen_runtime::features::{FeatureTables, set};

const STRINGS: usize = 400;

/// What clang's driver hands to its compiler for a string: the CPU, and the flags with those that turn off last.
fn of_clang(triple: &str, march: &str) -> Option<(String, String)> {
    let mut clang = llvm("clang");
    clang.args([&format!("--target={triple}"), &format!("-march={march}")]).args(["-###", "-c", "-xc", "-"]);
    if triple.starts_with("riscv") {
        clang.arg("-menable-experimental-extensions");
    }
    let said = String::from_utf8(tools::output(&mut clang, "").stderr).unwrap();
    let after = |option: &'static str| said.split(option).skip(1).filter_map(|rest| rest.split('"').nth(2));
    // These are options of the compiler, and no part of the architecture.
    let mut flags: Vec<_> =
        after("\"-target-feature").filter(|flag| !matches!(&flag[1..], "relax" | "fmv" | "experimental")).collect();
    flags.sort_unstable();
    (!said.contains("error:")).then(|| (after("\"-target-cpu").next().unwrap().to_owned(), flags.join(",")))
}

fn check(name: &str, strings: impl FnOnce(&FeatureTables<'_>, &mut Rng) -> Vec<String>) {
    let (target, arena) = (load(name), Bump::new());
    let tables = target.features.tables(&arena);
    let resolve = |march: &str| {
        let set: Vec<u64> =
            tables.resolve(FeatureRequest::new("", "").march(march)).map_err(|error| error.to_string())?;
        let broken = tables.broken_constraints(&set).next();
        broken.map_or(Ok(set), |reason| Err(reason.to_owned()))
    };
    let names = |set: &[u64]| set::bits(set).map(|bit| tables.features.name(bit)).collect::<Vec<_>>();
    let (mut faults, mut taken, strings) = (Vec::new(), 0, strings(&tables, &mut Rng::with_seed(15)));
    for march in &strings {
        let width = if march.contains("32") && !march.starts_with("rv64") && !march.contains("64_")
            || march.starts_with("rv32")
        {
            "32"
        } else {
            "64"
        };
        let triple = match name {
            "riscv" => format!("riscv{width}"),
            "x86" => "x86_64".to_owned(),
            _ => name.to_owned(),
        } + "-linux-gnu";
        let theirs = of_clang(&triple, march).and_then(|(cpu, flags)| {
            let request = match name {
                "x86" => FeatureRequest::new(&cpu, ""),
                // clang names the width only by the triple, and names every extension that is off.
                "riscv" => {
                    return tables
                        .apply_flags(
                            tables.resolve::<Vec<u64>>(FeatureRequest::new("", &format!("+{width}bit"))).ok()?,
                            &flags.split(',').filter(|flag| flag.starts_with('+')).collect::<Vec<_>>().join(","),
                        )
                        .ok();
                }
                _ => FeatureRequest::new("", &flags),
            };
            tables.resolve::<Vec<u64>>(request).ok()
        });
        match (resolve(march), theirs) {
            (Ok(own), Some(theirs)) if own == theirs => {
                let printed = tables.march_of(own.clone()).unwrap().to_string();
                faults.extend(
                    (resolve(&printed) != Ok(own))
                        .then(|| format!("{march} prints as {printed}, which is another set")),
                );
                taken += 1;
            }
            (Ok(own), Some(theirs)) => {
                let only = |one: &[u64], other: &[u64]| {
                    names(one).into_iter().filter(|it| !names(other).contains(it)).collect::<Vec<_>>()
                };
                faults.push(format!(
                    "{march} has {:?} too many, and lacks {:?}",
                    only(&own, &theirs),
                    only(&theirs, &own)
                ));
            }
            (Ok(_), None) => faults.push(format!("{march} is taken, and clang refuses it")),
            (Err(error), Some(_)) => faults.push(format!("{march} is refused, and clang takes it: {error}")),
            (Err(_), None) => {}
        }
    }
    println!("{name}: {taken} strings give clang's features, and both refuse {}", strings.len() - taken);
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults[..faults.len().min(30)].join("\n"));
    assert!(taken > strings.len() / 3 && taken < strings.len());
}

/// Now and then, a string with a slip of the hand.
fn mistype(mut text: String, rng: &mut Rng) -> String {
    let at = rng.usize(4..=text.len());
    match rng.u8(..24) {
        0 => text.insert(at, rng.choice(['_', '+', '2', 'p', 'q', 'z']).unwrap()),
        1 if at < text.len() => drop(text.remove(at)),
        _ => {}
    }
    text
}

#[test]
#[ignore = "needs clang"]
fn riscv() {
    check("riscv", |tables, rng| {
        let (bases, extensions) = (tables.marches.bases, tables.marches.extensions);
        let usual: Vec<_> = extensions
            .iter()
            .filter(|it| {
                it.name.len() == 1 || ["zc", "zb", "zk", "za", "zf"].iter().any(|start| it.name.starts_with(start))
            })
            .collect();
        let spell = |it: &tdgen_runtime::features::MarchExtension<'_>, rng: &mut Rng| match it.version {
            Some((major, minor)) if it.needs_version || rng.u8(..6) == 0 => format!("{}{major}p{minor}", it.name),
            Some((major, _)) if rng.u8(..30) == 0 => format!("{}{major}", it.name),
            _ => it.name.to_owned(),
        };
        let mut strings: Vec<_> = extensions.iter().map(|it| format!("rv32i_{}", spell(it, rng))).collect();
        strings.extend(
            [
                "RV64GC",
                "rv64",
                "rv64m",
                "rv128i",
                "rv64g2p0",
                "rv64i_",
                "rv64i__m",
                "rv64imm",
                "rv64i2p",
                "rv64gm",
                "rva22u64m",
                "rv32eh",
            ]
            .map(str::to_owned),
        );
        strings.extend((0..STRINGS).map(|_| {
            let base = &bases[if rng.u8(..5) == 0 { rng.usize(..bases.len()) } else { rng.usize(..2) }];
            let mut text = base.names[0].to_owned()
                + if base.first_letters.is_empty() {
                    ""
                } else {
                    rng.choice(["i", "i", "i2p1", "g", "gc", "e"]).unwrap()
                };
            for _ in 0..rng.u8(..6) {
                let extension =
                    if rng.u8(..3) == 0 { rng.choice(extensions).unwrap() } else { rng.choice(&usual).unwrap() };
                let can_touch = !text.contains('_') && text.len() < 7 && extension.name.len() == 1;
                text += if can_touch && rng.bool() { "" } else { "_" };
                text += &spell(extension, rng);
            }
            mistype(text, rng)
        }));
        strings
    });
}

#[test]
#[ignore = "needs clang"]
fn aarch64() {
    check("aarch64", |tables, rng| {
        let (bases, extensions) = (tables.marches.bases, tables.marches.extensions);
        let usual = [
            "fp", "simd", "fp16", "fp16fml", "crypto", "aes", "sha2", "sha3", "sve", "sve2", "sve2-aes", "lse", "bf16",
        ];
        let mut strings: Vec<_> = bases.iter().flat_map(|base| base.names).map(|&name| name.to_owned()).collect();
        strings.extend(extensions.iter().map(|it| format!("armv8-a+{}", it.name)));
        strings.extend((0..STRINGS).map(|_| {
            let mut text = rng.choice(bases).unwrap().names[0].to_owned();
            for _ in 0..rng.u8(1..5) {
                let name = if rng.bool() { rng.choice(usual).unwrap() } else { rng.choice(extensions).unwrap().name };
                text += &format!("+{}{name}", if rng.u8(..3) == 0 { "no" } else { "" });
            }
            mistype(text, rng)
        }));
        strings
    });
}

#[test]
#[ignore = "needs clang"]
fn x86() {
    check("x86", |_, _| {
        ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4", "x86-64-v5", "haswell", "znver4"].map(str::to_owned).to_vec()
    });
}
