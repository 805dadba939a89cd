//! The proof of sequences catches a fault in each of the engine's strategies.
//!
//! A fault is planted for the whole process, so this test has one to itself.

use std::collections::BTreeSet;

use tdgen_build::programs::{Programs, feature_sets};
use tdgen_conformance::{load_source, tools};
use tdgen_runtime::Op;
use tdgen_runtime::lower::{Fault, plant_fault};
use tdgen_verify::sequences::{Checker, Outcome, Tasks};

/// A target, a feature set, and for each strategy a sequence that uses it there.
type Machine = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const MACHINES: [Machine; 4] = [
    (
        "x86",
        "haswell,+64bit-mode",
        &[
            ("LoadConstants", "fmul f32, operand 1 a splat"),
            ("Split", "add v32i32"),
            ("Widen", "add v3i32"),
            ("Recast", "bitselect v16i8"),
            ("Interleave", "trunc v8i32 to v8i8"),
            ("ByParts", "splat v32i32"),
            ("BySelects", "insert_lane v8i32"),
            ("ByShuffle", "splat v8f16"),
            ("ReduceHalves", "reduce_add v32i32"),
            ("SwizzleHalves", "swizzle v64i8"),
            ("TestHalves", "bitmask v64i8"),
            ("MaskToInteger", "bitcast v16i1 to i16"),
            ("IntegerToMask", "bitcast i16 to v16i1"),
            ("ReduceAsInteger", "reduce_or v32i1"),
            ("InWiderFloat", "fadd v8f16"),
            ("BySigned", "fptoui f64 to i64"),
            ("Divide(Power)", "udiv v4i32, operand 1 a splat"),
            ("Divide(Short)", "udiv v4i32, operand 1 a splat"),
            ("Divide(Even)", "udiv v4i32, operand 1 a splat"),
            ("Divide(General)", "udiv v4i32, operand 1 a splat"),
            ("Remainder", "urem v4i32, operand 1 a splat"),
            ("Multiply(Power)", "mul v2i64, operand 1 a splat"),
            ("Multiply(NegatedPower)", "mul v2i64, operand 1 a splat"),
            ("Multiply(Sum)", "mul v2i64, operand 1 a splat"),
            ("Multiply(Difference)", "mul v2i64, operand 1 a splat"),
            ("BySplat", "shuffle v32i16, mask"),
            ("BySwizzle", "shuffle v64i8, mask"),
            ("PermuteAndBlend", "shuffle v16i32, mask"),
        ],
    ),
    ("x86", "skylake-avx512,+64bit-mode", &[("NativeForm", "icmp_ult v16i32, in lanes")]),
    ("aarch64", "neoverse-n1", &[("WeighLanes", "bitmask v4i32"), ("RoundToOdd", "fptrunc f64 to bf16")]),
    (
        "riscv",
        "generic-rv32,+m,+f",
        &[
            ("Moves", "build_vector v3i32"),
            ("Definition", "fshl i32"),
            ("Unroll", "add v3i32"),
            ("Promote", "udiv i8"),
            ("Expand", "add i64"),
            ("LongDivision", "udiv i128"),
            ("Soften", "select f64"),
            ("Through", "fpext f16 to f64"),
            ("ExtendInPlace", "sext i8 to i64"),
            ("ByIntegers", "sitofp i64 to bf16"),
        ],
    ),
];

/// Types that the shipped guarantees leave out.
const MORE: &str = "def : Guarantee<[udiv, bitcast, reduce_or], [i16, i128, v16i1, v32i1]>;";

fn counterexamples(tasks: &Tasks<'_>) -> usize {
    let findings = Checker::new(1).findings(tasks, || {});
    let reasons =
        findings.iter().filter_map(|it| if let Outcome::Refuted(why) = &it.outcome { Some(why) } else { None });
    reasons.inspect(|why| assert!(why.contains(" it gives "), "{why}")).count()
}

#[test]
#[ignore = "needs an optimized build"]
fn a_fault_in_each_strategy_is_caught() {
    let mut missed = Vec::new();
    for (name, set, cases) in MACHINES {
        let (target, no_table) = (load_source(&format!("include \"tdgen/{name}.td\"\n{MORE}")), Programs::none());
        let (features, mut all) =
            (&feature_sets(&target, &[set.to_owned()]).unwrap()[0], Tasks::new(&target, no_table.table()));
        all.add_searched(features);
        all.add_guaranteed(features);
        for &(strategy, sequence) in cases {
            let mut tasks = all.clone();
            tasks.retain(|name| name == sequence || sequence.ends_with("mask") && name.starts_with(sequence));
            assert!(tasks.count() > 0, "there is no `{sequence}`");
            assert_eq!(counterexamples(&tasks), 0, "`{sequence}` is wrong with no fault");
            let op = Op::ALL.iter().copied().find(|op| sequence.split(' ').next() == Some(op.name()));
            let is_caught = [None, op].into_iter().any(|forced_for| {
                plant_fault(Some(Fault { strategy, forced_for }));
                counterexamples(&tasks) > 0
            });
            missed.extend((!is_caught).then_some(strategy));
            plant_fault(None);
        }
    }
    assert!(missed.is_empty(), "no counterexample for a fault in {missed:?}");
}

#[test]
fn every_strategy_has_a_case() {
    let source =
        std::fs::read_to_string(tools::repository().join("codegen/runtime/src/lower/recipe/strategy/kinds.rs"));
    let variants = syn::parse_file(&source.unwrap()).unwrap().items.into_iter().find_map(|item| match item {
        syn::Item::Enum(item) if item.ident == "Strategy" => Some(item.variants),
        _ => None,
    });
    let declared: BTreeSet<String> = variants.unwrap().iter().map(|variant| variant.ident.to_string()).collect();
    let cases = MACHINES.iter().flat_map(|machine| machine.2);
    assert_eq!(declared, cases.map(|(name, _)| name.split('(').next().unwrap().to_owned()).collect());
}
