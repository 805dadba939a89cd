//! Templates and matchers are found on a few constants and masks. These tests run them on many others.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::{Assumptions, Op, OpShape, Operation, Type};
use tdgen_verify::{Argument, Inputs, Meaning, Simulator, Value};

use crate::{features, load};

const MASKS_A_TYPE: usize = 150;

struct Bench<'a> {
    target: &'a Target,
    simulator: Simulator<'a>,
    inputs: Inputs,
    rng: Rng,
    runs: usize,
}

impl Bench<'_> {
    fn run(&mut self, operation: Operation<'_>, ty: Type, meaning: &Meaning, arguments: [Argument; 2]) {
        let values = arguments.clone().map(|(Argument::Registers(value) | Argument::Constant(value))| value);
        if !meaning.is_undefined(&values) {
            let results = self.simulator.run(operation, ty, &arguments).unwrap();
            let is_allowed = meaning.allows(&values, &results);
            assert!(is_allowed, "{}: {operation:?} on {arguments:?} gives {results:?}", self.target.name);
            self.runs += 1;
        }
    }

    fn constants(&mut self, op: Op, ty: Type) {
        let (width, result) = (ty.element_bits(), if op.is_comparison() { ty.with_element(Type::I1) } else { ty });
        let meaning = Meaning::operation(&self.target.lowerings, op, &[ty; 2], result, Assumptions::NONE);
        let (rng, sign) = (&mut self.rng, 1u128 << (width - 1));
        let mut numbers = vec![0, 1, 2, 3, 7, u128::from(width / 2), u128::from(width - 1), sign - 1, sign, u128::MAX];
        numbers.extend((0..6).map(|_| rng.u128(..) >> rng.u32(128 - width..128)));
        let mut constants: Vec<Vec<_>> = numbers.iter().map(|&number| vec![Some(number)]).collect();
        for end in [4, width.into(), u128::MAX] {
            constants.push((0..ty.lanes()).map(|_| Some(rng.u128(1..end.max(2)))).collect());
        }
        for lanes in constants {
            let (constant, other) = (Argument::Constant(Value::from_lanes(ty, &lanes)), self.inputs.value(ty));
            self.run(op.into(), ty, &meaning, [Argument::Registers(other.clone()), constant.clone()]);
            self.run(op.into(), ty, &meaning, [constant, Argument::Registers(other)]);
        }
    }

    fn masks(&mut self, ty: Type) {
        let count = ty.lanes();
        for round in 0..MASKS_A_TYPE {
            let (rng, step) = (&mut self.rng, 1 + round as u32 / 6 % (2 * count));
            let lane = |at: u32| match round % 6 {
                0 => rng.u32(..2 * count),
                1 => rng.u32(..count),
                2 => at + count * rng.u32(..2),
                3 => at + step,
                4 => at ^ step,
                _ => at / 2 + at % 2 * count + step / 2,
            };
            let mut mask: Vec<_> = (0..count).map(lane).map(|lane| Some(lane % (2 * count))).collect();
            mask.iter_mut().filter(|_| round % 4 == 0 && rng.bool()).for_each(|lane| *lane = None);
            let arguments = [(); 2].map(|()| Argument::Registers(self.inputs.value(ty)));
            self.run(Operation::shuffle(&mask), ty, &Meaning::shuffle(ty, &mask), arguments);
        }
    }
}

/// Tries these operations and shuffles on each legal type of up to 64 lanes.
fn check(file: &str, cpu: &str, flags: &str, ops: impl Iterator<Item = Op> + Clone) {
    let (target, arena) = (load(&format!("include \"{file}\"")), Bump::new());
    let machine = target.machine(&features(&target, cpu, flags).unwrap(), &arena);
    let simulator = Simulator::new(&target.lowerings, machine).with_noise(1);
    let mut bench = Bench { target: &target, simulator, inputs: Inputs::new(2), rng: Rng::with_seed(3), runs: 0 };
    for ty in machine.legalizer.legal_types().filter(|ty| !ty.is_scalable() && ty.lanes() <= 64) {
        ops.clone().filter(|_| ty.is_int() && ty.element_bits() >= 8).for_each(|op| bench.constants(op, ty));
        if ty.is_vector() {
            bench.masks(ty);
        }
    }
    assert!(bench.runs > 100, "{} runs", bench.runs);
}

#[test]
fn a_plain_machine() {
    check("Plain.td", "", "+simd,+table", [Op::And, Op::AShr, Op::RotL, Op::ICmpUgt].into_iter());
}

#[test]
#[ignore = "takes minutes unless optimized"]
fn the_shipped_targets() {
    let ops = Op::ALL.iter().copied().filter(|op| matches!(op.shape(), OpShape::IntBinary | OpShape::IntCompare));
    let machines = [
        ("x86", "pentium4", ""),
        ("x86", "haswell", "+64bit-mode"),
        ("x86", "icelake-server", "+64bit-mode"),
        ("aarch64", "neoverse-n1", ""),
        ("arm", "cortex-a9", "+neon"),
        ("riscv", "sifive-u74", ""),
        ("systemz", "z15", ""),
        ("wasm", "generic", "+simd128"),
    ];
    for (target, cpu, flags) in machines {
        check(&format!("tdgen/{target}.td"), cpu, flags, ops.clone());
    }
}
