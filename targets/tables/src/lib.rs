//! tdgen's shipped targets, compiled. Each is a module behind the cargo feature of its name, so a crate compiles only
//! those that it asks for: `aarch64`, `arm`, `riscv`, `systemz`, `wasm` and `x86`.
//!
//! ```
//! # #[cfg(feature = "x86")] {
//! use tdgen_targets::x86::{self, Feature};
//!
//! let features = x86::resolve("haswell", "-avx2").unwrap();
//! assert!(features.contains(Feature::Avx));
//! # }
//! ```
//!
//! The features `alloc` (on by default) and `std` are those of [`tdgen`].
#![no_std]

pub use tdgen;

macro_rules! targets {
    ($($(#[$doc:meta])* $module:ident = $feature:literal, $path:literal;)*) => {$(
        $(#[$doc])*
        #[cfg(feature = $feature)]
        pub mod $module {
            tdgen::target!(path = $path);
        }
    )*};
}

targets! {
    /// 64-bit Arm.
    aarch64 = "aarch64", "tdgen/aarch64.td";
    /// 32-bit Arm.
    arm = "arm", "tdgen/arm.td";
    /// RISC-V, in 32 and 64 bits.
    riscv = "riscv", "tdgen/riscv.td";
    /// IBM Z.
    systemz = "systemz", "tdgen/systemz.td";
    /// WebAssembly.
    wasm = "wasm", "tdgen/wasm.td";
    /// x86, in 32 and 64 bits.
    x86 = "x86", "tdgen/x86.td";
}
