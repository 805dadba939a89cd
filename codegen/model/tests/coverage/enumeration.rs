//! Guarantees on random descriptions, against really lowering each goal under each feature set.

use std::fmt::Write;

use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::{LowerErrorKind, Op, Operation, Type};

use crate::check;
use crate::random::{condition, rounds, under_each_set};

/// Records to draw from. Each gets a random condition, or is left out.
const RECORDS: &[&str] = &[
    "Legal<VR, [f16]>",
    "Legal<VR, [v4f16]>",
    "Legal<VR, [v4i16]>",
    "Legal<GPR, [i16]>",
    "TypeAction<Promote, [f16]>",
    "TypeAction<Soften, [v4f16]>",
    "TypeAction<Widen, [v2i32, v4i16]>",
    "Booleans<[v4i32, v4f32], sext>",
    "Booleans<[i32, f32], zext>",
    "Binary<i32, (add $a, $b)>",
    "Binary<i32, (sub $a, $b)>",
    "Binary<i32, (and $a, $b)>",
    "Binary<i32, (shl $a, $b)>",
    "Binary<i32, (ashr $a, $b)>",
    "Binary<v4i32, (add $a, $b)>",
    "Binary<v4i16, (add $a, $b)>",
    "Binary<f16, (fdiv $a, $b)>",
    "Binary<f32, (fdiv $a, $b)>",
    "Binary<v4f32, (fdiv $a, $b)>",
    "LibCall<(fdiv f32:$a, f32:$b), \"div\">",
    "LibCall<(f32 (fpext f16:$a)), \"extend\">",
    "LibCall<(f16 (fptrunc f32:$a)), \"narrow\">",
    "LibCall<(icmp_eq i32:$a, i32:$b), \"equal\">",
    "LibCall<(select i1:$c, i32:$a, i32:$b), \"pick\">",
];

const GOALS: &[(Op, &[Type])] = &[
    (Op::Add, &[Type::I16, Type::I32, Type::V2I32, Type::V4I16, Type::V4I32]),
    (Op::FDiv, &[Type::F16, Type::F32, Type::V3F32, Type::V4F16, Type::V4F32]),
    (Op::ICmpEq, &[Type::I32, Type::V2I32, Type::V4I32]),
    (Op::Select, &[Type::F32, Type::V4I32]),
    (Op::ExtractLane, &[Type::V4I32]),
    (Op::InsertLane, &[Type::V4I32]),
    (Op::Swizzle, &[Type::V2I32]),
    (Op::Splat, &[Type::V4F16]),
    (Op::ReduceAdd, &[Type::V4I16]),
];

/// The size of the smallest allowed feature set under which a guarantee's one goal does not lower.
fn smallest_gap(target: &Target, guarantee: usize) -> Option<u32> {
    let guarantee = &target.lowerings.guarantees[guarantee];
    let gaps = under_each_set(target, |set, lowerer| {
        target.conditions.get(guarantee.when).holds(&[set]).then_some(())?;
        let error = lowerer.cost(Operation::new(guarantee.operations[0]), guarantee.types[0]).err()?;
        assert_ne!(error.kind(), LowerErrorKind::Unsuited);
        Some(set.count_ones())
    });
    gaps.into_iter().flatten().min()
}

#[test]
fn verdicts_and_smallest_sets_agree_with_enumeration() {
    let rounds = rounds(15);
    let (mut rng, mut held, mut failed) = (Rng::with_seed(6), 0, 0);
    for _ in 0..rounds {
        let mut text = String::new();
        for (position, record) in RECORDS.iter().enumerate() {
            if rng.u8(..6) != 0 {
                writeln!(text, "let When = {} in def R{position} : {record};", condition(&mut rng)).unwrap();
            }
        }
        for _ in 0..6 {
            let (op, types) = GOALS[rng.usize(..GOALS.len())];
            let (when, ty) = (condition(&mut rng), types[rng.usize(..types.len())]);
            writeln!(text, "let When = {when} in def : Guarantee<[{}], [{ty}]>;", op.name()).unwrap();
        }

        let (target, found) = check(&text);
        for (position, guarantee) in target.lowerings.guarantees.iter().enumerate() {
            let error = found.iter().find(|it| it.is_error() && it.span() == Some(guarantee.origin.span()));
            let size = error.map(|error| match error.message().split_once("with only the ") {
                Some((_, features)) => features.split(',').count() as u32,
                None => 0,
            });
            assert_eq!(size, smallest_gap(&target, position), "guarantee {position} of\n{text}\n{error:?}");
            *if size.is_some() { &mut failed } else { &mut held } += 1;
        }
    }
    assert!(held >= rounds && failed >= rounds, "{held} held and {failed} failed");
}
