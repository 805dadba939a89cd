//! Programs of a small structured language, which are both evaluated and compiled.

mod building;
mod comparison;
mod evaluation;
mod extremes;
mod forwarding;
mod idioms;
mod random;
mod syntax;

use std::ops::Range;

use tdgen_compile::Allocator;
use tdgen_runtime::Type;

use crate::machine::Machine;
use comparison::{Form, compare};
use random::Generator;
use syntax::Program;

const BOTH_ALLOCATORS: [Form; 2] = [Form::Object(Allocator::Backtracking), Form::Object(Allocator::SinglePass)];
const EVERY_FORM: [Form; 3] = [BOTH_ALLOCATORS[0], BOTH_ALLOCATORS[1], Form::Assembly];

pub(crate) fn random_functions(machine: &Machine) {
    compare(machine, &random(seeds()), &BOTH_ALLOCATORS);
}

pub(crate) fn random_idioms(machine: &Machine) {
    compare(machine, &seeds().map(idioms::program).collect::<Vec<_>>(), &BOTH_ALLOCATORS[..1]);
}

pub(crate) fn assembly(machine: &Machine) {
    compare(machine, &random(0..20), &[BOTH_ALLOCATORS[0], Form::Assembly]);
}

/// No short branch of x86 passes 128 bytes, nor one of RISC-V 4 KiB. At 1 MiB end the branches and the loads of
/// constants of aarch64, and the short jump of RISC-V.
pub(crate) fn far_branches(machine: &Machine) {
    let lengths = (1..40).chain((400..1200).step_by(50));
    compare(machine, &lengths.map(|steps| extremes::long_loop(steps, Type::I64)).collect::<Vec<_>>(), &EVERY_FORM);
    let least = if machine.architecture == "x86_64" { 1 << 12 } else { (1 << 20) + (1 << 12) };
    // A step takes four instructions of four bytes on aarch64, and more on riscv.
    let steps = match machine.architecture {
        "aarch64" => 66_000,
        "riscv64" => 50_000,
        _ => 1000,
    };
    let sizes = compare(machine, &[extremes::long_loop(steps, Type::V4I64)], &[EVERY_FORM[0], Form::Assembly]);
    assert!(sizes.iter().all(|&size| size > least), "{sizes:?}");
}

pub(crate) fn large_frames(machine: &Machine) {
    let sizes = [2000, 4000, 4096, 5000, 33_000, 70_000, 5 << 20, (16 << 20) - 16_384];
    let with_slots = (0..).zip(sizes).map(|(seed, bytes)| extremes::with_slots(Generator::program(seed), bytes));
    compare(machine, &with_slots.chain([extremes::crowded(2200)]).collect::<Vec<_>>(), &EVERY_FORM);
}

fn random(seeds: Range<u64>) -> Vec<Program> {
    seeds.map(Generator::program).collect()
}

/// `TDGEN_SEEDS=100..5000` tries other programs.
fn seeds() -> Range<u64> {
    std::env::var("TDGEN_SEEDS").map_or(0..100, |text| {
        let (first, end) = text.split_once("..").expect("TDGEN_SEEDS is a range");
        first.parse().unwrap()..end.parse().unwrap()
    })
}
