//! What `cpuid` reports. The standard library knows too few features to tell one CPU from another.

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;
use std::arch::is_x86_feature_detected;
use std::sync::LazyLock;
use std::vec::Vec;

pub(super) const TARGET: Option<&str> = Some("x86");

const EAX: usize = 0;
const EBX: usize = 1;
const ECX: usize = 2;
const EDX: usize = 3;

/// A leaf, a subleaf, a register, and the feature that each of some of its bits stands for.
type Register = (u32, u32, usize, &'static [(u8, &'static str)]);

#[rustfmt::skip]
const REGISTERS: &[Register] = &[
    (1, 0, ECX, &[
        (0, "sse3"), (1, "pclmul"), (9, "ssse3"), (12, "fma"), (13, "cx16"), (19, "sse4.1"), (20, "sse4.2"),
        (20, "crc32"), (22, "movbe"), (23, "popcnt"), (25, "aes"), (27, "xsave"), (29, "f16c"), (30, "rdrnd"),
    ]),
    (1, 0, EDX, &[(0, "x87"), (8, "cx8"), (15, "cmov"), (23, "mmx"), (24, "fxsr"), (25, "sse"), (26, "sse2")]),
    (7, 0, EBX, &[
        (0, "fsgsbase"), (2, "sgx"), (3, "bmi"), (5, "avx2"), (8, "bmi2"), (9, "ermsb"), (10, "invpcid"), (11, "rtm"),
        (17, "avx512dq"), (18, "rdseed"), (19, "adx"), (21, "avx512ifma"), (23, "clflushopt"), (24, "clwb"),
        (28, "avx512cd"), (29, "sha"), (30, "avx512bw"), (31, "avx512vl"),
    ]),
    (7, 0, ECX, &[
        (1, "avx512vbmi"), (4, "pku"), (5, "waitpkg"), (6, "avx512vbmi2"), (7, "shstk"), (8, "gfni"), (9, "vaes"),
        (10, "vpclmulqdq"), (11, "avx512vnni"), (12, "avx512bitalg"), (14, "avx512vpopcntdq"), (22, "rdpid"),
        (23, "kl"), (25, "cldemote"), (27, "movdiri"), (28, "movdir64b"), (29, "enqcmd"),
    ]),
    (7, 0, EDX, &[
        (4, "fsrm"), (5, "uintr"), (8, "avx512vp2intersect"), (14, "serialize"), (16, "tsxldtrk"), (18, "pconfig"),
        (22, "amx-bf16"), (23, "avx512fp16"), (24, "amx-tile"), (25, "amx-int8"),
    ]),
    (7, 1, EAX, &[
        (0, "sha512"), (1, "sm3"), (2, "sm4"), (3, "raoint"), (4, "avxvnni"), (5, "avx512bf16"), (7, "cmpccxadd"),
        (21, "amx-fp16"), (22, "hreset"), (23, "avxifma"), (31, "movrs"),
    ]),
    (7, 1, EDX, &[
        (4, "avxvnniint8"), (5, "avxneconvert"), (8, "amx-complex"), (10, "avxvnniint16"), (15, "usermsr"),
        (19, "avx10.1"),
    ]),
    (0xd, 1, EAX, &[(0, "xsaveopt"), (1, "xsavec"), (3, "xsaves")]),
    (0x14, 0, EBX, &[(4, "ptwrite")]),
    (0x19, 0, EBX, &[(2, "widekl")]),
    (0x1e, 1, EAX, &[(4, "amx-fp8"), (6, "amx-tf32"), (7, "amx-avx512"), (8, "amx-movrs")]),
    (0x8000_0001, 0, ECX, &[
        (0, "sahf"), (5, "lzcnt"), (6, "sse4a"), (8, "prfchw"), (11, "xop"), (15, "lwp"), (16, "fma4"), (21, "tbm"),
        (29, "mwaitx"),
    ]),
    (0x8000_0001, 0, EDX, &[(29, "64bit")]),
    (0x8000_0008, 0, EBX, &[(0, "clzero"), (4, "rdpru"), (9, "wbnoinvd")]),
];

