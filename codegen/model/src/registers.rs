//! Physical registers: their banks, their parts, and the classes that they belong to.

mod read;

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::CODE_BITS;
use tdgen_runtime::{ClassId, RegId};

/// A position among the banks.
pub type BankId = usize;

/// All that a description says about physical registers.
#[derive(Clone, Debug, Default)]
pub struct Registers {
    /// The banks, which a [`BankId`] indexes.
    pub banks: Vec<Bank>,
    /// The registers, which a [`RegId`] indexes.
    pub registers: Vec<Register>,
    /// The members of each register class.
    pub members: Vec<Vec<RegId>>,
    bank_ids: FxHashMap<String, BankId>,
    ids_by_record: FxHashMap<String, RegId>,
    ids_by_name: FxHashMap<String, RegId>,
}

/// Registers of one width that assembly writes alike.
#[derive(Clone, Debug)]
pub struct Bank {
    /// The width of a register.
    pub bits: u32,
    /// What follows a colon in assembly to ask for this bank.
    pub view: String,
    /// What assembly writes before a register's name.
    pub prefix: String,
    /// If it is not empty, an operand is in this bank just where this text follows it.
    pub before: String,
    /// Whether its registers are groups, which assembly writes as their first register.
    pub is_group: bool,
}

/// A physical register.
#[derive(Clone, Debug)]
pub struct Register {
    /// Its name in assembly.
    pub name: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Its bank.
    pub bank: BankId,
    /// Its number, as the machine's manual counts.
    pub number: u16,
    /// What a field of an encoding gets.
    pub code: u16,
    /// The next narrower registers within it, lowest first.
    pub parts: Vec<RegId>,
    /// The narrowest register that starts where it does.
    pub start: RegId,
    /// The features that it needs.
    pub when: ConditionId,
    /// Whether it must not be allocated.
    pub is_reserved: bool,
}

impl Register {
    /// The number that forms test and place for it.
    pub fn input(&self) -> u32 {
        (self.bank as u32) << CODE_BITS | u32::from(self.code)
    }
}

impl Registers {
    /// The register with this number.
    pub fn get(&self, id: RegId) -> &Register {
        &self.registers[usize::from(id.0)]
    }

    /// Every register's number.
    pub fn ids(&self) -> impl Iterator<Item = RegId> + Clone + use<> {
        (0..self.registers.len()).map(|id| RegId(id as u16))
    }

    /// The register with this name or alias.
    pub fn named(&self, name: &str) -> Option<RegId> {
        self.ids_by_name.get(name).copied()
    }

    /// The bank of a register.
    pub fn bank(&self, id: RegId) -> &Bank {
        &self.banks[self.get(id).bank]
    }

    /// The members of a class.
    pub fn of_class(&self, class: ClassId) -> &[RegId] {
        self.members.get(usize::from(class.0)).map_or(&[], Vec::as_slice)
    }

    /// For each register, all that it lies within.
    pub fn containers(&self) -> Vec<Vec<RegId>> {
        let mut containers = vec![Vec::new(); self.registers.len()];
        for outer in self.ids() {
            let mut pending = self.get(outer).parts.clone();
            while let Some(part) = pending.pop() {
                containers[usize::from(part.0)].push(outer);
                pending.extend(&self.get(part).parts);
            }
        }
        containers
    }

    /// Whether a class has just one register, under any number of names.
    pub fn is_fixed(&self, class: ClassId) -> bool {
        let mut starts = self.of_class(class).iter().map(|&member| self.get(member).start);
        starts.next().is_some_and(|first| starts.all(|start| start == first))
    }

    /// Whether `outer` has every member of `inner`, and more.
    pub fn is_subclass(&self, inner: ClassId, outer: ClassId) -> bool {
        let (inner, outer) = (self.of_class(inner), self.of_class(outer));
        !inner.is_empty() && inner.len() < outer.len() && inner.iter().all(|member| outer.contains(member))
    }

    pub(crate) fn bank_of_record(&self, record: Record<'_>) -> Option<BankId> {
        self.bank_ids.get(record.name()).copied()
    }

    pub(crate) fn of_record(&self, record: Record<'_>) -> Option<RegId> {
        self.ids_by_record.get(record.name()).copied()
    }

    /// The registers that a field of a record lists. One whose own record has an error is left out.
    pub(crate) fn listed(&self, record: Record<'_>, field: &str) -> Result<Vec<RegId>, tdgen_dsl::Diagnostic> {
        Ok(record.get::<Vec<Record<'_>>>(field)?.into_iter().filter_map(|it| self.of_record(it)).collect())
    }
}
