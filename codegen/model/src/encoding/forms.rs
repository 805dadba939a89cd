//! Turns a layout, with its fields bound, into the tests and placements that the runtime does.

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::{Effects, Form, Guard, Input, Lookup, MISFIT, Placement, Test, address_input};
use tdgen_runtime::isa::tables::Run;

use super::fitting::{CODE_MASK, Tests, Use, take_guard, without_needless};
use super::formats::{Choice, Field, Layout, Stretch};
use super::matching::{Bound, Content, Domain};
use crate::pool::Pool;

const FORM_BITS: u32 = 8 * Form::MAX_BYTES as u32;

/// What the effects of a register depend on: its bank, and its tests and placements.
type EffectsKey = (i64, Vec<Test>, Vec<Placement>);

/// What a choice's forms depend on: its fields, the bits of those that other bytes place, and the forms that follow.
type ChoiceKey<'r> = (Record<'r>, Vec<(Bound<'r>, u128)>, Run);

#[derive(Default)]
pub(super) struct FormWriter<'r> {
    pub forms: Pool<Form>,
    pub effects: Pool<Effects>,
    pub tests: Pool<Test>,
    pub placements: Pool<Placement>,
    choices: FxHashMap<ChoiceKey<'r>, Run>,
    known_effects: FxHashMap<EffectsKey, u32>,
}

