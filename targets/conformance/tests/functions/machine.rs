//! The machines that functions are compiled for.

use bumpalo::Bump;
use tdgen_build::programs::{self, Programs};
use tdgen_compile::{Allocator, Compiler};
use tdgen_conformance::{load, machine_for};
use tdgen_model::Target;
use tdgen_runtime::FeatureRequest;
use tdgen_runtime::lower::{Lowerer, ProgramCache, ProgramTable};
use tdgen_runtime::select::Isa;

pub(crate) struct Machine {
    /// The first word of its triple, which is also qemu's name for it.
    pub architecture: &'static str,
    pub cpu: &'static str,
    pub is_native: bool,
    pub target: Target,
    programs: Programs,
    cache: ProgramCache,
}

macro_rules! host_has {
    ($($feature:tt)*) => {
        cfg_select! {
            target_arch = "x86_64" => { $(is_x86_feature_detected!($feature))&&* }
            _ => { false }
        }
    };
}

impl Machine {
    pub(crate) fn nehalem() -> Self {
        Self::new("x86", "x86_64", "nehalem", host_has!("sse4.2" "popcnt"))
    }

    pub(crate) fn haswell() -> Self {
        Self::new("x86", "x86_64", "haswell", host_has!("avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe"))
    }

    /// Masks are a third register file. qemu has no AVX-512, so on a host without it this is AVX without AVX2.
    pub(crate) fn widest_x86() -> Self {
        match host_has!("avx512bw" "avx512cd" "avx512dq" "avx512vl") {
            true => Self::new("x86", "x86_64", "x86-64-v4", true),
            false => Self::new("x86", "x86_64", "sandybridge", host_has!("avx")),
        }
    }

    pub(crate) fn aarch64() -> Self {
        Self::new("aarch64", "aarch64", "neoverse-n1", false)
    }

    pub(crate) fn riscv64() -> Self {
        Self::new("riscv", "riscv64", "sifive-u74", false)
    }

    pub(crate) fn riscv64_with_vectors() -> Self {
        Self::new("riscv", "riscv64", "sifive-p670", false)
    }

    pub(crate) fn aarch64_with_sve() -> Self {
        Self::new("aarch64", "aarch64", "neoverse-v2", false)
    }

    pub(crate) fn triple(&self) -> String {
        format!("{}-unknown-linux-gnu", self.architecture)
    }

    pub(crate) fn with_compiler<T>(&self, allocator: Allocator, work: impl FnOnce(&mut Compiler<'_>) -> T) -> T {
        let (Self { target, programs, cache, .. }, arena) = (self, &Bump::new());
        let (features, machine) = machine_for(target, &self.triple(), FeatureRequest::new(self.cpu, ""), arena);
        let (table, class) = (&ProgramTable::new(programs.table()), programs.class_of(target, &features));
        let (encoder, tables) = (target.encoder(&features, arena), &target.selection_tables(arena));
        let isa = Isa { lowerer: Lowerer { machine, table, class, cache }, encoder, tables };
        work(&mut Compiler::for_isa(isa).unwrap().allocator(allocator))
    }

    fn new(target: &str, architecture: &'static str, cpu: &'static str, is_native: bool) -> Self {
        let target = load(target);
        let programs = programs::shipped(&target).unwrap_or_else(Programs::none);
        Self { architecture, cpu, is_native, target, programs, cache: ProgramCache::default() }
    }
}
