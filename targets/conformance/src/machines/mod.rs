//! What the run knows of each machine: where a record holds its registers, and a program that drives them.
//!
//! The program reads a record of register contents, loads it, calls the case that the record names, stores the
//! registers back into the record and writes it out, until its input ends. A record starts with the number of the case
//! and the flags, in 8 bytes each.

mod aarch64;
mod arm;
mod described;
mod riscv;
mod systemz;
mod wasm;
mod x86;

use std::ops::Range;
use std::process::Command;

use tdgen_runtime::Type;

use crate::tools;
pub(crate) use described::Described;

/// Where a record holds the number of its case.
pub(crate) const CASE: Range<usize> = 0..8;
/// Where a record holds the flags.
pub(crate) const FLAGS: Range<usize> = 8..16;

/// The machine of the target with this name.
pub(crate) fn named(target: &str) -> Option<&'static dyn Machine> {
    Some(match target {
        "aarch64" => &aarch64::AArch64,
        "arm" => &arm::Arm,
        "riscv" => &riscv::RiscV,
        "systemz" => &systemz::SystemZ,
        "wasm" => &wasm::Wasm,
        "x86" => &x86::X86,
        _ => return None,
    })
}

/// One way to run a machine, such as Thumb code or RV32.
#[derive(Debug)]
pub(crate) struct Mode {
    pub(crate) name: &'static str,
    pub(crate) triple: &'static str,
    /// The features that it has at least.
    pub(crate) on: &'static [&'static str],
    /// The features that it never has.
    pub(crate) off: &'static [&'static str],
}

/// A mode and a closed set of features in it.
#[derive(Clone, Debug)]
pub(crate) struct Setting<'a> {
    pub(crate) mode: &'static Mode,
    pub(crate) features: Vec<&'a str>,
    /// The features that the mode does not bring.
    pub(crate) extensions: Vec<&'a str>,
    /// Whether the host has every one of the `extensions`.
    pub(crate) on_host: bool,
    /// How many times their least length its scalable vectors have.
    pub(crate) scale: u32,
}

impl Setting<'_> {
    pub(crate) fn has(&self, feature: &str) -> bool {
        self.features.contains(&feature)
    }
}

/// Registers of one kind, side by side in a record.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Bank {
    pub(crate) name: &'static str,
    /// Where the first register is.
    pub(crate) offset: usize,
    /// The bytes of each register.
    pub(crate) size: usize,
    pub(crate) numbers: Range<usize>,
    /// The registers that an operand may be given, best first.
    pub(crate) free: &'static [usize],
}

impl Bank {
    pub(crate) fn registers(&'static self) -> impl Iterator<Item = Register> {
        self.numbers.clone().map(move |number| Register { bank: self, number })
    }

    /// A line of assembly for each register, from its number and offset.
    fn lines(&'static self, line: impl Fn(usize, usize) -> String) -> String {
        self.registers().map(|register| line(register.number, register.slot().start)).collect::<Vec<_>>().join("\n")
    }

    /// The register that `name` gives as `prefix` and a number.
    fn named(&'static self, name: &str, prefix: &str) -> Option<Register> {
        let number = name.strip_prefix(prefix)?.parse().ok().filter(|number| self.numbers.contains(number))?;
        Some(Register { bank: self, number })
    }

    /// The place in a record that loads read and stores write.
    const fn memory(offset: usize) -> Self {
        Self::memory_of(offset, 64)
    }

    const fn memory_of(offset: usize, size: usize) -> Self {
        Self { name: "memory", offset, size, numbers: 0..1, free: &[0] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register {
    pub(crate) bank: &'static Bank,
    pub(crate) number: usize,
}

impl Register {
    /// Its bytes in a record.
    pub(crate) fn slot(self) -> Range<usize> {
        let start = self.bank.offset + (self.number - self.bank.numbers.start) * self.bank.size;
        start..start + self.bank.size
    }
}

/// One instruction on given registers and immediates.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) asm: String,
    /// Its bytes, if the description has an encoding for it.
    pub(crate) code: Option<Vec<u8>>,
}

/// A flag of the description, as a test of the machine's flags.
pub(crate) type FlagTest = Box<dyn Fn(u64) -> bool>;

/// What holds of a machine in every mode.
pub(crate) struct Facts {
    /// Its modes, the most important first.
    pub(crate) modes: &'static [Mode],
    /// Its banks, that of memory included.
    pub(crate) banks: &'static [&'static Bank],
    /// The register that points at the record's memory, for an address that can have no offset.
    pub(crate) memory_base: Option<&'static str>,
    /// A register that is in no record, and that an instruction which sets state may overwrite.
    pub(crate) scratch: Option<&'static str>,
    /// The bits of the flags that a record may set.
    pub(crate) flag_bits: u64,
    pub(crate) is_big_endian: bool,
    /// Whether its driver reads only 32 bits of an entry of `cases`.
    pub(crate) has_narrow_addresses: bool,
    /// Whether the assembler takes raw bytes among instructions.
    pub(crate) takes_bytes: bool,
}

impl Facts {
    const fn new(modes: &'static [Mode], banks: &'static [&'static Bank]) -> Self {
        Self {
            modes,
            banks,
            memory_base: None,
            scratch: None,
            flag_bits: 0,
            is_big_endian: false,
            has_narrow_addresses: false,
            takes_bytes: true,
        }
    }

    /// Every register of a record.
    pub(crate) fn registers(&self) -> impl Iterator<Item = Register> {
        self.banks.iter().flat_map(|bank| bank.registers())
    }
}

pub(crate) trait Machine: Sync {
    fn facts(&self) -> &Facts;

