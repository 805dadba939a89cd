//! Turns an instruction's inputs into bytes.

use super::address::{Address, MemoryOperand};
use super::code::Sink;
use super::tables::{EncodingRow, EncodingTables, Form, MAX_INPUTS, MISFIT, ViewEntry, ViewId, address_input};
use crate::condition::{ConditionId, Truths};
use crate::isa::tables::{LoweringTables, Run};
use crate::{InstId, RegId};

/// A target's registers and encodings under one feature set.
#[derive(Clone, Copy)]
pub struct Encoder<'a, 't> {
    pub lowering: &'a LoweringTables<'a>,
    pub tables: &'a EncodingTables<'a>,
    pub truths: Truths<'t>,
}

/// The numbers that forms test and place.
#[derive(Default)]
pub(super) struct Values([i64; MAX_INPUTS]);

impl Values {
    #[inline(always)]
    pub(super) fn get(&self, input: u8) -> i64 {
        self.0[usize::from(input) % MAX_INPUTS]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, input: impl Into<usize>, value: i64) {
        self.0[input.into() % MAX_INPUTS] = value;
    }
}

impl<'a> Encoder<'a, '_> {
    pub fn row(&self, inst: InstId) -> Option<&'a EncodingRow> {
        self.tables.instructions.get(usize::from(inst.0))
    }

    /// The operand that may be in memory.
    pub fn memory_operand(&self, inst: InstId) -> Option<MemoryOperand> {
        let memory = self.row(inst)?.memory?;
        memory.forms.of(self.tables.forms).iter().any(|form| self.truths.hold(form.when)).then_some(MemoryOperand {
            position: memory.position.into(),
            bytes: memory.bytes.into(),
            alignment: memory.alignment.into(),
        })
    }

    pub fn is_early_clobber(&self, row: &EncodingRow) -> bool {
        row.early_clobber.is_some_and(|when| self.truths.hold(when))
    }

    /// What a view makes of a register, if it takes that register under these features.
    #[inline(always)]
    pub(super) fn entry(&self, view: ViewId, register: RegId) -> Option<&'a ViewEntry> {
        Some(self.tables.entry(view, register)).filter(|entry| self.truths.hold(entry.when))
    }

    /// Fills the inputs of an address, and gives that of its base.
    #[inline(always)]
    pub(super) fn address_inputs<R: Copy + Into<RegId>>(
        &self,
        address: &Address<R>,
        values: &mut Values,
    ) -> Option<i64> {
        let addressing = self.tables.addressings.iter().find(|it| self.truths.hold(it.when))?;
        if let Some(index) = address.index {
            address.scale.is_power_of_two().then_some(())?;
            values.set(address_input::INDEX, self.entry(addressing.indices, index.into())?.input.into());
            values.set(address_input::INDEXED, 1);
            values.set(address_input::SCALE, address.scale.trailing_zeros().into());
        }
        values.set(address_input::OFFSET, address.offset);
        Some(self.entry(addressing.bases, address.base.into())?.input.into())
    }

    /// Writes the first of these forms that fits, and those that follow it. An error has the forms of which none fits.
    #[inline(always)]
    pub(super) fn write(&self, mut forms: Run, values: &Values, code: &mut impl Sink) -> Result<(), Run> {
        loop {
            let (form, mut bits) = self.first_fitting(forms, values).ok_or(forms)?;
            if form.placements.1 > 0 {
                for it in form.placements.of(self.tables.placements) {
                    bits ^= (values.get(it.input) as u64).rotate_left(it.rotation.into()) & it.mask;
                }
            }
            code.put(bits, form.length);
            forms = form.next;
            if forms.1 == 0 {
                return Ok(());
            }
        }
    }

    /// The first form that fits, and its bits with the registers in them.
    #[inline(always)]
    fn first_fitting(&self, forms: Run, values: &Values) -> Option<(&'a Form, u64)> {
        let effects = self.tables.effects;
        'forms: for form in forms.of(self.tables.forms) {
            if !form.guard.passes(values.get(form.guard.input)) {
                continue;
            }
            let mut flipped = 0;
            for lookup in form.lookups.iter().map_while(Option::as_ref) {
                flipped |= lookup.effect(effects, values.get(lookup.input));
                if flipped & MISFIT != 0 {
                    continue 'forms;
                }
            }
            if form.tests.1 > 0 {
                for test in form.tests.of(self.tables.tests) {
                    if !test.passes(values.get(test.input)) {
                        continue 'forms;
                    }
                }
            }
            if form.when == ConditionId::ALWAYS || self.truths.hold(form.when) {
                return Some((form, form.bits ^ flipped));
            }
        }
        None
    }

    /// The inputs that a form does not take, among those for which `value` gives one.
    pub(super) fn misfits(&self, form: &Form, value: impl Fn(u8) -> Option<i64> + Copy) -> impl Iterator<Item = u8> {
        let tests = form.tests.of(self.tables.tests).iter();
        let failed = tests.filter(move |test| value(test.input).is_some_and(|it| !test.passes(it)));
        let missed = form.lookups.into_iter().flatten().filter(move |lookup| {
            value(lookup.input).is_some_and(|code| lookup.effect(self.tables.effects, code) & MISFIT != 0)
        });
        let guarded = Some(form.guard.input).filter(|&input| value(input).is_some_and(|it| !form.guard.passes(it)));
        guarded.into_iter().chain(failed.map(|test| test.input)).chain(missed.map(|lookup| lookup.input))
    }
}
