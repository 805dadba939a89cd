//! For random operations, types, feature sets and inputs, the sequence gives a result that the operation allows.
//! Where a target guarantees transfers, every other input goes through the sequence for a machine builder.
//!
//! An optimized build tries more cases, and `TDGEN_ROUNDS=100` multiplies those.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::Target;
use tdgen_model::lowering::{Lowerings, Operand, OperandKind};
use tdgen_runtime::{LowerErrorKind, Op, Type};
use tdgen_verify::{Argument, Inputs, Level, Meaning, RunError, Simulator, Value};

use crate::cases::{Case, Form};
use crate::{features, load};

const CASES_A_SET: usize = if cfg!(debug_assertions) { 6 } else { 40 };
const INPUTS_A_CASE: usize = 6;

#[derive(Default, Debug)]
struct Tally {
    runs: usize,
    gaps: Vec<String>,
}

/// Tries `sets` feature sets, each a CPU with some of these features turned on or off.
fn check(name: &str, cpus: &[&str], toggled: &[&str], sets: usize) -> Tally {
    check_under("", name, cpus, toggled, sets)
}

fn check_under(triple: &str, name: &str, cpus: &[&str], toggled: &[&str], sets: usize) -> Tally {
    let rounds: usize = std::env::var("TDGEN_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (target, mut rng, mut tally) =
        (load(&format!("include \"{name}\"")), Rng::with_seed(name.bytes().map(u64::from).sum()), Tally::default());
    for round in 0..sets * rounds {
        let (flags, set) = std::iter::repeat_with(|| {
            let flag = |feature: &&str| ["+", "+", "-"].get(rng.usize(..6)).map(|sign| format!("{sign}{feature}"));
            let flags = toggled.iter().filter_map(flag).collect::<Vec<_>>().join(",");
            features(&target, cpus[round % cpus.len()], &flags).map(|set| (flags, set))
        })
        .find_map(|usable| usable)
        .unwrap();
        let place = format!("{name} --cpu={} --features={flags}", cpus[round % cpus.len()]);
        check_set(&target, triple, &set, &place, &mut rng, &mut tally);
    }
    tally
}

fn check_set(target: &Target, triple: &str, set: &[u64], place: &str, rng: &mut Rng, tally: &mut Tally) {
    let (arena, lowerings) = (Bump::new(), &target.lowerings);
    let machine = target.machine_for(target.features.tables(&arena).triple_named(triple).unwrap(), set, &arena);
    let (mut simulator, mut inputs) =
        (Simulator::new(lowerings, machine).with_noise(rng.u64(..)), Inputs::new(rng.u64(..)));
    let suited = |case: Case| match machine.signature(case.operation(), case.ty) {
        Err(error) if error.kind() == LowerErrorKind::Unsuited => None,
        // A mask register need not exist.
        Err(error) if error.kind() == LowerErrorKind::NoRegister && case.form == Form::Mask => None,
        signature => signature.map(|signature| (Case { op: signature.op, ..case }, signature)).map(Some).unwrap(),
    };
    let cases: Vec<_> =
        std::iter::repeat_with(|| Case::random(lowerings, rng)).filter_map(suited).take(CASES_A_SET).collect();

    let has_transfers = lowerings.machine_guarantees.iter().any(|guarantee| machine.truths.hold(guarantee.when));
    for (case, signature) in cases {
        let index = case.lane.map(|lane| Value::constant(Type::I32, &[lane.into()]));
        let types: Vec<Type> = signature.written_operands.iter().copied().chain(index.iter().map(Value::ty)).collect();
        let meaning = match case.op {
            Op::Shuffle => Meaning::shuffle(case.ty, &case.mask),
            op => Meaning::operation(
                lowerings,
                op,
                &types,
                signature.written_result,
                case.assumptions | lowerings.assumes,
            ),
        };
        for attempt in 0..INPUTS_A_CASE {
            let mut values = inputs.values(&signature.written_operands);
            tame(case.op, &mut values, rng);
            let immediates = choose_immediates(lowerings, case.op, &mut values, rng);
            let constant = (attempt + 1 == INPUTS_A_CASE).then(|| rng.usize(..=values.len()).min(values.len() - 1));
            if let Some(value) = constant.filter(|_| rng.bool()).map(|position| &mut values[position]) {
                *value = value
                    .lane(0)
                    .filter(|_| value.ty().element_bits() <= 128)
                    .map_or(value.clone(), |lane| Value::from_lanes(value.ty(), &[Some(lane)]));
            }
            let argument = |(position, value): (usize, &Value)| match constant == Some(position)
                || immediates.contains(&position)
            {
                true => Argument::Constant(value.clone()),
                false => Argument::Registers(value.clone()),
            };
            let arguments: Vec<_> = values.iter().enumerate().map(argument).collect();
            values.extend(index.clone());
            if meaning.is_undefined(&values) {
                continue;
            }
            simulator.set_level(if has_transfers && attempt % 2 == 1 { Level::Machine } else { Level::Steps });
            match simulator.run(case.operation(), case.ty, &arguments) {
                Ok(results) => {
                    // A meaning's bitcast has lane 0 lowest, and a big-endian one is its mirror image.
                    let is_mirrored = machine.linkage.is_big_endian && case.op == Op::Bitcast;
                    let seen = |all: &[Value]| {
                        all.iter().map(|it| if is_mirrored { it.reversed() } else { it.clone() }).collect::<Vec<_>>()
                    };
                    let (values, results) = (seen(&values), seen(&results));
                    let expected = meaning.evaluate(&values).unwrap();
                    let allowed = meaning.allows(&values, &results[..1]);
                    assert!(allowed, "{place}: {case:?} on {arguments:?} gives {results:?}, not {}", expected[0]);
                    tally.runs += 1;
                }
                // No guarantee covers an opaque intrinsic, which lowers only where its instruction is.
                Err(RunError::Lower(_)) if lowerings.intrinsic(case.op).is_some_and(|it| it.is_opaque) => break,
                // Nor need a flag.
                Err(RunError::Lower(_)) if case.form == Form::Flag => break,
                Err(RunError::Lower(error)) if error.kind() == LowerErrorKind::NoLowering => {
                    tally.gaps.push(format!("{place}: {error}"));
                    break;
                }
                Err(error) => panic!("{place}: {case:?} on {arguments:?}: {error}"),
            }
        }
    }
}

/// Gives each immediate of an intrinsic a value in its range, and says which operands those are.
fn choose_immediates(lowerings: &Lowerings, op: Op, values: &mut [Value], rng: &mut Rng) -> Vec<usize> {
    let operands = lowerings.intrinsic(op).map_or(&[][..], |intrinsic| &intrinsic.operands);
    let choose = |(position, operand): (usize, &Operand)| {
        let OperandKind::Immediate { lo, hi } = operand.kind else { return None };
        values[position] = Value::constant(values[position].ty(), &[rng.i64(lo..=hi)]);
        Some(position)
    };
    operands.iter().enumerate().filter_map(choose).collect()
}

/// Brings most counts, indices and divisors into range, as a result that is poison or undefined checks nothing.
fn tame(op: Op, values: &mut [Value], rng: &mut Rng) {
    let (first, last) = (values[0].ty(), values.len() - 1);
    let mut lanes = |pick: &dyn Fn(&mut Rng, usize) -> Option<u128>| {
        (0..values[last].ty().lanes() as usize).map(|lane| pick(rng, lane)).collect::<Vec<_>>()
    };
    let tamed = match op {
        Op::Shl | Op::LShr | Op::AShr => lanes(&|rng, _| Some(rng.u32(..first.element_bits()).into())),
        Op::Swizzle => lanes(&|rng, _| Some(rng.u32(..first.lanes() + 2).into())),
        _ if op.index_operand() == Some(last) => lanes(&|rng, _| Some(rng.u32(..first.lanes()).into())),
        Op::SDiv | Op::UDiv | Op::SRem | Op::URem | Op::Intrinsic(_) => {
            lanes(&|_, lane| values[last].lane(lane).map(|lane| lane.max(1)))
        }
        _ => return,
    };
    if rng.u8(..8) > 0 {
        values[last] = Value::from_lanes(values[last].ty(), &tamed);
    }
}

/// On a machine that has a base of integer instructions, nothing is missing.
fn check_complete(name: &str, cpus: &[&str], toggled: &[&str], sets: usize) {
    let tally = check(name, cpus, toggled, sets);
    assert!(tally.gaps.is_empty(), "{} gaps:\n{}", tally.gaps.len(), tally.gaps[..tally.gaps.len().min(20)].join("\n"));
    assert!(tally.runs > sets * CASES_A_SET * INPUTS_A_CASE / 2, "only {} runs", tally.runs);
}

#[test]
fn plain() {
    let features = ["narrow", "wide", "bytes", "carry", "fp", "simd", "short", "masks", "widens", "soft", "table"];
    check_complete("Plain.td", &[""], &features, 8);
}

#[test]
fn big_endian() {
    let tally =
        check_under("plain-be", "PlainBigEndian.td", &[""], &["wide", "fp", "simd", "short", "masks", "table"], 16);
    assert!(tally.gaps.is_empty() && tally.runs > 8 * CASES_A_SET * INPUTS_A_CASE, "{tally:?}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn systemz_under_its_triple() {
    let tally = check_under("s390x-linux-gnu", "tdgen/systemz.td", &["z15", "z10", "z13", "z17"], &[], 8);
    assert!(tally.gaps.is_empty() && tally.runs > 4 * CASES_A_SET * INPUTS_A_CASE, "{tally:?}");
}

#[test]
fn odd_registers() {
    let tally = check("Odd.td", &["cpu24", "cpu7", "cpu40", "cpu12"], &["simd"], 4);
    assert!(tally.runs > 4 * CASES_A_SET * INPUTS_A_CASE / 2, "only {} runs, and gaps {:#?}", tally.runs, tally.gaps);
}

#[test]
fn toy() {
    let tally = check("Toy.td", &["micro", "base", "big"], &["fp", "half", "min"], 6);
    assert!(tally.runs > CASES_A_SET, "only {} runs", tally.runs);
}

#[test]
fn arm() {
    let cpus = ["cortex-a9", "cortex-m0", "cortex-a55", "cortex-m4", "arm7tdmi", "cortex-a15"];
    check_complete(
        "tdgen/arm.td",
        &cpus,
        &["neon", "fp16", "fullfp16", "fp64", "vfp4", "hwdiv", "bf16", "half-vectors"],
        6,
    );
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn aarch64() {
    check_complete("tdgen/aarch64.td", &["generic", "neoverse-v2"], &["neon", "fullfp16", "cssc", "bf16"], 2);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn riscv() {
    check_complete("tdgen/riscv.td", &["generic-rv64", "generic-rv32"], &["m", "f", "d", "zbb", "zfh", "zfa", "v"], 2);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn systemz() {
    check_complete("tdgen/systemz.td", &["z15", "z10", "z13", "z17"], &[], 2);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn wasm() {
    check_complete("tdgen/wasm.td", &["bleeding-edge", "mvp"], &["simd128", "sign-ext", "relaxed-simd"], 2);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimized")]
fn x86() {
    let cpus = ["x86-64", "haswell", "sapphirerapids", "nehalem", "sandybridge", "skylake-avx512"];
    check_complete("tdgen/x86.td", &cpus, &["64bit-mode", "f16c", "popcnt", "prefer-256-bit"], 3);
}
