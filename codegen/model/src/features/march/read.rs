//! Reads and checks the records that architecture strings are made of.

use tdgen_dsl::{Diagnostic, Record, Records};

use super::{Base, Extension, Marches};
use crate::conditions::Conditions;
use crate::names::listed_names;

impl Marches {
    pub(crate) fn read(records: &Records, conditions: &Conditions, errors: &mut Vec<Diagnostic>) -> Self {
        let are_isa_strings = records.derived_from("tdgen.IsaBase").next().is_some();
        let mut marches = Self { are_isa_strings, ..Self::default() };
        type ReadOne = fn(&mut Marches, Record<'_>, &Conditions) -> Result<(), Diagnostic>;
        let steps: [(&str, ReadOne); 3] = [
            ("tdgen.March", Self::add_base),
            ("tdgen.MarchExtension", Self::add_extension),
            ("tdgen.MarchImplies", Self::add_implication),
        ];
        for (class, read_one) in steps {
            errors.extend(records.derived_from(class).filter_map(|it| read_one(&mut marches, it, conditions).err()));
        }
        marches
    }

    fn add_base(&mut self, record: Record<'_>, conditions: &Conditions) -> Result<(), Diagnostic> {
        let names = listed_names(record, "Names")?;
        for name in &names {
            self.check_name(record, name)?;
            if self.bases.iter().any(|base| base.names.contains(name)) {
                return Err(record.origin().error(format!("two architectures are named `{name}`")));
            }
        }
        let first_letters = if record.is_a("tdgen.IsaBase") { record.get("FirstLetters")? } else { String::new() };
        self.bases.push(Base { names, features: conditions.listed_features(record, "Features")?, first_letters });
        Ok(())
    }

    fn add_extension(&mut self, record: Record<'_>, conditions: &Conditions) -> Result<(), Diagnostic> {
        let (name, version): (String, &str) = (record.get("Name")?, record.get("Version")?);
        self.check_name(record, &name)?;
        let can_be_told_apart = match name.len() {
            1 => !name.starts_with(['s', 'x', 'z']),
            _ => name.starts_with(['s', 'x', 'z']),
        };
        if self.are_isa_strings && (!can_be_told_apart || name.ends_with(|last: char| last.is_ascii_digit())) {
            let error = record.origin().error(format!("no ISA string could name the extension `{name}`"));
            return Err(
                error.with_help("a long name starts with s, x or z, no other name does, and none ends in a digit")
            );
        }
        let numbers = version.split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
        if numbers.is_none() && !version.is_empty() {
            return Err(record.origin().error(format!("a version is written as \"2.1\", not as {version:?}")));
        }
        self.extensions.push(Extension {
            name,
            version: numbers,
            needs_version: record.get("NeedsVersion")?,
            when: conditions.read_field(record, "When")?,
            features: conditions.listed_features(record, "Features")?,
            removes: conditions.listed_features(record, "Removes")?,
        });
        Ok(())
    }

    fn add_implication(&mut self, record: Record<'_>, conditions: &Conditions) -> Result<(), Diagnostic> {
        self.implications
            .push((conditions.read_field(record, "Given")?, conditions.listed_features(record, "Features")?));
        Ok(())
    }

    fn check_name(&self, record: Record<'_>, name: &str) -> Result<(), Diagnostic> {
        let is_allowed = |letter: char| match self.are_isa_strings {
            true => letter.is_ascii_lowercase() || letter.is_ascii_digit(),
            false => letter.is_ascii_graphic() && letter != '+',
        };
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err(record.origin().error(format!("no architecture string could hold the name {name:?}")));
        }
        Ok(())
    }
}
