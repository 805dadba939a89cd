//! IBM Z. A float register is the high half of the vector register with its number.

use std::process::Command;

use tdgen_runtime::Type;

use super::{Bank, Facts, FlagTest, Machine, Mode, Register, Setting, qemu};

pub(super) struct SystemZ;

static MODES: [Mode; 1] = [Mode { name: "z", triple: "s390x-linux-gnu", on: &[], off: &[] }];

// As an address, r0 reads as zero.
static GENERAL: Bank = Bank { name: "r", offset: 16, size: 8, numbers: 0..10, free: &[2, 3, 4, 5, 6, 7, 8, 9] };
static VECTORS: Bank = Bank { name: "v", offset: 96, size: 16, numbers: 0..8, free: &[1, 2, 3, 4, 5, 6, 7, 0] };
static BANKS: [&Bank; 3] = [&GENERAL, &VECTORS, &Bank::memory(256)];

/// Where `ipm` puts the condition code.
const CODE_SHIFT: u32 = 28;

fn is_in_float_register(register: Register, ty: Type) -> bool {
    register.bank == &VECTORS && !ty.is_vector() && ty.bits() <= 64
}

static FACTS: Facts = Facts { flag_bits: 3 << CODE_SHIFT, is_big_endian: true, ..Facts::new(&MODES, &BANKS) };

impl Machine for SystemZ {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        Vec::from_iter(GENERAL.named(start, "r").or(VECTORS.named(start, "f")))
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        "r10"
    }

    fn flag(&self, name: &str) -> Option<FlagTest> {
        let digits = name.strip_prefix("CC").filter(|digits| !digits.is_empty())?;
        let codes = digits.chars().try_fold(0, |codes, digit| Some(codes | 1 << digit.to_digit(4)?))?;
        Some(Box::new(move |flags| codes >> (flags >> CODE_SHIFT & 3) & 1 != 0))
    }

    fn start(&self, register: Register, ty: Type) -> usize {
        // The record is reversed, so what is first in memory is at the high end, as a float is.
        let is_at_high_end = is_in_float_register(register, ty) || register == self.memory();
        if is_at_high_end { register.bank.size - ty.bits().div_ceil(8) as usize } else { 0 }
    }

    fn case(&self, _: &Mode, label: &str, asm: &str) -> String {
        format!("{label}: {asm}; br %r14")
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        let (size, general, vectors) = (self.record_size(), GENERAL.offset, VECTORS.offset);
        let text = format!(
            "_start: larl %r10, record; lghi %r11, 0
            more: lghi %r2, 0; la %r3, 0(%r11,%r10); lghi %r4, {size}; sgr %r4, %r11; svc 3
            cghi %r2, 0; jle done
            agr %r11, %r2; cghi %r11, {size}; jl more
            lg %r11, 0(%r10); sllg %r11, %r11, 3; larl %r12, cases; lg %r11, 0(%r11,%r12)
            lg %r12, 8(%r10); spm %r12
            lmg %r0, %r9, {general}(%r10); vlm %v0, %v7, {vectors}(%r10)
            basr %r14, %r11
            stmg %r0, %r9, {general}(%r10); vstm %v0, %v7, {vectors}(%r10)
            ipm %r12; stg %r12, 8(%r10)
            lghi %r2, 1; lgr %r3, %r10; lghi %r4, {size}; svc 4
            j _start
            done: lghi %r2, 0; svc 1"
        );
        Some(("+vector", text))
    }

    fn emulator(&self, _: &Setting) -> Option<Command> {
        Some(qemu("s390x", "max"))
    }
}
