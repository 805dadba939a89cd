//! x86, in 64- and 32-bit mode.

use std::process::Command;

use super::{Bank, Facts, FlagTest, Machine, Mode, Register, Setting, qemu};

pub(super) struct X86;

static MODES: [Mode; 2] = [
    Mode { name: "64-bit", triple: "x86_64-linux-gnu", on: &["64bit", "64bit-mode", "sse2"], off: &["32bit-mode"] },
    Mode { name: "32-bit", triple: "i686-linux-gnu", on: &["32bit-mode", "sse2"], off: &["64bit-mode"] },
];

static GENERAL: Bank = Bank { name: "general", offset: 16, size: 8, numbers: 0..6, free: &[1, 3, 2, 0, 4, 5] };
static MASKS: Bank = Bank { name: "mask", offset: 64, size: 8, numbers: 0..8, free: &[1, 2, 3, 4, 5, 6, 7] };
static VECTORS: Bank = Bank { name: "vector", offset: 128, size: 64, numbers: 0..8, free: &[1, 2, 3, 4, 5, 6, 7] };
static BANKS: [&Bank; 4] = [&GENERAL, &MASKS, &VECTORS, &Bank::memory(640)];

/// Each general register at 8, 16, 32 and 64 bits.
const NAMES: [[&str; 4]; 6] = [
    ["al", "ax", "eax", "rax"],
    ["bl", "bx", "ebx", "rbx"],
    ["cl", "cx", "ecx", "rcx"],
    ["dl", "dx", "edx", "rdx"],
    ["sil", "si", "esi", "rsi"],
    ["dil", "di", "edi", "rdi"],
];

const CARRY: u64 = 1;
const PARITY: u64 = 1 << 2;
const ZERO: u64 = 1 << 6;
const SIGN: u64 = 1 << 7;
const OVERFLOW: u64 = 1 << 11;

/// The features that qemu can turn on one by one, with its names for them.
const QEMU_FEATURES: &[(&str, &str)] = &[
    ("adx", "+adx"),
    ("aes", "+aes"),
    ("avx", "+avx,+xsave"),
    ("avx2", "+avx2"),
    ("bmi", "+bmi1"),
    // qemu 7 files shlx and its kin under BMI1.
    ("bmi2", "+bmi2,+bmi1"),
    ("cmov", "+cmov"),
    ("f16c", "+f16c"),
    ("fma", "+fma"),
    ("lzcnt", "+abm"),
    ("movbe", "+movbe"),
    ("pclmul", "+pclmulqdq"),
    ("popcnt", "+popcnt"),
    ("sse3", "+pni"),
    ("sse4.1", "+sse4.1"),
    ("sse4.2", "+sse4.2"),
    ("sse4a", "+sse4a"),
    ("ssse3", "+ssse3"),
];

fn is_64_bit(mode: &Mode) -> bool {
    mode.on.contains(&"64bit-mode")
}

fn qemu_for(mode: &Mode, cpu: &str) -> Command {
    qemu(if is_64_bit(mode) { "x86_64" } else { "i386" }, cpu)
}

/// The test behind a suffix of `jcc`.
fn condition(suffix: &str) -> Option<FlagTest> {
    let less = |flags: u64| (flags & SIGN == 0) != (flags & OVERFLOW == 0);
    let any = |bits: u64| -> FlagTest { Box::new(move |flags| flags & bits != 0) };
    let opposite = match suffix {
        "B" | "C" => return Some(any(CARRY)),
        "E" | "Z" => return Some(any(ZERO)),
        "BE" => return Some(any(CARRY | ZERO)),
        "S" => return Some(any(SIGN)),
        "O" => return Some(any(OVERFLOW)),
        "P" => return Some(any(PARITY)),
        "L" => return Some(Box::new(less)),
        "LE" => return Some(Box::new(move |flags| less(flags) || flags & ZERO != 0)),
        "A" => "BE",
        "AE" => "B",
        "G" => "LE",
        "GE" => "L",
        _ => suffix.strip_prefix('N')?,
    };
    let opposite = condition(opposite)?;
    Some(Box::new(move |flags| !opposite(flags)))
}

