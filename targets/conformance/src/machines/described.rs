//! A machine that a description declares for itself, with a `TestMachine` record.

use std::process::Command;

use tdgen_dsl::{Dag, Diagnostic, Record, Records};

use super::{Bank, FLAGS, Facts, FlagTest, Machine, Mode, Register, Setting};

/// Each bank starts at a multiple of this, which suits any load.
const ALIGNMENT: usize = 64;
const MOST_REGISTERS: u32 = 256;
const MOST_BYTES: u32 = 1024;

pub(crate) struct Described {
    facts: Facts,
    /// For each bank but that of memory, the lines that load and store a register.
    transfers: Vec<[String; 2]>,
    emulator: Vec<String>,
    assembler_arguments: &'static [&'static str],
    record_base: &'static str,
    ending: String,
    flags: Vec<(String, u32)>,
    driver: String,
    driver_features: &'static str,
}

/// The run's machines are static, and a process reads only a few.
fn kept(text: &str) -> &'static str {
    text.to_owned().leak()
}

impl Described {
    /// The machine of a description, if it declares one.
    pub(crate) fn read(records: &Records) -> Result<Option<&'static dyn Machine>, Diagnostic> {
        let record = match records.derived_from("tdgen.TestMachine").collect::<Vec<_>>()[..] {
            [] => return Ok(None),
            [record] => record,
            [_, second, ..] => return Err(second.origin().error("a description has at most one `TestMachine`")),
        };
        let (mut banks, mut transfers, mut end) = (Vec::<&'static Bank>::new(), Vec::new(), FLAGS.end);
        for registers in record.get::<Vec<Record<'_>>>("Registers")? {
            let bank = read_bank(registers, end.next_multiple_of(ALIGNMENT))?;
            end = bank.offset + bank.numbers.len() * bank.size;
            banks.push(Box::leak(Box::new(bank)));
            transfers.push([registers.get("Load")?, registers.get("Store")?]);
        }
        banks.push(Box::leak(Box::new(Bank::memory(end.next_multiple_of(ALIGNMENT)))));

        let flag = |(bit, name): (tdgen_dsl::Value<'_>, Option<&str>)| match (bit.as_int(), name) {
            (Some(bit @ 0..64), Some(name)) => Ok((name.to_owned(), bit as u32)),
            _ => Err(Diagnostic::error(
                "each flag is written `BIT:$Name`, with a bit below 64",
                record.field_span("Flags"),
            )),
        };
        let flags = record.get::<Dag<'_>>("Flags")?.args().map(flag).collect::<Result<Vec<_>, _>>()?;
        let triple = kept(record.get("Triple")?);
        Ok(Some(Box::leak(Box::new(Self {
            facts: Facts {
                flag_bits: flags.iter().fold(0, |all, (_, bit)| all | 1 << bit),
                is_big_endian: record.get("IsBigEndian")?,
                has_narrow_addresses: record.get::<u32>("AddressBytes")? < 8,
                ..Facts::new(vec![Mode { name: triple, triple, on: &[], off: &[] }].leak(), banks.leak())
            },
            transfers,
            emulator: record.get("Emulator")?,
            assembler_arguments: Vec::from_iter(record.get::<Vec<&str>>("AssemblerArguments")?.into_iter().map(kept))
                .leak(),
            record_base: kept(record.get("RecordBase")?),
            ending: record.get("Return")?,
            flags,
            driver: record.get("Driver")?,
            driver_features: kept(record.get("DriverFeatures")?),
        }))))
    }

    /// The lines that load every register, or that store them.
    fn transfer(&self, direction: usize) -> String {
        let lines = |(bank, texts): (&&'static Bank, &[String; 2])| {
            bank.lines(|number, offset| {
                texts[direction].replace("{number}", &number.to_string()).replace("{offset}", &offset.to_string())
            })
        };
        self.facts.banks.iter().zip(&self.transfers).map(lines).collect::<Vec<_>>().join("\n")
    }
}

fn read_bank(record: Record<'_>, offset: usize) -> Result<Bank, Diagnostic> {
    let (first, last, bytes) = (record.get::<u32>("First")?, record.get::<u32>("Last")?, record.get::<u32>("Bytes")?);
    if first > last || last >= MOST_REGISTERS || !(1..=MOST_BYTES).contains(&bytes) {
        let rule =
            format!("the numbers rise and stay below {MOST_REGISTERS}, and a register has 1 to {MOST_BYTES} bytes");
        return Err(record.origin().error(rule));
    }
    let numbers = first as usize..last as usize + 1;
    let free = Vec::from_iter(numbers.clone()).leak();
    Ok(Bank { name: kept(record.get("Prefix")?), offset, size: bytes as usize, numbers, free })
}

impl Machine for Described {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn homes(&self, _: &str, start: &str) -> Vec<Register> {
        Vec::from_iter(self.facts.banks.iter().find_map(|bank| bank.named(start, bank.name)))
    }

    fn record_base(&self, _: &Mode) -> &'static str {
        self.record_base
    }

    fn flag(&self, name: &str) -> Option<FlagTest> {
        let &(_, bit) = self.flags.iter().find(|(own, _)| own == name)?;
        Some(Box::new(move |flags| flags >> bit & 1 != 0))
    }

    fn assembler_arguments(&self, _: &Mode) -> &'static [&'static str] {
        self.assembler_arguments
    }

    fn case(&self, _: &Mode, label: &str, asm: &str) -> String {
        format!("{label}: {asm}\n{}", self.ending)
    }

    fn driver(&self, _: &Setting) -> Option<(&'static str, String)> {
        let text = self.driver.replace("{size}", &self.record_size().to_string());
        let text = text.replace("{load}", &self.transfer(0)).replace("{store}", &self.transfer(1));
        Some((self.driver_features, text))
    }

    fn emulator(&self, _: &Setting) -> Option<Command> {
        let (program, arguments) = self.emulator.split_first()?;
        let mut command = Command::new(program);
        command.args(arguments);
        Some(command)
    }
}
