//! Guarantees on random descriptions, against really lowering each goal under each feature set.

use std::fmt::Write;

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::condition::Truths;
use tdgen_runtime::lower::{Lowerer, Machine, ProgramCache};
use tdgen_runtime::{Legalizer, LowerErrorKind, Op, Operation, Type};

use crate::check;

const FEATURES: [&str; 4] = ["Fp", "Simd", "Half", "Tiny"];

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

fn condition(rng: &mut Rng) -> String {
    let (count, operator) = (rng.usize(..3), if rng.bool() { "all_of" } else { "any_of" });
    let literal = |_| format!("({} {})", if rng.u8(..3) == 0 { "not" } else { "all_of" }, FEATURES[rng.usize(..4)]);
    let literals: Vec<_> = (0..count).map(literal).collect();
    format!("({} {})", if count == 0 { "all_of" } else { operator }, literals.join(", "))
}

/// The size of the smallest allowed feature set under which a guarantee's one goal does not lower.
fn smallest_gap(target: &Target, guarantee: usize) -> Option<u32> {
    let (arena, guarantee) = (Bump::new(), &target.lowerings.guarantees[guarantee]);
    let (tables, types) = (target.lowerings.tables(&target.types, &arena), target.types.tables(&arena));
    let is_promised = |&set: &u64| {
        let bits: Vec<u16> = (0..4).filter(|bit| set >> bit & 1 != 0).collect();
        target.features.closure(&bits) == [set]
            && target.features.constraints.iter().all(|constraint| constraint.holds.holds(&[set]))
            && target.conditions.get(guarantee.when).holds(&[set])
    };
    let fails = |&set: &u64| {
        let (truths, cache) = (target.conditions.truths(&[set]), ProgramCache::default());
        let legalizer = Legalizer::new(&types, |guard| Truths(&truths).hold(guard));
        let lowerer = Lowerer::searching(Machine::new(&tables, &legalizer, Truths(&truths)), &cache);
        let cost = lowerer.cost(Operation::new(guarantee.operations[0]), guarantee.types[0]);
        cost.inspect_err(|error| assert_ne!(error.kind(), LowerErrorKind::Unsuited)).is_err()
    };
    let mut sets: Vec<u64> = (0..16).filter(is_promised).collect();
    sets.sort_by_key(|set| set.count_ones());
    sets.into_iter().find(fails).map(u64::count_ones)
}

#[test]
fn verdicts_and_smallest_sets_agree_with_enumeration() {
    let rounds = std::env::var("TDGEN_ROUNDS").map_or(15, |rounds| rounds.parse().unwrap());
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
