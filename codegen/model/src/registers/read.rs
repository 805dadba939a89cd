//! Reads and checks the records of banks, registers and their classes.

use tdgen_dsl::{Diagnostic, Record, Records};
use tdgen_runtime::RegId;
use tdgen_runtime::counted;

use super::{Bank, Register, Registers};
use crate::conditions::Conditions;
use crate::types::Types;

/// A view has an entry for every register, and finding overlaps walks through all parts.
const MAX_REGISTERS: usize = 4096;
const MAX_NESTED_PARTS: usize = 256;

impl Registers {
    /// Reads every record about registers, going on after an error.
    pub fn read(records: &Records, types: &Types, conditions: &mut Conditions, errors: &mut Vec<Diagnostic>) -> Self {
        let mut registers = Self { members: vec![Vec::new(); types.classes.len()], ..Self::default() };
        for class in ["RegisterBank", "Register"] {
            if let Some(extra) = records.derived_from(&format!("tdgen.{class}")).nth(MAX_REGISTERS) {
                errors.push(extra.origin().error(format!("this passes the limit of {MAX_REGISTERS} of `{class}`")));
                return registers;
            }
        }
        errors.extend(records.derived_from("tdgen.RegisterBank").filter_map(|it| registers.add_bank(it).err()));
        for record in records.derived_from("tdgen.Register") {
            errors.extend(registers.add_register(record, conditions).err());
        }
        errors.extend(records.derived_from("tdgen.Members").filter_map(|it| registers.add_members(it, types).err()));
        registers
    }

    fn add_bank(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        let bank = Bank {
            bits: record.get("Bits")?,
            view: record.get("View")?,
            prefix: record.get("Prefix")?,
            before: record.get("Before")?,
            is_group: record.is_a("tdgen.GroupBank"),
        };
        if bank.bits == 0 {
            return Err(record.origin().error("a register has at least one bit"));
        }
        self.bank_ids.insert(record.name().to_owned(), self.banks.len());
        self.banks.push(bank);
        Ok(())
    }

    fn add_register(&mut self, record: Record<'_>, conditions: &mut Conditions) -> Result<(), Diagnostic> {
        let Some(bank) = self.bank_of_record(record.get("Bank")?) else { return Ok(()) };
        let (id, parts) = (RegId(self.registers.len() as u16), self.listed(record, "Parts")?);
        let register = Register {
            name: record.get("Name")?,
            aliases: record.get("Aliases")?,
            bank,
            number: record.get("Number")?,
            code: record.get("Code")?,
            start: parts.first().map_or(id, |&first| self.get(first).start),
            parts,
            when: conditions.when(record)?,
            is_reserved: record.get("IsReserved")?,
        };

        let error = |message: String| Err(record.origin().error(message));
        let (bits, in_parts) = (self.banks[bank].bits, register.parts.iter().map(|&it| u64::from(self.bank(it).bits)));
        if in_parts.sum::<u64>() > bits.into() {
            return error(format!("the parts of `{}` do not fit in its {}", register.name, counted(bits, "bit")));
        }
        if register.parts.iter().map(|&part| self.with_parts(part)).sum::<usize>() > MAX_NESTED_PARTS {
            return error(format!("`{}` passes the limit of {MAX_NESTED_PARTS} registers within it", register.name));
        }
        let names = || [&register.name].into_iter().chain(&register.aliases);
        if let Some(name) = names().find(|name| !is_word(name)) {
            return error(format!("a register's name has only letters, digits and `_`, unlike `{name}`"));
        }
        if let Some(name) = names().find(|&name| self.ids_by_name.contains_key(name)) {
            return error(format!("there is already a register called `{name}`"));
        }
        self.ids_by_name.extend(names().map(|name| (name.clone(), id)));
        self.ids_by_record.insert(record.name().to_owned(), id);
        self.registers.push(register);
        Ok(())
    }

    /// How many registers this one and those within it are.
    fn with_parts(&self, id: RegId) -> usize {
        1 + self.get(id).parts.iter().map(|&part| self.with_parts(part)).sum::<usize>()
    }

    fn add_members(&mut self, record: Record<'_>, types: &Types) -> Result<(), Diagnostic> {
        let listed = self.listed(record, "Registers")?;
        let members = &mut self.members[usize::from(types.class_of(record.get("Class")?).0)];
        for register in listed {
            if !members.contains(&register) {
                members.push(register);
            }
        }
        Ok(())
    }
}

fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
