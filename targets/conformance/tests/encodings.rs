//! Every shipped instruction has the bytes that `llvm-mc` gives its assembly, and the comparison notices other bytes.

use tdgen_build::programs::feature_sets;
use tdgen_conformance::run::{Agreement, compare_encodings};
use tdgen_conformance::{load, load_source};
use tdgen_model::Target;

fn compare(target: &Target, richer: &[&str]) -> Agreement {
    let sets = feature_sets(target, &richer.iter().map(|&set| set.to_owned()).collect::<Vec<_>>()).unwrap();
    compare_encodings(target, &sets).unwrap()
}

macro_rules! targets {
    ($($name:ident: $richer:expr,)*) => {$(
        #[test]
        #[ignore = "needs llvm-mc-22"]
        fn $name() {
            let agreement = compare(&load(stringify!($name)), &$richer);
            println!("{}: {agreement}", stringify!($name));
            assert!(agreement.failures.is_empty() && agreement.untried.is_empty() && agreement.untaken.is_empty());
        }
    )*};
}

// These sets bring the high registers and the compressed forms.
targets! {
    aarch64: ["neoverse-v2"],
    arm: ["cortex-a55,+i8mm,+bf16", "cortex-a55,+i8mm,+bf16,+thumb-mode", "cortex-m0"],
    riscv: ["sifive-p450,+zfh,+zfa", "sifive-x280", "generic-rv32,+m,+d,+c,+zbb", "generic-rv32,+zdinx,+zca"],
    systemz: ["z17"],
    wasm: ["bleeding-edge"],
    x86: ["sapphirerapids,+64bit-mode", "sapphirerapids,+32bit-mode", "nehalem,+64bit-mode,+aes,+pclmul,+gfni"],
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn a_wrong_opcode_is_found() {
    let planted = r#"
        include "tdgen/riscv.td"
        def : Opcode<"sh1add $d, $a, $b", (ins RiscvX:$d, RiscvX:$a, RiscvX:$b, 0x33:$major, 0x84:$op), [[RiscvTypeR]]>;
        let When = (all_of Feature64bit, FeatureZba) in
        def WRONG : Instruction<"sh1add $dst, $a, $b", i64, (ins i64:$a, i64:$b), (add (shl $a, 1), $b)>;
    "#;
    let failures = compare(&load_source(planted), &[]).failures;
    assert!(
        !failures.is_empty() && failures.iter().all(|it| it.starts_with("WRONG") && it.contains("sh2add")),
        "{failures:?}"
    );
}