    /// Where a record can hold a register of this class that starts with the register of this name.
    fn homes(&self, class: &str, start: &str) -> Vec<Register>;

    /// What `assembly` is given for a register with this home.
    fn name(&self, _home: Register, name: &str) -> String {
        name.to_owned()
    }

    /// The register that points at the record while a case runs.
    fn record_base(&self, mode: &Mode) -> &'static str;

    /// The scales at which to run a setting's instructions. There are two if it has scalable vectors.
    fn scales(&self, _setting: &Setting) -> &'static [u32] {
        &[1]
    }

    /// The text that the assembler takes for an instruction alone.
    fn bare_text(&self, asm: &str) -> String {
        asm.to_owned()
    }

    fn flag(&self, _name: &str) -> Option<FlagTest> {
        None
    }

    /// The byte of a register, counted from the low end, at which a value of this type starts.
    fn start(&self, _register: Register, _ty: Type) -> usize {
        0
    }

    /// Whether the rest of such a register must be ones.
    fn pads_with_ones(&self, _register: Register) -> bool {
        false
    }

    /// Arguments of `llvm-mc`, beyond the triple and features.
    fn assembler_arguments(&self, _mode: &Mode) -> &'static [&'static str] {
        &[]
    }

    /// A function that runs `asm` on the registers as they are.
    fn case(&self, _mode: &Mode, label: &str, asm: &str) -> String {
        format!("{label}: {asm}; ret")
    }

    /// The flags for `llvm-mc` and the text of the loop over records. It starts at `_start`, works on
    /// the storage `record`, and finds the cases in the table `cases`.
    fn driver(&self, setting: &Setting) -> Option<(&'static str, String)>;

    /// The table `cases` of these labels, with 8 bytes an entry.
    fn table(&self, labels: &[String]) -> String {
        let directive = if self.facts().has_narrow_addresses { ".long" } else { ".quad" };
        let entries: String = labels.iter().map(|label| format!("{directive} {label}\n.balign 8\n")).collect();
        format!(".data\n.balign 8\n.globl cases\ncases:\n{entries}")
    }

    /// The whole program, for a machine whose assembler takes no raw bytes. It is `None` if a case has no encoding.
    fn program(&self, _cases: &[&Case]) -> Option<Vec<u8>> {
        None
    }

    fn linker(&self) -> Command {
        tools::llvm("ld.lld")
    }

    /// What runs a program, given its path as one more argument. `None` is the host.
    fn emulator(&self, setting: &Setting) -> Option<Command>;

    /// An emulator with exactly the setting's features, for a machine whose assembler does not check them.
    fn strict_emulator(&self, _setting: &Setting) -> Option<Command> {
        None
    }

    /// Whether an instruction that has run in an earlier mode is only assembled in this one.
    fn only_assembles_again(&self, _mode: &Mode) -> bool {
        false
    }

    /// The place in a record that loads read and stores write.
    fn memory(&self) -> Register {
        let bank = self.facts().banks.iter().find(|bank| bank.name == "memory").expect("each machine has memory");
        Register { bank, number: 0 }
    }

    /// The bytes in a record.
    fn record_size(&self) -> usize {
        self.facts().registers().map(|register| register.slot().end).max().unwrap_or(0)
    }
}

fn qemu(machine: &str, cpu: &str) -> Command {
    let mut command = Command::new(format!("qemu-{machine}"));
    command.args(["-cpu", cpu]);
    command
}
