//! Guarantees, and the warnings about conditions.

mod enumeration;
mod gaps;
mod random;
mod unused;
mod warnings;

use tdgen_dsl::{Diagnostic, Loader};
use tdgen_model::{Target, coverage};

const MACHINE: &str = r#"
    def Fp   : Feature<"fp">;
    def Simd : Feature<"simd", "", [Fp]>;
    def Half : Feature<"half", "", [Fp]>;
    def Tiny : Feature<"tiny">;
    def : Constraint<(not (all_of Tiny, Simd)), "vectors need the whole register file">;
    def GPR : RegisterClass<32>;
    def VR : RegisterClass<128>;
    def : Legal<GPR, [i32]>;
    let When = (all_of Fp) in def : Legal<VR, [f32]>;
    let When = (all_of Simd) in def : Legal<VR, [v4i32, v4f32]>;
    class Binary<Type type, dag semantics> : Instruction<"op $dst, $a, $b", type, (ins type:$a, type:$b), semantics>;
"#;

/// A description of the machine above, and what the checks say of it.
fn check(text: &str) -> (Target, Vec<Diagnostic>) {
    let text = format!("include \"tdgen/Target.td\"\n{MACHINE}{text}");
    let records = Loader::new().bundled(tdgen_descriptions::file).load_source("test.td", &text);
    let records = records.unwrap_or_else(|error| panic!("{error}"));
    let target = Target::from_records(&records);
    let target = target.unwrap_or_else(|errors| panic!("{}", records.sources().render(&errors, false)));
    let found = coverage::check(&records, &target);
    (target, found)
}

/// Checks that there is one diagnostic for each of `expected`, and that it holds that text, notes and level included.
#[track_caller]
fn expect(text: &str, expected: &[&str]) {
    let said = |found: &Diagnostic| {
        let level = if found.is_error() { "error" } else { "warning" };
        found.notes().fold(format!("{level}: {}", found.message()), |said, note| format!("{said}; {note}"))
    };
    let found: Vec<_> = check(text).1.iter().map(said).collect();
    let agrees = found.len() == expected.len() && found.iter().zip(expected).all(|(said, text)| said.contains(text));
    assert!(agrees, "expected {expected:#?}\nfound {found:#?}");
}
