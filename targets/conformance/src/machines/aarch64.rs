//! AArch64.

use std::process::Command;

use super::{Bank, Facts, FlagTest, Machine, Mode, Register, Setting, arm, qemu};

pub(super) struct AArch64;

static MODES: [Mode; 1] = [Mode { name: "A64", triple: "aarch64-linux-gnu", on: &[], off: &[] }];

const FREE: &[usize] = &[1, 2, 3, 4, 5, 6, 7, 0];
static GENERAL: Bank = Bank { name: "x", offset: 16, size: 8, numbers: 0..8, free: FREE };
static VECTORS: Bank = Bank { name: "v", offset: 80, size: 64, numbers: 0..8, free: FREE };
static PREDICATES: Bank = Bank { name: "p", offset: 592, size: 8, numbers: 0..8, free: FREE };
static MEMORY: Bank = Bank::memory(704);
static BANKS: [&Bank; 4] = [&GENERAL, &VECTORS, &PREDICATES, &MEMORY];

fn transfer(mnemonic: &str) -> String {
    let general = GENERAL.lines(|number, offset| format!("{mnemonic} x{number}, [x19, #{offset}]"));
    let scalable = |bank: &'static Bank, letter: char| {
        bank.lines(|number, offset| format!("add x9, x19, #{offset}; {mnemonic} {letter}{number}, [x9]"))
    };
    [general, scalable(&VECTORS, 'z'), scalable(&PREDICATES, 'p')].join("\n")
}

static FACTS: Facts = Facts { memory_base: Some("x22"), flag_bits: arm::NZCV, ..Facts::new(&MODES, &BANKS) };

impl Machine for AArch64 {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        Vec::from_iter(GENERAL.named(start, "w").or(VECTORS.named(start, "b")).or(PREDICATES.named(start, "p")))
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        "x19"
    }

    fn scales(&self, setting: &Setting) -> &'static [u32] {
        if setting.has("sve") { &[1, 4] } else { &[1] }
    }

    fn flag(&self, name: &str) -> Option<FlagTest> {
        arm::flag(name)
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        let (size, memory) = (self.record_size(), MEMORY.offset);
        let (load, store) = (transfer("ldr"), transfer("str"));
        let text = format!(
            "_start: ldr x19, =record; mov x20, #0; add x22, x19, #{memory}
            more: mov x0, #0; add x1, x19, x20; mov x2, #{size}; sub x2, x2, x20; mov x8, #63; svc #0
            cmp x0, #0; b.le done
            add x20, x20, x0; cmp x20, #{size}; b.lo more
            ldr x20, [x19]; ldr x21, =cases; ldr x20, [x21, x20, lsl #3]
            ldr x0, [x19, #8]; msr nzcv, x0
            {load}
            blr x20
            {store}
            mrs x0, nzcv; str x0, [x19, #8]
            mov x0, #1; mov x1, x19; mov x2, #{size}; mov x8, #64; svc #0
            b _start
            done: mov x0, #0; mov x8, #93; svc #0
            .ltorg"
        );
        Some(("+sve", text))
    }

    fn emulator(&self, setting: &Setting) -> Option<Command> {
        Some(qemu("aarch64", &format!("max,sve-default-vector-length={}", 16 * setting.scale)))
    }
}
