//! AArch64, without scalable vectors.

use std::process::Command;

use super::{Bank, FlagTest, Machine, Mode, Register, Setting, arm, qemu, record_storage};

pub(super) struct AArch64;

static MODES: [Mode; 1] = [Mode { name: "A64", triple: "aarch64-linux-gnu", on: &[], off: &[] }];

static GENERAL: Bank = Bank { name: "x", offset: 16, size: 8, numbers: 0..8, free: &[1, 2, 3, 4, 5, 6, 7, 0] };
static VECTORS: Bank = Bank { name: "v", offset: 80, size: 16, numbers: 0..8, free: &[1, 2, 3, 4, 5, 6, 7, 0] };
static BANKS: [&Bank; 3] = [&GENERAL, &VECTORS, &Bank::memory(256)];

fn transfer(mnemonic: &str) -> String {
    let general = GENERAL.lines(|number, offset| format!("{mnemonic} x{number}, [x19, #{offset}]"));
    let vectors = VECTORS.lines(|number, offset| format!("{mnemonic} q{number}, [x19, #{offset}]"));
    format!("{general}\n{vectors}")
}

impl Machine for AArch64 {
    fn modes(&self) -> &'static [Mode] {
        &MODES
    }

    fn banks(&self) -> &'static [&'static Bank] {
        &BANKS
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        Vec::from_iter(GENERAL.named(start, "w").or(VECTORS.named(start, "b")))
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        "x19"
    }

    fn flag_bits(&self) -> u64 {
        arm::NZCV
    }

    fn flag(&self, name: &str) -> Option<FlagTest> {
        arm::flag(name)
    }

    fn case(&self, _: &Mode, label: &str, asm: &str) -> String {
        format!("{label}: {asm}; ret")
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        let size = self.record_size();
        let (load, store, storage) = (transfer("ldr"), transfer("str"), record_storage(size));
        let text = format!(
            ".globl _start
            _start: ldr x19, =record; mov x20, #0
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
            .ltorg
            {storage}"
        );
        Some(("+neon", text))
    }

    fn emulator(&self, _: &Setting) -> Option<Command> {
        Some(qemu("aarch64", "max"))
    }
}
