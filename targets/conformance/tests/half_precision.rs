//! Arithmetic on 16-bit floats, computed in `f32` and rounded again, is right on every input.
//!
//! The judge rounds nothing. It checks, in `f64` arithmetic that is exact, that the true result lies between the
//! midpoints on either side of the computed one.

use std::thread;

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, Type};
use tdgen_verify::{Meaning, Value};

struct Format {
    ty: Type,
    fraction: u32,
    bias: u32,
    infinity: usize,
    /// Each bit pattern's value.
    values: Vec<f32>,
    /// For each magnitude, the least and the greatest number that rounds to it, ties aside.
    bounds: Vec<[f64; 2]>,
}

impl Format {
    fn new(ty: Type) -> Self {
        let fraction = ty.fraction_bits().unwrap();
        let (bias, infinity) = ((1 << (14 - fraction)) - 1, 0x8000 - (1 << fraction));
        // Infinity reads here as the next power of two, half way to which is where rounding overflows.
        let size = |bits: usize| {
            let (field, low) = (bits as i32 >> fraction, bits % (1 << fraction));
            let significand = if field == 0 { low } else { low + (1 << fraction) };
            significand as f64 * 2f64.powi(field.max(1) - bias as i32 - fraction as i32)
        };
        let value = |bits: usize| {
            let magnitude = match (bits % 0x8000).cmp(&infinity) {
                std::cmp::Ordering::Less => size(bits % 0x8000) as f32,
                std::cmp::Ordering::Equal => f32::INFINITY,
                std::cmp::Ordering::Greater => f32::NAN,
            };
            if bits < 0x8000 { magnitude } else { -magnitude }
        };
        let above = |bits| if bits == infinity { f64::MAX.sqrt() } else { size(bits).midpoint(size(bits + 1)) };
        let bounds = (0..=infinity).map(|bits| [if bits == 0 { 0.0 } else { above(bits - 1) }, above(bits)]).collect();
        Self { ty, fraction, bias, infinity, values: (0..0x10000).map(value).collect(), bounds }
    }

    /// The bits of the nearest magnitude.
    fn narrow(&self, wide: f32) -> usize {
        let (bits, dropped, rebias) = (wide.abs().to_bits(), 23 - self.fraction, (127 - self.bias) << 23);
        if bits < rebias + (1 << 23) {
            // The last place of this number is that of a denormal, so the machine's addition rounds to one.
            let anchor = rebias + ((dropped + 1) << 23);
            return ((wide.abs() + f32::from_bits(anchor)).to_bits() - anchor) as usize;
        }
        let rounded = (bits - rebias + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
        self.infinity.min(rounded as usize)
    }

    /// How many pairs `compute` gets wrong. `excess` has the sign of the true magnitude less its last argument.
    fn wrong_results(
        &self,
        seconds: &[f32],
        compute: impl Fn(f32, f32) -> f32 + Sync,
        outline: impl Fn(f64, f64) -> f64 + Sync,
        excess: impl Fn(f64, f64, f64) -> f64 + Sync,
    ) -> usize {
        let is_right = |a: f32, b: f32| {
            let (result, a, b) = (compute(a, b), f64::from(a), f64::from(b));
            let outline = outline(a, b);
            if outline == 0.0 || !outline.is_finite() {
                return f64::from(result).to_bits() == outline.to_bits() || result.is_nan() && outline.is_nan();
            }
            let magnitude = self.narrow(result);
            let [low, high] = self.bounds[magnitude].map(|bound| excess(a, b, bound));
            let is_nearest =
                if magnitude.is_multiple_of(2) { low >= 0.0 && high <= 0.0 } else { low > 0.0 && high < 0.0 };
            is_nearest && result.is_sign_negative() == outline.is_sign_negative()
        };
        let count = |firsts: &[f32]| {
            firsts.iter().map(|&a| seconds.iter().filter(|&&b| !is_right(a, b)).count()).sum::<usize>()
        };
        let share = self.values.len().div_ceil(thread::available_parallelism().unwrap().get());
        thread::scope(|scope| {
            let threads: Vec<_> = self.values.chunks(share).map(|firsts| scope.spawn(|| count(firsts))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).sum()
        })
    }
}

/// The greater term and the bound are close, so their difference is exact.
fn sum_excess(a: f64, b: f64, bound: f64) -> f64 {
    let (great, small) = if a.abs() >= b.abs() { (a, b) } else { (b, a) };
    (great.abs() - bound) + small * great.signum()
}

fn sweep(ty: Type) {
    let format = Format::new(ty);
    let all = &format.values;
    let wrong = [
        format.wrong_results(all, |a, b| a + b, |a, b| a + b, sum_excess),
        format.wrong_results(all, |a, b| a * b, |a, b| a * b, |a, b, bound| (a * b).abs() - bound),
        format.wrong_results(all, |a, b| a / b, |a, b| a / b, |a, b, bound| a.abs() - bound * b.abs()),
        format.wrong_results(&[0.0], |a, _| a.sqrt(), |a, _| a.sqrt(), |a, _, bound| a - bound * bound),
    ];
    assert_eq!(wrong, [0; 4], "add, multiply, divide, square root");
}

#[test]
#[ignore = "needs an optimized build"]
fn f16_through_f32_is_right_on_every_input() {
    sweep(Type::F16);
}

#[test]
#[ignore = "needs an optimized build"]
fn bf16_through_f32_is_right_on_every_input() {
    sweep(Type::BF16);
}

#[test]
fn the_judge_sees_a_second_rounding_that_matters() {
    let (format, tiny) = (Format::new(Type::BF16), 2f32.powi(-100));
    let excess = |a: f64, b: f64, bound: f64| ((a * b).abs() - bound) + f64::from(tiny) * (a * b).signum();
    let only_normal = |a: f64, b: f64| if (1.0..4.0).contains(&a) { a * b } else { f64::NAN };
    let fused = |a: f32, b: f32| if (1.0..4.0).contains(&a) { a.mul_add(b, tiny) } else { f32::NAN };
    assert_eq!(format.wrong_results(&[1.0], fused, only_normal, excess), 0);
    assert!(format.wrong_results(&[1.5], fused, only_normal, excess) > 0);
}

#[test]
fn the_conversions_here_are_the_evaluators() {
    for format in [Type::F16, Type::BF16].map(Format::new) {
        let convert = |op, from, to| {
            let meaning = Meaning::operation(&Lowerings::default(), op, &[from], to, Assumptions::NONE);
            move |bits: u32| {
                meaning.evaluate(&[Value::from_lanes(from, &[Some(bits.into())])]).unwrap()[0].lane(0).unwrap()
            }
        };
        let (extend, truncate) = (convert(Op::FpExt, format.ty, Type::F32), convert(Op::FpTrunc, Type::F32, format.ty));
        for bits in 0..format.infinity {
            assert_eq!(extend(bits as u32), format.values[bits].to_bits().into());
            let tie = format.bounds[bits][1] as f32;
            for wide in [tie.next_down(), tie, tie.next_up()] {
                assert_eq!(truncate(wide.to_bits()), format.narrow(wide) as u128, "{wide} to {}", format.ty);
            }
        }
    }
}
