//! A JIT for expressions over arrays of `f32`, on x86-64 and aarch64. It prints the code, and checks it against Rust.
//!
//! `cargo run -p tdgen-example-jit -- "minimum(a * b, c)" 8` computes that expression eight lanes at a time.

mod expr;
mod kernel;

use std::process::ExitCode;

use expr::Expr;
use kernel::Kernel;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1);
    let outcome = run(args.next().as_deref().unwrap_or("minimum(a * b, c)"), args.next().as_deref().unwrap_or("8"));
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(expression: &str, lanes: &str) -> Result<()> {
    let expr = expression.parse()?;
    let kernel = Kernel::new(&expr, lanes.parse().map_err(|_| format!("`{lanes}` is no number of lanes"))?)?;
    println!("{}\nIt agrees with Rust on {} elements.", kernel.assembly, check(&kernel, &expr)?);
    Ok(())
}

/// Compares a kernel with plain Rust, on every mix of some edge values in up to three arrays. Gives how many there are.
fn check(kernel: &Kernel, expr: &Expr) -> Result<usize> {
    const EDGES: [f32; 11] = [0.0, -0.0, 1.0, -1.5, 3.0, 0.1, 1e-42, f32::MIN, f32::MAX, f32::INFINITY, f32::NAN];
    const LENGTH: usize = EDGES.len().pow(3);
    let element = |array: usize, index: usize| EDGES[(index / EDGES.len().pow(array as u32 % 3) + array) % EDGES.len()];
    let arrays: Vec<Vec<f32>> =
        (0..expr.arrays()).map(|array| (0..LENGTH).map(|index| element(array, index)).collect()).collect();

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

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::*;

    #[test]
    fn every_width_gives_the_bits_of_plain_rust() {
        for text in ["minimum(a * b, c)", "maximum(-a, abs(b)) / sqrt(c) - 1.5 + a"] {
            for lanes in ["1", "3", "4", "8", "16"] {
                run(text, lanes).unwrap_or_else(|error| panic!("{text} at {lanes} lanes: {error}"));
            }
        }
    }

    #[test]
    fn a_minimum_keeps_the_payload_of_its_nan() {
        let (kernel, nan) = (Kernel::new(&"minimum(a, b)".parse().unwrap(), 8).unwrap(), f32::from_bits(0xffc0_1234));
        let results = kernel.run(&[vec![nan, 1.0], vec![-1.0, nan]], 2);
        assert_eq!(results.iter().map(|result| result.to_bits()).collect::<Vec<_>>(), [nan.to_bits(); 2]);
    }

    #[test]
    fn the_check_notices_a_wrong_kernel() {
        let kernel = Kernel::new(&"maximum(a, b)".parse().unwrap(), 4).unwrap();
        assert!(check(&kernel, &"minimum(a, b)".parse().unwrap()).is_err());
    }
}
