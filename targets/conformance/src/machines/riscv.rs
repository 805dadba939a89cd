//! RISC-V.

use std::process::Command;

use super::{Bank, Facts, Machine, Mode, Register, Setting, qemu};

pub(super) struct RiscV;

static MODES: [Mode; 2] = [
    Mode { name: "RV64", triple: "riscv64-linux-gnu", on: &["64bit", "i"], off: &["32bit"] },
    Mode { name: "RV32", triple: "riscv32-linux-gnu", on: &["32bit", "i"], off: &["64bit"] },
];

// These are the registers that 16-bit encodings reach.
const FREE: &[usize] = &[9, 10, 11, 12, 13, 14, 15, 8];
static GENERAL: Bank = Bank { name: "x", offset: 16, size: 8, numbers: 8..16, free: FREE };
static FLOATS: Bank = Bank { name: "f", offset: 80, size: 8, numbers: 8..16, free: FREE };
static VECTORS: Bank =
    Bank { name: "v", offset: 192, size: 32, numbers: 0..32, free: &[8, 16, 24, 4, 12, 20, 28, 2, 6, 10] };
static MEMORY: Bank = Bank::memory_of(1216, 256);
static BANKS: [&Bank; 4] = [&GENERAL, &FLOATS, &VECTORS, &MEMORY];

/// The lines that load (`l`) or store (`s`) every register that the setting has.
fn transfer(setting: &Setting, direction: char) -> String {
    let width = if setting.has("64bit") { 'd' } else { 'w' };
    let general = GENERAL.lines(|number, offset| format!("{direction}{width} x{number}, {offset}(s2)"));
    let floats = FLOATS.lines(|number, offset| format!("f{direction}d f{number}, {offset}(s2)"));
    let whole = if direction == 'l' { "vl1re8.v" } else { "vs1r.v" };
    let vectors = VECTORS.lines(|number, offset| format!("addi t1, s2, {offset}; {whole} v{number}, (t1)"));
    let banks = [(general, true), (floats, !setting.has("zfinx")), (vectors, setting.has("zve32x"))];
    banks.into_iter().filter(|(_, is_present)| *is_present).map(|(lines, _)| lines + "\n").collect()
}

static FACTS: Facts =
    Facts { memory_base: Some("s6"), scratch: Some("t1"), has_narrow_addresses: true, ..Facts::new(&MODES, &BANKS) };

impl Machine for RiscV {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        Vec::from_iter(GENERAL.named(start, "x").or(FLOATS.named(start, "f")).or(VECTORS.named(start, "v")))
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        "s2"
    }

    fn scales(&self, setting: &Setting) -> &'static [u32] {
        if setting.has("zve32x") { &[2, 4] } else { &[1] }
    }

    fn pads_with_ones(&self, register: Register) -> bool {
        register.bank == &FLOATS
    }

    // Objects with different float ABIs do not link.
    fn assembler_arguments(&self, mode: &Mode) -> &'static [&'static str] {
        if mode.on.contains(&"64bit") { &["-target-abi=lp64"] } else { &["-target-abi=ilp32"] }
    }

    fn driver(&self, setting: &Setting) -> Option<(&'static str, String)> {
        let (size, memory) = (self.record_size(), MEMORY.offset);
        let (load, store) = (transfer(setting, 'l'), transfer(setting, 's'));
        let text = format!(
            "_start: lla s2, record; li s3, 0; li s4, {size}; addi s6, s2, {memory}
            more: li a0, 0; add a1, s2, s3; sub a2, s4, s3; li a7, 63; ecall
            blez a0, done
            add s3, s3, a0; bltu s3, s4, more
            lw s3, 0(s2); slli s3, s3, 3; lla s5, cases; add s3, s3, s5; lw s3, 0(s3)
            {load}
            jalr s3
            {store}
            li a0, 1; mv a1, s2; mv a2, s4; li a7, 64; ecall
            j _start
            done: li a0, 0; li a7, 93; ecall"
        );
        Some(("+d,+zve32x", text))
    }

    fn emulator(&self, setting: &Setting) -> Option<Command> {
        let width = if setting.has("64bit") { 64 } else { 32 };
        let cpu = match setting.has("zfinx") {
            true => format!("rv{width},f=false,d=false,zfa=false,zfinx=true,zdinx=true,zhinx=true"),
            // The lanes that an instruction need not keep are filled with ones.
            false => format!("max,vlen={},rvv_ta_all_1s=true", 64 * setting.scale.max(2)),
        };
        Some(qemu(&format!("riscv{width}"), &cpu))
    }
}
