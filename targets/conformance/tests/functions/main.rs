//! Whole functions, compiled by `tdgen-compile`, linked, and run on the host or under qemu.

mod driver;
mod machine;
mod programs;
mod symbols;
mod wasm;

macro_rules! tests {
    ($($machine:ident: $($name:ident = $test:path),*;)*) => {$(
        mod $machine {
            use std::sync::LazyLock;

            use crate::machine::Machine;
            use crate::*;

            static MACHINE: LazyLock<Machine> = LazyLock::new(Machine::$machine);

            $(
                #[test]
                #[ignore = "needs clang, LLVM and qemu"]
                fn $name() {
                    $test(&MACHINE);
                }
            )*
        }
    )*};
    ($($machine:ident),*) => {
        tests! {$(
            $machine:
                random_functions_agree_with_the_evaluator = programs::random_functions,
                random_idioms_agree_with_the_evaluator = programs::random_idioms,
                assembly_runs_as_the_object_does = programs::assembly,
                a_symbol_may_be_named_oddly = symbols::odd_names,
                far_branches_run = programs::far_branches,
                large_frames_run = programs::large_frames,
                the_simd_tests_of_webassembly_pass = wasm::specification;
        )*}
    };
}

tests!(nehalem, haswell, aarch64, riscv64);
tests! {
    widest_x86:
        random_functions_agree_with_the_evaluator = programs::random_functions,
        random_idioms_agree_with_the_evaluator = programs::random_idioms;
    riscv64_with_vectors:
        random_functions_agree_with_the_evaluator = programs::random_functions,
        random_idioms_agree_with_the_evaluator = programs::random_idioms,
        assembly_runs_as_the_object_does = programs::assembly,
        large_frames_run = programs::large_frames,
        the_simd_tests_of_webassembly_pass = wasm::specification;
    aarch64_with_sve:
        random_functions_agree_with_the_evaluator = programs::random_functions,
        the_simd_tests_of_webassembly_pass = wasm::specification;
}
