//! What the standard library learns from the system.

use std::arch::is_aarch64_feature_detected;

pub(super) const TARGET: Option<&str> = Some("aarch64");

/// Reports whether each feature that can be detected is present.
pub(super) fn detect(report: &mut dyn FnMut(&str, bool)) {
    macro_rules! probe {
        (same: $($same:tt)*; renamed: $($llvm:literal = $rust:tt),*) => {
            $(report($same, is_aarch64_feature_detected!($same));)*
            $(report($llvm, is_aarch64_feature_detected!($rust));)*
        };
    }
    probe! {
        same: "aes" "bf16" "bti" "crc" "dit" "dotprod" "f32mm" "f64mm" "flagm" "i8mm" "jsconv" "lse" "lse2" "mte" "neon"
            "rand" "rcpc" "rdm" "sb" "sha2" "sha3" "sm4" "ssbs" "sve" "sve2" "sve2-aes" "sve2-bitperm" "sve2-sha3"
            "sve2-sm4";
        renamed: "ccdp" = "dpb2", "ccpp" = "dpb", "complxnum" = "fcma", "fp-armv8" = "fp", "fp16fml" = "fhm",
            "fptoint" = "frintts", "fullfp16" = "fp16", "pauth" = "paca", "rcpc-immo" = "rcpc2"
    }
}