const APX: &[&str] = &["ccmp", "cf", "egpr", "ndd", "nf", "ppx", "push2pop2", "zu"];
const AMX_STATE: u64 = 3 << 17;
const APX_STATE: u64 = 1 << 19;

/// Reports whether each feature that can be detected is present. A feature may be reported twice.
pub(super) fn detect(report: &mut dyn FnMut(&str, bool)) {
    // In a virtual machine each `cpuid` traps.
    static FOUND: LazyLock<Vec<(&str, bool)>> = LazyLock::new(ask_the_processor);
    FOUND.iter().for_each(|&(name, is_present)| report(name, is_present));
}

fn ask_the_processor() -> Vec<(&'static str, bool)> {
    let mut found = Vec::new();
    for &(leaf, subleaf, register, bits) in REGISTERS {
        let value = cpuid(leaf, subleaf)[register];
        found.extend(bits.iter().map(|&(bit, name)| (name, value >> bit & 1 != 0)));
    }

    let has = |leaf, subleaf, register: usize, bit: u8| cpuid(leaf, subleaf)[register] >> bit & 1 != 0;
    let saved = saved_state();
    found.extend([
        // These two also ask whether the system saves the registers.
        ("avx", is_x86_feature_detected!("avx")),
        ("avx512f", is_x86_feature_detected!("avx512f")),
        ("amx-tile", saved & AMX_STATE == AMX_STATE),
        ("avx10.2", cpuid(0x24, 0)[EBX] & 0xff >= 2),
        ("prefetchi", has(7, 1, EDX, 14) || has(0x8000_0021, 0, EAX, 20)),
        // No bit stands for the long `nop`, which every processor with SSE2 has.
        ("nopl", has(1, 0, EDX, 26)),
        ("64bit-mode", cfg!(target_arch = "x86_64")),
        ("32bit-mode", cfg!(target_arch = "x86")),
    ]);
    let has_apx = has(7, 1, EDX, 21) && saved & APX_STATE != 0;
    found.extend(APX.iter().map(|&name| (name, has_apx)));
    found
}

/// The leaves whose first subleaf gives the highest one in `eax`.
const COUNTED_LEAVES: [u32; 4] = [7, 0x14, 0x1e, 0x24];

fn cpuid(leaf: u32, subleaf: u32) -> [u32; 4] {
    checked_cpuid(leaf, subleaf, |leaf, subleaf| {
        let result = arch::__cpuid_count(leaf, subleaf);
        [result.eax, result.ebx, result.ecx, result.edx]
    })
}

/// The four registers, or zeros for a leaf or subleaf that the processor lacks. Some repeat another there.
fn checked_cpuid(leaf: u32, subleaf: u32, ask: impl Fn(u32, u32) -> [u32; 4]) -> [u32; 4] {
    let has_leaf = leaf <= ask(leaf & 0x8000_0000, 0)[EAX];
    let has_subleaf = || subleaf == 0 || !COUNTED_LEAVES.contains(&leaf) || subleaf <= ask(leaf, 0)[EAX];
    if has_leaf && has_subleaf() { ask(leaf, subleaf) } else { [0; 4] }
}

/// The kinds of registers that the system saves when it switches threads.
#[expect(unsafe_code, reason = "the standard library does not yet ask this for AMX and APX")]
fn saved_state() -> u64 {
    // SAFETY: `xgetbv` needs only that the processor has `xsave` and the system has turned it on, as is checked here.
    if is_x86_feature_detected!("xsave") { unsafe { arch::_xgetbv(0) } } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_past_the_highest_leaf_or_subleaf_reads_as_zero() {
        let processor = |highest_subleaf| {
            move |leaf, subleaf| match (leaf, subleaf) {
                (0, _) => [0xd, 0, 0, 0],
                (7, 0) => [highest_subleaf, 1, 1, 1],
                _ => [u32::MAX; 4],
            }
        };
        assert_eq!(checked_cpuid(7, 1, processor(0)), [0; 4]);
        assert_eq!(checked_cpuid(7, 1, processor(1)), [u32::MAX; 4]);
        assert_eq!(checked_cpuid(0xd, 1, processor(0)), [u32::MAX; 4]);
        assert_eq!(checked_cpuid(0x14, 0, processor(1)), [0; 4]);
    }
}
