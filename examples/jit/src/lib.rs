//! A JIT for expressions over arrays of `f32`, such as `minimum(a * b, c)`.
//!
//! tdgen picks and encodes the instructions, for any feature set and any number of lanes. What is left is here:
//! [`Expr`] parses, `compile` gives each value a home, and [`Kernel`] adds a loop and runs the result.

mod code;
mod compile;
mod expr;
mod kernel;

pub use expr::Expr;
pub use kernel::Kernel;

/// Any error of this example.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs a kernel on edge values and random ones, and compares each result with plain Rust's. Gives their number.
pub fn check(kernel: &Kernel, expr: &Expr) -> Result<usize> {
    const EDGES: [f32; 9] = [0.0, 1.0, 1.5, 1e-42, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, f32::NAN, 3.0];
    const LENGTH: usize = 10_007;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut element = || {
        let size = if rng.bool() { EDGES[rng.usize(..EDGES.len())] } else { f32::from_bits(rng.u32(..)) };
        if rng.bool() { size } else { -size }
    };
    let arrays: Vec<Vec<f32>> = (0..expr.arrays()).map(|_| (0..LENGTH).map(|_| element()).collect()).collect();

    for (index, actual) in kernel.run(&arrays, LENGTH).into_iter().enumerate() {
        let inputs: Vec<f32> = arrays.iter().map(|array| array[index]).collect();
        let expected = expr.evaluate(&inputs);
        // Arithmetic may give any NaN.
        if actual.to_bits() != expected.to_bits() && !(actual.is_nan() && expected.is_nan()) {
            return Err(format!("on {inputs:?} the code gives {actual:?}, and Rust {expected:?}").into());
        }
    }
    Ok(LENGTH)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use tdgen_targets::x86::{self, Cpu, Features, Inst, Reg, Subtarget};

    use super::*;

    /// Each of these that the host can run. Every x86-64 can run the first.
    fn feature_sets() -> Vec<Features> {
        let host = Features::host().unwrap();
        let levels =
            ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"].map(|name| name.parse::<Cpu>().unwrap().untuned());
        assert!(host.contains_all(levels[0]));
        levels.into_iter().filter(|&level| host.contains_all(level)).chain([host]).collect()
    }

    #[test]
    fn every_feature_set_and_width_gives_the_bits_of_plain_rust() {
        for text in ["minimum(a * b, c)", "maximum(-a, abs(b)) / sqrt(c) - 1.5 + a"] {
            let expr: Expr = text.parse().unwrap();
            for (features, lanes) in
                feature_sets().into_iter().flat_map(|set| [1, 3, 4, 8, 16].map(|lanes| (set, lanes)))
            {
                let checked = Kernel::new(&expr, features, lanes).and_then(|kernel| check(&kernel, &expr));
                checked.unwrap_or_else(|error| panic!("{text} at {lanes} lanes under {features}: {error}"));
            }
        }
    }

    #[test]
    fn a_minimum_keeps_the_payload_of_its_nan() {
        let (expr, nan) = ("minimum(a, b)".parse().unwrap(), f32::from_bits(0xffc0_1234));
        for features in feature_sets() {
            let results = Kernel::new(&expr, features, 8).unwrap().run(&[vec![nan, 1.0], vec![-1.0, nan]], 2);
            assert_eq!(results.iter().map(|result| result.to_bits()).collect::<Vec<_>>(), [nan.to_bits(); 2]);
        }
    }

    /// The host may not run these, but they must encode.
    #[test]
    fn avx512_encodes() {
        let subtarget = Subtarget::new(x86::resolve("x86-64-v4", "+64bit-mode").unwrap()).unwrap();
        for lanes in [1, 3, 4, 8, 16] {
            let expr = "maximum(-a, abs(b)) / minimum(sqrt(c), 1.5)".parse().unwrap();
            let code = compile::compile(&subtarget, &expr, tdgen::Type::F32.vector(lanes).unwrap()).unwrap().code;
            // A scalar takes a blend, and no write mask.
            assert_eq!(code.lines.iter().any(|line| line.contains("{k")), lanes > 1, "{:#?}", code.lines);
        }
    }

    /// The bytes are llvm-mc-22's.
    #[test]
    fn a_write_mask_is_encoded() {
        let subtarget = Subtarget::new(x86::resolve("x86-64-v4", "+64bit-mode").unwrap()).unwrap();
        let mut code = code::Code::new(&subtarget);
        let operands = [Reg::K1, Reg::Xmm3, Reg::Xmm2].map(tdgen::Operand::Register);
        code.push(Inst::VPBLENDMD_128, &[Reg::Xmm1], &operands, None).unwrap();
        assert_eq!(code.lines, ["vpblendmd xmm1 {k1}, xmm2, xmm3"]);
        assert_eq!(code.bytes, [0x62, 0xf2, 0x6d, 0x09, 0x64, 0xcb]);
    }

    #[test]
    fn the_check_notices_a_wrong_kernel() {
        let kernel = Kernel::new(&"maximum(a, b)".parse().unwrap(), Features::host().unwrap(), 4).unwrap();
        assert!(check(&kernel, &"minimum(a, b)".parse().unwrap()).is_err());
    }
}
