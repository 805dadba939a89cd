//! For each way in which assembly mentions a register: which registers may be given, and which are then written.

use rustc_hash::FxHashMap;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::{ViewEntry, ViewId};
use tdgen_runtime::{ClassId, RegId};

use crate::conditions::Conditions;
use crate::pool::Pool;
use crate::registers::{BankId, Registers};

/// How a register is mentioned.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Usage<'a> {
    /// The classes that it may be in, under one feature set or another.
    pub classes: Vec<ClassId>,
    /// The width of its type.
    pub bits: u32,
    pub view: Option<&'a str>,
    /// The `Before` of a bank, if that text follows the mention.
    pub before: &'a str,
}

pub(super) struct Views<'a> {
    pub registers: &'a Registers,
    /// For each view and each given register, the one that is written.
    written: Pool<Option<RegId>>,
    /// Whether every register's code is below 64.
    pub have_small_codes: bool,
    known: FxHashMap<Usage<'a>, ViewId>,
    /// The distinct inputs that each view can give.
    inputs: FxHashMap<ViewId, Vec<i64>>,
    /// The registers that have each start.
    families: Vec<Vec<RegId>>,
}

impl<'a> Views<'a> {
    pub(super) fn new(registers: &'a Registers) -> Self {
        let mut families = vec![Vec::new(); registers.registers.len()];
        registers.ids().for_each(|id| families[usize::from(registers.get(id).start.0)].push(id));
        let (written, known, inputs) = Default::default();
        let have_small_codes = registers.registers.iter().all(|register| register.code < 64);
        Self { registers, written, have_small_codes, known, inputs, families }
    }

    /// The `Before` of the bank that this text asks for, if it asks for one.
    pub(super) fn before(&self, rest: &str) -> &'a str {
        let mut marks = self.registers.banks.iter().map(|bank| bank.before.as_str());
        marks.find(|mark| !mark.is_empty() && rest.starts_with(mark)).unwrap_or_default()
    }

    /// Whether `$name:view` can mean any register.
    pub(super) fn is_view(&self, view: &str) -> bool {
        matches!(view, "lo" | "hi") || self.registers.banks.iter().any(|bank| bank.view == view)
    }

    pub(super) fn inputs(&self, view: ViewId) -> &[i64] {
        &self.inputs[&view]
    }

    /// The view that takes these registers as they are, for an address.
    pub(super) fn of_address(&mut self, list: &[RegId]) -> ViewId {
        self.add(self.registers.ids().map(|id| list.contains(&id).then_some(id)).collect())
    }

    pub(super) fn of_usage(&mut self, usage: Usage<'a>) -> ViewId {
        if let Some(&known) = self.known.get(&usage) {
            return known;
        }
        let registers = self.registers;
        let mut entries = vec![None; registers.registers.len()];
        for &class in &usage.classes {
            let holders = registers.of_class(class).iter().copied().filter(|&it| registers.bank(it).bits >= usage.bits);
            let preference = |&id: &RegId| {
                let bank = registers.bank(id);
                (bank.before != usage.before, !bank.before.is_empty(), bank.bits)
            };
            let Some(bank) = holders.clone().min_by_key(preference).map(|id| registers.get(id).bank) else { continue };
            for given in holders {
                entries[usize::from(given.0)] = self.written(given, bank, usage.view);
            }
        }
        let view = self.add(entries);
        *self.known.entry(usage).or_insert(view)
    }

    /// The register that is written for `given`, where `bank` is the one that the operand's type calls for.
    fn written(&self, given: RegId, bank: BankId, view: Option<&str>) -> Option<RegId> {
        let registers = self.registers;
        let mut family = self.families[usize::from(registers.get(given).start.0)].iter().copied();
        let in_bank = family.clone().find(|&it| registers.get(it).bank == bank);
        let named = match view {
            None => in_bank,
            Some("lo") => registers.get(in_bank?).parts.first().copied(),
            Some("hi") => registers.get(in_bank?).parts.get(1).copied(),
            Some(view) => family.find(|&it| registers.bank(it).view == view),
        }?;
        Some(if registers.bank(named).is_group { registers.get(named).start } else { named })
    }

    /// The runtime's entries for all views.
    pub(super) fn entries(&self, never: ConditionId, conditions: &mut Conditions) -> Vec<ViewEntry> {
        let entry = |(written, given): (&Option<RegId>, RegId)| {
            let (given, written) = (self.registers.get(given), written.map(|id| self.registers.get(id)));
            let usable = written.and_then(|it| Some((it.input(), conditions.conjunction(vec![given.when, it.when])?)));
            let (input, when) = usable.unwrap_or((ViewEntry::NO_INPUT, never));
            ViewEntry { input, when, start: given.start }
        };
        self.written.items.iter().zip(self.registers.ids().cycle()).map(entry).collect()
    }

    fn add(&mut self, entries: Vec<Option<RegId>>) -> ViewId {
        let mut inputs: Vec<i64> = entries.iter().flatten().map(|&id| self.registers.get(id).input().into()).collect();
        inputs.sort_unstable();
        inputs.dedup();
        let view = ViewId(self.written.add(entries).0);
        self.inputs.insert(view, inputs);
        view
    }
}
