//! 32-bit Arm. The driver is A32 code in every mode, and calls into Thumb.

use std::process::Command;

use super::{Bank, Facts, FlagTest, Machine, Mode, Register, Setting, qemu};

pub(super) struct Arm;

const TRIPLE: &str = "arm-linux-gnueabi";

static MODES: [Mode; 3] = [
    Mode { name: "A32", triple: TRIPLE, on: &["v4t"], off: &["thumb-mode", "mve"] },
    Mode { name: "Thumb-2", triple: TRIPLE, on: &["thumb-mode", "v6t2"], off: &["mve"] },
    Mode { name: "Thumb-1", triple: TRIPLE, on: &["thumb-mode", "v4t"], off: &["thumb2", "fpregs", "dsp"] },
];

static GENERAL: Bank = Bank { name: "r", offset: 16, size: 4, numbers: 0..8, free: &[1, 2, 3, 4, 5, 6, 0] };
// Some instructions take a lane only from d0 to d7.
static VECTORS: Bank = Bank { name: "q", offset: 128, size: 16, numbers: 0..8, free: &[1, 2, 3, 0, 4, 5, 6, 7] };
static BANKS: [&Bank; 3] = [&GENERAL, &Bank::memory(64), &VECTORS];

/// N, Z, C and V, which are at the same place on AArch64.
pub(super) const NZCV: u64 = 0xf << 28;

/// One of those bits, or a condition code on them.
pub(super) fn flag(name: &str) -> Option<FlagTest> {
    let test: fn([bool; 4]) -> bool = match name.to_ascii_uppercase().as_str() {
        "NF" | "CONDMI" => |[n, ..]| n,
        "CONDPL" => |[n, ..]| !n,
        "ZF" | "CONDEQ" => |[_, z, ..]| z,
        "CONDNE" => |[_, z, ..]| !z,
        "CF" | "CONDHS" | "CONDCS" => |[.., c, _]| c,
        "CONDLO" | "CONDCC" => |[.., c, _]| !c,
        "VF" | "CONDVS" => |[.., v]| v,
        "CONDVC" => |[.., v]| !v,
        "CONDHI" => |[_, z, c, _]| c && !z,
        "CONDLS" => |[_, z, c, _]| !c || z,
        "CONDGE" => |[n, .., v]| n == v,
        "CONDLT" => |[n, .., v]| n != v,
        "CONDGT" => |[n, z, _, v]| !z && n == v,
        "CONDLE" => |[n, z, _, v]| z || n != v,
        _ => return None,
    };
    Some(Box::new(move |flags| test([31, 30, 29, 28].map(|bit| flags >> bit & 1 != 0))))
}

static FACTS: Facts = Facts { flag_bits: NZCV, has_narrow_addresses: true, ..Facts::new(&MODES, &BANKS) };

impl Machine for Arm {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        // Each operand has a Q register to itself, and sits at its low end.
        let single = start.strip_prefix('s').and_then(|number| number.parse::<usize>().ok()).filter(|it| it % 4 == 0);
        Vec::from_iter(GENERAL.named(start, "r").or_else(|| VECTORS.named(&(single? / 4).to_string(), "")))
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        "r7"
    }

    fn flag(&self, name: &str) -> Option<FlagTest> {
        flag(name)
    }

    fn case(&self, mode: &Mode, label: &str, asm: &str) -> String {
        let state = if mode.on.contains(&"thumb-mode") { ".thumb; .thumb_func" } else { ".arm" };
        format!("{state}\n{label}: push {{r7}}; mov r7, r8; {asm}; pop {{r7}}; bx lr")
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        let (size, general, vectors) = (self.record_size(), GENERAL.offset, VECTORS.offset);
        let text = format!(
            "_start: ldr r8, =record; mov r9, #0
            more: mov r0, #0; add r1, r8, r9; rsb r2, r9, #{size}; mov r7, #3; svc #0
            cmp r0, #0; ble done
            add r9, r9, r0; cmp r9, #{size}; blo more
            ldr r9, [r8]; ldr r10, =cases; ldr r9, [r10, r9, lsl #3]
            add r10, r8, #{general}; add r11, r8, #{vectors}
            ldr r0, [r8, #8]; msr APSR_nzcvq, r0
            ldm r10, {{r0-r7}}; vldm r11, {{d0-d15}}
            blx r9
            stm r10, {{r0-r7}}; vstm r11, {{d0-d15}}
            mrs r0, APSR; str r0, [r8, #8]
            mov r0, #1; mov r1, r8; mov r2, #{size}; mov r7, #4; svc #0
            b _start
            done: mov r0, #0; mov r7, #1; svc #0
            .ltorg"
        );
        Some(("+v7,+neon", text))
    }

    fn emulator(&self, _: &Setting) -> Option<Command> {
        Some(qemu("arm", "max"))
    }
}