impl<'r> FormWriter<'r> {
    /// The first form of a layout, which leads on to `next`. There is none if the layout can never fit.
    pub(super) fn form(&mut self, used: &mut Use<'_, 'r>, layout: &Layout<'r>, next: Run) -> Option<Form> {
        let mut fields = used.binding.fields.clone();
        for bound in &mut fields {
            if let Content::Distance(after) = bound.content {
                let (least, greatest) = layout.lengths();
                bound.content = Content::Constant((least == greatest).then_some(least + after)? as i64);
            }
        }

        let mut tests = Tests { all: Vec::new(), used, are_any_values_possible: false };
        for bound in &fields {
            let is_left_to_choice = bound.domain == Domain::Offset
                && layout
                    .choice
                    .as_ref()
                    .is_some_and(|(choice, _)| choice.fields.iter().any(|it| it.name == bound.name));
            if !is_left_to_choice {
                tests.add_field(bound, layout.field(bound.name))?;
            }
        }
        let last = layout.choice.as_ref().map(|(_, last)| last);
        [&layout.first].into_iter().chain(last).try_for_each(|stretch| tests.add_exceptions(stretch, &fields))?;
        let mut tests = tests.all;
        tests.extend(used.binding.differences.iter().map(|&input| Test {
            input,
            lo: 0,
            span: 0,
            zeros: 0,
            exceptions: 0,
        }));

        let mut when = layout.first.when.clone();
        when.extend(last.iter().flat_map(|last| &last.when).chain([&used.when]));
        let mut next = next;
        if let Some((choice, last)) = &layout.choice {
            if !last.bytes.is_empty() {
                let form = self.bytes(used, last, &fields, Vec::new(), next);
                next = self.forms.add([form]);
            }
            let around = |name| [&layout.first, last].map(|it| it.field(name).map_or(0, |field| field.placed));
            let with_placed = |field: &Field<'r>| {
                let [before, after] = around(field.name);
                Some((*fields.iter().find(|bound| bound.name == field.name)?, (before | after) & field.placed))
            };
            next = self.choice(used, choice, choice.fields.iter().filter_map(with_placed).collect(), next);
            (next.1 > 0).then_some(())?;
        }
        let form = self.bytes(used, &layout.first, &fields, tests, next);
        Some(Form { when: used.conditions.conjunction(when)?, ..form })
    }

    /// Whether `later` fits only where `earlier` does, and so is never taken.
    pub(super) fn shadows(&self, earlier: &Form, later: &Form) -> bool {
        let [own, others] = [earlier, later].map(|form| form.tests.of(&self.tests.items));
        let misfits = |form: &Form, input: u8| {
            let lookup = form.lookups.iter().flatten().find(|lookup| lookup.input == input);
            let effects = lookup.iter().flat_map(|lookup| &self.effects.items[usize::from(lookup.effects.get())]);
            effects.fold(0_u64, |codes, effect| codes << 1 | u64::from(effect & MISFIT != 0))
        };
        let takes_as_many = |it: &Lookup| misfits(earlier, it.input) & !misfits(later, it.input) == 0;
        [ConditionId::ALWAYS, later.when].contains(&earlier.when)
            && [Guard::NONE, later.guard].contains(&earlier.guard)
            && own.iter().all(|test| others.contains(test))
            && earlier.lookups.iter().flatten().all(takes_as_many)
    }

    fn choice(
        &mut self,
        used: &mut Use<'_, 'r>,
        choice: &Choice<'r>,
        shared: Vec<(Bound<'r>, u128)>,
        next: Run,
    ) -> Run {
        let key = (choice.record, shared, next);
        if let Some(&known) = self.choices.get(&key) {
            return known;
        }
        let fields: Vec<_> = key.1.iter().map(|&(bound, _)| bound).collect();
        let alternative = |stretch: &Stretch<'r>| {
            // These forms serve other instructions too.
            let mut tests = Tests { all: Vec::new(), used, are_any_values_possible: true };
            for &(bound, around) in &key.1 {
                let (own, any) = (stretch.field(bound.name), choice.fields.iter().find(|it| it.name == bound.name)?);
                let placed = own.map_or(0, |field| field.placed) | around;
                if bound.domain == Domain::Offset {
                    tests.add_field(&bound, own.map(|own| Field { placed, ..own }))?;
                } else {
                    tests.add(bound.content, (i64::MIN, i64::MAX), (any.placed & !placed) as u64)?;
                }
            }
            tests.add_exceptions(stretch, &fields)?;
            let tests = tests.all;
            let form = self.bytes(used, stretch, &fields, tests, next);
            Some(Form { when: used.conditions.conjunction(stretch.when.clone())?, ..form })
        };
        let forms: Vec<_> = choice.alternatives.iter().filter_map(alternative).collect();
        let run = self.forms.add(forms);
        *self.choices.entry(key).or_insert(run)
    }

    /// The forms for some bytes. It gives the first, which has the tests, and leads on to any others and then to
    /// `next`.
    fn bytes(
        &mut self,
        used: &Use<'_, 'r>,
        stretch: &Stretch<'r>,
        fields: &[Bound<'r>],
        tests: Vec<Test>,
        mut next: Run,
    ) -> Form {
        let mut starts = (0..stretch.bytes.len().max(1)).step_by(Form::MAX_BYTES).rev().peekable();
        loop {
            let start = starts.next().expect("the form that starts at 0 is returned");
            let bytes = &stretch.bytes[start..stretch.bytes.len().min(start + Form::MAX_BYTES)];
            let mut bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let mut placements = Vec::<Placement>::new();
            for_each_run(stretch, fields, 8 * start as u32, |content, rotation, mask| match content {
                Ok(number) => bits ^= (number as u64).rotate_left(rotation.into()) & mask,
                Err(input) => match placements.iter_mut().find(|it| (it.input, it.rotation) == (input, rotation)) {
                    Some(known) => known.mask |= mask,
                    None => placements.push(Placement { input, rotation, mask }),
                },
            });
            let is_first = starts.peek().is_none();
            let mut tests = if is_first { without_needless(tests.clone()) } else { Vec::new() };
            let lookups = self.take_lookups(used, fields, &mut tests, &mut placements);
            let guard = take_guard(&mut tests);
            let (tests, placements) = (self.tests.add(tests), self.placements.add(placements));
            let form = Form {
                bits,
                length: bytes.len() as u8,
                when: ConditionId::ALWAYS,
                guard,
                lookups,
                tests,
                placements,
                next,
            };
            if is_first {
                return form;
            }
            next = self.forms.add([form]);
        }
    }

    /// Replaces the tests and placements of each register by a table, where a code says all about that register.
    fn take_lookups(
        &mut self,
        used: &Use<'_, 'r>,
        fields: &[Bound<'r>],
        tests: &mut Vec<Test>,
        placements: &mut Vec<Placement>,
    ) -> [Option<Lookup>; 4] {
        let (mut lookups, mut count) = ([None; 4], 0);
        if self.effects.items.is_empty() {
            self.effects.add([[0; _]]);
        }
        // Whether there is an index tells most forms of an address apart, so it is looked up first.
        for bound in fields.iter().filter(|it| it.name == "indexed").chain(fields) {
            let input = match (bound.content, bound.domain) {
                (Content::Input(input), Domain::Register(..) | Domain::AnyRegister) if used.views.have_small_codes => {
                    input
                }
                (Content::Input(input @ (address_input::INDEXED | address_input::SCALE)), _) => input,
                _ => continue,
            };
            let is_derived = input < address_input::FIRST && matches!(used.inputs.get(input), Input::Linear(..));
            let own_tests: Vec<_> =
                tests.iter().filter(|it| it.input == input).map(|&it| Test { input: 0, ..it }).collect();
            let bank = match used.inputs.choices(input, used.views).as_deref() {
                _ if own_tests.iter().all(|test| test.span == u64::MAX) => Some(0),
                _ if matches!(bound.domain, Domain::Number(..)) => Some(0),
                Some([first, rest @ ..]) if rest.iter().all(|other| (other ^ first) as u64 <= CODE_MASK) => {
                    Some(first & !CODE_MASK as i64)
                }
                _ => None,
            };
            let Some(bank) =
                bank.filter(|_| !is_derived && count < lookups.len() && self.effects.items.len() <= u16::MAX.into())
            else {
                continue;
            };
            let own: Vec<_> =
                placements.extract_if(.., |it| it.input == input).map(|it| Placement { input: 0, ..it }).collect();
            if own_tests.is_empty() && own.is_empty() {
                continue;
            }
            tests.retain(|test| test.input != input);
            let effects = self
                .known_effects
                .entry((bank, own_tests, own))
                .or_insert_with_key(|key| self.effects.add([effects(key)]).0);
            // A table of zeros has no effect, and is the first.
            lookups[count] = Lookup::new(input, *effects as u16);
            count += usize::from(lookups[count].is_some());
        }
        lookups
    }
}

fn effects((bank, tests, placements): &EffectsKey) -> Effects {
    std::array::from_fn(|code| {
        let placed = placements.iter().map(|it| (code as u64).rotate_left(it.rotation.into()) & it.mask);
        if tests.iter().all(|test| test.passes(bank | code as i64)) {
            placed.fold(0, |all, bits| all | bits)
        } else {
            MISFIT
        }
    })
}

/// Visits what the bits of one form from `start` on take from each field: a constant or else an input, a rotation and a
/// mask.
fn for_each_run(
    stretch: &Stretch<'_>,
    fields: &[Bound<'_>],
    start: u32,
    mut visit: impl FnMut(Result<i64, u8>, u8, u64),
) {
    for run in &stretch.runs {
        let Some(bound) = fields.iter().find(|bound| bound.name == run.field) else { continue };
        let (mut to, end) = (run.to.max(start), (run.to + run.width).min(start + FORM_BITS));
        while to < end {
            let from = run.from + to - run.to;
            let width = (end - to).min(u64::BITS - from % u64::BITS);
            let content = match (bound.content, from < u64::BITS) {
                (Content::Constant(number), true) => Ok(number),
                (Content::Input(input) | Content::Lanes(input, _), true) | (Content::Lanes(_, input), false) => {
                    Err(input)
                }
                _ => Ok(0),
            };
            let rotation = (to - start).wrapping_sub(from) % u64::BITS;
            visit(content, rotation as u8, u64::MAX >> (u64::BITS - width) << (to - start));
            to += width;
        }
    }
}
