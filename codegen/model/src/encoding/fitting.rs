//! The tests that say whether a form fits: each field's content is in its domain, and loses no bit.

use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::{CODE_BITS, Guard, Test, address_input};

use super::formats::{Field, Stretch};
use super::inputs::Inputs;
use super::matching::{Binding, Bound, Content, Domain};
use super::views::Views;
use crate::conditions::Conditions;

pub(super) const CODE_MASK: u64 = (1 << CODE_BITS) - 1;

/// One use of an opcode.
pub(super) struct Use<'u, 'r> {
    pub when: ConditionId,
    pub binding: &'u Binding<'r>,
    pub inputs: &'u Inputs<'r>,
    pub views: &'u Views<'r>,
    pub conditions: &'u mut Conditions,
}

/// The tests of one form. Each method gives `None` if its test can never pass.
pub(super) struct Tests<'t, 'u, 'r> {
    pub all: Vec<Test>,
    pub used: &'t Use<'u, 'r>,
    /// Whether to ignore what is known of the inputs' values.
    pub are_any_values_possible: bool,
}

impl Tests<'_, '_, '_> {
    /// The content lies in its domain, and loses no bit in its field.
    pub(super) fn add_field(&mut self, bound: &Bound<'_>, field: Option<Field<'_>>) -> Option<()> {
        let placed = match field {
            Some(field) => field.placed as u64,
            None if bound.is_implied => u64::MAX,
            None => 0,
        };
        let width = field.map_or(u64::BITS, |field| field.width.min(u64::BITS));
        let (least, in_width) = (i64::MIN >> (u64::BITS - width), u64::MAX >> (u64::BITS - width));
        let (range, zeros) = match bound.domain {
            Domain::Register(lo, hi) => ((lo, hi), !placed & CODE_MASK),
            Domain::AnyRegister => ((i64::MIN, i64::MAX), !placed & CODE_MASK),
            Domain::Number(lo @ 0.., hi) => ((lo, hi), !placed),
            // A range that ends among the field's unsigned values takes both readings of its bits.
            Domain::Number(lo, hi @ 0..) if hi as u64 <= in_width => ((lo.max(least), hi), !placed & in_width),
            Domain::Number(lo, hi) => ((lo.max(least), hi.min(!least)), !placed & in_width),
            Domain::Offset if field.is_some_and(|field| field.is_signed) => ((least, !least), !placed & in_width),
            Domain::Offset => ((0, i64::MAX), !placed),
        };
        self.add(bound.content, range, zeros)
    }

    pub(super) fn add_exceptions(&mut self, stretch: &Stretch<'_>, fields: &[Bound<'_>]) -> Option<()> {
        for &(name, value) in &stretch.exceptions {
            let Some(bound) = fields.iter().find(|bound| bound.name == name) else { continue };
            let (is_register, content) =
                (matches!(bound.domain, Domain::Register(..) | Domain::AnyRegister), bound.content);
            let is_small = match bound.domain {
                Domain::Number(lo, hi) => lo >= 0 && hi < 64,
                _ => is_register && self.used.views.have_small_codes,
            };
            match content {
                Content::Constant(number) => {
                    (if is_register { number & CODE_MASK as i64 } else { number } != value).then_some(())?;
                }
                Content::Input(input) if is_small => {
                    let exceptions = u32::try_from(value).ok().and_then(|it| 1_u64.checked_shl(it)).unwrap_or(0);
                    match self.all.iter_mut().find(|test| test.input == input) {
                        Some(test) => test.exceptions |= exceptions,
                        None => self.all.push(Test { input, lo: i64::MIN, span: u64::MAX, zeros: 0, exceptions }),
                    }
                }
                _ => {
                    // A range that wraps around leaves out one value.
                    let banks = if is_register { self.used.views.registers.banks.len() as i64 } else { 1 };
                    for value in (0..banks).map(|bank| bank << CODE_BITS | value) {
                        self.add_test(content, value.wrapping_add(1), u64::MAX - 1, 0)?;
                    }
                }
            }
        }
        Some(())
    }

    pub(super) fn add(&mut self, content: Content, (lo, hi): (i64, i64), zeros: u64) -> Option<()> {
        (lo <= hi).then_some(())?;
        self.add_test(content, lo, hi.abs_diff(lo), zeros)
    }

    fn add_test(&mut self, content: Content, lo: i64, span: u64, zeros: u64) -> Option<()> {
        let test = |input| Test { input, lo, span, zeros, exceptions: 0 };
        let test = match content {
            Content::Constant(number) => return test(0).passes(number).then_some(()),
            Content::Input(input) | Content::Lanes(input, _) => test(input),
            Content::Distance(_) => unreachable!("a distance is known once a layout is"),
        };
        let Use { inputs, views, binding, .. } = self.used;
        let is_base = binding.memory.is_some_and(|(base, _)| base == test.input);
        let always_passes = match (inputs.choices(test.input, views), inputs.range(test.input)) {
            _ if span == u64::MAX && zeros == 0 => true,
            _ if self.are_any_values_possible || is_base => false,
            (Some(choices), _) => {
                let passing = choices.iter().filter(|&&choice| test.passes(choice)).count();
                (passing > 0).then_some(passing == choices.len())?
            }
            (_, Some((least, greatest))) => {
                let is_exception = span == u64::MAX - 1;
                (is_exception || greatest >= lo && least <= lo.wrapping_add_unsigned(span)).then_some(())?;
                let has_no_such_bit = zeros == 0 || least >= 0 && (greatest as u64) >> zeros.trailing_zeros() == 0;
                has_no_such_bit && !is_exception && test.passes(least) && test.passes(greatest)
            }
            _ => false,
        };
        self.all.extend((!always_passes).then_some(test));
        Some(())
    }
}

/// With no index, its register and scale need no test.
pub(super) fn without_needless(mut tests: Vec<Test>) -> Vec<Test> {
    if tests.iter().any(|test| test.input == address_input::INDEXED && !test.passes(1)) {
        tests.retain(|test| ![address_input::INDEX, address_input::SCALE].contains(&test.input) || !test.passes(0));
    }
    tests
}

/// Turns the first test that can be one into a guard. What a range cannot say of it stays a test.
pub(super) fn take_guard(tests: &mut Vec<Test>) -> Guard {
    let as_guard = |test: &Test| match test.zeros {
        u64::MAX if test.passes(0) => Some(Guard { input: test.input, lo: 0, count: 1 }),
        _ => Some(Guard {
            input: test.input,
            lo: test.lo.try_into().ok()?,
            count: test.span.checked_add(1)?.try_into().ok()?,
        }),
    };
    let Some((position, guard)) = tests.iter().enumerate().find_map(|(at, test)| Some((at, as_guard(test)?))) else {
        return Guard::NONE;
    };
    if guard.count == 1 && tests[position].passes(guard.lo.into())
        || tests[position].zeros | tests[position].exceptions == 0
    {
        tests.remove(position);
    }
    guard
}
