//! Multiplication, division and remainder by constants.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_runtime::lower::{Lowerer, ProgramCache};
use tdgen_runtime::{Arg, Assumptions, Op, Type};
use tdgen_verify::{Argument, Inputs, Meaning, Simulator, Value};

use crate::{features, load};

const DIVISIONS: [Op; 4] = [Op::UDiv, Op::SDiv, Op::URem, Op::SRem];

/// Runs each operation by each constant on the dividends that go with it.
fn check(ty: Type, constants: &[Value], mut dividends: impl FnMut(&Value) -> Vec<Value>) {
    let (target, arena) = (load("include \"tdgen/aarch64.td\""), Bump::new());
    let machine = target.machine(&features(&target, "generic", "").unwrap(), &arena);
    let (mut simulator, mut runs) = (Simulator::new(&target.lowerings, machine).with_noise(1), 0);
    for op in DIVISIONS.into_iter().chain([Op::Mul]) {
        let meaning = Meaning::operation(&target.lowerings, op, &[ty; 2], ty, Assumptions::NONE);
        for constant in constants {
            for dividend in dividends(constant) {
                let arguments = [Argument::Registers(dividend.clone()), Argument::Constant(constant.clone())];
                let Ok(expected) = meaning.evaluate(&[dividend, constant.clone()]) else { continue };
                assert_eq!(simulator.run(op.into(), ty, &arguments).unwrap(), expected, "{op:?} {arguments:?}");
                runs += 1;
            }
        }
    }
    assert!(runs > 4 * constants.len(), "{runs} runs");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn every_byte_by_every_byte() {
    let ty = Type::V16I8;
    let constants: Vec<_> = (1..256).map(|number| Value::constant(ty, &[number])).collect();
    let sixteen = |first: i64| Value::constant(ty, &Vec::from_iter(first * 16..first * 16 + 16));
    check(ty, &constants, |_| (0..16).map(sixteen).collect());
}

/// A multiplier that is slightly off shows first beside the greatest multiple of the divisor.
#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn wide_and_odd_integers_and_lanes_that_differ() {
    let (mut rng, mut inputs) = (Rng::with_seed(1), Inputs::new(2));
    for name in ["i7", "i32", "i33", "i64", "i100", "i128", "i200", "v8i16", "v3i32", "v2i64"] {
        let ty: Type = name.parse().unwrap();
        let (width, lanes) = (ty.element_bits().min(128), ty.lanes() as usize);
        let mut lane = |_| Some((rng.u128(..) >> rng.u32(128 - width..128)).max(1));
        let constants: Vec<_> =
            (0..40).map(|_| Value::from_lanes(ty, &Vec::from_iter((0..lanes).map(&mut lane)))).collect();
        check(ty, &constants, |constant| {
            let near = |spare: u32, below: u128| {
                let multiple = |lane| constant.lane(lane).map(|by| (u128::MAX >> (128 - width + spare)) / by * by);
                Value::from_lanes(ty, &Vec::from_iter((0..lanes).map(|lane| Some(multiple(lane)?.wrapping_sub(below)))))
            };
            vec![near(0, 0), near(0, 1), near(1, 0), near(1, 1), inputs.value(ty), inputs.value(ty)]
        });
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn no_divider_is_used() {
    let machines = [
        ("x86", "haswell", "+64bit-mode"),
        ("x86", "pentium4", ""),
        ("aarch64", "generic", ""),
        ("arm", "cortex-a15", ""),
        ("riscv", "sifive-u74", ""),
        ("systemz", "z15", ""),
    ];
    for (name, cpu, flags) in machines {
        let (target, arena, cache) =
            (load(&format!("include \"tdgen/{name}.td\"")), Bump::new(), ProgramCache::default());
        let lowerer = Lowerer::searching(target.machine(&features(&target, cpu, flags).unwrap(), &arena), &cache);
        for (op, ty) in
            DIVISIONS.into_iter().flat_map(|op| [Type::I8, Type::I32, Type::I64, Type::V8I16].map(|ty| (op, ty)))
        {
            for divisor in [3, 7, 8, 10, 100, -5i128 as u128] {
                let listing =
                    lowerer.listing(op.into(), ty, &[Arg::<()>::Registers(&[]), Arg::Splat(divisor)]).unwrap();
                let divides =
                    |step: &String| ["div", "rem", "call", "dsgr", "dlgr"].iter().any(|word| step.contains(word));
                assert!(!listing.steps.iter().any(divides), "{cpu}: {op:?} {ty} by {divisor}:\n{listing}");
            }
        }
    }
}
