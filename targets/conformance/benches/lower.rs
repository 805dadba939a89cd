//! The time of `lower` on x86, beside calling the same builder directly with the same steps.

use std::hint::black_box;
use std::time::Instant;

use tdgen_runtime::{Arg, Builder, Call, Move, Op, Operand, Operation, Register, Type};
use tdgen_targets::x86::{self, CallingConv, Inst, RegisterClass, Subtarget};

/// Appends each instruction to a buffer, as the lightest real builder would.
#[derive(Default)]
struct Buffer {
    values: u32,
    steps: Vec<(Inst, u32, [Operand<u32>; 4], usize)>,
}

impl Builder<Inst> for Buffer {
    type Value = u32;

    fn new_value(&mut self, _: Register<RegisterClass>) -> u32 {
        self.values = self.values.wrapping_add(1);
        self.values
    }

    fn instruction(&mut self, inst: Inst, results: &[u32], operands: &[Operand<u32>]) {
        let mut kept = [Operand::Flag; 4];
        kept[..operands.len()].copy_from_slice(operands);
        self.steps.push((inst, results[0], kept, operands.len()));
    }

    fn constant(&mut self, _: u32, bytes: &[u8]) {
        black_box(bytes);
    }

    fn move_bits(&mut self, _: u32, bits: Move<u32>) {
        black_box(bits);
    }

    fn call(&mut self, _: &[u32], call: Call<'_, u32, CallingConv>) {
        black_box(call);
    }
}

/// The fastest of seven passes, in nanoseconds a call.
fn time(calls: u32, mut call: impl FnMut()) -> f64 {
    let pass = |_| {
        let start = Instant::now();
        (0..calls).for_each(|_| call());
        start.elapsed()
    };
    (0..7).map(pass).min().expect("there are passes").as_secs_f64() * 1e9 / f64::from(calls)
}

fn main() {
    let features = x86::resolve("haswell", "+64bit-mode").expect("these names are known");
    let (a, b, mask) = (Arg::Registers(&[0]), Arg::Registers(&[1]), [3, 4, 1, 6].map(Some));
    let cases = [
        ("fadd v8f32", Op::FAdd.into(), Type::V8F32, [a, b]),
        ("fminimum v8f32", Op::FMinimum.into(), Type::V8F32, [a, b]),
        ("sadd_sat v4i32", Op::SAddSat.into(), Type::V4I32, [a, b]),
        ("shl v4i32 by 3", Op::Shl.into(), Type::V4I32, [a, Arg::Splat(3)]),
        ("shuffle v4i32", Operation::shuffle(&mask), Type::V4I32, [a, b]),
    ];
    println!(
        "{:16} {:>12} {:>9} {:>9} {:>9} {:>11}",
        "", "instructions", "first ns", "later ns", "direct ns", "allocations"
    );
    for (name, operation, ty, args) in cases {
        let (mut buffer, mut copy) = (Buffer::default(), Buffer::default());
        let mut lower = |subtarget: &Subtarget| {
            buffer.steps.clear();
            black_box(subtarget.lower(black_box(operation), black_box(ty), &args, &mut buffer).expect("it lowers"));
        };
        let new = || Subtarget::new(features).expect("a CPU meets the constraints");
        let (first, subtarget) = (time(5, || lower(&new())), new());
        let later = time(if first > 1e5 { 2_000 } else { 20_000 }, || lower(&subtarget));
        let allocations = allocation_counter::measure(|| lower(&subtarget)).count_total;
        let direct = time(20_000, || {
            copy.steps.clear();
            for (inst, result, operands, count) in black_box(&buffer.steps) {
                copy.instruction(*inst, &[*result], &operands[..*count]);
            }
        });
        println!("{name:16} {:12} {first:9.0} {later:9.0} {direct:9.0} {allocations:11}", buffer.steps.len());
    }
}
