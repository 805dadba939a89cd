//! `cargo run -p tdgen-example-jit -- "minimum(a * b, c)" --cpu x86-64-v2 --lanes 3`

use std::process::ExitCode;

use clap::Parser;
use tdgen_example_jit::{Kernel, Result, check};
use tdgen_targets::x86::{Cpu, Features};

/// Compile an expression over arrays of f32, run it, and check it against plain Rust
#[derive(Parser)]
struct Args {
    /// Arrays a to z, numbers, + - * /, sqrt, abs, minimum and maximum
    #[arg(default_value = "minimum(a * b, c)", allow_hyphen_values = true)]
    expression: String,
    /// Generate code for this CPU [default: the host's features]
    #[arg(long)]
    cpu: Option<Cpu>,
    /// Flags such as -avx
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    features: String,
    /// Compute this many elements at a time
    #[arg(long, default_value_t = 8)]
    lanes: u32,
}

fn run(args: &Args) -> Result<()> {
    let expr = args.expression.parse()?;
    let base = args.cpu.map(Cpu::untuned).or_else(Features::host).ok_or("this machine is no x86")?;
    let kernel = Kernel::new(&expr, base.with_flags(&args.features)?, args.lanes)?;
    println!("{}", kernel.assembly().join("\n"));
    println!("; agrees with Rust on {} elements", check(&kernel, &expr)?);
    Ok(())
}

fn main() -> ExitCode {
    run(&Args::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
