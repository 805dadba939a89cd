//! What the search and the prover make of right and wrong rules.

use tdgen_dsl::Loader;
use tdgen_model::Target;
use tdgen_model::lowering::Lowerings;
use tdgen_verify::{Proof, Prover, check_rules, describe, search_rule, written_rules};

/// Each rule of this file follows a comment that gives its verdict.
const RULES: &str = include_str!("Rules.td");

fn load(text: &str) -> Lowerings {
    let records = Loader::new().bundled(tdgen_descriptions::file).load_source("Rules.td", text).unwrap();
    let target =
        Target::from_records(&records).unwrap_or_else(|errors| panic!("{}", records.sources().render(&errors, false)));
    target.lowerings
}

#[test]
fn each_rule_gets_its_verdict() {
    let lowerings = load(RULES);
    let expected: Vec<_> = RULES.lines().filter_map(|line| line.strip_prefix("// ")?.split_once(": ")).collect();
    let rules = written_rules(&lowerings, false);
    assert_eq!(rules.len(), expected.len());

    let (alone, searching) = (Prover::default().without_search(), Prover::default());
    for (rule, (expected, comment)) in rules.into_iter().zip(expected) {
        let verdict = if expected == "plainly wrong" { &searching } else { &alone }
            .verdicts(&lowerings, &[rule], |_| {})
            .remove(0);
        let context = format!("{}: {comment}", describe(&lowerings, rule));
        assert_eq!(verdict.name(), if expected == "right" { "proved" } else { "refuted" }, "{context}");
        let rounds = if expected == "right" { 8 } else { 1 };
        assert_eq!(search_rule(&lowerings, rule, rounds).is_some(), expected.ends_with("wrong"), "{context}");
    }
}

#[test]
fn the_search_passes_the_prelude() {
    let lowerings = load("include \"tdgen/Target.td\"");
    for rule in written_rules(&lowerings, true) {
        assert!(search_rule(&lowerings, rule, 2).is_none(), "{}", describe(&lowerings, rule));
    }
}

#[test]
fn nested_semantics_meet_a_limit() {
    let errors = |count: usize, body: &str| {
        let level = |n| {
            format!(
                "def op{n} : Intrinsic<\"op{n}\", i8, (ins i8:$x), {}>;\n",
                body.replace("inner", &format!("op{}", n - 1))
            )
        };
        let levels: String = (1..count).map(level).collect();
        let first = "include \"tdgen/Target.td\"\ndef op0 : Intrinsic<\"op0\", i8, (ins i8:$x), (abs $x)>;\n";
        let rule = format!("def : Lowering<(op{} i8:$x), (abs $x)>;", count - 1);
        check_rules(&load(&format!("{first}{levels}{rule}")), Proof::Off)
            .iter()
            .map(|error| error.message().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(errors(10, "(inner (inner $x))").is_empty());
    assert!(errors(40, "(inner (inner $x))")[0].ends_with("limit of 16384 steps, or fewer on very large types"));
    assert!(errors(70, "(inner $x)")[0].ends_with("limit of 64 definitions one within another"));
}
