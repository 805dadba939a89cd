//! The warnings about unused instructions on random descriptions, against really lowering under each feature set.

use std::fmt::Write;

use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::{Arg, Op, Type};

use crate::check;
use crate::random::{condition, rounds, under_each_set};

/// An addition whose name is also its mnemonic.
fn addition(name: &str, ty: Type, cost: u32, when: &str) -> String {
    let class = format!("Instruction<\"{name} $dst, $a, $b\", {ty}, (ins {ty}:$a, {ty}:$b), (add $a, $b)>");
    format!("let When = {when}, Cost = {cost} in def {name} : {class};\n")
}

/// Every step that some feature set has in its sequence for an addition.
fn steps(target: &Target, ty: Type) -> Vec<String> {
    let args = [Arg::<()>::Registers(&[]); 2];
    let listings = under_each_set(target, |_, lowerer| lowerer.listing(Op::Add.into(), ty, &args).ok());
    listings.into_iter().flatten().flat_map(|listing| listing.steps).collect()
}

#[test]
fn an_instruction_is_reported_just_where_it_loses_under_every_feature_set() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0; 2]);
    let names = ["A", "B", "C", "D", "E"];
    for _ in 0..rounds(15) {
        let text = names.map(|name| addition(name, Type::I32, rng.u32(1..3), &condition(&mut rng))).concat();
        let (target, found) = check(&text);
        let steps = steps(&target, Type::I32);
        for name in names {
            let is_reported = found.iter().any(|it| it.message().ends_with(&format!("`{name}`")));
            assert_ne!(is_reported, steps.iter().any(|step| step.starts_with(name)), "{name} of\n{text}");
            counts[usize::from(is_reported)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 15), "{counts:?}");
}

#[test]
fn an_instruction_is_reported_just_where_no_feature_set_has_its_registers() {
    let records = [
        "Legal<VR, [v16i8]>",
        "Legal<VR, [v8i16]>",
        "Legal<VR, [v2i64]>",
        "Legal<GPR, [i16]>",
        "TypeAction<Widen, [v4i8, v2i32]>",
        "TypeAction<Split, [v4i16, v2i16]>",
        "TypeAction<Promote, [v8i8]>",
    ];
    let types = ["i8", "i64", "v1i32", "v4i8", "v8i8", "v16i8", "v2i16", "v4i16", "v2i32", "v3i32", "v8i32"];
    let (mut rng, mut counts) = (Rng::with_seed(2), [0; 2]);
    for _ in 0..rounds(30) {
        let mut text = String::new();
        for record in records {
            if rng.bool() {
                writeln!(text, "let When = {} in def : {record};", condition(&mut rng)).unwrap();
            }
        }
        let ty: Type = types[rng.usize(..types.len())].parse().unwrap();
        text += &addition("A", ty, 1, &condition(&mut rng));
        let (target, found) = check(&text);
        let is_reported = found.iter().any(|it| it.message().contains("`A`"));
        assert_ne!(is_reported, steps(&target, ty).iter().any(|step| step.starts_with('A')), "{text}");
        counts[usize::from(is_reported)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}
