//! The features of the running machine, by LLVM's names for them.

#[cfg(all(feature = "std", target_arch = "aarch64"))]
#[path = "aarch64.rs"]
mod machine;
#[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
#[path = "x86.rs"]
mod machine;
#[cfg(not(all(feature = "std", any(target_arch = "aarch64", target_arch = "x86", target_arch = "x86_64"))))]
mod machine {
    pub(super) const TARGET: Option<&str> = None;

    pub(super) fn detect(_: &mut dyn FnMut(&str, bool)) {}
}

use super::{FeatureTables, Words};

/// The architecture and the system of the triple that this program is built for.
pub(super) const TRIPLE: Option<(&str, &str)> = match (ARCHITECTURE, SYSTEM) {
    (Some(architecture), Some(system)) => Some((architecture, system)),
    _ => None,
};

const ARCHITECTURE: Option<&str> = cfg_select! {
    all(target_arch = "x86_64", target_pointer_width = "64") => Some("x86_64"),
    target_arch = "x86" => Some("i686"),
    all(target_arch = "aarch64", target_pointer_width = "64", target_endian = "little") => Some("aarch64"),
    all(target_arch = "arm", target_endian = "little") => Some("arm"),
    target_arch = "riscv32" => Some("riscv32"),
    target_arch = "riscv64" => Some("riscv64"),
    target_arch = "s390x" => Some("s390x"),
    target_arch = "wasm32" => Some("wasm32"),
    _ => None,
};

const SYSTEM: Option<&str> = cfg_select! {
    all(target_os = "linux", target_env = "gnu", target_abi = "eabihf") => Some("linux-gnueabihf"),
    all(target_os = "linux", target_env = "gnu", target_abi = "eabi") => Some("linux-gnueabi"),
    all(target_os = "linux", target_env = "gnu") => Some("linux-gnu"),
    all(target_os = "linux", target_env = "musl", target_abi = "eabihf") => Some("linux-musleabihf"),
    all(target_os = "linux", target_env = "musl", target_abi = "eabi") => Some("linux-musleabi"),
    all(target_os = "linux", target_env = "musl") => Some("linux-musl"),
    target_os = "macos" => Some("macosx"),
    all(target_os = "windows", target_env = "msvc") => Some("windows-msvc"),
    all(target_os = "windows", target_env = "gnu") => Some("windows-gnu"),
    target_os = "wasi" => Some("wasi"),
    all(target_os = "none", target_abi = "eabihf") => Some("none-eabihf"),
    all(target_os = "none", target_abi = "eabi") => Some("none-eabi"),
    target_os = "none" => Some("none"),
    target_os = "unknown" => Some("unknown"),
    _ => None,
};

impl FeatureTables<'_> {
    /// The host's features, if this target is named as the host's family is.
    pub fn host<W: Words>(&self) -> Option<W> {
        let mut set = W::empty(self.words);
        self.add_host(set.as_mut()).then_some(set)
    }

    /// Whether the host can be asked for this target's features.
    pub(crate) fn describes_host(&self) -> bool {
        machine::TARGET.is_some_and(|family| family.eq_ignore_ascii_case(self.target))
    }

    pub(super) fn add_host(&self, set: &mut [u64]) -> bool {
        if !self.describes_host() {
            return false;
        }
        // What is absent goes last, and takes with it all that implies it: without the system's support for AVX,
        // say, no extension of AVX is usable, whatever the processor reports.
        for enable in [true, false] {
            machine::detect(&mut |name, is_present| {
                if let Some(feature) = self.features.find(name).filter(|_| is_present == enable) {
                    self.apply(set, feature, enable);
                }
            });
        }
        true
    }
}
