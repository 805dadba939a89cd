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

impl FeatureTables<'_> {
    /// The host's features, if this target is named as the host's family is.
    pub fn host<W: Words>(&self) -> Option<W> {
        let mut set = W::empty(self.words);
        self.add_host(set.as_mut()).then_some(set)
    }

    /// Whether the host can be asked for this target's features.
    pub(super) fn describes_host(&self) -> bool {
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