/// The lines that load every register that the setting has, or else store them.
fn transfer(setting: &Setting, load: bool) -> String {
    let line = |mnemonic: &str, register: &str, offset: usize| match load {
        true => format!("{mnemonic} {register}, [record + {offset}]"),
        false => format!("{mnemonic} [record + {offset}], {register}"),
    };
    let width = if is_64_bit(setting.mode) { 3 } else { 2 };
    let (mnemonic, prefix) = match (setting.has("avx512f"), setting.has("avx")) {
        (true, _) => ("vmovups", 'z'),
        (_, true) => ("vmovups", 'y'),
        _ => ("movups", 'x'),
    };
    let mut parts = vec![
        GENERAL.lines(|number, offset| line("mov", NAMES[number][width], offset)),
        VECTORS.lines(|number, offset| line(mnemonic, &format!("{prefix}mm{number}"), offset)),
    ];
    if setting.has("avx512f") {
        let mnemonic = if setting.has("avx512bw") { "kmovq" } else { "kmovw" };
        parts.push(MASKS.lines(|number, offset| line(mnemonic, &format!("k{number}"), offset)));
    }
    parts.join("\n")
}

static FACTS: Facts = Facts {
    flag_bits: CARRY | PARITY | ZERO | SIGN | OVERFLOW,
    has_narrow_addresses: true,
    ..Facts::new(&MODES, &BANKS)
};

impl Machine for X86 {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        let general =
            NAMES.iter().position(|views| views[0] == start).map(|number| Register { bank: &GENERAL, number });
        Vec::from_iter(general.or(VECTORS.named(start, "xmm")).or(MASKS.named(start, "k")))
    }

    fn record_base(&self, mode: &Mode) -> &'static str {
        if is_64_bit(mode) { "rbp" } else { "ebp" }
    }

    fn flag(&self, name: &str) -> Option<FlagTest> {
        match name {
            "CF" | "PF" | "ZF" | "SF" | "OF" => condition(&name[..1]),
            _ => condition(&name.strip_prefix("Cond")?.to_ascii_uppercase()),
        }
    }

    fn assembler_arguments(&self, _: &Mode) -> &'static [&'static str] {
        &["-x86-asm-syntax=intel"]
    }

    fn case(&self, mode: &Mode, label: &str, asm: &str) -> String {
        format!("{label}: lea {}, [record]; {asm}; ret", self.record_base(mode))
    }

    fn driver(&self, setting: &Setting) -> Option<(&'static str, String)> {
        let size = self.record_size();
        let (load, store) = (transfer(setting, true), transfer(setting, false));
        let (word, bp, suffix, [read, write, exit], [file, buffer], call) = match is_64_bit(setting.mode) {
            true => ("qword", "rbp", "q", [0, 1, 60], ["edi", "esi"], "syscall"),
            false => ("dword", "ebp", "d", [3, 4, 1], ["ebx", "ecx"], "int 0x80"),
        };
        let text = format!(
            "_start: xor ebp, ebp
            more: mov eax, {read}; mov {file}, 0; lea {buffer}, [record + {bp}]; mov edx, {size}; sub edx, ebp; {call}
            test eax, eax; jle done
            add ebp, eax; cmp ebp, {size}; jb more
            mov ebp, [record]
            {load}
            push {word} ptr [record + 8]; popf{suffix}
            call {word} ptr [cases + 8 * {bp}]
            pushf{suffix}; pop {word} ptr [record + 8]
            {store}
            mov eax, {write}; mov {file}, 1; lea {buffer}, [record]; mov edx, {size}; {call}
            jmp _start
            done: mov eax, {exit}; mov {file}, 0; {call}"
        );
        Some(("", text))
    }

    fn emulator(&self, setting: &Setting) -> Option<Command> {
        let is_native = cfg!(target_arch = "x86_64") && is_64_bit(setting.mode) && setting.on_host;
        (!is_native).then(|| qemu_for(setting.mode, "max"))
    }

    fn strict_emulator(&self, setting: &Setting) -> Option<Command> {
        let flag = |feature: &&str| QEMU_FEATURES.iter().find(|(name, _)| name == feature).map(|&(_, flag)| flag);
        let flags: Vec<_> = setting.extensions.iter().map(flag).collect::<Option<_>>()?;
        // An `athlon` has none of them, and stops short of SSE2.
        let base = if is_64_bit(setting.mode) { "athlon,+sse2,+lm,+syscall" } else { "athlon,+sse2" };
        Some(qemu_for(setting.mode, &[&[base], &flags[..]].concat().join(",")))
    }

    // Not every kernel runs 32-bit programs, and the host is a better judge than qemu.
    fn only_assembles_again(&self, mode: &Mode) -> bool {
        !is_64_bit(mode)
    }
}
