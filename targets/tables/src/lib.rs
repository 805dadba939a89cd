#![doc = include_str!("overview.md")]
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
