//! The instructions for a move put its bits where it says, and those for a constant give that constant.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::coverage;
use tdgen_runtime::{ClassId, Move, Register, Type};
use tdgen_verify::{Inputs, Simulator, Value};

use crate::{features, load};

/// How many moves are tried between each two kinds of register, and a tenth of the constants for each kind.
const CASES: usize = if cfg!(debug_assertions) { 1 } else { 24 };

/// Most moves are of lanes. The others have any width and place.
fn random_move(rng: &mut Rng, from: u32, to: u32) -> (u32, u32, u32) {
    if rng.u8(..4) == 0 {
        let width = rng.u32(1..=from.min(to));
        return (rng.u32(..=from - width), rng.u32(..=to - width), width);
    }
    let widest = from.min(to).ilog2();
    let width = 1 << rng.u32(widest.min(3)..=widest);
    (rng.u32(..from / width) * width, rng.u32(..to / width) * width, width)
}

/// A constant that repeats with some period. Many of its bytes are zero or all ones.
fn random_constant(rng: &mut Rng, ty: Type) -> Value {
    let (period, usual) = (1 << rng.u32(..7), if rng.bool() { 0 } else { 0xff });
    let pattern: Vec<u8> = (0..period).map(|_| if rng.u8(..3) == 0 { rng.u8(..) } else { usual }).collect();
    Value::from_le_bytes(ty, &pattern.into_iter().cycle().take(ty.bits().div_ceil(8) as usize).collect::<Vec<_>>())
}

fn bits(value: &Value) -> Vec<bool> {
    let bytes = value.to_le_bytes();
    (0..value.ty().bits() as usize).map(|at| bytes[at / 8] >> (at % 8) & 1 != 0).collect()
}

fn check(name: &str, sets: &[(&str, &str)]) {
    let target = load(&format!("include \"tdgen/{name}.td\""));
    for (seed, &(cpu, flags)) in (0..).zip(sets).take(if cfg!(debug_assertions) { 1 } else { sets.len() }) {
        let (arena, set) = (Bump::new(), features(&target, cpu, flags).unwrap());
        let machine = target.machine(&set, &arena);
        let legal = machine.legalizer.legal_types().filter(|ty| !ty.is_scalable());
        let mut kinds: Vec<Register<ClassId>> =
            legal.map(|ty| Register::of(ty, machine.legalizer.class_of(ty).unwrap())).collect();
        kinds.sort_by_key(|kind| (kind.class, kind.ty.bits()));
        kinds.dedup_by_key(|kind| (kind.class, kind.ty.bits()));

        let mut simulator = Simulator::new(&target.lowerings, machine).with_noise(seed);
        let (mut rng, mut inputs) = (Rng::with_seed(seed), Inputs::new(seed));
        for &to in &kinds {
            assert!(machine.spill(to).is_some(), "{cpu} {flags}: {to:?} cannot be spilled");
            for constant in std::iter::repeat_with(|| random_constant(&mut rng, to.ty)).take(10 * CASES) {
                assert_eq!(
                    bits(&simulator.run_constant(to.class, &constant).unwrap()),
                    bits(&constant),
                    "{cpu} {flags}"
                );
            }
            for from in kinds.iter().cycle().take(kinds.len() * CASES) {
                let (from_bit, to_bit, width) = random_move(&mut rng, from.ty.bits(), to.ty.bits());
                let (source, base) = (inputs.value(from.ty), rng.bool().then(|| inputs.value(to.ty)));
                let moved =
                    Move::new((from.class, &source), from_bit, to_bit, width, base.as_ref().map(|it| (to.class, it)));
                let place = format!("{cpu} {flags}: {moved:?} to {to:?}");
                let result = bits(&simulator.run_move(to, moved).unwrap_or_else(|error| panic!("{place}: {error}")));

                let mut expected = base.as_ref().map_or_else(|| result.clone(), bits);
                let [from_bit, to_bit, width] = [from_bit, to_bit, width].map(|number| number as usize);
                expected[to_bit..][..width].copy_from_slice(&bits(&source)[from_bit..][..width]);
                assert_eq!(result, expected, "{place}");
            }
        }
    }
    if !cfg!(debug_assertions) {
        assert_eq!(target.lowerings.machine_guarantees.len(), 1);
        assert_eq!(coverage::check_slow_guarantees(&target), []);
    }
}

#[test]
fn aarch64() {
    check("aarch64", &[("generic", ""), ("generic", "-fp-armv8")]);
}

#[test]
fn arm() {
    let others = [("cortex-a55", "+thumb-mode"), ("cortex-m0", ""), ("cortex-m4", ""), ("arm7tdmi", "+thumb-mode")];
    check("arm", &[&[("cortex-a9", "+neon,+half-vectors")], &others[..]].concat());
}

#[test]
fn riscv() {
    check("riscv", &[("generic-rv32", "+d,+zfh"), ("generic-rv64", "+d,+zfh"), ("generic-rv32", "+zdinx")]);
}

#[test]
fn systemz() {
    check("systemz", &[("z13", ""), ("z10", ""), ("z16", "")]);
}

#[test]
fn wasm() {
    check("wasm", &[("generic", "+simd128"), ("mvp", "")]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn x86() {
    let cpus = ["pentium4", "nehalem", "sandybridge", "haswell", "knl", "sapphirerapids"];
    check("x86", &cpus.into_iter().flat_map(|cpu| [(cpu, ""), (cpu, "+64bit,+64bit-mode")]).collect::<Vec<_>>());
}
