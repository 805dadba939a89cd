//! The shipped tables of sequences: who gets one, and that it holds what the search gives.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_build::programs::{Programs, Source, feature_sets};
use tdgen_conformance::load;
use tdgen_model::Target;
use tdgen_runtime::lower::Lowerer;
use tdgen_runtime::{Arg, Op, OpShape, Operation, ProgramCache, ProgramTable, Type};

fn shipped(name: &str) -> (Target, Programs) {
    let target = load(name);
    let programs = Source::Automatic.programs(&target, |warning| panic!("{warning}")).unwrap();
    (target, programs)
}

fn sets(target: &Target, name: &str) -> Vec<Vec<u64>> {
    feature_sets(target, &[name.to_owned()]).unwrap()
}

#[test]
fn every_cpu_has_a_table() {
    let modes = [("x86", "*,+64bit-mode"), ("arm", "*,+thumb-mode")];
    for (name, cpus) in tdgen_descriptions::targets().map(|name| (name, "*")).chain(modes) {
        let (target, programs) = shipped(name);
        let sets = sets(&target, cpus);
        assert!(sets.len() >= 4);
        let has_table = |set: &Vec<u64>| programs.class_of(&target, set).is_some();
        assert!(sets.iter().all(has_table), "the table of {name} is out of date; docs/tables.md says how to write it");
    }
}

/// Lowers a share of all that a table holds, once from the table and once by searching.
fn compare(name: &str, set: &str, share: f64) {
    let ((target, programs), arena, caches) = (shipped(name), Bump::new(), [(); 2].map(|()| ProgramCache::default()));
    let features = &sets(&target, set)[0];
    let (machine, table) = (target.machine(features, &arena), ProgramTable::new(programs.table()));
    let from_table = Lowerer { machine, table: &table, class: programs.class_of(&target, features), cache: &caches[0] };
    assert!(from_table.class.is_some(), "{name} has no table for {set}");

    let (mut rng, mut compared) = (Rng::with_seed(1), 0);
    let mut agree = |operation: Operation<'_>, ty, args: &[Arg<'_, ()>]| {
        let searched = Lowerer::searching(machine, &caches[1]).listing(operation, ty, args);
        compared += usize::from(searched.is_ok());
        assert_eq!(from_table.listing(operation, ty, args), searched, "{name} {set}: {operation:?} {ty} {args:?}");
    };
    let types: Vec<Type> = machine.legalizer.legal_types().filter(|ty| !ty.is_scalable() && ty.lanes() <= 64).collect();
    for (op, &ty) in target.lowerings.operations().flat_map(|op| types.iter().map(move |ty| (op, ty))) {
        if rng.f64() >= share {
            continue;
        }
        agree(op.into(), ty, &[]);
        match op.shape() {
            OpShape::Conversion => types.iter().for_each(|&to| agree(Operation::new(op).to(to), ty, &[])),
            OpShape::IntBinary | OpShape::IntCompare => {
                for number in [0, 1, 7, u128::MAX, rng.u128(..)] {
                    agree(op.into(), ty, &[Arg::Registers(&[]), Arg::Splat(number)]);
                    agree(op.into(), ty, &[Arg::Splat(number)]);
                }
                let bytes: Vec<u8> = (0..ty.bits().div_ceil(8)).map(|_| rng.u8(..)).collect();
                agree(op.into(), ty, &[Arg::Registers(&[]), Arg::Constant(&bytes)]);
            }
            _ if op == Op::Shuffle => (0..100).for_each(|_| {
                let mask: Vec<_> = (0..ty.lanes()).map(|_| Some(rng.u32(..2 * ty.lanes()))).collect();
                agree(Operation::shuffle(&mask), ty, &[]);
            }),
            _ => agree(Operation::new(op).lane(rng.u32(..ty.lanes())), ty, &[]),
        }
    }
    assert!(compared > 50, "only {compared} sequences were compared");
}

#[test]
fn a_sample_of_a_table_is_what_the_search_gives() {
    compare("x86", "haswell,+64bit-mode", 0.02);
    compare("aarch64", "neoverse-n1", 0.03);
}

#[test]
#[ignore = "takes minutes unless optimized"]
fn whole_tables_are_what_the_search_gives() {
    // Most of these share entries with a class that was searched before them.
    let machines = [
        ("x86", "haswell,+64bit-mode"),
        ("x86", "znver4,+64bit-mode"),
        ("x86", "core2"),
        ("aarch64", "neoverse-n1"),
        ("aarch64", "apple-m4"),
        ("arm", "cortex-a55,+thumb-mode"),
        ("arm", "cortex-m0"),
        ("riscv", "sifive-p450"),
        ("systemz", "z17"),
        ("wasm", "bleeding-edge"),
    ];
    machines.into_iter().for_each(|(name, set)| compare(name, set, 1.0));
}
