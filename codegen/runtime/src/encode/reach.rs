//! The registers that an allocator may choose from.

use super::encoder::Encoder;
use super::tables::{Form, Input, MAX_INPUTS, address_input};
use crate::isa::tables::Run;
use crate::{ClassId, InstId, RegId};

impl<'a, 't> Encoder<'a, 't> {
    pub fn has_register(&self, register: RegId) -> bool {
        self.truths.hold(self.tables.register(register).when)
    }

    /// The members of a class that can be allocated, each by the name of all its bits.
    pub fn allocatable(self, class: ClassId) -> impl Iterator<Item = RegId> + use<'a, 't> {
        let members = self.tables.members(class);
        self.widest(members.iter().copied(), move |it| members.contains(&it) && self.has_register(it))
    }

    /// The registers that can be allocated to a slot of an instruction. Slots count the results, then the operands.
    pub fn reach(self, inst: InstId, slot: usize) -> impl Iterator<Item = RegId> + use<'a, 't> {
        let tied = self.tied_slot(inst).map(usize::from);
        let twin = tied.and_then(|tied| if slot == 0 { Some(tied) } else { (slot == tied).then_some(0) });
        let twin_takes = move |&register: &RegId| {
            let start = self.tables.register(register).start;
            let family = self.tables.containers(start).iter().copied().chain([start]);
            let mut alike = family.filter(|&other| self.tables.register(other).start == start);
            twin.is_none_or(|twin| alike.any(|other| self.takes(inst, twin, other)))
        };
        let all = (0..self.tables.registers.len() as u16).map(RegId);
        self.widest(all, move |register| self.takes(inst, slot, register)).filter(twin_takes)
    }

    /// Whether an instruction's operand in memory can have this offset, and an index with this scale or none.
    pub fn takes_address(&self, inst: InstId, scale: Option<u8>, offset: i64) -> bool {
        let Some((row, memory)) = self.row(inst).and_then(|row| Some((row, row.memory?))) else { return false };
        let mut values = [None; MAX_INPUTS];
        values[usize::from(address_input::INDEXED)] = Some(scale.is_some().into());
        values[usize::from(address_input::SCALE)] = Some(scale.map_or(0, |scale| scale.trailing_zeros().into()));
        values[usize::from(address_input::OFFSET)] = Some(offset);
        for (value, &input) in values.iter_mut().zip(row.inputs.of(self.tables.inputs)) {
            if let Input::Linear(address_input::OFFSET, factor, further) = input {
                *value = Some(offset.wrapping_mul(factor).wrapping_add(further));
            }
        }
        self.some_form_takes(memory.forms, &values)
    }

    fn tied_slot(&self, inst: InstId) -> Option<u8> {
        let declared = &self.lowering.instructions[usize::from(inst.0)];
        u8::try_from(declared.results.1 + u32::from(declared.tied?)).ok()
    }

    /// Those of some registers that pass a test, are not reserved, and lie within no other that passes but a group.
    fn widest<I: Iterator<Item = RegId>, F: Fn(RegId) -> bool>(
        self,
        registers: I,
        passes: F,
    ) -> impl Iterator<Item = RegId> + use<'a, 't, I, F> {
        registers.filter(move |&register| {
            let supersedes = |&other: &RegId| !self.tables.register(other).is_group && passes(other);
            let lies_within_another = || self.tables.containers(register).iter().any(supersedes);
            passes(register) && !self.tables.register(register).is_reserved && !lies_within_another()
        })
    }

    /// Whether the slot takes the register, whatever the other slots hold.
    pub fn takes(&self, inst: InstId, slot: usize, register: RegId) -> bool {
        let Some(row) = self.row(inst) else { return false };
        let (inputs, tie) = (row.inputs.of(self.tables.inputs), self.tied_slot(inst).map(|tied| (0, tied)));
        if !matches!(inputs.get(slot), Some(&Input::Register(_, view)) if self.entry(view, register).is_some()) {
            return false;
        }
        let mut values = [None; MAX_INPUTS];
        for (position, &input) in inputs.iter().enumerate() {
            values[position] = match input {
                Input::Register(its_slot, view) if usize::from(its_slot) == slot => {
                    let Some(entry) = self.entry(view, register) else { return false };
                    Some(i64::from(entry.input))
                }
                Input::Linear(of, factor, offset) if let Some(value) = values[usize::from(of)] => {
                    Some(value.wrapping_mul(factor).wrapping_add(offset))
                }
                // Two slots that are not tied may well have different registers.
                Input::Difference(a, b) => {
                    let [a, b] = [a, b].map(|input| Input::origin(inputs, input));
                    if a == b || tie == Some((a.min(b), a.max(b))) { None } else { Some(1) }
                }
                _ => None,
            };
        }
        let forms = if row.forms.1 > 0 { row.forms } else { row.memory.map_or(row.forms, |memory| memory.forms) };
        forms.1 > 0 && self.some_form_takes(forms, &values)
    }

    fn some_form_takes(&self, forms: Run, values: &[Option<i64>; MAX_INPUTS]) -> bool {
        let value = |input: u8| values[usize::from(input)];
        let fits = |form: &&Form| self.truths.hold(form.when) && self.misfits(form, value).next().is_none();
        let mut fitting = forms.of(self.tables.forms).iter().filter(fits);
        forms.1 == 0 || fitting.any(|form| self.some_form_takes(form.next, values))
    }
}
